//! `scripts/bench`: the workloads. Each checks the answers before it times anything.

use crate::options::{Mode, Options};
use crate::program::Program;
use crate::support::drift::Scene;
use crate::support::pumpkin::{self, Count};
use crate::support::zuma::Game;
use crate::support::{self, between, pick, zuma_hard, Case, Random};
use crate::timing::{print_heading, print_row, Stopwatch, Times};
use crate::Result;
use std::collections::HashSet;
use std::time::Duration;

pub const USAGE: &str = "usage: scripts/bench [drift|zuma|pumpkin] [--against 'COMMAND']";

pub const TOOL: crate::Tool = crate::Tool {
    name: "bench",
    help: || format!("{USAGE}\n"),
    flags: &["--against"],
    switches: &[],
    run,
};

fn run(options: &Options) -> Result<crate::Status> {
    let against: Option<String> = options.text("--against").map(Into::into);
    if against.is_some() && options.mode()?.is_none() {
        return Err("--against needs the mode that the command solves".into());
    }
    let name = if against.is_some() { "rival" } else { "naive" };
    let watch = &Stopwatch::new()?;
    print_heading()?;
    for (mode, bench) in Mode::ALL.into_iter().zip([drift, zuma, pumpkin]) {
        if options.mode()?.map_or(true, |chosen| chosen == mode) {
            bench(watch, &Program::rival(against.clone(), mode.name())?, name)?;
        }
    }
    Ok(crate::Status::Passed)
}

fn agree(input: &str, ours: &str, theirs: &str) -> Result<()> {
    if ours.lines().eq(theirs.lines()) {
        return Ok(());
    }
    let line = 1 + ours
        .lines()
        .zip(theirs.lines())
        .take_while(|(a, b)| a == b)
        .count();
    Err(
        format!("answers to {input} differ at line {line}; scripts/stress finds a small case")
            .into(),
    )
}

fn drift(watch: &Stopwatch, rival: &Program, name: &str) -> Result<()> {
    let random = &mut Random::new(1);
    for (count, rounds) in [(200_000, 5), (50, 300)] {
        let work = format!("Drift, {count} cases of 10x10, 26 objects");
        let scenes: Vec<_> = (0..count)
            .map(|_| Scene::random(random, 10, 10, 26))
            .collect();
        let input = &watch.scratch.write("drift.in", &Scene::input(&scenes))?;
        agree(
            &work,
            &watch.our_output(&[], input, 32)?,
            &watch.output(rival, input)?,
        )?;
        let times = watch.race(
            rounds,
            (&[], input),
            &[(rival, input), (&watch.empty, input)],
        )?;
        print_row(&work, &times, 1, (name, times.others[0]))?;
        if count == 50 {
            print_row(&work, &times, 1, ("empty Rust program", times.others[1]))?;
        }
    }
    Ok(())
}

const ZUMA: &[&str] = &["--mode=zuma"];

/// Distinct games of board 16 and hand 5. Two random games in three have no solution, and those are the quickest, so
/// most are left out: about a third of the rest are -1.
fn judge_games(random: &mut Random) -> Vec<Game> {
    let (mut seen, mut games) = (HashSet::new(), Vec::new());
    while games.len() < 250_000 {
        let colours = pick(random, &[2, 3, 3, 3, 4, 4, 5]);
        let mut game = Game::random(random, colours, 16, 5);
        game.hand.sort_unstable();
        games.extend(seen.insert(game.clone()).then_some(game));
    }
    let answers = support::run(ZUMA, Game::input(&games).as_bytes()).stdout;
    let kept = games
        .into_iter()
        .zip(answers.lines())
        .filter(|(_, answer)| *answer != "-1" || random.below(4) == 0);
    kept.map(|(game, _)| game).take(100_000).collect()
}

fn zuma(watch: &Stopwatch, rival: &Program, name: &str) -> Result<()> {
    let random = &mut Random::new(2);
    let games = judge_games(random);
    let input = &watch.scratch.write("zuma.in", &Game::input(&games))?;
    let answers = watch.our_output(ZUMA, input, 256)?;

    // The rival gets the start of the batch: enough to keep it busy for a second or more.
    let form = rival.zuma_form(&watch.scratch, Duration::from_secs(60))?;
    let mut shared = 200;
    let start = &loop {
        let start = watch
            .scratch
            .write("start.in", &form(&Game::input(&games[..shared])))?;
        let ours: String = answers.split_inclusive('\n').take(shared).collect();
        let (seconds, theirs) = watch.timed_output(rival, &start)?;
        agree("Zuma 16/5", &ours, &theirs)?;
        if shared == games.len() || seconds > 1.0 {
            break start;
        }
        shared = games.len().min(10 * shared);
    };
    let times = watch.race(3, (ZUMA, input), &[(rival, start)])?;
    let small_case = (
        &*format!("{name}, a 16/5 case"),
        times.others[0] / shared as f64,
    );
    print_row("Zuma 16/5, a case", &times, games.len(), small_case)?;

    let mut long_game = |_| {
        let colours = between(random, 3, 5);
        Game::random(random, colours, 100, 30)
    };
    let games: Vec<_> = (0..200).map(&mut long_game).collect();
    print_row(
        "Zuma 100/30, a case",
        &time_long_games(watch, &games, 3)?,
        games.len(),
        small_case,
    )?;

    for family in zuma_hard::FAMILIES {
        let mut slowest = (0.0, Vec::new());
        for game in zuma_hard::games(family, random, 50) {
            let seconds = time_long_games(watch, std::slice::from_ref(&game), 1)?.ours;
            slowest = if seconds > slowest.0 {
                (seconds, vec![game])
            } else {
                slowest
            };
        }
        let times = time_long_games(watch, &slowest.1, 3)?;
        print_row(
            &format!("Zuma 100/30, slowest: {family}"),
            &times,
            1,
            small_case,
        )?;
    }
    Ok(())
}

/// No reference can solve these, so the check is to replay the moves behind each answer.
fn time_long_games(watch: &Stopwatch, games: &[Game], rounds: usize) -> Result<Times> {
    let input = &watch.scratch.write("long.in", &Game::input(games))?;
    let replayed = |game: &Game| game.replay(&game.explanation()).to_string() + "\n";
    let replayed: String = games.iter().map(replayed).collect();
    agree(
        "Zuma 100/30",
        &watch.our_output(ZUMA, input, 256)?,
        &replayed,
    )?;
    watch.race(rounds, (ZUMA, input), &[])
}

fn pumpkin(watch: &Stopwatch, rival: &Program, name: &str) -> Result<()> {
    const ARGS: &[&str] = &["--mode=pumpkin", "--seed=3"];
    let prepare = |n: usize, patches: usize| -> Result<_> {
        let text = Count::input(&vec![Count(n); patches]);
        let input = watch.scratch.write(&format!("{n}x{patches}.in"), &text)?;
        let output = watch.our_output(ARGS, &input, 32)?;
        pumpkin::check_all(&text, &output);
        Ok((input, output))
    };
    let (small, small_output) = prepare(255, 2000)?;
    let (few, _) = prepare(255, 100)?;
    pumpkin::check_all(
        &Count::input(&vec![Count(255); 100]),
        &watch.output(rival, &few)?,
    );
    let copy = watch.scratch.write("copy", &small_output)?;
    let cat = Program::new("cat".as_ref(), &[]);
    let times = watch.race(9, (ARGS, &small), &[(rival, &few), (&cat, &copy)])?;
    print_row(
        "Pumpkin n = 255, a patch",
        &times,
        2000,
        (name, times.others[0] / 100.0),
    )?;
    print_row(
        "Pumpkin n = 255, a patch",
        &times,
        2000,
        ("cat", times.others[1] / 2000.0),
    )?;

    let ours = watch.cargo_build(ARGS);
    for (n, patches) in [(2550, 100), (10_000, 10)] {
        let (input, output) = prepare(n, patches)?;
        let times = watch.race(9, (ARGS, &input), &[(&ours, &small)])?;
        let at_255 = (
            "ours at n = 255",
            times.others[0] / small_output.len() as f64,
        );
        print_row(
            &format!("Pumpkin n = {n}, a byte"),
            &times,
            output.len(),
            at_255,
        )?;
    }
    Ok(())
}
