// Drift, with every input check. It reads standard input, and stops after the last case.

fn main() {
    std::process::exit(run(&mut format::Drift::new(MESSAGE)));
}
