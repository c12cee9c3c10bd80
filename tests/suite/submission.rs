//! `scripts/submission`: each file that it prints builds, and solves the golden cases.
#![cfg(unix)]

use crate::support::drift::MESSAGE;
use crate::support::{pumpkin, zuma::Game};
use crate::{golden, project, scratch};
use assert_cmd::Command;
use std::fs;
use std::path::PathBuf;

fn script(args: &[&str]) -> assert_cmd::assert::Assert {
    Command::new(project("scripts/submission"))
        .args(args)
        .current_dir("/")
        .assert()
}

fn submission(args: &[&str], without: [&str; 2]) -> String {
    let source = String::from_utf8(script(args).success().get_output().stdout.clone()).unwrap();
    assert!(
        source.is_ascii() && source.len() <= 65_535,
        "{} bytes",
        source.len()
    );
    assert!(without
        .iter()
        .all(|mode| !source.contains(&format!("mod {mode}"))));
    source
}

/// `.ci/run` builds every submission with `-O` on every edition. One quick build is enough to run it.
fn build(name: &str, source: &str, flags: &[&str]) -> PathBuf {
    let folder = scratch(name);
    fs::write(folder.join("main.rs"), source).unwrap();
    Command::new("rustc")
        .current_dir(&folder)
        .args(["-Dwarnings", "main.rs"])
        .args(flags)
        .assert()
        .success();
    folder.join("main")
}

#[test]
fn the_whole_file_is_ascii_and_safe() {
    let source = fs::read_to_string(project("src/main.rs")).unwrap();
    assert!(source.is_ascii() && !source.contains("unsafe"));
}

#[test]
fn drift_with_any_message() {
    let awkward = "\"q\" {x} \\n 'a' $HOME %s & \u{2603}\t/* \\";
    for (args, message, flags) in [
        (
            &["drift"][..],
            MESSAGE,
            ["--edition=2015", "--cfg=ONLINE_JUDGE"],
        ),
        (
            &["drift", "--message", awkward],
            awkward,
            ["--edition=2021", "-g"],
        ),
    ] {
        let program = build(
            "submission-drift",
            &submission(args, ["zuma", "pumpkin"]),
            &flags,
        );
        for (input, output) in golden::cases("drift") {
            Command::new(&program)
                .write_stdin(input)
                .assert()
                .success()
                .stdout(output.replace(MESSAGE, message));
        }
        Command::new(&program).write_stdin("1\n").assert().code(2);
    }
}

#[test]
fn zuma() {
    let program = build(
        "submission-zuma",
        &submission(&["zuma"], ["drift", "pumpkin"]),
        &["--edition=2018"],
    );
    for (input, output) in golden::cases("zuma") {
        Command::new(&program)
            .write_stdin(input)
            .assert()
            .success()
            .stdout(output);
    }
}

#[test]
fn pumpkin() {
    let program = build(
        "submission-pumpkin",
        &submission(&["pumpkin"], ["drift", "zuma"]),
        &[],
    );
    for (input, _) in golden::cases("pumpkin") {
        let draw = || {
            String::from_utf8(Command::new(&program).write_stdin(&*input).unwrap().stdout).unwrap()
        };
        pumpkin::check_all(std::str::from_utf8(&input).unwrap(), &draw());
    }
    let draw = || Command::new(&program).write_stdin("50").unwrap().stdout;
    assert_ne!(draw(), draw());
}

#[test]
fn leetcode() {
    let source = submission(&["zuma", "--leetcode"], ["drift", "pumpkin"]);
    assert!(!source.contains("fn main") && !source.contains("struct Solution"));
    let mut calls = String::new();
    for name in [
        "disputed",
        "example",
        "empty-board-and-hand",
        "runs-vanish-first",
    ] {
        let read = |extension| {
            fs::read_to_string(project(&format!("tests/cases/zuma/{name}.{extension}"))).unwrap()
        };
        for (game, answer) in Game::parse_all(&read("in"))
            .into_iter()
            .zip(read("out").lines())
        {
            let [board, hand] =
                [game.board, game.hand].map(|balls| String::from_utf8(balls).unwrap());
            calls += &format!("assert_eq!(Solution::find_min_step({board:?}.into(), {hand:?}.into()), {answer});\n");
        }
    }
    let site = format!("struct Solution;\n{source}\nfn main() {{\n{calls}}}\n");
    Command::new(build("submission-leetcode", &site, &["--edition=2021"]))
        .assert()
        .success();
}

#[test]
fn bad_usage_prints_no_file() {
    for args in [
        &[][..],
        &["chess"],
        &["drift", "--leetcode"],
        &["zuma", "--message", "x"],
        &["drift", "--message"],
    ] {
        script(args).code(2).stdout("");
    }
}
