//! `scripts/stress`: finds an input on which a program fails, shrinks it, and saves it.

mod golden;
mod inputs;
mod judge;
mod odds;
mod shrink;
mod vines;

use crate::options::{Mode, Options};
use crate::references::Case;
use crate::terminal::{self, excerpt};
use crate::{checkout, Result, Status, Tool};
use golden::Golden;
use judge::{Failure, Judge, Verdict};
use shrink::shrink;
use std::path::PathBuf;
use std::time::Duration;

pub const TOOL: Tool = Tool {
    name: "stress",
    help: || HELP.into(),
    flags: &["--against", "--seed", "--cases", "--timeout", "--shrink", "--message", "--save"],
    switches: &["--loose"],
    run,
};

const HELP: &str = "\
usage: scripts/stress drift|zuma|pumpkin [--against 'COMMAND'] [--seed N] [--cases N]
                      [--timeout SECONDS] [--shrink SECONDS] [--message TEXT] [--loose]
                      [--save FOLDER]

Feeds inputs to a program until it fails, then shrinks that input and saves it.

  --against 'COMMAND'  the shell command to test (default: our naive reference)
  --seed N             which inputs (default 1)
  --cases N            how many inputs (default 500)
  --timeout SECONDS    the time for one input (default 3, or 60 for the reference)
  --shrink SECONDS     the time for shrinking a failing input (default 20)
  --message TEXT       drift: the program's line for an ambiguous case
  --loose              compare words, and ignore their layout
  --save FOLDER        where a failing case goes (default: tests/cases/MODE, or drift-flags with --message)

For pumpkin it also counts the odds in one patch of 255 for every ten cases, so below 100 cases there
may be too few choices to tell. The program may seed from the clock, and may force its start, its end
and one straight character after each loop.

Exit status: 0 all passed, 1 the program failed, 2 bad usage or an I/O error.
";

fn run(options: &Options) -> Result<Status> {
    let mode = options.required_mode()?;
    let hunt = Hunt::new(options, mode)?;
    let mut status = match mode {
        Mode::Drift => hunt.try_all(inputs::drift(hunt.seed))?,
        Mode::Zuma => hunt.try_all(inputs::zuma(hunt.seed))?,
        Mode::Pumpkin => hunt.try_all(inputs::pumpkin(hunt.seed))?,
    };
    // The reference is exempt: its seed is fixed, so that a run can be repeated.
    if status == Status::Passed && mode == Mode::Pumpkin && options.text("--against").is_some() {
        status = vines::try_many(&hunt)?;
    }
    if status == Status::Passed {
        let Hunt { total, seed, .. } = hunt;
        terminal::print(&format!("all {total} inputs accepted (seed {seed})\n"))?;
    }
    Ok(status)
}

struct Hunt {
    seed: u64,
    total: u64,
    shrink_time: Duration,
    folder: PathBuf,
    judge: Judge,
}

impl Hunt {
    fn new(options: &Options, mode: Mode) -> Result<Hunt> {
        let folder = match (options.text("--save"), options.text("--message")) {
            (Some(folder), _) => folder.into(),
            (None, Some(_)) => checkout().join("tests/cases/drift-flags"),
            (None, None) => checkout().join("tests/cases").join(mode.name()),
        };
        Ok(Hunt {
            seed: options.number("--seed")?.unwrap_or(1),
            total: options.number("--cases")?.unwrap_or(500),
            shrink_time: options.seconds("--shrink", 20)?,
            folder,
            judge: Judge::new(options, mode)?,
        })
    }

    fn try_all<C: Case>(&self, inputs: impl Iterator<Item = Vec<C>>) -> Result<Status> {
        let progress_step = (self.total / 10).clamp(1, 100);
        for (number, cases) in (1..=self.total).zip(inputs) {
            if self.try_input(number, cases)? == Status::Failed {
                return Ok(Status::Failed);
            }
            if number % progress_step == 0 {
                terminal::note(&format!("{number} of {} accepted", self.total));
            }
        }
        Ok(Status::Passed)
    }

    fn try_input<C: Case>(&self, number: u64, cases: Vec<C>) -> Result<Status> {
        let heading = format!("input {number} of {} fails", self.total.max(number));
        match self.judge.verdict(&cases)? {
            Verdict::Accepted => return Ok(Status::Passed),
            Verdict::NeedsFlags { report } => show_failure(&format!("{heading}: {report}")),
            Verdict::Failed(failure) => {
                let summary = failure.report.lines().next().unwrap_or_default();
                terminal::note(&format!("{heading}: {summary}\nshrinking it"));
                let (cases, failure) = shrink(&self.judge, cases, failure, self.shrink_time)?;
                let golden = Golden::new::<C>(self.judge.input(&cases), self.judge.message());
                show_failure(&describe(&golden, &failure));
                let name = format!("stress-seed-{}-input-{number}", self.seed);
                let path = golden
                    .save(&self.folder, &name)
                    .map_err(|cause| format!("cannot save the case in {:?}: {cause}", self.folder))?;
                show_failure(&format!("saved as {}\n", path.display()));
            }
        }
        Ok(Status::Failed)
    }
}

fn describe(golden: &Golden, failure: &Failure) -> String {
    let mut text = format!("smallest failing input:\n{}{}", golden.input(), failure.report);
    text += &format!("\nthe program's output:\n{}", excerpt(&failure.output));
    if !failure.errors.is_empty() {
        text += &format!("its standard error:\n{}", excerpt(&failure.errors));
    }
    let answer = excerpt(golden.answer());
    text += &match golden.explanation() {
        Some(why) => format!("the right answer:\n{answer}why:\n{}", excerpt(why)),
        None => format!("one right answer:\n{answer}"),
    };
    text
}

/// A closed pipe must neither keep the case from being saved nor turn the status into 0.
fn show_failure(text: &str) {
    let _ = terminal::print(&terminal::escaped(text));
}
