//! A game that is running. Its thread and the server's share nothing but messages, so neither can hold
//! the other up.

mod inspector;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub use inspector::Inspector;
use tokio::sync::oneshot;
use zoa_world::stats::StatId;
use zoa_world::{Actor, ActorId, Event, Time};

use crate::site::lock;
use crate::words::log::Names;

/// A game that gives no turns for so long is paused, as far as a page can tell.
const PAUSE: Duration = Duration::from_secs(1);
/// How long a page waits for the game's next turn.
const MOMENT: Duration = Duration::from_millis(100);
const MAX_WAITING: usize = 256;
const MAX_VIEWS: usize = 16;

enum Request {
    Look(Question, SyncSender<Sight>),
    SetBase(ActorId, StatId, f64),
}

/// What one page shows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Question {
    pub(crate) actor: Option<ActorId>,
    /// In lower case: a part of the names to list.
    pub(crate) filter: String,
}

/// The game's answer.
pub(crate) struct Sight {
    pub(crate) now: Time,
    pub(crate) listed: Vec<Listed>,
    /// How many are living and match the filter.
    pub(crate) living: usize,
    /// The one that was asked for, unless it has gone, or else the first that is listed.
    pub(crate) actor: Option<Actor>,
    pub(crate) events: Vec<Event>,
    pub(crate) names: Names,
}

pub(crate) struct Listed {
    pub(crate) id: ActorId,
    pub(crate) team: String,
    /// With its cap.
    pub(crate) health: Option<(f64, f64)>,
}

/// The server's end.
pub(crate) struct Game {
    requests: SyncSender<Request>,
    views: Mutex<HashMap<Question, View>>,
}

#[derive(Default)]
struct View {
    /// With when it was asked.
    awaited: Option<(Receiver<Sight>, Instant)>,
    last: Option<Arc<Sight>>,
}

pub(crate) fn connect(address: SocketAddr, stop: oneshot::Sender<()>) -> (Inspector, Game) {
    let (requests, received) = mpsc::sync_channel(MAX_WAITING);
    (Inspector::new(address, received, stop), Game { requests, views: Mutex::default() })
}

impl Game {
    /// The newest answer, and whether the game has stopped giving turns.
    pub(crate) fn look(&self, question: Question) -> (Option<Arc<Sight>>, bool) {
        let mut views = lock(&self.views);
        if views.len() >= MAX_VIEWS && !views.contains_key(&question) {
            views.clear();
        }
        let view = views.entry(question.clone()).or_default();
        let (answer, asked) = view.awaited.take().unwrap_or_else(|| {
            let (sender, answer) = mpsc::sync_channel(1);
            // If there is no room, the sender goes, and that reads as no answer.
            _ = self.requests.try_send(Request::Look(question, sender));
            (answer, Instant::now())
        });
        let is_paused = match answer.recv_timeout(MOMENT) {
            Ok(sight) => {
                view.last = Some(Arc::new(sight));
                false
            }
            Err(RecvTimeoutError::Timeout) => {
                view.awaited = Some((answer, asked));
                asked.elapsed() > PAUSE
            }
            Err(RecvTimeoutError::Disconnected) => true,
        };
        (view.last.clone(), is_paused)
    }

    /// Says whether the game will get it, at its next turn.
    pub(crate) fn set_base(&self, actor: ActorId, stat: StatId, base: f64) -> bool {
        self.requests.try_send(Request::SetBase(actor, stat, base)).is_ok()
    }
}
