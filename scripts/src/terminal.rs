//! Writing to the user, and making another program's output safe to show.

use std::io::{self, Write};

pub fn print(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())
}

/// A line for standard error. If that is closed, there is nobody left to tell.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", line.trim_end());
}
