//! Zuma games, within the judge's limits, that expose the faults that people really make.
//!
//! Most need a *split*, a ball that is put inside a pair of another colour: without one, the game is lost or takes
//! longer. The games are dealt in rounds of ten, and on any seed each round has every kind.

mod finder;
mod rewind;

use crate::references::zuma::{some_colours, Game, COLOURS};
use crate::references::Random;
use finder::{Feature, Finder};
use std::iter;

/// The win needs two splits, which defeats a solver that splits only on its first move.
const TWO_SPLITS: &str = include_str!("../../../tests/cases/zuma-beyond/two-splits.in");

/// Every shortest win passes through a row that is also reached, no later, with a worse hand. That defeats a solver
/// that remembers the rows it has seen, but not the hands.
const SAME_ROW: &str = include_str!("../../../tests/cases/zuma-beyond/same-row.in");

/// Games that published solvers got wrong. They are dealt once and undisguised, because some of those solvers fail only
/// with these very colours.
const PUBLIC_FAILURES: &str = include_str!("../../../tests/cases/zuma-beyond/public-failures.in");

/// How many of the public failures `generate` prints. One more would shift every later line of a seed's file.
const PRINTED_FAILURES: usize = 12;

/// An endless series of traps.
pub fn deal(random: Random) -> impl Iterator<Item = Game> {
    deal_with(Game::parse_all(PUBLIC_FAILURES), random)
}

/// The same series, except that it stays as it is when a game is added to the end of the public failures.
pub fn deal_for_printing(random: Random) -> impl Iterator<Item = Game> {
    deal_with(Game::parse_all(PUBLIC_FAILURES)[..PRINTED_FAILURES].to_vec(), random)
}

/// One round, then the public failures, then rounds without end.
fn deal_with(public_failures: Vec<Game>, mut random: Random) -> impl Iterator<Item = Game> {
    let found = |feature| Deck::new(Source::Found(Box::new(Finder::new(feature))));
    // Each deck with its share of a round. The last three have by far the most games.
    let mut decks = [
        (Deck::new(Source::Stored(TWO_SPLITS)), 1),
        (Deck::new(Source::Stored(SAME_ROW)), 1),
        (found(Feature::AbsentColour), 1),
        (found(Feature::HeldOnce), 1),
        (found(Feature::Shortcut), 2),
        (found(Feature::SpareBalls), 2),
        (found(Feature::WholeHand), 2),
    ];
    let mut round = move || {
        let mut games = Vec::new();
        for (deck, share) in &mut decks {
            games.extend((0..*share).map(|_| disguised(deck.draw(&mut random), &mut random)));
        }
        games
    };
    let opening = [round(), public_failures];
    opening.into_iter().chain(iter::repeat_with(round)).flatten()
}

/// The games of one kind that are still to be dealt, and where to get more.
struct Deck {
    games: Vec<Game>,
    source: Source,
}

enum Source {
    /// The text of a golden case, for a kind that is too rare to search for.
    Stored(&'static str),
    Found(Box<Finder>),
}

impl Deck {
    fn new(source: Source) -> Deck {
        Deck { games: Vec::new(), source }
    }

    fn draw(&mut self, random: &mut Random) -> Game {
        while self.games.is_empty() {
            self.games = match &mut self.source {
                Source::Stored(text) => Game::parse_all(text),
                Source::Found(finder) => finder.search(random),
            };
        }
        self.games.swap_remove(random.below(self.games.len()))
    }
}

/// The same game with its colours renamed, its hand shuffled, and half the time its board mirrored. Whether a faulty
/// solver goes wrong often depends on the order in which it tries the moves.
fn disguised(mut game: Game, random: &mut Random) -> Game {
    let names = some_colours(random, COLOURS.len());
    for ball in game.board.iter_mut().chain(&mut game.hand) {
        *ball = names[COLOURS.iter().position(|colour| colour == ball).expect("one of the five colours")];
    }
    game.hand.sort_by_cached_key(|_| random.next_u32());
    if random.below(2) == 0 {
        game.board.reverse();
    }
    game
}
