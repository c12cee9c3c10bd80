//! `--check` for Pumpkin, against the statement's examples and the independent checker.

use crate::check::{assert_verdict, reported_cases, Judge};
use crate::output;
use crate::references::pumpkin::{self, Count};
use crate::references::{pick, Case, Random};

const MODE: &[&str] = &["--mode=pumpkin"];
const ONE: &str = "pq\n \\\n(())\n";

#[test]
fn the_statements_patches_get_their_verdicts() {
    let mut rules = Vec::new();
    for (count, picture, valid) in crate::pumpkin_patches::statement_patches() {
        let judge = Judge::new("check-statement", &count.to_string());
        let padded: String = picture.lines().map(|line| format!("     {line}  \r\n")).collect();
        let says = if valid { "accepted" } else { "case 1, row " };
        for picture in [&picture, &format!("\n \n{padded}\n\n"), &padded.replace(' ', "\u{a0}")] {
            assert_verdict(judge.run(MODE, picture), i32::from(!valid), says);
        }
        rules.push(judge.run(MODE, picture).stderr);
    }
    for rule in ["hangs from no loop", "goes straight past a loop", "two pumpkins on one loop"] {
        assert_eq!(rules.iter().filter(|report| report.contains(rule)).count(), 1, "{rule}");
    }
}

#[test]
fn a_fault_has_its_rule_row_and_column() {
    let judge = Judge::new("check-place", "1 1");
    assert_verdict(judge.run(MODE, [ONE; 2].join("\n")), 0, "accepted");
    assert_verdict(judge.run(MODE, [ONE; 3].join("\n")), 1, "case 2, output line 9: found another patch");
    for (second, says) in [
        ("", "the output has ended"),
        ("(())", "row 5, column 1: the vine must start with `p` or `b`, not `(`"),
        ("qb", "row 5, column 1: the vine must start with `p` or `b`, not `q`"),
        ("pq", "row 5, column 1: this vine has 0 pumpkins, not 1"),
        ("p----q\n \\    \\\n(()) (())", "row 5, column 1: this vine has 2 pumpkins, not 1"),
        ("p-", "row 5, column 2: the vine must end with `q` or `d`, not `-`"),
        ("pq  pq", "row 5, column 2: the vine breaks off"),
        ("p-b-q", "row 5, column 3: on the vine, `b` cannot follow `-`"),
        ("pd-q", "row 5, column 2: the vine goes straight past a loop: after `d` it must climb"),
        ("pq\n  b\n   \\\n    bq", "row 6, column 3: the vine goes straight past a loop: after `b` it must run level"),
        ("pd\n  bq", "row 6, column 3: the vine turns the wrong way after `d`"),
        ("p-\n  bq", "row 6, column 3: the vine turns without a loop"),
        ("p-(())-q", "row 5, column 3: overlap: a pumpkin lies on the vine"),
        ("p-\\-q\n (())", "row 5, column 3: overlap: an offshoot lies on the vine"),
        ("p-q\n \\ \\\n(((())", "row 6, column 2: overlap: this offshoot's pumpkin shares a cell"),
        ("pq\n  bq\n (())", "row 6, column 3: overlap: something else lies on this pumpkin's offshoot"),
        ("pq\n \\\n (()", "row 6, column 2: this offshoot's pumpkin must be whole, lie in row 7 and start in column 1"),
        ("p-q\n /\n(())", "row 6, column 2: this offshoot's pumpkin must be whole, lie in row 7 and end in column 3"),
        ("pq-\n \\\n(())", "row 5, column 3: `-` is not on the vine"),
        ("p--q\n  \\\n (())", "row 6, column 3: a pumpkin hangs from no loop"),
        ("pq\n\u{a0}\\\n(())\u{a0}\u{e9}", "row 7, column 6: `\u{e9}` is not on the vine"),
        ("pq\n \\\n(())\t", "row 7, column 5: `\\t`"),
        ("(())\n /\npq\n \\\n(())", "row 8, column 2: two pumpkins on one loop"),
    ] {
        assert_verdict(judge.run(MODE, format!("{ONE}\n{second}")), 1, &format!("case 2, {says}"));
    }
}

#[test]
fn a_pumpkin_that_is_one_column_off_is_told_its_place_and_overlaps_nothing() {
    let judge = Judge::new("check-off", "6");
    let mut moves = 0;
    for picture in Count::reference(&"6 ".repeat(60)).split("\n\n") {
        let padded: String = picture.lines().map(|row| format!(" {row} \n")).collect();
        for (at, _) in padded.match_indices("(())") {
            for (old, new, start) in [(" (())", "(()) ", at - 1), ("(()) ", " (())", at)] {
                if padded[start..].starts_with(old) {
                    let moved = [&padded[..start], new, &padded[start + old.len()..]].concat();
                    let report = judge.run(MODE, &moved).stderr;
                    let row = format!("lie in row {} and", padded[..at].matches('\n').count() + 1);
                    assert!(report.contains(&row) && !report.contains("overlap"), "{moved}{report}");
                    moves += 1;
                }
            }
        }
    }
    assert!(moves > 400, "{moves}");
}

#[test]
fn our_largest_patch_is_accepted() {
    let patches = output(&["--mode=pumpkin", "--seed=1"], "10000 10000");
    assert_verdict(Judge::new("check-largest", "10000 10000").run(MODE, patches), 0, "accepted");
}

#[test]
fn a_very_long_line_is_one_row() {
    let judge = Judge::new("check-long", "1");
    let unbroken = format!("pq{} \\\n(())\n", " ".repeat((1 << 23) - 2));
    assert_verdict(judge.run(MODE, &unbroken), 1, "row 1, column 8388610");
}

#[test]
fn a_wrong_patch_does_not_spoil_the_later_ones() {
    let input: String = (0..1500).map(|case| format!("{}\n", case % 7 + 1)).collect();
    let drawn = Count::reference(&input);
    let mut patches: Vec<String> = drawn.split("\n\n").map(String::from).collect();
    patches[1400] = ONE.repeat(2);
    patches[30] = ONE.into();
    patches[31] = ONE.into();
    // A blank row, below the first row and above the last.
    patches[900] = patches[900].replacen('\n', "\n\n", 1);
    let last_row = patches[1499].trim_end().rfind('\n').unwrap();
    patches[1499].insert(last_row, '\n');
    let run = Judge::new("check-patches", &input).run(MODE, patches.join("\n\n"));
    assert_eq!(reported_cases(&run), [31, 32, 901, 1401, 1500], "{}", run.stderr);
    assert!(!run.stderr.contains("than cases"));
    let both_short = Judge::new("check-patches", "2 2").run(MODE, [ONE; 2].join("\n"));
    assert!(reported_cases(&both_short) == [1, 2] && !both_short.stderr.contains("than cases"));
}

#[test]
fn damaged_patches_get_the_independent_checkers_verdict() {
    let (random, judge) = (&mut Random::new(1), Judge::new("check-damage", "3"));
    let counts = "3 ".repeat(2000);
    let drawn = output(&["--mode=pumpkin", "--seed=1"], &counts) + "\n" + &Count::reference(&counts);
    let mut verdicts = [0; 2];
    for picture in drawn.split("\n\n") {
        assert_verdict(judge.run(MODE, picture), 0, "accepted");
        let mut bytes = picture.as_bytes().to_vec();
        let place = random.below(bytes.len());
        if bytes[place] != b'\n' {
            bytes[place] = pick(random, b"pbqd-/\\()   ");
        }
        let damaged = String::from_utf8(bytes).unwrap();
        let status = usize::from(pumpkin::check(&damaged, 3).is_err());
        assert_eq!(judge.run(MODE, &damaged).status as usize, status, "{damaged}");
        verdicts[status] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}
