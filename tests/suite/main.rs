//! All the tests, as one program so that the solver is compiled into it once.

mod bad_input;
mod check;
mod check_layout;
mod check_pumpkin;
mod cli;
mod damage;
mod drift;
mod folders;
mod forms;
mod golden;
mod manual;
mod pairing;
mod pumpkin;
mod streams;
mod submission;
mod update;
mod zuma;
mod zuma_long;

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};

const BINARY: &str = env!("CARGO_BIN_EXE_puzzles");

fn puzzles() -> assert_cmd::Command {
    assert_cmd::Command::new(BINARY)
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty folder for one test.
fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The output of a run that must succeed in silence.
fn output(args: &[&str], input: &str) -> String {
    let run = support::run(args, input.as_bytes());
    assert_eq!((run.status, &*run.stderr), (0, ""), "{args:?} on {input:?}");
    run.stdout
}

/// Runs a mode with a fixed seed, so that its output can be compared.
fn run_mode(mode: &str, input: impl std::io::Read) -> support::Run {
    support::run(&["--mode", mode, if mode == "pumpkin" { "--seed=1" } else { "-" }], input)
}

/// Hands out one byte a read, so that every character and line end straddles two reads.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}
