//! An actor's stats, each with its sources and a slider on its base.

use maud::{Markup, html};
use zoa_world::stats::amount::max;
use zoa_world::stats::{ExplanationLine, Reason, StatId};
use zoa_world::{Actor, StatDump};

use crate::charts::round_step;
use crate::ui::{self, Link, Listing, number};
use crate::visit::Visit;
use crate::words::log::Names;

pub(in crate::pages) struct Stats<'a> {
    pub(in crate::pages) visit: &'a Visit,
    pub(in crate::pages) actor: &'a Actor,
    /// The same without what the sliders have done, where that is known.
    pub(in crate::pages) as_played: &'a Actor,
    pub(in crate::pages) names: &'a Names,
    /// The name that a slider sends its base under.
    pub(in crate::pages) parameter: &'a dyn Fn(&StatId) -> String,
    /// For one that a slider has set, the page without that.
    pub(in crate::pages) put_back: &'a dyn Fn(&StatId) -> Option<Link>,
}

impl Stats<'_> {
    pub(in crate::pages) fn table(&self) -> Markup {
        let ids = self.actor.stats().stats().map(|(id, _)| id);
        let listing = Listing::new(self.visit, ids.filter(|id| self.visit.matches(&[id.as_str()])));
        html! { div.stats { (listing.table(&["Stat", "", ">Base", ">Value"], |id| self.rows(id))) } }
    }

    fn rows(&self, id: &StatId) -> Markup {
        let StatDump { value, base, min, max: most, .. } = StatDump::of(self.actor, id);
        let own = StatDump::of(self.as_played, id).base;
        let reach = max(if own == 0.0 { 50.0 } else { own.abs() * 2.0 }, base.abs());
        let lowest = if own < 0.0 || base < 0.0 { -reach } else { 0.0 };
        let name = (self.parameter)(id);
        let mut lines = self.actor.explain(id).map(|it| it.lines).unwrap_or_default();
        lines.retain(|line| line.reason != Reason::Base);
        let about = self.actor.stats().schema().stat(id).map(|it| &it.about);
        html! {
            tr.has-more[!lines.is_empty()] id={ "stat-" (id) } {
                th scope="row" {
                    label.id for={ "slider-" (id) } title=[about] { (ui::id(id.as_str())) }
                    small.name {
                        @match (min.is_finite(), most.is_finite()) {
                            (true, true) => { (number(min)) " to " (number(most)) },
                            (true, false) => { "at least " (number(min)) },
                            (false, true) => { "at most " (number(most)) },
                            (false, false) => {},
                        }
                    }
                }
                td.slider {
                    input id={ "slider-" (id) } type="range" data-name=(name) min=(lowest) max=(reach)
                        step=(round_step(reach / 200.0)) value=(base);
                }
                td.number {
                    @if let Some(link) = (self.put_back)(id) {
                        a data-follow href=(link) title={ "Put it back to " (number(own)) }
                            aria-label={ "Put the base of " (id) " back" } { "↺" }
                        " "
                    }
                    input id={ "base-" (id) } pattern=(ui::NUMBER) title=(ui::NUMBER_HINT) data-name=(name) value=(number(base))
                        aria-label={ "The base of " (id) };
                }
                td.number id={ "value-" (id) } { b { (number(value)) } }
            }
            @if !lines.is_empty() {
                tr id={ "why-" (id) } { td.why colspan="4" { (ui::at_most(&lines, 8, |some| self.sources(some))) } }
            }
        }
    }

    fn sources(&self, lines: &[ExplanationLine]) -> Markup {
        html! {
            @for mut line in lines.iter().cloned() {
                // An actor is known by its name.
                @let () = if let Reason::Modifier { source, .. } = &mut line.reason && let Some(actor) = source.actor() {
                    *source = self.names.actor(actor).into();
                };
                @let (change, origin) = line.describe();
                div { b { (change) } @if !origin.is_empty() { span.hint { " · " (origin) } } }
            }
        }
    }
}
