//! Means in words, with no more digits than their runs bear out.

use zoa_content::sim::{Estimate, Figure};

use crate::figures::{grouped, significant};

/// From here on, a number is written with an exponent, so that tables keep their width.
const LARGE: f64 = 1e7;

/// An exact number, to four significant digits.
pub fn number(value: f64) -> String {
    match value.abs() {
        LARGE.. => format!("{value:.3e}"),
        size if value < 0.0 => format!("-{}", significant(size)),
        size => significant(size),
    }
}

/// Such as `34.2 ± 0.4`, where the second number is half the 95% interval.
pub fn amount(estimate: Estimate) -> String {
    with_margin(estimate.mean, estimate.margin(), "")
}

/// A share as a percentage, such as `64% ± 3`.
pub fn share(estimate: Estimate) -> String {
    with_margin(100.0 * estimate.mean, 100.0 * estimate.margin(), "%")
}

/// As a share or as an amount, whichever the figure is.
pub fn of_figure(figure: &Figure, estimate: Estimate) -> String {
    if figure.is_share() { share(estimate) } else { amount(estimate) }
}

/// A share with no margin, such as `64.2%`.
pub fn percent(share: f64) -> String {
    match share {
        0.0 | 1.0 => format!("{:.0}%", 100.0 * share),
        // What has happened must not read as never, nor what has not as always.
        0.0..0.0005 => "<0.1%".into(),
        0.9995..1.0 => ">99.9%".into(),
        _ => format!("{:.1}%", 100.0 * share),
    }
}

fn with_margin(mean: f64, margin: f64, unit: &str) -> String {
    // Less than this is the rounding of sums, and no doubt.
    if margin <= 1e-9 * mean.abs() {
        return format!("{}{unit}", number(mean));
    }
    if !(1e-4..LARGE / 10.0).contains(&margin) || mean.abs() >= LARGE {
        return format!("{}{unit} ± {margin:.1e}", number(mean));
    }
    // So that the margin shows two digits while it is below 5 of its first, and one after.
    let tenfold = std::iter::successors(Some(margin), |it| Some(it * 10.0));
    let decimals = tenfold.take_while(|it| *it < 5.0).count();
    format!("{}{unit} ± {}", rounded(mean, decimals), rounded(margin, decimals))
}

fn rounded(value: f64, decimals: usize) -> String {
    let text = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let sign = if value < 0.0 && text.contains(|it| ('1'..='9').contains(&it)) { "-" } else { "" };
    format!("{sign}{}{fraction}", whole.parse().map_or_else(|_| whole.into(), grouped))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_has_as_many_digits_as_its_margin_bears_out() {
        assert_eq!(with_margin(34.2468, 0.41, ""), "34.25 ± 0.41");
        assert_eq!(with_margin(34.2468, 0.7, ""), "34.2 ± 0.7");
        assert_eq!(with_margin(-12345.6, 20.4, ""), "-12,346 ± 20");
        assert_eq!(with_margin(-0.01, 3.0, "%"), "0.0% ± 3.0");
        assert_eq!(with_margin(2.5, 0.0, ""), "2.5");
    }
}
