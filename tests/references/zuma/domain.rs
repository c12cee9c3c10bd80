//! Every game with a small board and a hand of one to five balls, with its answer.
//!
//! The answers come from the rules alone. Playing backwards from the empty row finds every way to win in five moves,
//! and a hand's answer is the shortest win that it can pay for. Boards that differ only in the names of their colours
//! count as one, and the names change from board to board.

use super::super::Random;
use super::{some_colours, Game, COLOURS};

const MOVES: u32 = 5;
/// A board of this size and the balls that win it just fit into one `Row`.
const MAX_SIZE: u32 = 16;

/// A colour from 1 to 5, or 0 for no ball.
type Ball = u64;
/// The number of balls of each colour.
type Hand = [u8; COLOURS.len()];

/// Up to 21 balls, as the digits of an octal number. There are tens of millions of wins, so they must be small.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Row(u64);

impl Row {
    const EMPTY: Row = Row(0);

    fn len(self) -> u32 {
        (66 - self.0.leading_zeros()) / 3
    }

    fn balls(self) -> impl Iterator<Item = Ball> {
        (0..self.len()).rev().map(move |at| (self.0 >> (3 * at)) & 7)
    }

    fn last(self) -> Ball {
        self.0 & 7
    }

    fn push(self, ball: Ball) -> Row {
        Row(self.0 << 3 | ball)
    }

    fn join(self, right: Row) -> Row {
        Row(self.0 << (3 * right.len()) | right.0)
    }

    /// Cuts off the last `count` balls.
    fn split(self, count: u32) -> (Row, Row) {
        (Row(self.0 >> (3 * count)), Row(self.0 & ((1 << (3 * count)) - 1)))
    }

    fn ends_in_run(self) -> bool {
        self != Row::EMPTY && self.0 & 0o777 == self.last() * 0o111
    }
}

pub struct Domain {
    size: u32,
    /// For each number of moves, the wins that take just that many, in order. A *win* is a board followed by the balls
    /// that clear it.
    wins: Vec<Vec<Row>>,
}

impl Domain {
    /// The boards of 1 to `size` balls.
    pub fn up_to(size: u32) -> Domain {
        assert!(size <= MAX_SIZE);
        let mut wins = vec![vec![Row::EMPTY]];
        for moves in 1..=MOVES {
            // Each move before these may have added a ball to the board.
            let longest = size + MOVES - moves;
            let (mut found, mut tidy_at) = (Vec::new(), 1 << 24);
            for win in &wins[wins.len() - 1] {
                let (board, spent) = win.split(moves - 1);
                undo_move(board, longest, &mut |before, ball| found.push(win_of(before, spent.push(ball))));
                if found.len() > tidy_at {
                    sort_and_dedup(&mut found);
                    tidy_at = tidy_at.max(3 * found.len());
                }
            }
            sort_and_dedup(&mut found);
            found.shrink_to_fit();
            wins.push(found);
        }
        Domain { size, wins }
    }

    /// Visits every board with every hand, and their answer. The order is always the same.
    pub fn each_game(&self, visit: &mut dyn FnMut(&Game, i32)) {
        let mut dealer = Dealer::new();
        for length in 1..=self.size {
            each_board(Row::EMPTY, length, &mut |board| dealer.deal(board, &self.costs_of(board), visit));
        }
    }

    /// Visits those of the games whose answer is not -1.
    pub fn each_winnable_game(&self, visit: &mut dyn FnMut(&Game, i32)) {
        let boards = (0..).zip(&self.wins).flat_map(|(moves, wins)| wins.iter().map(move |win| win.split(moves).0));
        let mut boards = boards.filter(|board| (1..=self.size).contains(&board.len())).collect();
        sort_and_dedup(&mut boards);
        let mut dealer = Dealer::new();
        for board in boards {
            dealer.deal(board, &self.costs_of(board), &mut |game, answer| {
                if answer != -1 {
                    visit(game, answer);
                }
            });
        }
    }

    /// The hands that clear a board with no ball left over, smallest first.
    fn costs_of(&self, board: Row) -> Vec<Hand> {
        let colours = board.balls().max().unwrap_or(0) as usize;
        let mut costs = Vec::new();
        for (moves, wins) in (0..).zip(&self.wins) {
            let wins = wins[wins.partition_point(|win| win.split(moves).0 < board)..].iter();
            for (_, spent) in wins.map(|win| win.split(moves)).take_while(|&(won, _)| won == board) {
                let mut cost = Hand::default();
                spent.balls().for_each(|ball| cost[ball as usize - 1] += 1);
                costs.push(cost);
                // A colour that the board lacks takes three balls, so a win has at most one such. Any other colour
                // that the board lacks would do as well.
                for other in colours + 1..COLOURS.len() {
                    cost.swap(other - 1, other);
                    costs.push(cost);
                }
            }
        }
        costs
    }
}

/// Visits the board and the ball of every move that leaves `row`. The board has at most `longest` balls, and no run.
fn undo_move(row: Row, longest: u32, visit: &mut impl FnMut(Row, Ball)) {
    for count in 0..=row.len() {
        let (left, right) = row.split(count);
        undo_cascade(left, right, longest, visit);
        // Or the last ball of `left` went in, and nothing vanished.
        let before = left.split(1).0.join(right);
        let has_run = (count.saturating_sub(2)..count).any(|after| before.split(after).0.ends_in_run());
        if left != Row::EMPTY && (1..=longest).contains(&before.len()) && !has_run {
            visit(before, left.last());
        }
    }
}

/// Puts back a run that vanished between `left` and `right`. Either it was a pair and the new ball, or its two parts
/// met when another run vanished between them.
fn undo_cascade(left: Row, right: Row, longest: u32, visit: &mut impl FnMut(Row, Ball)) {
    let length = left.len() + right.len();
    if length + 2 > longest {
        return;
    }
    for ball in (1..=5).filter(|&ball| ball != left.last() && Some(ball) != right.balls().next()) {
        let (one, two) = (Row(ball), Row(ball).push(ball));
        visit(left.join(two).join(right), ball);
        if length + 5 <= longest {
            for (first, last) in [(one, two), (two, one), (two, two)] {
                undo_cascade(left.join(first), last.join(right), longest, visit);
            }
        }
    }
}

/// Numbers the colours as they first appear, and sorts the spent balls, so that wins that are alike are equal.
fn win_of(board: Row, spent: Row) -> Row {
    let (mut names, mut named) = ([0; 8], 0);
    let mut rename = |ball: Ball| {
        if names[ball as usize] == 0 {
            named += 1;
            names[ball as usize] = named;
        }
        names[ball as usize]
    };
    let mut win = board.balls().map(&mut rename).fold(Row::EMPTY, Row::push);
    let mut counts = Hand::default();
    spent.balls().for_each(|ball| counts[rename(ball) as usize - 1] += 1);
    for (ball, count) in (1..).zip(counts) {
        (0..count).for_each(|_| win = win.push(ball));
    }
    win
}

/// Visits every way to add `more` balls to a board, with no run and with the colours numbered as they first appear.
fn each_board(board: Row, more: u32, visit: &mut impl FnMut(Row)) {
    if more == 0 {
        return visit(board);
    }
    let next_colour = board.balls().max().unwrap_or(0) + 1;
    for longer in (1..=next_colour.min(5)).map(|ball| board.push(ball)).filter(|row| !row.ends_in_run()) {
        each_board(longer, more - 1, visit);
    }
}

fn sort_and_dedup(rows: &mut Vec<Row>) {
    rows.sort_unstable();
    rows.dedup();
}

/// Makes a game of a board with each of the 251 hands.
struct Dealer {
    hands: Vec<Hand>,
    random: Random,
}

impl Dealer {
    fn new() -> Dealer {
        let hand = |number: u32| [0, 1, 2, 3, 4].map(|colour| (number / 6_u32.pow(colour) % 6) as u8);
        let hands = (1..6_u32.pow(5)).map(hand).filter(|hand| hand.iter().sum::<u8>() <= MOVES as u8);
        Dealer { hands: hands.collect(), random: Random::new(1) }
    }

    fn deal(&mut self, board: Row, costs: &[Hand], visit: &mut dyn FnMut(&Game, i32)) {
        let letters = some_colours(&mut self.random, COLOURS.len());
        let board = board.balls().map(|ball| letters[ball as usize - 1]).collect();
        let mut game = Game { board, hand: Vec::new() };
        for hand in &self.hands {
            game.hand.clear();
            for (&letter, &count) in letters.iter().zip(hand) {
                game.hand.resize(game.hand.len() + usize::from(count), letter);
            }
            let cheapest = costs.iter().find(|cost| cost.iter().zip(hand).all(|(spent, held)| spent <= held));
            visit(&game, cheapest.map_or(-1, |cost| cost.iter().sum::<u8>().into()));
        }
    }
}
