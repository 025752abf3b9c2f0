//! Seeded mutations of valid input, on which no parser and no bundle may panic or hang.
//! `SAYSO_FUZZ` multiplies the number of rounds, for a long run.

use std::{collections::BTreeMap, panic::catch_unwind, path::Path};

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use sayso_shared::{
    facts::{Facts, Graph},
    formats::{Format, ReadOptions, Rows, output},
    generate::{Generator, Request, Response},
    notation,
    papers::{leng::depth_first_plan, mehta::Seq2seqPlanner, plan_of},
    plan::{Plan, Script},
    runtime::bundle::{Bundle, sha256},
    writer::{
        Answers, Lexicalization, Phrasebook, Sentence, TaughtSentences, best_plans, phrasebook, render,
    },
};
use serde_json::Value;

const SNIPPETS: [&str; 30] = [
    "[",
    "]",
    "<",
    ">",
    "[>",
    "<]",
    "|",
    ";",
    ",",
    "\"",
    "\\",
    "/",
    "\n",
    "\r",
    "\t",
    " ",
    "{",
    "}",
    "<SNT>",
    "0",
    "99999999999999999999",
    "é",
    "İ",
    "\u{301}",
    "\u{feff}",
    "\u{a0}",
    "yes",
    "_",
    ".",
    "2001-05-06",
];

fn mutate(seed: &[u8], rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    for _ in 0..rng.random_range(1..5) {
        let start = rng.random_range(0..=bytes.len());
        let end = bytes.len().min(start + rng.random_range(0..12));
        let new = match rng.random_range(0..6) {
            0 => Vec::new(),
            1 => vec![rng.random()],
            2 => bytes[start..end].repeat(rng.random_range(2..30)),
            _ => SNIPPETS.choose(rng).unwrap().as_bytes().to_vec(),
        };
        let end = if rng.random() { end } else { start };
        bytes.splice(start..end, new);
    }
    bytes
}

/// `round` makes a case, as a description and a trial.
fn fuzz<F: FnOnce() + std::panic::UnwindSafe>(rounds: u64, round: impl Fn(&mut ChaCha8Rng) -> (String, F)) {
    let factor: u64 = std::env::var("SAYSO_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    let fails = |seed| {
        let (case, trial) = round(&mut ChaCha8Rng::seed_from_u64(seed));
        catch_unwind(trial).err().map(|_| case)
    };
    let failures: Vec<String> = (0..rounds * factor).filter_map(fails).take(12).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn notations_plans_and_the_aligner() {
    let seeds = [
        "name[The Kiln], food[Indian], familyFriendly[no], near[St. Anne's]",
        "1 2 name[ Kiln ], 1 1 eatType[ pub ], 0 0 food[ Indian ]",
        "Ada_Quill | birthPlace | \"Łódź\"; Łódź | hasRiver | yes; Łódź | founded | 1423-07-29",
        "Ada [> birthPlace > Łódź [> country > Poland]] <SNT> [potter < occupation <] Ada <SNT>",
    ];
    fuzz(4000, |rng| {
        let text = |seed: &str, rng: &mut ChaCha8Rng| {
            String::from_utf8_lossy(&mutate(seed.as_bytes(), rng)).into_owned()
        };
        let (facts, plan) = (text(seeds.choose(rng).unwrap(), rng), text("1 <2 / 3", rng));
        let prose = text(
            "Ada, born in Łódź (Poland), isn't at The Kiln. It's a non-Indian pub of 29 July 1423.",
            rng,
        );
        (format!("{facts} ~ {plan} ~ {prose}"), move || {
            let Ok((facts, _)) = notation::read(&facts) else { return };
            let graph = Graph::new(&facts);
            let request = Request { plan: Some(plan), ..Request::new(&facts) };
            let plan: Plan =
                request.read().ok().and_then(|(_, plan)| plan).unwrap_or_else(|| depth_first_plan(&graph));
            let lexicon = Lexicalization::new(&Phrasebook::default(), &facts, &Answers::new());
            best_plans(&lexicon, 2);
            let scripts = Script::of(&graph, &plan);
            let sentences = scripts.iter().map(|script| Sentence::new(&lexicon, script));
            let wordings = sentences.flat_map(|sentence| {
                [sentence.plain(), sentence.lattice(&TaughtSentences::default()).cheapest(None).unwrap()]
            });
            let plain: Vec<String> = wordings.map(|parts| render(&parts)).collect();
            for text in [prose, plain.join(" "), notation::write(&facts, &plan)] {
                plan_of(&facts, &text);
                Response::check_copied(&facts, &lexicon, &plan, text);
            }
        })
    });
}

#[test]
fn phrasebooks() {
    let seed = "[film]\nkinds: film\nsubject: thing\ntype\n  value: word\n  say: is a _\n  marks: kind\ndirector\n  value: person\n  \
        topic: makers\n  say: was directed by _\n  list: -\n  noun: director\n  before: _-made\n  after: by _\n  flip: _ directed @\n\
        silent\n  yes: is silent\n  no: has sound\n";
    let facts: Facts =
        "Ash | type | film; Ash | director | Bo; Ash | director | Cy; Ash | silent | no".parse().unwrap();
    fuzz(2000, |rng| {
        let book = String::from_utf8_lossy(&mutate(seed.as_bytes(), rng)).into_owned();
        let facts = facts.clone();
        (book.clone(), move || {
            let Ok(blocks) = phrasebook::parse(&book) else { return };
            let lexicon = Lexicalization::within(&Phrasebook::new(blocks), &facts, &Answers::new(), None);
            for plan in [best_plans(&lexicon, 1).remove(0).0, Plan::parse("<2 1 / 4 <3", 4).unwrap()] {
                for script in Script::of(&lexicon.graph, &plan) {
                    let sentence = Sentence::new(&lexicon, &script);
                    render(&sentence.plain());
                    sentence.lattice(&TaughtSentences::default());
                }
            }
        })
    });
}

#[test]
fn styles() {
    let seed = "subject = 'é {name}'\npronoun = { column = 'sex' }\nplan = [['a', '<b'], ['c', 'd']]\n[columns.a]\nsay = 'for {} days'\nnumber = '$#,##0.0%'\n\
        [columns.b]\ndate = 'M/D/YY'\nsay = 'its day is {}'\n[columns.c]\nyes = 'has a hat'\n[columns.d]\nlist = ','\nvalues = { x = 'y' }\ncase = 'title'";
    fuzz(4000, |rng| {
        let text = String::from_utf8_lossy(&mutate(seed.as_bytes(), rng)).into_owned();
        (text.clone(), move || {
            let Ok(style) = sayso_shared::table::style::Style::from_toml(&text) else { return };
            assert_eq!(
                sayso_shared::table::style::Style::from_toml(&style.to_toml()).unwrap().plan,
                style.plan
            );
            let request = Request {
                style: Some(style.into()),
                ..Request::new("name[A], sex[f], a[-1.5], b[1/2/03], c[0], d[x, é]")
            };
            let Ok(styled) = request.styled() else { return };
            let lexicon = Lexicalization::styled(
                &Default::default(),
                &styled.facts,
                &styled.style,
                &Default::default(),
            );
            for script in
                styled.plan.iter().flat_map(|plan| sayso_shared::plan::Script::of(&lexicon.graph, plan))
            {
                sayso_shared::writer::Sentence::new(&lexicon, &script).plain();
            }
        })
    });
}

#[test]
fn files() {
    let seeds = [
        (Format::Table, "Title\nid,name,price,text\n1,Ash,\"1,5\",\"Ash costs\n1,5.\"\n2,Oak,,\n"),
        (Format::Table, "name;born;tags;fee;open\nÅ;1/2/03 4:05;a, b;1.200,5;Y\nB;2 May 1990;['c'];-;0\n"),
        (Format::Lines, "| name | é |\n|--|--|\n| A | 1 |\n"),
        (Format::Lines, "Name: A\nBorn: 1871-11\n\nName: B\n"),
        (Format::Table, "subject;predicate;object\nA;p;B\nB;q;A\n"),
        (Format::Table, "mr,ref\n\"name[A], area[riverside]\",Hi.\n"),
        (
            Format::Json,
            r#"{"data": [{"a": 1, "b": "x"}, {"input": ["A | p | 1 (m)"], "target": "t"}, [["A", "p", "B"]]]}"#,
        ),
        (Format::Lines, "{\"id\": 1, \"facts\": {\"a\": \"b\"}, \"plan\": \"1\", \"words\": 3}\nname[A]\n"),
        (
            Format::Xml,
            "<b><entry eid=\"1\"><mtriple>A_(b) | p | 1 (m)</mtriple><lex><text>Hi.</text></lex></entry></b>",
        ),
        (
            Format::Table,
            "a,b\n,Home,,Away,\nname,won,lost,won,lost\n,kg,m,,%\nA,$-1.5,ABT 1790,-0412-03-09,PT1H\nTotal,1,2,3,4\nSource: x",
        ),
        (
            Format::Table,
            "x,xLabel,authors,type,state\n<a>,\"A\"@en,\"Tern, Ida; B, C.\",<p>Mill &amp; inn</p>,TX\n",
        ),
        (Format::Lines, "A\nSkills:\n- b\nage = 3, c = 4\n\nB\nx - 1.23456789E-5\n"),
        (
            Format::Json,
            r#"{"@context": {"s": "x:/"}, "@graph": [{"@id": "s:a", "name": "A", "p": [{"@value": 1}, {"q": {"@list": [2]}}]}]}"#,
        ),
        (
            Format::Json,
            r#"{"head": {"vars": ["aLabel"]}, "results": {"bindings": [{"aLabel": {"value": "A"}}]}}"#,
        ),
        (
            Format::Turtle,
            "<x/entity/Q1> <x/prop/direct/P1> '1340-01-01T00:00:00Z' ; <x/prop/P1> <x/entity/statement/a> .\n<x/entity/statement/a> <x/prop/statement/P1> '-0044'^^<http://www.w3.org/2001/XMLSchema#gYear> .",
        ),
        (Format::Turtle, "@prefix : <x:/> .\n:a :label \"A\"@en ; :p [ :q (1 :a) ] .\n_:b :p _:b ."),
    ];
    fuzz(6000, |rng| {
        let &(format, seed) = seeds.choose(rng).unwrap();
        let bytes = mutate(seed.as_bytes(), rng);
        (format!("{format:?} {}", bytes.escape_ascii()), move || {
            for row in Rows::read(format, std::io::Cursor::new(bytes), &ReadOptions::default())
                .into_iter()
                .flatten()
                .map_while(Result::ok)
            {
                output::report_line(&row, Err(""), &[]);
            }
        })
    });
}

#[test]
fn number_formats() {
    let codes = [
        "_($* #,##0.00_);[Red](#,##0.0?);\"-\";@",
        "[>=1]0.0,,\"M\";0.##%",
        "# ??/??",
        "##0.0E+00",
        "[h]:mm:ss.00 AM/PM",
        "[$€-407]yyyy-mmm-dd dddd",
    ];
    fuzz(6000, |rng| {
        let code = String::from_utf8_lossy(&mutate(codes.choose(rng).unwrap().as_bytes(), rng)).into_owned();
        (code.clone(), move || {
            use sayso_shared::value::NumberFormat;
            for format in NumberFormat::parse(&code).into_iter().chain(NumberFormat::of_sheet(&code)) {
                [0.0, -1.5, 0.000004, 45358.59, -1e14, 1e300]
                    .into_iter()
                    .for_each(|value| _ = format.write(value));
            }
        })
    });
}

#[test]
fn workbooks() {
    use std::io::{Cursor, Read, Write};
    let folder = format!("{}/../tests/fixtures/workbooks", env!("CARGO_MANIFEST_DIR"));
    let books = ["shop.xlsx", "shop.ods", "formats.ods"]
        .map(|name| std::fs::read(format!("{folder}/{name}")).unwrap());
    fuzz(300, |rng| {
        let mut archive = zip::ZipArchive::new(Cursor::new(books.choose(rng).unwrap())).unwrap();
        let (mut zip, mut changes) = (zip::ZipWriter::new(Cursor::new(Vec::new())), String::new());
        for index in 0..archive.len() {
            let (mut part, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
            part.read_to_end(&mut bytes).unwrap();
            // Only a figure changes, so that the XML stays sound and the reader gets far.
            let digits: Vec<usize> = (1..bytes.len())
                .filter(|&at| bytes[at].is_ascii_digit() && !bytes[at - 1].is_ascii_digit())
                .collect();
            for &at in
                digits.choose_multiple(rng, 6).collect::<std::collections::BTreeSet<_>>().into_iter().rev()
            {
                let figure = ["0", "7", "40", "-1", "4294967295"].choose(rng).unwrap();
                if bytes.len() > 5000 {
                    bytes.splice(at..=at, figure.bytes());
                    changes += &format!("{index}:{at}={figure} ");
                }
            }
            let stored =
                zip::write::SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
            zip.start_file(part.name().unwrap(), stored).unwrap();
            zip.write_all(&bytes).unwrap();
        }
        let bytes = zip.finish().unwrap().into_inner();
        (changes, move || {
            use sayso_shared::formats::{Export, ExportFormat};
            _ = Export::new("a.xlsx", bytes, Default::default(), &[], Some(ExportFormat::Xlsx)).and_then(
                |mut export| {
                    export.advance(20_000)?;
                    export.add(&[vec!["A.".to_owned()]])?;
                    export.finish()
                },
            )
        })
    });
}

/// Changes one value somewhere in a JSON document, and says which.
fn mutate_json(value: &mut Value, rng: &mut ChaCha8Rng) -> String {
    let count =
        value.as_array().map(Vec::len).or(value.as_object().map(|members| members.len())).unwrap_or(0);
    let index = rng.random_range(0..count.max(1));
    match value {
        Value::Array(items) if count > 0 && rng.random_bool(0.25) => items.truncate(index),
        Value::Array(items) if count > 0 => {
            return format!("/{index}{}", mutate_json(&mut items[index], rng));
        }
        Value::Object(members) if count > 0 => {
            let (key, member) = members.iter_mut().nth(index).unwrap();
            return format!("/{key}{}", mutate_json(member, rng));
        }
        Value::String(text) => *text = String::from_utf8_lossy(&mutate(text.as_bytes(), rng)).into_owned(),
        _ => *value = [0, 1, 2, 3, 7, 64, 1 << 31, u64::MAX].choose(rng).copied().unwrap().into(),
    }
    format!(" is now {:.60}", value.to_string())
}

/// The checksums are made right again, so that the damage reaches the loaders.
#[test]
fn bundles() {
    let shipped = |name: &str| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../public/models").join(name);
        Bundle::read(|file| std::fs::read(folder.join(file))).unwrap().into_files()
    };
    let small = ["lstm-position", "seq2seq-planner", "company-aligned"].map(shipped);
    let writer = shipped("writer");
    fuzz(150, |rng| {
        let mut files: BTreeMap<String, Vec<u8>> =
            if rng.random_bool(0.03) { &writer } else { small.choose(rng).unwrap() }.clone();
        let mut manifest: Value = serde_json::from_slice(&files["manifest.json"]).unwrap();
        let name = files.keys().nth(rng.random_range(0..files.len())).unwrap().clone();
        let bytes = files.get_mut(&name).unwrap();
        let change = match serde_json::from_slice::<Value>(bytes) {
            Ok(_) if name == "manifest.json" && rng.random_bool(0.7) => {
                mutate_json(&mut manifest["architecture"], rng)
            }
            Ok(mut json) if name != "manifest.json" => {
                (mutate_json(&mut json, rng), *bytes = json.to_string().into()).0
            }
            Ok(_) => mutate_json(&mut manifest, rng),
            Err(_) => {
                let reach = if rng.random() { 2000 } else { bytes.len() };
                let at = rng.random_range(0..reach);
                bytes[at] = *[b'0', b'1', b'9', 0x7f, 0xff].choose(rng).unwrap();
                format!(" byte {at}")
            }
        };
        for entry in
            manifest["files"].as_array_mut().into_iter().flatten().filter(|entry| entry["name"] == name)
        {
            (entry["bytes"], entry["sha256"]) = (bytes.len().into(), sha256(bytes).into());
        }
        files.insert("manifest.json".to_owned(), manifest.to_string().into());
        (format!("{} {name}{change}", manifest["name"]), move || {
            let Ok(bundle) = Bundle::read(|file| files.remove(file).ok_or("missing")) else { return };
            let record = "name[Kiln], eatType[pub], area[riverside]";
            let _ = Seq2seqPlanner::new(&bundle).map(|planner| planner.best(&record.parse().unwrap(), 2));
            let _ = Generator::new(&bundle).map(|generator| {
                [record, "Acme | founder | Bo"].map(|facts| generator.generate(&Request::new(facts)))
            });
        })
    });
}
