//! Folders under `in` and `out` pair at any depth.

use crate::folders::{Folder, DRIFT, STALE};
use crate::pairing::{stored, written};

#[test]
fn either_half_of_a_group_finds_the_other() {
    for group in ["easy", "easy/deep/er", "in"] {
        let [input, answer] = ["in", "out"].map(|half| format!("set/{half}/{group}/1.txt"));
        let folder = stored("groups-halves", &[&input], &[&answer]);
        let halves = ["in", "out"].map(|half| format!("set/{half}/{group}"));
        let paths = [".", "set/in", "set/out", &halves[0], &halves[1], &input, &answer];
        paths.iter().for_each(|path| folder.assert(&format!("{path} --strict"), 0, "1 passed, 0 failed\n"));
        Folder(folder.0.join("set/in")).assert(group, 0, "1 passed, 0 failed\n");
        for path in paths {
            folder.write(&answer, STALE);
            assert_eq!(folder.test(path).status, 1, "{path}");
            assert_eq!((folder.test(&format!("{path} --update")).status, &*folder.read(&answer)), (0, "A..\n"));
        }
    }
}

#[test]
fn a_missing_answer_goes_to_its_own_group() {
    for (input, answer, lone, new) in [
        ("in/easy/1.txt", "out/easy/1.txt", "in/easy/big.txt", "out/easy/big.txt"),
        ("in/easy/1.txt", "out/easy/1.txt", "in/hard/1.txt", "out/hard/1.txt"),
        ("in/g1/1.in", "out/g1/1.ans", "in/g2/1.in", "out/g2/1.ans"),
        ("in/g1/1.in", "in/g1/1.out", "in/g2/1.in", "in/g2/1.out"),
        ("in/1.txt", "out/1.txt", "in/a/b/1.txt", "out/a/b/1.txt"),
    ] {
        assert_eq!(written(&stored("groups-new", &[input, lone], &[answer, "out/.keep"])), [new]);
    }
}

#[test]
fn a_project_that_merely_lies_under_in_writes_nothing_under_out() {
    let folder = stored("groups-above", &["in/project/1.in"], &["out/.keep"]);
    folder.assert("in/project --update", 0, "in/project/1.out: written\n0 passed, 0 failed, 1 updated\n");
}

#[test]
fn groups_under_two_problems_do_not_pair() {
    let folder = stored("groups-problems", &["I/tests/1.in"], &["I/tests/1.out"]);
    folder.write("I/tests/2.txt", DRIFT);
    folder.write("O/tests/2.txt", STALE);
    assert!(folder.test("I --update").stdout.starts_with("I/tests/2.txt: reads as an input"));
}

#[cfg(unix)]
#[test]
fn a_link_above_a_group_may_not_lead_out() {
    let folder = stored("groups-link", &["set/in/easy/1.txt"], &[]);
    folder.write("other/easy/1.txt", STALE);
    std::os::unix::fs::symlink("../other", folder.0.join("set/out")).unwrap();
    crate::update::assert_left_alone(&folder, "set/in", "set/out/easy/1.txt", "leads out");
    folder.write("set/in/hard/1.txt", DRIFT);
    assert!(folder.test("set/in --update").stdout.contains("set/out/hard/1.txt: not updated: a link leads out"));
    assert!(!folder.0.join("other/hard").exists());
}
