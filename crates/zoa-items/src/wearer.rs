use zoa_stats::StatSheet;

/// Whom the formulas of an item read, in every name that does not start with `this.`.
///
/// A [`StatSheet`] gives its stats and pools. For an item that nobody holds, pass `&()`.
pub trait Wearer {
    /// What a name such as `strength` is worth now, or 0 if it means nothing.
    fn number(&self, name: &str) -> f64;
}

impl Wearer for StatSheet {
    fn number(&self, name: &str) -> f64 {
        self.value(name).or_else(|| Some(self.resource(name)?.value)).unwrap_or(0.0)
    }
}

impl Wearer for () {
    fn number(&self, _: &str) -> f64 {
        0.0
    }
}
