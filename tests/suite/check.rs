//! `--check` where each case has one right answer: its verdicts, its report and its hints.

use crate::common::forms::{utf16, SAMPLES};
use crate::references::drift::{Scene, MESSAGE};
use crate::references::{run, Case, Random, Run};
use crate::{puzzles, scratch};
use std::fs;
use std::path::PathBuf;

/// Judges outputs for one input.
pub struct Judge(PathBuf);

impl Judge {
    pub fn new(test: &str, input: &str) -> Judge {
        let file = scratch(test).join("input");
        fs::write(&file, input).unwrap();
        Judge(file)
    }

    pub fn run(&self, args: &[&str], output: impl AsRef<[u8]>) -> Run {
        let check = ["--check", self.0.to_str().unwrap(), "-"];
        run(&[&check, args].concat(), output.as_ref())
    }
}

/// The status, and a part of the first line.
pub fn assert_verdict(run: Run, status: i32, says: &str) {
    let first_line = run.stderr.split_inclusive('\n').next().unwrap_or("");
    assert!(run.status == status && run.stdout.is_empty() && first_line.contains(says), "{says}: {run:?}");
}

/// The cases that a report describes.
pub fn reported_cases(run: &Run) -> Vec<usize> {
    let number = |line: &str| line.strip_prefix("case ")?.split_once(',')?.0.parse().ok();
    run.stderr.lines().filter_map(number).collect()
}

pub fn hint(run: &Run) -> Option<&str> {
    let mut lines = run.stderr.lines();
    lines.find_map(|line| line.strip_prefix("puzzles: hint: it would be accepted with "))
}

const RIGHT: &str = "...A\n....\nB...\n\n...A.\n";

#[test]
fn how_an_output_was_saved_is_forgiven() {
    let judge = Judge::new("check-saved", SAMPLES[0].1);
    let crlf = RIGHT.replace('\n', "\r\n");
    for output in [
        RIGHT.into(),
        RIGHT.trim_end().into(),
        format!("\u{feff}{RIGHT}").into_bytes(),
        utf16(&crlf, u16::to_le_bytes),
        utf16(RIGHT, u16::to_be_bytes),
        crlf.into_bytes(),
    ] {
        assert_verdict(judge.run(&[], output), 0, "puzzles: accepted\n");
    }
    // One of these puts a CR at the end of a read.
    let judge = Judge::new("check-saved", &"R R\n".repeat(40_000));
    for mark in ["", "\u{feff}"] {
        let output = mark.to_string() + &"-1\r\n".repeat(40_000);
        assert_verdict(judge.run(&["--mode=zuma"], &output), 0, "accepted");
    }
    let judge = Judge::new("check-saved", &"RR R\n".repeat(70_000));
    assert_verdict(judge.run(&["--mode=zuma"], "1\r\n".repeat(70_000)), 0, "accepted");
}

#[test]
fn a_cr_at_the_end_of_a_read_is_kept() {
    // The CR is the last byte of the first 64 KiB. Without it, the output would be right.
    let judge = Judge::new("check-cr", &("RR R\n".repeat(32_767) + "R Y\n"));
    let run = judge.run(&["--mode=zuma"], "1\n".repeat(32_767) + "-\r1\n");
    assert_verdict(run, 1, "case 32768, output line 32768: found `-\\r1`");
}

#[test]
fn wrong_words_are_rejected_even_with_loose() {
    let judge = Judge::new("check-words", SAMPLES[0].1);
    for (output, says) in [
        ("", "case 1, output line 1: found its end, expected `...A`"),
        ("...a\n....\nB...\n\n...A.\n", "case 1, output line 1: found `...a`, expected `...A`"),
        ("\u{2026}A\n....\nB...\n\n...A.\n", "case 1, output line 1"),
        ("...A\n....\nB...\n\n....A\n", "case 2, output line 5: found `....A`, expected `...A.`"),
        ("...A\n....\nB...\n\n...A.\u{200b}\n", "case 2, output line 5"),
        ("...A\n\u{feff}....\nB...\n\n...A.\n", "case 1, output line 2"),
        (&format!("#\n{RIGHT}"), "case 1, output line 1: found `#`"),
        (&format!("{RIGHT}\x1a"), "case 2, output line 6: found `\\u{1a}`, expected its end"),
    ] {
        for args in [&[][..], &["--loose"]] {
            let run = judge.run(args, output);
            assert_eq!(hint(&run), None);
            assert_verdict(run, 1, &format!("puzzles: rejected: {says}"));
        }
    }
    let judge = Judge::new("check-words", "1\n3 3 1\nA.. .A. ..A\n... ... ...\n... ... ...\n");
    assert_verdict(judge.run(&["--loose"], "A..\n...\n...\n"), 0, "accepted");
    for cut_short in ["A..\n", "A..\n...\n", "A..\n...\n.."] {
        assert_verdict(judge.run(&["--loose"], cut_short), 1, "rejected: case 1");
    }
    let judge = Judge::new("check-words", "WRRBBW RBW\nRR Y\n");
    assert_verdict(judge.run(&["--mode=zuma", "--loose"], "3 -1"), 0, "accepted");
    assert_verdict(judge.run(&["--mode=zuma", "--loose"], "3-1"), 1, "found `3-1`");
}

#[test]
fn a_wrong_layout_needs_loose_and_the_report_says_so() {
    let judge = Judge::new("check-layout", SAMPLES[0].1);
    for (output, says) in [
        ("...A\n.... \nB...\n\n...A.\n", "case 1, output line 2: found `.... `"),
        ("...A\n....\nB...\n...A.\n", "case 2, output line 4"),
        ("...A .... B...\t...A.", "case 1, output line 1"),
        ("...A\x0b....\x0cB...\x0b\n\n...A.\x0b", "case 1, output line 1"),
        ("...A\n....\nB...\n\n...A.\r", "case 2, output line 5: found `...A.\\r`"),
        (&format!("\n{RIGHT}"), "case 1, output line 1: found ``"),
        (&format!("{RIGHT}\n"), "case 2, output line 6: found ``, expected its end"),
    ] {
        let run = judge.run(&[], output);
        assert_eq!(hint(&run), Some("--loose"));
        assert_verdict(run, 1, says);
        assert_eq!(judge.run(&["--loose"], output).stderr, "puzzles: accepted\n");
    }
}

#[test]
fn the_report_shows_both_answers_side_by_side() {
    let judge = Judge::new("check-report", SAMPLES[0].1);
    let report = "\
puzzles: rejected: case 1, output line 1: found `..A.`, expected `...A`
case 1, input line 2, output line 1:
  expected | found
  ...A     | ..A.   < columns 3, 4
  ....     | ....
  B...     | B...·  < column 5
case 2, input line 6, output line 5:
  expected | found
  ...A.    | \\u{1b}[31m.A  < columns 1, 2, 3, 4, 5, 6 and more
";
    assert_eq!(judge.run(&[], "..A.\n....\nB... \n\n\x1b[31m.A\n").stderr, report);
    let report = "\
puzzles: rejected: case 2, output line 4: found its end, expected ``
case 2, input line 6, output line 4:
  expected | found
  ...A.    | (nothing)  <
fewer answers than cases: the output has 1 of 2
";
    assert_eq!(judge.run(&[], "...A\n....\nB...\n").stderr, report);
    let endless = judge.run(&[], format!("{RIGHT}\n{}", "x\n".repeat(1000))).stderr;
    assert!(endless.contains("after the last case, output line 6:\n") && endless.contains("(more)"));
    assert!(endless.lines().count() < 15, "{endless}");
}

#[test]
fn wrong_cases_after_the_first_ten_are_counted() {
    let judge = Judge::new("check-count", &"RR R\nR RR\nR Y\n".repeat(1000));
    let run = judge.run(&["--mode=zuma"], "1\n-1\n-1\n".repeat(1000));
    assert_eq!(reported_cases(&run), [2, 5, 8, 11, 14, 17, 20, 23, 26, 29]);
    assert!(run.stderr.ends_with("\nand 990 more wrong\n"), "{}", run.stderr);
}

#[test]
fn the_report_says_when_there_are_fewer_or_more_answers_than_cases() {
    let pumpkin = "pq\n \\\n(())\n\n";
    for (mode, input, answer) in [
        ("zuma", "RR R\n".repeat(30), "1\n"),
        ("drift", format!("30\n{}", "1 3 1 A.. .A. ..A\n".repeat(30)), "A..\n\n"),
        ("pumpkin", "1\n".repeat(30), pumpkin),
    ] {
        let judge = Judge::new("check-number", &input);
        let run = |answers| judge.run(&["--mode", mode], answer.repeat(answers).trim_end());
        for answers in [0, 5, 29] {
            let (run, last) = (run(answers), format!("the output has {answers} of 30\n"));
            assert_eq!(reported_cases(&run), [answers + 1]);
            assert!(run.stderr.ends_with(&format!("\nfewer answers than cases: {last}")), "{run:?}");
        }
        assert!(run(31).stderr.ends_with("\nmore answers than cases: the input has only 30\n"));
        let one_more_blank_line = judge.run(&["--mode", mode], answer.repeat(30) + "\n");
        assert!(!one_more_blank_line.stderr.contains("than cases"), "{one_more_blank_line:?}");
    }
}

#[test]
fn another_wording_of_the_ambiguous_line_gets_a_hint() {
    let random = &mut Random::new(3);
    let scenes: Vec<_> = (0..20).flat_map(|_| Scene::generate(random)).collect();
    let input = Scene::input(&scenes);
    let (judge, right) = (Judge::new("check-message", &input), Scene::reference(&input));
    let english = right.replace(MESSAGE, "It's $many");
    let flag = r"--message 'It'\''s $many'";
    assert_eq!(hint(&judge.run(&[], &english)), Some(flag));
    assert_verdict(judge.run(&["--message", "It's $many"], &english), 0, "accepted");
    for wording in ["Many", "Many ways", "There are far too many ways"] {
        let run = judge.run(&[], right.replace(MESSAGE, wording));
        assert_eq!(hint(&run), Some(&*format!("--message '{wording}'")));
        assert_eq!(reported_cases(&run).len(), 1, "one example is enough");
    }
    let packed = english.replace("\n\n", "\n");
    assert_eq!(hint(&judge.run(&[], &packed)), Some(&*format!("--loose {flag}")));
    assert_eq!(hint(&judge.run(&["--loose"], &packed)), Some(flag));
    assert_eq!(hint(&judge.run(&[], right.replace("r m", "r  m"))), Some("--loose"));
    for no_flag_helps in [
        right.replacen(MESSAGE, "Many", 1),
        english.replacen('A', "a", 1),
        right.replace(MESSAGE, "..A."),
        right.replace(MESSAGE, "\x1b[0m"),
        right.replace(MESSAGE, ""),
        right.replace(MESSAGE, &format!("{MESSAGE}\u{a0}")),
    ] {
        let run = judge.run(&[], no_flag_helps);
        assert_eq!((run.status, hint(&run)), (1, None));
    }
    assert_verdict(judge.run(&["--message="], right.replace(MESSAGE, "")), 0, "accepted");
}

#[test]
fn bad_input_outranks_a_rejection() {
    let check = |input, output| Judge::new("check-input", input).run(&["--mode=zuma"], output);
    assert_verdict(check("RR R\nYY Y", "1\n2\n"), 1, "case 2, output line 2");
    assert_verdict(check("RR R\nXX Y", "2\n"), 2, "line 2, case 2");
    assert_verdict(check("1\nRR R\nYY Y", "1\n"), 2, "line 3, case 2: found `YY Y`");
    let no_motion = Judge::new("check-input", "2 1 1 1 A A A\n1 1 1 . . .");
    assert_verdict(no_motion.run(&[], "B\n"), 2, "line 2, case 2");
    puzzles().args(["--check", "-", "no-such-file"]).write_stdin("0").assert().code(2);
}

#[test]
fn a_wrong_jury_answer_gets_a_warning_and_changes_no_verdict() {
    let judge = Judge::new("check-jury", "RR R");
    let file = judge.0.with_file_name("answer");
    let args = ["--mode=zuma", file.to_str().unwrap()];
    assert_eq!(judge.run(&args, "1\n").stderr, "puzzles: accepted\n");
    fs::write(&file, "1\n").unwrap();
    assert_eq!(judge.run(&args, "1\n").stderr, "puzzles: accepted\n");
    fs::write(&file, "2\n").unwrap();
    for (output, status) in [("1\n", 0), ("2\n", 1)] {
        let run = judge.run(&args, output);
        assert_eq!(run.status, status);
        assert!(run.stderr.contains("\npuzzles: warning: ANSWER is wrong itself: case 1"));
    }
}
