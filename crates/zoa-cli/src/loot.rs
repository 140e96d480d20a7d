//! What `zoa roll` and `zoa odds` share.

use std::sync::Arc;

use zoa_world::Rules;
use zoa_world::loot::{LootContext, LootWarning, RollableTable};

use crate::failure::{Failure, Outcome};
use crate::output::{BAD, NOTE, complain, plain};

pub(crate) type Id = Arc<str>;

#[derive(clap::Args)]
pub(crate) struct ContextArgs {
    /// The player's luck
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
    luck: f64,
    /// A flag that holds, for entries with `when` or `unless`. It may be given several times
    #[arg(long = "flag", value_name = "FLAG")]
    flags: Vec<String>,
}

impl ContextArgs {
    pub(crate) fn context(&self, rules: &Rules) -> Outcome<LootContext> {
        for flag in self.flags.iter().filter(|flag| !rules.loot_flags().any(|known| known == *flag))
        {
            let near = zoa_content::nearest(flag, rules.loot_flags().map(|known| known.as_str()));
            let help = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            complain(format!(
                "{NOTE}warning{NOTE:#}: {}",
                plain(&format!("no entry tests the flag `{flag}`{help}"))
            ));
        }
        rules
            .loot_context(&self.flags)
            .with_luck(self.luck)
            .map_err(|why| Failure::WrongCall(why.to_string()))
    }
}

pub(crate) fn table<'a>(rules: &'a Rules, id: &str) -> Outcome<RollableTable<'a, Id>> {
    rules.loot_table(id).map_err(|_| {
        if rules.items().item(id).is_some() {
            return Failure::WrongCall(format!(
                "`{id}` is an item, and no loot table: see `zoa roll --make` and `zoa odds --affixes`"
            ));
        }
        Failure::unknown("loot table", id, rules.loot().tables().map(RollableTable::id))
    })
}

impl From<LootWarning> for Failure {
    fn from(warning: LootWarning) -> Self {
        complain(format!("{BAD}error{BAD:#}: {}", plain(&warning.to_string())));
        Self::Reported
    }
}
