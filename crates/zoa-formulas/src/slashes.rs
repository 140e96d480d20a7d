/// The first run of three or more numbers with only `/` between them, such as `12/10/8`.
///
/// It is a sound division. It is also how many games print one number for each rank, so a caller may
/// want to warn of it.
///
/// ```
/// assert_eq!(zoa_formulas::slashed_ranks("80/120/160 + might"), Some("80/120/160"));
/// assert_eq!(zoa_formulas::slashed_ranks("1/2 + might/3/4"), None);
/// ```
pub fn slashed_ranks(text: &str) -> Option<&str> {
    let is_of_run = |it: char| it.is_alphanumeric() || "._%/ ".contains(it);
    let is_number = |it: &str| it.trim().trim_end_matches('%').parse::<f64>().is_ok();
    let mut runs = text.split(|it| !is_of_run(it)).map(str::trim);
    runs.find(|run| run.split('/').count() > 2 && run.split('/').all(is_number))
}
