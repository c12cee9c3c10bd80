//! `scripts/stress drift` soon fails a solver whose fault only large or crowded scenes show, and passes a right one.

use crate::generate::visible_share;
use crate::stress::{read, stress};
use crate::{contestant, scratch, script};
use predicates::str::contains;

#[test]
fn a_short_run_catches_every_fault() {
    let folder = &scratch("drift-faults");
    for seed in ["--seed=1", "--seed=2", "--seed=3"] {
        for fault in ["ignores-z", "keeps-16-paths"] {
            stress(folder, "drift", &contestant("drift", fault), &[seed, "--cases=20", "--shrink=0.001"])
                .code(1)
                .stdout(contains("\nrejected: case "));
        }
    }
    stress(folder, "drift", &contestant("drift", "right"), &[]).success();
}

#[test]
fn the_fourth_input_is_a_full_file_that_hides_most_objects() {
    let folder = &scratch("drift-hidden");
    let mut stress = script("stress");
    stress.args(["drift", "--cases=4", "--timeout=60", "--save=saved", "--against", r#"tee last-input | "$SOLVER""#]);
    stress.current_dir(folder).assert().success();
    let input = read(folder, "last-input");
    assert!(input.starts_with("50\n"));
    assert!(visible_share(&input) < 0.55);
}
