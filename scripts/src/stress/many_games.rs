//! Files of many Zuma games, which expose state that a program leaves over from one game to the next.

use crate::references::zuma::Game;
use crate::references::{between, pick, Random};
use std::iter;

/// There is one file of each kind in every so many inputs.
const ROUND: usize = 20;

/// The file that is built around the game of input `number`, if that input has one.
pub fn file_around(game: &Game, number: usize, random: &mut Random) -> Option<Vec<Game>> {
    match number % ROUND {
        2 => Some(vec![game.clone(), game.clone()]),
        3 => Some(with_other_hands(game, random)),
        4 => Some(between_easy_games(game, number, random)),
        _ => None,
    }
}

/// One board with a hand that is a ball short, with its own hand, with one ball, and with a random hand.
fn with_other_hands(game: &Game, random: &mut Random) -> Vec<Game> {
    let first_balls = |count: usize| game.hand[..count.max(1)].to_vec();
    let other = game.hand.iter().map(|_| pick(random, &game.board)).collect();
    let hands = [first_balls(game.hand.len() - 1), game.hand.clone(), first_balls(1), other];
    hands.map(|hand| Game { board: game.board.clone(), hand }).into()
}

/// A game that one move wins, then `game`, and then easy games. The first such files are short, because a program that
/// hangs is given time for every game.
fn between_easy_games(game: &Game, number: usize, random: &mut Random) -> Vec<Game> {
    const MOST_EASY_GAMES: usize = 20;
    let easy_games = iter::repeat_with(|| {
        let (length, held) = (between(random, 1, 4), between(random, 1, 3));
        Game::random(random, 2, length, held)
    });
    let count = (1 + number / ROUND).min(MOST_EASY_GAMES);
    [Game::new("RR", "R"), game.clone()].into_iter().chain(easy_games.take(count)).collect()
}
