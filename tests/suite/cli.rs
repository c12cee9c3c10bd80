//! The command line.

use crate::{project, puzzles};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

#[test]
fn version_is_the_packages() {
    puzzles().arg("--version").assert().success().stdout(format!("puzzles {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn help_comes_before_anything_else() {
    let mut command = puzzles();
    command.args(["--seed=1", "--help", "--nonsense"]);
    command.assert().success().stdout(contains("Usage: puzzles")).stderr("");
}

#[test]
fn input_is_a_file_or_standard_input() {
    let file = project("tests/cases/zuma/example.in");
    puzzles().args(["--mode", "zuma"]).arg(&file).assert().success().stdout("3\n");
    puzzles().args(["--mode=zuma", "--"]).arg(&file).assert().success().stdout("3\n");
    puzzles().args(["-", "--mode=Zuma"]).write_stdin("RR R").assert().success().stdout("1\n");
}

#[test]
fn a_message_may_be_any_text() {
    for message in ["", "--help", "a=b {c} \\n \u{2603}"] {
        let mut command = puzzles();
        command.args(["--message", message]).arg(project("tests/cases/drift/two-directions-ambiguous.in"));
        command.assert().success().stdout(format!("{message}\n"));
    }
}

#[test]
fn bad_usage_is_status_2() {
    for (args, says) in [
        ("--frobnicate", "unknown option `--frobnicate`"),
        ("--explain=yes", "unknown option"),
        ("--mode", "--mode needs a value"),
        ("--mode chess", "not `chess`"),
        ("--seed 1", "--seed is only for --mode pumpkin"),
        ("--mode zuma --seed 1", "--seed is only"),
        ("--mode zuma --message x", "--message is only for --mode drift"),
        ("--message x --mode pumpkin", "--message is only"),
        ("--mode pumpkin --seed -1", "--seed is from 0"),
        ("--mode pumpkin --seed 18446744073709551616", "--seed is from 0"),
        ("a b", "at most one FILE"),
        ("--check a", "INPUT OUTPUT [ANSWER]"),
        ("--check a b c d", "INPUT OUTPUT [ANSWER]"),
        ("--check - -", "only one file"),
        ("--check a b --explain", "neither"),
        ("--mode pumpkin --seed 1 --check a b", "neither"),
        ("no-such-file", "cannot read \"no-such-file\""),
        ("src", "cannot read \"src\": it is a folder"),
        ("इनपुट\u{1b}", "cannot read \"इनपुट\\u{1b}\""),
        ("zuma", "did you mean --mode zuma?"),
        ("Pumpkin a", "did you mean --mode pumpkin?"),
        ("--check README.md README.md src", "ANSWER \"src\" is a folder"),
        ("--test", "--test takes PATH"),
        ("--test a --explain", "--test takes neither"),
        ("--test --check a b", "not both"),
        ("--update", "--update is only for --test"),
        ("--check a b --strict", "--strict is only for --test"),
        ("--check a b --update", "--update is only for --test"),
        ("--loose", "--loose is only for"),
    ] {
        puzzles()
            .args(args.split(' '))
            .assert()
            .code(2)
            .stdout("")
            .stderr(starts_with("puzzles: ").and(contains(says)));
    }
}

#[cfg(unix)]
#[test]
fn arguments_need_not_be_unicode() {
    let bytes: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"\xff");
    puzzles().arg(bytes).assert().code(2).stderr(contains("cannot read"));
    puzzles().arg("--message").arg(bytes).assert().code(2).stderr(contains("`\u{fffd}` is not UTF-8"));
    let attached = ["--message=".as_ref(), bytes].join("".as_ref());
    puzzles().arg(attached).assert().code(2).stderr(contains("`--message=\u{fffd}` is not UTF-8"));
}
