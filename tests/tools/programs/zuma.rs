//! A contestant's Zuma solver, for the tests that must catch one. Its argument names a fault, or is `right`.

use std::collections::HashSet;
use std::{env, io};

fn main() {
    let fault = env::args().nth(1).unwrap();
    for line in io::stdin().lines() {
        let line = line.unwrap().replace(['"', ','], "");
        let (board, hand) = line.split_once(' ').unwrap();
        println!("{}", solve(&fault, board.as_bytes(), hand.into()).unwrap_or(-1));
    }
}

fn solve(fault: &str, board: &[u8], mut hand: Vec<u8>) -> Option<i32> {
    hand.sort();
    let search = |hand: &[u8], may_split: &dyn Fn(i32, u8) -> bool| {
        breadth_first(board, hand, may_split, fault != "forgets-the-hand")
    };
    match fault {
        "right" | "forgets-the-hand" => search(&hand, &|_, _| true),
        "never-splits" => search(&hand, &|_, _| false),
        "splits-as-a-fallback" => search(&hand, &|_, _| false).or_else(|| search(&hand, &|_, _| true)),
        "splits-only-at-first" => search(&hand, &|turn, _| turn == 1),
        "keeps-single-balls" => search(&hand, &|_, ball| hand.iter().filter(|&&held| held == ball).count() > 1),
        "drops-absent-colours" => {
            hand.retain(|ball| board.contains(ball));
            search(&hand, &|_, _| true)
        }
        _ => panic!("no fault is called {fault}"),
    }
}

/// Puts a ball before one of its colour, or inside a pair if `may_split` allows that on this turn and with this ball.
fn breadth_first(board: &[u8], hand: &[u8], may_split: &dyn Fn(i32, u8) -> bool, remembers_hand: bool) -> Option<i32> {
    let mut games = vec![(board.to_vec(), hand.to_vec())];
    let mut seen = HashSet::new();
    for turn in 1..=hand.len() as i32 {
        for (row, hand) in std::mem::take(&mut games) {
            for (index, &ball) in hand.iter().enumerate() {
                for place in 0..row.len() {
                    let is_in_pair = place > 0 && row[place - 1] == row[place];
                    if !(row[place] == ball || is_in_pair && may_split(turn, ball)) {
                        continue;
                    }
                    let row = settled([&row[..place], &[ball], &row[place..]].concat());
                    let hand = [&hand[..index], &hand[index + 1..]].concat();
                    if row.is_empty() {
                        return Some(turn);
                    }
                    if !hand.is_empty() && seen.insert((row.clone(), remembers_hand.then(|| hand.clone()))) {
                        games.push((row, hand));
                    }
                }
            }
        }
    }
    None
}

fn settled(mut row: Vec<u8>) -> Vec<u8> {
    while let Some(start) = row.windows(3).position(|three| three[0] == three[1] && three[1] == three[2]) {
        let length = row[start..].iter().take_while(|&&ball| ball == row[start]).count();
        row.drain(start..start + length);
    }
    row
}
