//! Values as a person types them.

use toml::Value;

use crate::deserializer::MAX_EXACT;

/// What a field's text means.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Any text.
    Text,
    /// Texts with commas between them. If one has a comma of its own, all are in double quotes.
    Texts,
    /// A number with no decimals.
    Whole,
    /// A number. Here and below, `25%` is 0.25.
    Number,
    /// One number, or several as in `2, 1.5, 1`.
    Ranked,
    /// The same, but a list even if there is only one.
    Numbers,
    /// A number, or a fraction such as `1/128`.
    Chance,
    /// `true` or `false`.
    Flag,
    /// One of these words.
    Word(Vec<String>),
    /// Any of these words, with commas between them.
    Words(Vec<String>),
    /// A value as a file writes it. It stands for whatever fits none of the others.
    Toml,
    /// `true`, `false`, or any other text.
    FlagOrText,
}

impl Kind {
    /// The text that reads as this value, if there is one.
    pub(super) fn show(&self, value: &Value) -> Option<String> {
        let is_number =
            |value: &Value| value.is_integer() || value.as_float().is_some_and(f64::is_finite);
        Some(match (self, value) {
            (Self::Toml, _) => value.to_string(),
            (Self::Text | Self::Chance | Self::Word(_) | Self::FlagOrText, Value::String(text)) => {
                text.clone()
            }
            (Self::Texts, Value::String(_)) => return self.show(&vec![value.clone()].into()),
            (Self::Texts | Self::Words(_), Value::Array(items)) => {
                let texts: Vec<_> = items.iter().map(Value::as_str).collect::<Option<_>>()?;
                match texts.iter().any(|text| text.contains([',', '"', '\n', '='])) {
                    true => items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "),
                    false => texts.join(", "),
                }
            }
            (Self::Whole | Self::Number | Self::Ranked | Self::Chance, _) if is_number(value) => {
                value.to_string()
            }
            (Self::Ranked | Self::Numbers, Value::Array(items)) if items.iter().all(is_number) => {
                items.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
            }
            (Self::Flag | Self::FlagOrText, Value::Boolean(flag)) => flag.to_string(),
            _ => return None,
        })
    }

    /// Reads a text that is trimmed and not empty.
    pub(super) fn read(&self, text: &str) -> Result<Value, String> {
        let inside = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
        match self {
            Self::Text | Self::Word(_) => Ok(text.into()),
            Self::Texts | Self::Words(_) if text.contains('"') => format!("[{inside}]")
                .parse()
                .map_err(|_| "put each name in double quotes, or none of them".into()),
            Self::Texts | Self::Words(_) => Ok(items(text).collect::<Vec<_>>().into()),
            Self::Whole => number(text).and_then(|number| match number {
                Value::Float(float) if float.fract() == 0.0 && float.abs() < MAX_EXACT => {
                    Ok((float as i64).into())
                }
                Value::Float(_) => Err(format!("`{text}` is not a whole number")),
                whole => Ok(whole),
            }),
            Self::Chance if text.contains('/') => Ok(text.into()),
            Self::Number | Self::Chance => number(text),
            // In much of the world, that is one and a half.
            Self::Ranked | Self::Numbers if has_tight_comma(text) => Err(format!(
                "`{text}` could be one number or several: write a decimal as `1.5`, and a list as `1, 5`"
            )),
            Self::Ranked if !text.contains([',', '[', '\n']) => {
                number(text).map_err(|why| why + ", or several as in `1, 3`")
            }
            Self::Ranked | Self::Numbers => {
                items(inside).map(number).collect::<Result<Vec<_>, _>>().map(Value::from)
            }
            Self::Flag => text
                .to_lowercase()
                .parse()
                .map(Value::Boolean)
                .map_err(|_| format!("`{text}` is neither `true` nor `false`")),
            Self::FlagOrText => Self::Flag.read(text).or_else(|_| Ok(text.into())),
            Self::Toml => {
                text.parse().map_err(|_| format!("`{text}` is no TOML value: text goes in quotes"))
            }
        }
    }
}

/// A column from a spreadsheet has line breaks in place of commas.
pub(super) fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', '\n']).map(str::trim).filter(|item| !item.is_empty())
}

fn has_tight_comma(text: &str) -> bool {
    text.as_bytes()
        .array_windows()
        .any(|[a, b, c]| a.is_ascii_digit() && *b == b',' && c.is_ascii_digit())
}

pub(super) fn as_number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

pub(super) fn number(text: &str) -> Result<Value, String> {
    // By its digits, since 7 / 100 is not quite the number that `0.07` is.
    let float = match text.strip_suffix('%') {
        Some(percents) => format!("{}e-2", percents.trim_end()).parse::<f64>(),
        None => text.parse(),
    };
    match (text.parse::<i64>(), float) {
        (Ok(whole), _) => Ok(whole.into()),
        (_, Ok(number)) if number.is_finite() => Ok(number.into()),
        _ => Err(format!(
            "`{text}` is not a number: write one with a decimal point and no unit, as in `1.5`"
        )),
    }
}
