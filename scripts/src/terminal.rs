//! Writing to the user, and making another program's output safe to show.

use std::io::{self, Write};

const MOST_LINES: usize = 60;
const MOST_COLUMNS: usize = 200;

pub fn print(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())
}

/// A line for standard error. If that is closed, there is nobody left to tell.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", line.trim_end());
}

/// The start of a text, indented and escaped, so that it cannot pass for our own words.
pub fn excerpt(text: &str) -> String {
    if text.is_empty() {
        return "    (nothing)\n".into();
    }
    let mut shown = String::new();
    let mut lines = text.split_terminator('\n');
    for line in lines.by_ref().take(MOST_LINES) {
        let start: String = line.chars().take(MOST_COLUMNS).collect();
        let cut = if start == line { "" } else { " (and more)" };
        shown += &format!("    {}{cut}\n", escaped(&start));
    }
    if lines.next().is_some() {
        shown += "    (and more)\n";
    }
    shown
}

/// Spells out the characters that a terminal would obey. Line ends stay.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (character.is_control() && character != '\n') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
