//! What one cell says.

use std::fmt;

use zoa_world::units::{DataType, Value};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Cell {
    Text(String),
    /// Stored as a number, so free of any country's way of writing it.
    Number(f64),
    /// With what it holds, in words.
    Unusable(String),
}

const ERRORS: [&str; 7] = ["#REF!", "#DIV/0!", "#N/A", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];

/// Which decimal marks a sheet shows, in cells that can be read only one way.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Marks {
    point: bool,
    comma: bool,
    delimiter: u8,
}

impl Marks {
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a Cell>, delimiter: u8) -> Self {
        let mut marks = Self { delimiter, ..Self::default() };
        for cell in cells {
            if let Cell::Text(text) = cell {
                let (point, comma) = (number(text, '.').is_some(), number(text, ',').is_some());
                marks.point |= point && !comma;
                marks.comma |= comma && !point;
            }
        }
        marks
    }

    /// Whether a cell has a decimal comma, though others have decimal points.
    pub(super) fn is_odd(self, cell: &Cell) -> bool {
        self.point && Self::of([cell].into_iter(), self.delimiter).comma
    }

    /// A lone mark is never taken to group thousands: a wrong guess would be off by 1000.
    fn is_decimal(self, mark: char) -> bool {
        match mark {
            // Between commas, `"1,2"` may as well be a list, so it settles nothing.
            ',' => self.comma && !self.point && self.delimiter != b',',
            _ => !self.comma && (self.point || self.delimiter != b';'),
        }
    }
}

impl Cell {
    pub(super) fn of_text(text: &str) -> Option<Self> {
        let is_blank = |it: char| it.is_whitespace() || ['\u{200b}', '\u{feff}'].contains(&it);
        match text.trim_matches(is_blank) {
            "" => None,
            text if ERRORS.contains(&text) => Some(Self::Unusable(format!("the error {text}"))),
            text => Some(Self::Text(text.into())),
        }
    }

    pub(super) fn is_number(&self) -> bool {
        match self {
            Self::Text(text) => number(text, '.').or_else(|| number(text, ',')).is_some(),
            other => matches!(other, Self::Number(_)),
        }
    }

    /// Its value in the narrowest type, or why it has none.
    pub(super) fn value(&self, marks: Marks) -> Result<Value, String> {
        let text = match self {
            Self::Text(text) => text,
            Self::Number(number) => return Ok(narrowed(*number)),
            Self::Unusable(what) => return Err(format!("holds {what}: replace it")),
        };
        match (number(text, '.'), number(text, ',')) {
            (Some(point), Some(comma)) if point != comma => {
                let (mark, decimal, whole) = if text.contains([',', '，']) {
                    (',', comma, point)
                } else {
                    ('.', point, comma)
                };
                match marks.is_decimal(mark) {
                    true => Ok(decimal),
                    false => Err(format!(
                        "`{text}` is ambiguous: write {whole} for the large number, or {text}0 for the small one"
                    )),
                }
            }
            (Some(value), _) | (_, Some(value)) => Ok(value),
            (None, None) => Ok(match text.to_lowercase().as_str() {
                "true" | "yes" => Value::Bool(true),
                "false" | "no" => Value::Bool(false),
                _ => Value::Text(text.clone()),
            }),
        }
    }

    /// Its value in this type, or why it has none.
    pub(super) fn value_as(&self, data_type: DataType, marks: Marks) -> Result<Value, String> {
        if data_type == DataType::Text && !matches!(self, Self::Unusable(_)) {
            return Ok(Value::Text(self.to_string()));
        }
        match (self.value(marks)?, data_type) {
            (Value::Int(number @ (0 | 1)), DataType::Bool) => Ok(Value::Bool(number == 1)),
            (value, _) => value.converted(data_type).ok_or_else(|| {
                format!("`{self}` does not fit the type {data_type}: change it, or leave it blank")
            }),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) | Self::Unusable(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// Spreadsheets write 3.0 as 3 or as 3.0 at whim, so the two must read alike.
fn narrowed(number: f64) -> Value {
    Value::Float(number).converted(DataType::Int).unwrap_or(Value::Float(number))
}

/// The text as a number, if `mark` is its decimal mark.
fn number(text: &str, mark: char) -> Option<Value> {
    let narrow = |it: char| match it {
        '\u{2212}' => '-',
        // The full-width forms that East Asian keyboards type.
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(it) - 0xfee0) as u8),
        _ => it,
    };
    let text: String = text.chars().map(narrow).collect();
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    let (whole, fraction) = digits.split_at(digits.find([mark, 'e', 'E']).unwrap_or(digits.len()));
    let groups: Vec<_> = whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let is_grouped = |first: &str, rest: &[&str]| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.iter().all(|group| group.len() == 3)
            && !fraction.starts_with(['e', 'E'])
    };
    let (first, rest) = groups.split_first()?;
    let is_digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    if !is_digits || !(rest.is_empty() || is_grouped(first, rest)) {
        return None;
    }
    let plain = format!("{sign}{}{}", groups.concat(), fraction.replacen(mark, ".", 1));
    let float = || plain.parse().ok().filter(|it: &f64| it.is_finite()).map(narrowed);
    plain.parse().ok().map(Value::Int).or_else(float)
}
