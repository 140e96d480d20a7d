//! Tags with dots, such as `cc.stun`, which also answer to what comes before each dot.

/// Each parent of a tag is a name of its own, so a tag costs the square of its parts.
pub const MAX_DOTS: usize = 16;

/// What comes before each dot of a tag, and then the tag itself.
pub fn with_parents(tag: &str) -> impl Iterator<Item = &str> {
    tag.match_indices('.').take(MAX_DOTS).map(|(dot, _)| &tag[..dot]).chain([tag])
}
