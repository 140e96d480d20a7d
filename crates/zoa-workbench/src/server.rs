use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Form, State};
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use tokio::runtime::Runtime;
use tokio::sync::oneshot;

use crate::game::{self, Game};
use crate::pages::Page;
use crate::site::Site;
use crate::{Inspector, guard, pages};

const MAX_REQUEST: usize = 2 << 20;

macro_rules! assets {
    ($($name:literal: $kind:literal,)+) => {
        [$((concat!("/assets/", $name), $kind, include_str!(concat!("../assets/", $name))),)+]
    };
}

const ASSETS: [(&str, &str, &str); 9] = assets! {
    "style.css": "text/css",
    "icon.svg": "image/svg+xml",
    "live.js": "text/javascript",
    "morph.js": "text/javascript",
    "edit.js": "text/javascript",
    "complete.js": "text/javascript",
    "inspector.js": "text/javascript",
    "tree.js": "text/javascript",
    "view.js": "text/javascript",
};

/// The workbench of one pack, with its port already taken.
#[derive(Debug)]
pub struct Workbench {
    listeners: Vec<TcpListener>,
    address: SocketAddr,
    pack: Option<PathBuf>,
}

impl Workbench {
    /// Takes a port on loopback, or any free one for 0. The pack may have errors.
    ///
    /// # Errors
    /// If the port cannot be had.
    pub fn bind(pack: impl Into<PathBuf>, port: u16) -> io::Result<Self> {
        Ok(Self { pack: Some(pack.into()), ..Self::without_pack(port)? })
    }

    /// The same for a game whose rules are in no files. Its one page is that of the
    /// [running game](Self::attach).
    ///
    /// # Errors
    /// If the port cannot be had.
    pub fn without_pack(port: u16) -> io::Result<Self> {
        let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let address = first.local_addr()?;
        // Not every machine has IPv6.
        let second = TcpListener::bind((Ipv6Addr::LOCALHOST, address.port()));
        Ok(Self { listeners: [first].into_iter().chain(second).collect(), address, pack: None })
    }

    /// Where a browser finds it.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Answers requests for as long as the program runs. Call it on a thread that may block.
    ///
    /// # Errors
    /// If the server cannot be started.
    pub fn serve(self) -> io::Result<()> {
        self.start(None)?.block_on(std::future::pending())
    }

    /// Answers requests on a thread of its own, with one more page, for the game that calls this. It stops
    /// when the inspector is dropped.
    ///
    /// # Errors
    /// If the server cannot be started.
    pub fn attach(self) -> io::Result<Inspector> {
        let (stop, stopped) = oneshot::channel();
        let (inspector, game) = game::connect(self.address, stop);
        let runtime = self.start(Some(game))?;
        let serve = move || runtime.block_on(stopped);
        std::thread::Builder::new().name("zoa-workbench".into()).spawn(serve)?;
        Ok(inspector)
    }

    /// It serves while something blocks on the runtime.
    fn start(self, game: Option<Game>) -> io::Result<Runtime> {
        let mut router = Router::new();
        if self.pack.is_some() {
            router = router.fallback(route(pages::not_found));
            for (path, page) in pages::ROUTES {
                router = router.route(path, route(*page));
            }
        } else {
            router = router.fallback(route(pages::game::page));
        }
        for (path, kind, text) in ASSETS {
            router = router.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], text)));
        }
        let router = router
            .layer(DefaultBodyLimit::max(MAX_REQUEST))
            .layer(middleware::from_fn_with_state(self.address.port(), guard::guard))
            .with_state(Arc::new(Site::new(self.pack, game)));

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        for listener in self.listeners {
            let _within = runtime.enter();
            listener.set_nonblocking(true)?;
            // Or the end of each answer waits some 40 ms for the browser to acknowledge its start.
            let listener =
                tokio::net::TcpListener::from_std(listener)?.tap_io(|it| _ = it.set_nodelay(true));
            runtime.spawn(axum::serve(listener, router.clone()).into_future());
        }
        Ok(runtime)
    }
}

fn route(page: Page) -> MethodRouter<Arc<Site>> {
    let answer = async move |State(site): State<Arc<Site>>,
                             method: Method,
                             uri: Uri,
                             Form(pairs): Form<Vec<(String, String)>>|
                -> Response {
        // A browser sends every line break as two characters.
        let typed =
            pairs.into_iter().map(|(name, text)| (name, text.replace("\r\n", "\n"))).collect();
        let work = move || site.answer(page, uri.path(), typed, method == Method::POST);
        tokio::task::spawn_blocking(work)
            .await
            .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
            .into_response()
    };
    get(answer).post(answer)
}
