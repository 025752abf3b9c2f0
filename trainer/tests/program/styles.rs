use serde_json::json;

use super::*;

fn council(options: &[&str]) -> Ran {
    sayso(
        &in_repository("tests/fixtures/styles"),
        &[&["generate", "council.csv", "--style", "1.toml"], options].concat(),
    )
}

fn respond(requests: &[Value]) -> Vec<Value> {
    let lines: String = requests.iter().map(|request| format!("{request}\n")).collect();
    sayso(folder_with(&[("a.jsonl", &lines)]).path(), &["generate", "a.jsonl", "--json"]).json_lines()
}

// Styles that people have saved depend on this file.
#[test]
fn a_style_of_format_1_words_every_row_with_its_gaps_plurals_and_pronouns() {
    let out = council(&[]).out;
    let texts: Vec<&str> = out.lines().collect();
    for (row, phrases) in [
        (
            0,
            &[
                "Ida Brenn served as clerk under Mayor Quill. She took office on January 21, 1997",
                "stayed for 1,976 days",
                "a Green",
                "91.3%",
                "a vote",
                "sits on Parks, Roads and Finance.",
            ][..],
        ),
        (
            1,
            &[
                "He took office on December 3, 2004",
                "stayed for 1 day",
                "an Independent",
                "does not have a vote",
            ],
        ),
        (
            2,
            &[
                "Kit Lorn served as warden under Mayor Quill. They took office on February 28, 2011. They have a vote.",
            ],
        ),
    ] {
        assert!(phrases.iter().all(|phrase| texts[row].contains(phrase)), "{}", texts[row]);
    }
    assert!(!out.contains("000"), "{out}");
}

#[test]
fn its_phrases_stay_word_for_word_under_any_plan_and_length() {
    for seed in ["1", "2", "3", "4", "5", "6"] {
        for response in council(&["--planner", "random", "--seed", seed, "--json"]).json_lines() {
            let text = response["text"].as_str().unwrap();
            assert!(
                ["served as ", "Quill", "took office on "].iter().all(|phrase| text.contains(phrase)),
                "{text}"
            );
            // A tail stands only after the fact that it belongs to.
            let before_tail =
                text.split_once(" under Mayor").map(|(before, _)| before.rsplit_once(' ').unwrap().0);
            assert!(before_tail.is_none_or(|before| before.ends_with("served as")), "{text}");
            assert!(
                !["hey has", "hey is", "hey sits", "Lorn have", "Lorn are", "000"]
                    .iter()
                    .any(|fault| text.contains(fault)),
                "{text}"
            );
            assert_eq!(
                (&response["violations"], &response["plain_sentences"]),
                (&json!([]), &json!([])),
                "{text}"
            );
        }
    }
    let facts = json!({ "name": "Ash", "a": "York", "b": 3, "c": "tin" });
    let style = |words: usize| json!({ "words": words, "columns": { "a": { "say": "was built in {}" }, "b": { "say": "was sold for {} coins" }, "c": { "say": "has a roof of {}" } } });
    let responses = respond(&[1, 99].map(|words| json!({ "facts": facts, "style": style(words) })));
    assert!(responses[0]["words"].as_u64() < responses[1]["words"].as_u64());
    assert!(
        responses.iter().all(|response| response["text"].as_str().unwrap().contains("has a roof of tin"))
    );
}

#[test]
fn a_wording_that_is_no_verb_phrase_still_comes_out() {
    let says = [
        "{} people work there",
        "the motto is “{}”",
        "costs approx. {} (see p. 4)",
        "écrit 東京 @ my_{}",
        "its yard holds {} carts",
        "wow! {}",
    ];
    let request = |say: &str, facts: Value, plan: &str| json!({ "facts": facts, "plan": plan, "style": { "columns": { "size": { "say": say } } } });
    for say in says {
        let (record, triples) = (
            json!({ "name": "Ash Mill", "size": 7, "town": "York" }),
            json!([["Ash Mill", "size", "7"], ["Ash Mill", "town", "York"]]),
        );
        let requests = [
            request(say, record.clone(), "1 2 3"),
            request(say, record.clone(), "1 3 / 2"),
            request(say, record, "2 1"),
            request(say, triples, "2 / 1"),
        ];
        for response in respond(&requests) {
            let text = response["text"].as_str().unwrap().to_lowercase();
            assert!(
                text.contains(&say.replace("{}", "7").replace("its ", "").to_lowercase()),
                "{say}: {text}"
            );
            assert_eq!(response["violations"], json!([]), "{text}");
            assert!(
                response["wordings"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|worded| worded["source"] == "style" && worded["field"] == "size")
            );
        }
    }
}

#[test]
fn an_odd_value_is_not_forced_into_its_columns_wording() {
    let table = "name,left\nAsh,2020-01-02\nOak,2021-03-04\nElm,2019-01-01\nYew,Serving\n";
    let scratch = folder_with(&[("a.csv", table), ("s.toml", "[columns.left]\nsay = 'left office on {}'")]);
    let ran = sayso(scratch.path(), &["generate", "a.csv", "--style", "s.toml"]);
    assert!(ran.out.matches("left office on").count() == 3 && ran.out.contains("Serving"), "{}", ran.out);
    assert!(ran.err.contains("line 5: left[Serving] is unlike the rest of its column"), "{}", ran.err);
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    for (style, cause) in [
        ("format = 3\nnew = 1", "line 1: the style has format version 3"),
        ("format = 1\n[columns.size]\nunit = 'kg'", "line 3: this unit needs format = 2"),
        ("\ntoday = 'soon'", "line 2: today must be a day"),
        ("\n[columns.size]\nsays = 'is {}'", "line 3: unknown field `says`"),
        ("[columns.size]\n\nsay = 'is big'", "line 3: the say of \"size\" must hold {} once"),
        (
            "[columns.size]\nnumber = 'big'",
            "line 2: the number of \"size\" must be written as in a spreadsheet",
        ),
        ("[columns.size]\ndate = 'D/M'", "line 2: the date of \"size\" must give the order"),
        ("\npronoun = 'him'", "line 2: a pronoun is it, he, she"),
        (
            "plan = [\n [\"size\"],\n [\"colur\"],\n]",
            "line 3: there is no column called \"colur\", but there is \"colour\"",
        ),
        (
            "\n\n[columns.price]\nskip = true",
            "line 3: there is no column called \"price\", only name, size, colour",
        ),
        ("say = = 1", "line 1: "),
    ] {
        let scratch = folder_with(&[("a.csv", "name,size,colour\nAsh,3,red\n"), ("s.toml", style)]);
        assert_refused(scratch.path(), &["generate", "a.csv", "--style", "s.toml"], cause);
    }
}

#[test]
fn the_printed_style_is_a_working_start() {
    let scratch = copy_of("tests/fixtures/styles");
    let printed = sayso(scratch.path(), &["style", "council.csv"]).out;
    for line in [
        "subject = \"member\"",
        "pronoun = { column = \"gender\" }",
        "missing = [\"N/A\"]",
        "yes = ",
        "say = ",
    ] {
        assert!(printed.contains(line), "{printed}");
    }
    std::fs::write(scratch.path().join("own.toml"), printed).unwrap();
    let responses =
        sayso(scratch.path(), &["generate", "council.csv", "--style", "own.toml", "--json"]).json_lines();
    let wordings = responses[0]["wordings"].as_array().unwrap();
    assert!(wordings.len() == 9 && wordings.iter().all(|worded| worded["source"] == "style"), "{wordings:?}");
    assert!(responses.iter().all(|response| response["violations"] == json!([])));
}

#[test]
fn sayso_reads_its_own_texts_back_to_their_plans() {
    let rows = ["Oak,2,2,2,1,0", "Elm,3,1,3,0,0", "Yew,0,0,0,0,1"];
    let header = "name,bedrooms,bathrooms,floors,has_garden,has_garage";
    let scratch = folder_with(&[("a.csv", &format!("{header}\n{}", rows.join("\n")))]);
    for plan in ["1 2 3 / 4 5 6", "1 4 / 6 3 / 5 2"] {
        let responses = sayso(scratch.path(), &["generate", "a.csv", "--plan", plan, "--json"]).json_lines();
        let with_texts =
            rows.iter().zip(&responses).map(|(row, response)| format!("\n{row},{}", response["text"]));
        std::fs::write(
            scratch.path().join("b.csv"),
            format!("{header},text{}", with_texts.collect::<String>()),
        )
        .unwrap();
        assert_eq!(sayso(scratch.path(), &["align", "b.csv"]).out, format!("{plan}\n").repeat(3));
    }
}
