//! An actor with the purchases that an address lists, and the one more that it asks for.

use maud::{Markup, html};
use zoa_world::progression::{Cascade, CurrencyId, NodeId, TrackId, TreeId};
use zoa_world::{Actor, ActorId, Rules, Spawn};

use crate::figures::counted;
use crate::ui::Link;
use crate::visit::Visit;

pub(super) struct Build<'a> {
    visit: &'a Visit,
    pub(super) tree: &'a TreeId,
    pub(super) currency: &'a CurrencyId,
    pub(super) nodes: Vec<&'a NodeId>,
    /// The tracks that matter to the tree, each with its level and its last.
    pub(super) levels: Vec<(&'a TrackId, usize, usize)>,
    pub(super) given: i64,
    pub(super) actor: Actor,
    /// The same, with nothing bought.
    pub(super) bare: Actor,
    /// What the means do not allow. Their form sends these on, so that a number on its way to
    /// another costs nothing.
    lost: Vec<&'a str>,
    pub(super) chosen: String,
    /// Each with the level of its notice.
    pub(super) outcomes: Vec<(&'static str, String)>,
}

impl<'a> Build<'a> {
    pub(super) fn of(visit: &'a Visit, all: &'a Rules) -> Option<Self> {
        let (rules, events) = (all.progression(), &mut Vec::new());
        let tree = rules.tree_ids().find(|tree| *tree == visit.text("id"))?;
        let currency = rules.currency_of(tree)?;
        let nodes: Vec<_> =
            rules.node_ids().filter(|node| rules.tree_of(node) == Some(tree)).collect();
        let definitions = || nodes.iter().filter_map(|id| rules.node(id));
        let pays = |id: &TrackId| {
            rules.track(id).is_some_and(|it| {
                it.points.contains(currency)
                    || it.rewards.iter().any(|it| it.points.contains(currency))
            })
        };

        // To start with, every track is at its last level, and points that no track pays are plenty.
        let mut actor = Actor::spawn(all, ActorId(0), &Spawn::new(), events).ok()?;
        let mut levels = Vec::new();
        for track in rules
            .track_ids()
            .filter(|id| pays(id) || definitions().any(|node| node.levels.contains(id)))
        {
            let totals = rules.totals(track)?;
            let level = visit
                .number(&format!("level.{track}"))
                .map_or(totals.len(), |level| (level as usize).clamp(1, totals.len()));
            actor.act(events).set_xp(track, totals[level - 1]).ok()?;
            levels.push((track, level, totals.len()));
        }
        let whole_cost = definitions()
            .flat_map(|node| (1..=node.ranks).map(|rank| node.cost.at(rank) as f64))
            .sum();
        let given = (visit.number("points").unwrap_or(if rules.track_ids().any(pays) {
            0.0
        } else {
            whole_cost
        }) as i64)
            .max(0);
        actor.act(events).give_points(currency, given).ok()?;

        let chosen = visit.text("node").into();
        let mut build = Self {
            visit,
            tree,
            currency,
            nodes,
            levels,
            given,
            bare: actor.clone(),
            actor,
            lost: Vec::new(),
            chosen,
            outcomes: Vec::new(),
        };
        build.buy_again();
        for verb in ["buy", "path", "refund", "cascade"] {
            visit.typed.get(verb).into_iter().for_each(|node| build.act(verb, node));
        }
        Some(build)
    }

    /// Round after round, since a refund may have left them in an order that cannot be bought.
    fn buy_again(&mut self) {
        let (mut left, mut before): (Vec<_>, _) =
            (self.visit.typed.get_all("own").collect(), usize::MAX);
        while left.len() < std::mem::replace(&mut before, left.len()) {
            left.retain(|node| self.actor.act(&mut Vec::new()).buy(node).is_err());
        }
        if !left.is_empty() {
            self.outcomes.push((
                "warning",
                format!("With these means, the build loses `{}`.", left.join("`, `")),
            ));
        }
        self.lost = left;
    }

    fn act(&mut self, verb: &str, node: &str) {
        let (path, events) = (self.actor.progression().path_to(node), &mut Vec::new());
        let mut acting = self.actor.act(events);
        let outcome = match verb {
            "buy" => acting.buy(node).map(|()| "Bought a rank.".into()),
            "path" => {
                let steps = path.map(|path| path.purchases).unwrap_or_default();
                steps
                    .iter()
                    .try_for_each(|step| acting.buy(&step.node))
                    .map(|()| format!("Bought {}.", counted(steps.len(), "rank", "ranks")))
            }
            _ => {
                let refunded =
                    acting.refund(node, if verb == "cascade" { Cascade::Yes } else { Cascade::No });
                refunded.map(|ranks| format!("Refunded {}.", counted(ranks.len(), "rank", "ranks")))
            }
        };
        (self.chosen, self.lost) = (node.into(), Vec::new());
        self.outcomes.push(
            outcome.map_or_else(|why| ("error", format!("Refused: {why}.")), |done| ("good", done)),
        );
    }

    fn parameters(&self) -> Vec<(String, String)> {
        let kept = [
            ("id", self.tree.as_str()),
            ("focus", self.visit.text("focus")),
            ("q", self.visit.text("q")),
            ("node", &self.chosen),
        ];
        let kept = kept
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, text)| (name.into(), text.into()));
        let levels = self
            .levels
            .iter()
            .map(|(track, level, _)| (format!("level.{track}"), level.to_string()));
        let owned =
            self.actor.progression().purchases().map(|it| ("own".into(), it.node.to_string()));
        kept.chain(levels).chain([("points".into(), self.given.to_string())]).chain(owned).collect()
    }

    pub(super) fn link(&self) -> Link {
        self.parameters().iter().fold(Link::to("/tree"), |link, (name, text)| link.with(name, text))
    }

    /// Of two parameters with one name, the last counts.
    pub(super) fn link_around(&self, node: &str) -> Link {
        self.link().with("focus", node).with("node", node)
    }

    /// The build, for a form to send on.
    pub(super) fn hidden(&self, is_wanted: impl Fn(&str) -> bool) -> Markup {
        html! {
            span id={ "state-" (is_wanted("q")) } data-swap {
                @for (name, text) in self.parameters() { @if is_wanted(&name) { input type="hidden" name=(name) value=(text); } }
                @for node in &self.lost { input type="hidden" name="own" value=(node); }
            }
        }
    }
}
