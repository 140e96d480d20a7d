//! The keys of progression, units and sheets.

use serde_json::Value;

use super::pack::{definition, modifier};
use super::{Key, by_id, count, either, flag, list, number, ranked, requiring, table, text, word};

pub(super) fn sections() -> [Key; 5] {
    let tree = definition([
        ("currency", text(), "The points that its nodes cost."),
        ("nodes", by_id(node()), "What can be bought. Ids are unique across trees."),
    ]);
    let attribute = definition([
        ("type", word(&["int", "float", "bool", "text"]), "The type of its values."),
        ("about", text(), "What it means."),
        ("min", number(), "The least that a unit may have."),
        ("max", number(), "The most that a unit may have."),
        ("was", list(text()), "Names that it had before."),
    ]);
    let unit = definition([
        ("like", text(), "A unit to start from."),
        ("attributes", by_id(either(number(), either(flag(), text()))), "Its values."),
        ("abilities", list(text()), "Granted at spawning."),
        ("conditions", list(text()), "Applied at spawning."),
        ("loot", text(), "The table that it drops."),
    ]);
    let sheet = table([
        ("file", text(), "A CSV, TSV or xlsx file, from this file's folder."),
        ("worksheet", text(), "A workbook's worksheet. Default: the first visible one."),
        (
            "skip_rows",
            list(count(1)),
            "Rows to leave out, by the numbers that a spreadsheet shows.",
        ),
        (
            "id_column",
            either(text(), list(text())),
            "The column of ids, or several to join. Default: name, else id, else the first.",
        ),
        ("decimal_mark", word(&[".", ","]), "Settles numbers such as 1,200."),
        ("ignore", list(text()), "Columns that are no attributes."),
    ]);
    [
        ("tracks", by_id(track()), "Experience and levels."),
        ("trees", by_id(requiring(&["currency"], tree)), "Skill and research trees."),
        ("attributes", by_id(requiring(&["type"], attribute)), "The schema of unit data."),
        ("units", by_id(unit), "What actors spawn from."),
        ("sheets", list(requiring(&["file"], sheet)), "Spreadsheets of units."),
    ]
}

fn track() -> Value {
    let curve = table([
        ("levels", count(1), "How many levels there are."),
        ("polynomial", list(number()), "The total for each level, constant first."),
        ("first", number(), "With growth: what the first level-up costs."),
        ("growth", number(), "With first: each level-up's cost as a factor of the last."),
    ]);
    let reward = table([
        ("level", count(1), "The level that gives it."),
        ("points", by_id(count(0)), "Points, by currency."),
        ("modifiers", list(modifier()), "Modifiers."),
        ("grants", list(text()), "Abilities."),
    ]);
    definition([
        ("xp", list(count(0)), "The total for each level, from 0."),
        ("curve", requiring(&["levels"], curve), "A formula in place of xp."),
        ("points", by_id(count(0)), "Points for each level-up, by currency."),
        ("modifiers", list(modifier()), "Modifiers for each level-up."),
        ("rewards", list(requiring(&["level"], reward)), "What single levels give."),
        ("xp_stat", text(), "A stat that multiplies experience gained."),
        ("at_cap", word(&["discard", "keep"]), "Experience past the last level. Default discard."),
    ])
}

fn node() -> Value {
    let nodes = || either(list(text()), by_id(count(1)));
    definition([
        ("name", text(), "What players see it called."),
        ("about", text(), "A line for tooltips."),
        ("ranks", count(1), "How often it can be bought. Default 1."),
        ("cost", ranked(count(0)), "What each rank costs. Default 1."),
        ("requires", nodes(), "It needs all of these nodes."),
        ("requires_any", nodes(), "It needs one of these nodes."),
        ("levels", by_id(ranked(count(1))), "The level that it needs, by track."),
        ("spent", count(0), "Points that must be in other nodes of its tree."),
        ("excludes", list(text()), "Nodes that cannot be held with it."),
        ("links", list(text()), "Its neighbours. It needs one, unless it is a start."),
        ("start", flag(), "It needs no neighbour."),
        ("modifiers", list(modifier()), "What each rank gives."),
        ("grants", list(text()), "Abilities, at the node's rank."),
    ])
}
