//! The chart on its own. In the solver the probe settles nearly every small game before it.

use super::mixed_game;
use super::refills::backward_games;
use crate::support::solver::zuma_balls::{colour_of, Colour, Cost};
use crate::support::solver::zuma_bounds::Bounds;
use crate::support::solver::zuma_chart::Chart;
use crate::support::solver::zuma_grammar::Grammar;
use crate::support::zuma::Game;
use crate::support::Random;

/// The chart's answer for a board without runs of three.
pub fn by_chart(game: &Game) -> i32 {
    let colours = |letters: &[u8]| -> Vec<Colour> {
        letters.iter().map(|&l| colour_of(l).unwrap()).collect()
    };
    let (board, hand) = (colours(&game.board), colours(&game.hand));
    let (mut grammar, mut bounds) = (Grammar::default(), Bounds::default());
    let whole = grammar.reset(&board, &hand);
    bounds.reset(&grammar, &board, Cost::of(&hand));
    let mut chart = Chart::new(&grammar, &mut bounds, Cost::of(&hand));
    chart.fewest_balls(whole, 0).map_or(-1, i32::from)
}

#[test]
fn the_chart_matches_exhaustive_search() {
    let random = &mut Random::new(9);
    for (length, held, count) in [(16, 3, 500), (10, 5, 300)] {
        for game in (0..count).map(|_| mixed_game(random, length, held)) {
            assert_eq!(by_chart(&game), game.exhaustive(), "{}", game.line());
        }
    }
}

#[test]
fn the_chart_and_the_whole_solver_agree() {
    let random = &mut Random::new(10);
    let mut games = backward_games(random, 45, 4000);
    games.extend((0..4000).map(|_| mixed_game(random, 30, 14)));
    super::assert_matches(&games, by_chart);
}
