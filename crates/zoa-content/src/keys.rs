//! The one description of each key, and all that is made from it.
//!
//! A key is described on the field that it is read into: see `zoa_stats::keys`. `files` gathers those
//! types into the tables of a file, `schema` makes a JSON Schema of them, and `description` reads that
//! for the forms and the references.

mod description;
mod files;
pub(crate) mod kind;
mod schema;
#[cfg(test)]
mod tests;
mod widening;

pub use description::keys_and_words;
pub(crate) use description::{Description, Shape};
pub use schema::json_schema;
