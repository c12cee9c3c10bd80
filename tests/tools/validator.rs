//! The recipe in `scripts/README.md` for Kattis and DOMjudge.

use crate::common::code_blocks;
use crate::{scratch, SOLVER};
use assert_cmd::Command;
use std::path::Path;
use std::{env, fs};

#[test]
fn the_wrapper_needs_no_path_and_exits_42_or_43() {
    let folder = scratch("validator");
    let recipe = code_blocks("scripts/README.md", "sh").remove(0);
    let path = format!("{}:{}", Path::new(SOLVER).parent().unwrap().display(), env::var("PATH").unwrap());
    Command::new("sh").args(["-ec", &recipe]).current_dir(&folder).env("PATH", path).assert().success();
    let validator = folder.join("output_validators/puzzles");
    Command::new(validator.join("build")).assert().success();
    for (name, text) in [("input", "RR R"), ("bad", "x"), ("answer", "1\n")] {
        fs::write(folder.join(name), text).unwrap();
    }
    for (input, output, status, says) in
        [("input", "1\n", 42, "accepted"), ("input", "garbage", 43, "rejected"), ("bad", "1\n", 2, "line 1")]
    {
        let mut run = Command::new(validator.join("run"));
        run.args([input, "answer", "./"]).current_dir(&folder).env_clear().write_stdin(output).assert().code(status);
        assert!(fs::read_to_string(folder.join("judgemessage.txt")).unwrap().contains(says));
    }
}
