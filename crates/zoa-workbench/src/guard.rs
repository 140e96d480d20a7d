//! Keeps other sites away from the files.

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    // Not `no-store`, with which going back would empty a form.
    (header::CACHE_CONTROL, "no-cache"),
];

/// A foreign `Host` is a name that has been pointed at loopback, and a foreign `Origin` is another page.
pub(crate) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_own = |value: &HeaderValue, scheme: &str| {
        ["127.0.0.1", "localhost"].iter().any(|name| {
            *value == format!("{scheme}{name}:{port}")
                || (port == 80 && *value == format!("{scheme}{name}"))
        })
    };
    let headers = request.headers();
    let is_allowed = headers.contains_key(header::HOST)
        && headers.get_all(header::HOST).iter().all(|host| is_own(host, ""))
        && headers.get_all(header::ORIGIN).iter().all(|origin| is_own(origin, "http://"));
    let mut response = match is_allowed {
        true => next.run(request).await,
        false => (
            StatusCode::FORBIDDEN,
            format!("The workbench answers only its own pages, at http://127.0.0.1:{port}\n"),
        )
            .into_response(),
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
