//! A failing input with its right answer, as the files of a golden case.

use crate::references::drift::MESSAGE;
use crate::references::pumpkin::{self, Count};
use crate::references::{self, Case};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The files that `puzzles --test` takes for parts of one case.
const EXTENSIONS: [&str; 5] = ["args", "err", "ans", "out", "in"];

pub struct Golden {
    input: String,
    answer: String,
    args: Option<String>,
    explanation: Option<String>,
}

impl Golden {
    /// The answer comes from the naive reference, so that the case can test the solver too.
    pub fn new<C: Case>(input: String, message: Option<&str>) -> Golden {
        if C::MODE == Count::MODE {
            return Golden::picture(input);
        }
        let mut explain = vec!["--mode", C::MODE, "--explain"];
        let mut answer = C::reference(&input);
        let mut args = None;
        if let Some(message) = message {
            explain.extend(["--message", message]);
            answer = answer.replace(MESSAGE, message);
            args = Some(format!("--message \"{}\"\n", message.replace('"', "\"\"")));
        }
        // An explanation repeats the answer: Zuma's at its start, and Drift's under a heading.
        let why = references::run(&explain, input.as_bytes()).stdout;
        let explanation = Some(why.strip_prefix(&answer).unwrap_or(&why).replace(&format!("Answer:\n{answer}"), ""));
        Golden { input, answer, args, explanation }
    }

    /// Pumpkin has many right answers, so the case pins what one seed draws.
    fn picture(input: String) -> Golden {
        let answer = references::run(&["--mode=pumpkin", "--seed=1"], input.as_bytes()).stdout;
        pumpkin::check_all(&input, &answer);
        Golden { input, answer, args: Some("--seed 1\n".into()), explanation: None }
    }

    pub fn input(&self) -> &str {
        &self.input
    }

    pub fn answer(&self) -> &str {
        &self.answer
    }

    pub fn explanation(&self) -> Option<&str> {
        self.explanation.as_deref()
    }

    /// Saves the case as `name`, or `name-2` and so on if another case has that name. It never
    /// changes a file. Returns the input's path.
    pub fn save(&self, folder: &Path, name: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let mut path = folder.join(format!("{name}.in"));
        let mut copy = 1;
        while !self.is_saved_at(&path) {
            if is_free(&path) {
                self.write(&path)?;
                break;
            }
            copy += 1;
            path = folder.join(format!("{name}-{copy}.in"));
        }
        Ok(path)
    }

    fn file(&self, extension: &str) -> Option<&str> {
        match extension {
            "in" => Some(&self.input),
            "out" => Some(&self.answer),
            "args" => self.args.as_deref(),
            _ => None,
        }
    }

    fn is_saved_at(&self, path: &Path) -> bool {
        EXTENSIONS.iter().all(|extension| {
            let found = fs::read(path.with_extension(extension)).ok();
            found.as_deref() == self.file(extension).map(str::as_bytes)
        })
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        for extension in EXTENSIONS {
            if let Some(text) = self.file(extension) {
                let path = path.with_extension(extension);
                let mut file = File::options().write(true).create_new(true).open(path)?;
                file.write_all(text.as_bytes())?;
            }
        }
        Ok(())
    }
}

fn is_free(path: &Path) -> bool {
    let is_missing = |extension| path.with_extension(extension).symlink_metadata().is_err();
    EXTENSIONS.iter().all(is_missing)
}
