//! `--test` on folders of judge files: its report, the mode, and `.err` files.

mod args;

use crate::common::forms::utf16;
use crate::references::{pumpkin, Run};
use crate::{puzzles, scratch};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

pub const DRIFT: &str = "1\n1 3 1\nA.. .A. ..A\n";
/// An outdated answer to `DRIFT`.
pub const STALE: &str = "..A\n";
pub const AMBIGUOUS: &str = "1\n3 4 3\n.... .B.A ....\n.... .... .BA.\nAB.. .... ....\n";

/// Each file's text, by its path.
pub type Files = BTreeMap<String, String>;

pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new(test: &str, files: &[(&str, &str)]) -> Folder {
        let folder = Folder(scratch(test));
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn holding(test: &str, files: &Files) -> Folder {
        let folder = Folder::new(test, &[]);
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// Runs `--test` with these words in the folder. Paths come back with slashes on any system.
    pub fn test(&self, args: &str) -> Run {
        let mut command = puzzles();
        command.current_dir(&self.0).arg("--test").args(args.split(' '));
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap().replace(std::path::MAIN_SEPARATOR, "/");
        Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn assert(&self, args: &str, status: i32, stdout: &str) {
        let run = self.test(args);
        assert_eq!((run.status, &*run.stdout), (status, stdout), "{args}: {}", run.stderr);
    }
}

#[test]
fn the_report_names_each_wrong_file_and_case_in_natural_order() {
    let files = [
        ("zuma/10.in", "RR R\n\nR RR\n"),
        ("zuma/10.out", "1 \n2\n"),
        ("zuma/2.in", "RR R\n\nR RR\n"),
        ("zuma/2.out", "1\n2\n"),
        ("zuma/2.ans", "1\n3\n"),
        ("zuma/3.in", "RR R"),
        ("zuma/4.ans", "1\n"),
        ("zuma/5.in", "RR R"),
    ];
    let folder = Folder::new("test-report", &files);
    folder.write("zuma/5.out", utf16("1\r\n", u16::to_le_bytes));
    let report = "\
zuma/2.ans is not the answer to zuma/2.in
case 2, input line 3, output line 2:
  solver | stored
  2      | 3       < column 1

zuma/3.in: has no answer, such as zuma/3.out
zuma/4.ans: has no input; add one that is named like it, or move it away
zuma/10.out is not the answer to zuma/10.in
case 1, input line 1, output line 1:
  solver | stored
  1      | 1·      < column 2
hint: it would be accepted with --loose

1 passed, 4 failed
";
    folder.assert("zuma", 1, report);
    folder.assert("zuma/10.in --loose", 0, "1 passed, 0 failed\n");
}

#[test]
fn a_test_is_as_bad_as_its_worst_answer() {
    for (binary, outdated) in [("a.out", "a.ans"), ("a.ans", "a.out")] {
        let folder = Folder::new("test-worst", &[("a.in", DRIFT), (binary, "\0"), (outdated, STALE)]);
        let run = folder.test(". --update");
        assert!(run.status == 1 && run.stdout.ends_with("\n0 passed, 1 failed\n"), "{run:?}");
        assert_eq!(folder.read(outdated), "A..\n");
    }
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let files = [("1.in", "x"), ("1.out", ""), ("2.in", DRIFT), ("2.out", "A..\n"), ("3.in", DRIFT)];
    let run = Folder::new("test-bad", &files).test("1.in 2.in 3.in gone");
    let report = "1.in: not tested\n3.in: has no answer, such as 3.out\ngone: not tested\n";
    assert_eq!((run.status, run.stdout), (2, format!("{report}1 passed, 1 failed, 2 not tested\n")));
    assert!(run.stderr.starts_with("puzzles: 1.in: line 1, case 1: found `x`"), "{}", run.stderr);
    assert!(run.stderr.contains("cannot read \"gone\""), "{}", run.stderr);
}

#[test]
fn the_mode_comes_from_args_then_the_flag_then_the_folder() {
    let files = [
        ("Zuma-small/set/a.in", "RR R"),
        ("Zuma-small/set/a.out", "1\n"),
        ("plain/a.in", "RR R"),
        ("plain/a.out", "1\n"),
        ("pumpkin/a.in", "RR R"),
        ("pumpkin/a.out", "1\n"),
        ("pumpkin/b.in", AMBIGUOUS),
        ("pumpkin/b.out", "say \"so\"\n"),
        ("pumpkin/b.args", "--mode=drift\r\n--message \"say \"\"so\"\"\"\r\n"),
        ("drift/a.in", AMBIGUOUS),
        ("drift/a.out", "Many\n"),
    ];
    let folder = Folder::new("test-modes", &files);
    folder.assert("Zuma-small drift pumpkin/b.in --message Many", 0, "3 passed, 0 failed\n");
    folder.assert("Zuma-small/set/a.in", 0, "1 passed, 0 failed\n");
    folder.assert("plain pumpkin --mode zuma", 0, "3 passed, 0 failed\n");
    assert!(folder.test("plain").stderr.contains("--mode zuma?"));
    assert!(folder.test("drift").stdout.contains("accepted with --message 'Many'"));
    Folder(folder.0.join("Zuma-small")).assert(".", 0, "1 passed, 0 failed\n");
}

#[test]
fn the_nearest_folder_gives_the_mode_with_or_without_a_leading_dot() {
    let files = [
        ("zuma-solutions/tests/a.in", "RR R"),
        ("zuma-solutions/tests/a.out", "1\n"),
        ("zuma-solutions/drift/deep/a.in", DRIFT),
        ("zuma-solutions/drift/deep/a.out", "A..\n"),
        ("plain/a.in", DRIFT),
        ("plain/a.out", "A..\n"),
    ];
    let folder = Folder::new("test-nearest", &files);
    folder.assert("zuma-solutions", 0, "2 passed, 0 failed\n");
    let inside = Folder(folder.0.join("zuma-solutions"));
    for path in ["tests", "tests/a.in", "drift", "drift/deep", "../plain"] {
        inside.assert(path, 0, "1 passed, 0 failed\n");
        inside.assert(&format!("./{path}"), 0, "1 passed, 0 failed\n");
    }
}

#[test]
fn an_empty_err_file_means_no_error() {
    for empty in ["", "\u{feff}", "\r\n"] {
        let folder = Folder::new("test-no-error", &[("a.in", DRIFT), ("a.out", STALE), ("a.err", empty)]);
        folder.assert("a.in --update", 0, "a.out: written\n0 passed, 0 failed, 1 updated\n");
        folder.assert(".", 0, "1 passed, 0 failed\n");
        folder.write("a.in", "x");
        assert_eq!(folder.test(".").status, 2);
    }
}

#[test]
fn an_err_file_holds_all_of_standard_error() {
    let error = "puzzles: line 2, case 2: found one word, expected a board and its hand\n";
    let folder = Folder::new("test-whole-error", &[("a.in", "RR R\nYY\n"), ("a.out", "1\n")]);
    let others = [(&error[..30], 1), (&error[9..], 1), (&error.repeat(2), 1), (&format!("{error}\n"), 1)];
    for (stored, status) in [(error, 0), (error.trim_end(), 0)].into_iter().chain(others) {
        folder.write("a.err", stored);
        assert_eq!(folder.test(". --mode zuma").status, status, "{stored}");
    }
}

#[test]
fn an_err_file_holds_the_error_and_otherwise_a_case_is_silent() {
    let error = "puzzles: line 2, case 2: found one word, expected a board and its hand\n";
    let files = [("a.in", "RR R\nYY\n"), ("a.out", "1\n"), ("a.err", error)];
    Folder::new("test-err", &files).assert(". --mode zuma", 0, "1 passed, 0 failed\n");
    for (name, text, says) in [
        ("a.out", "2\n", "is not the answer"),
        ("a.err", "puzzles: other\n", "ours:   puzzles: line 2"),
        ("a.in", "RR R\n", "ours:   (no error)"),
        ("a.args", "--seed 1", "ours:   puzzles: --seed is only"),
    ] {
        let folder = Folder::new("test-err", &files);
        folder.write(name, text);
        let run = folder.test(". --mode zuma --update");
        assert!(run.status == 1 && run.stdout.contains(says), "{run:?}");
        assert_eq!(folder.read(name), text);
    }
    let run = Folder::new("test-err", &[files[0], files[2]]).test(". --mode zuma");
    assert!(run.status == 1 && run.stdout.contains("has no answer"), "{run:?}");
    let refused = "puzzles: --seed is only for --mode pumpkin (see puzzles --help)\n";
    for (stored, status) in [("", 0), ("1\n", 1)] {
        let files = [files[0], ("a.args", "--seed 1"), ("a.err", refused), ("a.out", stored)];
        assert_eq!(Folder::new("test-err", &files).test(". --mode zuma").status, status);
    }
    let folder = Folder::new("test-err", &[files[0], ("a.args", "--seed 1"), ("a.err", refused), ("a.out", "\n")]);
    assert!(folder.test(". --mode zuma").stdout.contains("solver    | stored"));
    folder.assert(". --mode zuma --loose", 0, "1 passed, 0 failed\n");
    let only_an_error = [("a.in", "YY\n"), ("a.err", &error.replace('2', "1"))];
    Folder::new("test-err", &only_an_error).assert(". --mode zuma", 0, "1 passed, 0 failed\n");

    let folder = Folder::new("test-err", &[("a.in", "1\nRR R\nYY Y\n"), ("a.out", "2\n")]);
    let run = folder.test(". --mode zuma --update");
    assert!(run.status == 2 && run.stderr.contains("no more cases"), "{run:?}");
    assert_eq!(folder.read("a.out"), "2\n");
}

#[test]
fn a_pumpkin_is_judged_by_the_rules_unless_it_has_a_seed() {
    let folder = Folder::new(
        "test-pumpkin",
        &[("pumpkin/a.in", "1"), ("pumpkin/a.out", "p--q\n \\\n(())\n"), ("pumpkin/b.in", "2 200")],
    );
    folder.assert("pumpkin --update", 0, "pumpkin/b.out: written\n1 passed, 0 failed, 1 updated\n");
    pumpkin::check_all("2 200", &folder.read("pumpkin/b.out"));
    folder.write("pumpkin/a.args", "--seed 1");
    assert!(folder.test(".").stdout.ends_with("1 passed, 1 failed\n"));

    // A difference far down and far to the right of a large picture is still shown.
    folder.write("pumpkin/a.in", "10000");
    assert_eq!(folder.test(". --update").status, 0);
    let mut picture = folder.read("pumpkin/a.out");
    let last = picture.rfind('(').unwrap();
    picture.replace_range(last..=last, "X");
    folder.write("pumpkin/a.out", picture);
    let report = folder.test(".").stdout;
    assert!(report.contains("(X))") && report.len() < 20_000, "{report}");
}

/// To draw and check these patches would take hours.
#[test]
fn no_fresh_pumpkin_is_drawn_for_a_test_that_has_failed() {
    let folder = Folder::new("test-undrawn", &[("a.in", &"10000\n".repeat(200_000)), ("a.out", "7\n")]);
    crate::without_hanging(std::time::Duration::from_secs(60), move || {
        assert_eq!(folder.test(". --mode pumpkin").status, 1);
    });
}
