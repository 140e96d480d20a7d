//! What `zoa roll --make`, `zoa odds --affixes` and `zoa demo` share.

use std::io::Write;

use zoa_world::items::{
    Item, ItemCatalog, ItemContext, ItemId, ItemRefusal, RollQuality, Wanted, Wearer,
};
use zoa_world::loot::LootContext;
use zoa_world::stats::amount::Plain;

use crate::failure::{Failure, Outcome};
use crate::output::{BOLD, DIM, NOTE, complain, padded, plain, say};

/// Clap waives `requires` once an argument is given that conflicts with the required one.
const OF_TABLES: [&str; 2] = ["table", "flags"];

/// Both commands give the argument that names the item the id `rolled`.
#[derive(clap::Args)]
pub(crate) struct ItemArgs {
    /// The item's level [default: the highest that any affix needs]
    #[arg(long, requires = "rolled", conflicts_with_all = OF_TABLES, allow_negative_numbers = true)]
    level: Option<u32>,
    /// The item's rarity [default: rolled, by weight and luck]
    #[arg(long, requires = "rolled", conflicts_with_all = OF_TABLES)]
    rarity: Option<String>,
    /// An affix, group or tag that the item must have, or NAME:2 for two. It may be given several times
    #[arg(long, value_name = "NAME", requires = "rolled", conflicts_with_all = OF_TABLES)]
    has: Vec<String>,
}

/// The arguments, held against a pack.
pub(crate) struct Asked<'a> {
    pub(crate) item: &'a ItemId,
    pub(crate) context: ItemContext,
    pub(crate) wanted: Vec<Wanted>,
}

impl ItemArgs {
    pub(crate) fn check<'a>(
        &self,
        item: &str,
        luck: &LootContext,
        catalog: &'a ItemCatalog,
    ) -> Outcome<Asked<'a>> {
        let Some((id, _)) = catalog.items().find(|(id, _)| *id == item) else {
            return Err(Failure::unknown("item", item, catalog.items().map(|(id, _)| id.as_str())));
        };
        let mut context = ItemContext::at_level(self.level.unwrap_or(catalog.highest_level()))
            .with_luck(luck.luck())
            .map_err(|why| Failure::WrongCall(why.to_string()))?;
        if let Some(rarity) = &self.rarity {
            if !catalog.rarities().contains(rarity) {
                let known = catalog.rarities().keys().map(|id| id.as_str());
                return Err(Failure::unknown("rarity", rarity, known));
            }
            context = context.with_rarity(rarity.as_str());
            warn_of_own_rarity(&catalog.make(id, &context)?, rarity);
        }
        let wanted = self.has.iter().map(|text| wanted(text, catalog)).collect::<Outcome<_>>()?;
        Ok(Asked { item: id, context, wanted })
    }
}

fn warn_of_own_rarity(made: &Item, asked: &str) {
    let reason = match made.rarity() {
        Some(own) if own == asked => return,
        Some(own) => format!("`{}` is always {own}", made.id()),
        None => format!("`{}` has no slot, and so no rarity", made.id()),
    };
    complain(format!("{NOTE}warning{NOTE:#}: --rarity does nothing, since {}", plain(&reason)));
}

fn wanted(text: &str, catalog: &ItemCatalog) -> Outcome<Wanted> {
    let is_known = |name: &str| catalog.affix_names().any(|known| known == name);
    let (name, count) = match text.rsplit_once(':') {
        Some((name, count)) if !is_known(text) => match count.trim().parse() {
            Ok(count @ 1..) => (name, count),
            _ => {
                let message =
                    format!("in `--has {text}`, a whole number from 1 must follow the colon");
                return Err(Failure::WrongCall(message));
            }
        },
        _ => (text, 1),
    };
    if is_known(name) {
        return Ok((name, count).into());
    }
    let known: indexmap::IndexSet<_> = catalog.affix_names().map(|name| name.as_str()).collect();
    Err(Failure::unknown("affix, group or tag", name, known))
}

/// As the arguments spell them.
pub(crate) fn describe_wanted(wanted: &[Wanted]) -> String {
    let words = wanted.iter().map(|Wanted { name, count }| match count {
        1 => name.to_string(),
        _ => format!("{count} × {name}"),
    });
    words.collect::<Vec<_>>().join(", ")
}

/// For when no item had all that was wanted.
pub(crate) fn say_if_level_is_too_low(asked: &Asked<'_>, catalog: &ItemCatalog) -> Outcome {
    for wanted in &asked.wanted {
        let answering = catalog.affixes_called(&wanted.name).map(|(_, affix)| affix.level);
        if let Some(level) = answering.min().filter(|level| *level > asked.context.level()) {
            say(format!("{} needs level {level}.", plain(wanted.name.as_str())))?;
        }
    }
    Ok(())
}

impl From<ItemRefusal> for Failure {
    fn from(refusal: ItemRefusal) -> Self {
        Self::WrongCall(refusal.to_string())
    }
}

/// An item's name and lines. Beside the first line of each affix stand its id and how good its rolls are.
pub(crate) fn write_tooltip(
    out: &mut impl Write,
    item: &Item,
    catalog: &ItemCatalog,
    wearer: &impl Wearer,
) -> Outcome {
    let rarity = item.rarity().map(|id| format!("{id}, ")).unwrap_or_default();
    let name = plain(&catalog.name(item));
    writeln!(out, "{BOLD}{name}{BOLD:#}  {DIM}{}level {}{DIM:#}", plain(&rarity), item.level())?;

    let texts = catalog.tooltips(item, wearer);
    let qualities = catalog.qualities(item);
    let mut rows = Vec::new();
    for part in [None].into_iter().chain(item.affixes().iter().map(|affix| Some(affix.id()))) {
        let text = texts.iter().find(|(of, _)| *of == part).map_or("", |(_, text)| text);
        let rolls = qualities.iter().filter(|it| it.roll.affix.as_ref() == part).map(describe_roll);
        let notes: Vec<_> = part.map(ToString::to_string).into_iter().chain(rolls).collect();
        let mut lines = text.lines().map(plain);
        rows.push((lines.next().unwrap_or_default(), plain(&notes.join(", "))));
        rows.extend(lines.map(|line| (line, String::new())));
    }
    let width = rows.iter().map(|(line, _)| unicode_width::UnicodeWidthStr::width(&**line)).max();
    for (line, note) in rows {
        if !note.is_empty() {
            writeln!(out, "  {}  {DIM}{note}{DIM:#}", padded(&line, width.unwrap_or(0)))?;
        } else if !line.is_empty() {
            writeln!(out, "  {line}")?;
        }
    }
    Ok(())
}

fn describe_roll(RollQuality { roll, value, range, .. }: &RollQuality) -> String {
    let own = format!("{} {}", roll.name, Plain(*value));
    if range.low == range.high {
        return own;
    }
    format!("{own} ({} to {})", Plain(range.low), Plain(range.high))
}
