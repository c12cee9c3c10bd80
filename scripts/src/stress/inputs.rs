//! The inputs that each mode's program is fed, without end.

use crate::references::drift::Scene;
use crate::references::pumpkin::Count;
use crate::references::zuma::Game;
use crate::references::{Case, Random};
use crate::{kinds, traps};
use std::iter;

/// Three files take turns: one of mixed scenes, a full one of the largest, and a full one of mostly hidden objects.
/// Some faults need the letter `Z`, or an object with many possible paths, and mixed scenes seldom show those.
pub fn drift(seed: u64) -> impl Iterator<Item = Vec<Scene>> {
    let mut random = Random::new(seed);
    iter::repeat_with(move || {
        let mixed = Scene::generate(&mut random);
        let mut full =
            |scene: fn(&mut Random) -> Scene| (0..kinds::JUDGE_DRIFT_CASES).map(|_| scene(&mut random)).collect();
        [mixed, full(kinds::largest_scene), full(kinds::hidden_scene)]
    })
    .flatten()
}

/// One random game, then two traps, and so on. The random ones bring the tiny games, and those that cannot be won.
pub fn zuma(seed: u64) -> impl Iterator<Item = Vec<Game>> {
    let mut traps = traps::deal(Random::new(seed)).map(|game| vec![game]);
    random(seed).flat_map(move |game| [Some(game), traps.next(), traps.next()]).flatten()
}

pub fn pumpkin(seed: u64) -> impl Iterator<Item = Vec<Count>> {
    random(seed)
}

fn random<C: Case>(seed: u64) -> impl Iterator<Item = Vec<C>> {
    let mut random = Random::new(seed);
    iter::repeat_with(move || C::generate(&mut random))
}
