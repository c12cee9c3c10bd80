//! Drift: random scenes, and two references.

use super::{between, pick, without, Case, Random};
use std::collections::BTreeSet;
use std::str::SplitWhitespace;

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const MESSAGE: &str = "Çoxlu həllər mövcuddur";
pub const DIRECTIONS: [(i32, i32); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// A grid's rows.
pub type Frame = Vec<Vec<u8>>;

#[derive(Clone, Copy)]
pub struct Path {
    pub start: (i32, i32),
    pub direction: (i32, i32),
}

/// What really happens: a grid, and the path of each object.
#[derive(Clone)]
pub struct Scene {
    pub height: usize,
    pub width: usize,
    pub paths: Vec<Path>,
}

impl Scene {
    pub fn random(random: &mut Random, height: usize, width: usize, objects: usize) -> Scene {
        let mut path = |_| Path {
            start: (random.below(height) as i32, random.below(width) as i32),
            direction: pick(random, &DIRECTIONS),
        };
        Scene { height, width, paths: (0..objects).map(&mut path).collect() }
    }

    /// Any size that a judge sends, with more of the small and crowded.
    pub fn mixed(random: &mut Random) -> Scene {
        let side = pick(random, &[4, 6, 10]);
        let (height, width) = (between(random, 3, side), between(random, 3, side));
        let objects = between(random, 1, 26);
        Scene::random(random, height, width, objects)
    }

    /// The row and column that a path has reached at a time from 0 to 3.
    pub fn cell(&self, path: Path, time: usize) -> (usize, usize) {
        let along = |start: i32, step: i32, size: usize| (start + step * time as i32).rem_euclid(size as i32) as usize;
        let row = along(path.start.0, path.direction.0, self.height);
        let column = along(path.start.1, path.direction.1, self.width);
        (row, column)
    }

    /// The frame at a time from 0 to 3.
    pub fn frame(&self, time: usize) -> Frame {
        let mut frame = vec![vec![b'.'; self.width]; self.height];
        for (object, &path) in self.paths.iter().enumerate().rev() {
            let (row, column) = self.cell(path, time);
            frame[row][column] = b'A' + object as u8;
        }
        frame
    }

    pub fn puzzle(&self) -> Puzzle {
        Puzzle { objects: self.paths.len(), frames: [0, 1, 2].map(|time| self.frame(time)) }
    }
}

/// What a solver is shown.
pub struct Puzzle {
    pub objects: usize,
    pub frames: [Frame; 3],
}

impl Puzzle {
    pub fn text(&self) -> String {
        let Scene { height, width, .. } = self.empty_scene();
        let mut rows = Vec::new();
        for row in 0..height {
            let words = [0, 1, 2].map(|time| &self.frames[time][row][..]);
            rows.push(words.join(&b' '));
        }
        format!("{height} {width} {}\n{}", self.objects, text(&rows))
    }

    /// Panics unless the input is tidy.
    pub fn parse_all(input: &str) -> Vec<Puzzle> {
        Puzzle::parse_tidy(input).expect("a tidy Drift input")
    }

    /// Reads the judge's format, and none of the other forms that the solver accepts.
    pub fn parse_tidy(input: &str) -> Option<Vec<Puzzle>> {
        let words = &mut input.split_whitespace();
        let cases = number(words)?;
        (0..cases).map(|_| Puzzle::parse(words)).collect()
    }

    fn parse(words: &mut SplitWhitespace) -> Option<Puzzle> {
        let (height, width, objects) = (number(words)?, number(words)?, number(words)?);
        let letters = ALPHABET.get(..objects)?;
        if height == 0 {
            return None;
        }
        let mut frames = [vec![], vec![], vec![]];
        for _ in 0..height {
            for frame in &mut frames {
                let row = words.next()?.as_bytes();
                let is_cell = |cell: &u8| *cell == b'.' || letters.contains(cell);
                if row.len() != width || !row.iter().all(is_cell) {
                    return None;
                }
                frame.push(row.to_vec());
            }
        }
        Some(Puzzle { objects, frames })
    }

    /// Every fourth frame that can follow, by drawing every assignment of paths. For tiny grids.
    pub fn every_fourth_frame(&self) -> BTreeSet<Frame> {
        let mut found = BTreeSet::new();
        self.assign(&mut self.empty_scene(), &mut found);
        found
    }

    fn assign(&self, scene: &mut Scene, found: &mut BTreeSet<Frame>) {
        // Later letters never cover earlier ones, so those drawn so far must be right already.
        let undrawn = b'A' + scene.paths.len() as u8;
        let drawn = |cell: &u8| if *cell < undrawn { *cell } else { b'.' };
        let right = |time: usize| self.frames[time].iter().flatten().map(drawn).eq(scene.frame(time).concat());
        if !(0..3).all(right) {
            return;
        }
        if scene.paths.len() == self.objects {
            found.insert(scene.frame(3));
            return;
        }
        for path in self.every_cell().flat_map(paths_from) {
            scene.paths.push(path);
            self.assign(scene, found);
            scene.paths.pop();
        }
    }

    /// The fourth frame if it is unique, taking the objects one by one. For grids of any size.
    pub fn fourth_frame(&self) -> Option<Frame> {
        let scene = self.empty_scene();
        let mut fourth = scene.frame(3);
        for &letter in &ALPHABET[..self.objects] {
            let ends = self.possible_ends(letter);
            for &(row, column) in &ends {
                if fourth[row][column] == b'.' {
                    if ends.len() > 1 {
                        return None;
                    }
                    fourth[row][column] = letter;
                }
            }
        }
        Some(fourth)
    }

    /// The cells where an object can be in the fourth frame.
    fn possible_ends(&self, letter: u8) -> BTreeSet<(usize, usize)> {
        let scene = self.empty_scene();
        let shows_in = |time: usize| self.frames[time].iter().any(|row| row.contains(&letter));
        let shows = [0, 1, 2].map(shows_in);
        let fits = |time: usize, (row, column): (usize, usize)| {
            let seen = self.frames[time][row][column];
            seen == letter || (!shows[time] && (b'A'..letter).contains(&seen))
        };
        self.every_cell()
            .filter(|&(row, column)| fits(0, (row as usize, column as usize)))
            .flat_map(paths_from)
            .filter(|&path| fits(1, scene.cell(path, 1)) && fits(2, scene.cell(path, 2)))
            .map(|path| scene.cell(path, 3))
            .collect()
    }

    pub fn empty_scene(&self) -> Scene {
        Scene { height: self.frames[0].len(), width: self.frames[0][0].len(), paths: vec![] }
    }

    fn every_cell(&self) -> impl Iterator<Item = (i32, i32)> {
        let Scene { height, width, .. } = self.empty_scene();
        (0..height as i32).flat_map(move |row| (0..width as i32).map(move |column| (row, column)))
    }
}

fn number(words: &mut SplitWhitespace) -> Option<usize> {
    words.next()?.parse().ok()
}

fn paths_from(start: (i32, i32)) -> [Path; 8] {
    DIRECTIONS.map(|direction| Path { start, direction })
}

pub fn text(frame: &Frame) -> String {
    frame.iter().map(|row| String::from_utf8_lossy(row) + "\n").collect()
}

impl Case for Scene {
    const MODE: &'static str = "drift";

    fn generate(random: &mut Random) -> Vec<Scene> {
        let cases = between(random, 1, 50);
        (0..cases).map(|_| Scene::mixed(random)).collect()
    }

    fn smaller(&self) -> Vec<Scene> {
        let mut scenes = Vec::new();
        for dropped in [8, 1] {
            let fewer = without(&self.paths, dropped).filter(|paths| !paths.is_empty());
            scenes.extend(fewer.map(|paths| Scene { paths, ..*self }));
        }
        if self.height > 3 {
            scenes.extend([3, self.height - 1].map(|height| Scene { height, ..self.clone() }));
        }
        if self.width > 3 {
            scenes.extend([3, self.width - 1].map(|width| Scene { width, ..self.clone() }));
        }
        scenes
    }

    fn input(scenes: &[Scene]) -> String {
        let cases: String = scenes.iter().map(|scene| scene.puzzle().text()).collect();
        format!("{}\n{cases}", scenes.len())
    }

    fn reference(input: &str) -> String {
        let answer = |puzzle: &Puzzle| match puzzle.fourth_frame() {
            Some(frame) => text(&frame),
            None => format!("{MESSAGE}\n"),
        };
        let answers: Vec<_> = Puzzle::parse_all(input).iter().map(answer).collect();
        answers.join("\n")
    }
}
