//! Tells another program's TOML, such as a `Cargo.toml`, from content with a mistake in it.

use std::path::Path;

use glob::Pattern;

use super::Section;
use super::settings::Settings;
use crate::deserializer::keys_of;
use crate::node::{Field, Node, Value};
use crate::reader::Reader;
use crate::suggest::{listed, nearest};

/// Gives one error for a file with keys that are nothing like a pack's, and none that is content.
/// It returns whether it did. `below` is the file's path from the top folder.
pub(super) fn report(root: &Node, below: &Path, reader: &mut Reader<'_>) -> bool {
    if root.fields().iter().any(is_content) {
        return false;
    }
    let settings = root.fields().iter().find(|field| field.key == "settings");
    let unknown = first_unknown(root, &Section::file_keys())
        .or_else(|| first_unknown(&settings?.node, keys_of::<Settings>()));
    let Some((field, keys)) = unknown else { return false };

    let parts: Vec<_> = below.iter().map(|part| Pattern::escape(&part.to_string_lossy())).collect();
    let pattern = toml::Value::from(parts.join("/"));
    let help = format!(
        "if this file is no part of the pack, write `ignore = [{pattern}]` under `[settings]`, \
         in a file of the pack's top folder; otherwise, the keys here are {keys}"
    );
    reader.error_with_help(&field.key_span, "", format!("unknown key `{}`", field.key), help);
    true
}

fn is_content(field: &Field) -> bool {
    let children = field.node.fields();
    match field.key.as_str() {
        "sheets" | "scenario" | "fight" => true,
        "settings" => children.iter().any(|it| keys_of::<Settings>().contains(&it.key.as_str())),
        key => {
            let is_definition = |child: &Field| matches!(child.node.value, Value::Table(_));
            Section::from_key(key).is_some() && children.iter().any(is_definition)
        }
    }
}

/// The first key that is not even near one of `keys`, and those as a list.
fn first_unknown<'a>(table: &'a Node, keys: &[&str]) -> Option<(&'a Field, String)> {
    let is_unknown = |field: &&Field| nearest(&field.key, keys.iter().copied()).is_none();
    Some((table.fields().iter().find(is_unknown)?, listed(keys)))
}
