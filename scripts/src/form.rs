//! Finds out how a program wants its input written. Only Zuma has more than one way.

use crate::options::Mode;
use crate::program::Program;
use crate::runner::{Ending, Runner};
use crate::{terminal, Result};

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
    /// The first form in which the program solves an easy case.
    pub fn read_by(program: &Program, mode: Mode, runner: &Runner) -> Result<Form> {
        if mode != Mode::Zuma {
            return Ok(Form::Statement);
        }
        for form in [Form::Statement, Form::Unquoted] {
            let input = runner.write("probe.in", &form.rewrite("\"RR\", \"R\"\n"))?;
            let ending = runner.run(&program.with_disk_limit(), &input)?;
            if matches!(ending, Ending::Success(_)) && runner.output(1000)?.trim() == "1" {
                if let Form::Unquoted = form {
                    terminal::note(UNQUOTED_NOTE);
                }
                return Ok(form);
            }
        }
        terminal::note(r#"note: the program answers neither `"RR", "R"` nor `RR R` with 1; using the first form"#);
        Ok(Form::Statement)
    }

    /// An input in the statement's form, in this one.
    pub fn rewrite(self, input: &str) -> String {
        match self {
            Form::Statement => input.into(),
            Form::Unquoted => input.replace(['"', ','], ""),
        }
    }
}
