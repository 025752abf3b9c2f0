use std::{
    fs,
    io::{BufRead, BufReader, Cursor, Write},
    net::TcpListener,
};

use sayso::corpus::fetch::{E2E, Source, WEBNLG};

use super::*;

/// Answers one request on this computer, and gives the address.
fn serve(body: Vec<u8>, promised: usize) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/corpus.zip", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().map(Result::unwrap).find(String::is_empty);
        write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {promised}\r\n\r\n").unwrap();
        stream.write_all(&body).unwrap();
    });
    url
}

fn archive(source: &Source, extra: Option<&str>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let names = source.checksums.iter().map(|(part, _)| {
        format!(
            "{}/{part}{}",
            source.folder,
            if part.ends_with("train") || part.ends_with("dev") { "/a.xml" } else { "" }
        )
    });
    for name in names.chain(extra.map(str::to_owned)) {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(b"abc").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn whole(body: Vec<u8>) -> String {
    let length = body.len();
    serve(body, length)
}

#[test]
fn a_corpus_with_its_checksums_is_unpacked_once() {
    let data = tempfile::tempdir().unwrap();
    let source = Source {
        checksums: &[("a.csv", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")],
        ..E2E
    };
    let url = whole(archive(&source, None));
    // The server answers only once.
    for _ in 0..2 {
        assert_eq!(fs::read(source.fetch(&url, data.path()).unwrap().join("a.csv")).unwrap(), b"abc");
    }
}

#[test]
fn a_bad_download_leaves_nothing_and_a_moved_branch_only_warns() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for (url, cause) in [
        (whole(archive(&E2E, None)), "the checksum of trainset.csv"),
        (whole(b"<html>".to_vec()), "not a zip archive"),
        (serve(b"PK".to_vec(), 999), "cannot download"),
        (whole(archive(&E2E, Some("../../../out.txt"))), "cannot unpack"),
    ] {
        assert_refused(folder, &["data", "fetch", "e2e", "--url", &url], cause);
        assert!(site::read_folder(folder).unwrap().is_empty());
    }
    let ran = sayso(folder, &["data", "fetch", "webnlg", "--url", &whole(archive(&WEBNLG, None))]);
    assert!(
        ran.err.contains("Licence: CC BY-NC-SA 4.0")
            && ran.err.contains("warning: release_v3.0/en/train has changed"),
        "{}",
        ran.err
    );
    assert!(folder.join(ran.out.trim()).join("release_v3.0/en/dev/a.xml").exists());
}
