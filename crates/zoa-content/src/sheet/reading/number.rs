//! Numbers as each country writes them.

use zoa_world::units::{DataType, Value};

use crate::sheet::options::DecimalMark::{self, Comma, Point};

/// What a text is, as a number.
pub(super) enum Reading {
    NoNumber,
    Number(Value),
    /// Such as `1,200`, in a sheet that does not settle it. The advice says how to.
    Ambiguous {
        problem: String,
        advice: String,
    },
}

/// What a sheet shows of its decimal mark.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Marks {
    /// Whether some cell can be read only with a decimal point.
    point: bool,
    comma: bool,
    /// Whether some cell is a list for sure, as `1,2,3` is.
    list: bool,
    delimiter: u8,
    given: Option<DecimalMark>,
}

impl Marks {
    pub(super) fn of<'a>(
        texts: impl Iterator<Item = &'a str>,
        delimiter: u8,
        given: Option<DecimalMark>,
    ) -> Self {
        let mut marks = Self { delimiter, given, ..Self::default() };
        for text in texts {
            marks.point |= needs(text, Point);
            marks.comma |= needs(text, Comma);
            marks.list |= is_digits_between(text, ',') && !is_number(text);
        }
        marks
    }

    /// The mark that the sheet has, if this text can be read only with the other.
    pub(super) fn at_odds_with(self, text: &str) -> Option<DecimalMark> {
        let mark = self.given.or(self.point.then_some(Point))?;
        needs(text, mark.other()).then_some(mark)
    }

    /// Such as `101 102`, or `1,2` in a sheet that has longer lists.
    pub(super) fn may_be_list(self, text: &str) -> bool {
        let is_like_others = self.list && is_digits_between(text, ',');
        self.given.is_none() && (is_like_others || is_digits_between(text, ' '))
    }

    /// Such as `1.200` between tabs, which every country writes alike, with no other point to go by.
    pub(super) fn may_group_thousands(self, text: &str) -> bool {
        let is_unsettled = self.given.is_none() && !self.point && !self.comma;
        is_unsettled && self.delimiter == b'\t' && parse(text, Point) != parse(text, Comma)
    }

    pub(super) fn read(self, text: &str) -> Reading {
        let (with_point, with_comma) = match (parse(text, Point), parse(text, Comma)) {
            (None, None) => return Reading::NoNumber,
            (Some(point), Some(comma)) if point != comma => (point, comma),
            (Some(value), _) | (_, Some(value)) => return Reading::Number(value),
        };
        let (mark, small, large) = if text.contains([',', '，']) {
            (Comma, with_comma, with_point)
        } else {
            (Point, with_point, with_comma)
        };
        if self.is_decimal(mark) {
            Reading::Number(small)
        } else if self.given.is_some() {
            Reading::Number(large)
        } else {
            Reading::Ambiguous {
                problem: format!(
                    "`{text}` is ambiguous: write {} for the large number, or {} for the small one",
                    self.spelled(&large),
                    self.spelled(&small)
                ),
                advice: format!(
                    "for the whole sheet, `decimal_mark = \"{}\"` gives the large number, and `\"{}\"` the small one",
                    mark.other().as_char(),
                    mark.as_char()
                ),
            }
        }
    }

    /// Unless it is told so, a lone mark never groups thousands: a wrong guess would be off by 1000.
    fn is_decimal(self, mark: DecimalMark) -> bool {
        match (self.given, mark) {
            (Some(given), _) => given == mark,
            // Between commas, `"1,2"` may as well be a list, so it settles nothing.
            (None, Comma) => self.comma && !self.point && self.delimiter != b',',
            (None, Point) => !self.comma && (self.point || self.delimiter != b';'),
        }
    }

    /// The number written so that this sheet reads it without doubt.
    fn spelled(self, number: &Value) -> String {
        let mark = if self.comma && !self.point { Comma } else { Point };
        let mut text = number.to_string().replace('.', &mark.as_char().to_string());
        if parse(&text, mark.other()).is_some_and(|other| other != *number)
            && !self.is_decimal(mark)
        {
            // No group of thousands has four digits.
            text.push('0');
        }
        text
    }
}

pub(super) fn is_number(text: &str) -> bool {
    parse(text, Point).or_else(|| parse(text, Comma)).is_some()
}

pub(super) fn is_percentage(text: &str) -> bool {
    text.contains(['%', '％']) && is_number(text)
}

/// Whether the text would lose digits as a number: it has leading zeros, or is too long.
pub(super) fn is_code(text: &str) -> bool {
    let text = half_width(text);
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits && text.len() > 1 && (text.starts_with('0') || text.parse::<i64>().is_err())
}

/// Such as the version `1.10`.
pub(super) fn ends_in_spare_zero(text: &str) -> bool {
    needs(text, Point) && text.ends_with('0')
}

/// Spreadsheets write 3.0 as 3 or as 3.0 at whim, so the two must read alike.
pub(super) fn narrowed(number: f64) -> Value {
    Value::Float(number).converted(DataType::Int).unwrap_or(Value::Float(number))
}

fn is_digits_between(text: &str, separator: char) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    text.contains(separator) && text.split(separator).all(is_digits)
}

fn needs(text: &str, mark: DecimalMark) -> bool {
    parse(text, mark).is_some() && parse(text, mark.other()).is_none()
}

/// Without the typographic minus, and the full-width forms that East Asian keyboards type.
fn half_width(text: &str) -> String {
    let narrow = |it: char| match it {
        '\u{2212}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(it) - 0xfee0) as u8),
        _ => it,
    };
    text.chars().map(narrow).collect()
}

fn parse(text: &str, mark: DecimalMark) -> Option<Value> {
    let text = half_width(text);
    let plain = match text.strip_suffix('%').or_else(|| text.strip_prefix('%')) {
        // Moving the exponent gives the float nearest to 0.07, which 7 × 0.01 is not.
        Some(percent) => ungrouped(percent.trim(), mark)? + "e-2",
        None => ungrouped(&text, mark)?,
    };
    match plain.parse() {
        Ok(whole) => Some(Value::Int(whole)),
        Err(_) => plain.parse().ok().filter(|it: &f64| it.is_finite()).map(narrowed),
    }
}

/// The text as Rust writes numbers, unless its marks cannot be groups of thousands.
fn ungrouped(text: &str, mark: DecimalMark) -> Option<String> {
    let mark = mark.as_char();
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    let (whole, fraction) = digits.split_at(digits.find([mark, 'e', 'E']).unwrap_or(digits.len()));
    let groups: Vec<_> = whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let (first, rest) = groups.split_first()?;
    let is_digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.iter().all(|group| group.len() == 3)
        && !fraction.starts_with(['e', 'E']);
    (is_digits && (rest.is_empty() || is_grouped))
        .then(|| format!("{sign}{}{}", groups.concat(), fraction.replacen(mark, ".", 1)))
}
