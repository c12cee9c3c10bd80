//! The chart, which the probe spares nearly every small game unless its steps are cut.

use super::mixed_game;
use super::refills::backward_games;
use crate::references::solver::zuma::balls::{colour_of, Colour};
use crate::references::solver::zuma::search::Solver;
use crate::references::zuma::Game;
use crate::references::Random;

/// The answer when the probe has `PROBE` steps, and the chart takes a budget for loose at `SLACK`.
pub fn by_chart<const PROBE: usize, const SLACK: u8>(game: &Game) -> i32 {
    let colours = |letters: &[u8]| -> Vec<Colour> { letters.iter().map(|&l| colour_of(l).unwrap()).collect() };
    Solver::default().search(&colours(&game.board), &colours(&game.hand), PROBE, SLACK).map_or(-1, i32::from)
}

#[test]
fn the_chart_matches_exhaustive_search() {
    let random = &mut Random::new(9);
    for (length, held, count) in [(16, 3, 500), (10, 5, 300)] {
        for game in (0..count).map(|_| mixed_game(random, length, held)) {
            let answers =
                [by_chart::<0, 0>(&game), by_chart::<0, 99>(&game), by_chart::<4, 1>(&game), by_chart::<12, 2>(&game)];
            assert_eq!(answers, [game.exhaustive(); 4], "{}", game.line());
        }
    }
}

#[test]
fn the_chart_and_the_whole_solver_agree() {
    let random = &mut Random::new(10);
    let mut games = backward_games(random, 45, 4000);
    games.extend((0..4000).map(|_| mixed_game(random, 30, 14)));
    super::assert_matches(&games, by_chart::<0, 0>);
    super::assert_matches(&games, by_chart::<0, 99>);
}
