//! The several ways in which a file may spell a key.

mod count;
mod modifier;
mod range;
mod weights;

use serde::{Deserialize, Deserializer};
#[cfg(feature = "schemars")]
pub(super) use weights::Weights;
pub(super) use weights::weights;
use zoa_stats::shorthand::OneOrList;

pub(super) fn one_or_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    Ok(OneOrList::deserialize(input)?.0)
}
