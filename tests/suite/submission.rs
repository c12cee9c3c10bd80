//! `scripts/submission`: each file that it prints builds, and solves the golden cases.
#![cfg(unix)]

use crate::forms::{forms, SAMPLES};
use crate::streams::while_input_is_open;
use crate::support::drift::MESSAGE;
use crate::support::{pumpkin, zuma::Game};
use crate::{golden, project, run_mode, scratch};
use assert_cmd::Command;
use std::fs;
use std::path::{Path, PathBuf};

const JUDGE_LIMIT: usize = 65_535;

fn script(args: &[&str]) -> assert_cmd::assert::Assert {
    Command::new(project("scripts/submission")).args(args).current_dir("/").assert()
}

/// The source, which must have its `main` first, then its algorithm, and nothing of other modes.
fn submission(args: &[&str], limit: usize) -> String {
    let source = String::from_utf8(script(args).success().get_output().stdout.clone()).unwrap();
    assert!(source.is_ascii() && source.len() <= limit, "{args:?}: {} bytes", source.len());
    assert!(!source.contains("allow("));
    for (mode, _) in SAMPLES {
        assert_eq!(source.contains(&format!("mod {mode}")), mode == args[0]);
    }
    let (before, modules) = source.split_once("mod ").unwrap();
    assert!(before.contains("fn main") || before.contains("fn find_min_step"));
    assert!(modules.split("\n}\n").next().unwrap().contains("//! Idea:"));
    source
}

/// `.ci/run` builds every form on every edition and compiler. One build is enough to run it.
fn build(name: &str, source: &str) -> PathBuf {
    let folder = scratch(name);
    fs::write(folder.join("main.rs"), source).unwrap();
    let flags = ["-Dwarnings", "-Copt-level=1", "main.rs"];
    Command::new("rustc").current_dir(&folder).args(flags).assert().success();
    folder.join("main")
}

/// The output of a run that must succeed in silence.
fn output(program: &Path, input: impl Into<Vec<u8>>) -> String {
    let run = Command::new(program).write_stdin(input).assert().success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// The golden cases that are in the judge's format.
fn plain_cases(mode: &str) -> Vec<(String, String)> {
    let cases = golden::cases(mode).into_iter();
    let cases = cases.filter_map(|(input, output)| Some((String::from_utf8(input).ok()?, output)));
    cases.filter(|(input, _)| !input.contains("Input")).collect()
}

fn assert_reads_as_the_solver_does(program: &Path, sample: usize) {
    let (mode, tidy) = SAMPLES[sample];
    for (name, input) in forms(tidy) {
        let printed = output(program, input);
        if mode == "pumpkin" {
            pumpkin::check_all(tidy, &printed);
        } else {
            assert_eq!(printed, run_mode(mode, tidy.as_bytes()).stdout, "{name}");
        }
    }
    let refusal = predicates::str::starts_with("puzzles: line 1, case 1: ");
    Command::new(program).write_stdin("?").assert().code(2).stderr(refusal);
}

fn assert_refuses_in_silence(program: &Path, inputs: &[&str]) {
    for &input in inputs {
        Command::new(program).write_stdin(input).assert().code(2).stdout("").stderr("");
    }
}

#[test]
fn the_whole_file_is_ascii_and_safe() {
    let source = fs::read_to_string(project("src/main.rs")).unwrap();
    assert!(source.is_ascii() && !source.contains("unsafe"));
}

#[test]
fn drift_with_any_message() {
    let awkward = "\"q\" {x} \\n 'a' $HOME %s & \u{2603}\t/* \\\n    x";
    for (args, message, limit) in [
        (&["drift"][..], MESSAGE, JUDGE_LIMIT),
        (&["drift", "--message", awkward], awkward, JUDGE_LIMIT),
        (&["drift", "--short"], MESSAGE, JUDGE_LIMIT - 1),
        (&["drift", &format!("--message={awkward}"), "--short"], awkward, JUDGE_LIMIT - 1),
    ] {
        let program = build("submission-drift", &submission(args, limit));
        for (input, answers) in plain_cases("drift") {
            let answers = answers.replace(MESSAGE, message);
            assert_eq!(output(&program, input.replace('\n', " ")), answers);
            assert_eq!(output(&program, input.replace(' ', "\r\n")), answers);
        }
        let mut command = std::process::Command::new(&program);
        let until_it_exits = while_input_is_open(&mut command, "1\n1 3 1\nA.. .A. ..A\n", 100);
        assert_eq!(until_it_exits, "A..\n");
        if limit == JUDGE_LIMIT {
            assert_reads_as_the_solver_does(&program, 0);
        } else {
            assert_refuses_in_silence(
                &program,
                &["", "1 0 1 1", "1 1 1 27 A A A", "1 1 2 1 A A A", "1 1 1 1 A * A"],
            );
        }
    }
}

#[test]
fn zuma() {
    let program = build("submission-zuma", &submission(&["zuma"], JUDGE_LIMIT));
    for (input, answers) in golden::cases("zuma") {
        assert_eq!(output(&program, input), answers);
    }
    assert_reads_as_the_solver_does(&program, 1);
    let warning = predicates::str::contains("warning");
    Command::new(&program).write_stdin("RR\t\nR\t\n").assert().success().stderr(warning);
}

#[test]
fn short_zuma() {
    let program =
        build("submission-short-zuma", &submission(&["zuma", "--short"], JUDGE_LIMIT - 1));
    for (input, answers) in plain_cases("zuma") {
        assert_eq!(output(&program, input.replace(' ', "\r\n\t")), answers);
    }
    assert_refuses_in_silence(
        &program,
        &["RR", "RX R", &"RY".repeat(51), &format!("R {}", "R".repeat(31))],
    );
}

#[test]
fn pumpkin() {
    for (args, limit) in
        [(&["pumpkin"][..], JUDGE_LIMIT), (&["pumpkin", "--short"], JUDGE_LIMIT - 1)]
    {
        let program = build("submission-pumpkin", &submission(args, limit));
        for (input, _) in plain_cases("pumpkin") {
            pumpkin::check_all(&input, &output(&program, &*input));
        }
        pumpkin::check_all("3", &output(&program, "n = 3\r\n"));
        assert_ne!(output(&program, "50"), output(&program, "50"));
        if limit == JUDGE_LIMIT {
            assert_reads_as_the_solver_does(&program, 2);
        } else {
            assert_refuses_in_silence(&program, &["0", "x", "10001"]);
        }
    }
}

#[test]
fn leetcode() {
    let source = submission(&["zuma", "--leetcode"], JUDGE_LIMIT - 1);
    assert!(!source.contains("fn main") && !source.contains("struct Solution"));
    let mut calls = String::new();
    for (input, answers) in plain_cases("zuma") {
        for (game, answer) in Game::parse_all(&input).into_iter().zip(answers.lines()) {
            let [board, hand] =
                [game.board, game.hand].map(|balls| String::from_utf8(balls).unwrap());
            calls += &format!("assert_eq!(Solution::find_min_step({board:?}.into(), {hand:?}.into()), {answer});\n");
        }
    }
    let site = format!("struct Solution;\n{source}\nfn main() {{\n{calls}}}\n");
    output(&build("submission-leetcode", &site), "");
}

#[test]
fn it_works_through_a_link_and_with_cdpath() {
    let folder = scratch("submission-link");
    std::os::unix::fs::symlink(project("scripts/submission"), folder.join("link")).unwrap();
    let mut command = Command::new(folder.join("link"));
    command.env("CDPATH", ".").arg("pumpkin");
    command.assert().success().stdout(submission(&["pumpkin"], JUDGE_LIMIT));
}

#[test]
fn bad_usage_prints_no_file() {
    for args in [
        &[][..],
        &["chess"],
        &["--short"],
        &["drift", "zuma"],
        &["drift", "--leetcode"],
        &["zuma", "--short", "--leetcode"],
        &["zuma", "--message", "x"],
        &["drift", "--message"],
    ] {
        script(args).code(2).stdout("");
    }
    script(&["--help"]).success().stdout(predicates::str::starts_with("usage: "));
}
