//! The golden cases that we offer to contestants pass a right solver, and fail one with any of the common faults.

use crate::common::cases_in;
use crate::{contestant, stdout};
use assert_cmd::Command;

fn assert_only_the_right_solver_passes(mode: &str, faults: &[&str]) {
    let passes = |fault: &str| {
        let command = contestant(mode, fault);
        let output = |input| stdout(Command::new("sh").args(["-c", &command]).write_stdin(input));
        cases_in(mode).into_iter().all(|(input, answers)| output(input) == answers)
    };
    assert!(passes("right"));
    for fault in faults {
        assert!(!passes(fault), "no case catches the fault {fault}");
    }
}

#[test]
fn drift() {
    let faults = ["ignores-z", "keeps-16-paths", "lets-objects-stand", "hides-under-later-letters"];
    assert_only_the_right_solver_passes("drift", &faults);
}

#[test]
fn zuma() {
    assert_only_the_right_solver_passes("zuma", &crate::stress_zuma::FAULTS);
}
