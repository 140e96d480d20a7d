use std::path::PathBuf;

use serde_json::json;
use zoa_content::{Entry, Pace};
use zoa_workbench::words::log::Names;
use zoa_world::abilities::AbilityId;
use zoa_world::stats::amount::Plain;
use zoa_world::stats::{Reason, Source, SourceId};
use zoa_world::{Actor, Term, Time};

use crate::failure::{Failure, Outcome};
use crate::output::{BOLD, DIM, plain, say, say_json};
use crate::selection;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of scenarios, or a pack to see as it starts
    file: PathBuf,
    /// The stat, or a number of an ability, such as fireball.cooldown or fireball.cost.mana
    #[arg(value_name = "NUMBER")]
    stat: String,
    /// The scenario's name, or a part of it [default: the first]
    #[arg(long)]
    name: Option<String>,
    /// Whose stat [default: the first actor]
    #[arg(long)]
    actor: Option<String>,
    /// When, in seconds, after that moment's steps [default: the end]
    #[arg(long, value_parser = seconds, allow_negative_numbers = true)]
    at: Option<Time>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Time, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Time::try_from_secs(text.parse()?)?)
}

pub(crate) fn run(args: &Args) -> Outcome {
    let file = selection::load(&args.file, None)?;
    let blank = file.blank_scenario();
    let scenario = selection::scenario(&file, args.name.as_deref())?.unwrap_or(&blank);
    let mut play = args.at.into_iter().fold(scenario.play(Pace::Jump), |play, at| play.until(at));
    // A failed expectation is just when a designer asks why, so only a play cut short stops this.
    if let Some(Entry::Failure(failure)) = play.by_ref().last().filter(|_| play.has_passed_limit())
    {
        return Err(Failure::Content(failure.into()));
    }

    let wanted = args.actor.as_deref().map(SourceId::new);
    let Some((name, actor)) =
        play.actors().find(|(name, _)| wanted.as_ref().is_none_or(|it| it == name))
    else {
        return Err(Failure::unknown(
            "actor",
            args.actor.as_deref().unwrap_or_default(),
            play.actors().map(|(name, _)| name),
        ));
    };
    let (value, text) = match of_stat(actor, &args.stat, &Names::of(&play)) {
        Some(explained) => explained,
        None => of_ability(actor, &args.stat)?,
    };
    let mut rows = text.lines();
    let heading = plain(rows.next().unwrap_or_default());
    if args.json {
        return say_json(
            &json!({ "value": value, "lines": rows.map(str::trim).collect::<Vec<_>>() }),
        );
    }
    say(format!("{BOLD}{heading}{BOLD:#}  {DIM}({}, at {}){DIM:#}", plain(name), actor.now()))?;
    rows.try_for_each(|row| say(plain(row)))
}

/// Its value, and a heading with a line for each term.
fn of_stat(actor: &Actor, stat: &str, names: &Names) -> Option<(f64, String)> {
    let mut explanation = actor.explain(stat)?;
    for line in &mut explanation.lines {
        if let Reason::Modifier { source, .. } = &mut line.reason {
            *source =
                source.actor().map_or(source.clone(), |actor| Source::from(names.actor(actor)));
        }
    }
    Some((explanation.value, explanation.to_string()))
}

/// The same for `ABILITY.NUMBER`. An ability's id may itself have dots.
fn of_ability(actor: &Actor, name: &str) -> Outcome<(f64, String)> {
    let mut splits = name.match_indices('.').map(|(dot, _)| (&name[..dot], &name[dot + 1..]));
    let terms = splits.find_map(|(ability, number)| actor.explain_ability(ability, number));
    let Some(terms) = terms else {
        if !name.contains('.') {
            let stats = actor.stats().stats().map(|(id, _)| id.as_str());
            return Err(Failure::unknown("stat", name, stats));
        }
        let abilities = actor.rules().abilities().keys();
        let numbers: Vec<_> = abilities.flat_map(|ability| numbers_of(actor, ability)).collect();
        return Err(Failure::unknown("number", name, numbers.iter().map(String::as_str)));
    };
    let value = terms.last().map_or(0.0, |term| term.value);
    Ok((value, format!("{name} = {}\n  {}", Plain(value), Term::lines(&terms).join("\n  "))))
}

fn numbers_of(actor: &Actor, ability: &AbilityId) -> Vec<String> {
    let Some(definition) = actor.rules().abilities().get(ability) else { return Vec::new() };
    let simple = [
        "cast_time",
        "active_duration",
        "recovery_time",
        "cooldown",
        "charge_regen_time",
        "max_charges",
        "shared_cooldown",
        "pulse_every",
    ];
    let costs = definition.costs.iter().map(|cost| format!("cost.{}", cost.resource));
    let values = definition.values.keys().map(|name| format!("values.{name}"));
    let all = simple.map(String::from).into_iter().chain(costs).chain(values);
    let own = all.filter(|number| actor.explain_ability(ability, number).is_some());
    own.map(|number| format!("{ability}.{number}")).collect()
}
