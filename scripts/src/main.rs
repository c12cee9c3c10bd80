//! The program behind `scripts/bench` and `scripts/stress`. It also runs the naive references.

mod bench;
mod options;
mod program;
mod stress;
mod timing;

#[allow(dead_code)] // the parts that only the tests use
#[path = "../../tests/support/mod.rs"]
mod support;

use options::Options;
use std::io::{self, Read, Write};
use std::{env, process};
use support::drift::Scene;
use support::pumpkin::Count;
use support::zuma::{self, Game};
use support::Case;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: scripts/toolbox reference drift|zuma|pumpkin|zuma-tutorial";

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    let outcome = match args.split_first().map(|(tool, rest)| (tool.as_str(), rest)) {
        Some(("bench", rest)) => Options::parse(rest, bench::USAGE).and_then(bench::run),
        Some(("stress", rest)) => Options::parse(rest, stress::USAGE).and_then(stress::run),
        Some(("reference", [name])) => reference(name),
        _ => Err(USAGE.into()),
    };
    process::exit(outcome.unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return 0; // nobody is reading any more
        }
        eprintln!(
            "{}: {error}",
            args.first().map_or("toolbox", String::as_str)
        );
        2
    }));
}

fn reference(name: &str) -> Result<i32> {
    let solve = match name {
        "drift" => Scene::reference,
        "zuma" => Game::reference,
        "pumpkin" => Count::reference,
        "zuma-tutorial" => |input: &str| zuma::answers(input, Game::tutorial),
        _ => return Err(USAGE.into()),
    };
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    io::stdout().write_all(solve(&input).as_bytes())?;
    Ok(0)
}
