//! `--update` writes a test's own answers, and no file that may belong to something else.

use crate::common::forms::utf16;
use crate::folders::{Folder, DRIFT, STALE};
use std::fs;

pub const UPDATED: &str = "a.out: written\n0 passed, 0 failed, 1 updated\n";

/// `--update` must fail, say why in one line, and leave the answer's bytes as they are.
pub fn assert_left_alone(folder: &Folder, paths: &str, answer: &str, reason: &str) {
    let before = fs::read(folder.0.join(answer)).unwrap();
    let run = folder.test(&format!("{paths} --update"));
    let (line, totals) = run.stdout.split_once('\n').unwrap();
    assert!(line.starts_with(&format!("{answer}: not updated: ")) && line.contains(reason), "{run:?}");
    assert!(run.status == 1 && totals.ends_with(" passed, 1 failed\n") && totals.lines().count() == 1, "{run:?}");
    assert_eq!(fs::read(folder.0.join(answer)).unwrap(), before);
}

#[test]
fn update_writes_only_what_is_missing_or_differs() {
    let files = [
        ("01", DRIFT),
        ("bad.in", "2\n1 3 1\nA.. .A. ..A\n"),
        ("bad.out", "kept"),
        ("input2.txt", DRIFT),
        ("right.in", DRIFT),
        ("right.out", "A..\r\n"),
        ("wrong.in", DRIFT),
        ("wrong.ans", STALE),
    ];
    let folder = Folder::new("test-update", &files);
    // A rename leaves the old file's other name as it was.
    fs::hard_link(folder.0.join("wrong.ans"), folder.0.join(".link")).unwrap();
    let report = "./01.a: written\n./bad.in: not tested\n./output2.txt: written\n./wrong.ans: written\n";
    folder.assert(". --update", 2, &format!("{report}1 passed, 0 failed, 3 updated, 1 not tested\n"));
    let stored = ["01.a", "output2.txt", "wrong.ans", "right.out", "bad.out", ".link"];
    assert_eq!(stored.map(|name| folder.read(name)), ["A..\n", "A..\n", "A..\n", "A..\r\n", "kept", STALE]);

    fs::create_dir(folder.0.join("blocked.out")).unwrap();
    folder.write("blocked.in", DRIFT);
    let run = folder.test("blocked.in --update");
    assert!(run.status == 2 && run.stderr.contains("cannot write \"blocked.out\""), "{run:?}");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), files.len() + 5, "no draft is left");
}

#[test]
fn every_wrong_answer_of_an_input_is_updated() {
    let folder = Folder::new("update-both", &[("a.in", DRIFT), ("a.out", STALE), ("a.ans", "")]);
    folder.assert("a.in --update", 0, "a.out: written\na.ans: written\n0 passed, 0 failed, 1 updated\n");
    assert_eq!([folder.read("a.out"), folder.read("a.ans")], ["A..\n"; 2]);
}

#[test]
fn a_replaced_answer_keeps_its_line_ends() {
    let folder = Folder::new("update-crlf", &[("a.in", &"RR R\n".repeat(40_000))]);
    for (old, end) in [("7\r\n", "\r\n"), ("7\n", "\n"), ("7", "\n"), ("\r\n", "\r\n")] {
        for old in [old.into(), utf16(old, u16::to_le_bytes)] {
            folder.write("a.out", old);
            folder.assert("a.in --mode zuma --update", 0, UPDATED);
            assert!(folder.read("a.out") == format!("1{end}").repeat(40_000), "{end:?}");
        }
    }
}

#[test]
fn a_guess_replaces_nothing() {
    for (input, answer) in [
        ("in1.csv", "out1.csv"),
        ("I.txt", "O.txt"),
        ("i/1.in", "o/1.out"),
        ("a.in", "a.o"),
        ("a.in", "a.sol"),
        ("a.dat", "a.ans"),
        ("I_in1", "O_in1"),
        ("in.bak/a", "out.bak/a"),
    ] {
        let folder = Folder::new("update-guess", &[(input, DRIFT), (answer, STALE)]);
        assert_left_alone(&folder, input, answer, "only a guess");
    }
    let folder = Folder::new("update-guess", &[("I/1.txt", DRIFT), ("I/2.txt", DRIFT), ("O/1.txt", "3 5")]);
    assert!(folder.test("I --update").stdout.contains("O/2.txt: not updated: its name follows a guess that fails"));
    assert!(!folder.0.join("O/2.txt").exists());
}

#[test]
fn a_file_beside_the_answer_is_not_replaced() {
    for (input, right, other) in [("a.in", "a.ans", "a.out"), ("a.in", "a.out", "a.ans"), ("in", "out", "answer")] {
        let folder = Folder::new("update-beside", &[(input, DRIFT), (right, "A..\n"), (other, "..A\n")]);
        assert_left_alone(&folder, input, other, "another answer of its input is right");
    }
    let folder = Folder::new("update-beside", &[("in", DRIFT), ("out", "..A\n"), ("answer", "I think it wraps.")]);
    assert_eq!(folder.test(". --update").status, 1);
    assert_eq!([folder.read("out"), folder.read("answer")], ["A..\n", "I think it wraps."]);
}

#[cfg(unix)]
#[test]
fn a_shared_file_is_not_replaced_by_either_name() {
    use std::os::unix::fs::symlink;
    for (shared, text) in [("b.out", "A\n"), ("b.args", "--mode drift"), ("b.err", "")] {
        for (link, target) in [("a.out", shared), (shared, "a.out")] {
            let files = [("a.in", DRIFT), ("b.in", "1 1 1 1 A A A"), ("b.ans", "A\n"), (target, text)];
            let folder = Folder::new("update-shared", &files);
            symlink(target, folder.0.join(link)).unwrap();
            assert_left_alone(&folder, "a.in", "a.out", "another name");
        }
    }
    let folder = Folder::new("update-shared", &[("a.in", DRIFT), ("a.out", STALE)]);
    symlink("a.out", folder.0.join("a.ans")).unwrap();
    folder.assert("a.in --update", 0, "a.out: written\na.ans: written\n0 passed, 0 failed, 1 updated\n");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_not_replaced() {
    let folder = Folder::new("update-pipe", &[("a.in", DRIFT)]);
    assert_cmd::Command::new("mkfifo").arg(folder.0.join("a.out")).assert().success();
    assert_eq!(folder.test(". --update").status, 2);
    assert!(!folder.0.join("a.out").is_file());
}

#[test]
fn the_answer_to_an_input_without_cases_is_not_emptied() {
    let folder = Folder::new("update-no-cases", &[("a.in", "0\n")]);
    folder.assert("a.in --update", 0, UPDATED);
    folder.write("a.out", "42\n");
    assert_left_alone(&folder, "a.in", "a.out", "no cases");
    assert_left_alone(&folder, "a.in --mode zuma", "a.out", "no cases");
}

#[cfg(unix)]
#[test]
fn permissions_are_kept_and_obeyed() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new("update-permissions", &[("a.in", DRIFT)]);
    let answer = folder.0.join("a.out");
    let store = |mode| {
        folder.write("a.out", STALE);
        fs::set_permissions(&answer, fs::Permissions::from_mode(mode)).unwrap();
    };
    for mode in [0o600, 0o775] {
        store(mode);
        folder.assert("a.in --update", 0, UPDATED);
        assert_eq!(fs::metadata(&answer).unwrap().permissions().mode() & 0o777, mode);
    }
    store(0o444);
    assert_left_alone(&folder, "a.in", "a.out", "read-only");
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_unless_it_leads_out_or_to_another_file_of_a_test() {
    let files = [("set/deep/a.in", DRIFT), ("set/in/b.in", DRIFT), ("set/kept", STALE), ("other/b.out", STALE)];
    let folder = Folder::new("update-links", &files);
    folder.write("set/deep/b.in", "1 1 1 1 A A A");
    folder.write("set/deep/b.out", "A\n");
    folder.write("set/deep-old/a.out", STALE);
    let link = |name: &str, target: &str| {
        let _ = fs::remove_file(folder.0.join(name));
        std::os::unix::fs::symlink(target, folder.0.join(name)).unwrap();
    };
    for (target, paths, reason) in [
        ("../../other/b.out", "set/deep", "leads out"),
        ("../../other/b.out", "set/deep/a.out", "leads out"),
        ("../kept", "set/deep", "leads out"),
        ("../deep-old/a.out", "set/deep", "leads out"),
        ("a.in", "set/deep", "another name"),
        ("b.in", "set/deep/a.in", "another name"),
        ("b.out", "set/deep", "another name"),
    ] {
        link("set/deep/a.out", target);
        assert_left_alone(&folder, paths, "set/deep/a.out", reason);
    }
    fs::remove_dir_all(folder.0.join("set/deep-old")).unwrap();
    link("set/deep/a.out", "../kept");
    link("set/out", "../other");
    assert_left_alone(&folder, "set/in", "set/out/b.out", "leads out");
    assert_eq!(folder.test("set other --update").status, 0);
    assert_eq!([folder.read("set/kept"), folder.read("other/b.out")], ["A..\n"; 2]);
    assert!(folder.0.join("set/deep/a.out").is_symlink());

    for target in ["/dev/null", "gone"] {
        link("set/deep/a.out", target);
        assert_ne!(folder.test("set/deep --update").status, 0);
        assert_eq!(fs::read_link(folder.0.join("set/deep/a.out")).unwrap().to_str(), Some(target));
    }
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_written_in_only_if_it_or_its_target_is_named() {
    let linked = || {
        let files = [("jury/1.in", DRIFT), ("jury/1.out", STALE), ("jury/deep/2.in", DRIFT), ("tests/set/.keep", "")];
        let folder = Folder::new("update-linked-folder", &files);
        std::os::unix::fs::symlink("../../jury", folder.0.join("tests/set/official")).unwrap();
        folder
    };
    for paths in ["tests", "tests/set/", "./tests/set", "tests tests/set/.keep"] {
        let folder = linked();
        let run = folder.test(&format!("{paths} --update"));
        assert!(run.status == 1 && run.stdout.matches("not updated: a link leads out").count() == 2, "{run:?}");
        assert!(folder.read("jury/1.out") == STALE && !folder.0.join("jury/deep/2.out").exists());
    }
    for paths in [
        "tests/set/official",
        "tests ./tests/set/official/",
        "tests jury",
        ".",
        "tests/set/official/1.in tests/set/official/deep",
    ] {
        let folder = linked();
        assert_eq!(folder.test(&format!("{paths} --update")).status, 0, "{paths}");
        assert_eq!([folder.read("jury/1.out"), folder.read("jury/deep/2.out")], ["A..\n"; 2]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_may_lead_to_its_inputs_folder_when_only_the_input_is_named() {
    let folder = Folder::new("update-link-home", &[("a.in", DRIFT), ("kept", STALE)]);
    std::os::unix::fs::symlink("kept", folder.0.join("a.out")).unwrap();
    folder.assert("a.in --update", 0, UPDATED);
    assert_eq!(folder.read("kept"), "A..\n");
}

#[cfg(unix)]
#[test]
fn a_broken_off_write_leaves_the_old_answer_and_is_not_in_the_next_ones_way() {
    let folder = Folder::new("update-broken", &[("a.in", &"RR R\n".repeat(9000)), ("a.out", "7")]);
    let update = |setup: &str| {
        let script = format!("{setup}; exec \"$0\" --mode zuma --test . --update");
        assert_cmd::Command::new("sh").args(["-c", &script, crate::BINARY]).current_dir(&folder.0).assert()
    };
    let files = || fs::read_dir(&folder.0).unwrap().count();
    let names_the_answer = predicates::str::contains("cannot write \"./a.out\"");
    update("ulimit -f 1; trap '' XFSZ").code(2).stderr(names_the_answer);
    assert_eq!((&*folder.read("a.out"), files()), ("7", 2));
    update("ulimit -c 0; ulimit -f 1").interrupted();
    assert_eq!((&*folder.read("a.out"), files()), ("7", 3));
    update("touch .puzzles-$$.tmp").success().stderr("");
    assert_eq!(folder.read("a.out"), "1\n".repeat(9000));
}
