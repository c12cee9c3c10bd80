//! Generators and naive references, shared by the tests, the stress tester and the benchmark.
//! The references follow the rules directly and use nothing from the solver but its random bits.

pub mod drift;
pub mod pumpkin;
pub mod zuma;
pub mod zuma_hard;

#[allow(dead_code)] // its `main`
#[clippy::msrv = "1.63"] // older than that of the scripts
#[path = "../../src/main.rs"]
pub mod solver;

pub use solver::pumpkin::random::Random;
use std::io::Read;

/// What one run of the solver did.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the solver inside this process.
pub fn run(args: &[&str], mut stdin: impl Read) -> Run {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let args = args.iter().map(Into::into).collect();
    let status = solver::cli::app::run(args, &mut stdin, &mut stdout, &mut stderr);
    let text = |bytes| String::from_utf8(bytes).expect("the solver writes UTF-8");
    Run { status, stdout: text(stdout), stderr: text(stderr) }
}

/// One case of a problem, as the stress tester needs it.
pub trait Case: Clone {
    const MODE: &'static str;
    /// An input within the judge's limits.
    fn generate(random: &mut Random) -> Vec<Self>;
    /// Simpler cases within the same limits, the boldest cuts first.
    #[allow(dead_code)] // only scripts/stress shrinks
    fn smaller(&self) -> Vec<Self>;
    fn input(cases: &[Self]) -> String;
    /// The naive reference, from a tidy input to its output.
    fn reference(input: &str) -> String;
}

pub fn between(random: &mut Random, least: usize, most: usize) -> usize {
    least + random.below(most - least + 1)
}

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// Every copy of `items` that lacks `length` neighbouring ones.
pub fn without<T: Clone>(items: &[T], length: usize) -> impl Iterator<Item = Vec<T>> + '_ {
    (length..=items.len()).map(move |end| [&items[..end - length], &items[end..]].concat())
}
