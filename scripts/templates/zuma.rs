// Zuma, with every input check. It reads standard input.

fn main() {
    std::process::exit(run(&mut format::Zuma::default()));
}
