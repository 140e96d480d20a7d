//! The order that a person expects of cells: `Grunt 2` before `Grunt 10`, and `15%` before `100%`.

use std::cmp::Ordering;

use zoa_world::units::Value;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(Vec<Part>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Number(Number),
    Letter(char),
}

struct Number(f64);

impl Key {
    pub(super) fn of(value: &Value) -> Self {
        match value.as_number() {
            Some(number) => Self(vec![Part::Number(Number(number))]),
            None => Self::of_text(&super::shown(value)),
        }
    }

    pub(super) fn of_text(text: &str) -> Self {
        let text = text.trim().to_lowercase();
        let mut rest = text.as_str();
        let mut parts = Vec::new();
        while let Some(letter) = rest.chars().next() {
            // Further on, a dash is a hyphen.
            let (part, length) = match leading_number(rest, parts.is_empty()) {
                Some((number, length)) => (Part::Number(Number(number)), length),
                None => (Part::Letter(letter), letter.len_utf8()),
            };
            parts.push(part);
            rest = &rest[length..];
        }
        Self(parts)
    }
}

/// With its length. It may have commas between its thousands and decimals or, if it is all that is left,
/// be a fraction such as `1/8`.
fn leading_number(text: &str, may_have_sign: bool) -> Option<(f64, usize)> {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let start = usize::from(may_have_sign && text.starts_with(['-', '+']));
    let mut end = start + digits(start);
    if end == start {
        return None;
    }
    while text[end..].starts_with(',') && digits(end + 1) == 3 {
        end += 4;
    }
    if text[end..].starts_with('.') && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    let number: f64 = text[..end].replace(',', "").parse().ok()?;
    match text[end..].strip_prefix('/').and_then(|below| below.parse::<u32>().ok()) {
        Some(below) if may_have_sign && number == 1.0 && below > 0 => {
            Some((number / f64::from(below), text.len()))
        }
        _ => Some((number, end)),
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

#[cfg(test)]
mod tests {
    use super::Key;

    #[test]
    fn numbers_in_texts_sort_by_their_size() {
        for rising in [
            &["-5%", "1.25%", "1.5%", "15%", "100%", "1,200%"][..],
            &["1/8", "1/2", "1", "2", "10"],
            &["grunt", "Grunt 2", "grunt 10", "Grunt-3", "Grunt-20", "Gryphon"],
        ] {
            let mut texts = rising.to_vec();
            texts.reverse();
            texts.sort_by_key(|text| Key::of_text(text));
            assert_eq!(texts, rising);
        }
    }
}
