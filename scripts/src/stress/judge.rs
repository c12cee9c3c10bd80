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

pub enum Verdict {
    Accepted,
    /// The answers are right, and a hint in the report names the flags that would accept them.
    NeedsFlags {
        report: String,
    },
    Failed(Failure),
}

pub struct Failure {
    /// Whole lines, of which the first can stand alone.
    pub report: String,
    pub output: String,
    pub errors: String,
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

    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// The text that the program is given for these cases.
    pub fn input<C: Case>(&self, cases: &[C]) -> String {
        self.form.rewrite(&C::input(cases))
    }

    /// All of the last output, decoded as `--check` decodes it. That has limited its size.
    pub fn accepted_output(&self) -> io::Result<String> {
        Transcript::new(Box::new(File::open(self.runner.output_path())?)).read_all()
    }

    pub fn verdict<C: Case>(&self, cases: &[C]) -> Result<Verdict> {
        let input = self.runner.write("input", &self.input(cases))?;
        match self.runner.run(&self.program, &input)? {
            Ending::Success(_) => self.check(C::MODE, &input),
            ending => self.failed(format!("{ending}\n")),
        }
    }

    fn check(&self, mode: &str, input: &Path) -> Result<Verdict> {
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
            0 => Ok(Verdict::Accepted),
            1 if has_hint => Ok(Verdict::NeedsFlags { report }),
            1 => self.failed(report),
            _ => Err(report.into()),
        }
    }

    fn failed(&self, report: String) -> Result<Verdict> {
        let (output, errors) = (self.runner.output(OUTPUT_BYTES)?, self.runner.errors()?);
        Ok(Verdict::Failed(Failure { report, output, errors }))
    }
}
