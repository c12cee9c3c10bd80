//! A green `--test` has judged everything: no input or answer is left over, and no right answer hides a wrong one.

use crate::folders::{Folder, AMBIGUOUS, DRIFT, STALE};
use crate::pairing::{stored, RIGHT};
use crate::references::zuma_hard;

const ONE_PASSED: &str = "1 passed, 0 failed\n";

#[test]
fn an_input_or_an_answer_in_no_test_fails_and_is_not_touched() {
    for (mode, input, answer) in [("drift", DRIFT, RIGHT), ("zuma", "RR R", "1\n"), ("pumpkin", "1", "pq\n \\\n(())\n")]
    {
        for name in ["in.txt", "expected_output/1.txt", "deep/er/case.json", "2.sol", "question"] {
            for (text, kind) in [(input, "input"), (answer, "answer")] {
                let files = [("1.in", input), ("1.out", answer), (name, text)];
                let folder = Folder::new("left-over", &files);
                let run = folder.test(&format!(". --mode {mode} --update"));
                assert!(
                    run.stdout.starts_with(&format!("./{name}: reads as an {kind}, but is in no test; name it")),
                    "{run:?}"
                );
                assert!(run.status == 1 && run.stdout.ends_with("\n1 passed, 1 failed\n"), "{run:?}");
                assert_eq!(folder.read(name), text);
                folder.assert(&format!("1.in --mode {mode}"), 0, ONE_PASSED);
            }
        }
    }
}

#[test]
fn backups_hidden_files_and_other_text_are_not_left_over() {
    let folder = stored("left-exempt", &["1.in", "1.in~", "#2.in#", ".3.in"], &["1.out", "4.out~"]);
    for (name, text) in [
        ("1.out.orig", STALE),
        ("1.BAK", STALE),
        (".git/answer", STALE),
        ("blank", " \n"),
        ("no-cases", "0\n"),
        ("pom.xml", "<project>\n</project>\n"),
        ("zuma", "RR R\n"),
    ] {
        folder.write(name, text);
    }
    folder.assert(".", 0, ONE_PASSED);
}

#[test]
fn a_file_is_read_in_its_folders_mode_and_with_the_message_in_force() {
    let folder = stored("left-mode", &["1.in"], &["1.out"]);
    folder.write("many", "Many ways\n");
    folder.assert(".", 0, ONE_PASSED);
    assert_eq!(folder.test(". --message Many").status, 0);
    folder.write("many", "Many\n");
    assert!(folder.test(". --message Many").stdout.starts_with("./many: reads as an answer"));
    folder.write("zuma-small/seven", "7\n");
    assert!(folder.test(".").stdout.starts_with("./zuma-small/seven: reads as an answer"));
}

#[test]
fn a_file_with_no_mode_is_read_in_those_that_args_files_name() {
    let files = [("1.in", "RR R"), ("1.args", "--mode zuma"), ("1.out", "1\n"), ("drift/limit", "2\n")];
    let folder = Folder::new("left-args-mode", &files);
    folder.assert(".", 0, ONE_PASSED);
    for text in ["2\n", STALE] {
        folder.write("expected_output/1.txt", text);
        assert!(folder.test(".").stdout.starts_with("./expected_output/1.txt: reads as an answer"));
    }
}

#[test]
fn an_unanswered_input_is_not_hidden_by_a_mistake_after_its_first_case() {
    for text in ["1\nRR Y\nRR R\n", "RR R\nRX R\n"] {
        let folder = Folder::new("left-mistake", &[("in/a", "RR R"), ("out/a", "1\n"), ("in/b", text)]);
        let run = folder.test(". --mode zuma --update");
        assert!(run.status == 2 && run.stdout.starts_with("./in/b: not tested\n"), "{run:?}");
        assert!(!folder.0.join("out/b").exists());
    }
}

#[test]
fn every_stored_answer_is_judged() {
    for (input, first, second) in [
        ("1.in", "1.out", "1.expected"),
        ("1.in", "1.out", "1.sol"),
        ("1.in", "1.out", "1.in.result"),
        ("1.in", "1.sol", "1.correct"),
        ("01", "01.a", "01.sol"),
        ("I.2", "O.2", "I.2.res"),
        ("input1.txt", "output1.txt", "answer1.txt"),
        ("inputs/1.in", "inputs/1.out", "outputs/1.out"),
        ("in/1.txt", "out/1.txt", "out/1.sol"),
        ("002.dat", "002.ans", "002.res"),
        ("3.stdin", "3.stdout", "3.ans"),
    ] {
        for wrong in [first, second] {
            let folder = stored("left-answers", &[input], &[first, second]);
            folder.assert(". --strict", 0, ONE_PASSED);
            folder.write(wrong, STALE);
            for path in [input, wrong] {
                let run = folder.test(path);
                assert!(
                    run.status == 1 && run.stdout.starts_with(&format!("{wrong} is not the answer to {input}\n")),
                    "{run:?}"
                );
            }
            assert_eq!((folder.test(". --update").status, &*folder.read(wrong)), (1, STALE));
        }
    }
}

#[test]
fn an_answer_by_stem_is_read_with_its_inputs_own_arguments() {
    for (input, args, right, wrong) in
        [("RR R", "--mode zuma", "1", "2"), (AMBIGUOUS, "--message Many", "Many", "Many\nMany")]
    {
        let files = [("1.in", input), ("1.args", args), ("1.out", right), ("1.sol", wrong)];
        assert!(Folder::new("left-args", &files).test(".").stdout.starts_with("./1.sol is not the answer"));
    }
}

#[test]
fn an_answer_by_word_is_judged_whatever_it_holds() {
    for text in ["", "YES, I think"] {
        let folder = stored("left-word", &["1.in"], &["1.out"]);
        folder.write("1.expected", text);
        assert_eq!(folder.test(".").status, 1);
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_a_test_uses_through_a_link_is_in_that_test() {
    let folder = stored("left-links", &["store/scene"], &["store/frame.out", "tests/.keep"]);
    for (link, target) in [("tests/1.in", "../store/scene"), ("tests/1.out", "../store/frame.out")] {
        std::os::unix::fs::symlink(target, folder.0.join(link)).unwrap();
    }
    folder.assert("tests store --strict", 0, ONE_PASSED);
    folder.write("store/2.in", DRIFT);
    folder.write("store/2.out", RIGHT);
    assert!(folder.test("store").stdout.ends_with("\n1 passed, 2 failed\n"));
}

/// To find that `2.dat` reads as an input would take hours.
#[test]
fn a_file_that_was_not_asked_for_is_not_read() {
    let slowest: String = zuma_hard::slowest().iter().map(|(game, _)| game.line()).collect();
    let slow = slowest.repeat(5000);
    let files = [("1.in", "RR R"), ("1.out", "1\n"), ("2.dat", &slow), ("2.sol", "1\n")];
    let folder = Folder::new("left-unread", &files);
    crate::without_hanging(std::time::Duration::from_secs(60), move || {
        folder.assert("1.in --mode zuma", 0, ONE_PASSED)
    });
}
