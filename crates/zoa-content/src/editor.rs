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
mod detach;
mod draft;
mod edits;
mod form;
mod mentions;
mod names;
mod outline;
mod pack_editor;
mod patch;
mod references;
mod rename;
mod splice;
mod target;

pub use definition::{Definition, PlacedFault};
pub use draft::{Draft, EditError};
pub use edits::{Change, Edit};
pub use form::{Field, Form, Formulas, Input, Kind, Outcome, Row, Typed, Worked};
pub use pack_editor::PackEditor;
pub use patch::{FileEdit, Patch};
pub use references::{Reference, Relation};
pub use toml::{Table, Value};
