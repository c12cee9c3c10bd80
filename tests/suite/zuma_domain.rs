//! Zuma on every game of a domain. The counts are those of a separate program.

use crate::common::process::assert_answers;
use crate::references::zuma::domain::Domain;
use crate::references::zuma::Game;
use crate::BINARY;
use std::process::Command;

fn solver() -> Command {
    let mut command = Command::new(BINARY);
    command.arg("--mode=zuma");
    command
}

#[test]
fn every_board_to_7_balls_with_every_hand() {
    let domain = Domain::up_to(7);
    assert_eq!(assert_answers(&mut solver(), |visit| domain.each_game(visit)), 221_131);
}

#[test]
fn every_winnable_game_to_10_balls() {
    let domain = Domain::up_to(10);
    assert_eq!(assert_answers(&mut solver(), |visit| domain.each_winnable_game(visit)), 57_964);
}

#[test]
#[ignore = "takes minutes"]
fn every_board_to_12_balls_with_every_hand() {
    let domain = Domain::up_to(12);
    assert_eq!(assert_answers(&mut solver(), |visit| domain.each_game(visit)), 458_746_676);
}

#[test]
#[ignore = "takes minutes"]
fn every_winnable_game_to_16_balls() {
    let domain = Domain::up_to(16);
    assert_eq!(assert_answers(&mut solver(), |visit| domain.each_winnable_game(visit)), 19_901_931);
}

/// A visitor that keeps one game in `step`, with its answer.
fn sample(step: usize, games: &mut Vec<(Game, i32)>) -> impl FnMut(&Game, i32) + '_ {
    let mut number = 0;
    move |game, answer| {
        number += 1;
        if number % step == 0 {
            games.push((game.clone(), answer));
        }
    }
}

#[test]
fn the_enumerator_agrees_with_forward_search() {
    let mut games = Vec::new();
    Domain::up_to(3).each_game(&mut sample(1, &mut games));
    Domain::up_to(8).each_game(&mut sample(1009, &mut games));
    Domain::up_to(9).each_winnable_game(&mut sample(101, &mut games));
    for (game, answer) in &games {
        assert_eq!(game.exhaustive(), *answer, "{}", game.line());
    }
    for answer in [-1, 1, 2, 3, 4, 5] {
        assert!(games.iter().any(|&(_, found)| found == answer), "no game needs {answer}");
    }
}

#[test]
fn the_tutorial_method_fails_it() {
    let mut is_caught = false;
    Domain::up_to(10).each_winnable_game(&mut |game, answer| is_caught = is_caught || game.tutorial() != answer);
    assert!(is_caught);
}
