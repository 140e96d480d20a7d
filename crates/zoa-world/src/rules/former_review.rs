//! Checks each `was` against the definitions, and makes the renames that a load follows.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use zoa_abilities::kind::{Ability, SharedCooldown};
use zoa_conditions::kind::{Condition, Diminishing};
use zoa_items::{ItemModifier, kind as items};
use zoa_loot::AwardKind;
use zoa_progression::ProgressionRules;
use zoa_progression::kind::{Currency, Node, Track, Tree};
use zoa_stats::fault::Review;
use zoa_stats::kind::{Group, Resource as ResourceKind, Stat};
use zoa_stats::{Change, GroupId, Id, IdKind, Renames, Resource, SourceId, StatSchema};
use zoa_units::kind::Unit;

use super::RulesBuilder;
use super::former_ids::{Award, AwardRenames, Claim, award_of};
use crate::kind::{Always, DamageType, LootTable};
use crate::mechanics::CarrierId;

/// The kinds that have no table of their own.
const EXIST_BY_USE: [&str; 3] = [Currency::NAME, SharedCooldown::NAME, Group::NAME];

pub(super) fn review_ids(
    rules: &RulesBuilder,
    stats: &StatSchema,
    progression: &ProgressionRules,
    review: &Review<'_>,
) -> Renames {
    let mut kinds = Kinds { rules, review, reviewed: Vec::new(), renames: Renames::new() };
    kinds.section::<Stat>("stats", stats.stats().map(|(id, _)| id));
    kinds.section::<ResourceKind>("resources", ids(&rules.stats.resources));
    kinds.section::<Condition>("conditions", ids(&rules.conditions.conditions));
    kinds.section::<Diminishing>("diminishing", ids(&rules.conditions.diminishing));
    kinds.section::<Ability>("abilities", rules.abilities.iter().map(|ability| &ability.id));
    kinds.section::<DamageType>("damage_types", ids(&rules.damage_types));
    kinds.section::<LootTable>("loot", rules.loot.tables.iter().map(|(id, _)| id.as_str()));
    kinds.section::<Track>("tracks", progression.track_ids());
    kinds.section::<Tree>("trees", progression.tree_ids());
    kinds.section::<Unit>("units", ids(&rules.units.units));
    kinds.section::<items::Slot>("slots", ids(&rules.items.slots));
    kinds.section::<items::Item>("items", ids(&rules.items.items));
    kinds.section::<items::Affix>("affixes", ids(&rules.items.affixes));
    kinds.section::<items::Rarity>("rarities", ids(&rules.items.rarities));
    kinds.section::<items::Set>("sets", ids(&rules.items.sets));
    let always = rules.mechanics.carriers.keys().filter(|id| matches!(id, CarrierId::Always(_)));
    kinds.section::<Always>("always", always.map(CarrierId::as_str));
    kinds.review::<Node>(progression.node_ids(), |id| {
        let tree = progression.tree_of(id.as_str()).map_or("", Id::as_str);
        ["trees", tree, "nodes", id.as_str(), "was"].map(String::from).into()
    });

    let cooldowns = rules.abilities.iter().flat_map(|ability| ability.shared_cooldowns.keys());
    kinds.setting::<Currency>("currencies", progression.currency_ids());
    kinds.setting::<SharedCooldown>("shared_cooldowns", cooldowns);
    kinds.groups();

    for claim in &rules.former_ids.claims {
        if !kinds.reviewed.contains(&claim.kind) {
            let message = format!("the rules cannot rename the {} `{}`", claim.kind, claim.old);
            review.key("was").error(message);
        }
    }
    rename_stats_of_resources(&mut kinds.renames, stats, review);
    review_attributes(rules, &kinds.renames, review);
    kinds.renames
}

pub(super) fn review_awards(rules: &RulesBuilder, review: &Review<'_>) -> AwardRenames {
    let mut by_table = HashMap::<_, Vec<&Claim>>::new();
    for (table, claim) in &rules.former_ids.award_claims {
        by_table.entry(table.clone()).or_default().push(claim);
    }
    let mut renames = Vec::new();
    for (id, table) in &rules.loot.tables {
        let Some(claims) = by_table.remove(&Id::new(id)) else { continue };
        let of_table = review_table(table, &claims, &review.key("loot").key(id).key("entries"));
        renames.push((id.as_str(), of_table));
    }
    for (table, _) in &rules.former_ids.award_claims {
        if by_table.remove(table).is_some() {
            review.key("loot").key(table).undefined(table);
        }
    }
    renames.into_iter().collect()
}

fn review_table(
    table: &zoa_loot::LootTable<Arc<str>>,
    claims: &[&Claim],
    at_entries: &Review<'_>,
) -> HashMap<Award, Award> {
    let mut entries = HashMap::new();
    for (index, entry) in table.entries.iter().enumerate() {
        if let Some(award) = award_of(&entry.kind) {
            entries.entry(award).or_insert(index);
        }
    }
    let kinds = [AwardKind::Item, AwardKind::Currency];
    let entry_of = |kind, id: &SourceId| entries.get(&(kind, id.clone())).copied();
    let gives = |kind, id: &SourceId| entry_of(kind, id).is_some();

    let mut reviewed = Claims::default();
    let mut renames = HashMap::new();
    for claim in claims {
        let found = kinds.into_iter().find_map(|kind| Some((kind, entry_of(kind, &claim.id)?)));
        let Some((kind, entry)) = found else {
            at_entries.error(format!("none gives `{}`, so it has no former id", claim.id));
            continue;
        };
        reviewed.add(claim, gives(kind, &claim.old), &at_entries.index(entry).key("was"));
        // The patch may also have made a currency of an item, or the other way round.
        for old_kind in kinds.into_iter().filter(|it| !gives(*it, &claim.old)) {
            let new_kind = if gives(old_kind, &claim.id) { old_kind } else { kind };
            renames.insert((old_kind, claim.old.clone()), (new_kind, claim.id.clone()));
        }
    }
    renames
}

/// Reviews the claims of one kind after another.
struct Kinds<'a, 'r> {
    rules: &'a RulesBuilder,
    review: &'a Review<'r>,
    reviewed: Vec<&'static str>,
    renames: Renames,
}

impl Kinds<'_, '_> {
    fn section<K: IdKind>(&mut self, key: &str, defined: impl Iterator<Item: Into<Id<K>>>) {
        self.review(defined, |id| [key, id.as_str(), "was"].map(String::from).into());
    }

    fn setting<K: IdKind>(&mut self, key: &str, defined: impl Iterator<Item: Into<Id<K>>>) {
        self.review(defined, |id| ["settings", "was", key, id.as_str()].map(String::from).into());
    }

    /// A group that the rules lack is a slip, or else one that only the game's own modifiers use.
    fn groups(&mut self) {
        let mut groups: HashSet<_> = modifier_groups(self.rules).cloned().collect();
        for claim in self.rules.former_ids.claims.iter().filter(|it| it.kind == Group::NAME) {
            if groups.insert(claim.id.cast()) {
                let message = format!("no modifier in the rules has the group `{}`", claim.id);
                let at = self.review.key("settings");
                at.key("was").key("groups").key(&claim.id).warn("unused-group", message);
            }
        }
        self.setting::<Group>("groups", groups.into_iter());
    }

    /// `path` gives the keys that lead to an id's list of former ids.
    fn review<K: IdKind>(
        &mut self,
        defined: impl Iterator<Item: Into<Id<K>>>,
        path: impl Fn(&Id<K>) -> Vec<String>,
    ) {
        self.reviewed.push(K::NAME);
        let claims = self.rules.former_ids.claims.iter().filter(|claim| claim.kind == K::NAME);
        let claims: Vec<_> = claims.collect();
        if claims.is_empty() {
            return;
        }
        let defined: HashSet<Id<K>> = defined.map(Into::into).collect();
        let mut of_kind = Claims::default();
        for claim in claims {
            let id = claim.id.cast();
            at_path(self.review, &path(&id), &mut |at| {
                at.known(&id, defined.contains(&id));
                of_kind.add(claim, defined.contains(&claim.old.cast()), at);
            });
        }
        for (old, id) in of_kind.sound {
            self.renames.insert(old.as_str(), id.cast::<K>());
        }
    }
}

/// The claims among ids that must not be mixed up.
#[derive(Default)]
struct Claims<'a> {
    owners: HashMap<&'a SourceId, &'a SourceId>,
    /// How long each id's list is so far.
    lengths: HashMap<&'a SourceId, usize>,
    /// Each old id, with the new one.
    sound: Vec<(SourceId, SourceId)>,
}

impl<'a> Claims<'a> {
    fn add(&mut self, claim: &'a Claim, is_defined: bool, at_list: &Review<'_>) {
        let Claim { kind, id, old } = claim;
        let length = self.lengths.entry(id).or_default();
        let at = at_list.index(*length);
        *length += 1;
        let owner = *self.owners.entry(old).or_insert(id);
        if old.is_empty() {
            at.error(format!("the {kind}'s former id is empty: remove it"));
        } else if old == id {
            at.error(format!("`{old}` is the id that the {kind} has now: remove it here"));
        } else if is_defined {
            let problem = if EXIST_BY_USE.contains(kind) {
                format!("is still in use, so a save could mean either: write `{id}` in each place")
            } else {
                "is still defined, so a save could mean either: remove that, or take it out here"
                    .into()
            };
            at.error(format!("the {kind} `{old}` {problem}"));
        } else if owner != id {
            at.error(format!("`{old}` already loads as `{owner}`: remove it here"));
        } else {
            self.sound.push((old.clone(), id.clone()));
        }
    }
}

fn at_path(review: &Review<'_>, path: &[String], record: &mut dyn FnMut(&Review<'_>)) {
    match path.split_first() {
        Some((key, rest)) => at_path(&review.key(key), rest, record),
        None => record(review),
    }
}

fn ids<K, V>(definitions: &[(Id<K>, V)]) -> impl Iterator<Item = &Id<K>> {
    definitions.iter().map(|(id, _)| id)
}

fn modifier_groups(rules: &RulesBuilder) -> impl Iterator<Item = &GroupId> {
    let of_conditions = rules.conditions.conditions.iter().flat_map(|(_, it)| &it.modifiers);
    let of_tracks = rules.progression.tracks.iter().flat_map(|(_, track)| {
        track.rewards.iter().flat_map(|reward| &reward.modifiers).chain(&track.modifiers)
    });
    let nodes = rules.progression.trees.iter().flat_map(|(_, tree)| &tree.nodes);
    let of_nodes = nodes.flat_map(|(_, node)| &node.modifiers);
    let plain = of_conditions.chain(of_tracks).chain(of_nodes);
    let plain = plain.filter_map(|modifier| match &modifier.change {
        Change::Pooled { group, .. } => group.as_ref(),
        _ => None,
    });

    let of_carriers = rules.mechanics.carriers.values().flat_map(|carrier| &carrier.modifiers);
    let levels = rules.mechanics.levels.values();
    let of_levels = levels.flat_map(|it| it.rewards.values().flatten().chain(&it.modifiers));

    let of_items = rules.items.items.iter().flat_map(|(_, item)| &item.modifiers);
    let of_affixes = rules.items.affixes.iter().flat_map(|(_, affix)| &affix.modifiers);
    let worn =
        of_items.chain(of_affixes).map(|(ItemModifier::Stat(it) | ItemModifier::Value(it))| it);
    let bonuses = rules.items.sets.iter().flat_map(|(_, set)| &set.bonuses);
    let worn = worn.chain(bonuses.flat_map(|bonus| &bonus.modifiers));
    plain.chain(
        of_carriers.chain(of_levels).chain(worn).filter_map(|modifier| modifier.group.as_ref()),
    )
}

/// A resource takes its two stats with it, unless another stat has claimed them.
fn rename_stats_of_resources(renames: &mut Renames, stats: &StatSchema, review: &Review<'_>) {
    let resources: Vec<_> = renames.of_kind::<ResourceKind>().collect();
    for (old, new) in resources {
        for stat_of in [Resource::max_stat, Resource::regen_stat] {
            let old_stat = stat_of(&old);
            let new_stat = stat_of(&new);
            if stats.stat(&old_stat).is_some() {
                let message =
                    format!("the resource `{old}` is now `{new}`: rename this to `{new_stat}`");
                review.key("stats").key(&old_stat).error(message);
            } else if renames.get(&old_stat).is_none() {
                renames.insert(old_stat, new_stat);
            }
        }
    }
}

/// An attribute sets the stat that has its id, so one that kept the old id has stopped doing so.
fn review_attributes(rules: &RulesBuilder, renames: &Renames, review: &Review<'_>) {
    for id in ids(&rules.units.attributes) {
        if let Some(new) = renames.get::<Stat>(&id.cast()) {
            let message = format!("the stat `{id}` is now `{new}`, so this sets none: rename it");
            review.key("attributes").key(id).warn("stat-not-set", message);
        }
    }
}
