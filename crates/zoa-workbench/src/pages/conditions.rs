use maud::html;
use zoa_content::Section;
use zoa_content::editor::Relation;

use crate::ui::{self, Frame, written};
use crate::visit::{Reply, Visit};

pub(super) fn list(visit: &Visit) -> Reply {
    let heading =
        ["Id", "Tags", ">Seconds", ">Stacks", "Changes", "Applied by", "Blocked by", "Removed by"];
    let table = super::lists::of_section(visit, Section::Conditions, &heading, |it| {
        let references = visit.editor.references(it);
        html! {
            td { (written(it.keys.get("tags"))) }
            td.ranks { @if it.keys.contains_key("duration") { (written(it.keys.get("duration"))) } @else if it.keys.contains_key("like") { span.hint { "like " (written(it.keys.get("like"))) } } @else { span.hint { "endless" } } }
            td.number { (written(it.keys.get("max_stacks"))) }
            td { (ui::rows(it, "modifiers").iter().map(|modifier| written(modifier.get("stat"))).collect::<Vec<_>>().join(", ")) }
            @for relation in [Relation::Applies, Relation::Blocks, Relation::Removes] {
                @let own: Vec<_> = references.iter().filter(|it| it.relation == relation).collect();
                td {
                    @for it in own.iter().take(3) { span.pair { (ui::id_link(it.from.section, &it.from.id)) } " " }
                    @if own.len() > 3 { small { "and " (own.len() - 3) " more" } }
                }
            }
        }
    });
    Frame::new(visit, "Conditions")
        .about("Buffs, debuffs and states.")
        .actions(ui::new_button(Section::Conditions))
        .around(table)
}
