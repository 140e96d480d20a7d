//! The ways to load a pack.

use std::path::Path;

use super::{Loader, Pack};
use crate::files::{SourceFile, is_content_file};
use crate::{Diagnostics, SheetOptions};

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
        for (name, text) in files {
            loader.add_file(SourceFile::new(name, text));
        }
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
    /// game's and a mod's. The `settings.ignore` of each counts from that folder. A sheet that is given
    /// in place of a folder is read, whether `[[sheets]]` lists it or not.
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
}
