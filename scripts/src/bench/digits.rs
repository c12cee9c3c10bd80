//! Writes measurements with two significant digits. A third would be noise.

/// 10507 is `11000`, and 0.974 is `0.97`.
pub fn number(value: f64) -> String {
    let value = rounded(value);
    let decimals = (1.0 - value.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}")
}

/// Rounds before it picks the unit, so that 999 us is `1.0 ms`.
pub fn duration(seconds: f64) -> String {
    let seconds = rounded(seconds);
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", number(seconds / size))
}

fn rounded(value: f64) -> f64 {
    format!("{value:.1e}").parse().expect("Rust reads the numbers that it writes")
}
