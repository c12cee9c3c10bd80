//! The kinds of random case that `generate` prints, `bench` times and `stress` draws from.

use crate::references::drift::{Path, Scene};
use crate::references::pumpkin::Count;
use crate::references::zuma::Game;
use crate::references::{self, between, pick, Case, Random};
use crate::traps;
use std::iter;

/// The most cases that a judge puts in one Drift file.
pub const JUDGE_DRIFT_CASES: u64 = 50;

pub struct Kind<C> {
    name: &'static str,
    about: &'static str,
    source: Source<C>,
}

enum Source<C> {
    /// Each case is drawn by itself.
    Single(fn(&mut Random) -> C),
    /// A case depends on those before it.
    Series(fn(Random) -> Box<dyn Iterator<Item = C>>),
}

impl<C: 'static> Kind<C> {
    const fn new(name: &'static str, about: &'static str, case: fn(&mut Random) -> C) -> Kind<C> {
        Kind { name, about, source: Source::Single(case) }
    }

    /// The cases of a seed, without end.
    pub fn cases(&self, seed: u64) -> Box<dyn Iterator<Item = C>> {
        let mut random = Random::new(seed);
        match self.source {
            Source::Single(case) => Box::new(iter::repeat_with(move || case(&mut random))),
            Source::Series(series) => series(random),
        }
    }
}

pub fn named<'a, C>(kinds: &'a [Kind<C>], name: &str) -> Option<&'a Kind<C>> {
    kinds.iter().find(|kind| kind.name == name)
}

/// A line for each kind.
pub fn list<C>(kinds: &[Kind<C>]) -> String {
    let line = |kind: &Kind<C>| format!("  {:12} {}\n", kind.name, kind.about);
    kinds.iter().map(line).collect()
}

pub const DRIFT: [Kind<Scene>; 6] = [
    Kind::new("mixed", "as in stress: any size, with more of the small and crowded", Scene::mixed),
    Kind::new("largest", "as in stress: 10x10, 26 objects", largest_scene),
    Kind::new("judge", "every legal size alike", |random| scene_within(random, 3, 10, 26)),
    Kind::new("hidden", "as in stress: most objects pass under an earlier one, or follow it", hidden_scene),
    Kind::new("tiny", "sides 3 and 4, up to 5 objects", |random| scene_within(random, 3, 4, 5)),
    Kind::new("wide", "sides 1 to 64: beyond the judge's limits", |random| scene_within(random, 1, 64, 26)),
];

pub const ZUMA: [Kind<Game>; 5] = [
    Kind::new("mixed", "any size, rich in pairs", |random| Game::generate(random).remove(0)),
    Kind::new("largest", "board 16, hand 5", largest_game),
    Kind::new("split-pairs", "only completing runs gives the wrong answer", split_pairs_game),
    Kind {
        name: "traps",
        about: "hard games from stress, which expose common faults",
        source: Source::Series(|random| Box::new(traps::deal_for_printing(random))),
    },
    Kind::new("long", "board 100, hand 30: beyond the judge's limits", long_game),
];

pub const PUMPKIN: [Kind<Count>; 2] = [
    Kind::new("mixed", "as in stress: 1 to 255, with more of the small", |random| Count::generate(random).remove(0)),
    Kind::new("largest", "255", |_| Count(255)),
];

fn scene_within(random: &mut Random, shortest: usize, longest: usize, objects: usize) -> Scene {
    let height = between(random, shortest, longest);
    let width = between(random, shortest, longest);
    let objects = between(random, 1, objects);
    Scene::random(random, height, width, objects)
}

pub fn largest_scene(random: &mut Random) -> Scene {
    Scene::random(random, 10, 10, 26)
}

/// Two objects in three share a cell with an earlier one. Half of those go its way too.
pub fn hidden_scene(random: &mut Random) -> Scene {
    let mut scene = scene_within(random, 3, 10, 26);
    for object in 1..scene.paths.len() {
        if random.below(3) == 0 {
            continue;
        }
        let cover = pick(random, &scene.paths[..object]);
        let direction = pick(random, &[cover.direction, scene.paths[object].direction]);
        let time = random.below(3);
        let (row, column) = scene.cell(cover, time);
        let start = (row as i32 - direction.0 * time as i32, column as i32 - direction.1 * time as i32);
        scene.paths[object] = Path { start, direction };
    }
    scene
}

pub fn largest_game(random: &mut Random) -> Game {
    let colours = pick(random, &[2, 3, 3, 3, 4, 4, 5]);
    Game::random(random, colours, 16, 5)
}

fn split_pairs_game(random: &mut Random) -> Game {
    loop {
        let (length, held) = (between(random, 8, 16), between(random, 2, 5));
        let game = Game::tricky(random, length, held);
        let answer = references::run(&["--mode=zuma"], game.line().as_bytes()).stdout;
        if answer.trim_end() != game.tutorial().to_string() {
            return game;
        }
    }
}

pub fn long_game(random: &mut Random) -> Game {
    let colours = between(random, 3, 5);
    Game::random(random, colours, 100, 30)
}
