//! The benchmark's table, in Markdown. Times are in seconds.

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
        ratio if ratio >= 100.0 => format!("{ratio:.0}x faster"),
        ratio if (NOISE.recip()..NOISE).contains(&ratio) => "about the same".into(),
        ratio if ratio >= 1.0 => format!("{ratio:.2}x faster"),
        ratio => format!("{:.2}x its time", ratio.recip()),
    };
    let bare = format!("{:.2}x", ours.bare / ours.cargo);
    print_cells([work, &duration(ours.cargo), &bare, other, &duration(theirs), &verdict])
}

fn print_cells([work, ours, bare, other, theirs, verdict]: [&str; 6]) -> io::Result<()> {
    terminal::print(&format!("| {work:44} | {ours:>9} | {bare:>8} | {other:20} | {theirs:>9} | {verdict:15} |\n"))
}

fn duration(seconds: f64) -> String {
    for (size, unit) in [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")] {
        if seconds >= size {
            return format!("{:.2} {unit}", seconds / size);
        }
    }
    format!("{:.2} ns", seconds / 1e-9)
}
