//! Compiles lists of effects: whom each row is for, and what governs it.

use zoa_stats::fault::{MAX_COUNT, Review};

use super::binder::{Keeping, THIS_FIELDS};
use super::{Compiler, Range};
use crate::Delivery;
use crate::mechanics::{Effect, Recipient};
use crate::plans::{Body, List, NameSet, Part, Row, with_parents};

pub(crate) const MAX_REPEAT: u32 = 1000;
/// How deep `effects` and `else` may nest.
const MAX_NESTING: usize = 16;

/// What a list belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Maker {
    /// With its `delivery`.
    Ability(Delivery),
    Trigger,
}

impl Compiler<'_> {
    /// Starts a list. Its rows are those that are added until [`end_list`](Self::end_list).
    pub(super) fn begin_list(&mut self) -> usize {
        self.plans.rows.len()
    }

    pub(super) fn end_list(&mut self, start: usize) -> List {
        self.context.lets.clear();
        self.context.lets_out_of_sight.clear();
        List {
            rows: start..self.plans.rows.len(),
            lets: std::mem::take(&mut self.context.let_count),
        }
    }

    pub(super) fn add_row(&mut self, effect: &Effect, maker: Maker, at: &Review<'_>) {
        let to = match (effect.to, maker) {
            (Some(to), _) => to,
            (None, _) if effect.is_only_lets() => Recipient::Owner,
            (None, Maker::Ability(_)) => Recipient::Target,
            (None, Maker::Trigger) => {
                at.resting_on(&["to"]).error(
                    "a trigger's row must say whom it is for: add `to = \"self\"`, or \"target\", \
                     \"source\", \"enemies\" or \"allies\"",
                );
                Recipient::Owner
            }
        };
        review_governing_keys(effect, to, at);

        let lets_before = self.context.lets.len();
        if to != Recipient::Owner {
            self.context.hit =
                Some(Keeping { own_lets: self.context.let_count, ..Keeping::default() });
        }
        let mut row = self.row(effect, to, maker, at);
        if row.is_manual && matches!(to, Recipient::Enemies | Recipient::Allies) {
            for (key, _) in [("first", &effect.first), ("lowest", &effect.lowest)]
                .iter()
                .filter(|it| it.1.is_some())
            {
                let message = "does nothing, as the game picks who gets a manual hit: remove it";
                at.key(key).warn("unused-key", message);
            }
        }

        // These three are worked out as the row is made, and may read its `let`s.
        let count = |most| Range::Count { least: 0, most };
        row.repeat = self.optional("repeat", &effect.repeat, count(MAX_REPEAT), at);
        row.first = self.optional("first", &effect.first, count(MAX_COUNT), at);
        row.lowest = self.optional("lowest", &effect.lowest, Range::Any, at);
        review_picking(&row, at);
        if to != Recipient::Owner {
            let own = self.context.lets.drain(lets_before..).map(|(name, _)| name);
            self.context.lets_out_of_sight.extend(own);
        }
        self.plans.rows.push(row);
    }

    /// All of a row that landing it needs.
    pub(super) fn row(
        &mut self,
        effect: &Effect,
        to: Recipient,
        maker: Maker,
        at: &Review<'_>,
    ) -> Row {
        let body = self.body(effect, maker, &NameSet::default(), 0, at);
        let hit = self.context.hit.take().unwrap_or_default();
        let delivery = match maker {
            Maker::Ability(delivery) => effect.delivery.unwrap_or(delivery),
            Maker::Trigger => effect.delivery.unwrap_or_default(),
        };
        Row {
            to,
            is_manual: to != Recipient::Owner && delivery == Delivery::Manual,
            first: None,
            lowest: None,
            repeat: None,
            hit_names: self.hit_names(&body),
            body,
            keeps: hit.keeps,
            reads_teams: hit.reads_teams,
            lets: self.context.let_count,
            after_rolled: 3,
            written: effect.clone(),
            is_of_ability: maker != Maker::Trigger,
        }
    }

    /// It leaves the row's own `let`s in sight, for the rows that follow it.
    fn body(
        &mut self,
        effect: &Effect,
        maker: Maker,
        around: &NameSet,
        depth: usize,
        at: &Review<'_>,
    ) -> Body {
        at.each("tags", &effect.tags, |at, tag| at.id(tag));
        let tags = with_parents(&effect.tags);
        self.row_tags.extend(tags.iter().cloned());
        let mut body = Body { names: self.plans.names.add(tags).with(around), ..Body::default() };

        for (name, number) in &effect.lets {
            let at = at.key("let");
            at.key(name).id(name);
            if THIS_FIELDS.iter().any(|(field, _)| name == field) {
                at.key(name).error(format!("`this.{name}` is built in: give this another name"));
            }
            let number = self.number(number, Range::Any, &at.key(name));
            body.lets.push((self.context.let_count, number));
            self.context.lets.push((name.clone(), self.context.let_count));
            self.context.let_count += 1;
        }
        body.test = self.optional("if", &effect.test, Range::Any, at);
        body.chance = self.optional("chance", &effect.chance, Range::Chance, at);
        body.parts = self.parts(effect, maker, at);
        body.effects = self.nested(&effect.effects, maker, &body.names, depth, &at.key("effects"));
        body.otherwise = self.nested(&effect.otherwise, maker, &body.names, depth, &at.key("else"));

        let is_sure = body.test.is_none() && body.chance.is_none();
        if is_sure && !body.otherwise.is_empty() {
            at.key("else").resting_on(&["if", "chance"]).error(
                "its row has no `if` or `chance` to fail, and a trigger's are its own: \
                 put one in the row, inside `effects`",
            );
        }
        let is_idle = body.parts.is_empty() && body.effects.is_empty() && body.otherwise.is_empty();
        if is_idle && body.lets.is_empty() && effect.tags.is_empty() {
            at.warn("unused-key", "this row does nothing: give it `damage`, `apply` or the like");
        }
        body
    }

    fn nested(
        &mut self,
        rows: &[Effect],
        maker: Maker,
        around: &NameSet,
        depth: usize,
        at: &Review<'_>,
    ) -> Vec<Body> {
        if depth == MAX_NESTING && !rows.is_empty() {
            at.error(format!("rows are nested past the limit of {MAX_NESTING}: simplify them"));
            return Vec::new();
        }
        let lets_before = self.context.lets.len();
        let mut bodies = Vec::new();
        for (position, row) in rows.iter().enumerate() {
            let at = at.index(position);
            let given = [
                ("to", row.to.is_some()),
                ("first", row.first.is_some()),
                ("lowest", row.lowest.is_some()),
                ("repeat", row.repeat.is_some()),
                ("delivery", row.delivery.is_some()),
            ];
            for (key, _) in given.into_iter().filter(|(_, is_given)| *is_given) {
                at.key(key).error(
                    "a nested row shares the recipient and the hit of the one around it: \
                     remove this, or move the row out",
                );
            }
            bodies.push(self.body(row, maker, around, depth + 1, &at));
        }
        self.context.lets.truncate(lets_before);
        bodies
    }

    fn hit_names(&self, body: &Body) -> NameSet {
        let mut names = body.names.clone();
        for part in &body.parts {
            if let Part::Damage { damage_type: Some(id), .. } = part
                && let Some(of_type) = self.plans.damage_types.get(id)
            {
                names.add(of_type);
            }
        }
        for nested in body.effects.iter().chain(&body.otherwise) {
            names.add(&self.hit_names(nested));
        }
        names
    }
}

/// With `lowest` or `else`, a test of the one who was picked is likely to be meant.
fn review_picking(row: &Row, at: &Review<'_>) {
    let is_for_group = matches!(row.to, Recipient::Enemies | Recipient::Allies) && !row.is_manual;
    let picks_blindly = row.first.is_some() && row.lowest.is_none();
    let tests_target = row.body.test.as_ref().is_some_and(|test| test.reads_target());
    if is_for_group && picks_blindly && tests_target && row.body.otherwise.is_empty() {
        let message = "picks before `if` is tested, so it may pick only those who fail it: \
                       add a `lowest` that is 0 for those who pass, and 1 for the rest";
        at.key("first").resting_on(&["lowest", "else"]).warn("picks-before-if", message);
    }
}

fn review_governing_keys(effect: &Effect, to: Recipient, at: &Review<'_>) {
    if !matches!(to, Recipient::Enemies | Recipient::Allies) {
        for (key, number) in [("first", &effect.first), ("lowest", &effect.lowest)] {
            if number.is_some() {
                let message =
                    "picks from a group, so it does nothing here: set `to` to enemies or allies";
                at.key(key).resting_on(&["to"]).warn("unused-key", message);
            }
        }
    }
    if to == Recipient::Owner && effect.delivery == Some(Delivery::Manual) {
        let message = "does nothing, as a row for self happens at once: remove it";
        at.key("delivery").resting_on(&["to"]).warn("unused-key", message);
    }
}
