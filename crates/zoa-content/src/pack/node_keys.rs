//! The keys of a node that its rules do not need.

use serde::Deserialize;
use serde::de::Error;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct Placed {
    /// Where it is drawn: x to the right and y down, in any unit. Left out, it is laid out.
    #[serde(deserialize_with = "position")]
    #[cfg_attr(feature = "editor", schemars(with = "Option<[f64; 2]>"))]
    position: Option<[f64; 2]>,
}

fn position<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<[f64; 2]>, D::Error> {
    match Vec::<f64>::deserialize(input)?[..] {
        [x, y] if x.is_finite() && y.is_finite() => Ok(Some([x, y])),
        _ => Err(D::Error::custom("must be two finite numbers, as in `[3, -1]`")),
    }
}
