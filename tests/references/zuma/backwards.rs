//! Games that are played backwards from the empty board, so that their hand is known to win.
//!
//! Random boards almost never need a refill. These do, because they nest two alternating colours
//! deeply, and often put a cascade where a ball of its colour has just been taken out.

use super::super::{between, pick, Random};
use super::{has_run, some_colours, Game, COLOURS};

/// A game of up to `length` balls that its whole hand, of up to `held`, wins.
pub fn game(random: &mut Random, length: usize, held: usize) -> Game {
    let mut rewind = Rewind::new(random);
    for _ in 0..3 * held {
        let before = rewind.game.clone();
        rewind.step();
        if rewind.game.board.len() > length || rewind.game.hand.len() > held {
            return before;
        }
    }
    rewind.game
}

/// A game that its hand would win if a refill's flanks could be heavy. It may have no solution.
pub fn breaking_the_end_rule(random: &mut Random) -> Game {
    let mut rewind = Rewind::new(random);
    rewind.put_cascade(0, rewind.main_colours[0]);
    let places = rewind.between_equals();
    if !places.is_empty() {
        let place = pick(rewind.random, &places);
        let colour = rewind.take_ball(place);
        rewind.put_cascade(place, colour);
    }
    rewind.game
}

struct Rewind<'a> {
    random: &'a mut Random,
    game: Game,
    /// A cascade has up to `depth` layers of the main colours, around a pair of a core colour.
    main_colours: [u8; 2],
    core_colours: Vec<u8>,
    depth: usize,
}

impl<'a> Rewind<'a> {
    fn new(random: &'a mut Random) -> Self {
        let palette = some_colours(random, COLOURS.len());
        let (first, end) = pick(random, &[(2, 3), (2, 3), (2, 5), (0, 5)]);
        Rewind {
            game: Game::new("", ""),
            main_colours: [palette[0], palette[1]],
            core_colours: palette[first..end].to_vec(),
            depth: between(random, 4, 6),
            random,
        }
    }

    /// Takes back up to three moves: mostly a refill, and else a single ball or a cascade.
    fn step(&mut self) {
        let choice = self.random.below(20);
        let length = self.game.board.len();
        let mut places = match choice {
            0 | 1 => (0..length).collect(),
            _ => self.between_equals(),
        };
        places.retain(|&place| self.can_take(place));
        if places.is_empty() || choice == 0 {
            let place = self.random.below(length + 1);
            let colour = pick(self.random, &self.main_colours);
            return self.put_cascade(place, colour);
        }
        let place = pick(self.random, &places);
        let colour = self.take_ball(place);
        if choice > 2 {
            self.put_cascade(place, colour);
            self.join_twins_beside(place);
        }
    }

    /// The places of the balls whose two neighbours are equal.
    fn between_equals(&self) -> Vec<usize> {
        let board = &self.game.board;
        let inner = 1..board.len().saturating_sub(1);
        inner.filter(|&at| board[at - 1] == board[at + 1]).collect()
    }

    /// Whether the board has no run of three without this ball.
    fn can_take(&self, place: usize) -> bool {
        let mut board = self.game.board.clone();
        board.remove(place);
        !has_run(&board)
    }

    /// Takes back a move after which nothing vanished.
    fn take_ball(&mut self, place: usize) -> u8 {
        let ball = self.game.board.remove(place);
        self.game.hand.push(ball);
        ball
    }

    /// Sometimes takes back a ball that parts a refill's left flank from its twin. A solver that
    /// lacks the end rule thinks that it can do without that ball.
    fn join_twins_beside(&mut self, place: usize) {
        let board = &self.game.board;
        let parts_pair = place >= 3 && board[place - 3] == board[place - 1];
        if parts_pair && self.can_take(place - 2) && self.random.below(3) == 0 {
            self.take_ball(place - 2);
        }
    }

    /// Takes back a move that set off a cascade, whose last group had this colour.
    fn put_cascade(&mut self, place: usize, mut colour: u8) {
        let board = &self.game.board;
        if board[..place].last() == Some(&colour) || board.get(place) == Some(&colour) {
            return;
        }
        let (mut left, mut right) = (Vec::new(), Vec::new());
        let lopsided = pick(self.random, &[(1, 2), (2, 1)]);
        for _ in 0..between(self.random, 3, self.depth) {
            let shapes = [lopsided, lopsided, lopsided, (1, 2), (2, 1), (2, 2)];
            let (before, after) = pick(self.random, &shapes);
            left.extend(vec![colour; before]);
            right.extend(vec![colour; after]);
            colour = self.main_colours[usize::from(colour == self.main_colours[0])];
        }
        let core = pick(self.random, &self.core_colours);
        if left.last() != Some(&core) && self.random.below(8) > 0 {
            colour = core;
        }
        right.reverse();
        let cascade = [left, vec![colour; 2], right].concat();
        self.game.board.splice(place..place, cascade);
        self.game.hand.push(colour);
    }
}
