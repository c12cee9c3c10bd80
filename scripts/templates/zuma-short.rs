// Zuma, for a judge. Bad input ends the run in silence, with status 2.

use balls::{colour_of, Colour};
use search::Solver;
use std::io::{self, Write};

const MAX_BOARD: usize = 100;
const MAX_HAND: usize = 30;

fn main() {
    std::process::exit(if solve_all().is_some() { 0 } else { 2 });
}

fn solve_all() -> Option<()> {
    let mut words = io::stdin().lines().map_while(Result::ok).flat_map(split);
    let mut solver = Solver::default();
    while let Some(word) = words.next() {
        let board = balls(&word, MAX_BOARD)?;
        let hand = balls(&words.next()?, MAX_HAND)?;
        let moves = solver.fewest_moves(&board, &hand);
        writeln!(io::stdout(), "{}", moves.map_or(-1, |moves| moves as isize)).ok()?;
    }
    Some(())
}

/// The words of `"WRRBBW", "RBW"` or `WRRBBW RBW`.
fn split(line: String) -> Vec<String> {
    let line = line.replace(',', " ");
    let words = line.split_whitespace();
    words.map(|word| word.trim_matches('"').into()).collect()
}

fn balls(word: &str, most: usize) -> Option<Vec<Colour>> {
    let balls: Option<Vec<Colour>> = word.bytes().map(colour_of).collect();
    balls.filter(|balls| balls.len() <= most)
}
