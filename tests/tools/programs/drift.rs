//! A contestant's Drift solver, for the tests that must catch one. Its argument names a fault, or is `right`.

use std::collections::BTreeSet;
use std::{env, io};

/// The rows of three frames: `rows[row][time]`.
type Rows<'a> = [[&'a [u8]; 3]];

const FAULTS: [&str; 5] =
    ["ignores-z", "keeps-16-paths", "lets-objects-stand", "hides-under-later-letters", "keeps-rows"];

fn main() {
    let fault = env::args().nth(1).unwrap();
    assert!(fault == "right" || FAULTS.contains(&fault.as_str()), "no fault is called {fault}");
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut words = input.split_whitespace();
    let mut word = || words.next().unwrap();
    let mut answers = Vec::new();
    let mut grid = Vec::new();
    for _ in 0..word().parse().unwrap() {
        let [height, _, objects]: [u8; 3] = [(); 3].map(|_| word().parse().unwrap());
        let rows: Vec<_> = (0..height).map(|_| [(); 3].map(|_| word().as_bytes())).collect();
        // With this fault, a case overwrites its own rows, and those of a taller case stay below them.
        let stale = if fault == "keeps-rows" { grid.split_off(rows.len().min(grid.len())) } else { Vec::new() };
        grid = [&rows[..], &stale].concat();
        let frame = fourth_frame(&fault, &rows, &grid, objects);
        answers.push(frame.unwrap_or("Çoxlu həllər mövcuddur".into()));
    }
    println!("{}", answers.join("\n\n"));
}

fn fourth_frame(fault: &str, rows: &Rows, grid: &Rows, objects: u8) -> Option<String> {
    let most_paths = if fault == "keeps-16-paths" { 16 } else { usize::MAX };
    let letters = (b'A'..b'A' + objects).filter(|&letter| letter != b'Z' || fault != "ignores-z");
    let ends = |letter| path_ends(fault, rows, grid, letter).into_iter().take(most_paths).collect();
    let mut objects: Vec<(u8, BTreeSet<_>)> = letters.map(|letter| (letter, ends(letter))).collect();
    if fault == "hides-under-later-letters" {
        objects.sort_by_key(|(_, ends)| ends.len() > 1);
    }
    let mut frame = vec![vec![b'.'; rows[0][0].len()]; rows.len()];
    for (letter, ends) in objects {
        for &(row, column) in &ends {
            if frame[row][column] == b'.' {
                if ends.len() > 1 {
                    return None;
                }
                frame[row][column] = letter;
            }
        }
    }
    String::from_utf8(frame.join(&b'\n')).ok()
}

/// Where each path that fits the object is in the fourth frame. All of `grid` is searched for its letter.
fn path_ends(fault: &str, rows: &Rows, grid: &Rows, letter: u8) -> Vec<(usize, usize)> {
    let (height, width) = (rows.len(), rows[0][0].len());
    let shows = [0, 1, 2].map(|time| grid.iter().any(|row| row[time].contains(&letter)));
    let fits = |time: usize, (row, column): (usize, usize)| {
        let seen = rows[row][time][column];
        seen == letter || (!shows[time] && (b'A'..letter).contains(&seen))
    };
    let (up, left) = (height - 1, width - 1);
    let mut steps = vec![(up, left), (up, 0), (up, 1), (0, left), (0, 1), (1, left), (1, 0), (1, 1)];
    if fault == "lets-objects-stand" {
        steps.push((0, 0));
    }
    let mut ends = Vec::new();
    for start in 0..height * width {
        for &(down, right) in &steps {
            let cell = |time: usize| ((start / width + time * down) % height, (start + time * right) % width);
            if (0..3).all(|time| fits(time, cell(time))) {
                ends.push(cell(3));
            }
        }
    }
    ends
}
