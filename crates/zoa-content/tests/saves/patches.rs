//! One save, loaded after each kind of patch.

use insta::assert_snapshot;
use zoa_world::abilities::AbilityPhase;
use zoa_world::{Actor, ActorId, Event, Time, World, WorldSave};

use crate::Outcome;
use crate::format_1::{PACK, WORLD, rules};

const KNIGHT: ActorId = ActorId(1);

struct Patched {
    world: World,
    events: Vec<Event>,
    report: String,
}

impl Patched {
    /// Replaces each piece of the pack's text, which must be there.
    fn by(edits: &[(&str, &str)]) -> Outcome<Self> {
        assert!(edits.iter().all(|(old, _)| PACK.contains(old)));
        Self::under(
            &edits.iter().fold(PACK.into(), |pack: String, (old, new)| pack.replacen(old, new, 1)),
        )
    }

    fn under(pack: &str) -> Outcome<Self> {
        let (save, mut events) = (WorldSave::from_bytes(WORLD)?, Vec::new());
        let (world, report) = World::load(&rules(pack)?, &save, &mut events);
        let lines = report.iter().map(|(actor, repair)| {
            format!("{} {repair}", if *actor == KNIGHT { "knight's" } else { "hag's" })
        });
        Ok(Self { world, events, report: lines.collect::<Vec<_>>().join("\n") })
    }

    fn knight(&self) -> Outcome<&Actor> {
        Ok(self.world.actor(KNIGHT)?)
    }

    fn events(&self) -> Vec<String> {
        self.events.iter().map(|it| format!("{} {}", it.kind.id(), it.kind.name())).collect()
    }
}

#[test]
fn reordering_the_definitions_changes_nothing() -> Outcome {
    let reversed = PACK.split("\n\n").map(|table| {
        let mut lines: Vec<_> = table.lines().collect();
        if !table.contains("entries") {
            lines[1..].reverse();
        }
        lines.join("\n")
    });
    let reversed: Vec<_> = reversed.collect::<Vec<_>>().into_iter().rev().collect();
    let (reordered, same) = (Patched::under(&reversed.join("\n\n"))?, Patched::by(&[])?);
    assert_eq!(
        (reordered.report.as_str(), reordered.world.checksum()),
        ("", same.world.checksum())
    );
    assert_eq!(reordered.world.rules().fingerprint(), same.world.rules().fingerprint());
    Ok(())
}

#[test]
fn a_removed_ability_goes_with_the_conditions_that_it_held() -> Outcome {
    let patched = Patched::by(&[("\nbrace =", "\n# brace ="), (", \"brace\"", "")])?;
    assert_snapshot!(patched.report, @"knight's ability `brace`: dropped, since the rules no longer have it");
    assert_eq!(
        (patched.events(), patched.knight()?.has("braced")),
        (vec!["braced removed".into()], false)
    );
    Ok(())
}

#[test]
fn a_shorter_duration_cuts_the_time_left_unless_the_application_gave_its_own() -> Outcome {
    let patched = Patched::by(&[
        ("chill = { duration = 9", "chill = { duration = 2.5"),
        ("stunned = { duration = 4", "stunned = { duration = 1"),
        ("bulwark = { duration = 10", "bulwark = { duration = 60"),
        ("longbow = {", "longbow = { duration = 30,"),
    ])?;
    assert_snapshot!(patched.report, @"
    knight's condition `longbow`: seconds left went from inf to 30
    knight's condition `chill`: seconds left went from 7.6995 to 2.5
    ");
    Ok(())
}

#[test]
fn a_lower_cap_cuts_stacks_and_separate_instances() -> Outcome {
    let patched = Patched::by(&[
        ("max_stacks = 4", "max_stacks = 2"),
        ("\"separate\", max_stacks = 3", "\"separate\""),
    ])?;
    assert_snapshot!(patched.report, @"
    knight's condition `fury`: stacks went from 3 to 2
    knight's condition `splinter`: instances went from 2 to 1
    ");
    assert_eq!(
        ["fury", "splinter"].map(|id| patched.knight().unwrap().conditions().stacks(id)),
        [2, 1]
    );
    Ok(())
}

#[test]
fn a_changed_base_reaches_every_actor_but_one_whose_base_the_game_set() -> Outcome {
    let patched =
        Patched::by(&[("might = { base = 10", "might = { base = 30"), ("max = 120", "max = 100")])?;
    assert_snapshot!(patched.report, @"
    knight's resource `mana`: max went from 120 to 100
    knight's resource `mana`: value went from 117 to 100
    hag's resource `mana`: max went from 120 to 100
    hag's resource `mana`: value went from 119 to 100
    ");
    let bases: Vec<_> = patched.world.actors().map(|actor| actor.stats().base("might")).collect();
    assert_eq!(bases, [Some(30.0), Some(14.5)]);
    Ok(())
}

#[test]
fn a_units_changed_number_reaches_its_actors_and_a_removed_unit_leaves_them_theirs() -> Outcome {
    let patched =
        Patched::by(&[("max_health = 260", "max_health = 130"), ("\nhag = {", "\n# hag = {")])?;
    assert_snapshot!(patched.report, @"
    knight's stat `max_health`: base went from 260 to 130
    knight's resource `health`: max went from 338 to 169
    knight's resource `health`: value went from 333.31085 to 166.655425
    hag's unit `hag`: dropped, since the rules no longer have it
    ");
    let bases: Vec<_> =
        patched.world.actors().map(|actor| actor.stats().base("max_health")).collect();
    assert_eq!(bases, [Some(140.0), Some(130.0)]);
    Ok(())
}

#[test]
fn a_removed_node_is_refunded_and_takes_its_ability_along() -> Outcome {
    let patched = Patched::by(&[("\nhide =", "\n# hide =")])?;
    assert_snapshot!(patched.report, @"
    knight's node `hide`: rank 2 refunded (there is no node `hide`)
    knight's node `hide`: rank 1 refunded (there is no node `hide`)
    knight's currency `marks`: unspent points went from 2 to 4
    knight's ability `toughness`: no longer given by node hide
    knight's resource `health`: max went from 338 to 260
    knight's resource `health`: value went from 333.31085 to 256.392962
    ");
    assert_eq!(patched.events(), ["hide refunded", "hide refunded", "hardy removed"]);
    Ok(())
}

#[test]
fn a_dearer_node_is_paid_for_as_far_as_the_points_go() -> Outcome {
    assert_snapshot!(Patched::by(&[("grip = {", "grip = { cost = 2,")])?.report, @"knight's currency `marks`: unspent points went from 2 to 0");
    assert_snapshot!(Patched::by(&[("grip = {", "grip = { cost = 3,")])?.report, @"
    knight's node `grip`: rank 2 refunded (needs 3 marks, has 1)
    knight's currency `marks`: unspent points went from 2 to 1
    ");
    Ok(())
}

#[test]
fn a_changed_curve_keeps_the_experience_and_moves_the_level() -> Outcome {
    let steeper = Patched::by(&[("first = 60", "first = 200")])?;
    assert_snapshot!(steeper.report, @"
    knight's track `renown`: level went from 5 to 2
    knight's node `hide`: rank 2 refunded (needs 1 marks, has 0)
    knight's currency `marks`: unspent points went from 2 to 0
    knight's ability `mend`: no longer given by renown level 3
    knight's resource `health`: max went from 338 to 312
    knight's resource `health`: value went from 333.31085 to 307.671554
    ");
    assert_eq!(steeper.events()[..3], ["renown level_lost"; 3]);
    let flatter = Patched::by(&[("first = 60", "first = 40")])?;
    assert_snapshot!(flatter.report, @"
    knight's track `renown`: level went from 5 to 7
    knight's currency `marks`: unspent points went from 2 to 4
    ");
    assert_eq!(flatter.events(), ["renown level_gained"; 2]);
    Ok(())
}

#[test]
fn what_a_removed_condition_granted_or_suppressed_follows() -> Outcome {
    let patched = Patched::by(&[("\nlongbow =", "\n# longbow ="), ("\nfrost =", "\n# frost =")])?;
    assert_snapshot!(patched.report, @"
    knight's condition `longbow`: dropped, since the rules no longer have it
    knight's condition `frost`: dropped, since the rules no longer have it
    knight's condition `chill`: no longer suppressed
    knight's ability `aimed_shot`: no longer given by condition longbow
    ");
    assert_eq!(patched.events()[..2], ["chill resumed", "aimed_shot cancelled"]);
    Ok(())
}

#[test]
fn timers_and_charges_are_cut_to_what_an_ability_now_has() -> Outcome {
    let patched = Patched::by(&[
        ("cooldown = 9", "cooldown = 2"),
        ("max_charges = 3", "max_charges = 1"),
        ("held_conditions = [\"braced\"]", "held_conditions = [\"fury\"]"),
        ("mend = {", "mend = { category = \"passive\","),
    ])?;
    assert_snapshot!(patched.report, @"
    knight's ability `bash`: seconds left went from 8.6995 to 2
    knight's ability `dash`: charges went from 2 to 1
    knight's ability `dash`: seconds to its next charge went from 5.6995 to inf
    knight's ability `brace`: its held conditions now follow the rules
    knight's ability `mend`: stopped, since it can no longer be used that way
    knight's ability `mend`: charges went from 0 to 1
    ");
    Ok(())
}

#[test]
fn a_use_with_no_target_is_stopped_before_it_can_hurt_its_own_user() -> Outcome {
    let mut patched = Patched::by(&[("brace = {", "brace = { damage = 500,")])?;
    assert_snapshot!(patched.report, @"knight's ability `brace`: stopped, since it can no longer be used that way");
    patched.world.advance(Time::from_millis(1500), &mut patched.events);
    assert_eq!(
        patched.knight()?.ability("brace").map(|it| it.phase()),
        Some(AbilityPhase::Cooldown)
    );
    assert!(!patched.knight()?.has("fallen"));
    Ok(())
}

#[test]
fn a_new_resource_starts_full_and_a_removed_one_is_reported() -> Outcome {
    let patched = Patched::by(&[
        ("breath = { max = 1, regen = -0.5 }", "grit = { max = 2 }"),
        ("[stats]", "[stats]\nmax_grit = { from = { armor = 1 } }"),
    ])?;
    assert_snapshot!(patched.report, @"
    knight's resource `breath`: dropped, since the rules no longer have it
    hag's resource `breath`: dropped, since the rules no longer have it
    ");
    assert_eq!(
        patched.knight()?.resource("grit").map(|it| (it.fraction(), it.max > 20.0)),
        Some((1.0, true))
    );
    Ok(())
}

#[test]
fn loot_memory_follows_an_id_whose_case_has_changed() -> Outcome {
    let patched = Patched::by(&[("[loot.hag]", "[loot.Hag]"), ("\"key\"", "\"KEY\"")])?;
    let key = zoa_world::loot::LootEntryKind::Item("KEY".into());
    assert!(
        patched
            .knight()?
            .loot_memory()
            .iter()
            .any(|it| (it.0, it.1, it.2.wins) == ("Hag", &key, 1))
    );
    Ok(())
}

#[test]
fn a_hud_sees_what_a_reload_has_changed() -> Outcome {
    let mut running = Patched::by(&[])?;
    let seen = running.knight()?.stats().revision();
    let report = running
        .world
        .reload(&rules(&PACK.replace("base = 1.15", "base = 2"))?, &mut running.events);
    let changed: Vec<_> =
        running.knight()?.stats().changed_since(seen).map(|id| id.as_str()).collect();
    assert_eq!((report.len(), changed), (0, vec!["learning"]));
    Ok(())
}

#[test]
fn shared_cooldowns_regen_delays_and_shields_are_cut_too() -> Outcome {
    let patched = Patched::by(&[
        ("heavy = 5", "heavy = 1"),
        ("regen_delay = 3", "regen_delay = 2.5"),
        ("absorb = 30", "absorb = 4"),
    ])?;
    assert_snapshot!(patched.report, @"
    knight's condition `bulwark`: shield went from 21.542857 to 4
    knight's shared cooldown `heavy`: seconds left went from 4.6995 to 1
    knight's resource `ward`: seconds until it regains went from 2.6995 to 2.5
    ");
    Ok(())
}

#[test]
fn a_longer_duration_that_is_taken_back_costs_nothing() -> Outcome {
    let mut running = Patched::by(&[("chill = { duration = 9", "chill = { duration = 900")])?;
    let report = running.world.reload(&rules(PACK)?, &mut running.events);
    assert_eq!((report.len(), running.world), (0, Patched::by(&[])?.world));
    Ok(())
}

#[test]
fn a_cast_pays_once_even_if_its_commit_changes_under_it() -> Outcome {
    let mana_after = |edits| -> Outcome<_> {
        let mut patched = Patched::by(edits)?;
        patched.world.advance(Time::from_secs(4), &mut patched.events);
        Ok(patched.world.actors().next().and_then(|hag| hag.resource("mana")).map(|it| it.value))
    };
    assert_eq!([mana_after(&[("commit = \"fire\", ", "")])?, mana_after(&[])?], [Some(95.0); 2]);
    Ok(())
}

#[test]
fn a_held_condition_whose_ability_was_edited_out_of_the_save_is_let_go() -> Outcome {
    let mut json: serde_json::Value = serde_json::from_str(WORLD)?;
    let abilities =
        json.pointer_mut("/actors/0/1/public/abilities/abilities").and_then(|it| it.as_array_mut());
    abilities.ok_or("no abilities")?.retain(|it| it["ability"] != "brace");
    let (_, report) = World::load(&rules(PACK)?, &serde_json::from_value(json)?, &mut Vec::new());
    assert_snapshot!(report, @"actor 1: condition `braced`: held instances went from 1 to 0");
    Ok(())
}
