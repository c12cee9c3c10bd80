//! Talking to a program while it runs.

use crate::references::zuma::Game;
use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{sync::mpsc, thread};

/// What a program prints without the end of its input: so many bytes, or all until it exits.
pub fn while_input_is_open(command: &mut Command, typed: &str, size: usize) -> String {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(typed.as_bytes()).unwrap();
    let stdout = child.stdout.take().unwrap();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut printed = String::new();
        stdout.take(size as u64).read_to_string(&mut printed).unwrap();
        sender.send(printed)
    });
    let printed = receiver.recv_timeout(Duration::from_secs(60));
    child.wait().unwrap();
    printed.expect("output while the input is open")
}

/// Pipes Zuma games through a program, which must give each its answer. Returns their number.
///
/// `each_game` is called twice, to write and to check, because there may be too many games to keep.
pub fn assert_answers(command: &mut Command, each_game: impl Fn(&mut dyn FnMut(&Game, i32)) + Sync) -> u64 {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (BufWriter::new(child.stdin.take().unwrap()), child.stdout.take().unwrap());
    let (each_game, mut count) = (&each_game, 0);
    thread::scope(|scope| {
        // If the program stops reading, its missing answers are noticed below.
        scope.spawn(move || {
            each_game(&mut |game, _| {
                let _ = [&game.board[..], b" ", &game.hand, b"\n"].iter().try_for_each(|it| input.write_all(it));
            })
        });
        let (mut output, mut line) = (BufReader::new(output), String::new());
        each_game(&mut |game, answer| {
            line.clear();
            output.read_line(&mut line).unwrap();
            assert_eq!(line.trim_end().parse(), Ok(answer), "{}", game.line());
            count += 1;
        });
        assert_eq!(output.read_line(&mut line).unwrap(), 0, "more answers than games");
    });
    assert!(child.wait().unwrap().success());
    count
}
