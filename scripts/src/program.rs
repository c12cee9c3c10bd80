//! Runs other programs, from an input file to an output file.

use crate::Result;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::time::{Duration, Instant};
use std::{env, thread};

/// The checkout, as `scripts/toolbox` passes it.
pub fn root() -> PathBuf {
    env::var_os("PUZZLES_ROOT")
        .unwrap_or_else(|| ".".into())
        .into()
}

/// A folder for one run's files, removed afterwards.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Scratch> {
        let folder = root().join(format!("target/toolbox/run-{}", process::id()));
        fs::create_dir_all(&folder)?;
        Ok(Scratch(folder))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        fs::write(self.path(name), text)?;
        Ok(self.path(name))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// A command and its arguments.
#[derive(Clone)]
pub struct Program(Vec<String>);

impl Program {
    pub fn new(path: &Path, args: &[&str]) -> Program {
        let path = path.to_string_lossy();
        Program(
            [&*path]
                .iter()
                .chain(args)
                .map(|word| word.to_string())
                .collect(),
        )
    }

    /// The user's command, or else the naive reference. A command of plain words skips the
    /// shell, whose start-up would be timed too.
    pub fn rival(command: Option<String>, mode: &str) -> Result<Program> {
        let plain = |c: char| c.is_ascii_alphanumeric() || " /._-".contains(c);
        let is_file = |text: &str| {
            text.split(' ')
                .next()
                .map_or(false, |w| Path::new(w).is_file())
        };
        Ok(match command {
            None => Program::new(&env::current_exe()?, &["reference", mode]),
            Some(text) if text.chars().all(plain) && is_file(&text) => {
                Program(text.split_whitespace().map(Into::into).collect())
            }
            Some(text) => Program::new("sh".as_ref(), &["-c", &text]),
        })
    }

    /// The same program, after shell commands such as `ulimit`.
    pub fn after(&self, setup: &str) -> Program {
        let shell = Program::new(
            "sh".as_ref(),
            &["-c", &format!("{setup}; exec \"$@\""), "sh"],
        );
        Program([shell.0, self.0.clone()].concat())
    }

    fn command(&self, input: &Path, output: &Path) -> Result<Command> {
        let mut command = Command::new(&self.0[0]);
        // Truncating instead would make some file systems write the new data out at once.
        let _ = fs::remove_file(output);
        command
            .args(&self.0[1..])
            .stdin(File::open(input)?)
            .stdout(File::create(output)?);
        Ok(command)
    }

    /// The whole process's time, in seconds. It must succeed.
    pub fn time(&self, input: &Path, output: &Path) -> Result<f64> {
        let mut command = self.command(input, output)?;
        let start = Instant::now();
        let status = command
            .status()
            .map_err(|cause| format!("{}: {cause}", self.0[0]))?;
        let seconds = start.elapsed().as_secs_f64();
        status
            .success()
            .then_some(seconds)
            .ok_or_else(|| format!("{:?}: {status}", self.0).into())
    }

    /// Runs a program that may crash, hang or print without end, and says what went wrong.
    pub fn fault(&self, input: &Path, output: &Path, limit: Duration) -> Result<Option<String>> {
        // In a process group of its own it misses Ctrl-C, so a processor limit backs up ours.
        let limits = format!(
            "ulimit -c 0; ulimit -f 200000; ulimit -t {}",
            16 * limit.as_secs() + 16
        );
        let mut command = self.after(&limits).command(input, output)?;
        #[allow(clippy::incompatible_msrv)] // only the solver must build on a judge's Rust
        let mut child = command
            .process_group(0)
            .stderr(File::create(output.with_extension("err"))?)
            .spawn()?;
        let start = Instant::now();
        while child.try_wait()?.is_none() {
            if start.elapsed() > limit {
                Command::new("sh")
                    .args(["-c", &format!("kill -KILL -{}", child.id())])
                    .status()?;
                child.wait()?;
                return Ok(Some(format!("no answer within {limit:?}")));
            }
            thread::sleep(Duration::from_micros(200) + start.elapsed() / 8);
        }
        let status = child.wait()?;
        let errors = fs::read(output.with_extension("err"))?;
        let errors = String::from_utf8_lossy(&errors[errors.len().saturating_sub(500)..]);
        match status.code() {
            Some(0) => Ok(None),
            Some(126 | 127) => Err(format!("cannot run the program: {}", errors.trim_end()).into()),
            _ => Ok(Some(
                format!("crashed ({status})\n{errors}").trim_end().into(),
            )),
        }
    }

    /// Zuma programs read either the statement's `"RR", "R"` or plain `RR R`. Tries both, and
    /// returns what rewrites an input into the form that this one understands.
    pub fn zuma_form(&self, scratch: &Scratch, limit: Duration) -> Result<fn(&str) -> String> {
        let forms: [fn(&str) -> String; 2] = [str::to_string, |text| text.replace(['"', ','], "")];
        for form in forms {
            let input = scratch.write("probe.in", &form("\"RR\", \"R\"\n"))?;
            let output = scratch.path("probe.out");
            let ran = self.fault(&input, &output, limit)?.is_none();
            if ran && fs::read_to_string(output).map_or(false, |text| text.trim() == "1") {
                return Ok(form);
            }
        }
        eprintln!("note: the program answers neither `\"RR\", \"R\"` nor `RR R` with 1; using the first form");
        Ok(forms[0])
    }
}
