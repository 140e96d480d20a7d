/// The candidate that was probably meant, if one is near enough to say so.
///
/// ```
/// assert_eq!(zoa_formulas::nearest("colodown", ["cast_time", "cooldown"]), Some("cooldown"));
/// assert_eq!(zoa_formulas::nearest("range", ["cast_time", "cooldown"]), None);
/// ```
pub fn nearest<'a>(given: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let given = given.trim().to_lowercase();
    let length = given.chars().count();
    let reach = (length / 3).clamp(1, 6).min(length.saturating_sub(1));
    let distance = |candidate: &'a str| {
        let (lower, size) = (candidate.to_lowercase(), candidate.chars().count());
        // Measuring is quadratic, and nobody mistypes a name that long.
        let is_alike = length < 200 && size.abs_diff(length) <= reach;
        let slips =
            is_alike.then(|| strsim::osa_distance(&given, &lower)).filter(|slips| *slips <= reach);
        // Failing that, one that starts the same way, as `abilities` does for `ability`.
        let shared = given.chars().zip(lower.chars()).take_while(|(a, b)| a == b).count();
        let is_stem = shared >= 4 && shared + 1 >= size.min(length);
        Some((slips.or(is_stem.then_some(reach + 1 + size.abs_diff(length)))?, candidate))
    };
    let nearest = candidates.into_iter().filter_map(distance).min_by_key(|(distance, _)| *distance);
    nearest.map(|(_, candidate)| candidate)
}
