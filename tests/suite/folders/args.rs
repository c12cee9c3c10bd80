//! `.args` files: what they may hold, how they are split into words, and how they may be saved.

use crate::common::forms::utf16;
use crate::folders::{Folder, AMBIGUOUS, DRIFT};
use crate::update::assert_left_alone;

const ONE_PASSED: &str = "1 passed, 0 failed\n";
const NOT_TESTED: &str = "a.in: not tested\n0 passed, 0 failed, 1 not tested\n";

#[test]
fn an_args_file_can_only_choose_how_its_case_is_solved() {
    let folder = Folder::new("test-args", &[("a.in", DRIFT), ("a.out", "A..\n")]);
    for args in [
        "a.in",
        "--update",
        "--strict",
        "--test",
        "--check",
        "--message 'Many",
        "--help",
        "--seed 1",
        "--mode pumpkin --explain",
    ] {
        folder.write("a.args", args);
        folder.assert("a.in", 2, "a.in: not tested\n0 passed, 0 failed, 1 not tested\n");
        assert!(folder.test("a.in").stderr.contains("--help"), "{args}");
    }
}

#[test]
fn a_hint_can_be_pasted_into_an_args_file() {
    for stored in ["Many", "Many ways \n", "It's \"$many\" \\ ", "'Many'", "a='b'", "'\\''"] {
        let folder = Folder::new("test-paste", &[("a.in", AMBIGUOUS), ("a.out", stored)]);
        let report = folder.test(".").stdout;
        let flags = report.split_once("accepted with ").unwrap().1.lines().next().unwrap();
        for flags in [flags, &flags.replace("--message ", "--message=")] {
            folder.write("a.args", format!("{flags}\n"));
            folder.assert(". --update", 0, "1 passed, 0 failed\n");
        }
    }
}

#[test]
fn a_quoted_message_leaves_its_right_answer_alone() {
    for (args, message) in [
        (r#"--message "say \"many\"""#, r#"say "many""#),
        (r#"--message "say ""many""""#, r#"say "many""#),
        (r"--mode='drift' --message It\'s", "It's"),
        ("--message \\\r\n  Ma\\\r\nny\r\n", "Many"),
        ("--message \"Ma\\\nny\"", "Many"),
        ("--message Many\\", "Many\\"),
        ("--message Many\\\n", "Many"),
        ("--message Many\\\r\n", "Many"),
        ("--message ''", ""),
        (r#"--message """#, ""),
        ("--message\u{a0}'Many'\u{a0}", "Many"),
        ("--message #$HOME*`a`~;", "#$HOME*`a`~;"),
        (r#"--message "$HOME `a`""#, "$HOME `a`"),
    ] {
        let files = [("a.in", AMBIGUOUS), ("a.out", &format!("{message}\n")), ("a.args", args)];
        Folder::new("args-quoted", &files).assert(". --update", 0, ONE_PASSED);
    }
}

#[cfg(unix)]
#[test]
fn words_are_split_as_sh_splits_them() {
    use crate::references::solver::cli::quoting::split;
    use crate::references::{between, pick, Random};
    // `sh` would expand a bare `$`, and end the command at a bare line end.
    let pieces =
        ["a", "n", "\u{e9}", "=", " ", " ", "\t", "'", "'", "\"", "\"", r"\a", r"\ ", r"\\", r"\'", "\\\"", "\\\n"];
    let pieces = [&pieces[..], &[r"\$", r"\`"]].concat();
    let random = &mut Random::new(1);
    let (mut split_alike, mut refused) = (0, 0);
    for _ in 0..1500 {
        let picked: Vec<&str> = (0..between(random, 1, 10)).map(|_| pick(random, &pieces)).collect();
        // `""` has a meaning of its own.
        if picked.windows(2).any(|pair| pair == ["\"", "\""]) {
            continue;
        }
        let text = picked.concat() + pick(random, &["", "", "\\"]);
        let script = ["-c", "eval \"set -- $0\" && for word; do printf '%s\\0' \"$word\"; done", &text];
        let run = std::process::Command::new("sh").args(script).output().unwrap();
        let words = String::from_utf8(run.stdout).unwrap().split_terminator('\0').map(String::from).collect();
        assert_eq!(split(&text).ok(), run.status.success().then_some(words), "{text}");
        split_alike += usize::from(run.status.success());
        refused += usize::from(!run.status.success());
    }
    assert!(split_alike > 400 && refused > 400, "{split_alike} {refused}");
}

#[test]
fn an_args_file_must_be_unicode() {
    let folder = Folder::new("args-encoding", &[("a.in", AMBIGUOUS), ("a.out", "R\u{e9}ponses\n")]);
    let args = "--message R\u{e9}ponses\r\n";
    for saved in [format!("\u{feff}{args}").into(), utf16(args, u16::to_le_bytes)] {
        folder.write("a.args", saved);
        folder.assert("a.in --update", 0, ONE_PASSED);
    }
    folder.write("a.args", b"--message R\xe9ponses\n");
    folder.assert("a.in --update", 2, NOT_TESTED);
    assert_eq!(folder.test("a.in").stderr, "puzzles: a.in: the .args file is not UTF-8; save it as UTF-8\n");
    assert_eq!(folder.read("a.out"), "R\u{e9}ponses\n");

    // Two different words of Windows-1251, which decode alike.
    folder.write("a.args", b"--message \xe4\xe0\n");
    folder.write("a.out", b"\xed\xe5\n");
    folder.assert("a.in", 2, NOT_TESTED);
}

#[test]
fn an_answer_that_is_not_utf8_gets_that_advice_and_no_hint() {
    for (flags, input, stored) in [
        ("--mode drift", AMBIGUOUS, &b"R\xe9ponses\n"[..]),
        ("--message Many", AMBIGUOUS, b"R\xe9ponses\n"),
        ("--mode zuma", "RR R", b"1\xa0\n"),
        ("--mode pumpkin", "1", b"pq\n\xa0\\\n(())\n"),
    ] {
        let folder = Folder::new("args-answer", &[("a.in", input)]);
        folder.write("a.out", stored);
        let run = folder.test(&format!("a.in {flags}"));
        assert!(run.status == 1 && run.stdout.contains("save it as UTF-8") && !run.stdout.contains("hint"), "{run:?}");
        assert_left_alone(&folder, &format!("a.in {flags}"), "a.out", "save it as UTF-8");
    }
    let folder = Folder::new("args-answer", &[("a.in", AMBIGUOUS)]);
    folder.write("a.out", b"R\xe9ponses\n");
    let run = folder.test("a.in --message R\u{fffd}ponses");
    assert!(run.status == 2 && run.stderr.contains("is not UTF-8"), "{run:?}");
}

#[test]
fn an_args_file_is_never_cut_short() {
    let args = " ".repeat((1 << 16) - 14) + "--message Many\n";
    let folder = Folder::new("args-long", &[("a.in", DRIFT), ("a.out", "A..\n"), ("a.args", &args)]);
    folder.assert("a.in", 2, NOT_TESTED);
    folder.write("a.args", &args[1..]);
    folder.assert("a.in", 0, ONE_PASSED);
}
