mod foreign;
mod loader;
mod names;
mod section;
mod settings;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use loader::Loader;
pub(crate) use names::Names;
pub use section::Section;
use serde::de::DeserializeOwned;
use zoa_world::Rules;
use zoa_world::stats::SourceId;

use crate::files::{SourceFile, is_content_file};
use crate::node::Node;
use crate::reader::Reader;
use crate::sheet::{Rows, SheetOptions};
use crate::warning::Allowed;
use crate::{Diagnostic, Diagnostics};

/// A definition's section and id.
type Key = (Section, SourceId);

pub(crate) const TOO_MANY: &str = "past the limit of 1,000,000 definitions";

/// Content that has loaded without an error.
#[derive(Debug, Clone)]
pub struct Pack {
    rules: Rules,
    warnings: Vec<Diagnostic>,
    extras: HashMap<Key, (Arc<SourceFile>, Node)>,
    files: Vec<PathBuf>,
    rows: Arc<Rows>,
    pub(crate) allowed: Allowed,
}

impl Pack {
    /// Loads a TOML file or a sheet, or every `*.toml` below a folder except scenarios, hidden files and
    /// what `settings.ignore` lists.
    ///
    /// # Errors
    /// Every fault in it, each with its file and line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        let mut loader = Loader::default();
        loader.add_path(path.as_ref());
        loader.finish()
    }

    /// Loads one sheet, with the keys that an entry of `[[sheets]]` could give it.
    ///
    /// ```no_run
    /// use zoa_content::{Pack, SheetOptions};
    ///
    /// let mut options = SheetOptions::default();
    /// options.worksheet = Some("Bosses".into());
    /// options.skip_rows = vec![2];
    /// let pack = Pack::load_sheet("beasts.xlsx", options)?;
    /// # Ok::<(), zoa_content::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    /// Every fault in it, each with its row.
    pub fn load_sheet(path: impl AsRef<Path>, options: SheetOptions) -> Result<Self, Diagnostics> {
        let mut loader = Loader::default();
        loader.add_sheet(path.as_ref(), options);
        loader.finish()
    }

    /// Loads pairs of a name and a text, for a game that embeds its content with `include_str!`.
    /// A name that ends in `.csv` or `.tsv` is a sheet.
    ///
    /// # Errors
    /// Every fault in them, each with its name and line.
    pub fn from_strings<N: Into<String>, T: Into<String>>(
        files: impl IntoIterator<Item = (N, T)>,
    ) -> Result<Self, Diagnostics> {
        let mut loader = Loader::default();
        files.into_iter().for_each(|(name, text)| loader.add_file(SourceFile::new(name, text)));
        loader.finish()
    }

    /// Loads a folder's files from wherever a game keeps them, as pairs of a path and its bytes. As on
    /// the disk, scenarios are passed over, and so are the files that `settings.ignore` lists and the
    /// sheets that `[[sheets]]` does not. The top folder is the deepest that holds all its TOML.
    ///
    /// # Errors
    /// Every fault in them, each with its path and line.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    ) -> Result<Self, Diagnostics> {
        let files: Vec<_> = files.into_iter().collect();
        let paths = files.iter().map(|(path, _)| path.as_ref());
        let content: Vec<_> = paths.filter(|path| is_content_file(path)).collect();
        let holds_all = |folder: &&Path| content.iter().all(|path| path.starts_with(folder));
        let top = content.first().and_then(|first| first.ancestors().skip(1).find(holds_all));
        Self::from_folders(top, files.iter().map(|(path, bytes)| (path, bytes)))
    }

    /// The same as [`from_files`](Self::from_files), for a pack with several top folders, such as a
    /// game's and a mod's. The `settings.ignore` of each counts from that folder.
    ///
    /// # Errors
    /// Every fault in them, each with its path and line.
    pub fn from_folders(
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    ) -> Result<Self, Diagnostics> {
        let folders: Vec<_> = folders.into_iter().map(|it| it.as_ref().to_owned()).collect();
        let files: Vec<_> = files.into_iter().collect();
        let files = files.iter().map(|(path, bytes)| (path.as_ref(), bytes.as_ref()));
        let mut loader = Loader::default();
        loader.add_folders(&folders, files.collect());
        loader.finish()
    }

    /// The rules that it defines.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What is allowed in it, but is probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The files on the disk that it was loaded from, sheets included.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The sheet that a unit comes from, and its row there.
    pub fn sheet_of(&self, unit: impl AsRef<str>) -> Option<(&str, usize)> {
        self.rows.of(unit.as_ref())
    }

    /// Reads a definition's `extra` table into a type of the game's own, if it has one.
    ///
    /// ```
    /// use zoa_content::{Pack, Section};
    ///
    /// #[derive(serde::Deserialize)]
    /// struct Look {
    ///     icon: String,
    /// }
    ///
    /// let pack = Pack::from_strings([("dash.toml", "abilities.dash.extra.icon = 'boot.png'")])?;
    /// let look: Option<Look> = pack.extra(Section::Abilities, "dash")?;
    /// assert_eq!(look.map(|look| look.icon).as_deref(), Some("boot.png"));
    /// # Ok::<(), zoa_content::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    /// Every way in which the table does not fit the type, each with its file and line.
    pub fn extra<T: DeserializeOwned>(
        &self,
        section: Section,
        id: impl AsRef<str>,
    ) -> Result<Option<T>, Diagnostics> {
        let id = SourceId::new(id.as_ref());
        let name = format!("{section}.{id}.extra");
        let Some((file, node)) = self.extras.get(&(section, id)) else { return Ok(None) };
        let mut found = Vec::new();
        let value = Reader { file, found: &mut found }.read(&name, &mut node.clone());
        Diagnostics::verdict(found).map(|_| value)
    }
}
