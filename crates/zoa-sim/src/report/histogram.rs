//! Sorts lengths into bins whose edges are round numbers.

const MAX_BINS: u64 = 12;

/// The runs whose lengths lie in one stretch.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Bin {
    /// The stretch starts here, in seconds or rounds.
    pub from: f64,
    /// It ends just before this.
    pub to: f64,
    /// How many runs.
    pub runs: u32,
}

/// `lengths` are sorted. Rounds are whole, and so are their bins.
pub(super) fn of(lengths: &[f64], are_rounds: bool) -> Vec<Bin> {
    // In milliseconds, so that no rounding puts a length of 0.3 below the edge at 0.3.
    let millis = |seconds: &f64| zoa_world::stats::amount::floor(seconds * 1000.0) as u64;
    let Some((least, most)) = lengths.first().map(millis).zip(lengths.last().map(millis)) else {
        return Vec::new();
    };
    let finest = if are_rounds { 1000 } else { 1 };
    let decades = std::iter::successors(Some(finest), |decade: &u64| decade.checked_mul(10));
    let mut widths = decades.flat_map(|decade| [decade, 2 * decade, 5 * decade]);
    let width = widths.find(|width| most / width - least / width < MAX_BINS).unwrap_or(finest);

    let first = least / width;
    let edge = |bin: u64| (bin * width) as f64 / 1000.0;
    let empty = |bin| Bin { from: edge(bin), to: edge(bin + 1), runs: 0 };
    let mut bins: Vec<_> = (first..=most / width).map(empty).collect();
    for length in lengths {
        bins[(millis(length) / width - first) as usize].runs += 1;
    }
    bins
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bins(lengths: &[f64], are_rounds: bool) -> Vec<(f64, u32)> {
        of(lengths, are_rounds).iter().map(|bin| (bin.from, bin.runs)).collect()
    }

    #[test]
    fn a_length_on_an_edge_belongs_to_the_bin_that_starts_there() {
        assert_eq!(bins(&[0.29, 0.3, 0.3, 0.31], false)[5], (0.3, 2));
    }

    #[test]
    fn rounds_get_a_bin_each_until_there_are_too_many() {
        assert_eq!(bins(&[2.0, 2.0, 4.0], true), [(2.0, 2), (3.0, 0), (4.0, 1)]);
        assert_eq!(bins(&[1.0, 13.0], true).len(), 7);
    }
}
