/// Solves standard input, and returns the exit status.
fn run(puzzle: &mut impl batch::Puzzle) -> i32 {
    use std::io::Write;
    let mut stdout = std::io::stdout();
    let output = output::Output::new(&mut stdout);
    let mut scanner = scanner::Scanner::new(tidy::Tidy::new(output.tie(std::io::stdin())));
    let result =
        batch::answer_all(puzzle, &mut scanner, &mut &output, |puzzle, case, _, text| puzzle.answer(case, text));
    match result {
        Err(error) if !error.is_closed_pipe() => {
            // If standard error fails, there is nowhere left to say so.
            let _ = writeln!(std::io::stderr(), "puzzles: {error}");
            2
        }
        _ => 0,
    }
}
