//! Command lines.

use crate::options::Mode;
use crate::Result;
use std::path::Path;
use std::process::Command;
use std::{env, fmt};

/// The size of each file that a program under test may write. `ulimit -f` counts it in blocks of 512 bytes.
pub const DISK_LIMIT_MIB: u64 = 100;

/// A command and its arguments.
pub struct Program {
    words: Vec<String>,
    /// What messages call it.
    name: String,
    /// The exit status of a run that went well.
    pub status: i32,
    has_disk_limit: bool,
}

impl Program {
    pub fn new(path: impl AsRef<Path>, args: &[&str]) -> Program {
        let mut words = vec![path.as_ref().to_string_lossy().into_owned()];
        words.extend(args.iter().map(|arg| arg.to_string()));
        let name = words.join(" ");
        Program { words, name, status: 0, has_disk_limit: false }
    }

    pub fn expecting(self, status: i32) -> Program {
        Program { status, ..self }
    }

    /// A shell command. A file with plain arguments skips the shell, whose start would be timed.
    pub fn shell(command: &str) -> Program {
        let words: Vec<_> = command.split_whitespace().collect();
        match words.split_first() {
            Some((file, args)) if is_plain(command) && Path::new(file).is_file() => Program::new(file, args),
            _ => Program { name: command.into(), ..Program::new("sh", &["-c", command]) },
        }
    }

    pub fn reference(mode: Mode) -> Result<Program> {
        let toolbox = env::current_exe()?;
        Ok(Program::new(toolbox, &["reference", mode.name()]))
    }

    /// The same program, without core dumps and with `DISK_LIMIT_MIB` for each file that it writes.
    pub fn with_disk_limit(&self) -> Program {
        let setup = format!("ulimit -c 0; ulimit -f {}", (DISK_LIMIT_MIB << 20) / 512);
        Program { has_disk_limit: true, ..self.after(&setup) }
    }

    /// Whether a file of this many bytes is as large as the program may make one.
    pub fn is_at_disk_limit(&self, bytes: u64) -> bool {
        self.has_disk_limit && bytes >= DISK_LIMIT_MIB << 20
    }

    /// The same program with a limit on its address space. Only Linux enforces one.
    pub fn with_memory_limit(&self, mebibytes: usize) -> Program {
        if cfg!(target_os = "linux") {
            self.after(&format!("ulimit -v {}", mebibytes * 1024))
        } else {
            self.after(":")
        }
    }

    fn after(&self, setup: &str) -> Program {
        let script = format!("{setup}; exec \"$@\"");
        let mut shell = Program::new("sh", &["-c", &script, "sh"]);
        shell.words.extend_from_slice(&self.words);
        shell.name.clone_from(&self.name);
        shell.expecting(self.status)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    /// The command as the user gave it, in a form that `<` or `|` applies to as a whole.
    pub fn as_typed(&self) -> String {
        if is_plain(&self.name) {
            return self.name.clone();
        }
        format!("sh -c {}", quote(&self.name))
    }

    /// The command as one text, for a program that splits it as the shell does.
    pub fn quoted(&self) -> String {
        self.words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")
    }
}

/// Whether a shell would do no more with a text than split it at its spaces.
fn is_plain(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || " /._-".contains(c))
}

/// A text as one word of a shell command, or of an `.args` file.
pub fn quote(text: &str) -> String {
    if is_plain(text) && !text.is_empty() && !text.contains(' ') {
        return text.into();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

pub fn is_installed(command: &str) -> bool {
    let lookup = Command::new("sh").args(["-c", "command -v -- \"$1\"", "sh", command]).output();
    matches!(lookup, Ok(run) if run.status.success())
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?}", self.name)
    }
}
