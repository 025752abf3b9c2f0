use std::{fs, process::Stdio};

use super::*;

#[test]
fn one_plan_counts_a_tables_columns_and_the_csv_is_safe() {
    let scratch =
        folder_with(&[("a.csv", "name;colour;price;sku\n=Ash;red;£3;X1\n;blue;£4;X2\nOak;;£5;X3\n")]);
    let ran = try_sayso(scratch.path(), &["generate", "a.csv", "--plan", "1 3 / 2", "--format", "csv"]);
    assert!(!ran.succeeded && ran.err.contains("a.csv, line 3: \"name\" is empty"), "{}", ran.err);
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(ran.out.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(
        rows.iter().map(|row| (&row[0], &row[2], &row[4])).collect::<Vec<_>>(),
        [("2", "'=Ash", "1 3 / 2"), ("3", "", ""), ("4", "Oak", "1 2")]
    );
    assert!(
        !rows[0][3].starts_with('=')
            && rows[0][3].contains("=Ash")
            && rows[2][3].contains("£5")
            && !ran.out.contains("X1"),
        "{}",
        ran.out
    );
}

#[test]
fn a_long_batch_keeps_its_order_and_a_closed_pipe_ends_it_quietly() {
    let rows: String = (0..1100).map(|number| format!("Pub {number},pub,\n")).collect();
    let scratch = folder_with(&[("a.csv", &format!("name,eatType,text\n{rows}Pub 3,pub,Pub 3 is a pub.\n"))]);
    let arguments = ["generate", "a.csv", "--model", "lstm-position"];
    let out = sayso(scratch.path(), &arguments).out;
    assert!(
        out.lines().count() == 1101
            && out
                .lines()
                .take(1100)
                .enumerate()
                .all(|(number, text)| text.starts_with(&format!("Pub {number} "))),
        "{out}"
    );

    let mut child =
        command(scratch.path(), &arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && !String::from_utf8(output.stderr).unwrap().contains("error"));
}

#[cfg(target_os = "linux")]
#[test]
fn input_past_a_limit_is_refused_under_a_cap_on_memory_and_time() {
    let slots = |count: usize| (0..count).map(|number| format!("s{number}[v]")).collect::<String>();
    let plan = (1..=51).map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
    let manifest = fs::read_to_string(in_repository("public/models/seq2seq-planner/manifest.json")).unwrap();
    let scratch = folder_with(&[
        ("many.txt", &slots(50_000)),
        ("long.txt", &format!("name[{}]", "x".repeat(900_000))),
        ("line.csv", &format!("name,price\n{},1", "x".repeat(30_000_000))),
        ("sentence.jsonl", &serde_json::json!({ "facts": slots(51), "plan": plan }).to_string()),
        ("deep.json", &format!("{{\"facts\": {}{}}}", "[".repeat(400_000), "]".repeat(400_000))),
        ("deep.xml", &"<a>".repeat(1_000_000)),
        ("deep.ttl", &format!("<a> <p> {}1{} .", "[ <p> ".repeat(50_000), " ]".repeat(50_000))),
        ("deep.txt", &format!("A {}", "[> p > B ".repeat(100_000))),
        ("wide.csv", &format!("{}\n", (0..100_000).map(|number| format!("c{number},")).collect::<String>())),
        ("huge/manifest.json", &manifest.replace("\"bytes\": ", "\"bytes\": 99999999")),
    ]);
    for (arguments, cause) in [
        ("many.txt", "more than 200 facts"),
        ("long.txt", "longer than 300 characters"),
        ("line.csv", "line 2: it is longer than 1 MiB"),
        ("sentence.jsonl", "more than 50 facts"),
        ("deep.json", "malformed"),
        ("deep.xml", "nest more than 100 deep"),
        ("deep.ttl", "more than 8 nodes deep"),
        ("deep.txt", "more than 200 facts"),
        ("wide.csv", "more than 2000 columns"),
        ("many.txt --seq2seq-model huge", "larger than 1024 MiB"),
    ] {
        // Two gigabytes of address space, since the allocator reserves one, and ten seconds of processor time.
        let script = format!(
            "ulimit -v 2000000; ulimit -t 10; exec \"$0\" generate --model lstm-position {arguments}"
        );
        let mut capped = Command::new("sh");
        let output = capped
            .args(["-c", &script, env!("CARGO_BIN_EXE_sayso")])
            .env("RAYON_NUM_THREADS", "2")
            .current_dir(&scratch)
            .output()
            .unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && err.contains(cause), "{arguments}: {err:.300}");
    }
}

#[test]
fn a_site_replaces_only_a_site_and_only_when_told() {
    let scratch = folder_with(&[
        ("page/index.html", "{{title}} {{site}}"),
        ("page/sw.js", ""),
        ("pubs.csv", "name,eatType\nEmber,pub\n"),
        ("notes/a.txt", ""),
    ]);
    let folder = scratch.path();
    assert_refused(folder, &["site"], "cargo xtask build");
    let arguments = |more: &[&'static str]| {
        [&["site", "--page", "page", "--model", "lstm-plain", "--examples", "pubs.csv", "--only-mine"], more]
            .concat()
    };
    sayso(folder, &arguments(&["--title", "Pubs"]));
    let index = fs::read_to_string(folder.join("site/index.html")).unwrap();
    assert!(
        index.starts_with("Pubs {")
            && index.contains(r#""title":"Ember","model":"lstm-plain""#)
            && !folder.join("site/models/writer").exists()
    );

    assert_refused(folder, &arguments(&[]), "add --force");
    assert_refused(folder, &arguments(&["notes", "--force"]), "a.txt, which is no part of a site");
    sayso(folder, &arguments(&["--force"]));
    fs::write(folder.join("site/CNAME"), "").unwrap();
    assert_refused(folder, &arguments(&["--force"]), "CNAME, which is no part of a site");
}

#[cfg(unix)]
#[test]
fn the_current_folder_or_a_link_to_one_takes_a_site_and_stays_itself() {
    use std::os::unix::fs::{MetadataExt, symlink};

    let scratch = folder_with(&[
        ("page/index.html", "{{title}}"),
        ("page/sw.js", ""),
        ("pubs.csv", "name,eatType\nEmber,pub\n"),
    ]);
    let here = scratch.path().join("here");
    fs::create_dir(&here).unwrap();
    symlink("here", scratch.path().join("link")).unwrap();
    let inode = fs::metadata(&here).unwrap().ino();
    for (out, model) in
        [(".", "lstm-plain"), (here.to_str().unwrap(), "lstm-sentence"), ("../link", "lstm-position")]
    {
        let options = ["--page", "../page", "--examples", "../pubs.csv", "--only-mine", "--force"];
        let ran = sayso(&here, &[&["site", out, "--model", model, "--title", model], &options[..]].concat());
        assert!(ran.err.contains(&format!("sayso serve {out}")), "{}", ran.err);
        assert_eq!(fs::read_to_string(here.join("index.html")).unwrap(), model);
        assert_eq!(fs::read_dir(here.join("models")).unwrap().count(), 2);
    }
    assert!(fs::metadata(&here).unwrap().ino() == inode && scratch.path().join("link").is_symlink());
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let here = Path::new(".");
    let completions = sayso(here, &["completions", "bash"]).out;
    for name in [
        "generate",
        "style",
        "plan",
        "align",
        "prepare",
        "train",
        "export",
        "evaluate",
        "score",
        "site",
        "serve",
        "phrasebook check",
        "phrasebook pack",
        "phrasebook score",
        "data fetch",
        "completions",
    ] {
        let help = sayso(here, &name.split(' ').chain(["--help"]).collect::<Vec<_>>()).out;
        assert!(
            help.contains(&format!("  sayso {name} "))
                && completions.contains(name.split(' ').next().unwrap()),
            "{name}"
        );
    }
}

#[test]
fn the_users_own_table_comes_back_with_its_texts() {
    let scratch = folder_with(&[("a.csv", "Name;Text;Low\n=Ash;\"two\nlines\";-1,5\n;x;3\n")]);
    let (folder, options) = (scratch.path(), ["generate", "a.csv", "--plan", "1 2", "--format"]);
    let table = try_sayso(folder, &[&options[..], &["table"]].concat());
    let rows = |bytes: &[u8]| {
        let mut reader = csv::ReaderBuilder::new().delimiter(b';').has_headers(false).from_reader(bytes);
        reader.deserialize().map(Result::unwrap).collect::<Vec<Vec<String>>>()
    };
    let rows = rows(table.out.as_bytes());
    assert_eq!([&rows[0][..], &rows[2]], [["Name", "Text", "Low", "generated text"], ["", "x", "3", ""]]);
    assert!(rows[1][..3] == ["'=Ash", "two\nlines", "-1,5"] && rows[1][3].contains("-1.5"), "{rows:?}");

    let workbook = command(folder, &[&options[..], &["xlsx"]].concat()).output().unwrap().stdout;
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(&workbook)).unwrap();
    let sheet = std::io::read_to_string(archive.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap();
    assert!(sheet.contains("=Ash") && !sheet.contains("<f>"));
    fs::write(folder.join("b.xlsx"), workbook).unwrap();
    let again = try_sayso(folder, &["generate", "b.xlsx", "--plan", "1 2"]);
    assert!(again.out.starts_with("=Ash") && again.out.contains(" -1.5"), "{}", again.out);
}

#[test]
fn output_is_never_read_as_input() {
    let scratch = folder_with(&[("a.csv", "name,size\nAsh,3\n")]);
    let appended = fs::OpenOptions::new().append(true).open(scratch.path().join("a.csv")).unwrap();
    let output =
        command(scratch.path(), &["generate", "a.csv", "--format", "csv"]).stdout(appended).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("the file that is being read"));
    assert_eq!(fs::read_to_string(scratch.path().join("a.csv")).unwrap(), "name,size\nAsh,3\n");
}

#[test]
fn a_table_without_a_subject_can_be_given_one() {
    let scratch = folder_with(&[("a.csv", "species,mass_g\nowl,300\nowl,320\nowl,310\n")]);
    assert_refused(
        scratch.path(),
        &["generate", "a.csv", "--plan", "1 2"],
        "choose one of species, mass_g with --subject",
    );
    let out = sayso(scratch.path(), &["generate", "a.csv", "--subject", "{species} {row}"]).out;
    assert!(out.lines().nth(1).is_some_and(|text| text.contains("wl 2") && text.contains("320 g")), "{out}");
}
