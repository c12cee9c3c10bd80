//! Pumpkin: a checker that reads only the picture, and a naive painter.

use super::{between, pick, Case, Random};
use std::collections::{BTreeMap, BTreeSet};

/// Characters by row and column.
pub type Canvas = BTreeMap<(i32, i32), char>;

pub const CORNERS: [(i32, i32); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// The characters that may follow one, each as often as its chance in twenty.
pub fn followers(character: char) -> &'static str {
    match character {
        'd' | '/' => "pppppppppppppppppp//",
        'q' | '\\' => r"bbbbbbbbbbbbbbbbbb\\",
        _ => "----------dddddqqqqq",
    }
}

fn next_cell((row, column): (i32, i32), character: char) -> (i32, i32) {
    (
        row + i32::from("q\\".contains(character)) - i32::from("d/".contains(character)),
        column + 1,
    )
}

pub fn is_loop(character: char) -> bool {
    "pbqd".contains(character)
}

/// A vine's characters in their cells, from left to right.
pub fn lay_out(vine: &str) -> Vec<((i32, i32), char)> {
    let place = |cell: &mut (i32, i32), character| {
        Some((
            std::mem::replace(cell, next_cell(*cell, character)),
            character,
        ))
    };
    vine.chars().scan((0, 0), place).collect()
}

/// The offshoot and pumpkin that hang from a loop towards a corner.
pub fn fruit((row, column): (i32, i32), (down, right): (i32, i32)) -> Canvas {
    let first = if right > 0 { column } else { column - 3 };
    let mut cells: Canvas = (first..)
        .map(|at| (row + 2 * down, at))
        .zip("(())".chars())
        .collect();
    cells.insert(
        (row + down, column + right),
        if down == right { '\\' } else { '/' },
    );
    cells
}

/// Adds `cells` unless they overlap something.
pub fn add(canvas: &mut Canvas, cells: Canvas) -> bool {
    let fits = cells.keys().all(|cell| !canvas.contains_key(cell));
    canvas.extend(cells.into_iter().filter(|_| fits));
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
    let mut given = Canvas::new();
    for (row, line) in (0..).zip(picture.lines()) {
        given.extend(
            (0..)
                .zip(line.chars())
                .filter(|c| c.1 != ' ')
                .map(|(at, c)| ((row, at), c)),
        );
    }
    let loops: BTreeSet<_> = given
        .iter()
        .filter(|c| is_loop(*c.1))
        .map(|c| *c.0)
        .collect();
    let mut cell = *loops.iter().min_by_key(|cell| cell.1).ok_or("no loop")?;
    let end = loops.iter().map(|cell| cell.1).max().ok_or("no loop")?;
    let (mut redrawn, mut vine, mut allowed) = (Canvas::new(), String::new(), "pb");
    while cell.1 <= end {
        let character = *given
            .get(&cell)
            .filter(|c| allowed.contains(**c))
            .ok_or("broken vine")?;
        redrawn.insert(cell, character);
        vine.push(character);
        (cell, allowed) = (next_cell(cell, character), followers(character));
    }
    let mut corners = Vec::new();
    for &cell in &loops {
        let drawn = |&corner: &_| {
            fruit(cell, corner)
                .iter()
                .all(|(at, c)| given.get(at) == Some(c))
        };
        if let Some(corner) = CORNERS.into_iter().find(drawn) {
            corners.extend(add(&mut redrawn, fruit(cell, corner)).then_some(corner));
        }
    }
    if !vine.ends_with(['q', 'd']) || redrawn != given || corners.len() != count {
        return Err(format!(
            "not a vine with {count} pumpkins and nothing else:\n{picture}"
        ));
    }
    Ok(Patch { vine, corners })
}

/// Checks a whole output. Panics at a fault.
pub fn check_all(input: &str, output: &str) -> Vec<Patch> {
    let pictures: Vec<_> = output.split("\n\n").collect();
    assert_eq!(pictures.len(), counts(input).count(), "one patch a number");
    pictures
        .iter()
        .zip(counts(input))
        .map(|(picture, n)| check(picture, n).unwrap())
        .collect()
}

fn counts(input: &str) -> impl Iterator<Item = usize> + '_ {
    input
        .split_whitespace()
        .map(|word| word.parse().expect("a pumpkin count"))
}

/// Grows a vine, and at each possible end tries one pumpkin on every loop in random order.
fn paint(random: &mut Random, count: usize) -> String {
    let (mut vine, mut last) = (String::new(), pick(random, &['p', 'b']));
    loop {
        vine.push(last);
        if "qd".contains(last) && vine.len() >= 3 * count {
            let mut canvas: Canvas = lay_out(&vine).into_iter().collect();
            let mut loops: Vec<_> = canvas
                .iter()
                .filter(|c| is_loop(*c.1))
                .map(|c| *c.0)
                .collect();
            let mut hung = 0;
            while hung < count && !loops.is_empty() {
                let cell = loops.swap_remove(random.below(loops.len()));
                hung += usize::from(add(&mut canvas, fruit(cell, pick(random, &CORNERS))));
            }
            if hung == count {
                return render(&canvas);
            }
        }
        last = pick(random, followers(last).as_bytes()).into();
    }
}

#[derive(Clone)]
pub struct Count(pub usize);

impl Case for Count {
    const MODE: &'static str = "pumpkin";

    fn generate(random: &mut Random) -> Vec<Count> {
        let most = pick(random, &[3, 20, 255]);
        vec![Count(between(random, 1, most))]
    }

    fn smaller(&self) -> Vec<Count> {
        [1, self.0 / 2, self.0 - 1]
            .into_iter()
            .filter(|n| (1..self.0).contains(n))
            .map(Count)
            .collect()
    }

    fn input(counts: &[Count]) -> String {
        counts
            .iter()
            .map(|count| count.0.to_string() + "\n")
            .collect()
    }

    fn reference(input: &str) -> String {
        let random = &mut Random::new(0);
        counts(input)
            .map(|count| paint(random, count))
            .collect::<Vec<_>>()
            .join("\n")
    }
}
