//! The recipe in `scripts/README.md` for Kattis and DOMjudge.

use crate::common::code_blocks;
use crate::{scratch, SOLVER};
use assert_cmd::{assert::Assert, Command};
use std::path::Path;
use std::{env, fs};

/// Runs the recipe in a problem's folder, with this search path.
fn follow_recipe(folder: &Path, path: &str) -> Assert {
    let recipe = code_blocks("scripts/README.md", "sh").remove(0);
    Command::new("/bin/sh").args(["-c", &recipe]).current_dir(folder).env("PATH", path).assert()
}

#[test]
fn the_recipe_writes_nothing_without_the_solver() {
    let folder = scratch("validator-no-solver");
    follow_recipe(&folder, folder.to_str().unwrap()).failure().stderr(predicates::str::contains("puzzles"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn the_wrapper_needs_no_path_and_exits_42_or_43_in_either_package_format() {
    assert_wrapper_works("validation: custom\n", "output_validators/puzzles");
    assert_wrapper_works("problem_format_version: 2023-07-draft\n", "output_validator/puzzles");
}

fn assert_wrapper_works(settings: &str, validator: &str) {
    let folder = scratch("validator");
    fs::write(folder.join("problem.yaml"), settings).unwrap();
    let path = format!("{}:{}", Path::new(SOLVER).parent().unwrap().display(), env::var("PATH").unwrap());
    follow_recipe(&folder, &path).success();
    let validator = folder.join(validator);
    Command::new(validator.join("build")).assert().success();
    for (name, text) in [("input", "RR R"), ("bad", "x"), ("answer", "1\n")] {
        fs::write(folder.join(name), text).unwrap();
    }
    for (input, output, status, says) in
        [("input", "1 \n", 42, "accepted"), ("input", "garbage", 43, "rejected"), ("bad", "1\n", 2, "line 1")]
    {
        let mut run = Command::new(validator.join("run"));
        run.args([input, "answer", "./"]).current_dir(&folder).env_clear().write_stdin(output).assert().code(status);
        assert!(fs::read_to_string(folder.join("judgemessage.txt")).unwrap().contains(says));
    }
}
