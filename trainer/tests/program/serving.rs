use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
};

use super::*;

/// `sayso serve` on a folder `site`, beside which lies `private.txt`.
struct Served {
    scratch: tempfile::TempDir,
    child: Child,
    address: String,
}

impl Served {
    fn start(files: &[(&str, &str)]) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = scratch.path().join("site").join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        fs::write(scratch.path().join("private.txt"), "private").unwrap();
        let mut program = command(scratch.path(), &["serve", "site", "--port", "0"]);
        let mut child = program.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = url.trim_start_matches("http://").trim_end_matches('/').to_owned();
        Self { scratch, child, address }
    }

    /// The whole answer. No client library sends it, since one would tidy the path.
    fn ask(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "{request} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n", self.address).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}

#[test]
fn files_come_on_loopback_with_their_types_and_lengths() {
    let weights = "w".repeat(100_000);
    let files = [
        ("index.html", "/?v=1", "text/html", "home"),
        ("class/index.html", "/class/", "text/html", "class"),
        ("app/page.js", "/app/page.js", "text/javascript", "js"),
        ("app/page.wasm", "/app/page.wasm", "application/wasm", "wasm"),
        ("app/page.css", "/app/page.css", "text/css", "css"),
        ("Łódź 1.json", "/%C5%81%C3%B3d%C5%BA%201.json", "application/json", "{}"),
        ("weights-0.safetensors", "/weights-0.safetensors", "application/octet-stream", &weights),
    ];
    let served = Served::start(&files.map(|(name, _, _, text)| (name, text)));
    let port = served.address.strip_prefix("127.0.0.1:").unwrap();
    for (_, path, kind, text) in files {
        let answer = served.ask(&format!("GET {path}"));
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        assert!(head.starts_with("HTTP/1.1 200") && body == text, "{path}: {head}");
        for header in [format!("Content-Type: {kind}"), format!("Content-Length: {}", text.len())] {
            assert!(head.lines().any(|line| line == header), "{path}: {head}");
        }
    }
    assert!(served.ask("GET /class?v=1").contains("Location: ./class/?v=1\r\n"));
    assert!(served.ask("HEAD /").ends_with("\r\n\r\n"));
    for (request, status) in
        [("GET /missing.json", "404"), ("GET /app/", "404"), ("DELETE /index.html", "405")]
    {
        assert!(served.ask(request).starts_with(&format!("HTTP/1.1 {status}")), "{request}");
    }
    assert_refused(served.scratch.path(), &["serve", "site", "--port", port], "cannot listen on port");
    assert_refused(served.scratch.path(), &["serve", "private.txt"], "is not a folder");
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_served() {
    let served = Served::start(&[("index.html", "home"), ("inner/a.txt", "")]);
    let scratch = served.scratch.path();
    for (target, link) in [
        ("../private.txt", "out.txt"),
        ("..", "up"),
        ("../../private.txt", "inner/index.html"),
        ("index.html", "alias.html"),
    ] {
        std::os::unix::fs::symlink(target, scratch.join("site").join(link)).unwrap();
    }
    let absolute = format!("/{}", scratch.join("private.txt").display());
    for path in [
        "/../private.txt",
        "/%2e%2e/private.txt",
        "/inner/..%2f..%2fprivate.txt",
        &absolute,
        "/out.txt",
        "/up/private.txt",
        "/inner/",
        "/index.html%00",
    ] {
        assert!(served.ask(&format!("GET {path}")).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(served.ask("GET /alias.html").ends_with("home"));
}
