//! Keys with several values each, and the grid that those span.

use std::str::FromStr;

use zoa_world::stats::SourceId;

use crate::Override;

/// The most cells of a grid, and so the most values of one key.
const MAX_CELLS: u64 = 1000;
const TOO_MANY: &str = "that is past the limit of 1,000 fights to play: take fewer values";

/// One key, with each of its values. It parses from `KEY=VALUES`.
///
/// ```
/// use zoa_content::{Grid, Variation};
///
/// let grid = Grid::new(vec![Variation::new("mage.haste", "1..2/3")?, "ogre.count=1,2".parse()?])?;
/// assert_eq!(grid.cells().count(), 6);
/// # Ok::<(), String>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Variation(Vec<Override>);

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, values) =
            text.split_once('=').ok_or("write KEY=VALUES, such as mage.haste=1,2")?;
        Self::new(key, values)
    }
}

impl Variation {
    /// `key` is that of an [`Override`]. `values` is a list such as `1,2,5`, in which `1..4` is each whole
    /// number and `1..2/5` five even steps.
    ///
    /// # Errors
    /// What is wrong with either, in words.
    pub fn new(key: &str, values: &str) -> Result<Self, String> {
        let mut all = Vec::new();
        for item in items_of(values) {
            if item.is_empty() {
                return Err("a value is missing: write a list such as 1,2,5, or 1..2/5".into());
            }
            all.extend(steps_of(item)?.unwrap_or_else(|| vec![item.into()]));
            if all.len() as u64 > MAX_CELLS {
                return Err(TOO_MANY.into());
            }
        }
        let with_value = |value: &String| Override::new(key, value).map_err(|why| why.to_string());
        all.iter().map(with_value).collect::<Result<_, _>>().map(Self)
    }

    /// Its key, as it was given.
    pub fn key(&self) -> &str {
        self.0[0].key()
    }

    /// There is at least one.
    pub fn values(&self) -> &[Override] {
        &self.0
    }
}

/// Splits at the commas that are outside brackets and quotes, so that a value may be a list or a formula.
fn items_of(values: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted) = (0, false);
    let items = values.split(move |letter| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' if !is_quoted => depth += 1,
            ')' | ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !is_quoted
    });
    items.map(str::trim)
}

/// The values of `FROM..TO/COUNT`, or of `FROM..TO` for each whole number. `None` if it is no range.
fn steps_of(item: &str) -> Result<Option<Vec<String>>, String> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    let Some((Some(from), rest)) = item.split_once("..").map(|(from, rest)| (number(from), rest))
    else {
        return Ok(None);
    };
    let unclear = || format!("`{item}` is no range: write 1..2/5 for five even steps from 1 to 2");
    let (to, count) = rest.split_once('/').map_or((rest, None), |(to, count)| (to, Some(count)));
    // `1...2` would read as from 1 to 0.2.
    let to = number(to).filter(|_| !item.contains("...")).ok_or_else(unclear)?;
    let count = match count {
        Some(count) => {
            count.trim().parse::<u64>().ok().filter(|count| *count > 1).ok_or_else(unclear)?
        }
        None if from.fract() == 0.0 && to.fract() == 0.0 => ((to - from).abs() + 1.0) as u64,
        None => return Err(unclear()),
    };
    if count > MAX_CELLS {
        return Err(TOO_MANY.into());
    }
    let value = |step: u64| {
        let (behind, ahead) = (step as f64, (count - 1 - step) as f64);
        let exact = if count == 1 { from } else { (from * ahead + to * behind) / (behind + ahead) };
        // To twelve digits, so that 0.3 is not 0.30000000000000004.
        format!("{exact:.11e}").parse().unwrap_or(exact).to_string()
    };
    Ok(Some((0..count).map(value).collect()))
}

/// Every way to take one value of each varied key. With no key, there is one way.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Grid {
    axes: Vec<Variation>,
}

impl Grid {
    /// # Errors
    /// In words: if a key comes twice, or there are over 1,000 cells.
    pub fn new(axes: Vec<Variation>) -> Result<Self, String> {
        let cells =
            axes.iter().fold(1, |cells: u64, axis| cells.saturating_mul(axis.0.len() as u64));
        if cells > MAX_CELLS {
            return Err(TOO_MANY.into());
        }
        let mut seen = std::collections::HashSet::new();
        match axes.iter().map(Variation::key).find(|key| !seen.insert(SourceId::new(key))) {
            Some(key) => Err(format!("`{key}` is varied twice: list its values once")),
            None => Ok(Self { axes }),
        }
    }

    /// What is varied.
    pub fn axes(&self) -> &[Variation] {
        &self.axes
    }

    /// How many cells it has.
    pub fn size(&self) -> usize {
        self.axes.iter().map(|axis| axis.0.len()).product()
    }

    /// The key of each axis.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().map(Variation::key)
    }

    /// Those whose keys are varied.
    pub fn actors(&self) -> Vec<&str> {
        self.axes.iter().filter_map(|axis| axis.0[0].actor()).collect()
    }

    /// The last key changes fastest.
    pub fn cells(&self) -> impl Iterator<Item = Vec<Override>> {
        (0..self.size()).map(|number| {
            let mut stride = self.size();
            let value = |Variation(values): &Variation| {
                stride /= values.len();
                values[number / stride % values.len()].clone()
            };
            self.axes.iter().map(value).collect()
        })
    }

    /// The fewest cells in which each value comes up.
    pub fn each_value_once(&self) -> impl Iterator<Item = Vec<Override>> {
        let longest = self.axes.iter().map(|axis| axis.0.len()).max().unwrap_or(1);
        (0..longest)
            .map(|number| self.axes.iter().map(|it| it.0[number % it.0.len()].clone()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<Vec<String>, String> {
        Ok(format!("a.b={text}").parse::<Variation>()?.0.iter().map(Override::label).collect())
    }

    #[test]
    fn a_range_has_both_its_ends_and_round_steps_between() {
        assert_eq!(values("1..2/5").unwrap(), ["1", "1.25", "1.5", "1.75", "2"]);
        assert_eq!(values("0.1..0.4/4").unwrap(), ["0.1", "0.2", "0.3", "0.4"]);
        assert_eq!(values("1..-1, 10").unwrap(), ["1", "0", "-1", "10"]);
    }

    #[test]
    fn a_comma_inside_a_formula_or_a_list_does_not_end_the_value() {
        assert_eq!(values("max(1, 2d6),[1, 2],orc").unwrap(), ["max(1, 2d6)", "[1, 2]", "orc"]);
    }

    #[test]
    fn a_range_that_is_unclear_or_too_long_is_refused() {
        for unclear in ["1..2.5", "1..2/1", "1..2/0.25", "1...3", "1..x"] {
            assert!(values(unclear).unwrap_err().contains("is no range"), "{unclear}");
        }
        assert!(values("1..1e18").unwrap_err().contains("past the limit of 1,000"));
        assert!(values("1,,2").unwrap_err().contains("a value is missing"));
    }
}
