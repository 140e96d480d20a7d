#![doc = include_str!("../README.md")]

mod attribute;
mod binding;
mod catalog;
pub mod kind;
mod unit;
mod value;

pub use attribute::Attribute;
pub use binding::{BindingFault, BindingFaults, UnitBinding};
pub use catalog::{UnitCatalog, UnitCatalogBuilder};
pub use kind::{AttributeId, UnitId};
pub use unit::{UnitAttribute, UnitData, UnitDefinition};
pub use value::{DataType, Value};
pub use zoa_stats as stats;
