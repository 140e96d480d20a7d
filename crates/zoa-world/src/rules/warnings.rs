//! Definitions that are each sound, but together do not do what they seem to.

use zoa_abilities::AbilityCategory;
use zoa_conditions::kind::Condition;
use zoa_stats::fault::{Review, chain_depths};
use zoa_stats::{IdMap, StatSchema};
use zoa_stats::{Stat, StatId};
use zoa_units::DataType;

use super::RulesBuilder;
use crate::mechanics::{AbilityMechanics, EffectAmount, Recipient};
use crate::{Amount, HEALTH, HitDefinition};

pub(super) fn review(rules: &RulesBuilder, stats: &StatSchema, review: &Review<'_>) {
    for (id, hit) in &rules.hits {
        review_hit(hit, &review.key("abilities").key(id));
    }
    let beside_mechanics =
        rules.hits.iter().filter(|(id, _)| rules.mechanics.abilities.contains_key(id));
    let hits: IdMap<_, _> = beside_mechanics.map(|(id, hit)| (id, hit)).collect();
    for (id, ability) in &rules.mechanics.abilities {
        review_healing(ability, hits.get(id).copied(), &review.key("abilities").key(id));
    }
    review_passives(rules, review);
    for (id, attribute) in &rules.units.attributes {
        let is_number = matches!(attribute.data_type, DataType::Int | DataType::Float);
        if !is_number && stats.stat(id.as_str()).is_some() {
            let message = format!(
                "is {}, so it does not set the stat `{id}`: make it a number, or rename it",
                attribute.data_type
            );
            review.key("attributes").key(id).warn("stat-not-set", message);
        }
    }
}

fn review_hit(hit: &HitDefinition, at: &Review<'_>) {
    let Some(damage) = &hit.damage else { return };
    if damage.amount.is_negative() {
        let message = "damage below 0 does nothing: to heal, use `restore`";
        at.key("damage").warn("negative-amount", message);
    }
    if damage.amount == Amount::new(0.0) {
        return;
    }
    for (resource, amount) in &hit.restore {
        if amount.is_positive() {
            let message = format!(
                "heals the victim, and not the user, since the whole hit lands on its target: \
                 to give the user `{resource}`, add a row with `to = \"self\"` under `effects`"
            );
            at.key("restore").key(resource).warn("heals-victim", message);
        }
    }
}

/// Beside damage, a row that heals and names nobody is nearly always meant for the user.
fn review_healing(ability: &AbilityMechanics, hit: Option<&HitDefinition>, at: &Review<'_>) {
    let has_plain_damage = hit.is_some_and(|hit| hit.damage.is_some());
    let row_has_damage = ability.effects.iter().any(|row| {
        row.damage.is_some()
            && row.test.is_none()
            && row.to.is_none_or(|to| to == Recipient::Target)
    });
    if !(has_plain_damage || ability.damage.is_some() || row_has_damage) {
        return;
    }
    let warn = |at: &Review<'_>| {
        let message = "heals the victim, and not the user: to say whom it is for, \
                       give it a row under `effects` with `to = \"self\"` or `to = \"target\"`";
        at.key("restore").key(HEALTH.as_str()).warn("heals-victim", message);
    };
    let plain_healing =
        hit.and_then(|hit| hit.restore.get(HEALTH)).is_some_and(Amount::is_positive);
    // `review_hit` speaks of plain healing beside plain damage.
    if (plain_healing && !has_plain_damage) || ability.restore.get(HEALTH).is_some_and(gives) {
        warn(at);
    }
    at.each("effects", &ability.effects, |at, row| {
        if row.to.is_none() && row.test.is_none() && row.restore.get(HEALTH).is_some_and(gives) {
            warn(at);
        }
    });
}

/// A formula is taken to give, unless it starts with a minus.
fn gives(restored: &EffectAmount) -> bool {
    !restored.amount.to_string().trim_start_matches(['[', ' ']).starts_with('-')
}

/// A condition that grants a passive which holds it, however indirectly, is its own cause.
fn review_passives(rules: &RulesBuilder, at: &Review<'_>) {
    let passives = rules.abilities.iter().filter(|it| it.category == AbilityCategory::Passive);
    let passives: IdMap<zoa_abilities::kind::Ability, _> =
        passives.map(|passive| (&passive.id, passive)).collect();
    let granting: Vec<_> =
        rules.condition_wiring.iter().filter(|(_, wiring)| !wiring.grants.is_empty()).collect();

    // Conditions and passives are both nodes, the conditions first, so that no link is repeated.
    let conditions: IdMap<Condition, usize> = granting.iter().map(|(id, _)| id).zip(0..).collect();
    let abilities: IdMap<zoa_abilities::kind::Ability, usize> =
        passives.keys().zip(granting.len()..).collect();
    let mut names = Vec::new();
    let mut links = Vec::<Vec<usize>>::new();
    for (id, wiring) in &granting {
        names.push(id.as_str());
        links.push(wiring.grants.iter().filter_map(|it| abilities.get(it).copied()).collect());
    }
    for (id, passive) in &passives {
        let held = passive.held_conditions.iter();
        names.push(id.as_str());
        links.push(held.filter_map(|row| conditions.get(&row.id).copied()).collect());
    }

    let name = |node: usize| names[node];
    chain_depths(&links, usize::MAX, name, |node, cycle| {
        let (section, key) = if node < granting.len() {
            ("conditions", "grants")
        } else {
            ("abilities", "held_conditions")
        };
        let message = format!("never comes off once it is on, since it {cycle}");
        at.key(section).key(names[node]).key(key).warn("holds-itself", message);
    });
}

pub(crate) fn warn_of_scale_by_zero(id: &StatId, stat: &Stat, at: &Review<'_>) {
    if stat.base.unwrap_or(0.0) == 0.0 && stat.from.is_empty() {
        let message = format!("multiplies by `{id}`, whose base is 0: give that stat `base = 1`");
        at.resting_on(&[id.as_str()]).warn("scale-by-zero", message);
    }
}
