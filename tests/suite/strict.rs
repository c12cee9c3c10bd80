//! `--strict` fails what may be a test that was not run, and no path on the command line goes unmentioned.

use crate::folders::{Folder, DRIFT};

const NO_TEST: &str = "is part of no test; move it away, or name it like 1.in or 1.out";

fn passing_test_and(test: &str, others: &[&str]) -> Folder {
    let folder = Folder::new(test, &[("set/1.in", DRIFT), ("set/1.out", "A..\n")]);
    others.iter().for_each(|name| folder.write(name, "?"));
    folder
}

#[test]
fn a_data_file_in_no_test_fails() {
    let folder = passing_test_and("strict-data", &["README.md", "gen.py", ".hidden.txt", ".git/HEAD"]);
    folder.assert(". --strict", 0, "1 passed, 0 failed\n");
    let data = ["a.dat", "b.2a", "c.expected", "expected_output/2.txt", "input/1.TXT", "notes"];
    data.iter().for_each(|name| folder.write(name, "?"));
    folder.assert(".", 0, "1 passed, 0 failed\n");
    let report: String = data.iter().map(|name| format!("./{name}: {NO_TEST}\n")).collect();
    for flags in [". --strict", ". --strict --update"] {
        folder.assert(flags, 1, &format!("{report}1 passed, 6 failed\n"));
    }
    assert_eq!(folder.test(". --strict").stderr, "puzzles: 2 files were not used: ./gen.py, ./README.md\n");
}

#[test]
fn a_file_that_is_not_text_does_not_fail() {
    let folder = passing_test_and("strict-binary", &[]);
    folder.write("set/solution", "\x7fELF\x02\0");
    folder.assert("set set/solution --strict", 0, "1 passed, 0 failed\n");
}

#[test]
fn a_broken_guess_beside_a_sound_one_fails() {
    let files = [("a.in.md", DRIFT), ("a.out.md", "A..\n"), ("b.in.md", "typo"), ("README.md", "")];
    let folder = Folder::new("strict-guess", &files);
    folder.assert(".", 0, "1 passed, 0 failed\n");
    folder.assert(". --strict", 1, &format!("./b.in.md: {NO_TEST}\n1 passed, 1 failed\n"));
}

#[test]
fn a_path_with_no_test_under_it_fails() {
    let folder = passing_test_and("strict-paths", &["src/gen.py", "empty/.gitkeep"]);
    for (path, reason) in [("src", "has no test under it"), ("empty", "has no test under it"), ("src/gen.py", NO_TEST)]
    {
        folder.assert(&format!("set {path} --strict"), 1, &format!("{path}: {reason}\n1 passed, 1 failed\n"));
        let lenient = folder.test(&format!("set {path}"));
        assert!(lenient.status == 0 && lenient.stderr.contains(path), "{lenient:?}");
    }
    folder.write("in/a", DRIFT);
    folder.write("out/a", "A..\n");
    folder.assert(". set set/1.out in out --strict", 0, "2 passed, 0 failed\n");
}

/// Where the file system ignores letter case, `a.in` is the failing `A.IN`. Elsewhere it is missing.
#[test]
fn a_path_in_another_letter_case_is_not_dropped() {
    let folder = passing_test_and("strict-case", &[]);
    folder.write("A.IN", DRIFT);
    let (status, report) = match folder.0.join("a.in").exists() {
        true => (1, "A.IN: has no answer, such as A.out\n1 passed, 1 failed\n"),
        false => (2, "a.in: not tested\n1 passed, 0 failed, 1 not tested\n"),
    };
    folder.assert("a.in set", status, report);
}
