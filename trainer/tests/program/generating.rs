use std::fs;

use super::*;

const LSTM: [&str; 3] = ["generate", "--model", "lstm-position"];

#[test]
fn bad_requests_name_their_cause() {
    for (options, cause) in [
        (&["--facts", "name[A, food[Indian]"][..], "no closing ]"),
        (&["--facts", "name[A], wifi[yes]"], "does not know the slot \"wifi\""),
        (&["--facts", "name[A], food[Thai]"], "does not know the value \"Thai\" for food"),
        (&["--facts", "name[A]", "--plan", "1 2"], "names fact 2, but"),
        (&["--facts", "name[A]", "--plan", "1 / 1"], "names fact 1 twice"),
        (&["--facts", "name[A]", "--plan", "<1"], "only a triple"),
        (&["--facts", "1 1 name[A]", "--plan", "1"], "already gives a plan"),
        (&["--facts", "name[A]", "--words", "5"], "cannot write to a word count"),
        (&["--facts", "name[A]", "--beam", "0"], "the beam must be"),
        (&["--facts", "A | p | B"], "cannot read triples"),
        (&["no-such-file"], "no-such-file"),
    ] {
        assert_refused(Path::new("."), &[&LSTM, options].concat(), cause);
    }
}

#[test]
fn one_bad_request_loses_no_other() {
    let scratch = tempfile::tempdir().unwrap();
    let lines = [
        r#"{"id": "a", "facts": "name[Łódź], area[riverside]", "plan": "1 2"}"#,
        "",
        r#"{"id": "b", "facts": "name[B]", "plann": "1"}"#,
        r#"{"id": "c", "facts": {"name": "C", "name": "D"}}"#,
        "name[Ember], food[French]",
    ];
    fs::write(scratch.path().join("in.jsonl"), format!("\u{feff}{}", lines.join("\r\n"))).unwrap();
    let ran = try_sayso(scratch.path(), &[&LSTM[..], &["in.jsonl", "--json"]].concat());
    let [a, b, c, d] = &ran.json_lines()[..] else { panic!("{}", ran.out) };
    assert!(!ran.succeeded && ran.err.contains("2 of 4"));
    assert_eq!(
        (&a["id"], &a["mentions"][0]),
        (&"a".into(), &serde_json::json!({"fact": 1, "sentence": 1, "span": [0, 4]}))
    );
    assert!(b["id"] == "b" && b["error"].as_str().unwrap().contains("plann"));
    assert!(c["id"] == "c" && c["error"] == "\"name\" is given twice");
    assert!(d["text"].as_str().unwrap().contains("French"));
}

#[test]
fn each_line_of_a_pipe_is_answered_before_the_next_is_written() {
    use std::{
        io::{BufRead, BufReader, Write},
        process::Stdio,
        sync::mpsc,
        time::Duration,
    };

    for file in if cfg!(unix) { &["-", "/dev/stdin"][..] } else { &["-"] } {
        let mut program = command(Path::new("."), &[&LSTM[..], &[file]].concat());
        let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        for name in ["Ember", "Larch", "Moss"] {
            writeln!(input, "name[{name}], eatType[pub]").unwrap();
            // The limit only turns a hang into a failure.
            assert!(answers.recv_timeout(Duration::from_secs(300)).unwrap().contains(name));
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_damaged_bundle_names_its_file() {
    type Damage = fn(Vec<u8>) -> Option<Vec<u8>>;
    fn swap(bytes: Vec<u8>, from: &str, to: &str) -> Option<Vec<u8>> {
        Some(String::from_utf8(bytes).unwrap().replace(from, to).into())
    }
    let cases: [(&str, Damage, &str); 8] = [
        (
            "weights-0.safetensors",
            |bytes| Some(bytes[..999].to_vec()),
            "weights-0.safetensors is damaged: it has 999 bytes",
        ),
        (
            "tokenizer.json",
            |bytes| swap(bytes, "French", "Frenzy"),
            "tokenizer.json is damaged: its checksum",
        ),
        ("planner.json", |_| None, "cannot read the model's planner.json"),
        ("manifest.json", |_| Some(b"<html>".to_vec()), "manifest.json is damaged"),
        ("manifest.json", |bytes| swap(bytes, "\"format\": 1", "\"format\": 9"), "format version 9"),
        ("manifest.json", |bytes| swap(bytes, "planner.json", "../planner.json"), "not a plain file name"),
        ("manifest.json", |bytes| swap(bytes, "\"width\": 192", "\"width\": 99999999998"), "has shape"),
        (
            "manifest.json",
            |bytes| swap(bytes, "\"decoder_layers\": 2", "\"decoder_layers\": 1"),
            "no use for decoder.1",
        ),
    ];
    for (file, damage, cause) in cases {
        let bundle = copy_of("public/models/lstm-position");
        let path = bundle.path().join(file);
        damage(fs::read(&path).unwrap())
            .map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes))
            .unwrap();
        assert_refused(bundle.path(), &["generate", "--model", ".", "--facts", "name[A]"], cause);
    }
}

#[test]
fn scores_texts_against_a_corpus() {
    let scratch = copy_of("tests/fixtures");
    let texts =
        "Ash Mill is in Kent. It is owned by Jan Moss.\nElm Mill is in Fife and is owned by Ida Wren.\n\n";
    fs::write(scratch.path().join("out.txt"), texts.to_uppercase()).unwrap();
    let bleu = |options: &[&str]| {
        let ran = sayso(
            scratch.path(),
            &[&["score", "out.txt", "--refs", "mills.xml", "--json"], options].concat(),
        );
        ran.json_lines()[0]["bleu"].as_f64().unwrap()
    };
    assert!(bleu(&["--lowercase"]) == 100.0 && bleu(&[]) < 10.0);
    assert_refused(
        scratch.path(),
        &["score", "out.txt", "--refs", "restaurants.csv"],
        "has 3 lines, but the corpus has 6 inputs",
    );
}

#[test]
fn shows_the_plan_that_a_text_follows() {
    let folder = in_repository("tests/fixtures");
    assert_eq!(sayso(&folder, &["align", "mills.xml"]).out, "1 2\n1 / 2\n<2 / 1\n2 1\n2 / 1\n<1 / 2\n");
    assert_refused(
        &folder,
        &["align", "--facts", "Ada | job | potter", "--text", "Hello."],
        "none of the facts",
    );
}

#[test]
fn a_corpus_from_a_pipe_gets_one_text_for_an_input_however_far_apart_it_comes() {
    let lines = "{\"meaning_representation\": \"name[Ember], eatType[pub]\", \"target\": \"A pub.\"}\n";
    let folder = folder_with(&[("a.jsonl", &lines.repeat(3000))]);
    let input = std::fs::File::open(folder.path().join("a.jsonl")).unwrap();
    let output = command(folder.path(), &LSTM).stdin(input).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().count(), 1);
}
