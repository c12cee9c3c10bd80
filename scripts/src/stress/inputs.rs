//! The inputs that each mode's program is fed, without end. The smallest come first, because random ones may never be
//! that small.

use crate::references::drift::Scene;
use crate::references::pumpkin::Count;
use crate::references::zuma::Game;
use crate::references::{Case, Random};
use crate::{kinds, traps};
use std::iter;

/// Boards of one and two balls, some of which can be won, and some not.
const SMALLEST_GAMES: [(&str, &str); 6] =
    [("G", "G"), ("G", "GG"), ("G", "GGGGG"), ("G", "R"), ("RR", "R"), ("RY", "R")];

/// After the smallest scene, three files take turns: one of mixed scenes, a full one of the largest, and a full one of
/// mostly hidden objects. Some faults need the letter `Z`, or an object with many possible paths, and mixed scenes
/// seldom show those.
pub fn drift(seed: u64) -> impl Iterator<Item = Vec<Scene>> {
    let smallest = vec![Scene::random(&mut Random::new(seed), 3, 3, 1)];
    let mut random = Random::new(seed);
    let turns = iter::repeat_with(move || {
        let mixed = Scene::generate(&mut random);
        let mut full =
            |scene: fn(&mut Random) -> Scene| (0..kinds::JUDGE_DRIFT_CASES).map(|_| scene(&mut random)).collect();
        [mixed, full(kinds::largest_scene), full(kinds::hidden_scene)]
    });
    iter::once(smallest).chain(turns.flatten())
}

/// After the smallest games, one random game, then two traps, and so on. The random ones bring the games that cannot be
/// won.
pub fn zuma(seed: u64) -> impl Iterator<Item = Vec<Game>> {
    let mut traps = traps::deal(Random::new(seed)).map(|game| vec![game]);
    let smallest = SMALLEST_GAMES.map(|(board, hand)| vec![Game::new(board, hand)]);
    let turns = random(seed).flat_map(move |game| [Some(game), traps.next(), traps.next()]);
    smallest.into_iter().chain(turns.flatten())
}

pub fn pumpkin(seed: u64) -> impl Iterator<Item = Vec<Count>> {
    iter::once(vec![Count(1)]).chain(random(seed))
}

fn random<C: Case>(seed: u64) -> impl Iterator<Item = Vec<C>> {
    let mut random = Random::new(seed);
    iter::repeat_with(move || C::generate(&mut random))
}
