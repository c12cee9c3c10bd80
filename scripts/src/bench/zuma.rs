//! Zuma's rows. Only the judge's largest games have a rival: exhaustive search cannot solve the longer ones.

use super::stopwatch::Stopwatch;
use super::table::{print_row, print_row_alone, Times};
use super::{agree, Rival};
use crate::references::zuma::Game;
use crate::references::{self, zuma_hard, Case, Random};
use crate::{kinds, Result};
use std::collections::HashSet;
use std::path::PathBuf;

const ARGS: &[&str] = &["--mode=zuma"];
const MEBIBYTES: usize = 256;
const LARGEST_GAMES: usize = 100_000;
const GAMES_BY_GRAMMAR: usize = 5000;
const LONG_GAMES: usize = 200;

pub fn bench(watch: &Stopwatch, rival: &Rival) -> Result<()> {
    let random = &mut Random::new(2);
    let games = largest_games(random);
    let input = &watch.runner().write("zuma.in", &Game::input(&games))?;
    let answers = watch.our_output(ARGS, input, MEBIBYTES)?;
    check_largest(&games, &answers)?;
    let (shared, start) = rivals_share(watch, rival, &games, &answers)?;
    let (ours, [theirs]) = watch.race(ARGS, input, [(&rival.program, &start)])?;

    print_row("Zuma 16/5, a case", ours.per(games.len()), rival.name, theirs / shared as f64)?;
    print_row_alone("Zuma 100/30, a case", long_games(watch, random)?)?;
    print_row_alone("Zuma, the slowest game known", slowest_game(watch)?)?;
    Ok(())
}

/// Distinct games of board 16 and hand 5. Two random games in three have no solution, and those
/// are the quickest, so most are left out: about a third of the rest are -1.
fn largest_games(random: &mut Random) -> Vec<Game> {
    let (mut seen, mut games) = (HashSet::new(), Vec::new());
    while games.len() < LARGEST_GAMES * 5 / 2 {
        let mut game = kinds::largest_game(random);
        game.hand.sort_unstable();
        if seen.insert(game.clone()) {
            games.push(game);
        }
    }
    let answers = references::run(ARGS, Game::input(&games).as_bytes()).stdout;
    let answered = games.into_iter().zip(answers.lines());
    let kept = answered.filter(|(_, answer)| *answer != "-1" || random.below(4) == 0);
    kept.map(|(game, _)| game).take(LARGEST_GAMES).collect()
}

/// Plays every win under the plain rules, and solves the first games by the plain grammar.
fn check_largest(games: &[Game], answers: &str) -> Result<()> {
    agree("Zuma 16/5", answers, &lines(games, replayed))?;
    let solved = lines(&games[..GAMES_BY_GRAMMAR], Game::by_grammar);
    agree("Zuma 16/5", &first_lines(answers, GAMES_BY_GRAMMAR), &solved)
}

/// The solver's answer, once its moves have been played.
fn replayed(game: &Game) -> i32 {
    game.replay(&game.explanation())
}

fn first_lines(text: &str, count: usize) -> String {
    text.split_inclusive('\n').take(count).collect()
}

/// The start of the batch, long enough to keep the rival busy for a second: its count and file.
fn rivals_share(watch: &Stopwatch, rival: &Rival, games: &[Game], answers: &str) -> Result<(usize, PathBuf)> {
    let mut shared = 200;
    loop {
        let text = rival.form.rewrite(&Game::input(&games[..shared]));
        let start = watch.runner().write("start.in", &text)?;
        let seconds = watch.seconds(&rival.program, &start)?;
        let ours = first_lines(answers, shared);
        agree("Zuma 16/5", &ours, &watch.last_output()?)?;
        if shared == games.len() || seconds > 1.0 {
            return Ok((shared, start));
        }
        shared = games.len().min(10 * shared);
    }
}

/// Only the wins are checked: the plain grammar needs minutes to confirm the few -1s.
fn long_games(watch: &Stopwatch, random: &mut Random) -> Result<Times> {
    let games: Vec<_> = (0..LONG_GAMES).map(|_| kinds::long_game(random)).collect();
    let input = &watch.runner().write("long.in", &Game::input(&games))?;
    let answers = watch.our_output(ARGS, input, MEBIBYTES)?;
    agree("Zuma 100/30", &answers, &lines(&games, replayed))?;
    let (ours, []) = watch.race(ARGS, input, [])?;
    Ok(ours.per(games.len()))
}

fn lines(games: &[Game], answer: impl Fn(&Game) -> i32) -> String {
    games.iter().map(|game| format!("{}\n", answer(game))).collect()
}

fn slowest_game(watch: &Stopwatch) -> Result<Times> {
    let (mut slowest, mut longest) = (PathBuf::new(), 0.0);
    for (number, (game, answer)) in zuma_hard::slowest().into_iter().enumerate() {
        let input = watch.runner().write(&format!("slow-{number}.in"), &game.line())?;
        let ours = watch.our_output(ARGS, &input, MEBIBYTES)?;
        agree(game.line().trim_end(), &ours, &answer.to_string())?;
        let seconds = watch.seconds(&watch.ours(ARGS), &input)?;
        if seconds > longest {
            (slowest, longest) = (input, seconds);
        }
    }
    let (ours, []) = watch.race(ARGS, &slowest, [])?;
    Ok(ours)
}
