//! `scripts/stress`: finds an input on which a program fails, shrinks it, and saves it.

use crate::options::Options;
use crate::program::{root, Program, Scratch};
use crate::support::drift::{Scene, MESSAGE};
use crate::support::pumpkin::{self, Count};
use crate::support::zuma::Game;
use crate::support::{self, without, Case, Random};
use crate::Result;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

pub const USAGE: &str = "\
usage: scripts/stress drift|zuma|pumpkin [--against 'COMMAND'] [--seed N] [--cases N]
                      [--timeout SECONDS] [--message TEXT] [--save FOLDER]";

pub const TOOL: crate::Tool = crate::Tool {
    name: "stress",
    help: || format!("{USAGE}\n"),
    flags: &[
        "--against",
        "--seed",
        "--cases",
        "--timeout",
        "--message",
        "--save",
    ],
    switches: &[],
    run,
};

fn run(options: &Options) -> Result<crate::Status> {
    match options.word() {
        Some("drift") => stress::<Scene>(options),
        Some("zuma") => stress::<Game>(options),
        Some("pumpkin") => stress::<Count>(options),
        _ => Err(USAGE.into()),
    }
}

fn stress<C: Case>(options: &Options) -> Result<crate::Status> {
    let seed = options.number("--seed")?.unwrap_or(1);
    let total = options.number("--cases")?.unwrap_or(500_u64);
    let judge = Judge::new(options, C::MODE)?;
    let usual = if judge.message.is_some() {
        "drift-flags"
    } else {
        C::MODE
    };
    let folder = options
        .text("--save")
        .map(PathBuf::from)
        .unwrap_or_else(|| root().join("tests/cases").join(usual));
    let random = &mut Random::new(seed);
    for number in 1..=total {
        let cases = C::generate(random);
        if let Some(fault) = judge.fault(&cases)? {
            eprintln!("input {number} of {total} fails: {fault}\nshrinking it");
            let (cases, fault) = shrink(&judge, cases, fault)?;
            let input = (judge.form)(&C::input(&cases));
            let name = format!("stress-seed-{seed}-input-{number}");
            let saved = save::<C>(folder, &name, &input, judge.message.as_deref())?;
            println!(
                "smallest failing input:\n{input}{fault}\nsaved as {}",
                saved.display()
            );
            return Ok(crate::Status::Failed);
        }
        if number % (total / 10).clamp(1, 100) == 0 {
            eprintln!("{number} of {total} accepted");
        }
    }
    println!("all {total} inputs accepted (seed {seed})");
    Ok(crate::Status::Passed)
}

struct Judge {
    program: Program,
    limit: Duration,
    message: Option<String>,
    form: fn(&str) -> String,
    scratch: Scratch,
}

impl Judge {
    fn new(options: &Options, mode: &str) -> Result<Judge> {
        let against: Option<String> = options.text("--against").map(Into::into);
        let message = options.text("--message").map(String::from);
        if message.is_some() && (mode != "drift" || against.is_none()) {
            return Err("--message is only for drift with --against".into());
        }
        let limit = options.timeout(if against.is_some() { 3 } else { 60 })?;
        let scratch = Scratch::new()?;
        let program = Program::rival(against, mode)?;
        let form = if mode == "zuma" {
            program.zuma_form(&scratch, limit)?
        } else {
            str::to_string
        };
        Ok(Judge {
            program,
            limit,
            message,
            form,
            scratch,
        })
    }

    /// What the program does wrong on these cases, if anything.
    fn fault<C: Case>(&self, cases: &[C]) -> Result<Option<String>> {
        let input = self
            .scratch
            .write("input", &(self.form)(&C::input(cases)))?;
        let output = self.scratch.path("output");
        if let Some(fault) = self.program.fault(&input, &output, self.limit)? {
            return Ok(Some(fault));
        }
        let (input, output) = (input.to_string_lossy(), output.to_string_lossy());
        let mut args = vec!["--mode", C::MODE, "--check", &input, &output];
        args.extend(self.message.iter().flat_map(|text| ["--message", text]));
        let verdict = support::run(&args, std::io::empty());
        let reason = verdict.stderr.trim_start_matches("puzzles: ").trim_end();
        match verdict.status {
            0 => Ok(None),
            1 => Ok(Some(reason.into())),
            _ => Err(reason.into()),
        }
    }
}

/// Drops cases, then simplifies them, for as long as the program keeps failing.
fn shrink<C: Case>(judge: &Judge, cases: Vec<C>, fault: String) -> Result<(Vec<C>, String)> {
    let lengths = [cases.len() - 1, cases.len() / 2, 1];
    let lengths = lengths
        .into_iter()
        .filter(|length| (1..cases.len()).contains(length));
    let mut candidates: Vec<_> = lengths.flat_map(|length| without(&cases, length)).collect();
    for (index, case) in cases.iter().enumerate() {
        let replaced = |smaller| [&cases[..index], &[smaller], &cases[index + 1..]].concat();
        candidates.extend(case.smaller().into_iter().map(replaced));
    }
    for candidate in candidates {
        if let Some(fault) = judge.fault(&candidate)? {
            return shrink(judge, candidate, fault);
        }
    }
    Ok((cases, fault))
}

/// Writes a golden case, whose answer comes from the naive reference. It never overwrites one.
fn save<C: Case>(
    folder: PathBuf,
    name: &str,
    input: &str,
    message: Option<&str>,
) -> Result<PathBuf> {
    fs::create_dir_all(&folder)?;
    let names = (1..).map(|copy| {
        if copy == 1 {
            name.into()
        } else {
            format!("{name}-{copy}")
        }
    });
    let mut paths = names.map(|name| folder.join(name + ".in"));
    let free = |path: &PathBuf| fs::read_to_string(path).map_or(true, |old| old == input);
    let path = paths.find(free).ok_or("no free name")?;
    let answer = if C::MODE == "pumpkin" {
        let picture = support::run(&["--mode=pumpkin", "--seed=1"], input.as_bytes()).stdout;
        pumpkin::check_all(input, &picture);
        fs::write(path.with_extension("args"), "--seed 1\n")?;
        picture
    } else if let Some(message) = message {
        fs::write(
            path.with_extension("args"),
            format!("--message \"{}\"\n", message.replace('"', "\"\"")),
        )?;
        C::reference(input).replace(MESSAGE, message)
    } else {
        C::reference(input)
    };
    fs::write(path.with_extension("out"), answer)?;
    fs::write(&path, input)?;
    Ok(path)
}
