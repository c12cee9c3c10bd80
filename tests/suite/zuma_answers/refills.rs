//! Games that need refills, which only boards beyond exhaustive search have.

use super::{answers, assert_matches};
use crate::references::zuma::Game;
use crate::references::{between, Random};

pub fn backward_games(random: &mut Random, length: usize, count: usize) -> Vec<Game> {
    let mut game = |_| {
        let held = between(random, 3, 30).min(between(random, 3, 30));
        Game::played_backwards(random, length, held)
    };
    (0..count).map(&mut game).collect()
}

/// The known game shows an answer that is too high, and playing it shows one that is too low.
pub fn assert_won(games: &[Game]) {
    for (game, answer) in games.iter().zip(answers(games)) {
        let known = 0..=game.hand.len() as i32;
        assert!(known.contains(&answer), "{answer} for {}", game.line());
        assert_eq!(game.replay(&game.explanation()), answer);
    }
}

#[test]
fn games_played_backwards_are_won() {
    let random = &mut Random::new(7);
    for (length, count) in [(45, 4000), (100, 200)] {
        assert_won(&backward_games(random, length, count));
    }
}

#[test]
fn games_played_backwards_match_the_plain_grammar() {
    let games = backward_games(&mut Random::new(8), 32, 60);
    assert_matches(&games, Game::by_grammar);
}

#[test]
fn no_answer_rests_on_a_forbidden_refill() {
    let random = &mut Random::new(15);
    let games: Vec<_> = (0..3000).map(|_| Game::breaking_the_end_rule(random)).collect();
    for (game, answer) in games.iter().zip(answers(&games)) {
        assert_eq!(game.replay(&game.explanation()), answer);
    }
    assert_matches(&games[..30], Game::by_grammar);
}
