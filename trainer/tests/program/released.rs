//! What the first release stored must open whole. See `tests/fixtures/released/README.md`.

use sayso::recipe::Recipe;
use serde_json::json;

use super::*;

const RELEASED: &str = "tests/fixtures/released";
const PUB: &str = "name[Łódź], eatType[pub], area[riverside]";
const MILL: &str = "Oak Mill | location | Devon; Oak Mill | owner | Bo Tern";

fn generate(folder: &Path, model: &str, facts: &str, options: &[&str]) -> Value {
    let arguments = [&["generate", "--json", "--model", model, "--facts", facts], options].concat();
    sayso(folder, &arguments).json_lines().remove(0)
}

fn assert_writes_the_pub(folder: &Path, model: &str) {
    for (plan, text) in
        [("1 2 / 3", "Łódź is a pub. It is by the river."), ("3 2 1", "By the river is a pub called Łódź.")]
    {
        assert_eq!(generate(folder, model, PUB, &["--plan", plan])["text"], text);
    }
}

#[test]
fn the_papers_bundles_write_their_released_texts() {
    let folder = in_repository(RELEASED);
    assert_writes_the_pub(&folder, "bundles/lstm");
    assert_eq!(generate(&folder, "bundles/lstm", PUB, &[])["text"], "Łódź is a pub by the river.");

    let planner = ["--model", "bundles/lstm", "--seq2seq-model", "bundles/planner", "--planner", "seq2seq"];
    let plans = sayso(&folder, &[&["plan", "--facts", PUB, "--count", "3"], &planner[..]].concat()).out;
    assert_eq!(plans, "1 2 / 3\n1 2 3\n3 2 1\n");

    for (options, text) in [
        (&["--plan", "1 / 2"][..], "Oak Mill is in Devon. It is owned by Bo Tern."),
        (&["--plan", "1 2", "--length-method", "decoding"], "Oak Mill is in Devon and is owned by Bo Tern."),
    ] {
        assert_eq!(generate(&folder, "bundles/transformer", MILL, options)["text"], text);
    }
}

#[test]
fn the_writers_bundles_say_each_value_where_the_plan_puts_it() {
    let folder = in_repository(RELEASED);
    let mill = format!("{MILL}; Oak Mill | product | oats");
    let boat = "name[Sanderling], harbour[Łeba], skipper[Bo Tern], cargo[wool]";
    let cases: [(&str, &str, &str, &[&[&str]]); 5] = [
        ("bundles/writer", &mill, "1 2 / 3", &[&["Oak Mill", "Devon", "Bo Tern"], &["oats"]]),
        ("bundles/writer", &mill, "3 / 1 / 2", &[&["Oak Mill", "oats"], &["Devon"], &["Bo Tern"]]),
        ("bundles/tuned-writer", boat, "1 2 3 / 4", &[&["Sanderling", "Łeba", "Bo Tern"], &["wool"]]),
        (
            "bundles/tuned-writer",
            boat,
            "1 4 / 2 / 3",
            &[&["Sanderling", "wool"], &["harbour", "Łeba"], &["skipper", "Bo Tern"]],
        ),
        ("bundles/tuned-writer", boat, "1 2 / 3 4", &[&["Sanderling", "Łeba"], &["Bo Tern", "wool"]]),
    ];
    for (model, facts, plan, values) in cases {
        let response = generate(&folder, model, facts, &["--plan", plan]);
        assert_eq!((&response["plan"], &response["violations"]), (&json!(plan), &json!([])), "{response}");
        let sentences: Vec<&str> = response["text"].as_str().unwrap().split(". ").collect();
        assert_eq!(sentences.len(), values.len(), "{response}");
        for (sentence, values) in sentences.iter().zip(values) {
            let places: Option<Vec<usize>> = values.iter().map(|value| sentence.find(value)).collect();
            assert!(places.is_some_and(|places| places.is_sorted()), "{response}");
        }
    }
    for (model, facts) in [("bundles/writer", MILL), ("bundles/tuned-writer", boat)] {
        let planned = generate(&folder, model, facts, &[]);
        assert!(planned["violations"] == json!([]) && planned["text"].as_str().unwrap().contains("Bo Tern"));
    }
}

#[test]
fn the_checkpoint_is_exported_and_resumed() {
    let scratch = copy_of(RELEASED);
    let folder = scratch.path();
    let exported = sayso(folder, &["export", "recipes/lstm.toml", "--run", "run"]).err;
    assert!(exported.contains("the weights of step 400"), "{exported}");
    assert_writes_the_pub(folder, "run/bundle");

    let resumed = sayso(folder, &["train", "recipes/lstm.toml", "--run", "run"]).err;
    assert!(resumed.contains("examples, step 400 of 750") && resumed.contains("step 750 of 750: train"));
    // The header and all 15 validations, of which the checkpoint held the first 8.
    assert_eq!(std::fs::read_to_string(folder.join("run/loss.csv")).unwrap().lines().count(), 16);
    sayso(folder, &["export", "recipes/lstm.toml", "--run", "run", "--force"]);
    assert_writes_the_pub(folder, "run/bundle");
}

#[test]
fn the_recipe_trains_its_model_again() {
    let scratch = copy_of(RELEASED);
    for step in ["train", "export"] {
        sayso(scratch.path(), &[step, "recipes/lstm.toml"]);
    }
    assert_writes_the_pub(scratch.path(), "runs/lstm/bundle");
}

#[test]
fn the_other_recipes_are_read() {
    for (file, name, epochs) in [
        ("planner.toml", "planner", 100),
        ("transformer.toml", "transformer", 300),
        ("writer.toml", "toy-writer", 80),
        ("shipped-writer.toml", "writer", 2),
        ("table/recipe.toml", "boats", 8),
    ] {
        let recipe = Recipe::load(&in_repository(RELEASED).join("recipes").join(file)).unwrap();
        assert_eq!((recipe.name.as_str(), recipe.training.epochs), (name, epochs));
    }
}

const RELEASED_LATER: &str = "tests/fixtures/released-85085e6";

#[test]
fn a_tuned_writer_of_format_3_keeps_its_taught_phrases_and_its_plans() {
    let folder = in_repository(RELEASED_LATER);
    // A value's form may differ, and a taught phrase may stand where the release had the field's own words.
    let plain = |text: &Value| {
        text.as_str()
            .unwrap()
            .to_lowercase()
            .replace([',', ' '], "")
            .replace("itspriceis18900usd", "itcanbeyoursfor$18900")
    };
    for line in std::fs::read_to_string(folder.join("texts.jsonl")).unwrap().lines() {
        let released: Value = serde_json::from_str(line).unwrap();
        let scratch = folder_with(&[("a.jsonl", &released["request"].to_string())]);
        let (requests, model) = (scratch.path().join("a.jsonl"), released["model"].as_str().unwrap());
        let response = sayso(&folder, &["generate", requests.to_str().unwrap(), "--json", "--model", model])
            .json_lines()
            .remove(0);
        assert_eq!(
            (&response["plan"], plain(&response["text"])),
            (&released["plan"], plain(&released["text"]))
        );
        assert!(
            response["violations"] == json!([]) && !response["text"].as_str().unwrap().contains("$ "),
            "{response}"
        );
    }
}

#[test]
fn a_phrasebook_folder_is_checked_and_packed_and_a_printed_style_keeps_its_units() {
    let scratch = copy_of(RELEASED_LATER);
    sayso(scratch.path(), &["phrasebook", "check", "phrasebook"]);
    sayso(scratch.path(), &["phrasebook", "pack", "phrasebook", "bundles/writer"]);
    let packed = std::fs::read(scratch.path().join("bundles/writer/phrasebook.txt")).unwrap();
    assert!(
        packed == std::fs::read(in_repository(RELEASED_LATER).join("bundles/writer/phrasebook.txt")).unwrap()
    );
    for (style, phrases) in
        [("style.toml", [" m long", " USD"]), ("recipes/table/style.toml", [" metres", "yours for $"])]
    {
        let out = sayso(scratch.path(), &["generate", "sources/boats.csv", "--style", style]).out;
        assert!(
            out.lines().all(|text| phrases.iter().all(|phrase| text.matches(phrase).count() == 1)),
            "{out}"
        );
        assert!(!out.contains(" m m") && !out.contains("$ "), "{out}");
    }
}
