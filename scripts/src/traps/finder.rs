//! Searches for games that need a split: it makes likely ones, and keeps those that the tutorial method gets wrong.

use super::rewind;
use crate::references::zuma::{has_run, Game, COLOURS};
use crate::references::{between, pick, Random};
use crate::zuma::balls::{colour_of, Colour};
use crate::zuma::search::Solver;
use std::collections::{BTreeMap, HashSet};

const LONGEST_BOARD: usize = 16;
const LARGEST_HAND: usize = 5;

/// How many games one search looks at.
const TRIES: usize = 2000;

/// What a game must have, besides its need of a split.
#[derive(Clone, Copy, PartialEq)]
pub enum Feature {
    /// The win takes every ball in the hand.
    WholeHand,
    /// The win leaves some over.
    SpareBalls,
    /// Without a split, the win takes just one more move. That defeats a solver that splits only as a last resort, and
    /// one that settles for the first win it sees.
    Shortcut,
    /// The win takes the whole hand, which has a colour that is not on the board.
    AbsentColour,
    /// No colour is held twice, so the split is made with a colour that is held once.
    HeldOnce,
}

pub struct Finder {
    feature: Feature,
    solver: Solver,
    /// The `shape` of each board that was found.
    shapes: HashSet<Vec<usize>>,
    /// The games that were found, without their spare balls.
    parents: Vec<Game>,
}

impl Finder {
    pub fn new(feature: Feature) -> Finder {
        Finder { feature, solver: Solver::default(), shapes: HashSet::new(), parents: Vec::new() }
    }

    /// Finds new boards, at most one for each length and answer, or else the long ones would crowd out the rest.
    /// If it finds none, it forgets the old ones, so that the games never run out.
    pub fn search(&mut self, random: &mut Random) -> Vec<Game> {
        let mut found = BTreeMap::new();
        for _ in 0..TRIES {
            let bare = self.candidate(random);
            let (length, moves) = (bare.board.len(), bare.hand.len());
            if length > LONGEST_BOARD || has_run(&bare.board) || found.contains_key(&(length, moves)) {
                continue;
            }
            let game = self.with_spare_balls(&bare, random);
            if self.is_trap(&game, moves) && self.shapes.insert(shape(&game.board)) {
                found.insert((length, moves), game);
                self.parents.push(bare);
            }
        }
        if found.is_empty() {
            *self = Finder::new(self.feature);
        }
        found.into_values().collect()
    }

    fn candidate(&self, random: &mut Random) -> Game {
        if self.parents.is_empty() || random.below(4) > 0 {
            return rewind::from_empty_row(random);
        }
        rewind::further(&self.parents[random.below(self.parents.len())], random)
    }

    /// Adds some balls to the hand, if the feature calls for them. Most have a colour from the board.
    fn with_spare_balls(&self, bare: &Game, random: &mut Random) -> Game {
        let mut game = bare.clone();
        if matches!(self.feature, Feature::SpareBalls | Feature::Shortcut) {
            let colours = [&bare.board, COLOURS].concat();
            let spare = between(random, 1, LARGEST_HAND.saturating_sub(bare.hand.len()).max(1));
            game.hand.extend((0..spare).map(|_| pick(random, &colours)));
        }
        game
    }

    /// Whether the game has the feature, its answer is `moves`, and that takes a split. The cheap tests come first.
    fn is_trap(&mut self, game: &Game, moves: usize) -> bool {
        let Game { board, hand } = game;
        let has_suitable_hand = match self.feature {
            Feature::AbsentColour => hand.iter().any(|ball| !board.contains(ball)),
            Feature::HeldOnce => (0..hand.len()).all(|index| !hand[..index].contains(&hand[index])),
            _ => true,
        };
        if hand.len() > LARGEST_HAND
            || !has_suitable_hand
            || self.solver.fewest_moves(&colours(board), &colours(hand)) != Some(moves)
        {
            return false;
        }
        let (best, without_split) = (moves as i32, game.tutorial());
        match self.feature {
            Feature::Shortcut => without_split == best + 1,
            _ => without_split != best,
        }
    }
}

fn colours(letters: &[u8]) -> Vec<Colour> {
    letters.iter().filter_map(|&letter| colour_of(letter)).collect()
}

/// What a board has in common with its mirror image and its renamings: for each ball, where its colour first occurs.
fn shape(board: &[u8]) -> Vec<usize> {
    let firsts = |row: &[u8]| row.iter().filter_map(|ball| row.iter().position(|other| other == ball)).collect();
    let mirrored: Vec<_> = board.iter().rev().copied().collect();
    Vec::min(firsts(board), firsts(&mirrored))
}
