//! Lists of tables, and tables by id.

use maud::{Markup, html};
use zoa_content::editor::{Field, Input, Row};

use super::{Fields, mechanics};
use crate::figures::grouped;
use crate::ui::label;

pub(crate) const PAGE_SIZE: usize = 50;

impl Fields<'_> {
    /// `shown` are further keys that a row has in sight even while they are empty.
    pub(crate) fn rows(&self, list: &Field, rows: &[Row], shown: &[&str]) -> Markup {
        let first = rows.iter().position(|row| row.is_on_page).unwrap_or(0);
        let count = rows.iter().filter(|row| row.is_on_page).count();
        html! {
            input type="hidden" name=(list.name) value="";
            (self.off_page(list, &rows[..first]))
            (pager(list, rows, first, count))
            @for (position, row) in rows.iter().enumerate().filter(|(_, row)| row.is_on_page) {
                div.row id={ "row-" (list.name) "." (row.label) } role="group"
                    aria-label={ (label(&list.key)) ", row " (position + 1) } {
                    @match (&row.id, &row.value.input) {
                        (None, Input::Group(_)) if mechanics::has_sentences(list) => (self.sentence_row(list, row)),
                        (Some(id), Input::Value(..)) => (self.line(&[id, &row.value])),
                        (id, Input::Group(_)) => div.parts.beside[id.is_some()] {
                            @if let Some(id) = id { (self.line(&[id])) }
                            (self.compact(&row.value, shown))
                        },
                        _ => (self.line(&[&row.value])),
                    }
                    @if list.is_ordered && rows.len() > 1 {
                        div.movers {
                            (mover(list, row, "up", position == 0))
                            (mover(list, row, "down", position + 1 == rows.len()))
                        }
                    }
                    (remover(list, row, "Remove this row"))
                }
            }
            (self.off_page(list, &rows[first + count..]))
            button.quiet id={ "add-" (list.name) } name="do" value={ "add:" (list.name) } {
                "+ Add to " (list.key.replace('_', " "))
            }
            (self.notes(list))
        }
    }

    /// Their labels, and what has been typed into them.
    fn off_page(&self, list: &Field, rows: &[Row]) -> Markup {
        let place = |row: &Row| row.label.parse::<usize>().ok();
        let follows =
            |a: &Row, b: &Row| place(a).is_some_and(|before| place(b) == Some(before + 1));
        let is_typed =
            |row: &&Row| row.value.is_changed || row.value.has_error() || place(row).is_none();
        html! {
            @for run in rows.chunk_by(follows) {
                @match (place(&run[0]), run.len()) {
                    (Some(first), 2..) => input type="hidden" name=(list.name) value={ (first) ".." (first + run.len()) };,
                    _ => input type="hidden" name=(list.name) value=(run[0].label);,
                }
            }
            @for row in rows.iter().filter(is_typed) {
                @let start = format!("{}.", row.value.name);
                @for (name, text) in self.typed.iter().filter(|(name, _)| name.starts_with(&start)) {
                    input type="hidden" name=(name) value=(text);
                }
            }
        }
    }
}

fn pager(list: &Field, rows: &[Row], first: usize, count: usize) -> Markup {
    let turn = |position: usize, text: &str| {
        html! { button name="do" value={ "turn:" (list.name) "." (position) } { (text) } }
    };
    let is_faulty =
        |row: &Row| !row.is_on_page && row.value.all().iter().any(|it| !it.faults.is_empty());
    html! {
        @if count < rows.len() {
            nav.pager id={ "pager-" (list.name) } data-swap aria-label={ "Pages of " (list.key) } {
                @if let Some(position) = rows.iter().position(is_faulty) {
                    span.faulty { (turn(position, &format!("Row {} has a fault", position + 1))) }
                }
                span { (first + 1) "–" (first + count) " of " (grouped(rows.len() as u64)) }
                @if first > 0 { (turn(0, "First")) (turn(first - 1, "Previous")) }
                @if first + count < rows.len() { (turn(first + count, "Next")) (turn(rows.len(), "Last")) }
            }
        }
    }
}

fn mover(list: &Field, row: &Row, way: &str, is_at_end: bool) -> Markup {
    let action = format!("{way}:{}.{}", list.name, row.label);
    html! {
        button.quiet id=(action) name="do" value=(action) disabled[is_at_end]
            aria-label={ "Move this row " (way) } title={ "Move this row " (way) } {
            @if way == "up" { "↑" } @else { "↓" }
        }
    }
}

/// It also carries the row's label, without which the row is gone.
pub(crate) fn remover(list: &Field, row: &Row, purpose: &str) -> Markup {
    html! {
        input type="hidden" name=(list.name) value=(row.label);
        button.quiet.remove name="do" value={ "remove:" (list.name) "." (row.label) }
            aria-label=(purpose) title=(purpose) { "×" }
    }
}
