//! Finds out how a program wants its input written. Only Zuma has more than one way.

use crate::options::Mode;
use crate::program::Program;
use crate::runner::{Ending, Runner};
use crate::{terminal, Result};

const EASY_CASE: &str = "\"RR\", \"R\"\n";

const UNQUOTED_NOTE: &str =
    r#"note: the program fails on `"RR", "R"`, the form that scripts/generate prints, so it gets `RR R`"#;

#[derive(Clone, Copy)]
pub enum Form {
    /// `"RR", "R"`
    Statement,
    /// `RR R`
    Unquoted,
}

impl Form {
    /// The first form in which the program solves an easy case. It is an error if every run times out.
    pub fn read_by(program: &Program, mode: Mode, runner: &Runner) -> Result<Form> {
        if mode != Mode::Zuma {
            return Ok(Form::Statement);
        }
        for form in [Form::Statement, Form::Unquoted] {
            let ending = form.run_easy_case(program, runner)?;
            if matches!(ending, Ending::Success(_)) && runner.output(1000)?.trim() == "1" {
                if let Form::Unquoted = form {
                    terminal::note(UNQUOTED_NOTE);
                }
                return Ok(form);
            }
        }
        if !runner.any_ended_in_time() {
            return Err(runner.never_answers(EASY_CASE).into());
        }
        terminal::note(r#"note: the program answers neither `"RR", "R"` nor `RR R` with 1; using the first form"#);
        Ok(Form::Statement)
    }

    /// One time-out says nothing about the form, so it earns a second run.
    fn run_easy_case(self, program: &Program, runner: &Runner) -> Result<Ending> {
        let text = self.rewrite(EASY_CASE);
        let (program, input) = (program.with_disk_limit(), runner.write("probe.in", &text)?);
        match runner.run(&program, &input)? {
            Ending::Timeout(_) => {
                terminal::note(&format!("note: `{}` timed out, so it is run again", text.trim_end()));
                runner.run(&program, &input)
            }
            ending => Ok(ending),
        }
    }

    /// An input in the statement's form, in this one.
    pub fn rewrite(self, input: &str) -> String {
        match self {
            Form::Statement => input.into(),
            Form::Unquoted => input.replace(['"', ','], ""),
        }
    }
}
