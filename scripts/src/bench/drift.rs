//! Drift's rows: five families of cases, two untidy files, and a file of a judge's size.

use super::stopwatch::{self, Stopwatch};
use super::table::{print_row, Times};
use super::{agree, Rival};
use crate::kinds;
use crate::program::{is_installed, Program};
use crate::references::drift::Scene;
use crate::references::Case;
use crate::runner::Runner;
use crate::{checkout, terminal, Result};
use std::env;
use std::process::Command;

const MEBIBYTES: usize = 32;

/// A kind of case, and enough of them to make the start of a process a small part of the time.
struct Family {
    kind: &'static str,
    cases: usize,
}

const LARGEST: Family = Family::new("largest", 100_000);
const JUDGE: Family = Family::new("judge", 200_000);
const HIDDEN: Family = Family::new("hidden", 200_000);
const TINY: Family = Family::new("tiny", 500_000);
const WIDE: Family = Family::new("wide", 20_000);
const JUDGE_FILE: Family = Family::new("largest", 50);

impl Family {
    const fn new(kind: &'static str, cases: usize) -> Family {
        Family { kind, cases }
    }

    fn name(&self) -> String {
        format!("Drift, {} {} cases", self.cases, self.kind)
    }

    /// What `scripts/generate` prints for this kind and count.
    fn input(&self) -> String {
        let kind = kinds::named(&kinds::DRIFT, self.kind).expect("a kind of Drift case");
        let scenes: Vec<_> = kind.cases(1).take(self.cases).collect();
        Scene::input(&scenes)
    }
}

/// Builds `scripts/drift_plain.cpp`, if there is a compiler.
pub fn plain_solver(runner: &Runner) -> Result<Option<Program>> {
    let compiler = env::var("CXX").unwrap_or_else(|_| "c++".into());
    if !is_installed(&compiler) {
        terminal::note(&format!("note: there is no {compiler:?}, so Drift's rival is the naive one"));
        return Ok(None);
    }
    let (source, program) = (checkout().join("scripts/drift_plain.cpp"), runner.path("plain"));
    let mut compile = Command::new(compiler);
    compile.args(["-O2", "-std=c++11", "-o"]).arg(&program).arg(source);
    stopwatch::build(&mut compile)?;
    Ok(Some(Program::new(program, &[])))
}

pub fn bench(watch: &Stopwatch, rival: &Rival) -> Result<()> {
    families(watch, rival)?;
    untidy_files(watch)?;
    judge_file(watch, rival)
}

fn families(watch: &Stopwatch, rival: &Rival) -> Result<()> {
    let mut races = Vec::new();
    for family in [LARGEST, JUDGE, HIDDEN, TINY] {
        races.push(race_family(watch, rival, &family)?);
    }
    match race_family(watch, rival, &WIDE) {
        Ok(race) => races.push(race),
        // A program that was written for the judge need not cope with these.
        Err(error) if rival.is_users => terminal::note(&format!("note: no wide cases: {error}")),
        Err(error) => return Err(error),
    }
    let ours = Times {
        cargo: geometric_mean(races.iter().map(|(ours, _)| ours.cargo)),
        bare: geometric_mean(races.iter().map(|(ours, _)| ours.bare)),
    };
    let theirs = geometric_mean(races.iter().map(|&(_, theirs)| theirs));
    let work = format!("Drift, geometric mean of those {}", races.len());
    Ok(print_row(&work, ours, rival.name, theirs)?)
}

/// Prints the family's row, and returns our times and the rival's.
fn race_family(watch: &Stopwatch, rival: &Rival, family: &Family) -> Result<(Times, f64)> {
    let input = &watch.runner().write("drift.in", &family.input())?;
    let answers = watch.our_output(&[], input, MEBIBYTES)?;
    agree(&family.name(), &answers, &watch.output(&rival.program, input)?)?;
    let (ours, [theirs]) = watch.race(&[], input, [(&rival.program, input)])?;
    print_row(&family.name(), ours, rival.name, theirs)?;
    Ok((ours, theirs))
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.product::<f64>().powf(count.recip())
}

/// The clean file's answers are those that its family has checked.
fn untidy_files(watch: &Stopwatch) -> Result<()> {
    let text = JUDGE.input();
    let clean = &watch.runner().write("clean.in", &text)?;
    let answers = watch.our_output(&[], clean, MEBIBYTES)?;
    for (name, line_end) in [("CRLF", "\r\n"), ("trailing spaces", " \n")] {
        let work = format!("Drift, the judge cases with {name}");
        let input = &watch.runner().write("drift.in", &text.replace('\n', line_end))?;
        agree(&work, &watch.our_output(&[], input, MEBIBYTES)?, &answers)?;
        let (ours, [when_clean]) = watch.race(&[], input, [(&watch.ours(&[]), clean)])?;
        print_row(&work, ours, "ours, the clean file", when_clean)?;
    }
    Ok(())
}

fn judge_file(watch: &Stopwatch, rival: &Rival) -> Result<()> {
    let (runner, work) = (watch.runner(), JUDGE_FILE.name());
    let source = runner.write("empty.rs", "fn main() {}")?;
    let empty = Program::new(stopwatch::rustc(&source, runner.path("empty"))?, &[]);
    let input = &runner.write("drift.in", &JUDGE_FILE.input())?;
    let answers = watch.our_output(&[], input, MEBIBYTES)?;
    agree(&work, &answers, &watch.output(&rival.program, input)?)?;
    let (ours, [theirs, nothing]) = watch.race(&[], input, [(&rival.program, input), (&empty, input)])?;
    print_row(&work, ours, rival.name, theirs)?;
    Ok(print_row(&work, ours, "empty Rust program", nothing)?)
}
