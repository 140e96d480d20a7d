/// The candidate that was probably meant, if one is near enough to say so.
///
/// ```
/// assert_eq!(zoa_content::nearest("colodown", ["cast_time", "cooldown"]), Some("cooldown"));
/// assert_eq!(zoa_content::nearest("range", ["cast_time", "cooldown"]), None);
/// ```
pub fn nearest<'a>(given: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let given = given.trim().to_lowercase();
    let length = given.chars().count();
    let reach = (length / 3).clamp(1, 6);
    let distance = |candidate: &'a str| {
        // Measuring is quadratic, and nobody mistypes a name that long.
        let is_alike = length < 200 && candidate.chars().count().abs_diff(length) <= reach;
        is_alike.then(|| (strsim::osa_distance(&given, &candidate.to_lowercase()), candidate))
    };
    let (distance, candidate) =
        candidates.into_iter().filter_map(distance).min_by_key(|(distance, _)| *distance)?;
    (distance <= reach && distance < length).then_some(candidate)
}

pub(crate) fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}

/// Names the nearest of a short list, or else all of it.
pub(crate) fn choose_from(given: &str, choices: &[&str]) -> String {
    nearest(given, choices.iter().copied())
        .map_or_else(|| format!("write one of {}", listed(choices)), did_you_mean)
}

pub(crate) fn listed(names: &[&str]) -> String {
    names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
