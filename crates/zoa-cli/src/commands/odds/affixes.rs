//! The odds of an item's affixes.

use serde_json::{Value, json};
use zoa_workbench::figures::{one_in, percent};
use zoa_world::Rules;
use zoa_world::items::{AffixOdds, Chance, ItemCatalog};
use zoa_world::stats::Id;

use super::Args;
use crate::failure::Outcome;
use crate::items::{Asked, describe_wanted, say_if_level_is_too_low};
use crate::output::{BOLD, bar, plain, say, say_json, say_table};

pub(super) fn run(args: &Args, item: &str, rules: &Rules) -> Outcome {
    let catalog = rules.items();
    let asked = args.of_item.check(item, &args.context.context(rules)?, catalog)?;
    let Asked { item, context, wanted } = &asked;
    let odds = catalog.affix_odds(item, context)?;
    let all =
        (!wanted.is_empty()).then(|| catalog.chance_of_all(item, context, wanted)).transpose()?;
    let is_exact = odds.is_exact() && all.is_none_or(|all| all.error.is_none());
    if args.json {
        return say_json(&json!({
            "affixes": rows(&odds.affixes),
            "groups": rows(&odds.groups),
            "all": all.map(|all| all.value),
            "exact": is_exact,
        }));
    }

    say_title(&asked, catalog)?;
    if odds.affixes.is_empty() {
        say(format!("It can have no affix, since {}.", why_none(&asked, catalog)?))?;
    } else {
        say_chances(&odds, catalog)?;
    }
    if !is_exact {
        super::explain_estimates()?;
    }
    let Some(all) = all else { return Ok(()) };
    let never = if all.error.is_some() { "not seen" } else { "never" };
    say(format!(
        "\n{BOLD}Has {}{BOLD:#}: {}, {}",
        plain(&describe_wanted(wanted)),
        percent(all.value, all.error),
        one_in(all.value).unwrap_or(never.into()),
    ))?;
    if all.value == 0.0 {
        say_if_level_is_too_low(&asked, catalog)?;
    }
    Ok(())
}

fn why_none(
    Asked { item, context, .. }: &Asked<'_>,
    catalog: &ItemCatalog,
) -> Outcome<&'static str> {
    let rarity = catalog.make(item, context)?.rarity().and_then(|id| catalog.rarities().get(id));
    let has_slot = catalog.item(item).is_some_and(|item| !item.slot.is_empty());
    Ok(match rarity {
        Some(rarity) if rarity.affixes.most() == 0 => "its rarity has no `affixes`",
        None if !has_slot => "an item with no `slot` has no rarity",
        None if catalog.rarities().values().all(|rarity| rarity.affixes.most() == 0) => {
            "nothing under `[rarities]` has any `affixes`"
        }
        _ => "none that it has room for has any weight on it at this level",
    })
}

fn rows<K>(chances: &[(Id<K>, Chance)]) -> Vec<Value> {
    let row = |(id, chance): &(Id<K>, Chance)| {
        let mut row = json!({ "id": id, "chance": chance.value });
        if let Some(error) = chance.error {
            row["error"] = json!(error);
        }
        row
    };
    chances.iter().map(row).collect()
}

fn say_title(Asked { item, context, .. }: &Asked<'_>, catalog: &ItemCatalog) -> Outcome {
    let can_be_worn = catalog.item(item).is_some_and(|item| !item.slot.is_empty());
    let rarity = match catalog.make(item, context)?.rarity() {
        Some(rarity) => rarity.to_string(),
        None if can_be_worn && !catalog.rarities().is_empty() => {
            format!("any rarity, at luck {}", context.luck())
        }
        None => "no rarity".into(),
    };
    say(format!(
        "{BOLD}{}{BOLD:#}  level {}, {}",
        plain(item.as_str()),
        context.level(),
        plain(&rarity)
    ))
}

/// Each group, with its affixes under it unless it is one affix alone.
fn say_chances(odds: &AffixOdds, catalog: &ItemCatalog) -> Outcome {
    let row = |name: String, kind: &str, chance: &Chance| {
        let one_in = one_in(chance.value).unwrap_or("not seen".into());
        vec![name, kind.into(), percent(chance.value, chance.error), one_in, bar(chance.value, 16)]
    };
    let mut members = indexmap::IndexMap::<_, Vec<_>>::new();
    for affix in &odds.affixes {
        members.entry(catalog.group_of(&affix.0)).or_default().push(affix);
    }
    let mut rows = Vec::new();
    for (group, chance) in &odds.groups {
        let affixes = members.get(&Some(group)).map_or(&[][..], Vec::as_slice);
        let is_alone = matches!(affixes, [(only, _)] if *only == group.as_str());
        if !is_alone {
            rows.push(row(group.to_string(), "group", chance));
        }
        for (id, chance) in affixes {
            let kind = catalog.affix(id).and_then(|affix| affix.kind.as_ref());
            let name = format!("{}{id}", if is_alone { "" } else { "  " });
            rows.push(row(name, kind.map_or("", |kind| kind.as_str()), chance));
        }
    }
    say_table(&["affix", "kind", ">chance", "", ""], rows)
}
