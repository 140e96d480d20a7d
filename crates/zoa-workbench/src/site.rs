//! What is kept from one request to the next. What comes from files is read again when they change.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zoa_content::editor::{PackEditor, Typed};

use crate::game::Game;
use crate::history::History;
use crate::jobs::Jobs;
use crate::pages::{Page, Study};
use crate::plays::Plays;
use crate::visit::{Reply, Visit};

pub(crate) struct Site {
    /// A game may have none.
    pack: Option<PathBuf>,
    /// Not read until a page asks for it.
    editor: Mutex<Option<Arc<PackEditor>>>,
    plays: Mutex<Option<Arc<Plays>>>,
    /// Held through each request that may write, so that the next sees what it did.
    writing: Mutex<()>,
    pub(crate) history: Mutex<History>,
    /// These outlast an edit, so that the figures from before it can still be read.
    pub(crate) studies: Jobs<Study>,
    pub(crate) game: Option<Game>,
}

impl Site {
    pub(crate) fn new(pack: Option<PathBuf>, game: Option<Game>) -> Self {
        Self {
            pack,
            editor: Mutex::default(),
            plays: Mutex::default(),
            writing: Mutex::default(),
            history: Mutex::default(),
            studies: Jobs::default(),
            game,
        }
    }

    pub(crate) fn answer(
        self: Arc<Self>,
        page: Page,
        path: &str,
        typed: Typed,
        is_post: bool,
    ) -> Reply {
        let may_write = is_post && matches!(typed.get("do"), Some("save" | "undo"));
        let _writing = may_write.then(|| lock(&self.writing));
        if may_write && let Some(link) = lock(&self.history).outcome_of(path, &typed) {
            return Reply::GoTo(link);
        }
        page(&Visit {
            editor: self.editor(),
            site: Arc::clone(&self),
            path: path.into(),
            typed,
            is_post,
            plays: OnceCell::new(),
        })
    }

    pub(crate) fn has_pack(&self) -> bool {
        self.pack.is_some()
    }

    fn editor(&self) -> Arc<PackEditor> {
        let Some(pack) = &self.pack else { return Arc::default() };
        let mut editor = lock(&self.editor);
        editor.take_if(|editor| editor.is_stale());
        Arc::clone(editor.get_or_insert_with(|| Arc::new(PackEditor::open(pack))))
    }

    pub(crate) fn plays(&self, editor: &Arc<PackEditor>) -> Arc<Plays> {
        let mut plays = lock(&self.plays);
        plays.take_if(|plays| plays.is_stale(editor));
        Arc::clone(plays.get_or_insert_with(|| Arc::new(Plays::find(editor))))
    }
}

/// What these locks hold is replaced whole, so it is sound even after a panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
