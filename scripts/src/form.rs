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
        if Form::Statement.is_read_by(program, runner)? {
            return Ok(Form::Statement);
        }
        let has_only_timed_out = !runner.any_ended_in_time();
        let reads_unquoted = Form::Unquoted.is_read_by(program, runner)?;
        if !runner.any_ended_in_time() {
            return Err(runner.never_answers(EASY_CASE).into());
        }
        // A command such as `cargo run` may have spent the first runs on building the program.
        if has_only_timed_out && Form::Statement.is_read_by(program, runner)? {
            return Ok(Form::Statement);
        }
        if reads_unquoted {
            terminal::note(UNQUOTED_NOTE);
            return Ok(Form::Unquoted);
        }
        terminal::note(r#"note: the program answers neither `"RR", "R"` nor `RR R` with 1; using the first form"#);
        Ok(Form::Statement)
    }

    /// Whether the program solves the easy case in this form. One time-out says nothing, so it earns a second run.
    fn is_read_by(self, program: &Program, runner: &Runner) -> Result<bool> {
        let text = self.rewrite(EASY_CASE);
        let (program, input) = (program.with_disk_limit(), runner.write("probe.in", &text)?);
        let mut ending = runner.run(&program, &input)?;
        if let Ending::Timeout(_) = ending {
            terminal::note(&format!("note: `{}` timed out, so it is run again", text.trim_end()));
            ending = runner.run(&program, &input)?;
        }
        Ok(matches!(ending, Ending::Success(_)) && runner.output(1000)?.trim() == "1")
    }

    /// An input in the statement's form, in this one.
    pub fn rewrite(self, input: &str) -> String {
        match self {
            Form::Statement => input.into(),
            Form::Unquoted => input.replace(['"', ','], ""),
        }
    }
}
