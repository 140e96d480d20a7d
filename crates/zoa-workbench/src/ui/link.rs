use std::fmt;

use maud::Render;
use zoa_content::Section;

/// An address within the workbench. Ids go in the query, where `..` and `/` mean nothing.
#[derive(Clone)]
pub(crate) struct Link(String);

impl Link {
    pub(crate) fn to(path: &str) -> Self {
        Self(path.into())
    }

    pub(crate) fn list(section: Section) -> Self {
        Self(format!("/{section}"))
    }

    /// `verb` is `new`, `edit`, `duplicate`, `rename`, `detach` or `delete`.
    pub(crate) fn action(verb: &str, section: Section, id: &str) -> Self {
        Self(format!("/{verb}/{section}")).with("id", id)
    }

    pub(crate) fn edit(section: Section, id: &str) -> Self {
        Self::action("edit", section, id)
    }

    pub(crate) fn with(self, name: &str, value: impl fmt::Display) -> Self {
        let pair = form_urlencoded::Serializer::new(String::new())
            .append_pair(name, &value.to_string())
            .finish();
        Self(format!("{}{}{pair}", self.0, if self.0.contains('?') { '&' } else { '?' }))
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Render for Link {
    fn render_to(&self, buffer: &mut String) {
        self.0.render_to(buffer);
    }
}
