//! The solver's tests, as one program so that the solver is compiled into it once.

mod bad_input;
mod check;
mod check_layout;
mod check_pumpkin;
mod cli;
mod damage;
mod drift_answers;
mod folders;
mod forms;
mod golden;
mod groups;
mod layers;
mod leftovers;
mod manual;
mod pairing;
mod properties;
mod pumpkin_patches;
mod repositories;
mod streams;
mod strict;
mod update;
mod update_content;
mod zuma_answers;
mod zuma_domain;
mod zuma_long;
mod zuma_traps;

#[path = "../common/mod.rs"]
mod common;
#[path = "../references/mod.rs"]
mod references;

use common::{project, scratch, BINARY};
// The solver's parts look for each other at the root of the crate.
use references::solver::{drift, judge, pumpkin, text, zuma};

fn puzzles() -> assert_cmd::Command {
    assert_cmd::Command::new(BINARY)
}

/// The output of a run that must succeed in silence.
fn output(args: &[&str], input: &str) -> String {
    let run = references::run(args, input.as_bytes());
    assert_eq!((run.status, &*run.stderr), (0, ""), "{args:?} on {input:?}");
    run.stdout
}

/// Runs a mode with a fixed seed, so that its output can be compared.
fn run_mode(mode: &str, input: impl std::io::Read) -> references::Run {
    references::run(&["--mode", mode, if mode == "pumpkin" { "--seed=1" } else { "-" }], input)
}

/// Turns a hang into a failure. The `limit` should be far too loose to measure speed.
fn without_hanging(limit: std::time::Duration, test: impl FnOnce() + Send + 'static) {
    let (done, watch) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        test();
        done.send(())
    });
    watch.recv_timeout(limit).expect("a panic or a hang");
}

/// Hands out one byte a read, so that every character and line end straddles two reads.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}
