//! `--test` notices a solver that draws wrong pumpkins, even if no test has a seed.

use crate::{project, scratch, SOLVER};
use assert_cmd::Command;
use predicates::str::contains;
use std::fs;

#[test]
fn a_test_without_a_seed_runs_the_painter() {
    let folder = scratch("broken-painter");
    let source = fs::read_to_string(project("src/main.rs")).unwrap();
    fs::write(folder.join("broken.rs"), source.replace("copy_from_slice(PUMPKIN)", "copy_from_slice(b\"XXXX\")"))
        .unwrap();
    Command::new("rustc").arg("broken.rs").current_dir(&folder).assert().success();
    let broken = folder.join("broken");
    let run = |program: &str, args: &str| Command::new(program).args(args.split(' ')).current_dir(&folder).assert();
    let broken = broken.to_str().unwrap();

    fs::write(folder.join("1.in"), "3 1").unwrap();
    run(broken, "--mode pumpkin --test 1.in --update").code(1);
    fs::remove_file(folder.join("1.out")).unwrap();
    run(SOLVER, "--mode pumpkin --test 1.in --update").success();
    run(broken, "--mode pumpkin --test 1.in")
        .code(1)
        .stdout(contains("1.in: the solver is wrong with --seed 1: case 1"));
    run(broken, "--mode pumpkin --check 1.in 1.out").success();
}
