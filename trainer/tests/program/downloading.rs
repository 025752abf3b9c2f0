use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use sayso::network::download::Downloader;
use shared::runtime::bundle::sha256;

use super::*;

const WHOLE: &str = "200 OK\r\nContent-Length: 6\r\n\r\nabcdef";
const HALF: &str = "200 OK\r\nContent-Length: 6\r\n\r\nabc";
const REST: &str = "206 Partial Content\r\nContent-Range: bytes 3-5/6\r\nContent-Length: 3\r\n\r\ndef";
const PAST_THE_END: &str = "416 Range Not Satisfiable\r\nContent-Length: 0\r\n\r\n";

/// A host on this computer that gives these answers in turn, and is silent after each until its
/// client leaves. Gives its address, and the requests in lower case.
fn host(answers: &'static [&str]) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, (sender, requests)) = (format!("http://{}", listener.local_addr().unwrap()), mpsc::channel());
    std::thread::spawn(move || {
        for answer in answers {
            let (mut stream, _) = listener.accept().unwrap();
            let head =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            drop(sender.send(head.collect::<Vec<_>>().join("\n").to_lowercase()));
            write!(stream, "HTTP/1.1 {}", answer.replacen("\r\n", "\r\nConnection: close\r\n", 1)).unwrap();
            drop(stream.read(&mut [0]));
        }
    });
    (url, requests)
}

#[test]
fn a_stalled_download_ends_and_the_next_goes_on_from_there() {
    let scratch = tempfile::tempdir().unwrap();
    let (path, checksum) = (scratch.path().join("file"), sha256(b"abcdef"));
    let (url, requests) = host(&[HALF, REST]);
    let error = Downloader::with_timeout(Duration::from_secs(3)).download_checked(&url, &path, &checksum);
    assert!(format!("{:#}", error.unwrap_err()).contains("timeout") && !path.exists());
    Downloader::default().download_checked(&url, &path, &checksum).unwrap();
    assert!(requests.iter().last().unwrap().contains("range: bytes=3-"));
    assert_eq!(site::read_folder(scratch.path()).unwrap(), [("file".to_owned(), b"abcdef".to_vec())].into());
}

#[test]
fn only_the_right_file_is_kept_whatever_an_earlier_attempt_left() {
    let cases: [(&str, &[&str], bool); 4] = [
        ("abc", &[WHOLE], true),
        ("abcdef", &[], true),
        ("abcdefg", &[PAST_THE_END, WHOLE], true),
        ("xyz", &[REST], false),
    ];
    for (partial, answers, succeeds) in cases {
        let scratch = tempfile::tempdir().unwrap();
        fs::write(scratch.path().join("file.partial"), partial).unwrap();
        let path = scratch.path().join("file");
        let result = Downloader::default().download_checked(&host(answers).0, &path, &sha256(b"abcdef"));
        let kept: Vec<Vec<u8>> = site::read_folder(scratch.path()).unwrap().into_values().collect();
        assert_eq!((result.is_ok(), path.exists()), (succeeds, succeeds), "{partial}");
        assert_eq!(kept.concat(), if succeeds { &b"abcdef"[..] } else { b"" }, "{partial}");
    }
}

#[test]
fn a_busy_host_is_waited_for_and_a_refusal_names_its_cause() {
    const BUSY: &str = "429 Too Many Requests\r\nRetry-After: 0\r\nContent-Length: 0\r\n\r\n";
    const LIMITED: &str =
        "429 Too Many Requests\r\nRateLimit: \"resolvers\";r=0;t=0\r\nContent-Length: 0\r\n\r\n";
    let cases: [(&[&str], Option<&str>); 6] = [
        (&[BUSY, LIMITED, REST], None),
        (&[BUSY; 4], Some("429 Too Many Requests, and asks for a wait of 0 s")),
        (
            &["429 Too Many Requests\r\nRetry-After: 3600\r\nContent-Length: 0\r\n\r\n"],
            Some("a wait of 3600 s"),
        ),
        (
            &["503 Unavailable\r\nRetry-After: Fri, 01 Jan 2100 00:00:00 GMT\r\nContent-Length: 0\r\n\r\n"],
            Some("a wait until Fri, 01 Jan 2100"),
        ),
        (&["429 Too Many Requests\r\nContent-Length: 0\r\n\r\n"], Some("try again in a few minutes")),
        (
            &["401 Unauthorized\r\nRetry-After: 0\r\nContent-Length: 2\r\n\r\nno"],
            Some("401 Unauthorized: the name is wrong"),
        ),
    ];
    for (answers, cause) in cases {
        let scratch = folder_with(&[("file.partial", "abc")]);
        let (path, (url, requests)) = (scratch.path().join("file"), host(answers));
        let result = Downloader::default().download_checked(&url, &path, &sha256(b"abcdef"));
        assert_eq!(requests.try_iter().count(), answers.len());
        match cause {
            None => assert_eq!((result.is_ok(), fs::read(path).unwrap()), (true, b"abcdef".to_vec())),
            Some(cause) => {
                let error = format!("{:#}", result.unwrap_err());
                assert!(error.contains(cause) && !error.contains("broke off"), "{error}");
                assert_eq!(fs::read(path.with_added_extension("partial")).unwrap(), b"abc");
            }
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn t5_is_asked_for_by_its_commit_and_other_content_is_refused() {
    let scratch = copy_of("tests/fixtures/released");
    let folder = scratch.path();
    let recipe = fs::read_to_string(folder.join("recipes/writer.toml")).unwrap();
    fs::write(folder.join("recipes/hub.toml"), recipe.replace("../sources/toy-t5", "google-t5/t5-small"))
        .unwrap();
    // A file in the cache is not trusted either.
    let cache = folder.join("cache/sayso/google-t5/t5-small");
    fs::create_dir_all(&cache).unwrap();
    fs::copy(folder.join("sources/toy-t5/tokenizer.json"), cache.join("tokenizer.json")).unwrap();

    let (url, requests) = host(&[WHOLE]);
    let mut program = command(folder, &["train", "recipes/hub.toml"]);
    let output =
        program.env("HF_ENDPOINT", url).env("XDG_CACHE_HOME", folder.join("cache")).output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && err.contains("did not have the checksum"), "{err}");
    assert!(
        requests.recv().unwrap().contains("/resolve/df1b051c49625cf57a3d0d8d3863ed4d13564fe4/tokenizer.json")
    );
}
