//! Zuma: random games, the plain rules, the references, and the faulty tutorial method.

mod backwards;
pub mod domain;
mod grammar;

use super::{between, pick, run, without, Case, Random};
use std::collections::HashSet;

pub const COLOURS: &[u8] = b"RYBGW";

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Game {
    pub board: Vec<u8>,
    pub hand: Vec<u8>,
}

/// A board without a run of three, in which each run is a pair with the given chance.
pub fn board(random: &mut Random, length: usize, colours: &[u8], pair_percent: usize) -> Vec<u8> {
    let mut board = Vec::new();
    while board.len() < length {
        let colour = pick(random, colours);
        if board.last() != Some(&colour) {
            board.resize(board.len() + 1 + usize::from(random.below(100) < pair_percent), colour);
        }
    }
    board.truncate(length);
    board
}

pub fn some_colours(random: &mut Random, count: usize) -> Vec<u8> {
    let mut colours = COLOURS.to_vec();
    (0..count).map(|_| colours.swap_remove(random.below(colours.len()))).collect()
}

/// Whether three neighbours have one colour.
pub fn has_run(row: &[u8]) -> bool {
    row.windows(3).any(|balls| balls[0] == balls[1] && balls[1] == balls[2])
}

/// The leftmost run of three or more vanishes, again and again.
pub fn settle(row: &mut Vec<u8>) {
    let mut start = 0;
    while start < row.len() {
        let end = (start..row.len()).find(|&end| row[end] != row[start]).unwrap_or(row.len());
        if end - start < 3 {
            start = end;
        } else {
            row.drain(start..end);
            start = 0;
        }
    }
}

impl Game {
    pub fn new(board: &str, hand: &str) -> Game {
        Game { board: board.into(), hand: hand.into() }
    }

    /// A board that is rich in pairs, with a hand mostly of the board's colours.
    pub fn random(random: &mut Random, colours: usize, length: usize, held: usize) -> Game {
        let colours = some_colours(random, colours);
        let pair_percent = pick(random, &[50, 70, 85, 95]);
        let board = board(random, length, &colours, pair_percent);
        let source = if random.below(4) == 0 { COLOURS } else { &colours };
        Game { board, hand: (0..held).map(|_| pick(random, source)).collect() }
    }

    /// Two colours, mostly pairs, and a hand of few colours: where solvers go wrong.
    pub fn tricky(random: &mut Random, length: usize, held: usize) -> Game {
        let colours = some_colours(random, 3);
        let board = board(random, length, &colours[..2], 80);
        let source = [pick(random, &colours), pick(random, &colours)];
        Game { board, hand: (0..held).map(|_| pick(random, &source)).collect() }
    }

    /// A game of up to `length` balls that the whole hand of up to `held` is known to win.
    pub fn played_backwards(random: &mut Random, length: usize, held: usize) -> Game {
        backwards::game(random, length, held)
    }

    /// A game that tempts a solver to refill between heavy flanks. It may have no solution.
    pub fn breaking_the_end_rule(random: &mut Random) -> Game {
        backwards::breaking_the_end_rule(random)
    }

    /// One game a line, with or without quotes.
    pub fn parse_all(input: &str) -> Vec<Game> {
        let game = |line: &str| {
            let (board, hand) = line.split_once(' ').expect("a board and a hand");
            Game::new(board.trim_matches(['"', ',']), hand.trim_matches('"'))
        };
        input.lines().map(game).collect()
    }

    /// The game as the statement writes it.
    pub fn line(&self) -> String {
        let [board, hand] = [&self.board, &self.hand].map(|balls| String::from_utf8_lossy(balls));
        format!("\"{board}\", \"{hand}\"\n")
    }

    /// The game after the hand's ball `index` goes in before the board's ball `place`.
    fn after(&self, index: usize, place: usize) -> Game {
        let mut game = self.clone();
        game.board.insert(place, game.hand.remove(index));
        settle(&mut game.board);
        game
    }

    fn is_split(&self, ball: u8, place: usize) -> bool {
        place > 0 && self.board.get(place) == Some(&self.board[place - 1]) && self.board[place] != ball
    }

    /// Every ball into every gap.
    pub fn moves(&self) -> impl Iterator<Item = Game> + '_ {
        let balls = (0..self.hand.len()).filter(|&i| !self.hand[..i].contains(&self.hand[i]));
        balls.flat_map(move |index| (0..=self.board.len()).map(move |at| self.after(index, at)))
    }

    /// Balls vanish at least three at a time.
    pub fn short_colours(&self) -> impl Iterator<Item = u8> + '_ {
        let count = |colour| self.board.iter().chain(&self.hand).filter(|&&b| b == colour).count();
        COLOURS.iter().copied().filter(move |&c| self.board.contains(&c) && count(c) < 3)
    }

    pub fn exhaustive(&self) -> i32 {
        self.breadth_first(|game| game.moves().collect())
    }

    /// The answer if at most `allowed` moves may be a *split*: a ball put inside a pair of another colour.
    pub fn with_splits(&self, allowed: usize) -> i32 {
        let mut games = HashSet::from([(self.clone(), allowed)]);
        for played in 1..=self.hand.len() as i32 {
            let mut next = HashSet::new();
            for (game, allowed) in games.iter().filter(|(game, _)| game.short_colours().next().is_none()) {
                for (index, &ball) in game.hand.iter().enumerate() {
                    for place in 0..=game.board.len() {
                        let is_split = game.is_split(ball, place);
                        next.extend(allowed.checked_sub(is_split.into()).map(|rest| (game.after(index, place), rest)));
                    }
                }
            }
            if next.iter().any(|(game, _)| game.board.is_empty()) {
                return played;
            }
            games = next;
        }
        -1
    }

    /// The answer by the plain grammar. It reaches any size, but can take minutes on 100 balls.
    pub fn by_grammar(&self) -> i32 {
        let mut board = self.board.clone();
        settle(&mut board);
        if board.is_empty() {
            return 0;
        }
        grammar::fewest_moves(&board, &self.hand).map_or(-1, i32::from)
    }

    /// The much-copied method that only adds a ball to a run of its colour. It is wrong.
    pub fn tutorial(&self) -> i32 {
        self.breadth_first(|game| {
            let index = |place: usize| game.hand.iter().position(|&b| b == game.board[place]);
            (0..game.board.len()).filter_map(|at| Some(game.after(index(at)?, at))).collect()
        })
    }

    fn breadth_first(&self, moves: impl Fn(&Game) -> Vec<Game>) -> i32 {
        let mut start = self.clone();
        settle(&mut start.board);
        if start.board.is_empty() {
            return 0;
        }
        start.hand.sort_unstable();
        let mut games = HashSet::from([start]);
        for played in 1..=self.hand.len() as i32 {
            let mut next = HashSet::new();
            for game in games.iter().flat_map(&moves) {
                if game.board.is_empty() {
                    return played;
                }
                if !game.hand.is_empty() && game.short_colours().next().is_none() {
                    next.insert(game);
                }
            }
            games = next;
        }
        -1
    }

    /// What the solver prints for this game with `--explain`.
    pub fn explanation(&self) -> String {
        run(&["--mode=zuma", "--explain"], self.line().as_bytes()).stdout
    }

    /// Plays the moves of an explanation under the plain rules, and returns the answer it gives.
    /// Panics unless they are legal, as many as the answer, and leave the board empty.
    pub fn replay(&self, explanation: &str) -> i32 {
        let mut lines = explanation.lines();
        let answer = lines.next().and_then(|line| line.parse().ok()).expect("the answer first");
        let (mut game, mut played) = (self.clone(), 0);
        settle(&mut game.board);
        for (before, after) in lines.filter_map(|line| line.split_once(" -> ")) {
            let (left, rest) = before.split_once('[').expect("a ball in brackets");
            let (ball, right) = rest.split_once(']').expect("a closing bracket");
            assert_eq!([left, right].concat().as_bytes(), game.board, "{explanation}");
            let index = game.hand.iter().position(|&held| [held] == ball.as_bytes());
            game = game.after(index.expect("a ball from the hand"), left.len());
            assert_eq!(after.replace("(empty)", "").as_bytes(), game.board, "{explanation}");
            played += 1;
        }
        assert_eq!(if game.board.is_empty() { played } else { -1 }, answer, "{explanation}");
        answer
    }
}

/// One answer a line.
pub fn answers(input: &str, method: fn(&Game) -> i32) -> String {
    Game::parse_all(input).iter().map(|game| method(game).to_string() + "\n").collect()
}

impl Case for Game {
    const MODE: &'static str = "zuma";

    fn generate(random: &mut Random) -> Vec<Game> {
        let length = between(random, 1, 16).max(between(random, 1, 16));
        let held = between(random, 1, 5).max(between(random, 1, 5));
        vec![match between(random, 0, 5) {
            0 | 1 => Game::tricky(random, length, held),
            colours => Game::random(random, colours, length, held),
        }]
    }

    fn smaller(&self) -> Vec<Game> {
        let boards = [8, 4, 3, 2, 1].into_iter().flat_map(|length| without(&self.board, length));
        let mut games: Vec<_> = boards.map(|board| Game { board, ..self.clone() }).collect();
        games.extend(without(&self.hand, 1).map(|hand| Game { hand, ..self.clone() }));
        games.retain(|g| !g.board.is_empty() && !g.hand.is_empty() && !has_run(&g.board));
        games
    }

    fn input(games: &[Game]) -> String {
        games.iter().map(Game::line).collect()
    }

    fn reference(input: &str) -> String {
        answers(input, Game::exhaustive)
    }
}
