//! `--update` writes answers, and destroys nothing else.

use crate::common::forms::utf16;
use crate::folders::{Folder, AMBIGUOUS, DRIFT};
use crate::references::drift::MESSAGE;
use std::fs;

const UPDATED: &str = "a.out: written\n0 passed, 0 failed, 1 updated\n";

/// `--update` must fail, say why in one line, and leave the answer's bytes as they are.
fn assert_left_alone(folder: &Folder, paths: &str, answer: &str, reason: &str) {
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
        ("wrong.ans", "old"),
    ];
    let folder = Folder::new("test-update", &files);
    // A rename leaves the old file's other name as it was.
    fs::hard_link(folder.0.join("wrong.ans"), folder.0.join("link")).unwrap();
    let report = "./01.a: written\n./bad.in: not tested\n./output2.txt: written\n./wrong.ans: written\n";
    folder.assert(". --update", 2, &format!("{report}1 passed, 0 failed, 3 updated, 1 not tested\n"));
    let stored = ["01.a", "output2.txt", "wrong.ans", "right.out", "bad.out", "link"];
    assert_eq!(stored.map(|name| folder.read(name)), ["A..\n", "A..\n", "A..\n", "A..\r\n", "kept", "old"]);

    fs::create_dir(folder.0.join("blocked.out")).unwrap();
    folder.write("blocked.in", DRIFT);
    let run = folder.test("blocked.in --update");
    assert!(run.status == 2 && run.stderr.contains("cannot write \"blocked.out\""), "{run:?}");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), files.len() + 5, "no draft is left");
}

#[test]
fn every_wrong_answer_of_an_input_is_updated() {
    let folder = Folder::new("update-both", &[("a.in", DRIFT), ("a.out", "x"), ("a.ans", "y")]);
    folder.assert("a.in --update", 0, "a.out: written\na.ans: written\n0 passed, 0 failed, 1 updated\n");
    assert_eq!([folder.read("a.out"), folder.read("a.ans")], ["A..\n"; 2]);
}

#[test]
fn a_file_that_is_not_text_is_neither_shown_nor_replaced() {
    let folder = Folder::new("update-binary", &[("a.in", DRIFT)]);
    for binary in [fs::read(crate::BINARY).unwrap(), ["#\n".repeat(100_000), "\0".into()].concat().into()] {
        folder.write("a.out", binary);
        let report = "a.out is not the answer to a.in\n  it is not text\n\n0 passed, 1 failed\n";
        folder.assert("a.in", 1, report);
        assert_left_alone(&folder, "a.in", "a.out", "not text");
    }
    for text in [utf16("old\r\n", u16::to_le_bytes), b"\x1b[1m\x93caf\xe9\x94\x1a".to_vec(), Vec::new()] {
        folder.write("a.out", text);
        folder.assert("a.in --update", 0, UPDATED);
    }
}

#[test]
fn a_judges_wording_is_replaced_only_with_message() {
    let case = AMBIGUOUS.strip_prefix("1\n").unwrap();
    let folder = Folder::new("update-wording", &[("a.in", &format!("3\n{case}{case}1 1 1 A A A\n"))]);
    let long = "long ".repeat(100) + "line";
    for stored in ["MANY.\n\nMANY.\n\nA\n", "Many\nMany\nA\n\n", &format!("{MESSAGE}\n\n{long}\n\nA\n")] {
        folder.write("a.out", stored);
        assert_left_alone(&folder, "a.in", "a.out", "--message");
        folder.assert("a.in --update --message Several", 0, UPDATED);
        assert_eq!(folder.read("a.out"), "Several\n\nSeveral\n\nA\n");
    }
    for wrong in ["A...\n\nA...\n\nA\n", &format!("{MESSAGE}\n{MESSAGE}\nA\n")] {
        folder.write("a.out", wrong);
        folder.assert("a.in --update", 0, UPDATED);
    }
}

#[test]
fn a_judges_wording_survives_whatever_else_differs() {
    let (frame, ambiguous) = ("1 1 1 A A A\n", AMBIGUOUS.strip_prefix("1\n").unwrap());
    let ours = |text: &str| text.replace('?', MESSAGE);
    // `?` stands for an ambiguous case or for our line, and `f` for a case with a frame.
    for (cases, stored, is_kept) in [
        ("?f", "Many\n", true),
        ("?f", "Many\n\nB\n", true),
        ("f?", "Many ways\n", true),
        ("ff?", "A\n\nMANY\n", true),
        ("ff?", "A\nMany\n", true),
        ("f?", "Many\n\nA\n", true),
        ("f", "A\n\nMany\n", true),
        ("f??", "?\n\nMany\n", true),
        ("f?", "IMPOSSIBLE\n", true),
        ("ff", "A\n\nMultiple solutions exist\n", true),
        ("ff?", "A\n\n?.\n", true),
        ("ff", "<<<<<<< HEAD\nA\n\nA\n=======\n..A\n\n..A\n>>>>>>> main\n", false),
        ("f", "TODO", false),
        ("f", "old", false),
        ("f?", "old", false),
        ("ff", "A\n\nto be done\n", false),
        ("f?", "old\n\n?\n", false),
        ("?f", "A\n", false),
        ("f??", "KC.\nA..\n..B\n\n?\n", false),
    ] {
        let input: String = cases.chars().map(|case| if case == '?' { ambiguous } else { frame }).collect();
        let files = [("a.in", &*format!("{}\n{input}", cases.len())), ("a.out", &ours(stored))];
        let folder = Folder::new("update-moved", &files);
        if is_kept {
            assert_left_alone(&folder, "a.in", "a.out", "--message");
        } else {
            folder.assert("a.in --update", 0, UPDATED);
        }
    }
}

#[test]
fn a_judges_wording_is_kept_in_an_explanation_too() {
    let folder = Folder::new("update-explained", &[("a.in", AMBIGUOUS), ("a.args", "--explain")]);
    folder.assert("a.in --update --message Many", 0, UPDATED);
    assert_left_alone(&folder, "a.in", "a.out", "--message");
    folder.write("a.out", folder.read("a.out").replace("blame", "thank"));
    assert_left_alone(&folder, "a.in", "a.out", "--message");
    folder.write("a.out", folder.read("a.out").replace("Many", MESSAGE));
    folder.write("a.in", format!("2\n{}", AMBIGUOUS[1..].repeat(2)));
    folder.assert("a.in --update", 0, UPDATED);
}

#[test]
fn an_input_is_not_taken_for_an_answer() {
    let folder = Folder::new("update-inputs", &[("i.in", DRIFT), ("o.in", DRIFT)]);
    folder.assert("i.in o.in --update", 0, "i.out: written\no.out: written\n0 passed, 0 failed, 2 updated\n");
    for (input, answer) in [("a.in", "a.out"), ("zoom-in.txt", "zoom-out.txt"), ("in/1.in", "out/1.in")] {
        let folder = Folder::new("update-inputs", &[(input, DRIFT), (answer, DRIFT)]);
        assert_left_alone(&folder, input, answer, "looks like an input");
    }
}

#[test]
fn a_guess_replaces_nothing() {
    for (input, answer) in [
        ("in1.csv", "out1.csv"),
        ("I.txt", "O.txt"),
        ("i/1.in", "o/1.out"),
        ("a.in", "a.o"),
        ("I_in1", "O_in1"),
        ("I.1~", "O.1~"),
        ("in.bak/a", "out.bak/a"),
    ] {
        let folder = Folder::new("update-guess", &[(input, DRIFT), (answer, "old")]);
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
    fs::remove_file(folder.0.join("out")).unwrap();
    assert_left_alone(&folder, "in", "answer", "--message");
    folder.write("in", "RR R");
    assert_left_alone(&folder, "in --mode zuma", "answer", "it may be a note");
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
    let folder = Folder::new("update-shared", &[("a.in", DRIFT), ("a.out", "old")]);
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
        folder.write("a.out", "old");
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
    let files = [("set/deep/a.in", DRIFT), ("set/in/b.in", DRIFT), ("set/kept", "old"), ("other/b.out", "old")];
    let folder = Folder::new("update-links", &files);
    folder.write("set/deep/b.in", "1 1 1 1 A A A");
    folder.write("set/deep/b.out", "A\n");
    folder.write("set/deep-old/a.out", "old");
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

    // A linked folder of whole tests is one of those being tested.
    link("other/linked", "../set/in");
    folder.write("set/in/b.out", "old");
    assert_eq!(folder.test("other/linked/b.in --update").status, 0);

    for target in ["/dev/null", "gone"] {
        link("set/deep/a.out", target);
        assert_ne!(folder.test("set/deep --update").status, 0);
        assert_eq!(fs::read_link(folder.0.join("set/deep/a.out")).unwrap().to_str(), Some(target));
    }
}

#[cfg(unix)]
#[test]
fn a_broken_off_write_leaves_the_old_answer_and_is_not_in_the_next_ones_way() {
    let folder = Folder::new("update-broken", &[("a.in", &"RR R\n".repeat(9000)), ("a.out", "old")]);
    let update = |setup: &str| {
        let script = format!("{setup}; exec \"$0\" --mode zuma --test . --update");
        assert_cmd::Command::new("sh").args(["-c", &script, crate::BINARY]).current_dir(&folder.0).assert()
    };
    let files = || fs::read_dir(&folder.0).unwrap().count();
    let names_the_answer = predicates::str::contains("cannot write \"./a.out\"");
    update("ulimit -f 1; trap '' XFSZ").code(2).stderr(names_the_answer);
    assert_eq!((&*folder.read("a.out"), files()), ("old", 2));
    update("ulimit -c 0; ulimit -f 1").interrupted();
    assert_eq!((&*folder.read("a.out"), files()), ("old", 3));
    update("touch .puzzles-$$.tmp").success().stderr("");
    assert_eq!(folder.read("a.out"), "1\n".repeat(9000));
}
