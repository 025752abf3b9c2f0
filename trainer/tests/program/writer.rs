use super::*;

const POTTER: &str =
    "Ada Quill | birthPlace | Łódź; Łódź | country | Poland; Ada Quill | occupation | potter";

fn generate(facts: &str, options: &[&str]) -> Value {
    sayso(Path::new("."), &[&["generate", "--json", "--facts", facts], options].concat())
        .json_lines()
        .remove(0)
}

#[test]
fn values_arrive_intact_under_random_plans() {
    let values = ["Łódź", "007", "{x}", "</s>", "<extra_id_0>", "東京 🗼", "iPhone", "St. Ives F.C.", "=1+1"];
    let facts =
        values.iter().zip(["city", "code", "symbol", "tag", "marker", "sight", "phone", "club", "formula"]);
    let facts = facts.map(|(value, slot)| format!("{slot}[{value}]")).collect::<Vec<_>>().join(", ");
    for seed in ["1", "2", "3"] {
        let response = generate(&format!("name[adidas], {facts}"), &["--planner", "random", "--seed", seed]);
        let text = response["text"].as_str().unwrap();
        assert!(text.contains("adidas") && values.iter().all(|value| text.contains(value)), "{text}");
        assert_eq!(response["violations"], serde_json::json!([]), "{text}");
    }
}

#[test]
fn a_refused_length_names_a_range_that_works() {
    let refusal = try_sayso(Path::new("."), &["generate", "--facts", POTTER, "--words", "2"]).err;
    let (shortest, longest) = refusal.trim().rsplit("it can in ").next().unwrap().split_once(" to ").unwrap();
    assert_ne!(shortest, longest);
    for words in [shortest, longest] {
        let text = generate(POTTER, &["--words", words])["text"].as_str().unwrap().to_owned();
        assert_eq!(text.split_whitespace().count().to_string(), words, "{text}");
    }
}

#[test]
fn seeds_give_other_wordings_of_one_plan() {
    let sample = |seed| generate(POTTER, &["--plan", "1 2 / 3", "--seed", seed]);
    let responses = ["1", "2", "3", "4", "5", "6"].map(sample);
    assert!(responses.iter().any(|response| response["text"] != responses[0]["text"]));
    assert!(responses.iter().all(|response| response["violations"] == serde_json::json!([])));
    assert_eq!(sample("1"), responses[0]);
}

#[test]
fn a_sentence_past_the_placeholders_falls_back_and_says_so() {
    let facts: Vec<String> = (1..=9).map(|n| format!("Shop {n} | owner | Keeper {n}")).collect();
    let response = generate(&facts.join(";"), &["--plan", "1 2 3 4 5 6 7 8 9"]);
    assert!(
        response["text"]
            .as_str()
            .unwrap()
            .starts_with("Shop 1 is owned by Keeper 1, and Shop 2 is owned by Keeper 2")
    );
    assert_eq!(
        (&response["plain_sentences"], &response["violations"]),
        (&serde_json::json!([1]), &serde_json::json!([]))
    );
}

#[test]
fn the_planner_lists_its_best_plans_and_generation_takes_the_first() {
    let plans = sayso(Path::new("."), &["plan", "--facts", POTTER, "--count", "3", "--json"]).json_lines();
    assert!(plans.len() == 3 && plans[0]["probability"].as_f64() > plans[2]["probability"].as_f64());
    assert_eq!(generate(POTTER, &[])["plan"], plans[0]["plan"]);
}

#[test]
fn the_model_reads_shapes_and_each_phrase_has_its_span() {
    let respond = |[name, town, year, firm]: [&str; 4]| {
        let facts =
            format!("{name} | birthPlace | {town}; {name} | birthYear | {year}; {name} | employer | {firm}");
        let arguments = ["generate", "--json", "--inspect", "--facts", &facts, "--plan", "1 2 / 3"];
        sayso(&in_repository("."), &arguments).json_lines().remove(0)
    };
    let [ada, bo] =
        [["Ada Quill", "Łódź", "1961", "Tern Ltd"], ["Bo Lind", "Osaka", "1987", "Rook Mills"]].map(respond);
    let inputs = |response: &Value| {
        response["passes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|pass| pass["input"].to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(inputs(&ada), inputs(&bo));
    assert!(inputs(&ada)[1].contains("born") && inputs(&ada)[0].contains("place"), "{ada}");

    let text: Vec<char> = ada["text"].as_str().unwrap().chars().collect();
    let phrase = |worded: &Value| {
        let [start, end] = [0, 1].map(|end| worded["span"][end].as_u64().unwrap() as usize);
        text[start..end].iter().collect::<String>()
    };
    let phrases: Vec<String> = ada["wordings"].as_array().unwrap().iter().map(phrase).collect();
    assert_eq!(phrases, ["was born in Łódź", "in 1961", "works at Tern Ltd"]);
}
