// Pumpkin, with every input check. It reads standard input.

fn main() {
    std::process::exit(run(&mut format::Pumpkin::new(random::fresh_seed())));
}
