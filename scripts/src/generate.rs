//! `scripts/generate`: prints a test file.

use crate::kinds::{self, Kind};
use crate::options::{Mode, Options};
use crate::support::{Case, Random};
use crate::{terminal, Result, Status, Tool};
use std::io::{self, BufWriter, Write};

pub const TOOL: Tool = Tool {
    name: "generate",
    help,
    flags: &["--seed", "--cases", "--kind"],
    switches: &[],
    run,
};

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

fn list<C>(kinds: &[Kind<C>]) -> String {
    let line = |kind: &Kind<C>| format!("  {:12} {}\n", kind.name, kind.about);
    kinds.iter().map(line).collect()
}

fn run(options: &Options) -> Result<Status> {
    let mode = options.required_mode()?;
    let random = &mut Random::new(options.number("--seed")?.unwrap_or(1));
    let cases = options.number("--cases")?;
    let mut out = BufWriter::new(io::stdout().lock());
    match mode {
        Mode::Drift => {
            let scene = chosen(options, &kinds::DRIFT)?;
            let cases = cases.unwrap_or(JUDGE_DRIFT_CASES);
            if !(1..=JUDGE_DRIFT_CASES).contains(&cases) {
                terminal::note(&format!(
                    "note: a judge sends 1 to {JUDGE_DRIFT_CASES} cases"
                ));
            }
            writeln!(out, "{cases}")?;
            for _ in 0..cases {
                write!(out, "{}", scene(random).puzzle().text())?;
            }
        }
        Mode::Zuma => write_lines(&mut out, chosen(options, &kinds::ZUMA)?, cases, random)?,
        Mode::Pumpkin => write_lines(&mut out, chosen(options, &kinds::PUMPKIN)?, cases, random)?,
    }
    out.flush()?;
    Ok(Status::Passed)
}

fn chosen<C: Case>(options: &Options, kinds: &[Kind<C>]) -> Result<fn(&mut Random) -> C> {
    let name = options.text("--kind").unwrap_or("mixed");
    match kinds.iter().find(|kind| kind.name == name) {
        Some(kind) => Ok(kind.case),
        None => Err(format!("{} has no kind {name:?}, only:\n{}", C::MODE, list(kinds)).into()),
    }
}

/// Writes cases that need no count above them.
fn write_lines<C: Case>(
    out: &mut impl Write,
    case: fn(&mut Random) -> C,
    cases: Option<u64>,
    random: &mut Random,
) -> io::Result<()> {
    for _ in 0..cases.unwrap_or(1) {
        write!(out, "{}", C::input(&[case(random)]))?;
    }
    Ok(())
}
