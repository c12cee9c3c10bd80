//! Cleans up after a tool however it ends, by Ctrl-C too.
//!
//! Safe Rust cannot catch a signal. So a shell in a process group of its own reads a pipe from
//! us, and cleans up when the pipe closes, which the system sees to even if we are killed.

use crate::Result;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// Each line ends the process group that the line before it named.
const SCRIPT: &str = r#"
group=
end_group() { [ -z "$group" ] || kill -s KILL -- "-$group"; }
while read -r next; do
    end_group
    group=$next
done
end_group
rm -rf -- "$1"
"#;

pub struct Janitor(Child);

impl Janitor {
    /// Starts one that removes `folder` at the end.
    pub fn start(folder: &Path) -> Result<Janitor> {
        let shell = Command::new("sh")
            .args(["-c", SCRIPT, "janitor"])
            .arg(folder)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Janitor(shell))
    }

    /// Takes charge of the process group that `leader` leads.
    pub fn watch(&self, leader: &Child) -> Result<()> {
        self.tell(&format!("{}\n", leader.id()))
    }

    /// Kills whatever is left of the watched group.
    pub fn end_group(&self) -> Result<()> {
        self.tell("\n")
    }

    fn tell(&self, line: &str) -> Result<()> {
        let mut pipe = self.0.stdin.as_ref().expect("started with a pipe");
        pipe.write_all(line.as_bytes()).map_err(|_| "the shell that cleans up after programs was killed".into())
    }
}

impl Drop for Janitor {
    fn drop(&mut self) {
        let _ = self.0.wait(); // which closes the pipe first
    }
}
