// Zuma, with every input check. It reads standard input.

fn main() {
    let mut zuma = format::Zuma::default();
    let status = run(&mut zuma);
    if let Some(warning) = zuma.doubt() {
        say(warning);
    }
    std::process::exit(status);
}
