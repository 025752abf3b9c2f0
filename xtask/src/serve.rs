//! Serves `dist` on this computer.

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};
use xshell::Shell;

use crate::{page, wasm::WasmTools};

pub fn run(shell: &Shell, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
    page::build(&WasmTools::install(shell)?)?;
    eprintln!("serving http://127.0.0.1:{port}/; after a change, run `cargo xtask build` and reload");
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = if path.is_empty() { site::INDEX } else { path };
        let is_inside = !path.contains("..") && !path.contains([':', '\\']);
        let kind = mime_guess::from_path(path).first_or_octet_stream();
        let kind = Header::from_bytes("Content-Type", kind.essence_str()).expect("a media type is ASCII");
        let response = match is_inside.then(|| shell.read_binary_file(format!("dist/{path}"))) {
            Some(Ok(bytes)) => Response::from_data(bytes).with_header(kind),
            _ => Response::from_string("not found").with_status_code(404),
        };
        // A browser may hang up at any time.
        std::thread::spawn(move || drop(request.respond(response)));
    }
    Ok(())
}
