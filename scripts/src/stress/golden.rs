//! A failing input with its right answer, as the files of a golden case.

use crate::program::quote;
use crate::references::drift::MESSAGE;
use crate::references::pumpkin::{self, Count};
use crate::references::{self, Case};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The extensions that are compared to tell whether a case is saved already. Each has the text of its file, or `None`
/// if this case must have no such file.
type Files<'a> = [(&'a str, Option<&'a str>); 5];

pub struct Golden {
    mode: &'static str,
    input: String,
    answer: String,
    /// What the case needs besides its mode.
    flag: Option<String>,
    explanation: Option<String>,
}

impl Golden {
    /// The answer comes from the naive reference, so that the case can test the solver too. `input` is the text
    /// that the program was given for `cases`.
    pub fn new<C: Case>(cases: &[C], input: String, message: Option<&str>) -> Golden {
        if C::MODE == Count::MODE {
            return Golden::picture(input);
        }
        let mut explain = vec!["--mode", C::MODE, "--explain"];
        let mut answer = C::reference(&C::input(cases));
        let mut flag = None;
        if let Some(message) = message {
            explain.extend(["--message", message]);
            answer = answer.replace(MESSAGE, message);
            flag = Some(format!("--message {}", quote(message)));
        }
        // An explanation repeats the answer: Zuma's at its start, and Drift's under a heading.
        let why = references::run(&explain, input.as_bytes()).stdout;
        let explanation = Some(why.strip_prefix(&answer).unwrap_or(&why).replace(&format!("Answer:\n{answer}"), ""));
        Golden { mode: C::MODE, input, answer, flag, explanation }
    }

    /// Pumpkin has many right answers, so the case pins what one seed draws.
    fn picture(input: String) -> Golden {
        let answer = references::run(&["--mode=pumpkin", "--seed=1"], input.as_bytes()).stdout;
        pumpkin::check_all(&input, &answer);
        Golden { mode: Count::MODE, input, answer, flag: Some("--seed 1".into()), explanation: None }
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

    /// Saves the case as `name`, or `name-2` and so on if another file has that stem. It never
    /// changes a file. Returns the input's path.
    pub fn save(&self, folder: &Path, name: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let args = self.args(&fs::canonicalize(folder).unwrap_or_default());
        let files = [
            ("args", args.as_deref()),
            ("err", None),
            ("ans", None),
            ("out", Some(&self.answer)),
            ("in", Some(&self.input)),
        ];
        let mut path = folder.join(format!("{name}.in"));
        let mut copy = 1;
        while !are_at(&files, &path) {
            if is_free(folder, &path)? {
                write(&files, &path)?;
                break;
            }
            copy += 1;
            path = folder.join(format!("{name}-{copy}.in"));
        }
        Ok(path)
    }

    /// The `.args` file names the mode, so that the case replays wherever it is. But the cases in `tests/cases/MODE`
    /// must do without, because a judge's tools run them too. There the folder's name gives the mode.
    fn args(&self, folder: &Path) -> Option<String> {
        let is_home = folder.ends_with(Path::new("tests/cases").join(self.mode));
        let mode = (!is_home).then(|| format!("--mode {}", self.mode));
        let flags: Vec<_> = mode.into_iter().chain(self.flag.clone()).collect();
        (!flags.is_empty()).then(|| flags.join(" ") + "\n")
    }
}

/// Whether just these files are there already.
fn are_at(files: &Files, path: &Path) -> bool {
    files.iter().all(|(extension, text)| {
        let found = fs::read(path.with_extension(extension)).ok();
        found.as_deref() == text.map(str::as_bytes)
    })
}

/// Whether no file has this stem, whatever its extension. `puzzles --test` would take some, such as a `.sol` file, for
/// a part of the new case.
fn is_free(folder: &Path, path: &Path) -> io::Result<bool> {
    let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    Ok(entries.iter().all(|entry| entry.path().file_stem() != path.file_stem()))
}

fn write(files: &Files, path: &Path) -> io::Result<()> {
    for (extension, text) in files {
        if let Some(text) = text {
            let mut file = File::options().write(true).create_new(true).open(path.with_extension(extension))?;
            file.write_all(text.as_bytes())?;
        }
    }
    Ok(())
}
