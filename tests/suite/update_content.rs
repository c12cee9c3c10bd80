//! `--update` replaces only a file that is blank or reads as an answer.

use crate::common::forms::utf16;
use crate::folders::{Folder, AMBIGUOUS, DRIFT, STALE};
use crate::references::drift::MESSAGE;
use crate::update::{assert_left_alone, UPDATED};
use std::fs;

const ADVICE: &str = "empty or delete it";
const POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:00ff\nsize 2\n";

#[test]
fn each_mode_replaces_its_own_answers_and_nothing_else() {
    let drift = ["B.\n.A\n\nKC.\nA..\n", MESSAGE, &"A".repeat(64)];
    let zuma = ["-1\n0\n\n30\n", " 7\t\r"];
    let pumpkin = ["p-q\n\u{a0}/ \\\n(())\n", &format!("b{}d", "-".repeat(200_000))];
    let foreign = [
        "YES\n",
        "832040\n",
        "31\n",
        "-2\n",
        "07\n",
        "3 5\n",
        "R[X] -> R",
        "old",
        "ambiguous\n",
        &"A".repeat(65),
        POINTER,
    ];
    let modes = [("drift", DRIFT, &drift[..]), ("zuma", "RR R", &zuma), ("pumpkin", "1", &pumpkin)];
    for (mode, input, own) in modes {
        let folder = Folder::new("update-content", &[("a.in", input)]);
        let (paths, stale) = (format!("a.in --mode {mode}"), own[0]);
        let conflict = format!("<<<<<<< HEAD\n{stale}||||||| base\n=======\n{stale}>>>>>>> main\n");
        for text in own.iter().chain(&["", " \n\n", &conflict, &format!("\u{feff}{stale}\x1a")]) {
            folder.write("a.out", text);
            folder.assert(&format!("{paths} --update"), 0, UPDATED);
        }
        let others = modes.iter().filter(|other| other.0 != mode).map(|other| other.2[0]);
        let late_note = stale.repeat(30_000) + "Checked twice.\n";
        for text in others.chain(foreign).chain([input, "<a>\n</a>\n", "========\n", "======= Keep\n", &late_note]) {
            folder.write("a.out", text);
            assert_left_alone(&folder, &paths, "a.out", ADVICE);
        }
    }
}

#[test]
fn message_allows_no_note_or_pointer_to_be_replaced() {
    for input in [DRIFT, AMBIGUOUS] {
        for text in [POINTER, "A note\nof two lines\n", "..A\nI think it wraps.\n", "YES\nNO\nYES\n"] {
            let folder = Folder::new("update-note", &[("a.in", input), ("a.out", text)]);
            assert_left_alone(&folder, "a.in --message Many", "a.out", ADVICE);
        }
    }
    for line in ["I think it wraps.", "TODO", "YES\n"] {
        let folder = Folder::new("update-note", &[("a.in", DRIFT), ("a.out", line)]);
        assert_left_alone(&folder, "a.in --message Many", "a.out", ADVICE);
    }
}

#[test]
fn a_note_is_no_wording_in_a_file_with_too_few_or_too_many_answers() {
    let two_cases = format!("2\n{}1 1 1 A A A\n", &AMBIGUOUS[2..]);
    for (input, note) in [(&*two_cases, "To be done\n"), (AMBIGUOUS, "To be done\n\nA\n")] {
        let folder = Folder::new("update-count", &[("a.in", input), ("a.out", note)]);
        assert_left_alone(&folder, "a.in --message Many", "a.out", ADVICE);
    }
}

/// Each mode's flags, an input whose explanation has every form of line, and another input.
const EXPLAINED: [(&str, &str, &str); 3] = [
    ("drift", "2\n1 5 2\nA.B.. .A... B.A..\n3 4 3\n.... .B.A ....\n.... .... .BA.\nAB.. .... ....\n", DRIFT),
    ("zuma", "RRWWRRBBRR WB\nR Y\nRRYRR YY\nRRYYRBRB RB", "RR R"),
    ("pumpkin --seed 22", "2", "1"),
];

fn explained(test: &str, mode: &str, input: &str) -> Folder {
    let folder = Folder::new(test, &[("a.in", input), ("a.args", &format!("--mode {mode} --explain"))]);
    folder.assert("a.in --update", 0, UPDATED);
    folder
}

#[test]
fn an_explanation_is_replaced_with_or_without_explain() {
    for (mode, old, new) in EXPLAINED {
        for flag in ["--explain", ""] {
            let folder = explained("update-explain", mode, old);
            folder.write("a.in", new);
            folder.write("a.args", format!("--mode {mode} {flag}"));
            folder.assert("a.in --update", 0, UPDATED);
        }
    }
}

#[test]
fn a_note_anywhere_in_an_explanation_keeps_the_file() {
    for (mode, old, new) in EXPLAINED {
        let folder = explained("update-explain-note", mode, old);
        let text = folder.read("a.out");
        folder.write("a.in", new);
        for line in text.lines() {
            let noted = [
                format!("{line} (checked, keep)"),
                format!("{line}, by hand"),
                format!("{line}   OK"),
                format!("{line} 2031"),
                format!("Note: {line}"),
                format!("{line}\nAsk why -> later"),
                line.replacen(' ', " surely ", 1),
            ];
            for noted in noted.iter().filter(|&noted| noted != line && !line.is_empty()) {
                folder.write("a.out", text.replacen(line, noted, 1));
                assert_left_alone(&folder, "a.in", "a.out", ADVICE);
            }
        }
    }
}

#[test]
fn a_file_that_is_not_text_is_neither_shown_nor_replaced() {
    let folder = Folder::new("update-binary", &[("a.in", DRIFT)]);
    for binary in [fs::read(crate::BINARY).unwrap(), ["#\n".repeat(100_000), "\0".into()].concat().into()] {
        folder.write("a.out", binary);
        let report = "a.out is not the answer to a.in\n  it is not text\n\n0 passed, 1 failed\n";
        folder.assert("a.in", 1, report);
        assert_left_alone(&folder, "a.in", "a.out", ADVICE);
    }
    folder.write("a.out", utf16(STALE, u16::to_be_bytes));
    folder.assert("a.in --update", 0, UPDATED);
}

#[test]
fn a_judges_wording_is_replaced_only_with_message() {
    let case = AMBIGUOUS.strip_prefix("1\n").unwrap();
    let folder = Folder::new("update-wording", &[("a.in", &format!("3\n{case}{case}1 1 1 A A A\n"))]);
    let long = "long ".repeat(100) + "line";
    for stored in ["MANY.\n\nMANY.\n\nA\n", "Many\nMany\nA\n\n", &format!("{long}\n\n{long}\n\nA\n")] {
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
        ("f", "TODO", true),
        ("ff", "MANY\nMANY\n", true),
        ("?", "ambiguous\n", true),
        ("f?", "A.\n\n?\n", false),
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
    folder.write("a.out", folder.read("a.out").replace("Case 1", "Case 7"));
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
        assert_left_alone(&folder, input, answer, ADVICE);
    }
}
