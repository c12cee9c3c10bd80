//! The recipe in `scripts/README.md` for Kattis and DOMjudge.

use crate::common::examples::code_blocks;
use crate::{path_with_solver, scratch};
use assert_cmd::{assert::Assert, Command};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// Runs the recipe in a problem's folder, with this search path.
fn follow_recipe(problem: &Path, path: &str) -> Assert {
    let recipe = code_blocks("scripts/README.md", "sh").into_iter().find(|it| it.contains("problem.yaml")).unwrap();
    Command::new("/bin/sh").args(["-c", &recipe]).current_dir(problem).env("PATH", path).assert()
}

/// Follows the recipe with this `problem.yaml`, and returns the folder where the judge looks for the validator.
fn install(problem: &Path, settings: &str, folder: &str) -> PathBuf {
    fs::write(problem.join("problem.yaml"), settings).unwrap();
    follow_recipe(problem, &path_with_solver()).success();
    let validator = problem.join(folder);
    assert_eq!(names(&validator), ["build", "puzzles", "run"], "{settings}");
    validator
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn permissions(file: &Path) -> u32 {
    fs::metadata(file).unwrap().permissions().mode() & 0o777
}

/// Builds the validator, and calls it as a judge does: from another folder, and with no search path.
fn assert_judges(problem: &Path, validator: &Path) {
    Command::new(validator.join("build")).current_dir(validator).assert().success();
    for (name, text) in [("input", "RR R"), ("bad", "x"), ("answer", "1\n")] {
        fs::write(problem.join(name), text).unwrap();
    }
    for (input, output, status, says) in
        [("input", "1 \n", 42, "accepted"), ("input", "garbage", 43, "rejected"), ("bad", "1\n", 2, "line 1")]
    {
        let mut run = Command::new(validator.join("run"));
        run.args([input, "answer", "./"]).current_dir(problem).env_clear().write_stdin(output).assert().code(status);
        assert!(fs::read_to_string(problem.join("judgemessage.txt")).unwrap().contains(says));
    }
}

#[test]
fn the_recipe_writes_nothing_without_the_solver() {
    let problem = scratch("validator-no-solver");
    fs::write(problem.join("problem.yaml"), "").unwrap();
    follow_recipe(&problem, problem.to_str().unwrap()).failure().stderr(predicates::str::contains("puzzles"));
    assert_eq!(names(&problem), ["problem.yaml"]);
}

#[test]
fn the_recipe_writes_nothing_outside_a_problem() {
    let folder = scratch("validator-no-problem");
    follow_recipe(&folder, &path_with_solver()).failure().stderr(predicates::str::contains("problem.yaml"));
    assert!(names(&folder).is_empty());
}

/// Without the subfolder, problemtools silently uses its default validator for 2023-07-draft.
/// With it, BAPCtools refuses 2025-09.
#[test]
fn the_validator_is_where_each_package_format_wants_it() {
    for (settings, folder) in [
        ("validation: custom\n", "output_validators/puzzles"),
        ("problem_format_version: legacy # not yet 2023-07 or 2025-09\n", "output_validators/puzzles"),
        ("problem_format_version: 2023-07-draft\n", "output_validator/puzzles"),
        ("problem_format_version: 2025-09\n", "output_validator"),
        ("source: 2023-07\nproblem_format_version: '2025-09' # was 2023-07-draft\n", "output_validator"),
    ] {
        let problem = scratch("validator in a path with spaces");
        assert_judges(&problem, &install(&problem, settings, folder));
    }
}

#[test]
fn the_recipe_can_run_again() {
    let problem = scratch("validator-again");
    install(&problem, "problem_format_version: 2025-09\n", "output_validator");
    assert_judges(&problem, &install(&problem, "problem_format_version: 2025-09\n", "output_validator"));
}

#[test]
fn the_recipe_stops_at_another_validator() {
    for (settings, theirs) in [
        ("problem_format_version: 2025-09\n", &["output_validator/build", "output_validator/run"][..]),
        ("problem_format_version: 2025-09\n", &["output_validator/validate.cpp"]),
        ("problem_format_version: 2023-07-draft\n", &["output_validator/mine/validate.py"]),
        ("validation: custom\n", &["output_validators/puzzles/run"]),
        ("validation: custom\n", &["output_validators/validate.py"]),
    ] {
        let problem = scratch("validator-theirs");
        fs::write(problem.join("problem.yaml"), settings).unwrap();
        for file in theirs.iter().map(|name| problem.join(name)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "mine").unwrap();
        }
        follow_recipe(&problem, &path_with_solver()).failure().stderr(predicates::str::contains("another validator"));
        for file in theirs.iter().map(|name| problem.join(name)) {
            assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
            assert_eq!(names(file.parent().unwrap()).len(), theirs.len());
        }
    }
}

#[test]
fn an_empty_validator_folder_is_no_other_validator() {
    let problem = scratch("validator-empty");
    fs::create_dir(problem.join("output_validators")).unwrap();
    fs::write(problem.join("output_validators/.gitkeep"), "").unwrap();
    install(&problem, "validation: custom\n", "output_validators/puzzles");
}

/// `bt upgrade` changes the format and leaves the subfolder, which has the name that the solver now needs.
#[test]
fn the_recipe_stops_at_the_folder_of_an_earlier_format() {
    let problem = scratch("validator-upgraded");
    let old = install(&problem, "problem_format_version: 2023-07-draft\n", "output_validator/puzzles");
    fs::write(old.join("notes"), "mine").unwrap();
    fs::write(problem.join("problem.yaml"), "problem_format_version: 2025-09\n").unwrap();
    let names_it = predicates::str::contains("output_validator/puzzles");
    follow_recipe(&problem, &path_with_solver()).failure().stderr(names_it);
    assert_eq!(names(&old), ["build", "notes", "puzzles", "run"]);
    assert_eq!(names(&problem.join("output_validator")), ["puzzles"]);
}

/// DOMjudge makes only `build` and `run` executable. It runs `build` as a user who may add files but not
/// change those that are there, and then gives the new files another owner.
#[test]
fn the_solver_may_lose_its_execute_bit() {
    let problem = scratch("validator-lost-bit");
    let validator = install(&problem, "validation: custom\n", "output_validators/puzzles");
    let solver = validator.join("puzzles");
    fs::set_permissions(&solver, fs::Permissions::from_mode(0o644)).unwrap();
    Command::new("/bin/sh").args(["-c", "umask 077 && ./build"]).current_dir(&validator).assert().success();
    assert_eq!(permissions(&solver), 0o644, "`build` changed a file that it does not own");
    assert_eq!(permissions(&validator.join("checker")), 0o755, "any user must be able to run the copy");
    assert_judges(&problem, &validator);
}
