//! Long lists, a page at a time.

use maud::{Markup, html};

use crate::figures::grouped;
use crate::visit::Visit;

const PAGE: usize = 50;

pub(crate) struct Listing<'a, T> {
    visit: &'a Visit,
    items: Vec<T>,
    page: usize,
}

impl<'a, T> Listing<'a, T> {
    pub(crate) fn new(visit: &'a Visit, items: impl IntoIterator<Item = T>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let page =
            visit.text("page").parse().unwrap_or(1).clamp(1, items.len().div_ceil(PAGE).max(1));
        Self { visit, items, page }
    }

    pub(crate) fn shown(&self) -> &[T] {
        self.items.chunks(PAGE).nth(self.page - 1).unwrap_or_default()
    }

    /// A heading that starts with `>` stands over numbers.
    pub(crate) fn table(&self, heading: &[&str], row: impl Fn(&T) -> Markup) -> Markup {
        self.around(super::table(heading, self.shown().iter().map(row)))
    }

    pub(crate) fn around(&self, shown: Markup) -> Markup {
        let first = (self.page - 1) * PAGE;
        let to = |page: usize| self.visit.here_without(&["page"]).with("page", page);
        html! {
            div #listing {
                @if self.items.is_empty() {
                    p.empty { "Nothing matches “" (self.visit.text("q")) "”." }
                } @else {
                    (shown)
                }
                @if self.items.len() > PAGE {
                    nav.pager aria-label="Pages of the list" {
                        span { (first + 1) "–" (first + self.shown().len()) " of " (grouped(self.items.len() as u64)) }
                        @if self.page > 1 {
                            a.button #previous data-follow href=(to(self.page - 1)) rel="prev" { "Previous" }
                        }
                        @if first + PAGE < self.items.len() {
                            a.button #next data-follow href=(to(self.page + 1)) rel="next" { "Next" }
                        }
                    }
                }
            }
        }
    }
}
