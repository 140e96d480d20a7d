use crate::NodeId;

/// Nodes, each with the rank that is needed. A file gives a list for rank 1, or a table of node to rank.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Requirements(pub Vec<(NodeId, u32)>);

#[cfg(feature = "serde")]
mod serde_impls {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use zoa_stats::shorthand::{self, Shorthand};

    use super::{NodeId, Requirements};
    use crate::keyed;

    impl From<Vec<NodeId>> for Requirements {
        fn from(nodes: Vec<NodeId>) -> Self {
            Self(nodes.into_iter().map(|node| (node, 1)).collect())
        }
    }

    impl Shorthand for Requirements {
        type Short = Vec<NodeId>;
        const EXPECTING: &'static str = "a list of nodes, or a table of node to rank";
        const IS_TEXT: bool = false;

        fn from_table<'de, D: Deserializer<'de>>(table: D) -> Result<Self, D::Error> {
            keyed::deserialize(table).map(Self)
        }
    }

    impl<'de> Deserialize<'de> for Requirements {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            shorthand::deserialize(deserializer)
        }
    }

    impl Serialize for Requirements {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            keyed::serialize(&self.0, serializer)
        }
    }
}

#[cfg(feature = "schemars")]
mod description {
    use zoa_stats::IdMap;
    use zoa_stats::keys::key;

    use crate::{NodeId, Requirements, kind};

    #[derive(schemars::JsonSchema)]
    #[schemars(untagged)]
    #[expect(dead_code, reason = "only its shape is used")]
    enum Spelling {
        List(Vec<NodeId>),
        Table(#[schemars(transform = key().rank())] IdMap<kind::Node, u32>),
    }

    zoa_stats::described_as!(Requirements => Spelling);
}
