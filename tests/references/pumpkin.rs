//! Pumpkin: a checker that reads only the picture, and a naive painter.

pub mod tally;

use super::{between, pick, Case, Random};
use std::collections::BTreeMap;

/// A row and a column.
type Cell = (i32, i32);

pub type Canvas = BTreeMap<Cell, char>;

/// The diagonal steps, as rows down and columns right.
pub const CORNERS: [(i32, i32); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// The characters that may follow one, each as often as its chance in twenty.
pub fn followers(character: char) -> &'static str {
    match character {
        'd' | '/' => "pppppppppppppppppp//",
        'q' | '\\' => r"bbbbbbbbbbbbbbbbbb\\",
        _ => "----------dddddqqqqq",
    }
}

fn next_cell((row, column): Cell, character: char) -> Cell {
    match character {
        'd' | '/' => (row - 1, column + 1),
        'q' | '\\' => (row + 1, column + 1),
        _ => (row, column + 1),
    }
}

pub fn is_loop(character: char) -> bool {
    "pbqd".contains(character)
}

fn loops(canvas: &Canvas) -> Vec<Cell> {
    let loops = canvas.iter().filter(|(_, &character)| is_loop(character));
    loops.map(|(&cell, _)| cell).collect()
}

/// A vine's characters in their cells, from left to right.
pub fn lay_out(vine: &str) -> Vec<(Cell, char)> {
    let mut cells = Vec::new();
    let mut cell = (0, 0);
    for character in vine.chars() {
        cells.push((cell, character));
        cell = next_cell(cell, character);
    }
    cells
}

/// The offshoot and pumpkin that hang from a loop towards a corner.
pub fn fruit((row, column): Cell, (down, right): (i32, i32)) -> Canvas {
    let first = if right > 0 { column } else { column - 3 };
    let offshoot = if down == right { '\\' } else { '/' };
    let mut cells = Canvas::from([((row + down, column + right), offshoot)]);
    for (column, character) in (first..).zip("(())".chars()) {
        cells.insert((row + 2 * down, column), character);
    }
    cells
}

/// Adds `cells` unless they overlap something.
pub fn add(canvas: &mut Canvas, cells: Canvas) -> bool {
    let fits = cells.keys().all(|cell| !canvas.contains_key(cell));
    if fits {
        canvas.extend(cells);
    }
    fits
}

/// The picture, without margins or trailing spaces.
pub fn render(canvas: &Canvas) -> String {
    let left = canvas.keys().map(|cell| cell.1).min().unwrap_or(0);
    let mut rows: BTreeMap<i32, String> = BTreeMap::new();
    for (&(row, column), &character) in canvas {
        let row = rows.entry(row).or_default();
        *row += &" ".repeat((column - left) as usize - row.len());
        row.push(character);
    }
    rows.into_values().map(|row| row + "\n").collect()
}

/// A patch as the checker understood it.
pub struct Patch {
    pub vine: String,
    /// The corner that each pumpkin hangs towards.
    pub corners: Vec<(i32, i32)>,
}

/// Reads the vine, finds each pumpkin's loop, and redraws the patch from those alone.
pub fn check(picture: &str, count: usize) -> Result<Patch, String> {
    let given = read_picture(picture);
    let mut redrawn = Canvas::new();
    let vine = trace_vine(&given, &mut redrawn)?;
    let mut corners = Vec::new();
    for cell in loops(&given) {
        let is_drawn = |&corner: &_| {
            let wanted = fruit(cell, corner);
            wanted.iter().all(|(at, character)| given.get(at) == Some(character))
        };
        if let Some(corner) = CORNERS.into_iter().find(is_drawn) {
            if add(&mut redrawn, fruit(cell, corner)) {
                corners.push(corner);
            }
        }
    }
    if !vine.ends_with(['q', 'd']) || redrawn != given || corners.len() != count {
        return Err(format!("not a vine with {count} pumpkins and nothing else:\n{picture}"));
    }
    Ok(Patch { vine, corners })
}

/// The characters of a picture's vine, from left to right.
#[allow(dead_code)] // only scripts/stress needs no more than the vine
pub fn read_vine(picture: &str) -> Result<String, &'static str> {
    trace_vine(&read_picture(picture), &mut Canvas::new())
}

fn read_picture(picture: &str) -> Canvas {
    let mut canvas = Canvas::new();
    for (row, line) in (0..).zip(picture.lines()) {
        for (column, character) in (0..).zip(line.chars()) {
            if character != ' ' {
                canvas.insert((row, column), character);
            }
        }
    }
    canvas
}

/// Follows the vine from the leftmost loop to the rightmost, and copies it to `redrawn`.
fn trace_vine(given: &Canvas, redrawn: &mut Canvas) -> Result<String, &'static str> {
    let loops = loops(given);
    let mut cell = *loops.iter().min_by_key(|cell| cell.1).ok_or("no loop")?;
    let last_column = loops.iter().map(|cell| cell.1).max().ok_or("no loop")?;
    let mut vine = String::new();
    let mut allowed = "pb";
    while cell.1 <= last_column {
        let character = match given.get(&cell) {
            Some(&character) if allowed.contains(character) => character,
            _ => return Err("broken vine"),
        };
        redrawn.insert(cell, character);
        vine.push(character);
        cell = next_cell(cell, character);
        allowed = followers(character);
    }
    Ok(vine)
}

/// Checks a whole output. Panics at a fault.
pub fn check_all(input: &str, output: &str) -> Vec<Patch> {
    let pictures: Vec<_> = output.split("\n\n").collect();
    assert_eq!(pictures.len(), counts(input).count(), "one patch a number");
    pictures.iter().zip(counts(input)).map(|(picture, n)| check(picture, n).unwrap()).collect()
}

fn counts(input: &str) -> impl Iterator<Item = usize> + '_ {
    input.split_whitespace().map(|word| word.parse().expect("a pumpkin count"))
}

/// Grows a vine, and at each possible end tries one pumpkin on every loop in random order.
fn paint(random: &mut Random, count: usize) -> String {
    let (mut vine, mut last) = (String::new(), pick(random, &['p', 'b']));
    loop {
        vine.push(last);
        if "qd".contains(last) && vine.len() >= 3 * count {
            let mut canvas: Canvas = lay_out(&vine).into_iter().collect();
            let mut loops = loops(&canvas);
            let mut hung = 0;
            while hung < count && !loops.is_empty() {
                let cell = loops.swap_remove(random.below(loops.len()));
                if add(&mut canvas, fruit(cell, pick(random, &CORNERS))) {
                    hung += 1;
                }
            }
            if hung == count {
                return render(&canvas);
            }
        }
        last = pick(random, followers(last).as_bytes()).into();
    }
}

/// How many pumpkins a patch is to have.
#[derive(Clone)]
pub struct Count(pub usize);

impl Case for Count {
    const MODE: &'static str = "pumpkin";

    fn generate(random: &mut Random) -> Vec<Count> {
        let most = pick(random, &[3, 20, 255]);
        vec![Count(between(random, 1, most))]
    }

    fn smaller(&self) -> Vec<Count> {
        [1, self.0 / 2, self.0 - 1].into_iter().filter(|n| (1..self.0).contains(n)).map(Count).collect()
    }

    fn input(counts: &[Count]) -> String {
        counts.iter().map(|count| count.0.to_string() + "\n").collect()
    }

    fn reference(input: &str) -> String {
        let random = &mut Random::new(0);
        counts(input).map(|count| paint(random, count)).collect::<Vec<_>>().join("\n")
    }
}
