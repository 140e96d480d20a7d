//! An actor with the purchases that an address lists, and the one more that it asks for.

use maud::{Markup, html};
use zoa_world::progression::{
    Cascade, CurrencyId, NodeId, Path, ProgressionRefusal, TrackId, TreeId,
};
use zoa_world::{Actor, ActorId, Refusal, Rules, Spawn};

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

        let chosen = visit.typed.get("node").unwrap_or(visit.text("focus")).into();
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
            if let Some(node) = visit.typed.get(verb) {
                build.act(verb, node);
            }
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
            let names: Vec<_> =
                left.iter().map(|id| self.name(&NodeId::new(id)).to_owned()).collect();
            self.outcomes.push((
                "warning",
                format!("With these means, the build loses {}.", names.join(", ")),
            ));
        }
        self.lost = left;
    }

    fn act(&mut self, verb: &str, node: &str) {
        // On a copy, so that a way that cannot be paid for leaves nothing bought.
        let mut actor = self.actor.clone();
        let id = NodeId::new(node);
        let way = if verb == "path" { self.way_to(&id) } else { None };
        let outcome = match perform(&mut actor, verb, &id, way.as_ref()) {
            Ok(done) => {
                self.actor = actor;
                ("good", done)
            }
            Err((at, why)) => ("error", self.refusal(&at, why, way.as_ref())),
        };
        self.outcomes.push(outcome);
        self.chosen = node.into();
        self.lost.clear();
    }

    fn refusal(&self, at: &NodeId, why: Refusal, way: Option<&Path>) -> String {
        let Refusal::Progression(_, why) = why else { return format!("Refused: {why}.") };
        let name = self.name(at);
        match (why, way) {
            (why, None) => format!("Refused: {name} {}.", self.in_words(why)),
            // Its own numbers are those of half way.
            (ProgressionRefusal::Points { currency, .. }, Some(way)) => format!(
                "Refused, and nothing is bought: the way there needs {} {currency}, has {}.",
                way.cost,
                self.actor.progression().points(&currency)
            ),
            (why, Some(_)) => format!(
                "Refused, and nothing is bought: on the way, {name} {}.",
                self.in_words(why)
            ),
        }
    }

    /// Unless it is only the node itself.
    pub(super) fn way_to(&self, id: &NodeId) -> Option<Path> {
        self.actor.progression().path_to(id).ok().filter(|way| way.purchases.len() > 1)
    }

    /// What players see it called, or else its id.
    pub(super) fn name<'n>(&'n self, id: &'n NodeId) -> &'n str {
        let node = self.actor.progression().rules().node(id);
        node.map(|node| node.name.as_str()).filter(|name| !name.is_empty()).unwrap_or(id.as_str())
    }

    /// With each node by its name.
    pub(super) fn in_words(&self, mut why: ProgressionRefusal) -> String {
        let rename = |id: &mut NodeId| *id = NodeId::new(self.name(&id.clone()));
        match &mut why {
            ProgressionRefusal::Excluded { by } => rename(by),
            ProgressionRefusal::Requires { any_of: ranks }
            | ProgressionRefusal::Needed { by: ranks } => {
                for rank in ranks {
                    rename(&mut rank.node);
                }
            }
            _ => {}
        }
        why.to_string()
    }

    fn parameters(&self, chosen: &str) -> Vec<(String, String)> {
        let kept = [
            ("id", self.tree.as_str()),
            ("q", self.visit.text("q")),
            ("page", self.visit.text("page")),
            ("node", chosen),
        ];
        let kept = kept.into_iter().filter(|(_, text)| !text.is_empty());
        let mut all: Vec<_> = kept.map(|(name, text)| (name.into(), text.into())).collect();
        all.extend(
            self.levels
                .iter()
                .map(|(track, level, _)| (format!("level.{track}"), level.to_string())),
        );
        all.push(("points".into(), self.given.to_string()));
        all.extend(
            self.actor.progression().purchases().map(|it| ("own".into(), it.node.to_string())),
        );
        all.extend(self.lost.iter().map(|node| ("own".into(), (*node).into())));
        all
    }

    pub(super) fn link(&self) -> Link {
        self.link_choosing(&self.chosen)
    }

    pub(super) fn link_to(&self, node: &NodeId) -> Link {
        self.link_choosing(node.as_str())
    }

    fn link_choosing(&self, node: &str) -> Link {
        self.parameters(node)
            .iter()
            .fold(Link::to("/tree"), |link, (name, text)| link.with(name, text))
    }

    /// The build, for a form to send on.
    pub(super) fn hidden(&self, is_wanted: impl Fn(&str) -> bool) -> Markup {
        html! {
            span hidden {
                @for (name, text) in self.parameters(&self.chosen) {
                    @if is_wanted(&name) { input type="hidden" name=(name) value=(text); }
                }
            }
        }
    }
}

/// Says what was done, or else at which node it was refused.
fn perform(
    actor: &mut Actor,
    verb: &str,
    node: &NodeId,
    way: Option<&Path>,
) -> Result<String, (NodeId, Refusal)> {
    let mut events = Vec::new();
    let mut acting = actor.act(&mut events);
    if verb == "refund" || verb == "cascade" {
        let cascade = if verb == "cascade" { Cascade::Yes } else { Cascade::No };
        let ranks = acting.refund(node, cascade).map_err(|why| (node.clone(), why))?;
        return Ok(format!("Refunded {}.", counted(ranks.len(), "rank", "ranks")));
    }
    let steps = way.map_or(vec![node], |way| way.purchases.iter().map(|step| &step.node).collect());
    for &step in &steps {
        acting.buy(step).map_err(|why| (step.clone(), why))?;
    }
    Ok(format!("Bought {}.", counted(steps.len(), "rank", "ranks")))
}
