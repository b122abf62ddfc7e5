//! Lengths of time.

use std::time::Duration;

/// `35 ns`, `4.20 us`, `17.3 ms`, `1.05 s`.
pub fn duration(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let Some((size, unit)) = units.into_iter().find(|&(size, _)| seconds >= size) else {
        return format!("{} ns", time.as_nanos());
    };
    let amount = seconds / size;
    let decimals = usize::from(amount < 100.0) + usize::from(amount < 10.0);
    format!("{amount:.decimals$} {unit}")
}
