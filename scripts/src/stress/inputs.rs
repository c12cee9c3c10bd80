//! The inputs that each mode's program is fed, without end. The smallest come first, because random ones may never be
//! that small.

use super::many_games::file_around;
use crate::references::drift::Scene;
use crate::references::pumpkin::Count;
use crate::references::zuma::Game;
use crate::references::{Case, Random};
use crate::{kinds, traps};
use std::iter;

pub struct Input<C> {
    pub cases: Vec<C>,
    /// A file of many Zuma games, for a program that has passed `cases` and can read one. It shares their number.
    pub many_games: Option<Vec<C>>,
}

impl<C> Input<C> {
    pub fn new(cases: Vec<C>) -> Input<C> {
        Input { cases, many_games: None }
    }
}

/// Boards of one and two balls, some of which can be won, and some not.
const SMALLEST_GAMES: [(&str, &str); 6] =
    [("G", "G"), ("G", "GG"), ("G", "GGGGG"), ("G", "R"), ("RR", "R"), ("RY", "R")];

/// After the smallest scene, three files take turns: one of mixed scenes, a full one of the largest, and a full one of
/// mostly hidden objects. Some faults need the letter `Z`, or an object with many possible paths, and mixed scenes
/// seldom show those.
pub fn drift(seed: u64) -> impl Iterator<Item = Input<Scene>> {
    let smallest = vec![Scene::random(&mut Random::new(seed), 3, 3, 1)];
    let mut random = Random::new(seed);
    let turns = iter::repeat_with(move || {
        let mixed = Scene::generate(&mut random);
        let mut full =
            |scene: fn(&mut Random) -> Scene| (0..kinds::JUDGE_DRIFT_CASES).map(|_| scene(&mut random)).collect();
        [mixed, full(kinds::largest_scene), full(kinds::hidden_scene)]
    });
    iter::once(smallest).chain(turns.flatten()).map(Input::new)
}

/// After the smallest games, one random game, then two traps, and so on. The random ones bring the games that cannot be
/// won.
pub fn zuma(seed: u64) -> impl Iterator<Item = Input<Game>> {
    let mut traps = traps::deal(Random::new(seed)).map(|game| vec![game]);
    let smallest = SMALLEST_GAMES.map(|(board, hand)| vec![Game::new(board, hand)]);
    let turns = random(seed).flat_map(move |game| [Some(game), traps.next(), traps.next()]);
    let mut random = Random::new(seed);
    let numbered = smallest.into_iter().chain(turns.flatten()).zip(1..);
    numbered.map(move |(cases, number)| Input { many_games: file_around(&cases[0], number, &mut random), cases })
}

pub fn pumpkin(seed: u64) -> impl Iterator<Item = Input<Count>> {
    iter::once(vec![Count(1)]).chain(random(seed)).map(Input::new)
}

fn random<C: Case>(seed: u64) -> impl Iterator<Item = Vec<C>> {
    let mut random = Random::new(seed);
    iter::repeat_with(move || C::generate(&mut random))
}
