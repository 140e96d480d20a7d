//! The `zoa` command. It only presents: every rule is in the crates below it.

mod commands;
mod failure;
mod items;
mod json;
mod log;
mod loot;
mod output;
mod saves;
mod selection;
mod starter;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Check, test and explore a game's rules without starting the game.
#[derive(Parser)]
#[command(name = "zoa", version, after_help = "Start with:\n  zoa demo\n  zoa init my-game")]
enum Command {
    /// Watch a short fight, with no files needed
    #[command(after_help = "Example:\n  zoa demo")]
    Demo,
    /// Start a pack: sample content, tests for it, and a schema for your editor
    #[command(after_help = "Example:\n  zoa init my-game")]
    Init(commands::init::Args),
    /// Report every mistake in a pack
    #[command(after_help = "Example:\n  zoa check my-game --strict")]
    Check(commands::check::Args),
    /// Print a scenario's timeline
    #[command(
        after_help = "Examples:\n  zoa run my-game/marsh.scenario.toml\n  zoa run my-game/marsh.scenario.toml --save marsh.json"
    )]
    Run(commands::run::Args),
    /// Play every scenario, at several frame rates, and every fight with an `expect`
    #[command(after_help = "Example:\n  zoa test my-game")]
    Test(commands::test::Args),
    /// Play a fight over many seeds: who wins, how fast, and by what
    #[command(
        after_help = "Examples:\n  zoa sim my-game\n  zoa sim my-game --name wisps --show 1\n  zoa sim my-game --runs 100 --vary wisp.count=0..3\n  zoa sim my-game --runs 100 --weights lamplighter flame_power=0.25"
    )]
    Sim(commands::sim::Args),
    /// Say what a patch did to definitions, drop chances, stats and fights
    #[command(after_help = "Example:\n  zoa init patched\n  zoa diff my-game patched --markdown")]
    Diff(commands::diff::Args),
    /// Show why a stat, or a number of an ability, has its value
    #[command(after_help = "Example:\n  zoa explain my-game/marsh.scenario.toml move_speed --at 4")]
    Explain(commands::explain::Args),
    /// Roll a loot table, or an item
    #[command(
        after_help = "Examples:\n  zoa roll my-game wight --times 1000\n  zoa roll my-game --make bog_iron_ring --rarity storied --times 3"
    )]
    Roll(commands::roll::Args),
    /// Work out the exact odds of loot tables, or of an item's affixes
    #[command(
        after_help = "Examples:\n  zoa odds my-game wight\n  zoa odds my-game --item drowned_bell\n  zoa odds my-game --affixes bog_iron_ring --has flame --has of_the_heron"
    )]
    Odds(commands::odds::Args),
    /// Print a track's experience table
    #[command(after_help = "Example:\n  zoa levels my-game renown")]
    Levels(commands::levels::Args),
    /// Find the purchases that reach a node of a tree
    #[command(after_help = "Example:\n  zoa path my-game beacon")]
    Path(commands::path::Args),
    /// Show units side by side
    #[command(after_help = "Examples:\n  zoa units my-game\n  zoa units monsters.csv --unit orc")]
    Units(commands::units::Args),
    /// Add a definition to a pack
    #[command(subcommand, after_help = "Example:\n  zoa new ability my-game blink --cooldown 8")]
    New(commands::new::Kind),
    /// Serve the editor, as a local web page
    #[command(after_help = "Example:\n  zoa workbench my-game")]
    Workbench(commands::workbench::Args),
    /// Print the JSON Schema that lets an editor complete keys
    #[command(
        after_help = "Example:\n  zoa schema\n\nSave it as your pack's zoa.schema.json after upgrading."
    )]
    Schema,
    /// Print the script that lets a shell complete these commands
    #[command(
        after_help = "Example:\n  zoa completions bash\n\nSave it where your shell looks for completions."
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Demo => commands::demo::run(),
        Command::Init(args) => commands::init::run(&args),
        Command::Check(args) => commands::check::run(&args),
        Command::Run(args) => commands::run::run(&args),
        Command::Test(args) => commands::test::run(&args),
        Command::Sim(args) => commands::sim::run(&args),
        Command::Diff(args) => commands::diff::run(&args),
        Command::Explain(args) => commands::explain::run(&args),
        Command::Odds(args) => commands::odds::run(&args),
        Command::Roll(args) => commands::roll::run(&args),
        Command::Levels(args) => commands::levels::run(&args),
        Command::Path(args) => commands::path::run(&args),
        Command::Units(args) => commands::units::run(&args),
        Command::New(commands::new::Kind::Ability(args)) => commands::new::ability(&args),
        Command::Schema => output::say(zoa_content::json_schema().trim_end()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "zoa", &mut script);
            output::say(String::from_utf8_lossy(&script))
        }
        Command::Workbench(args) => commands::workbench::run(&args),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
