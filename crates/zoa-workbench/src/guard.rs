//! Keeps other sites away from the files, and from a running game.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    // With less, going back shows a page as it was, and not as the files now are.
    (header::CACHE_CONTROL, "no-store"),
];

pub(crate) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_own(request.headers()) {
        next.run(request).await
    } else {
        let refusal =
            format!("The workbench answers only its own pages, at http://127.0.0.1:{port}\n");
        (StatusCode::FORBIDDEN, refusal).into_response()
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// A foreign `Host` is a name that has been pointed at loopback, and a foreign `Origin` is another page.
/// The port is free, since a tunnel has one of its own.
fn is_own(headers: &HeaderMap) -> bool {
    let hosts: Vec<_> = headers.get_all(header::HOST).iter().map(HeaderValue::to_str).collect();
    let [Ok(host)] = hosts[..] else { return false };
    let is_same = |origin: &HeaderValue| {
        origin.to_str().is_ok_and(|it| it.eq_ignore_ascii_case(&format!("http://{host}")))
    };
    is_loopback(host) && headers.get_all(header::ORIGIN).iter().all(is_same)
}

fn is_loopback(host: &str) -> bool {
    let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else {
        return false;
    };
    let name = authority.host().trim_matches(['[', ']']).trim_end_matches('.').to_lowercase();
    // Browsers never ask a name server about a name that ends so.
    name == "localhost"
        || name.ends_with(".localhost")
        || name.parse::<IpAddr>().is_ok_and(|address| address.to_canonical().is_loopback())
}
