//! Runs the program under test on one input, and has `puzzles --check` judge its output.

use crate::form::Form;
use crate::judge::transcript::Transcript;
use crate::options::{Mode, Options};
use crate::program::Program;
use crate::references::{self, Case};
use crate::runner::{Ending, Runner};
use crate::Result;
use std::fs::File;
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
    message: Option<String>,
    loose: bool,
    runner: Runner,
}

impl Judge {
    pub fn new(options: &Options, mode: Mode) -> Result<Judge> {
        let (against, message) = (options.text("--against"), options.text("--message"));
        if message.is_some() && (mode != Mode::Drift || against.is_none()) {
            return Err("--message is only for drift with --against".into());
        }
        let (program, limit) = match against {
            Some(command) => (Program::shell(command), options.seconds("--timeout", 3)?),
            None => (Program::reference(mode)?, options.seconds("--timeout", 60)?),
        };
        let runner = Runner::new(limit)?;
        Ok(Judge {
            form: Form::read_by(&program, mode, &runner)?,
            program: program.with_disk_limit(),
            message: message.map(String::from),
            loose: options.has("--loose"),
            runner,
        })
    }

    pub fn form(&self) -> Form {
        self.form
    }

    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// The text that the program is given for these cases.
    pub fn input<C: Case>(&self, cases: &[C]) -> String {
        self.form.rewrite(&C::input(cases))
    }

    /// All of the last output, decoded as `--check` decodes it. That has limited its size.
    pub fn accepted_output(&self) -> io::Result<String> {
        let mut output = Transcript::new(Box::new(File::open(self.runner.output_path())?));
        let text = output.ahead(usize::MAX).to_string();
        output.close()?;
        Ok(text)
    }

    /// Runs the program once. Returns `None` if its output is accepted.
    pub fn try_once<C: Case>(&self, cases: Vec<C>) -> Result<Option<Suspect<C>>> {
        let input = self.runner.write("input", &self.input(&cases))?;
        let failure = match self.runner.run(&self.program, &input)? {
            Ending::Success(_) => self.check(C::MODE, &input)?,
            ending @ Ending::Timeout(_) => Some(self.failure(Fault::Slow, format!("{ending}\n"))?),
            ending @ Ending::Crash(_) => Some(self.failure(Fault::Wrong, format!("{ending}\n"))?),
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
        Err(self.runner.never_answers(&self.input(&trivial)).into())
    }

    fn check(&self, mode: &str, input: &Path) -> Result<Option<Failure>> {
        let output = self.runner.output_path();
        let (input, output) = (input.to_string_lossy(), output.to_string_lossy());
        let mut args = vec!["--mode", mode, "--check", &input, &output];
        if let Some(message) = self.message() {
            args.extend(["--message", message]);
        }
        if self.loose {
            args.push("--loose");
        }
        let run = references::run(&args, io::empty());
        let lines = || run.stderr.split_inclusive('\n');
        let has_hint = lines().any(|line| line.starts_with("puzzles: hint: "));
        let report: String = lines().map(|line| line.strip_prefix("puzzles: ").unwrap_or(line)).collect();
        match run.status {
            0 => Ok(None),
            1 if has_hint => self.failure(Fault::NeedsFlags, report).map(Some),
            1 => self.failure(Fault::Wrong, report).map(Some),
            _ => Err(report.into()),
        }
    }

    fn failure(&self, fault: Fault, report: String) -> Result<Failure> {
        Ok(Failure { fault, report, output: self.runner.output(OUTPUT_BYTES)?, errors: self.runner.errors()? })
    }
}
