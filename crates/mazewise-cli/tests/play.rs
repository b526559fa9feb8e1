//! The server of `mazewise play`. The page itself is tested in browsers.

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use common::{PROGRAM, folder_of, mazewise, repository};
use serde_json::{Value, json};

struct Server {
    child: Child,
    host: String,
    token: String,
}

impl Server {
    fn new(folder: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new(PROGRAM);
        command.args(["play", "--no-open"]).args(arguments).current_dir(folder).env("LANGUAGE", "en");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts = Vec::from_iter(address.split('/'));
        Self { child, host: parts[2].into(), token: parts[3].into() }
    }

    fn send(&self, line: &str, host: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(
            stream,
            "{line} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        )
        .unwrap();
        stream
    }

    fn request(&self, line: &str, host: &str, body: &str) -> (u16, String) {
        let mut response = String::new();
        self.send(line, host, body).read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn ask(&self, question: &str, moves: &str) -> Value {
        let line = format!("POST /{}/{question}", self.token);
        serde_json::from_str(&self.request(&line, &self.host, &attempt(moves)).1).unwrap()
    }

    fn wait_for(&self, is_so: impl Fn(&Value) -> bool) -> Value {
        let poll = |_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            self.ask("version", "")
        };
        (0..1200).map(poll).find(is_so).expect("the save is noticed")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn attempt(moves: &str) -> String {
    json!({"start": 0, "moves": Vec::from_iter(moves.split_whitespace()), "language": "en"}).to_string()
}

#[test]
fn it_needs_the_token_and_its_own_host_and_serves_no_file() {
    let folder = folder_of(&[("level.toml", "map = 'S.T'"), ("secret.txt", "secret")]);
    let [server, other] = [(); 2].map(|()| Server::new(folder.path(), &["level.toml"]));
    let Server { host, token, .. } = &server;
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32 && *token != other.token);
    let status = |line: &str, host: &str| server.request(line, host, &attempt("")).0;
    for own in [host, &host.replace("127.0.0.1", "localhost")] {
        assert_eq!([status(&format!("GET /{token}/"), own), status(&format!("POST /{token}/view"), own)], [200, 200]);
    }
    for wrong in ["127.0.0.1", &other.host, &host.replace("127.0.0.1", "level.test"), ""] {
        assert_eq!(status(&format!("GET /{token}/"), wrong), 403, "{wrong}");
    }
    for line in
        ["GET /", "GET //", "POST /view", &format!("GET /{}/", other.token), &format!("POST /{}/view", &token[..31])]
    {
        assert_eq!(status(line, host), 403, "{line}");
    }
    for name in ["secret.txt", "level.toml", "../secret.txt", "art", "view"] {
        assert_eq!(status(&format!("GET /{token}/{name}"), host), 404, "{name}");
    }
    assert_eq!(server.request(&format!("POST /{token}/view"), host, "[").0, 400);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_level_that_is_broken_to_begin_with_is_refused() {
    for (level, cause) in [("map = 'S?T'", "`?`"), ("map = '..T'", "no start")] {
        let run = mazewise(&["play", "--no-open"], level);
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn following_the_hints_finishes_each_example_in_its_best_time() {
    let levels =
        ["tour.toml", "shrink.txt", "rest.txt", "guards.toml", "keyring.toml", "block-puzzle.toml", "cellar.toml"];
    for level in levels.map(|name| format!("examples/{name}")) {
        let server = Server::new(&repository(), &[&level]);
        let outlook = server.ask("outlook", "");
        let rest = Vec::from_iter(outlook["rest"].as_array().unwrap().iter().map(|it| it.as_str().unwrap())).join(" ");
        let best = mazewise(&["solve", &level], "").stdout;
        assert_eq!(
            server.ask("outlook", &rest)["text"],
            format!("Finished at time {}, which is the best.", best.trim())
        );
        let route = server.ask("view", &rest)["route"].take();
        assert_eq!(mazewise(&["verify", &level, "--route", route.as_str().unwrap()], "").status, 0, "{level}");
    }
}

#[test]
fn the_fatal_move_is_found_however_long_ago_it_was() {
    let server = Server::new(&repository(), &["examples/spent-key.toml"]);
    for (moves, stuck) in
        [("left right up left left right wait", 5), ("up left left", 3), ("up left right left left", 5)]
    {
        assert_eq!(server.ask("outlook", moves)["stuck"]["after"], stuck, "{moves}");
    }
    assert_eq!(server.ask("outlook", "up left")["stuck"], Value::Null);
}

#[test]
fn a_missed_deadline_is_told_as_that() {
    let folder = folder_of(&[("level.toml", "map = 'S..T'\ndeadline = 4")]);
    let outlook = Server::new(folder.path(), &["level.toml"]).ask("outlook", "wait wait wait");
    assert_eq!(outlook["text"], "Can't finish since move 2: the deadline, 4, is now too near");
}

#[test]
fn a_save_of_any_of_its_files_is_followed_and_a_broken_one_leaves_the_last() {
    let script = std::fs::read_to_string(repository().join("examples/scripts/jump.py")).unwrap();
    let folder =
        folder_of(&[("level.toml", "map = 'map.txt'\nscript = 'game.py'"), ("map.txt", "S..T"), ("game.py", &script)]);
    let server = Server::new(folder.path(), &["level.toml"]);
    let save = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    save("map.txt", "S.#.T");
    server.wait_for(|status| status["version"] == 1);
    assert_eq!(server.ask("view", "right right")["taken"], 1);

    save("game.py", "start = (");
    assert!(server.wait_for(|status| status["problem"].is_string())["problem"].as_str().unwrap().contains("game.py"));
    assert_eq!(server.ask("view", "right jump")["taken"], 2);

    // A top level that never ends gives way to the next save.
    save("game.py", &format!("n = 0\nwhile True:\n    n = 1 - n\n{script}"));
    std::thread::sleep(std::time::Duration::from_millis(400));
    save("game.py", &script.replace("jump\")", "hop\")"));
    server.wait_for(|status| status["problem"].is_null());
    assert_eq!(server.ask("view", "right hop")["taken"], 2);
}

#[test]
fn a_search_without_end_holds_up_no_move_and_stops_when_nobody_waits() {
    let script = "
start = (0, 0, 0)

def moves(r, c, n):
    if n >= 0:
        yield r, 1, n + 1
    if n <= 0:
        yield move((r, 0, max(n - 1, -2)), cost=10**15 if n == 0 else 1)

def goal(r, c, n):
    return n == -2
";
    let folder = folder_of(&[("map.txt", "S."), ("game.py", script)]);
    let server = Server::new(folder.path(), &["map.txt", "--rules", "game.py"]);
    let endless = server.send(&format!("POST /{}/outlook", server.token), &server.host, &attempt(""));
    assert_eq!(server.ask("view", "right")["taken"], 1);
    drop(endless);
    assert_eq!(server.ask("outlook", "stay")["rest"], json!(["stay"]));
}
