//! Plays Zuma backwards from the empty row. Few random games can be won, and far fewer need a split.
//!
//! For example, one `W` clears `RBRWWRRBBRR`, layer by layer. Taking back the first `B`, which is a split, gives
//! `RRWWRRBBRR` with the hand `WB`. Nothing here checks that another line of play is no better.

use crate::references::zuma::{Game, COLOURS};
use crate::references::{between, pick, Random};

/// Takes back some cascades and then a split. The result may be beyond the judge's limits, or have no split.
pub fn from_empty_row(random: &mut Random) -> Game {
    let colours = &COLOURS[..between(random, 2, COLOURS.len())];
    let mut game = Game::new("", "");
    put_cascade(&mut game, colours, 6, random);
    for _ in 0..random.below(3) {
        put_cascade(&mut game, colours, 1, random);
    }
    if let Some(place) = pick_between_equals(&game.board, 1, random) {
        game.hand.push(game.board.remove(place));
    }
    game
}

/// The game before one more cascade. If it needed a split, it often still does.
pub fn further(game: &Game, random: &mut Random) -> Game {
    let mut game = game.clone();
    put_cascade(&mut game, COLOURS, 1, random);
    game
}

/// Takes back the one or two moves that cleared a group and so set off up to `layers` runs around it.
fn put_cascade(game: &mut Game, colours: &[u8], layers: usize, random: &mut Random) {
    let (ball, moves) = (pick(random, colours), between(random, 1, 2));
    let mut cascade = vec![ball; 3 - moves];
    for _ in 0..between(random, 0, layers) {
        let colour = pick(random, colours);
        let (left, right) = pick(random, &[(1, 2), (2, 1), (2, 2)]);
        if colour != cascade[0] {
            let pair = [colour; 2];
            cascade = [&pair[..left], &cascade, &pair[..right]].concat();
        }
    }
    // Mostly it goes inside a pair, which makes the order of the moves matter.
    let in_pair = pick_between_equals(&game.board, 0, random).filter(|_| random.below(3) > 0);
    let place = in_pair.unwrap_or_else(|| random.below(game.board.len() + 1));
    game.board.splice(place..place, cascade);
    game.hand.resize(game.hand.len() + moves, ball);
}

/// A random place where `length` balls lie between two of one colour. With a length of 0, that is inside a pair.
fn pick_between_equals(board: &[u8], length: usize, random: &mut Random) -> Option<usize> {
    let places: Vec<_> = (1..board.len()).filter(|&at| board.get(at + length) == Some(&board[at - 1])).collect();
    (!places.is_empty()).then(|| pick(random, &places))
}
