use std::path::PathBuf;

use serde_json::json;
use zoa_content::{Entry, Pace};
use zoa_world::Time;
use zoa_world::stats::{Reason, Source, SourceId};

use crate::failure::{Failure, Outcome};
use crate::log::Names;
use crate::output::{BOLD, DIM, plain, say, say_json};
use crate::selection;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of scenarios, or a pack to see as it starts
    file: PathBuf,
    /// The stat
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
    let Some(mut explanation) = actor.explain(&args.stat) else {
        return Err(Failure::unknown(
            "stat",
            &args.stat,
            actor.stats().stats().map(|(id, _)| id.as_str()),
        ));
    };
    let names = Names::of(&play);
    for line in &mut explanation.lines {
        if let Reason::Modifier { source, .. } = &mut line.reason {
            *source =
                source.actor().map_or(source.clone(), |actor| Source::from(names.actor(actor)));
        }
    }

    let text = explanation.to_string();
    let mut rows = text.lines();
    let heading = plain(rows.next().unwrap_or_default());
    if args.json {
        return say_json(
            &json!({ "value": explanation.value, "lines": rows.map(str::trim).collect::<Vec<_>>() }),
        );
    }
    say(format!("{BOLD}{heading}{BOLD:#}  {DIM}({}, at {}){DIM:#}", plain(name), actor.now()))?;
    rows.try_for_each(|row| say(plain(row)))
}
