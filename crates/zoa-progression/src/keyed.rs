//! A list of nodes, each with a value, which a file gives as a table.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zoa_stats::IdMap;

use crate::{NodeId, kind};

pub(crate) fn serialize<T: Serialize, S: Serializer>(
    pairs: &[(NodeId, T)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(node, value)| (node, value)))
}

pub(crate) fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    table: D,
) -> Result<Vec<(NodeId, T)>, D::Error> {
    Ok(IdMap::<kind::Node, T>::deserialize(table)?.into_iter().collect())
}
