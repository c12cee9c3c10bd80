//! Tests of `scripts/bench`, `generate`, `stress` and `toolbox`, run as a user runs them.
#![cfg(unix)]

mod bench;
mod generate;
mod launch;
mod processes;
mod reference;
mod stress;

use assert_cmd::Command;
use std::fs;
use std::path::{Path, PathBuf};

const SOLVER: &str = env!("CARGO_BIN_EXE_puzzles");

fn script_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts").join(name)
}

/// The shell commands that a script is given can use `"$SOLVER"` and `"$TOOLBOX"`.
fn script(name: &str) -> Command {
    let mut command = Command::new(script_path(name));
    command.env("SOLVER", SOLVER).env("TOOLBOX", script_path("toolbox"));
    command
}

/// The standard output of a run that must succeed.
fn stdout(command: &mut Command) -> String {
    let run = command.assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// An empty folder for one test.
fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tools").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}
