//! Fills in the wizard's form from flags.

use std::path::PathBuf;

use zoa_content::Section;
use zoa_content::editor::{EditError, Form, Input, PackEditor, Typed};

use crate::failure::{Failure, Outcome};
use crate::output::{plain, say, show_diagnostics};
use crate::selection::existing;

#[derive(clap::Subcommand)]
pub(crate) enum Kind {
    /// Add an ability, as the workbench's wizard does
    #[command(
        after_help = "A time or an amount can have a value for each rank: --cooldown \"9, 8, 7\"\n\nExample:\n  zoa new ability my-game blink --cooldown 8 --cost stamina=10"
    )]
    Ability(Box<Args>),
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Args {
    /// A TOML file, or a folder of them
    pack: PathBuf,
    /// What files and code call it
    id: String,
    /// What players see it called
    #[arg(long, help_heading = "Identity")]
    name: Option<String>,
    /// A line for tooltips
    #[arg(long, help_heading = "Identity")]
    about: Option<String>,
    /// One of the game's own labels
    #[arg(long, help_heading = "Identity")]
    tag: Vec<String>,
    /// instant, channeled, charged, toggle or passive
    #[arg(long, help_heading = "Identity")]
    category: Option<String>,
    /// The wind-up before it fires
    #[arg(long, value_name = "SECONDS", help_heading = "Timing")]
    cast_time: Option<String>,
    /// How long its effect goes on
    #[arg(long, value_name = "SECONDS", help_heading = "Timing")]
    active_duration: Option<String>,
    /// How long its user stays committed afterwards
    #[arg(long, value_name = "SECONDS", help_heading = "Timing")]
    recovery_time: Option<String>,
    /// The wait until it can be used again
    #[arg(long, value_name = "SECONDS", help_heading = "Timing")]
    cooldown: Option<String>,
    /// How many uses it can bank
    #[arg(long, value_name = "COUNT", help_heading = "Timing")]
    max_charges: Option<String>,
    /// How long a charge takes to come back
    #[arg(long, value_name = "SECONDS", help_heading = "Timing")]
    charge_regen_time: Option<String>,
    /// What may cancel it, such as during_cast or on_damage
    #[arg(long, value_name = "FLAG", help_heading = "Timing")]
    cancel: Vec<String>,
    /// What it costs
    #[arg(long, value_name = "RESOURCE=AMOUNT", value_parser = pair, help_heading = "Costs and conditions")]
    cost: Vec<(String, String)>,
    /// A condition that it puts on its user
    #[arg(long, value_name = "CONDITION", help_heading = "Costs and conditions")]
    applies: Vec<String>,
    /// A condition or tag that its user must have
    #[arg(long, value_name = "NAME", help_heading = "Costs and conditions")]
    requires: Vec<String>,
    /// A condition or tag that its user must not have
    #[arg(long, value_name = "NAME", help_heading = "Costs and conditions")]
    blocked_by: Vec<String>,
    /// The input that uses it
    #[arg(long, value_name = "ACTION", help_heading = "Bindings")]
    input_action: Option<String>,
    /// The interaction that uses it
    #[arg(long, value_name = "VERB", help_heading = "Bindings")]
    interaction_verb: Option<String>,
    /// Any other field, such as lock=hands, damage.amount=12 or costs.0.per_tick=true
    #[arg(long, value_name = "FIELD=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.trim().into(), value.into()))
        .ok_or("it needs an `=`")
}

impl Args {
    fn typed(&self) -> Typed {
        let list = |texts: &[String]| (!texts.is_empty()).then(|| texts.join(", "));
        let lists = [
            ("tags", &self.tag),
            ("cancel", &self.cancel),
            ("required_conditions", &self.requires),
            ("blocking_conditions", &self.blocked_by),
        ];
        let values = [
            ("name", &self.name),
            ("about", &self.about),
            ("category", &self.category),
            ("cast_time", &self.cast_time),
            ("active_duration", &self.active_duration),
            ("recovery_time", &self.recovery_time),
            ("cooldown", &self.cooldown),
            ("max_charges", &self.max_charges),
            ("charge_regen_time", &self.charge_regen_time),
            ("input_action", &self.input_action),
            ("interaction_verb", &self.interaction_verb),
        ];
        let given = lists
            .map(|(name, texts)| (name, list(texts)))
            .into_iter()
            .chain(values.map(|(name, text)| (name, text.clone())));
        let mut typed: Typed = given.filter_map(|(name, text)| Some((name, text?))).collect();
        for (row, (resource, amount)) in self.cost.iter().enumerate() {
            typed.set(format!("costs.{row}.resource"), resource);
            typed.set(format!("costs.{row}.amount"), amount);
        }
        for (row, condition) in self.applies.iter().enumerate() {
            typed.set(format!("applied_conditions.{row}.id"), condition);
        }
        self.set.iter().for_each(|(name, text)| typed.set(name, text));
        typed
    }
}

pub(crate) fn ability(args: &Args) -> Outcome {
    let editor = PackEditor::open(existing(&args.pack)?);
    let mut form = Form::creating(&editor, Section::Abilities, &args.id, &args.typed());
    let fields =
        form.root().all().into_iter().filter(|field| matches!(field.input, Input::Value(..)));
    let names: Vec<_> = fields.map(|field| field.name.as_str()).collect();
    if let Some((stray, _)) = args.set.iter().find(|(name, _)| !names.contains(&name.as_str())) {
        let inside = names.iter().find(|name| name.starts_with(&format!("{stray}.")));
        return Err(Failure::unknown(
            "field",
            stray,
            inside.map_or(names.clone(), |name| vec![name]),
        ));
    }
    let draft = form.draft(&editor).map_err(|why| match why {
        EditError::Faulty(faults) => Failure::WrongCall(faults.join("; ")),
        other => {
            show_diagnostics(
                editor.faults().iter().map(|it| &it.diagnostic).filter(|it| it.is_error()),
            );
            Failure::File(other.to_string())
        }
    })?;
    let own = draft
        .after()
        .faults()
        .iter()
        .filter(|it| !it.diagnostic.is_error() && it.is_in(Section::Abilities, form.id()));
    show_diagnostics(draft.new_errors().iter().chain(own).map(|it| &it.diagnostic));
    if !draft.new_errors().is_empty() {
        return Err(Failure::File("the ability would have errors, so nothing was written".into()));
    }
    draft.save().map_err(|why| Failure::File(why.to_string()))?;
    let text = draft
        .after()
        .definition(Section::Abilities, form.id())
        .and_then(|it| it.text())
        .unwrap_or_default();
    say(format!("Added to {}:\n", plain(&draft.file().display().to_string())))?;
    text.lines().try_for_each(|line| say(plain(line)))
}
