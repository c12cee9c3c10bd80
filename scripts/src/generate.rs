//! `scripts/generate`: prints a test file.

use crate::kinds::{self, list, Kind};
use crate::options::{Mode, Options};
use crate::references::drift::Scene;
use crate::references::{Case, Random};
use crate::{terminal, Result, Status, Tool};
use std::io::{self, BufWriter, Write};

pub const TOOL: Tool = Tool { name: "generate", help, flags: &["--seed", "--cases", "--kind"], switches: &[], run };

const JUDGE_DRIFT_CASES: u64 = 50;

fn help() -> String {
    format!(
        "\
usage: scripts/generate drift|zuma|pumpkin [--seed N] [--cases N] [--kind KIND]

Prints a test file in the judge's format.

  --seed N     which file (default 1)
  --cases N    how many cases (default: the most that a judge sends, 50 for drift, or else 1)
  --kind KIND  which kind of case (default mixed)

drift kinds:
{}
zuma kinds:
{}
pumpkin kinds:
{}",
        list(&kinds::DRIFT),
        list(&kinds::ZUMA),
        list(&kinds::PUMPKIN)
    )
}

fn run(options: &Options) -> Result<Status> {
    let mode = options.required_mode()?;
    let random = &mut Random::new(options.number("--seed")?.unwrap_or(1));
    let cases = options.number("--cases")?;
    let out = &mut BufWriter::new(io::stdout().lock());
    match mode {
        Mode::Drift => write_drift(out, chosen(options, &kinds::DRIFT)?, cases, random)?,
        Mode::Zuma => write_lines(out, chosen(options, &kinds::ZUMA)?, cases, random)?,
        Mode::Pumpkin => write_lines(out, chosen(options, &kinds::PUMPKIN)?, cases, random)?,
    }
    out.flush()?;
    Ok(Status::Passed)
}

fn chosen<'a, C: Case>(options: &Options, kinds: &'a [Kind<C>]) -> Result<&'a Kind<C>> {
    let name = options.text("--kind").unwrap_or("mixed");
    let unknown = || format!("{} has no kind {name:?}, only:\n{}", C::MODE, list(kinds));
    Ok(kinds::named(kinds, name).ok_or_else(unknown)?)
}

fn write_drift(out: &mut impl Write, kind: &Kind<Scene>, cases: Option<u64>, random: &mut Random) -> io::Result<()> {
    let cases = cases.unwrap_or(JUDGE_DRIFT_CASES);
    if !(1..=JUDGE_DRIFT_CASES).contains(&cases) {
        terminal::note(&format!("note: a judge sends 1 to {JUDGE_DRIFT_CASES} cases"));
    }
    writeln!(out, "{cases}")?;
    for _ in 0..cases {
        write!(out, "{}", kind.case(random).puzzle().text())?;
    }
    Ok(())
}

/// Writes cases that need no count above them.
fn write_lines<C: Case>(
    out: &mut impl Write,
    kind: &Kind<C>,
    cases: Option<u64>,
    random: &mut Random,
) -> io::Result<()> {
    for _ in 0..cases.unwrap_or(1) {
        write!(out, "{}", C::input(&[kind.case(random)]))?;
    }
    Ok(())
}
