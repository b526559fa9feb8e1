//! The HTTP server. It serves the page, the level's art and the answers, and never looks a path up on disk.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode, header};
use hyper_util::rt::TokioIo;

use super::answers::Answers;
use crate::failure::Failure;
use crate::words::language;

/// Room for the moves of the longest route that a page can draw.
const MOST_BYTES: usize = 64 << 20;

pub struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    port: u16,
    /// The first part of every path. It keeps out other users of this machine, and other pages in the browser.
    token: String,
    answers: Answers,
}

impl Server {
    pub fn new(listener: TcpListener, answers: Answers) -> io::Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|cause| io::Error::other(cause.to_string()))?;
        let token = format!("{:032x}", u128::from_le_bytes(random));
        Ok(Self { site: Site { port: listener.local_addr()?.port(), token, answers }.into(), listener })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.site.port, self.site.token)
    }

    /// Until the process is ended.
    pub fn run(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_io().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                // A connection that fails is the browser's to try again.
                let Ok((stream, _)) = listener.accept().await else { continue };
                let _ = stream.set_nodelay(true);
                let site = self.site.clone();
                let service = service_fn(move |request| site.clone().respond(request));
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
            }
        })
    }
}

impl Site {
    async fn respond(self: Arc<Self>, request: Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
        let (status, (kind, body)) = match self.content(request).await {
            Ok(content) => (StatusCode::OK, content),
            Err(StatusCode::FORBIDDEN) => (StatusCode::FORBIDDEN, (TEXT, say!("play-forbidden").into())),
            Err(status) => (status, (TEXT, status.to_string().into())),
        };
        let response = Response::builder()
            .status(status)
            .header(header::CONTENT_TYPE, kind)
            .header(header::CACHE_CONTROL, "no-store")
            .header(header::REFERRER_POLICY, "no-referrer")
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header(header::X_FRAME_OPTIONS, "DENY");
        Ok(response.body(body.into()).expect("the headers are constants"))
    }

    /// The media type, and the bytes.
    async fn content(&self, request: Request<Incoming>) -> Result<(&'static str, Vec<u8>), StatusCode> {
        let (head, body) = request.into_parts();
        let (token, name) = head.uri.path().strip_prefix('/').and_then(|path| path.split_once('/')).unwrap_or_default();
        let host = head.headers.get(header::HOST).and_then(|host| host.to_str().ok());
        if !host.is_some_and(|host| self.is_own(host)) || !is_same(token, &self.token) {
            return Err(StatusCode::FORBIDDEN);
        }
        match (head.method, name) {
            (Method::GET, "") => Ok(match self.answers.page().await {
                Ok(page) => ("text/html; charset=utf-8", page.into()),
                Err(stop) => (TEXT, Failure::from(stop).in_words(language()).into()),
            }),
            (Method::GET, "art") => Ok(("image/png", self.answers.art().await.ok_or(StatusCode::NOT_FOUND)?)),
            (Method::POST, question) => {
                let body = Limited::new(body, MOST_BYTES).collect().await.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
                let answer = self.answers.to(question, &body.to_bytes()).await.ok_or(StatusCode::BAD_REQUEST)?;
                Ok(("application/json", answer.to_string().into()))
            }
            _ => Err(StatusCode::NOT_FOUND),
        }
    }

    /// Any other name may be a stranger's, which has been pointed at this machine.
    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
    }
}

const TEXT: &str = "text/plain; charset=utf-8";

/// Takes as long wherever they differ, so that a token can't be found a letter at a time.
fn is_same(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().zip(other.bytes()).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
}
