//! A forgotten test fails `--test`, a file that merely holds a number does not, and no right answer hides a wrong one.

use crate::folders::{Folder, AMBIGUOUS, DRIFT, STALE};
use crate::pairing::{stored, RIGHT};
use crate::references::zuma_hard;

const ONE_PASSED: &str = "1 passed, 0 failed\n";

/// Each mode, with an input and its right answer.
pub const TESTS: [(&str, &str, &str); 3] =
    [("drift", DRIFT, RIGHT), ("zuma", "RR R", "1\n"), ("pumpkin", "1", "pq\n \\\n(())\n")];

/// Puts a file beside a passing test. Returns what it is reported to read as, or `None` if it fails nothing.
fn leave(test: &str, (mode, input, answer): (&str, &str, &str), name: &str, text: &str) -> Option<String> {
    let folder = Folder::new(test, &[("1.in", input), ("1.out", answer), (name, text)]);
    let run = folder.test(&format!(". --mode {mode} --update"));
    assert_eq!(folder.read(name), text);
    folder.assert(&format!("1.in --mode {mode}"), 0, ONE_PASSED);
    if (run.status, &*run.stdout) == (0, ONE_PASSED) {
        return None;
    }
    assert!(run.status == 1 && run.stdout.ends_with("\n1 passed, 1 failed\n"), "{run:?}");
    let reason = run.stdout.strip_prefix(&format!("./{name}: reads as an ")).unwrap_or_else(|| panic!("{run:?}"));
    Some(reason.split_once(", but is in no test; name it").unwrap().0.into())
}

#[test]
fn drift_and_zuma_cases_are_left_over_under_any_name_and_in_any_mode() {
    for test in TESTS {
        for name in ["question", "deep/er/case.json", "2.sol"] {
            for text in [DRIFT, "RR R"] {
                assert_eq!(leave("left-cases", test, name, text).as_deref(), Some("input"), "{name} {text}");
            }
        }
        // Each has the shape of a case, but is none.
        for text in ["1\n1 1 1\n5 6 7\n", "1\n1 3 1\n... ... ...\n", "RR R\nRX R\n", "0\n"] {
            assert_eq!(leave("left-cases", test, "question", text), None, "{text}");
        }
    }
}

#[test]
fn a_number_is_left_over_only_in_pumpkin_and_under_an_input_word() {
    for test in TESTS {
        for name in ["in.txt", "my_inputs/a.dat"] {
            let expected = (test.0 == "pumpkin").then_some("input");
            assert_eq!(leave("left-number", test, name, "3").as_deref(), expected, "{name}");
            assert_eq!(leave("left-number", test, name, "three"), None);
        }
        assert_eq!(leave("left-number", test, "my_inputs/a.points", "3"), None);
    }
}

#[test]
fn an_answer_is_left_over_only_if_its_name_says_so() {
    for test in TESTS {
        for name in ["2.sol", "expected_output/1.txt", "Results/a.dat", "ans7", "my.golden.txt", "example.01.a"] {
            assert_eq!(leave("left-named", test, name, test.2).as_deref(), Some("answer"), "{name}");
            assert_eq!(leave("left-named", test, name, "A note."), None, "{name}");
        }
        for name in
            ["1.actual", "1.o.txt", "O/key", "solution", "results/deep/1.txt", "Results/a.json", "lib2.a", "lib.x.a"]
        {
            assert_eq!(leave("left-named", test, name, test.2), None, "{name}");
        }
    }
}

#[test]
fn scores_limits_and_notes_fail_nothing() {
    for test in TESTS {
        for (name, text) in
            [("1.score", "10"), ("1.rc", "0"), ("timelimit", "2"), ("build/1.txt", "4"), ("NOTES", "TODO")]
        {
            assert_eq!(leave("left-harmless", test, name, text), None, "{name}");
        }
    }
}

#[test]
fn the_current_folder_counts_by_its_real_name() {
    let folder = stored("left-current", &["results/1.in"], &["results/1.out", "results/frame"]);
    assert!(Folder(folder.0.join("results")).test(".").stdout.starts_with("./frame: reads as an answer"));
}

#[test]
fn an_answer_that_lost_its_input_fails_in_any_group() {
    for lost in ["out/easy/big.dat", "out/hard/1.dat"] {
        let folder = stored("left-group", &["in/easy/1.txt"], &["out/easy/1.txt", lost]);
        assert!(folder.test(".").stdout.starts_with(&format!("./{lost}: reads as an answer")));
    }
}

#[test]
fn a_scratch_output_is_no_answer() {
    for (mode, input, answer) in TESTS {
        let folder = Folder::new("left-scratch", &[("1.in", input), ("1.actual", answer)]);
        let report = "./1.in: has no answer, such as ./1.out\n0 passed, 1 failed\n";
        folder.assert(&format!(". --mode {mode} --strict"), 1, report);
    }
}

#[test]
fn backups_and_hidden_files_are_passed_over() {
    let folder = stored("left-exempt", &["1.in", "1.in~", "2.in~", "#2.in#", ".3.in", "4.in.orig"], &["1.out"]);
    for name in ["1.out~", "1.out.orig", "1.out.BAK", "5.out~", ".git/answer", ".6.out"] {
        folder.write(name, STALE);
    }
    let run = folder.test(". --strict --update");
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, ONE_PASSED, ""));
    // As a shell's `*` would name them.
    let run = folder.test("1.in 1.in~ 1.out~ 2.in~ --update");
    assert_eq!((run.status, &*run.stdout), (0, ONE_PASSED));
    assert!(run.stderr.starts_with("puzzles: 3 files were not used"), "{run:?}");

    let folder = stored("left-exempt", &["in/1.txt", "C#/1.in"], &["out/1.txt~"]);
    assert_eq!(crate::pairing::written(&folder), ["C#/1.out", "out/1.txt"]);
}

#[test]
fn an_answer_is_read_in_its_folders_mode_and_with_the_message_in_force() {
    let folder = stored("left-mode", &["1.in"], &["1.out"]);
    folder.write("answer", "Many\n");
    folder.assert(".", 0, ONE_PASSED);
    assert!(folder.test(". --message Many").stdout.starts_with("./answer: reads as an answer"));
    folder.write("zuma-small/answer", "7\n");
    assert!(folder.test(".").stdout.starts_with("./zuma-small/answer: reads as an answer"));
    folder.assert(". --mode drift", 0, ONE_PASSED);
}

#[test]
fn a_file_is_also_read_as_the_tests_args_files_say() {
    for (input, args, right, lost) in [
        ("RR R", "--mode zuma", "1\n", "2\n"),
        ("RR R", "--mode zuma --explain", "1\nRR[R] -> (empty)\n", "-1\nno moves from this hand clear the board\n"),
        (AMBIGUOUS, "--message Many", "Many\n", "Many\n"),
    ] {
        let files = [("0.in", DRIFT), ("0.out", RIGHT), ("1.in", input), ("1.args", args), ("1.out", right)];
        let folder = Folder::new("left-args-mode", &files);
        // A folder that is named for a mode takes no flags from the tests outside it.
        folder.write("pumpkin/results", lost);
        folder.assert(".", 0, "2 passed, 0 failed\n");
        folder.write("results", lost);
        assert!(folder.test(".").stdout.starts_with("./results: reads as an answer"), "{args}");
    }
}

#[test]
fn every_tests_message_counts_as_a_line_of_an_answer_but_only_in_drift() {
    let folder =
        Folder::new("left-messages", &[("zuma/1.in", "RR R"), ("zuma/1.out", "1\n"), ("zuma/results", "Many")]);
    for message in ["Many", "Several"] {
        folder.write(&format!("{message}.in"), AMBIGUOUS);
        folder.write(&format!("{message}.args"), format!("--message {message}"));
        folder.write(&format!("{message}.out"), message);
    }
    for (text, status) in [("Many", 1), ("Several", 1), ("Some", 0)] {
        folder.write("results", text);
        assert_eq!(folder.test(". --message Many").status, status, "{text}");
    }
}

#[test]
fn a_file_that_is_numbered_like_an_answer_has_lost_its_input_whatever_text_it_holds() {
    for (input, answer, lost) in [("I.1", "O.1", "O.2"), ("1.in", "1.sol", "20.sol"), ("1/in", "1/out", "2/out")] {
        let folder = stored("left-numbered", &[input], &[answer]);
        for text in ["", "A note."] {
            folder.write(lost, text);
            assert!(folder.test(".").stdout.starts_with(&format!("./{lost}: has no input")), "{lost}");
        }
        folder.write(lost, "\0");
        folder.assert(".", 0, ONE_PASSED);
    }
}

#[test]
fn a_file_is_like_a_tests_if_it_has_its_extension_and_its_words() {
    let (_, count, patch) = TESTS[2];
    for (input, answer, other, text, fails) in [
        ("small.txt", "small.out", "big.txt", "5", true),
        ("small.txt", "small.out", "big.dat", "5", false),
        ("in_a.csv", "out_a.csv", "limits.csv", "5", false),
        ("01", "01.a", "timelimit", "5", false),
        ("example.01", "example.01.a", "timelimit", "5", false),
        ("in/a.csv", "out/a.csv", "out/ok.csv", patch, true),
        ("ok.txt", "ok.out", "big.txt", "5", true),
        ("small.xml", "small.out", "big.log", "5", false),
        ("in/a.csv", "out/a.csv", "out/a.actual", patch, false),
        ("in/a", "out/a", "out/big.random", patch, true),
        ("in/a", "out/a", "out/a.log", patch, true),
        ("in/a", "out/a", "out/a.log", "Took 2 s.", false),
        ("in/a", "out/a", "out/a.time", patch, false),
        ("in/1", "out/1", "in/big.max", "5", true),
        ("in/a.txt", "out/a.txt", "out/a.log", patch, false),
        ("in/a.in", "out/a.sol", "out/a.log", patch, false),
        ("i/a", "o/a", "o/b.txt", patch, true),
        ("small", "small.sol", "big", "5", true),
        ("small", "small.sol", "big.max", "5", false),
        ("input1.txt", "input1.sol", "big.txt", "5", true),
        ("out/set/in1.txt", "out/set/out1.txt", "out/set/drawn.txt", patch, false),
        ("ok/in.csv", "ok/out.csv", "bad/out.csv", patch, true),
        ("in/a.csv", "out/a.csv", "drawn/b.csv", patch, false),
        ("in.small", "out.small", "out.big", patch, true),
        ("in.txt", "out.txt", "out.log", patch, false),
        ("a.in", "a.in.sol", "a.in.log", patch, false),
        ("input.1", "output.1", "output.big", patch, true),
    ] {
        let folder = Folder::new("left-like", &[(input, count), (answer, patch), (other, text)]);
        assert_eq!(folder.test(". --mode pumpkin").status, i32::from(fails), "{other} beside {answer}");
    }
    let files = [("zuma/a.txt", "RR R"), ("zuma/a.out", "1\n"), ("pumpkin/timelimit.txt", "2")];
    Folder::new("left-like", &files).assert(".", 0, ONE_PASSED);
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
        ("in/1.in", "out/1.out", "out/1.txt"),
        ("in/test1.in", "out/test1.out", "ref/test1.ref"),
        ("input.txt", "output.txt", "expected_output.txt"),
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
fn an_unknown_extension_makes_no_answer_in_a_folder_of_answers() {
    let folder = Folder::new("left-unknown", &[("in/1.txt", "RR R"), ("out/1.actual", "1\n")]);
    folder.assert(". --mode zuma", 1, "./in/1.txt: has no answer, such as ./out/1.txt\n0 passed, 1 failed\n");
    for name in ["out/1.txt", "out/1.memory", "out/1.jury"] {
        folder.write(name, if name == "out/1.txt" { "1\n" } else { "10\n" });
        folder.assert(". --mode zuma --strict", 0, ONE_PASSED);
    }
}

#[test]
fn a_file_named_as_an_answer_is_judged_whatever_text_it_holds() {
    let extensions = "expected ok answer ref sol cor corr correct exp golden res result results stdout SOL";
    for extension in extensions.split(' ') {
        for text in ["", "9", "99", "YES, I think"] {
            let name = format!("1.{extension}");
            let folder = Folder::new("left-word", &[("1.in", "RR R"), ("1.out", "1\n"), (&name, text)]);
            assert!(folder.test(". --mode zuma").stdout.starts_with(&format!("./{name} is not the answer")));
        }
    }
    for (name, text) in [("in/1.res", "\0\x01"), ("in/1.o", STALE), ("out/1.log", "Took 2 s."), ("out/1.in", "")] {
        let folder = stored("left-word", &["in/1.dat"], &["out/1.dat"]);
        folder.write(name, text);
        folder.assert("in/1.dat", 0, ONE_PASSED);
    }
}

#[test]
fn a_number_beside_a_pumpkin_input_does_not_take_its_place() {
    let (_, count, patch) = TESTS[2];
    for input in ["1.in", "1.dat"] {
        let folder = Folder::new("left-rival", &[(input, count), ("1.sol", patch), ("1.count", "5")]);
        folder.assert(". --mode pumpkin", 0, ONE_PASSED);
    }
    let folder = Folder::new("left-rival", &[("1.in", count), ("1.out", patch), ("1.sol", patch), ("1.dat", "5")]);
    folder.assert(". --mode pumpkin", 0, ONE_PASSED);
    let folder = Folder::new("left-rival", &[("1.stdin", count), ("1.sol", "5")]);
    assert!(folder.test(". --mode pumpkin").stdout.starts_with("./1.sol is not the answer to ./1.stdin"));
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

#[cfg(unix)]
#[test]
fn a_link_that_is_in_no_test_does_not_excuse_its_target() {
    let folder = stored("left-idle-link", &["1.in", "scene"], &["1.out"]);
    std::os::unix::fs::symlink("scene", folder.0.join("shortcut")).unwrap();
    assert!(folder.test(".").stdout.starts_with("./scene: reads as an input"));
}

#[test]
fn a_file_in_a_folder_of_answers_is_not_taken_if_its_name_has_another_meaning() {
    for (other, says) in [
        ("out/a.err", "has no input"),
        ("out/a.in", "not tested"),
        ("out/a.2", "reads as an answer, but is in no test"),
    ] {
        let folder = stored("left-role", &["in/a.dat"], &["out/a.dat", other]);
        assert!(folder.test(".").stdout.starts_with(&format!("./{other}: {says}")), "{other}");
    }
}

/// To solve these games would take hours.
#[test]
fn a_file_is_not_solved_to_find_that_it_is_an_input() {
    let slowest: String = zuma_hard::slowest().iter().map(|(game, _)| game.line()).collect();
    let slow = slowest.repeat(5000);
    let files = [("1.in", "RR R"), ("1.out", "1\n"), ("batch", &slow), ("in/a", &slow), ("out/.keep", "")];
    let folder = Folder::new("left-unsolved", &files);
    crate::without_hanging(std::time::Duration::from_secs(60), move || {
        assert!(folder.test("1.in batch out --mode zuma").stdout.starts_with("batch: reads as an input"));
    });
}
