//! `scripts/generate` prints files that are valid, repeatable and of the kind asked for.

use crate::references::zuma::{has_run, Game};
use crate::{script, stdout, SOLVER};
use assert_cmd::Command;
use predicates::str::contains;
use std::collections::HashSet;
use std::ops::RangeInclusive;

fn generate(args: &str) -> String {
    stdout(script("generate").args(args.split(' ')))
}

fn solve(args: &[&str], input: &str) -> String {
    stdout(Command::new(SOLVER).args(args).write_stdin(input))
}

fn span(values: impl Iterator<Item = usize> + Clone) -> RangeInclusive<usize> {
    values.clone().min().unwrap()..=values.max().unwrap()
}

/// The `h w n` of each Drift case.
fn sizes(file: &str) -> Vec<Vec<usize>> {
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().ok()).collect();
    file.lines().skip(1).filter_map(numbers).collect()
}

/// How often an object of a Drift file shows in a frame.
pub fn visible_share(file: &str) -> f64 {
    let objects: usize = sizes(file).iter().map(|size| size[2]).sum();
    file.matches(char::is_uppercase).count() as f64 / (3 * objects) as f64
}

#[test]
fn the_seed_chooses_the_file() {
    for mode in ["drift", "zuma", "pumpkin"] {
        let file = |seed| generate(&format!("{mode} --cases 9 --seed {seed}"));
        assert_eq!(file(1), generate(&format!("{mode} --cases 9")));
        assert_ne!(file(1), file(2));
    }
}

/// People keep a seed instead of a file. The checksums are those of files that earlier versions printed.
#[test]
fn each_kind_prints_what_it_always_has() {
    for (kind, checksum) in [
        ("drift --kind mixed", "2315197077 2694\n"),
        ("drift --kind largest", "1780488779 10173\n"),
        ("drift --kind judge", "3193028490 4728\n"),
        ("drift --kind hidden", "496312364 3961\n"),
        ("drift --kind tiny", "3124759616 1593\n"),
        ("drift --kind wide", "3549622298 107699\n"),
        ("zuma --kind mixed", "17516726 610\n"),
        ("zuma --kind largest", "2049229221 840\n"),
        ("zuma --kind split-pairs", "2686663103 711\n"),
        ("zuma --kind traps", "1606620480 684\n"),
        ("zuma --kind long", "287344876 4110\n"),
        ("pumpkin --kind mixed", "3838766878 79\n"),
        ("pumpkin --kind largest", "3579957505 120\n"),
    ] {
        let file = generate(&format!("{kind} --cases 30"));
        assert_eq!(stdout(Command::new("cksum").write_stdin(file)), checksum, "{kind}");
    }
}

#[test]
fn the_form_changes_only_how_the_games_are_written() {
    for (form, games) in [
        ("quoted", "\"RYYRRYYWBGGYYW\", \"WB\"\n\"BBR\", \"WGRGB\"\n"),
        ("plain", "RYYRRYYWBGGYYW WB\nBBR WGRGB\n"),
        ("lines", "RYYRRYYWBGGYYW\nWB\nBBR\nWGRGB\n"),
        ("quoted-lines", "\"RYYRRYYWBGGYYW\"\n\"WB\"\n\"BBR\"\n\"WGRGB\"\n"),
    ] {
        assert_eq!(generate(&format!("zuma --cases 2 --form {form}")), games);
        assert_eq!(generate(&format!("zuma --cases 2 --form count-{form}")), format!("2\n{games}"));
    }
}

#[test]
fn a_file_has_as_many_cases_as_a_judge_sends() {
    assert_eq!(sizes(&generate("drift")).len(), 50);
    assert_eq!(generate("zuma").lines().count(), 1);
    assert_eq!(generate("pumpkin").lines().count(), 1);
    let more = script("generate").args(["drift", "--cases=51"]).assert();
    more.success().stderr(contains("a judge sends 1 to 50"));
}

#[test]
fn drift_kinds_are_solvable_and_span_their_limits() {
    for (kind, sides, objects) in [
        ("mixed", 3..=10, 1..=26),
        ("largest", 10..=10, 26..=26),
        ("judge", 3..=10, 1..=26),
        ("hidden", 3..=10, 1..=26),
        ("tiny", 3..=4, 1..=5),
        ("wide", 1..=64, 1..=26),
    ] {
        let file = generate(&format!("drift --kind {kind} --cases 500"));
        assert_eq!(solve(&[], &file).split("\n\n").count(), 500, "{kind}");
        let sizes = sizes(&file);
        let spans = [0, 1, 2].map(|index| span(sizes.iter().map(|size| size[index])));
        assert_eq!(spans, [sides.clone(), sides, objects], "{kind}");
    }
}

#[test]
fn the_hidden_kind_hides_most_objects() {
    assert!(visible_share(&generate("drift --kind hidden --cases 200")) < 0.55);
    assert!(visible_share(&generate("drift --kind judge --cases 200")) > 0.7);
}

#[test]
fn zuma_kinds_span_their_limits() {
    for (kind, board, hand) in [("mixed", 1..=16, 1..=5), ("largest", 16..=16, 5..=5), ("long", 100..=100, 30..=30)] {
        let file = generate(&format!("zuma --kind {kind} --cases 2000"));
        let length = |part| file.lines().map(move |line| line.split('"').nth(part).unwrap().len());
        assert_eq!([span(length(1)), span(length(3))], [board, hand], "{kind}");
    }
}

#[test]
fn the_tutorial_method_fails_every_game_with_split_pairs() {
    let file = generate("zuma --kind split-pairs --cases 20");
    let right = solve(&["--mode=zuma"], &file);
    let mut tutorial = script("toolbox");
    let wrong = stdout(tutorial.args(["reference", "zuma-tutorial"]).write_stdin(file));
    let answers = right.lines().zip(wrong.lines());
    assert_eq!(answers.filter(|(right, wrong)| right != wrong).count(), 20);
}

/// Traps, with the solver's answers.
fn traps(seed: u64, count: usize) -> Vec<(Game, i32)> {
    let file = generate(&format!("zuma --kind traps --seed {seed} --cases {count}"));
    let answers = solve(&["--mode=zuma"], &file);
    Game::parse_all(&file).into_iter().zip(answers.lines().map(|line| line.parse().unwrap())).collect()
}

#[test]
fn traps_are_legal_varied_and_hard() {
    let traps = traps(1, 300);
    assert_eq!(span(traps.iter().map(|(game, _)| game.board.len())), 4..=16);
    assert_eq!(span(traps.iter().map(|(game, _)| game.hand.len())), 2..=5);
    assert!(!traps.iter().any(|(game, _)| has_run(&game.board)));
    let hard: Vec<_> = traps.iter().filter(|(game, answer)| game.tutorial() != *answer).collect();
    let boards: HashSet<_> = hard.iter().map(|(game, _)| &game.board).collect();
    let sizes: HashSet<_> = hard.iter().map(|(game, answer)| (game.board.len(), answer)).collect();
    let with_spare_balls = hard.iter().filter(|(game, answer)| game.hand.len() as i32 > *answer).count();
    let counts = [boards.len(), sizes.len(), with_spare_balls];
    assert!(counts[0] > 270 && counts[1] > 20 && counts[2] > 100, "{counts:?}");
}

#[test]
fn the_seed_chooses_the_traps_and_more_cases_only_add_to_them() {
    let file = |seed, count| generate(&format!("zuma --kind traps --seed {seed} --cases {count}"));
    assert!(file(1, 30).starts_with(&file(1, 10)));
    assert_ne!(file(1, 10), file(2, 10));
}

/// The generator takes the tutorial method's failure for the need of a split. This asks the rules.
#[test]
#[ignore = "takes minutes"]
fn traps_that_defeat_the_tutorial_method_need_a_split() {
    for (game, answer) in traps(2, 500) {
        assert_eq!(game.exhaustive(), answer, "{}", game.line());
        assert_eq!(game.with_splits(0) == answer, game.tutorial() == answer, "{}", game.line());
    }
}

#[test]
#[ignore = "takes minutes"]
fn new_traps_keep_coming() {
    // Alike for a board, its mirror image and its renamings.
    let shape = |board: &Vec<u8>| {
        let firsts = |row: Vec<u8>| row.iter().map(|ball| row.iter().position(|it| it == ball)).collect::<Vec<_>>();
        firsts(board.clone()).min(firsts(board.iter().rev().copied().collect()))
    };
    let mut shapes = HashSet::new();
    for thousand in traps(3, 10_000).chunks(1000) {
        let new = thousand.iter().filter(|(game, _)| shapes.insert(shape(&game.board))).count();
        assert!(new > 150, "{new}");
    }
}

#[test]
fn pumpkin_counts_span_their_limits() {
    let file = generate("pumpkin --cases 9000");
    assert_eq!(span(file.lines().map(|line| line.parse().unwrap())), 1..=255);
}
