//! What is kept from one request to the next. All of it is read again when its files change.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zoa_content::editor::PackEditor;

use crate::plays::Plays;

pub(crate) struct Site {
    editor: Mutex<Arc<PackEditor>>,
    plays: Mutex<Option<Arc<Plays>>>,
}

impl Site {
    pub(crate) fn new(pack: PathBuf) -> Self {
        Self { editor: Mutex::new(Arc::new(PackEditor::open(pack))), plays: Mutex::new(None) }
    }

    pub(crate) fn editor(&self) -> Arc<PackEditor> {
        let mut editor = lock(&self.editor);
        if editor.is_stale() {
            *editor = Arc::new(PackEditor::open(editor.root()));
        }
        Arc::clone(&editor)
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
