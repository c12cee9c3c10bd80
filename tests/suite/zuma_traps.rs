//! The golden cases that `scripts/stress` uses as traps have the answers and the properties that they are kept for.
//! Everything here is worked out from the rules, by trying every ball in every gap.

use crate::project;
use crate::references::zuma::Game;
use std::collections::{HashMap, HashSet};
use std::fs;

/// The games of a golden case with their stored answers, which exhaustive search must confirm.
fn confirmed(name: &str) -> Vec<(Game, i32)> {
    let read = |extension| {
        fs::read_to_string(project("tests/cases/zuma-beyond").join(name).with_extension(extension)).unwrap()
    };
    let games = Game::parse_all(&read("in"));
    let answers: Vec<i32> = read("out").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(games.iter().map(Game::exhaustive).collect::<Vec<_>>(), answers);
    games.into_iter().zip(answers).collect()
}

#[test]
#[ignore = "searches exhaustively"]
fn the_public_failures_have_their_answers() {
    assert_eq!(confirmed("public-failures").len(), 13);
}

#[test]
#[ignore = "takes minutes"]
fn two_splits_are_needed() {
    let games = confirmed("two-splits");
    assert_eq!(games.len(), 72);
    for (game, answer) in games {
        assert_eq!([game.with_splits(1), game.with_splits(2)], [-1, answer], "{}", game.line());
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_shortest_win_passes_a_row_that_is_also_reached_with_a_worse_hand() {
    let games = confirmed("same-row");
    assert_eq!(games.len(), 33);
    for (game, answer) in games {
        assert!(!has_clear_win(game.clone(), answer), "{}", game.line());
    }
    assert!(has_clear_win(Game::new("RRWWRRBBRR", "WB"), 2));
}

/// Whether some win in `answer` moves passes no row that is also reached, no later, with a hand that does worse on it.
fn has_clear_win(mut start: Game, answer: i32) -> bool {
    start.hand.sort_unstable();
    let mut hands_seen: HashMap<Vec<u8>, HashSet<Vec<u8>>> = HashMap::new();
    let mut reached = HashSet::from([start]);
    let mut on_clear_wins = reached.clone();
    for moves_left in (1..answer).rev() {
        reached = reached.iter().flat_map(Game::moves).collect();
        for game in &reached {
            hands_seen.entry(game.board.clone()).or_default().insert(game.hand.clone());
        }
        let wins_in_time = |game: &Game| (1..=moves_left).contains(&game.exhaustive());
        let is_clear = |game: &Game| {
            let mut hands = hands_seen[&game.board].iter().cloned();
            hands.all(|hand| wins_in_time(&Game { hand, board: game.board.clone() }))
        };
        on_clear_wins = on_clear_wins.iter().flat_map(Game::moves).filter(is_clear).collect();
    }
    !on_clear_wins.is_empty()
}
