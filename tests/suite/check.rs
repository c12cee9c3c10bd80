//! `--check`.

use crate::forms::SAMPLES;
use crate::support::pumpkin::{self, Count};
use crate::support::{pick, run, Case, Random, Run};
use crate::{output, project, puzzles, scratch};
use std::fs;

/// A judge of outputs for one input.
fn judge<'a>(test: &str, args: &'a [&str], input: &str) -> impl Fn(&str) -> Run + 'a {
    let file = scratch(test).join("input");
    fs::write(&file, input).unwrap();
    move |output| {
        run(
            &[args, &["--check", file.to_str().unwrap(), "-", "ignored"]].concat(),
            output.as_bytes(),
        )
    }
}

fn assert_verdict(run: Run, status: i32, says: &str) {
    assert!(
        run.status == status && run.stdout.is_empty() && run.stderr.contains(says),
        "{says}: {run:?}"
    );
}

#[test]
fn drift_forgives_only_crlf_and_the_final_newline() {
    let judge = judge("check-drift", &[], SAMPLES[0].1);
    let right = "...A\n....\nB...\n\n...A.\n";
    for output in [right, right.trim_end(), &right.replace('\n', "\r\n")] {
        assert_verdict(judge(output), 0, "puzzles: accepted\n");
    }
    for (output, says) in [
        ("", "case 1, output line 1: found its end, expected `...A`"),
        (
            "...A\n.... \nB...\n\n...A.\n",
            "case 1, output line 2: found `.... `",
        ),
        ("...a\n....\nB...\n\n...A.\n", "case 1, output line 1"),
        ("...A\n....\nB...\n...A.\n", "case 2, output line 4"),
        (
            "...A\n....\nB...\n\n....A\n",
            "case 2, output line 5: found `....A`, expected `...A.`",
        ),
        (
            &format!("{right}\n"),
            "output line 6: found ``, expected its end",
        ),
        (&format!("\u{feff}{right}"), "case 1"),
    ] {
        assert_verdict(judge(output), 1, says);
    }
}

#[test]
fn drift_expects_the_given_message() {
    let input =
        fs::read_to_string(project("tests/cases/drift/two-directions-ambiguous.in")).unwrap();
    assert_verdict(
        judge("check-message", &["--message", "Many"], &input)("Many\n"),
        0,
        "accepted",
    );
    assert_verdict(judge("check-message", &[], &input)("Many\n"), 1, "rejected");
}

#[test]
fn bad_input_outranks_a_rejection() {
    assert_verdict(
        judge("check-zuma", &["--mode=zuma"], "RR R\nYY Y")("1\n2\n"),
        1,
        "case 2, output line 2",
    );
    assert_verdict(
        judge("check-zuma", &["--mode=zuma"], "RR R\nXX Y")("2\n"),
        2,
        "line 2, case 2",
    );
    assert_verdict(
        judge("check-zuma", &["--mode=zuma"], "1\nRR R\nYY Y")("1\n"),
        0,
        "warning",
    );
    puzzles()
        .args(["--check", "-", "no-such-file"])
        .write_stdin("0")
        .assert()
        .code(2);
}

#[test]
fn the_statements_patches_get_their_verdicts() {
    for (count, picture, valid) in crate::pumpkin::statement_patches() {
        let judge = judge("check-statement", &["--mode=pumpkin"], &count.to_string());
        let padded: String = picture
            .lines()
            .map(|line| format!("     {line}  \r\n"))
            .collect();
        for picture in [picture, format!("\n \n{padded}\n\n")] {
            assert_verdict(
                judge(&picture),
                i32::from(!valid),
                if valid { "accepted" } else { "case 1, row " },
            );
        }
    }
}

#[test]
fn a_pumpkin_fault_has_its_row_and_column() {
    let judge = judge("check-place", &["--mode=pumpkin"], "1 1");
    let first = "pq\n \\\n(())\n\n";
    assert_verdict(judge(&first.repeat(2)), 0, "accepted");
    assert_verdict(judge(&first.repeat(3)), 1, "output line 9");
    for (second, says) in [
        ("", "the output has ended"),
        ("(())", "row 5, column 1: found `(`, expected one of `pb`"),
        ("pq", "row 5, column 1: this vine has 0 pumpkins, not 1"),
        ("qb", "row 5, column 1: found `q`, expected one of `pb`"),
        ("p-", "row 5, column 3: found ` `, expected one of `-dq`"),
        ("p-b-q", "row 5, column 3"),
        ("pq-\n \\\n(())", "row 5, column 3: `-` is not vine"),
        ("pq\n /\n(())", "row 6, column 2"),
        ("pq\n \\\n (())", "row 6, column 2"),
        ("pq\n \\\n(())\t", "row 7, column 5: `\\t`"),
        (
            "(())\n /\npq\n \\\n(())",
            "row 8, column 2: a second pumpkin on one loop",
        ),
    ] {
        assert_verdict(
            judge(&format!("{first}{second}")),
            1,
            &format!("case 2, {says}"),
        );
    }
}

#[test]
fn damaged_patches_get_the_independent_checkers_verdict() {
    let (random, judge) = (
        &mut Random::new(1),
        judge("check-damage", &["--mode=pumpkin"], "3"),
    );
    let drawn = output(&["--mode=pumpkin", "--seed=1"], &"3 ".repeat(2000))
        + "\n"
        + &Count::reference(&"3 ".repeat(2000));
    let mut verdicts = [0; 2];
    for picture in drawn.split("\n\n") {
        assert_verdict(judge(picture), 0, "accepted");
        let mut bytes = picture.as_bytes().to_vec();
        let place = random.below(bytes.len());
        if bytes[place] != b'\n' {
            bytes[place] = pick(random, b"pbqd-/\\()   ");
        }
        let damaged = String::from_utf8(bytes).unwrap();
        let status = usize::from(pumpkin::check(&damaged, 3).is_err());
        assert_eq!(judge(&damaged).status as usize, status, "{damaged}");
        verdicts[status] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}
