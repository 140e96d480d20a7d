//! Changing a pack's files as a careful person would: only what was meant, and never into an error.
//!
//! ```
//! use zoa_content::Section;
//! use zoa_content::editor::{Form, PackEditor, Typed};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("abilities.toml");
//! std::fs::write(&path, "[abilities.dash]\ncooldown = 2 # too slow?\n")?;
//!
//! let editor = PackEditor::open(&path);
//! let dash = editor.definition(Section::Abilities, "dash").ok_or("no dash")?;
//! let mut form = Form::editing(&editor, dash, &Typed::from_iter([("cooldown", "1.5")]));
//! form.draft(&editor)?.save()?;
//!
//! assert_eq!(std::fs::read_to_string(&path)?, "[abilities.dash]\ncooldown = 1.5 # too slow?\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod definition;
mod draft;
mod form;
mod outline;
mod pack_editor;
mod references;
mod splice;

pub use definition::{Definition, PlacedFault};
pub use draft::{Change, Draft, Edit, EditError};
pub use form::{Field, Form, Input, Kind, Row, Typed};
pub use pack_editor::PackEditor;
pub use references::{Reference, Relation};
pub use toml::{Table, Value};
