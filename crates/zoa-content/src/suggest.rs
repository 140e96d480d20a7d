#[doc(hidden)]
pub use zoa_world::formulas::nearest;

pub(crate) fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}

/// Names the nearest of a short list, or else all of it. Of a long list, only the start is used.
pub(crate) fn choose_from(given: &str, choices: &[&str]) -> String {
    let start = &choices[..choices.len().min(100)];
    let rest = if start.len() < choices.len() { ", ..." } else { "" };
    nearest(given, start.iter().copied())
        .map_or_else(|| format!("write one of {}{rest}", listed(start)), did_you_mean)
}

pub(crate) fn listed(names: &[&str]) -> String {
    names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
