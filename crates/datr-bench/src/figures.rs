//! Measurements, summed up and spelt for the page.

pub(crate) fn seconds(time: f64) -> String {
    match time {
        ..0.01 => format!("{:.1} ms", time * 1e3),
        ..1.0 => format!("{:.0} ms", time * 1e3),
        _ => format!("{time:.2} s"),
    }
}

pub(crate) fn megabytes(bytes: f64) -> String {
    format!("{} MB", number((bytes / 1e6).round() as usize))
}

/// With commas between thousands.
pub(crate) fn number(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", self::number(number / 1000), number % 1000),
    }
}

/// How many a second, to the nearest thousand.
pub(crate) fn rate(count: usize, time: f64) -> String {
    number((count as f64 / time / 1e3).round() as usize * 1000)
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1} %", 100.0 * share)
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The upper one, if there are two.
pub(crate) fn median<T: Ord + Copy>(values: &[T]) -> T {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted[sorted.len() / 2]
}
