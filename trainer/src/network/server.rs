//! Serves one folder's files over HTTP, and nothing outside it.

use std::{
    fs::File,
    net::{SocketAddr, TcpListener},
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response, ResponseBox};

pub struct Server {
    pub address: SocketAddr,
    /// Without symbolic links.
    root: PathBuf,
    http: tiny_http::Server,
}

impl Server {
    pub fn bind(folder: &Path, host: &str, port: u16) -> Result<Self> {
        ensure!(folder.is_dir(), "{} is not a folder; `sayso site` writes one", folder.display());
        let listener = TcpListener::bind((host, port))
            .with_context(|| format!("cannot listen on port {port} of {host}; see --port and --host"))?;
        Ok(Self {
            address: listener.local_addr()?,
            root: fs_err::canonicalize(folder)?,
            http: tiny_http::Server::from_listener(listener, None).map_err(|error| anyhow!(error))?,
        })
    }

    /// Ends only if no more connections can be taken.
    pub fn run(&self) -> Result<()> {
        loop {
            let request = self.http.recv().context("cannot take a connection")?;
            let response = self.response(&request);
            // A slow browser must not hold up the others, and any may hang up.
            std::thread::spawn(move || drop(request.respond(response)));
        }
    }

    fn response(&self, request: &Request) -> ResponseBox {
        let refusal = |status: u16, text: &str| Response::from_string(text).with_status_code(status);
        if !matches!(request.method(), Method::Get | Method::Head) {
            return refusal(405, "only GET and HEAD").with_header(header("Allow", "GET, HEAD")).boxed();
        }
        self.file_response(request.url()).unwrap_or_else(|| refusal(404, "not found").boxed())
    }

    fn file_response(&self, url: &str) -> Option<ResponseBox> {
        let (encoded, query) = url.split_at(url.find('?').unwrap_or(url.len()));
        let mut name = PathBuf::from(&*percent_decode_str(encoded.strip_prefix('/')?).decode_utf8().ok()?);
        if self.resolve(&name)?.is_dir() {
            if !encoded.ends_with('/') {
                // The page's links are relative, so its address must end in a slash.
                let location = format!("./{}/{query}", encoded.rsplit('/').next()?);
                let location = Header::from_bytes("Location", location).ok()?;
                return Some(Response::empty(302).with_header(location).boxed());
            }
            name.push(site::INDEX);
        }
        let file = File::open(self.resolve(&name).filter(|path| path.is_file())?).ok()?;
        // From a built-in table. The system's may call JavaScript plain text, which browsers refuse to run.
        let content_type = mime_guess::from_path(&name).first_or_octet_stream();
        let response = Response::from_file(file)
            // Always with a length, from which the page shows a download's progress.
            .with_chunked_threshold(usize::MAX)
            .with_header(header("Content-Type", content_type.essence_str()))
            .with_header(header("Cache-Control", "no-cache"));
        Some(response.boxed())
    }

    /// Where `name` leads once its links are followed, if that exists and is in the folder.
    fn resolve(&self, name: &Path) -> Option<PathBuf> {
        // Checked first, since on Windows a name can lead to another computer, which a look-up would call.
        if !name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return None;
        }
        self.root.join(name).canonicalize().ok().filter(|path| path.starts_with(&self.root))
    }
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("the header is ASCII")
}
