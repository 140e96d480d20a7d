//! Shares the keys of a table out among the types that it is read into.

use serde::de::DeserializeOwned;

use super::tables::{Both, Widened};
use crate::deserializer::keys_of;
use crate::node::Node;
use crate::reader::Reader;

/// One type that a table is read into, or several that share its keys out.
pub(super) trait Parts {
    /// A key that two of its types have comes twice.
    fn keys() -> Vec<&'static str>;

    /// Whether it has this key, and can read what the table has there.
    fn takes(key: &str, table: &mut Node) -> bool;

    /// `name` is the table's dotted keys. What cannot be read keeps its default.
    fn read(name: &str, table: &mut Node, reader: &mut Reader<'_>) -> Self;
}

/// Reads the keys of one type, and passes over the table's others.
pub(crate) fn read_part<T: DeserializeOwned>(
    name: &str,
    table: &mut Node,
    reader: &mut Reader<'_>,
) -> Option<T> {
    let mut part = table.split_off(keys_of::<T>());
    let value = reader.read(name, &mut part);
    table.rejoin(part);
    value
}

impl<T: DeserializeOwned + Default> Parts for T {
    fn keys() -> Vec<&'static str> {
        keys_of::<T>().into()
    }

    fn takes(key: &str, table: &mut Node) -> bool {
        let alone = table.split_off(&[key]);
        let can_read = T::deserialize(&alone).is_ok();
        table.rejoin(alone);
        can_read
    }

    fn read(name: &str, table: &mut Node, reader: &mut Reader<'_>) -> Self {
        read_part(name, table, reader).unwrap_or_default()
    }
}

impl<A: Parts, B: Parts> Parts for Both<A, B> {
    fn keys() -> Vec<&'static str> {
        [A::keys(), B::keys()].concat()
    }

    fn takes(key: &str, table: &mut Node) -> bool {
        A::takes(key, table) || B::takes(key, table)
    }

    fn read(name: &str, table: &mut Node, reader: &mut Reader<'_>) -> Self {
        Self { first: A::read(name, table, reader), second: B::read(name, table, reader) }
    }
}

impl<Plain: Parts, Wide: Parts> Parts for Widened<Plain, Wide> {
    fn keys() -> Vec<&'static str> {
        [Plain::keys(), Wide::keys()].concat()
    }

    fn takes(key: &str, table: &mut Node) -> bool {
        Plain::takes(key, table) || Wide::takes(key, table)
    }

    fn read(name: &str, table: &mut Node, reader: &mut Reader<'_>) -> Self {
        let mut keys = Wide::keys();
        keys.retain(|key| table.get(key).is_some() && !Plain::takes(key, table));
        let mut rest = table.split_off(&keys);
        let plain = Plain::read(name, table, reader);
        let wide = Wide::read(name, &mut rest, reader);
        table.rejoin(rest);
        Self { plain, wide }
    }
}
