//! `scripts/stress pumpkin` finds the faults that only many patches show, and allows what the statement allows.

use crate::stress::{saved, stress};
use crate::{contestant, scratch, script};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use std::fs;

const STATED: &str = "50 10 50";

/// The odds and habits of a faulty program, and a choice that it must be told about.
const FAULTS: [(&str, &str); 7] = [
    ("50 0 50", "goes on after `d`"),
    ("33 10 50", "a level goes on after `p` or `b`"),
    ("50 10 70", "the turn after `p` climbs"),
    ("50 50 50", "a descent goes on after `q`"),
    ("50 90 50", "a climb goes on after `/`"),
    ("0 0 100 straight", "a level goes on after `-`"),
    ("50 10 50 zigzag", "the turn after `b` climbs"),
];

/// Runs the painter with a new seed each time, after `earlier_runs` of them.
fn try_painter(test: &str, earlier_runs: usize, args: &str, cases: u64) -> Assert {
    let folder = scratch(test);
    fs::write(folder.join("runs"), ".".repeat(earlier_runs)).unwrap();
    let mut stress = script("stress");
    stress.args(["pumpkin", "--timeout=60", "--save=saved", &format!("--cases={cases}"), "--against"]);
    stress.arg(contestant("pumpkin", &format!("runs {args}"))).current_dir(folder).assert()
}

fn assert_is_off(run: Assert, choice: &str) {
    let names_it = |table: &str| table.lines().any(|line| line.contains(choice) && line.ends_with("< off"));
    run.code(1).stdout(predicate::function(names_it));
}

#[test]
fn wrong_odds_fail() {
    // The first three are nearest to the stated odds, and take more vines to show.
    for (index, (args, choice)) in FAULTS.into_iter().enumerate() {
        assert_is_off(try_painter("wrong-odds", 0, args, if index < 3 { 100 } else { 1 }), choice);
    }
}

#[test]
fn the_odds_found_are_shown_beside_the_stated_ones() {
    // The counted part of a staircase has 125 levels and 125 climbs.
    try_painter("staircase", 0, "0 0 100", 1).code(1).stdout(
        "\
the vines for n = 255 do not keep to the stated odds:
  how often                        choices  found  stated
  a level goes on after `p` or `b`     125     0%  50% or always  < off
  a climb goes on after `d`            125     0%  10% or always
  the turn after `p` climbs            125   100%  50%  < off
",
    );
}

#[test]
fn straight_characters_after_loops_and_a_forced_start_and_end_pass() {
    try_painter("habits", 0, &format!("{STATED} straight framed"), 100)
        .success()
        .stdout("all 100 inputs accepted (seed 1)\n")
        .stderr(contains("the odds look right in 10 different vines\n"));
}

#[test]
fn a_program_must_draw_different_patches_but_may_seed_from_the_clock() {
    let folder = &scratch("variety");
    let draw = |seed| stress(folder, "pumpkin", &format!(r#""$SOLVER" --mode pumpkin --seed {seed}"#), &[]);
    draw("7").code(1).stdout(contains("the same patch")).stdout(contains("accepted").not());
    draw("$(date +%s)").success().stderr(contains("too few choices to tell whether the odds hold: 2 different vines"));
    assert_eq!(saved(folder), [""; 0]);
}

#[test]
#[ignore = "takes minutes"]
fn default_runs_tell_right_odds_from_wrong_ones() {
    for earlier_runs in [1000, 2000, 3000] {
        for habits in ["", "straight", "framed", "straight framed"] {
            let run = |args: &str| try_painter("many-odds", earlier_runs, &format!("{args} {habits}"), 500);
            run(STATED).success().stderr(contains("the odds look right in 50 "));
            for (args, _) in FAULTS {
                run(args).code(1).stdout(contains("< off"));
            }
        }
    }
}

#[test]
#[ignore = "waits for the clock"]
fn a_program_that_seeds_from_the_clock_has_its_odds_checked_too() {
    let painter = |odds| contestant("pumpkin", &format!("clock {odds}"));
    let run = |odds| stress(&scratch("clock"), "pumpkin", &painter(odds), &["--cases=500"]);
    run(STATED).success().stderr(contains("the odds look right in "));
    run("50 0 50").code(1).stdout(contains("< off"));
}
