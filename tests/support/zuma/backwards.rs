//! Games that are played backwards from the empty board, so that their hand is known to win.
//!
//! Random boards almost never need a refill. These do, because they nest two alternating colours
//! deeply, and often put a cascade where a ball of its colour has just been taken out.

use super::super::{between, pick, Random};
use super::{some_colours, Game, COLOURS};

pub fn game(random: &mut Random, length: usize, held: usize) -> Game {
    let palette = some_colours(random, COLOURS.len());
    let mut rewind = Rewind {
        game: Game::new("", ""),
        core_colours: palette[pick(random, &[0, 2, 2, 2])..between(random, 3, 5)].to_vec(),
        main_colours: [palette[0], palette[1]],
        depth: between(random, 3, 8),
        random,
    };
    // A step that breaks a limit is dropped, and a smaller one may still fit.
    for _ in 0..3 * held {
        let before = rewind.game.clone();
        rewind.step();
        if rewind.game.board.len() > length || rewind.game.hand.len() > held {
            rewind.game = before;
        }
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

impl Rewind<'_> {
    /// Takes back one or two moves, or none if the chosen kind is not possible.
    fn step(&mut self) {
        let choice = self.random.below(20);
        if self.game.board.is_empty() || choice == 0 {
            let place = self.random.below(self.game.board.len() + 1);
            let colour = pick(self.random, &self.main_colours);
            return self.put_cascade(place, colour);
        }
        let board = &self.game.board;
        let mut places: Vec<_> = (0..board.len()).filter(|&at| self.can_take(at)).collect();
        if choice > 1 {
            places.retain(|&at| at > 0 && board.get(at + 1) == Some(&board[at - 1]));
        }
        if places.is_empty() {
            return;
        }
        let place = pick(self.random, &places);
        let colour = self.take_ball(place);
        if choice > 4 {
            self.put_cascade(place, colour);
            self.join_twins_beside(place);
        }
    }

    /// Whether the board has no run of three without this ball.
    fn can_take(&self, place: usize) -> bool {
        let mut board = self.game.board.clone();
        board.remove(place);
        !board.windows(3).any(|w| w[0] == w[1] && w[1] == w[2])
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
        for _ in 0..between(self.random, 1, self.depth) {
            let shapes = [lopsided, lopsided, lopsided, (1, 2), (2, 1), (2, 2)];
            let (before, after) = pick(self.random, &shapes);
            left.extend(vec![colour; before]);
            right.extend(vec![colour; after]);
            colour = self.main_colours[usize::from(colour == self.main_colours[0])];
        }
        let core = pick(self.random, &self.core_colours);
        if left.last() != Some(&core) && self.random.below(4) > 0 {
            colour = core;
        }
        right.reverse();
        let cascade = [left, vec![colour; 2], right].concat();
        self.game.board.splice(place..place, cascade);
        self.game.hand.push(colour);
    }
}
