//! A wrong answer does not make the later ones look wrong, however the output is laid out.

use crate::check::{hint, reported_cases, Judge};
use crate::folders::AMBIGUOUS;
use crate::references::drift::{Scene, MESSAGE};
use crate::references::zuma::Game;
use crate::references::{between, pick, Case, Random};
use crate::without_hanging;
use std::time::Duration;

/// Drift's input, and the lines of each right answer.
fn drift_batch(random: &mut Random) -> (String, Vec<Vec<String>>) {
    let scenes: Vec<_> = (0..60).map(|_| Scene::mixed(random)).collect();
    let input = Scene::input(&scenes);
    let lines = |answer: &str| answer.lines().map(String::from).collect();
    let answers = Scene::reference(&input).split("\n\n").map(lines).collect();
    (input, answers)
}

fn join(answers: &[Vec<String>], within: &str, between: &str) -> String {
    answers.iter().map(|rows| rows.join(within)).collect::<Vec<_>>().join(between) + "\n"
}

fn change_a_cell(rows: &mut [String], random: &mut Random) {
    let row = &mut rows[random.below(rows.len())];
    row.pop();
    row.push('?');
}

/// Makes an answer wrong in its cells, in its number of rows, or in its kind.
fn spoil(rows: &mut Vec<String>, random: &mut Random) {
    match random.below(5) {
        0 if rows.len() > 1 => rows.truncate(between(random, 1, rows.len() - 1)),
        1 => rows.extend(vec!["....".to_string(); pick(random, &[1, 2, 500])]),
        2 => rows.insert(0, "debug: 1 2 3".into()),
        3 if rows[0] == MESSAGE => *rows = vec!["A...".into(); 4],
        3 => *rows = vec![MESSAGE.into()],
        _ => change_a_cell(rows, random),
    }
}

fn assert_reports(judge: &Judge, args: &[&str], output: &str, spoilt: &[usize]) {
    let run = judge.run(args, output);
    let cases: Vec<_> = spoilt.iter().map(|index| index + 1).collect();
    assert_eq!((run.status, reported_cases(&run)), (1, cases), "{}", run.stderr);
    for more in ["more wrong", "after the last", "than cases"] {
        assert!(!run.stderr.contains(more), "{}", run.stderr);
    }
}

#[test]
fn a_frame_may_have_too_many_or_too_few_rows() {
    let random = &mut Random::new(1);
    for round in 0..300 {
        let (input, mut answers) = drift_batch(random);
        // The first, the last and neighbours all come up.
        let first = pick(random, &[0, 1, 20, 56]);
        let spoilt = [first, first + between(random, 1, 2), first + 3];
        spoilt.iter().for_each(|&index| spoil(&mut answers[index], random));
        let args: &[&str] = if round % 2 == 0 { &[] } else { &["--loose"] };
        let judge = Judge::new("layout-rows", &input);
        assert_reports(&judge, args, &join(&answers, "\n", "\n\n"), &spoilt);
    }
}

/// Damages one answer as a program with a small bug would. `between` is what stands between two answers.
fn damage(rows: &mut Vec<String>, between: &str, random: &mut Random) {
    let row = random.below(rows.len());
    match random.below(6) {
        0 => rows.insert(row, rows[row].clone()),
        1 => rows.extend(rows.clone()),
        2 => *rows = vec![[rows.join("\n"), rows.join("\n")].join(between)],
        3 => rows.insert(row + random.below(2), pick(random, &["debug", "i = 3, j = 7"]).into()),
        4 => rows.clear(),
        _ => change_a_cell(rows, random),
    }
}

/// Often a damaged output has several explanations: of two equal answers, either may be the one printed twice. So
/// the listed case must be one of those whose answer alone differs, which in the main is just the damaged one.
#[test]
fn only_a_damaged_answer_is_listed() {
    let random = &mut Random::new(4);
    let (mut exact, rounds) = (0, 1200);
    for round in 0..rounds {
        let count = pick(random, &[2, 4, 4, 12, 50]);
        let (mode, input, between) = if round % 3 == 0 {
            let games: String = (0..count).map(|_| pick(random, &["RR R\n", "R RR\n", "R Y\n"])).collect();
            ("--mode=zuma", games, "\n")
        } else {
            let scenes: Vec<_> = (0..count).map(|_| Scene::mixed(random)).collect();
            ("--mode=drift", Scene::input(&scenes), "\n\n")
        };
        let right = if between == "\n" { Game::reference(&input) } else { Scene::reference(&input) };
        let right: Vec<&str> = right.trim_end().split(between).collect();
        let spoilt = random.below(count);
        let mut rows = right[spoilt].lines().map(String::from).collect();
        damage(&mut rows, between, random);
        let (mut answers, damaged) = (right.clone(), rows.join("\n"));
        answers.splice(spoilt..=spoilt, (!rows.is_empty()).then_some(&*damaged));
        let output = answers.join(between) + "\n";

        let args: &[&str] = if round % 2 == 0 { &[mode] } else { &[mode, "--loose"] };
        let run = Judge::new("layout-damage", &input).run(args, &output);
        let shown = format!("{args:?}, case {}\n{input}\n{output}\n{}", spoilt + 1, run.stderr);
        assert_eq!(run.status, 1, "{shown}");
        let Some(&listed) = reported_cases(&run).first() else {
            assert!(answers.join(between).starts_with(&(right.join(between) + between)), "{shown}");
            continue;
        };
        assert!(reported_cases(&run).len() == 1 && !run.stderr.contains("after the last"), "{shown}");
        assert!(run.stderr.starts_with(&format!("puzzles: rejected: case {listed}, ")), "{shown}");
        let (before, after) = (right[..listed - 1].join(between), right[listed..].join(between));
        assert!(output.starts_with(&before) && output.trim_end().ends_with(&after), "{shown}");
        // A blank line shows which answer a line belongs to, unless a whole paragraph was added or dropped.
        let is_evident = between == "\n\n" && !damaged.is_empty() && !damaged.contains(between);
        assert!(listed == spoilt + 1 || !is_evident, "{shown}");
        exact += usize::from(listed == spoilt + 1);
    }
    assert!(exact > rounds * 3 / 4, "{exact}");
}

#[test]
fn a_doubled_ambiguous_line_is_blamed_on_its_own_case() {
    for ambiguous in [2, 48] {
        let input = format!("{}\n{}1 1 1 A A A\n1 2 1 A. .A A.\n", ambiguous + 2, AMBIGUOUS[2..].repeat(ambiguous));
        let output = format!("{MESSAGE}\n{}", Scene::reference(&input));
        for args in [&[][..], &["--loose"]] {
            assert_reports(&Judge::new("layout-doubled", &input), args, &output, &[0]);
        }
    }
}

/// A program that guesses must be judged line by line, although a shift would make some more of its answers right.
#[test]
fn answers_that_are_often_wrong_are_not_shifted() {
    let random = &mut Random::new(5);
    for _ in 0..50 {
        let cases = [("RR R\n", "1\n"), ("R RR\n", "2\n"), ("R Y\n", "-1\n")];
        let (games, guesses): (Vec<_>, Vec<_>) =
            (0..100).map(|_| (pick(random, &cases), pick(random, &cases).1)).unzip();
        let input: String = games.iter().map(|game| game.0).collect();
        let run = Judge::new("layout-guesses", &input).run(&["--mode=zuma"], guesses.concat());
        let wrong: Vec<_> = (1..=100).filter(|case| games[case - 1].1 != guesses[case - 1]).collect();
        assert_eq!(reported_cases(&run), wrong[..10]);
        assert!(run.stderr.ends_with(&format!("and {} more wrong\n", wrong.len() - 10)), "{}", run.stderr);
    }
}

#[test]
fn a_short_frame_does_not_borrow_the_next_ones_row() {
    let judge = Judge::new("layout-borrow", &format!("3\n{}", "3 1 1 . . . A A A . . .\n".repeat(3)));
    for args in [&[][..], &["--loose"]] {
        assert_reports(&judge, args, ".\nA\n\n.\nA\n.\n\n.\nA\n.\n", &[0]);
    }
}

#[test]
fn a_frame_of_one_row_is_not_mistaken_for_its_neighbours_row() {
    let one_row = "1 4 1 A... .A.. ..A.\n";
    let judge = Judge::new("layout-one-row", &format!("3\n2 4 1 .... .... .... A... .A.. ..A.\n{one_row}{one_row}"));
    assert_reports(&judge, &[], "...A\n\n...A\n\n...A\n", &[0]);
}

#[test]
fn with_loose_any_layout_will_do() {
    let random = &mut Random::new(2);
    let layouts = [("\n", "\n"), (" ", "\n"), (" ", " "), ("\n\n", "\n\n"), (" \n", " \n \n\n")];
    for (within, between) in layouts.repeat(20) {
        let (input, mut answers) = drift_batch(random);
        let spoilt = [pick(random, &[0, 5]), 30, 58 + random.below(2)];
        spoilt.iter().for_each(|&index| change_a_cell(&mut answers[index], random));
        let judge = Judge::new("layout-loose", &input);
        assert_reports(&judge, &["--loose"], &join(&answers, within, between), &spoilt);
    }
}

#[test]
fn a_zuma_answer_is_a_line_or_else_a_word() {
    let judge = Judge::new("layout-zuma", &"RR R\nR RR\nR Y\n".repeat(2));
    for (output, spoilt) in [
        ("no way\n2\n-1\n1\n2 x\nCase 6: -1\n", [0, 4, 5]),
        ("7 2 -1 1 7 77\n", [0, 4, 5]),
        ("1 2 7\n77 2 7\n", [2, 3, 5]),
    ] {
        assert_reports(&judge, &["--mode=zuma", "--loose"], output, &spoilt);
    }
}

#[test]
fn the_report_starts_at_the_verdicts_case() {
    let judge = Judge::new("layout-start", "3  1 3 1 A.. .A. ..A  1 1 1 A A A  1 1 1 A A A");
    let no_blank_line = "\
puzzles: rejected: case 2, output line 2: found `A`, expected ``
case 2, input line 1, output line 2:
  expected     | found
  (blank line) | (nothing)  <
  A            | A
puzzles: hint: it would be accepted with --loose
";
    assert_eq!(judge.run(&[], "A..\nA\n\nA\n").stderr, no_blank_line);
    let extra_row = "\
puzzles: rejected: case 1, output line 2: found `...`, expected ``
case 1, input line 1, output line 1:
  expected  | found
  A..       | A..
  (nothing) | ...    <
";
    assert_eq!(judge.run(&[], "A..\n...\n\nA\n\nA\n").stderr, extra_row);
    let one_line = Judge::new("layout-start", "RR R\nR RR\nR Y\n").run(&["--mode=zuma"], "1 2 -1");
    assert!(one_line.stderr.contains("\n  1        | 1·2·-1  < columns 2"), "{}", one_line.stderr);
}

/// Changes, adds or drops a few spaces, line ends and words.
fn garble(text: &str, random: &mut Random) -> String {
    let mut pieces: Vec<&str> =
        text.split_inclusive([' ', '\n']).flat_map(|it| [it.trim(), &it[it.trim().len()..]]).collect();
    for _ in 0..between(random, 1, 3) {
        let at = random.below(pieces.len());
        let other = pick(random, &["", " ", "\n", "\n\n", " \n", "\t", "\u{a0}", "\nA\n", "Many", "1"]);
        pieces.splice(at..at + random.below(2), [other]);
    }
    pieces.concat()
}

#[test]
fn a_report_agrees_with_its_verdict() {
    let random = &mut Random::new(3);
    let ambiguous = AMBIGUOUS.strip_prefix("1\n").unwrap();
    let drift = ["1 1 1 A A A\n", "1 3 1 A.. .A. ..A\n", "2 1 1 A . A . A .\n", ambiguous];
    let mut hints = 0;
    for round in 0..75 {
        let cases: String = (0..4).map(|_| pick(random, &drift)).collect();
        let (input, flag) = match round % 3 {
            0 => ("RR R\nRR R\nR RR\nR Y\n".to_string(), "--mode=zuma"),
            1 => (format!("4\n{cases}"), "--mode=drift"),
            _ => (format!("4\n{cases}"), "--message="),
        };
        let (judge, right) = (Judge::new("layout-agrees", &input), crate::output(&[flag], &input));
        for _ in 0..20 {
            let output = garble(&right, random);
            let has_right_words = output.split_ascii_whitespace().eq(right.split_ascii_whitespace());
            for args in [&[flag][..], &[flag, "--loose"]] {
                let run = judge.run(args, &output);
                let shown = format!("{args:?} {input:?} {output:?}\n{}", run.stderr);
                assert_eq!(hint(&run) == Some("--loose"), run.status == 1 && has_right_words, "{shown}");
                assert!(!has_right_words || !run.stderr.contains("than cases"), "{shown}");
                if run.status == 1 {
                    assert_report_agrees(&run.stderr, &shown);
                }
                if let Some(flags) = hint(&run) {
                    assert_eq!(judge.run(&[args, &unquoted(flags)].concat(), &output).status, 0, "{shown}");
                    hints += 1;
                }
            }
        }
    }
    assert!(hints > 250, "{hints}");
}

/// The report of four cases starts at the verdict's case, and each of its tables marks a difference.
fn assert_report_agrees(stderr: &str, shown: &str) {
    let (verdict, report) = stderr.split_once('\n').unwrap();
    let case = verdict.strip_prefix("puzzles: rejected: ").unwrap().split(',').next().unwrap();
    assert!(report.starts_with(case) || (case == "case 4" && report.starts_with("after the last case")), "{shown}");
    assert!(report.contains("| found") && report.split("| found").skip(1).all(|it| it.contains(" <")), "{shown}");
}

/// The arguments that a shell would make of a hint.
fn unquoted(flags: &str) -> Vec<&str> {
    let (flags, wording) = flags.split_once(" '").unwrap_or((flags, ""));
    flags.split(' ').chain(wording.strip_suffix('\'')).collect()
}

/// Each of these takes well under a second, and would take hours if a case looked at all the rest of the output.
#[test]
fn no_part_of_an_output_is_read_again_for_every_case() {
    without_hanging(Duration::from_secs(120), judge_awkward_outputs);
}

fn judge_awkward_outputs() {
    let cases = 200_000;
    let judge = Judge::new("layout-linear", &format!("{cases}\n{}", "1 1 1 A A A\n".repeat(cases)));
    let endless_word = "x".repeat(2 << 20);
    for output in [
        " ".repeat(1 << 19),
        "B ".repeat(cases),
        format!("A\n\n{}", "A\nB\n".repeat(cases / 2)),
        "A \n\n".repeat(cases) + &endless_word,
        "B\n".repeat(cases) + &endless_word,
    ] {
        for args in [&[][..], &["--loose"]] {
            assert_eq!(judge.run(args, &output).status, 1);
        }
    }
    // With an empty message these answers have no words.
    let judge = Judge::new("layout-linear", &format!("{cases}\n{}", AMBIGUOUS[1..].repeat(cases)));
    let long_word = "x".repeat(1 << 19);
    for (output, loose_status) in [(" \n".repeat(cases), 0), (format!("{long_word}\n"), 1), (endless_word, 1)] {
        assert_eq!(judge.run(&["--message="], &output).status, 1);
        assert_eq!(judge.run(&["--message=", "--loose"], &output).status, loose_status);
    }
}
