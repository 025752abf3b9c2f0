//! What leads, how long a sentence and a text may be, variety, further texts and pages.

use std::collections::HashSet;

use serde_json::json;

use super::*;

const FILM: &str = "Night Ferry | instance of | drama film; Night Ferry | director | Bo Lind; Bo Lind | birthPlace | Leeds; \
    Night Ferry | cast member | Ines Roca; Night Ferry | cast member | Sam Okoro; Night Ferry | duration | 94 minutes";

fn film(options: &[&str]) -> Value {
    sayso(&in_repository(""), &[&["generate", "--facts", FILM, "--json"], options].concat())
        .json_lines()
        .remove(0)
}

/// For each of the snapshots' inputs, which are of many kinds.
fn many(options: &[&str]) -> Vec<Value> {
    let of_file = |file: &str| {
        try_sayso(
            &in_repository("tests/snapshots/inputs"),
            &[&["generate", file, "--json"], options].concat(),
        )
    };
    ["records.jsonl", "triples.jsonl"].into_iter().flat_map(|file| of_file(file).json_lines()).collect()
}

fn said(response: &Value) -> Vec<&str> {
    response["plan"]
        .as_str()
        .unwrap()
        .split(' ')
        .filter(|step| *step != "/")
        .map(|step| step.trim_start_matches('<'))
        .collect()
}

#[test]
fn the_lead_comes_first_with_what_hangs_on_it() {
    assert_eq!(said(&film(&["--lead", "Director"]))[..2], ["2", "3"]);
    assert!(
        film(&["--lead", "cast_member"])["text"]
            .as_str()
            .unwrap()
            .starts_with("Night Ferry stars Ines Roca and Sam Okoro.")
    );
    assert_eq!(said(&film(&["--lead", "duration", "--plan", "1 / 2"])), ["6", "1", "2"]);
    assert_refused(
        &in_repository(""),
        &["generate", "--facts", FILM, "--lead", "budget"],
        "no fact called \"budget\"",
    );

    let towns = ["generate", "burglaries.csv", "--style", "burglaries.toml", "--lead"];
    let out = sayso(&in_repository("examples"), &[&towns[..], &["rate"]].concat()).out;
    assert!(
        out.starts_with(
            "Ashwick had 4.9 burglaries per 1,000 residents, above the average of 3.5 across the 11 towns listed."
        ),
        "{out}"
    );
    assert_refused(&in_repository("examples"), &[&towns[..], &["rte"]].concat(), "but there is \"rate\"");
}

#[test]
fn no_sentence_of_several_facts_is_too_long_and_none_is_lost() {
    for (short, natural) in many(&["--sentence-words", "10"]).iter().zip(many(&[])) {
        assert_eq!((said(short), &short["violations"]), (said(&natural), &json!([])), "{short}");
        let plan = short["plan"].as_str().unwrap().split(" / ");
        for (sentence, steps) in short["sentences"].as_array().unwrap().iter().zip(plan) {
            let is_stated = |step: &&str| {
                short["wordings"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|own| own["fact"] == step.trim_start_matches('<').parse::<u64>().unwrap())
            };
            assert!(
                sentence.as_str().unwrap().split(' ').count() <= 10
                    || steps.split(' ').filter(is_stated).count() == 1,
                "{sentence}"
            );
        }
    }
}

#[test]
fn a_text_fits_whole_or_is_refused() {
    let (mut shortened, mut refused) = (0, 0);
    for (fitted, natural) in many(&["--characters", "110"]).iter().zip(many(&[])) {
        let length = |response: &Value| response["text"].as_str().unwrap().chars().count();
        if let Some(error) = fitted["error"].as_str() {
            assert!(error.contains("cannot be said in 110 characters") && length(&natural) > 110, "{error}");
            refused += 1;
            continue;
        }
        assert!(
            length(fitted) <= 110 && fitted["plan"] == natural["plan"] && fitted["violations"] == json!([]),
            "{fitted}"
        );
        assert!(length(&natural) > 110 || fitted["text"] == natural["text"]);
        shortened += usize::from(length(&natural) > 110);
    }
    assert!(shortened > 3 && refused > 3, "{shortened} {refused}");
    let restaurant =
        ["generate", "--facts", "name[A], food[Indian]", "--model", "lstm-position", "--characters", "9"];
    assert_refused(&in_repository(""), &restaurant, "cannot keep to a number of characters");
}

#[test]
fn shorter_wordings_come_first_and_then_the_optional_facts_go_in_order() {
    let dropped = |most: usize| {
        film(&["--characters", &most.to_string(), "--optional", "duration", "--optional", "cast member"])["dropped"].clone()
    };
    let natural = film(&[])["text"].as_str().unwrap().len();
    assert_eq!([natural - 1, natural - 25, 75].map(dropped), [json!([]), json!([6]), json!([6, 4, 5])]);
}

#[test]
fn variety_gives_rows_their_own_wordings_and_the_same_ones_again() {
    let rows: Vec<String> = (0..60).map(|number| format!("Tent {number},{}\n", 100 + number)).collect();
    let style = "variety = true\ncolumns.price.say = ['costs ${}', 'sells for ${}', 'is yours for ${}']";
    let texts = |rows: &[String]| {
        let folder = folder_with(&[("a.csv", &format!("name,price\n{}", rows.concat())), ("a.toml", style)]);
        sayso(folder.path(), &["generate", "a.csv", "--style", "a.toml"]).out
    };
    let all = texts(&rows);
    assert!(["costs", "sells for", "is yours"].iter().all(|verb| all.matches(verb).count() > 10), "{all}");
    assert!(all.ends_with(&texts(&rows[30..])));
}

#[test]
fn a_further_text_is_a_field_and_a_column() {
    let run = |format: &str| {
        sayso(
            &in_repository("examples"),
            &["generate", "burglaries.csv", "--style", "burglaries.toml", "--format", format],
        )
    };
    let summary = "Ashwick recorded 236 burglaries in 2025, up 48% from 160 in 2024.";
    assert_eq!(run("jsonl").json_lines()[0]["texts"], json!({ "summary": summary }));
    for format in ["table", "csv"] {
        let out = run(format).out;
        let lines: Vec<&str> = out.lines().collect();
        assert!(
            lines[0].ends_with(",\"summary\"") && lines[1].ends_with(&format!(",\"{summary}\"")),
            "{out}"
        );
    }
    // A new workbook, and then that one as the user's own.
    let folder = copy_of("examples");
    for (from, to) in [("burglaries.csv", "a.xlsx"), ("a.xlsx", "b.xlsx")] {
        let output =
            command(folder.path(), &["generate", from, "--style", "burglaries.toml", "--format", "xlsx"])
                .output()
                .unwrap();
        std::fs::write(folder.path().join(to), output.stdout).unwrap();
    }
    let out =
        sayso(folder.path(), &["generate", "b.xlsx", "--style", "burglaries.toml", "--format", "table"]).out;
    assert!(
        out.contains("\"summary\",\"generated text\",\"generated summary\",")
            && out.matches(&format!("\"{summary}\"")).count() == 3,
        "{out}"
    );
}

#[test]
fn pages_have_safe_names_and_replace_nothing_unasked() {
    let folder = folder_with(&[
        ("a.csv", "name,price\n../Ash,$4\nASH,$5\nElm,$6\n"),
        ("site/elm.md", "mine"),
        ("kept.md", "kept"),
    ]);
    let (pages, read) = (["generate", "a.csv", "--pages", "site"], |name: &str| {
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    });
    assert_refused(folder.path(), &pages, "elm.md is there already; add --force");
    assert_eq!(read("site/elm.md"), "mine");
    #[cfg(unix)]
    {
        std::fs::remove_file(folder.path().join("site/ash.md")).unwrap();
        std::os::unix::fs::symlink("../kept.md", folder.path().join("site/ash.md")).unwrap();
    }
    sayso(folder.path(), &[&pages[..], &["--force"]].concat());
    let names: HashSet<String> =
        site::read_folder(&folder.path().join("site")).unwrap().into_keys().collect();
    assert_eq!(names, ["ash.md", "ash-2.md", "elm.md"].map(str::to_owned).into());
    assert_eq!(
        read("site/elm.md"),
        "---\ntitle: \"Elm\"\ncells:\n  \"name\": \"Elm\"\n  \"price\": \"$6\"\n---\n\nElm costs $6.\n"
    );
    assert_eq!(read("kept.md"), "kept");
}
