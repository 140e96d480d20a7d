use zoa_formulas::Modifier;

/// A modifier of an item or an affix. A file tells the two apart by the key `stat` or `value`.
#[derive(Debug, Clone, PartialEq)]
pub enum ItemModifier {
    /// It changes a stat of the wearer.
    Stat(Modifier),
    /// It changes a value of this item alone, which it names in place of a stat.
    Value(Modifier),
}

impl From<Modifier> for ItemModifier {
    fn from(modifier: Modifier) -> Self {
        Self::Stat(modifier)
    }
}
