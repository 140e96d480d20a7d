use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Form, State};
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use axum::{Router, middleware};

use crate::site::Site;
use crate::visit::{Reply, Visit};
use crate::{guard, pages};

/// Room for a loot table of some four thousand entries.
const MAX_REQUEST: usize = 2 << 20;

macro_rules! assets {
    ($($name:literal: $kind:literal,)+) => {
        [$((concat!("/assets/", $name), $kind, include_str!(concat!("../assets/", $name))),)+]
    };
}

const ASSETS: [(&str, &str, &str); 6] = assets! {
    "style.css": "text/css",
    "icon.svg": "image/svg+xml",
    "live.js": "text/javascript",
    "edit.js": "text/javascript",
    "inspector.js": "text/javascript",
    "tree.js": "text/javascript",
};

/// The workbench of one pack, with its port already taken.
#[derive(Debug)]
pub struct Workbench {
    listener: TcpListener,
    address: SocketAddr,
    pack: PathBuf,
}

impl Workbench {
    /// Takes a port on loopback, or any free one for 0. The pack may have errors.
    ///
    /// # Errors
    /// If the port cannot be had.
    pub fn bind(pack: impl Into<PathBuf>, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { address: listener.local_addr()?, listener, pack: pack.into() })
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
        let mut router = Router::new().fallback(route(pages::not_found));
        for (path, page) in pages::ROUTES {
            router = router.route(path, route(page));
        }
        for (path, kind, text) in ASSETS {
            router = router.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], text)));
        }
        let router = router
            .layer(DefaultBodyLimit::max(MAX_REQUEST))
            .layer(middleware::from_fn_with_state(self.address.port(), guard::guard))
            .with_state(Arc::new(Site::new(self.pack)));

        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await
        })
    }
}

fn route(page: fn(&Visit) -> Reply) -> MethodRouter<Arc<Site>> {
    let answer = async move |State(site),
                             method: Method,
                             uri: Uri,
                             Form(pairs): Form<Vec<(String, String)>>|
                -> Response {
        // A browser sends every line break as two characters.
        let typed =
            pairs.into_iter().map(|(name, text)| (name, text.replace("\r\n", "\n"))).collect();
        let work = move || page(&Visit::new(site, uri.path(), typed, method == Method::POST));
        tokio::task::spawn_blocking(work)
            .await
            .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
            .into_response()
    };
    get(answer).post(answer)
}
