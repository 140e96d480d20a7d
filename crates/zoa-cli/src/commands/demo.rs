use rand_core::SeedableRng;
use zoa_content::{Pace, ScenarioFile};
use zoa_world::loot::LootContext;

use crate::failure::{Failure, Outcome};
use crate::output::{BOLD, say};
use crate::{log, selection, starter};

pub(crate) fn run() -> Outcome {
    let file = ScenarioFile::from_strings(starter::SCENARIOS, starter::CONTENT)?;
    let fight = selection::scenario(&file, None)?.ok_or(Failure::Reported)?;
    log::print(fight.name(), &mut fight.play(Pace::Frames(60)), false, &mut Vec::new())?;

    let table = file
        .pack
        .rules()
        .loot_table("wight")
        .map_err(|unknown| Failure::WrongCall(unknown.to_string()))?;
    let won = table.roll(&LootContext::new(), None, &mut rand_pcg::Pcg64::seed_from_u64(4));
    let drops = won.awards().map(|(_, id, quantity)| format!("{quantity} × {id}"));
    say(format!("\n{BOLD}The wight drops{BOLD:#}\n  {}", drops.collect::<Vec<_>>().join(", ")))?;
    say("\nAll of this is a few files of TOML. To get them, and change them: zoa init my-game")
}
