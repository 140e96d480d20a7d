//! The lines that an edit takes out and puts in.

use std::time::Duration;

use maud::{Markup, html};
use similar::{ChangeTag, TextDiff};
use zoa_content::editor::{FileEdit, Patch};

use crate::visit::Visit;

/// Past this, the stretches are longer than they need be, and still true.
const TIME: Duration = Duration::from_millis(100);

pub(crate) fn diff(visit: &Visit, patch: &Patch) -> Markup {
    html! {
        @for file in patch.files() {
            h3.place { (visit.short(file.path())) }
            pre.diff tabindex="0" { (lines(file)) }
        }
    }
}

fn lines(file: &FileEdit) -> Markup {
    let diff = TextDiff::configure()
        .timeout(TIME)
        .diff_lines(file.before().unwrap_or_default(), file.after());
    html! {
        @for (position, stretch) in diff.grouped_ops(1).iter().enumerate() {
            @if position > 0 { span.hint { "⋯" } }
            @for change in stretch.iter().flat_map(|part| diff.iter_changes(part)) {
                @let line = change.value().trim_end_matches(['\r', '\n']);
                @match change.tag() {
                    ChangeTag::Delete => del { (line) },
                    ChangeTag::Insert => ins { (line) },
                    ChangeTag::Equal => span { (line) },
                }
            }
        }
    }
}
