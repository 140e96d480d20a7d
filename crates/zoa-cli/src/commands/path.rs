use std::path::PathBuf;

use serde_json::json;
use zoa_workbench::figures::counted;

use crate::failure::{Failure, Outcome};
use crate::output::{BAD, complain, plain, say, say_json, say_table};
use crate::selection;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, or a folder of them
    pack: PathBuf,
    /// The node to reach
    node: String,
    /// A node that is held already. With any, no other start is used
    #[arg(long, value_name = "NODE")]
    own: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let pack = selection::pack(&args.pack)?;
    let (rules, goal) = (pack.rules().progression(), args.node.as_str());
    let owned = args.own.iter().map(String::as_str);
    if let Some(unknown) = owned.clone().chain([goal]).find(|id| rules.node(*id).is_none()) {
        return Err(Failure::unknown("node", unknown, rules.node_ids().map(|id| id.as_str())));
    }
    let path = rules.path_from(owned, goal).map_err(|refusal| {
        let message = plain(&format!("`{goal}` {refusal}"));
        complain(format!("{BAD}error{BAD:#}: {message}"));
        Failure::Reported
    })?;
    if args.json {
        let nodes: Vec<_> = path.purchases.iter().map(|it| it.node.as_str()).collect();
        return say_json(&json!({ "cost": path.cost, "nodes": nodes }));
    }
    let rows = path.purchases.iter().map(|it| {
        let name = rules.node(&it.node).map(|node| node.name.clone());
        vec![it.node.to_string(), it.rank.to_string(), name.unwrap_or_default()]
    });
    say_table(&["buy", ">rank", ""], rows)?;
    let purchases = counted(path.purchases.len(), "purchase", "purchases");
    say(format!("\n{purchases}, costing {}", path.cost))
}
