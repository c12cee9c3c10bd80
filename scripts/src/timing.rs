//! Builds the solver both ways, times it beside other programs, and prints the table.

use crate::program::{root, Program, Scratch};
use crate::Result;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The best times of one workload, in seconds.
pub struct Times {
    pub ours: f64,
    /// The build that a judge makes.
    pub bare: f64,
    pub others: Vec<f64>,
}

pub struct Stopwatch {
    pub scratch: Scratch,
    pub empty: Program,
    builds: [PathBuf; 2],
}

impl Stopwatch {
    pub fn new() -> Result<Stopwatch> {
        let (root, scratch) = (root(), Scratch::new()?);
        let (bare, empty) = (scratch.path("bare"), scratch.path("empty"));
        let cargo = ["build", "--release", "--quiet", "--target-dir", "target"];
        build(Command::new("cargo").args(cargo).current_dir(&root))?;
        let nothing = scratch.write("empty.rs", "fn main() {}")?;
        for (source, program) in [(root.join("src/main.rs"), &bare), (nothing, &empty)] {
            build(
                Command::new("rustc")
                    .arg("-O")
                    .arg(source)
                    .arg("-o")
                    .arg(program),
            )?;
        }
        let builds = [root.join("target/release/puzzles"), bare];
        Ok(Stopwatch {
            scratch,
            empty: Program::new(&empty, &[]),
            builds,
        })
    }

    pub fn cargo_build(&self, args: &[&str]) -> Program {
        Program::new(&self.builds[0], args)
    }

    /// What both builds print. They must agree and, on Linux, stay within `mebibytes`.
    pub fn our_output(&self, args: &[&str], input: &Path, mebibytes: usize) -> Result<String> {
        let limit = format!("ulimit -v {}", mebibytes << 10);
        let limit = if cfg!(target_os = "linux") {
            &limit
        } else {
            ":"
        };
        let output = |build| self.output(&Program::new(build, args).after(limit), input);
        let (cargo, bare) = (output(&self.builds[0])?, output(&self.builds[1])?);
        (cargo == bare)
            .then_some(cargo)
            .ok_or_else(|| "the two builds disagree".into())
    }

    pub fn output(&self, program: &Program, input: &Path) -> Result<String> {
        Ok(self.timed_output(program, input)?.1)
    }

    pub fn timed_output(&self, program: &Program, input: &Path) -> Result<(f64, String)> {
        let output = self.scratch.path("output");
        Ok((program.time(input, &output)?, fs::read_to_string(output)?))
    }

    /// Runs both builds and the `others` in turn, `rounds` times over.
    pub fn race(
        &self,
        rounds: usize,
        (args, input): (&[&str], &Path),
        others: &[(&Program, &Path)],
    ) -> Result<Times> {
        let ours = [0, 1].map(|build| Program::new(&self.builds[build], args));
        let runners = [&[(&ours[0], input), (&ours[1], input)], others].concat();
        let mut best = vec![f64::INFINITY; runners.len()];
        for _ in 0..rounds {
            for (best, (program, input)) in best.iter_mut().zip(&runners) {
                *best = best.min(program.time(input, &self.scratch.path("output"))?);
            }
        }
        Ok(Times {
            ours: best[0],
            bare: best[1],
            others: best.split_off(2),
        })
    }
}

fn build(command: &mut Command) -> Result<()> {
    command
        .status()?
        .success()
        .then_some(())
        .ok_or_else(|| format!("{command:?} failed").into())
}

pub fn print_heading() -> io::Result<()> {
    print_cells([
        "Work",
        "Ours",
        "rustc -O",
        "Compared with",
        "Its time",
        "Ours is",
    ])?;
    print_cells(["---"; 6])
}

/// One row. Our times are divided by `units`; the other's time is already per unit.
pub fn print_row(
    work: &str,
    times: &Times,
    units: usize,
    (other, theirs): (&str, f64),
) -> io::Result<()> {
    let ours = times.ours / units as f64;
    let ratio = match theirs / ours {
        ratio if ratio >= 100.0 => format!("{ratio:.0}x faster"),
        ratio if ratio >= 1.0 => format!("{ratio:.2}x faster"),
        ratio => format!("{:.2}x its time", ratio.recip()),
    };
    let bare = format!("{:.2}x", times.bare / times.ours);
    print_cells([
        work,
        &duration(ours),
        &bare,
        other,
        &duration(theirs),
        &ratio,
    ])
}

fn print_cells([work, ours, bare, other, theirs, ratio]: [&str; 6]) -> io::Result<()> {
    writeln!(
        io::stdout(),
        "| {work:44} | {ours:>9} | {bare:>8} | {other:20} | {theirs:>9} | {ratio:15} |"
    )
}

fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let (size, unit) = units
        .into_iter()
        .find(|unit| seconds >= unit.0)
        .unwrap_or((1e-9, "ns"));
    format!("{:.2} {unit}", seconds / size)
}
