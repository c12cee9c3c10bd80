//! The benchmark's table, in Markdown. Times are in seconds.

use super::digits::{duration, number};
use crate::terminal;
use std::io;

/// On shared cores, two times within this factor may differ only by chance.
const NOISE: f64 = 1.3;

/// The times of our two builds.
#[derive(Clone, Copy)]
pub struct Times {
    pub cargo: f64,
    /// Of bare `rustc -O`, which is how a judge builds.
    pub bare: f64,
}

impl Times {
    /// The times for one of so many cases, patches or bytes.
    pub fn per(self, units: usize) -> Times {
        Times { cargo: self.cargo / units as f64, bare: self.bare / units as f64 }
    }
}

pub fn print_heading() -> io::Result<()> {
    print_cells(["Work", "Ours", "rustc -O", "Compared with", "Its time", "Ours is"])?;
    print_cells(["---"; 6])
}

pub fn print_row(work: &str, ours: Times, other: &str, theirs: f64) -> io::Result<()> {
    let verdict = match theirs / ours.cargo {
        ratio if (NOISE.recip()..NOISE).contains(&ratio) => "about the same".into(),
        ratio if ratio >= 1.0 => format!("{}x faster", number(ratio)),
        ratio => format!("{}x its time", number(ratio.recip())),
    };
    print_cells([work, &duration(ours.cargo), &bare_ratio(ours), other, &duration(theirs), &verdict])
}

/// A row for work that no other program was timed on.
pub fn print_row_alone(work: &str, ours: Times) -> io::Result<()> {
    print_cells([work, &duration(ours.cargo), &bare_ratio(ours), "", "", ""])
}

fn bare_ratio(ours: Times) -> String {
    format!("{}x", number(ours.bare / ours.cargo))
}

fn print_cells([work, ours, bare, other, theirs, verdict]: [&str; 6]) -> io::Result<()> {
    terminal::print(&format!("| {work:44} | {ours:>9} | {bare:>8} | {other:20} | {theirs:>9} | {verdict:15} |\n"))
}
