//! A diff as GitHub's Markdown.

use zoa_workbench::figures::grouped;

use super::parts::{Part, Row};
use crate::output::{plain, shortened};

/// A comment on a pull request holds 65,536 characters, and there are at most six parts.
const MAX_PART: usize = 10_000;
const MAX_CELL: usize = 300;

pub(super) fn of(parts: &[Part]) -> String {
    parts.iter().map(part).collect::<Vec<_>>().join("\n\n")
}

fn part(Part { title, columns: [subject, what], rows }: &Part) -> String {
    let mut text = match what.is_empty() {
        true => format!("### {title}\n\n| {subject} | |\n|---|---|"),
        false => {
            format!("### {title}\n\n| {subject} | {what} | old | new | |\n|---|---|---|---|---|")
        }
    };
    let mut above = None;
    for (shown, row) in rows.iter().enumerate() {
        if text.len() > MAX_PART {
            let more = grouped((rows.len() - shown) as u64);
            return format!(
                "{text}\n\nAnd {more} more, which `zoa diff` lists without `--markdown`."
            );
        }
        let is_same = above.replace(&row.subject) == Some(&row.subject);
        let mut cells = vec![if is_same { String::new() } else { code(&row.subject) }];
        if !what.is_empty() {
            let Row { what, values, .. } = row;
            let (old, new) = values.clone().unwrap_or_default();
            cells.extend([code(what), words(&old), words(&new)]);
        }
        cells.push(words(&row.remark));
        text += &format!("\n| {} |", cells.join(" | "));
    }
    text
}

/// Plain words and numbers stand as they are. Anything else might be taken for markup or a link.
fn words(text: &str) -> String {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || " ,%±+()".contains(it);
    let is_number = !text.contains(char::is_alphabetic);
    match text.chars().all(|it| is_plain(it) || (is_number && ".-".contains(it))) {
        true => text.into(),
        false => code(text),
    }
}

/// Only a code span keeps text from being read as markup, a link or a mention.
pub(super) fn code(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let text = plain(&shortened(text, MAX_CELL)).replace('|', "\\|");
    let longest_run = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packs_text_cannot_leave_its_cell_or_become_markup() {
        assert_eq!(words("a | `b`\n<img> @all"), "`` a \\| `b`\u{fffd}<img> @all ``");
        assert_eq!(words("www.example.com"), "`www.example.com`");
        assert_eq!(words("(-1.5% ± 0.2)"), "(-1.5% ± 0.2)");
    }
}
