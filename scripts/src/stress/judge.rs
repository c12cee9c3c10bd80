//! Runs the program under test on one input, and has `puzzles --check` judge its output.

use crate::form::Form;
use crate::options::{Mode, Options};
use crate::probe::{Choice, Probe, SECONDS_FOR_A_GAME};
use crate::program::{is_installed, quote, Program};
use crate::references::zuma::Game;
use crate::references::{self, Case};
use crate::runner::{Ending, Runner};
use crate::{checkout, terminal, Result};
use std::cell::Cell;
use std::io;
use std::path::Path;

/// More of an output than any report shows.
const OUTPUT_BYTES: u64 = 1 << 20;

/// How a run can fail, from the mildest to the worst.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fault {
    /// The answers are right, and a hint in the report names the flags that would accept them.
    NeedsFlags,
    /// A time-out.
    Slow,
    /// A wrong answer or a crash.
    Wrong,
}

pub struct Failure {
    fault: Fault,
    /// Whether the program ended well, so that the fault lies in its output.
    is_rejected: bool,
    /// Whole lines, of which the first can stand alone.
    pub report: String,
    pub output: String,
    pub errors: String,
}

/// An input on which a run has failed.
pub struct Suspect<C> {
    pub cases: Vec<C>,
    pub failure: Failure,
}

impl<C> Suspect<C> {
    pub fn fault(&self) -> Fault {
        self.failure.fault
    }
}

pub struct Judge {
    program: Program,
    form: Form,
    /// Whether the program reads many Zuma games in one run, once that has been tried.
    reads_many: Cell<Option<bool>>,
    message: Option<String>,
    loose: bool,
    runner: Runner,
}

impl Judge {
    pub fn new(options: &Options, mode: Mode) -> Result<Judge> {
        let (against, message) = (options.against()?, options.text("--message"));
        if message.is_some() && (mode != Mode::Drift || against.is_none()) {
            return Err("--message is only for drift with --against".into());
        }
        let (program, limit) = match against {
            Some(command) => (Program::shell(command), options.seconds("--timeout", SECONDS_FOR_A_GAME)?),
            None => (Program::reference(mode)?, options.seconds("--timeout", 60)?),
        };
        Ok(Judge {
            form: Form::STATEMENT,
            reads_many: Cell::new(None),
            program: program.with_disk_limit(),
            message: message.map(String::from),
            loose: options.has("--loose"),
            runner: Runner::new(limit)?,
        })
    }

    /// Settles the form in which the program gets its inputs. If there is none, it returns a report of what the program
    /// did. That report is an error if every run crashed, hung or printed nothing.
    pub fn settle_form(&mut self, options: &Options) -> Result<Option<String>> {
        match self.probe().choose_form(options)? {
            Choice::Known(form) => {
                self.form = form;
                Ok(None)
            }
            Choice::Unknown(report) if self.has_answered() => Ok(Some(report)),
            Choice::Unknown(report) if self.runner.any_ended_in_time() => {
                Err(format!("cannot run the program: in every form it crashed, hung or printed nothing\n{report}")
                    .into())
            }
            Choice::Unknown(report) => {
                Err(format!("no run has ended in time; build the program first, or raise --timeout\n{report}").into())
            }
        }
    }

    fn probe(&self) -> Probe<'_> {
        Probe { program: &self.program, runner: &self.runner, limit: self.runner.limit() }
    }

    /// Whether a judge could send these cases as the program gets them. It sends Zuma games one at a time.
    pub fn is_in_judges_format<C: Case>(&self, cases: &[C]) -> bool {
        self.form == Form::STATEMENT && runs_for(cases) == 1
    }

    /// Whether the program reads many Zuma games in one run. The first call finds out.
    pub fn reads_many_games(&self) -> Result<bool> {
        if self.reads_many.get().is_none() {
            self.reads_many.set(Some(self.probe().reads_many_games(self.form)?));
        }
        Ok(self.reads_many.get() == Some(true))
    }

    /// What `reads_many_games` has found, if it has been called.
    pub fn found_to_read_many_games(&self) -> Option<bool> {
        self.reads_many.get()
    }

    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// Whether any run so far has printed something without crashing.
    pub fn has_answered(&self) -> bool {
        self.runner.any_answered()
    }

    /// The text that the program is given for these cases.
    pub fn input<C: Case>(&self, cases: &[C]) -> String {
        self.form.rewrite(&C::input(cases))
    }

    /// All of the last output. `--check` has limited its size.
    pub fn accepted_output(&self) -> io::Result<String> {
        self.runner.output(u64::MAX)
    }

    /// Runs the program once. Returns `None` if its output is accepted.
    pub fn try_once<C: Case>(&self, cases: Vec<C>) -> Result<Option<Suspect<C>>> {
        let input = self.runner.write("input", &self.input(&cases))?;
        let failure = match self.runner.run_within(self.runner.limit() * runs_for(&cases), &self.program, &input)? {
            Ending::Success(_) => self.check(C::MODE, &input)?,
            ending @ Ending::Timeout(_) => Some(self.failure(Fault::Slow, format!("{ending}\n"))?),
            ending @ (Ending::Crash(_) | Ending::Flood) => Some(self.failure(Fault::Wrong, format!("{ending}\n"))?),
        };
        Ok(failure.map(|failure| Suspect { cases, failure }))
    }

    /// Gives a program whose every run has timed out two tries at a trivial input. If both time out, no input is to
    /// blame, and that is an error. Returns any other failure.
    pub fn check_that_it_runs<C: Case>(&self, trivial: Vec<C>) -> Result<Option<Suspect<C>>> {
        if self.runner.any_ended_in_time() {
            return Ok(None);
        }
        for _ in 0..2 {
            let suspect = self.try_once(trivial.clone())?;
            if self.runner.any_ended_in_time() {
                return Ok(suspect);
            }
        }
        let (limit, input) = (self.runner.limit(), terminal::excerpt(&self.input(&trivial)));
        Err(format!(
            "no run has ended within {limit:?}, not even on this trivial input:\n{input}\
             build the program first, or raise --timeout; if neither helps, it hangs on that input"
        )
        .into())
    }

    /// A shell command that runs the program on a saved input, and fails as this `failure` did. A crash or a time-out
    /// shows by itself, and a pipe would hide it. A wrong answer needs the checker.
    pub fn replay_command(&self, mode: &str, input: &Path, failure: &Failure) -> String {
        let input = input.to_string_lossy();
        let run = format!("{} < {}", self.program.as_typed(), quote(&input));
        if !failure.is_rejected {
            return run;
        }
        let args: Vec<String> = self.check_args(mode, &input, "-").into_iter().map(quote).collect();
        format!("{run} | {} {}", solver_command(), args.join(" "))
    }

    /// The arguments with which `puzzles` judges an output.
    fn check_args<'a>(&'a self, mode: &'a str, input: &'a str, output: &'a str) -> Vec<&'a str> {
        let mut args = vec!["--mode", mode, "--check", input, output];
        if let Some(message) = self.message() {
            args.extend(["--message", message]);
        }
        if self.loose {
            args.push("--loose");
        }
        args
    }

    fn check(&self, mode: &str, input: &Path) -> Result<Option<Failure>> {
        let output = self.runner.output_path();
        let (input, output) = (input.to_string_lossy(), output.to_string_lossy());
        let args = self.check_args(mode, &input, &output);
        let run = references::run(&args, io::empty());
        let lines = || run.stderr.split_inclusive('\n');
        let has_hint = lines().any(|line| line.starts_with("puzzles: hint: "));
        let report: String = lines().map(|line| line.strip_prefix("puzzles: ").unwrap_or(line)).collect();
        let fault = if has_hint { Fault::NeedsFlags } else { Fault::Wrong };
        match run.status {
            0 => Ok(None),
            1 => Ok(Some(Failure { is_rejected: true, ..self.failure(fault, report)? })),
            _ => Err(report.into()),
        }
    }

    fn failure(&self, fault: Fault, report: String) -> Result<Failure> {
        let (output, errors) = (self.runner.output(OUTPUT_BYTES)?, self.runner.errors()?);
        Ok(Failure { fault, is_rejected: false, report, output, errors })
    }
}

/// In how many runs a judge would send these cases. Each of those runs has its own time limit.
pub fn runs_for<C: Case>(cases: &[C]) -> u32 {
    if C::MODE == Game::MODE {
        cases.len() as u32
    } else {
        1
    }
}

/// How the user can run the solver from any folder.
fn solver_command() -> String {
    if is_installed("puzzles") {
        return "puzzles".into();
    }
    let manifest = checkout().join("Cargo.toml");
    format!("cargo run --release --quiet --manifest-path {} --", quote(&manifest.to_string_lossy()))
}
