//! Gives a Zuma program easy games, to find out which form it reads, and whether it reads more than one game.

use crate::form::Form;
use crate::options::{Mode, Options};
use crate::program::Program;
use crate::runner::{Ending, Runner};
use crate::{terminal, Result};
use std::cmp::Reverse;
use std::collections::HashSet;

/// Each with its answer. No two answers are the same.
const EASY_GAMES: [(&str, &str); 3] =
    [("\"RR\", \"R\"\n", "1"), ("\"RRYY\", \"RY\"\n", "2"), ("\"RY\", \"R\"\n", "-1")];

/// Far more than two answers take.
const OUTPUT_BYTES: u64 = 1000;

/// The form for the program that `--against` gives: the one that `--form` names, or else the one that it reads.
pub fn choose_form(options: &Options, program: &Program, runner: &Runner) -> Result<Form> {
    let named = Form::from_flag(options)?;
    if options.mode()? != Some(Mode::Zuma) {
        return Ok(Form::STATEMENT);
    }
    if let Some(form) = named {
        return Ok(form);
    }
    let probe = Probe { program: &program.with_disk_limit(), runner };
    let (form, is_evident) = match probe.first_form_answered_rightly()? {
        Some(form) => (form, true),
        None => probe.likeliest_form()?,
    };
    let opening = if is_evident { "the program reads" } else { "cannot tell which form the program reads, so it gets" };
    terminal::note(&format!("{opening} {} (--form {form})", form.example()));
    Ok(form)
}

/// Whether the program answers two games with two numbers, right or wrong.
pub fn reads_many_games(program: &Program, form: Form, runner: &Runner) -> Result<bool> {
    let [(first, _), (second, _), _] = EASY_GAMES;
    let input = runner.write("probe.in", &form.rewrite(&[first, second].concat()))?;
    runner.run_for(2, program, &input)?;
    let output = runner.output(OUTPUT_BYTES)?;
    let words: Vec<_> = output.split_whitespace().collect();
    Ok(words.len() == 2 && words.iter().all(|word| word.parse::<i64>().is_ok()))
}

struct Probe<'a> {
    program: &'a Program,
    runner: &'a Runner,
}

/// What the program did with one easy game.
struct Reply {
    /// The output, if it ends in a number. A complaint about the input seldom does.
    answer: Option<String>,
    is_right: bool,
    timed_out: bool,
}

/// The signs that the program has read a form. The first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    right_answers: usize,
    different_answers: usize,
}

impl Probe<'_> {
    /// It is an error if every run times out.
    fn first_form_answered_rightly(&self) -> Result<Option<Form>> {
        for form in Form::all() {
            // A command such as `cargo run` may have spent the earlier runs on building the program.
            let may_have_been_building = form != Form::STATEMENT && !self.runner.any_ended_in_time();
            if self.answers_rightly(form)? {
                let reads_statement = may_have_been_building && self.answers_rightly(Form::STATEMENT)?;
                return Ok(Some(if reads_statement { Form::STATEMENT } else { form }));
            }
        }
        // The build may have taken only the first run, of a program that hangs on every other form.
        if !self.runner.any_ended_in_time() && self.answers_rightly(Form::STATEMENT)? {
            return Ok(Some(Form::STATEMENT));
        }
        if !self.runner.any_ended_in_time() {
            return Err(self.runner.never_answers(EASY_GAMES[0].0).into());
        }
        Ok(None)
    }

    fn answers_rightly(&self, form: Form) -> Result<bool> {
        for game in EASY_GAMES {
            if !self.ask(form, game)?.is_right {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first of the forms with the best evidence, and whether that is enough to show that the program reads it.
    /// Every form is tried afresh, so that one stray time-out decides nothing.
    fn likeliest_form(&self) -> Result<(Form, bool)> {
        let mut forms = Vec::new();
        for form in Form::all() {
            forms.push((form, self.evidence(form)?));
        }
        forms.sort_by_key(|&(_, evidence)| Reverse(evidence));
        let (form, evidence) = forms[0];
        Ok((form, evidence.right_answers > 0 || evidence.different_answers > 1))
    }

    fn evidence(&self, form: Form) -> Result<Evidence> {
        let (mut answers, mut right_answers) = (Vec::new(), 0);
        for game in EASY_GAMES {
            let reply = self.ask(form, game)?;
            if reply.timed_out {
                break;
            }
            answers.extend(reply.answer);
            right_answers += usize::from(reply.is_right);
        }
        let different_answers = answers.iter().collect::<HashSet<_>>().len();
        // A program that takes the quotes for balls says -1 to every game, and is right on one only by luck.
        if answers.len() > 1 && different_answers == 1 {
            right_answers = 0;
        }
        Ok(Evidence { right_answers, different_answers })
    }

    fn ask(&self, form: Form, (game, right_answer): (&str, &str)) -> Result<Reply> {
        let input = self.runner.write("probe.in", &form.rewrite(game))?;
        let ending = self.runner.run(self.program, &input)?;
        let timed_out = matches!(ending, Ending::Timeout(_));
        if timed_out {
            terminal::note(&format!("note: with --form {form}, {ending}"));
        }
        let output = self.runner.output(OUTPUT_BYTES)?;
        let output = output.trim();
        Ok(Reply {
            answer: output.ends_with(|last: char| last.is_ascii_digit()).then(|| output.into()),
            is_right: matches!(ending, Ending::Success(_)) && output == right_answer,
            timed_out,
        })
    }
}
