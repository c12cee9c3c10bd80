//! A contestant's Zuma solver, for the tests that must catch one. Its first argument names a fault, or is `right`.
//!
//! It reads a game on each line, with or without quotes. If a second argument names a form, it reads only that one, as
//! carelessly as a contestant's program does. A third argument makes it stop after so many games.

use std::collections::{HashMap, HashSet};
use std::{env, io};

/// The rows that a search has reached, each with its hand unless the fault is to forget that.
type Seen = HashSet<(Vec<u8>, Option<Vec<u8>>)>;

fn main() {
    let args: Vec<String> = env::args().collect();
    let fault = args[1].as_str();
    let most_games = args.get(3).map_or(usize::MAX, |most| most.parse().unwrap());
    let (mut seen, mut best, mut by_board) = (Seen::new(), None, HashMap::new());
    for (board, hand) in read_games(args.get(2).map_or("either", String::as_str)).into_iter().take(most_games) {
        let right = |seen: &mut Seen| breadth_first(board.as_bytes(), hand.as_bytes(), &|_, _| true, true, seen);
        let answer = match fault {
            "one-too-few" => right(&mut Seen::new()).map(|moves| moves - 1),
            "wrong-on-g" if board == "G" => right(&mut Seen::new()).map(|moves| moves - 1),
            "wrong-on-g" => right(&mut Seen::new()),
            "keeps-seen" => right(&mut seen),
            "keeps-best" => {
                best = best.into_iter().chain(right(&mut Seen::new())).min();
                best
            }
            "keeps-answers-by-board" => *by_board.entry(board.clone()).or_insert(right(&mut Seen::new())),
            _ => solve(fault, board.as_bytes(), hand.into()),
        };
        println!("{}", answer.unwrap_or(-1));
    }
}

fn read_games(form: &str) -> Vec<(String, String)> {
    let mut lines = io::stdin().lines().map(Result::unwrap);
    let (layout, count) = match form.strip_prefix("count-") {
        Some(layout) => (layout, lines.next().unwrap().parse().unwrap_or(0)),
        None => (form, usize::MAX),
    };
    let pair = |(board, hand): (&str, &str)| (board.to_string(), hand.to_string());
    let unquoted = |word: &str| word[1..word.len() - 1].to_string();
    let next_game = || {
        let line = lines.next()?;
        match layout {
            "either" => line.replace(['"', ','], "").split_once(' ').map(pair),
            "quoted" => Some(pair(line.trim_matches('"').split_once("\", \"").unwrap())),
            "plain" => line.split_once(' ').map(pair),
            "lines" => Some((line, lines.next().unwrap_or_default())),
            "quoted-lines" => Some((unquoted(&line), unquoted(&lines.next().unwrap()))),
            _ => panic!("no form is called {form}"),
        }
    };
    std::iter::from_fn(next_game).take(count).collect()
}

fn solve(fault: &str, board: &[u8], mut hand: Vec<u8>) -> Option<i32> {
    hand.sort();
    let search = |hand: &[u8], may_split: &dyn Fn(i32, u8) -> bool| {
        breadth_first(board, hand, may_split, fault != "forgets-the-hand", &mut Seen::new())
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
fn breadth_first(
    board: &[u8],
    hand: &[u8],
    may_split: &dyn Fn(i32, u8) -> bool,
    remembers_hand: bool,
    seen: &mut Seen,
) -> Option<i32> {
    let mut games = vec![(board.to_vec(), hand.to_vec())];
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
