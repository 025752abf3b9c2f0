//! The shipped writer's English: what it must say, what its checks must refuse, and its phrasebook.

use std::fs;

use sayso::{models, phrasebook::PhrasebookFolder};
use serde_json::json;
use shared::{
    facts::Facts,
    plan::{Plan, Script},
    value::nationality_of,
    writer::{Check, PHRASEBOOK_FILE, Sentence, TaughtSentences, refusal},
};

use super::*;

fn respond(requests: &[Value], options: &[&str]) -> Vec<Value> {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(
        scratch.path().join("in.jsonl"),
        requests.iter().map(|request| format!("{request}\n")).collect::<String>(),
    )
    .unwrap();
    sayso(scratch.path(), &[&["generate", "in.jsonl", "--json"], options].concat()).json_lines()
}

fn inputs() -> Vec<String> {
    fs::read_to_string(in_repository("tests/fixtures/writer/inputs.txt"))
        .unwrap()
        .lines()
        .map(str::to_owned)
        .collect()
}

#[test]
fn says_each_kind_of_fact_rightly() {
    // The facts, the plan if one is given, and what the text must hold.
    let cases: &[(&str, Option<&str>, &[&str])] = &[
        (
            "Ada | predecessor | Bruno; Bruno | predecessor | Clara",
            None,
            &["Ada succeeded Bruno, who was preceded by Clara."],
        ),
        (
            "Ash | owner | Birch; Birch | owner | Cedar; Cedar | owner | Elm",
            None,
            &["Ash is owned by Birch, which belongs to Cedar, which belongs to Elm."],
        ),
        (
            "Salt Notes | author | Ida Brenn; Salt Notes | author | Tom Vale; Salt Notes | author | Una Rook",
            None,
            &["by Ida Brenn, Tom Vale and Una Rook."],
        ),
        (
            "Nora | visited | Oslo; Nora | hopes to see | Lima; Nora | left | Cork",
            Some("1 2 3"),
            &["Nora visited Oslo, hopes to see Lima and left Cork."],
        ),
        ("name[Nook], freestanding[no]", None, &["Nook is not freestanding."]),
        (
            "Venus | orbits | the Sun; Venus | hotter than | Mars",
            Some("1 2"),
            &["Venus orbits the Sun and is hotter than Mars."],
        ),
        (
            "name[Grit], runs on Haiku[no], sold on Etsy[yes]",
            None,
            &["does not run on Haiku", "s sold on Etsy"],
        ),
        ("name[Fizz], salty[yes]", None, &["Fizz is salty."]),
        ("name[Hotel Rex], restaurant[yes]", None, &["has a restaurant"]),
        (
            "Night Ferry | instance of | film; Night Ferry | genre | thriller",
            None,
            &["Night Ferry is a thriller film."],
        ),
        ("major[Geology], Employed[1984], Tenured[1976]", None, &["1,984 employed", "of 1976"]),
        ("Slim | numberOfPages | 1", None, &["is 1 page long."]),
        ("name[Mast], weight_kg[340]", None, &["weighs 340 kg"]),
        (
            "name[Gull], tail_length_mm[120], nests in 2004[3]",
            None,
            &["a tail length of 120 mm", "had 3 nests in 2004"],
        ),
        ("Rosie's | colour of door | teal", None, &["Rosie's colour of door is teal."]),
        ("Link | instance of | USB hub; Glow | instance of | LED lamp", None, &["a USB hub", "an LED lamp"]),
        ("Vale Hotel | instance of | hotel; Vale Hotel | country | Bahamas", None, &["in the Bahamas"]),
        ("Ida Brenn and Tom Vale | birthPlace | Leeds", None, &["were born in Leeds"]),
        (
            "name[Ida Brenn], residence[Leeds], death date[1902-05-06]",
            None,
            &["lived in Leeds", "died on May 6, 1902"],
        ),
        ("name[Kit Lorn], birth date[1994-02-11], employer[Tarn Works]", None, &["works for Tarn Works"]),
        ("name[Pod], released[09/04/2021]", None, &["Pod was released on 09/04/2021."]),
        (
            "Ada Quill | occupation | potter; Ada Quill | birthDate | 1961-04-09",
            Some("1 2"),
            &["potter", "born on April 9, 1961"],
        ),
        ("The Salt Year | followedBy | The Glass Year", None, &["followed by The Glass Year"]),
        ("name[Zed One], nfc[yes], Network EDGE[no]", None, &["has NFC", "not have network EDGE"]),
        ("name[Kiln Cafe], closed[Sundays]", None, &["Kiln Cafe is closed on Sundays."]),
        ("Ada Quill | pets | two cats; Ada Quill | works for | none", None, &["Ada Quill has two cats."]),
        ("temperature[7 °C], humidity[91%]", None, &["It"]),
        ("name[alcatel 1B], weight[172 g]", None, &["alcatel 1B weighs 172 g."]),
        ("Bo Lind | directed | 20,000 Leagues Under the Sea", None, &["directed 20,000 Leagues"]),
        ("name[Baltimore, Maryland], population[9]", None, &["Baltimore, Maryland, has"]),
        (
            "name[Zed One], launch[2014, March. Released 2014, April]",
            None,
            &["is \"2014, March. Released 2014, April\""],
        ),
        ("name[Ada Quill], sex[female], age[38], residence[Leeds]", Some("1 4 / 3"), &["She is 38"]),
        (
            "Tarn Works | instance of | business; Tarn Works | instance of | law firm",
            None,
            &["Tarn Works is a law firm."],
        ),
    ];
    let requests: Vec<Value> =
        cases.iter().map(|(facts, plan, _)| json!({ "facts": facts, "plan": plan })).collect();
    let texts =
        respond(&requests, &[]).into_iter().map(|response| response["text"].as_str().unwrap().to_owned());
    let wrong: Vec<String> = texts
        .zip(cases)
        .filter(|(text, case)| !case.2.iter().all(|words| text.contains(words)))
        .map(|found| found.0)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_person_is_never_it_and_has_a_gender_only_from_a_fact() {
    let requests = [
        "name[Felix Voss], shoe size[9], desk colour[green]",
        "name[Felix Voss], shoe size[9], desk colour[green], gender[male]",
    ];
    let responses = respond(&requests.map(|facts| json!({ "facts": facts, "plan": "1 2 / 3" })), &[]);
    let has = |response: &Value, words: &[&str]| {
        response["text"].as_str().unwrap().to_lowercase().split(' ').any(|word| words.contains(&word))
    };
    assert!(!has(&responses[0], &["it", "its", "he", "his", "she", "her"]), "{}", responses[0]);
    assert!(has(&responses[1], &["he", "his"]) && responses[1]["implied"] == json!([4]), "{}", responses[1]);
}

#[test]
fn lists_its_wordings_and_what_it_leaves_implied() {
    let facts = "Ada Quill | instance of | human; Ada Quill | given name | Ada; Ada Quill | birthPlace | Cork; \
        Ada Quill | kiln_count | 3; Ada Quill | birthPlace | Cork";
    let responses =
        respond(&[json!({ "facts": facts }), json!({ "facts": facts, "plan": "1 3 / 5 2" })], &[]);
    assert_eq!(responses[0]["implied"], json!([1, 2, 5]));
    assert_eq!(
        responses[0]["wordings"],
        json!([
            { "fact": 3, "field": "birthPlace", "wording": "was born in _", "source": "phrasebook", "span": [10, 26] },
            { "fact": 4, "field": "kiln_count", "wording": "has _ kilns", "source": "own-words", "span": [31, 42] },
        ])
    );
    let text = responses[1]["text"].as_str().unwrap();
    assert!(text.contains("human") && text.matches("Cork").count() == 1, "{text}");
    assert_eq!((&responses[1]["plan"], &responses[1]["implied"]), (&json!("1 3 / 2"), &json!([5])));
}

#[test]
fn never_guesses_what_a_thing_is() {
    let requests =
        ["name[Zed One], jack[yes]", "name[Hotel Rex], golf course[yes]", "name[Zed One], sold in store[8]"];
    for response in respond(&requests.map(|facts| json!({ "facts": facts })), &[]) {
        let text = response["text"].as_str().unwrap();
        assert!(!text.contains(" is a ") && !text.contains(" is in "), "{text}");
    }
}

#[test]
fn leaves_out_housekeeping_unless_a_plan_names_it() {
    let facts = "Harnau | capital | Velm; Harnau | topic's main category | Category:Harnau";
    let responses = respond(&[json!({ "facts": facts }), json!({ "facts": facts, "plan": "1 2" })], &[]);
    assert_eq!((&responses[0]["plan"], &responses[0]["omitted"]), (&json!("1"), &json!([2])));
    assert!(
        responses[1]["text"].as_str().unwrap().contains("Category:Harnau")
            && responses[1]["omitted"] == json!([])
    );
}

#[test]
fn joins_a_styles_wordings_as_its_own() {
    let rose = json!({ "plan": [["up", "before"]], "columns": { "up": { "say": "rose {}%" }, "before": { "say": "from {} in 2014" } } });
    let says = |a: &str, b: &str| json!({ "pronoun": "it", "plan": [["a", "b"]], "columns": { "a": { "say": a }, "b": { "say": b } } });
    let seats = json!({ "columns": { "heated": { "yes": "has heated seats" } } });
    for (facts, style, plan, expected) in [
        ("name[Ayr], up[20], before[10]", rose.clone(), None, "Ayr rose 20% from 10 in 2014."),
        (
            "name[Zed], a[5], b[13]",
            says("has a {}-inch screen", "has a {} MP camera"),
            None,
            "Zed has a 5-inch screen and a 13 MP camera.",
        ),
        (
            "name[Ayr], a[12], b[20]",
            says("recorded {} thefts", "up {}%"),
            None,
            "Ayr recorded 12 thefts, up 20%.",
        ),
        (
            "name[Ayr], a[7], b[3.2]",
            says("had a rate of {}", "compared with {} nationally"),
            None,
            "Ayr had a rate of 7, compared with 3.2 nationally.",
        ),
        (
            "name[Ayr Mill], a[7], b[below]",
            says("had {} thefts", "was {} the average of 10.7"),
            Some("1 2 / 3"),
            "Ayr Mill had 7 thefts. It was below the average of 10.7.",
        ),
        ("name[Tern], heated[no]", seats, None, "Tern does not have heated seats."),
    ] {
        let response = &respond(&[json!({ "facts": facts, "style": style, "plan": plan })], &[])[0];
        assert_eq!((&response["text"], &response["violations"]), (&json!(expected), &json!([])));
    }
    // A gap, or another plan, parts the tail from the fact that it belongs to.
    for (facts, plan) in [("name[Bath], before[0]", None), ("name[Ayr], up[20], before[10]", Some("1 3 2"))] {
        let response = &respond(&[json!({ "facts": facts, "style": rose, "plan": plan })], &[])[0];
        assert!(!response["text"].as_str().unwrap().contains("from"), "{response}");
    }
}

/// Reads the plan and the values from the response and the facts alone, with none of the writer's code.
fn assert_follows(facts: &str, response: &Value) {
    let values: Vec<String> = match facts.parse::<Facts>().unwrap() {
        Facts::Record(record) => record.slots().iter().map(|slot| slot.value.clone()).collect(),
        Facts::Triples(triples) => triples.as_slice().iter().map(|triple| triple.object.clone()).collect(),
    };
    let (text, plan) = (response["text"].as_str().unwrap(), response["plan"].as_str().unwrap());
    let sentences: Vec<&str> =
        response["sentences"].as_array().unwrap().iter().map(|sentence| sentence.as_str().unwrap()).collect();
    assert!(sentences.join(" ") == text && sentences.len() == plan.split('/').count(), "{plan}: {text}");
    for (steps, sentence) in plan.split('/').zip(sentences) {
        // A text groups a figure's digits.
        let mut rest = sentence.to_lowercase().replace(',', "");
        for step in steps.split_whitespace() {
            let value = &values[step.trim_start_matches('<').parse::<usize>().unwrap() - 1];
            // A country may be an adjective, a genre may share its noun, and a person comes again by their surname.
            let (opening, last) = value.rsplit_once(' ').unwrap_or_default();
            let other_forms = [
                nationality_of(value),
                (last == "film").then(|| opening.to_owned()),
                (values.iter().filter(|other| *other == value).count() > 1).then(|| last.to_owned()),
            ];
            // A date is spelled out and ends with its year. A value that is flipped, or that two verbs share, may be
            // one that was just said.
            let may_be_shared = values.iter().filter(|other| *other == value).count() > 1;
            let value =
                if value.len() == 10 && value.matches('-').count() == 2 { &value[..4] } else { value }
                    .to_lowercase()
                    .replace(',', "");
            let forms = other_forms
                .into_iter()
                .flatten()
                .map(|form| form.to_lowercase())
                .filter(|form| !form.is_empty());
            let found =
                forms.chain([value.clone()]).filter_map(|form| Some(rest.find(&form)? + form.len())).min();
            match found {
                _ if ["yes", "no", "false"].contains(&value.as_str()) => {}
                Some(end) => rest = rest.split_off(end),
                None => assert!(
                    (step.starts_with('<') || may_be_shared) && sentence.to_lowercase().contains(&value),
                    "{value} in {plan}: {text}"
                ),
            }
        }
    }
}

#[test]
fn follows_plans_keeps_values_and_seldom_falls_back() {
    let inputs = inputs();
    let random = |seed: u64| {
        inputs.iter().map(move |facts| json!({ "facts": facts, "planner": "random", "seed": seed }))
    };
    let requests: Vec<Value> =
        inputs.iter().map(|facts| json!({ "facts": facts })).chain((1..=3).flat_map(random)).collect();
    let responses = respond(&requests, &[]);
    for (facts, response) in inputs.iter().cycle().zip(&responses) {
        assert_follows(facts, response);
        assert_eq!(response["violations"], json!([]), "{response}");
    }
    let total =
        |key: &str| responses.iter().map(|response| response[key].as_array().unwrap().len()).sum::<usize>();
    assert!(
        100 * total("plain_sentences") <= 3 * total("sentences"),
        "{} sentences fell back",
        total("plain_sentences")
    );
}

#[test]
fn meets_counts_near_the_natural_length() {
    let inputs = inputs();
    let natural = respond(&inputs.iter().map(|facts| json!({ "facts": facts })).collect::<Vec<Value>>(), &[]);
    let resized = |factor: f64| {
        inputs.iter().zip(&natural).map(move |(facts, natural)| json!({ "facts": facts, "words": (natural["words"].as_f64().unwrap() * factor).round() as u64 }))
    };
    let requests: Vec<Value> = [0.95, 1.1, 1.2].into_iter().flat_map(resized).collect();
    let scratch = tempfile::tempdir().unwrap();
    fs::write(
        scratch.path().join("in.jsonl"),
        requests.iter().map(|request| format!("{request}\n")).collect::<String>(),
    )
    .unwrap();
    let responses = try_sayso(scratch.path(), &["generate", "in.jsonl", "--json"]).json_lines();
    let mut met = 0;
    for (request, response) in
        requests.iter().zip(&responses).filter(|(_, response)| response["error"].is_null())
    {
        assert_eq!(json!(response["text"].as_str().unwrap().split_whitespace().count()), request["words"]);
        assert_follows(request["facts"].as_str().unwrap(), response);
        met += 1;
    }
    assert!(10 * met >= 8 * requests.len(), "{met} of {}", requests.len());
}

#[test]
fn the_checks_pass_true_sentences_and_refuse_false_ones() {
    let facts: Facts = "The Salt Year | author | Noor Haddad; Noor Haddad | birthPlace | Tangier; The Salt Year | publisher | Gull Press; \
        The Salt Year | followedBy | The Glass Year; The Salt Year | in stock | no".parse().unwrap();
    let (lexicon, _) =
        models::generator(models::DEFAULT).unwrap().lexicalize(&facts, &Default::default()).unwrap();
    for (plan, text, expected) in [
        ("1 2", "The Salt Year was written by Noor Haddad, who was born in Tangier.", None),
        ("1 3", "The Salt Year was written by Noor Haddad and published by Gull Press.", None),
        ("2 3", "Noor Haddad was born in Tangier, and The Salt Year was published by Gull Press.", None),
        ("<1", "Noor Haddad wrote The Salt Year.", None),
        ("5", "The Salt Year is not in stock.", None),
        ("1 2", "The Salt Year was written by Noor Haddad and born in Tangier.", Some(Check::Wording)),
        ("1 2", "The Salt Year was written by Noor Haddad, who died in Tangier.", Some(Check::Wording)),
        (
            "1 3",
            "The Salt Year was published by Noor Haddad and written by Gull Press.",
            Some(Check::Wording),
        ),
        (
            "1 2 3",
            "The Salt Year was written by Noor Haddad, who was born in Tangier and was published by Gull Press.",
            Some(Check::Wording),
        ),
        ("4", "The Salt Year followed The Glass Year.", Some(Check::Wording)),
        ("1", "The Salt Year is a novel written by Noor Haddad.", Some(Check::Wording)),
        ("2 3", "Noor Haddad was born in Tangier and was published by Gull Press.", Some(Check::Plan)),
        ("1 3", "The Salt Year was published by Gull Press and written by Noor Haddad.", Some(Check::Plan)),
        ("5", "The Salt Year is in stock.", Some(Check::Plan)),
    ] {
        let script = Script::of(&lexicon.graph, &Plan::parse(plan, facts.count()).unwrap()).remove(0);
        let lattice = Sentence::new(&lexicon, &script).lattice(&TaughtSentences::default());
        assert_eq!(refusal(&lexicon, &script, &lattice, text), expected, "{text}");
    }
}

#[test]
fn the_phrasebook_has_no_mistake_and_is_the_one_that_ships() {
    sayso(&in_repository(""), &["phrasebook", "check", "phrasebook"]);
    let (folder, bundle) = (
        PhrasebookFolder::read(&in_repository("phrasebook")).unwrap(),
        models::bundle(models::DEFAULT).unwrap(),
    );
    assert!(
        bundle.text(PHRASEBOOK_FILE).unwrap() == Some(&folder.packed),
        "run: sayso phrasebook pack phrasebook public/models/writer"
    );
    let tables = sayso::phrasebook::Tables::read(&in_repository("phrasebook")).unwrap().packed().unwrap();
    assert!(
        bundle.text(shared::table::knowledge::TABLES_FILE).unwrap().map(str::as_bytes) == tables.as_deref()
    );
}

#[test]
fn a_corrected_phrasebook_needs_no_training() {
    let scratch = copy_of("public/models/writer");
    let (bundle, book) = (scratch.path(), tempfile::tempdir().unwrap());
    let write = |say: &str| {
        fs::write(
            book.path().join("a.txt"),
            format!(
                "[pots]\nsubject: any\n\nkiln\n  value: name\n  topic: work\n  say: {say}\n  e.g.: Ash\n"
            ),
        )
        .unwrap()
    };
    let arguments = |command: &'static str| vec!["phrasebook", command, book.path().to_str().unwrap()];
    write("fires pots");
    assert_refused(bundle, &arguments("check"), "line 7: \"fires pots\" must hold 1 _");
    write("Fires pots in _");
    assert!(
        try_sayso(bundle, &arguments("check"))
            .out
            .contains("a.txt:4: a verb phrase must start with its verb")
    );
    write("fires pots in _");
    sayso(bundle, &[arguments("pack"), vec!["."]].concat());
    assert_eq!(
        sayso(bundle, &["generate", "--model", ".", "--facts", "Ada | kiln | Old Tom"]).out,
        "Ada fires pots in Old Tom.\n"
    );
}
