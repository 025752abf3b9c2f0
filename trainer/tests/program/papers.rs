use std::fs;

use serde_json::json;

use super::*;

const PUB: &str = "name[The Kiln], eatType[pub], food[Indian], area[riverside]";
const AIRPORT: &str =
    "Moor Airport | location | Łódź; Łódź | country | Poland; Moor Airport | runwayLength | 2100";

fn generate(model: &str, facts: &str, options: &[&str]) -> Value {
    let arguments = [&["generate", "--json", "--model", model, "--facts", facts], options].concat();
    sayso(Path::new("."), &arguments).json_lines().remove(0)
}

#[test]
fn each_model_heeds_as_much_of_the_plan_as_it_is_told() {
    let text = |model, facts, plan| generate(model, facts, &["--plan", plan])["text"].clone();
    assert_eq!(text("lstm-plain", PUB, "1 2 3 4"), text("lstm-plain", PUB, "1 3 / 4 2"));
    assert_eq!(text("lstm-sentence", PUB, "1 2 3 / 4"), text("lstm-sentence", PUB, "3 2 1 / 4"));
    assert_ne!(text("lstm-sentence", PUB, "1 2 3 / 4"), text("lstm-sentence", PUB, "1 2 3 4"));
    assert_eq!(text("transformer-plain", AIRPORT, "1 2 3"), text("transformer-plain", AIRPORT, "3 / <1 / 2"));
    for plan in ["1 2 / 3", "3 1 2", "3 / 1 / 2"] {
        let response = generate("transformer-aligned", AIRPORT, &["--plan", plan]);
        // It may leave a subject to be understood, as in "The runway length is 2100."
        let is_understood = |violation: &Value| {
            violation["message"].as_str().unwrap().starts_with("“Moor Airport” is not named")
        };
        assert!(response["violations"].as_array().unwrap().iter().all(is_understood), "{response}");
    }
}

#[test]
fn a_length_in_the_input_stretches_the_text() {
    let words = |options: &[&str]| {
        generate("transformer-aligned", AIRPORT, &[&["--plan", "1 2 / 3"], options].concat())["words"]
            .as_u64()
            .unwrap()
    };
    let longer = words(&[]) + 2;
    assert_eq!(words(&["--words", &longer.to_string()]), longer);
    let arguments =
        ["generate", "--model", "transformer-plain", "--facts", AIRPORT, "--length-method", "input"];
    assert_refused(Path::new("."), &arguments, "read a length");
}

#[test]
fn lengs_tables_leave_out_the_overlap() {
    let scratch = copy_of("tests/fixtures");
    let folder = scratch.path();
    let mills = fs::read_to_string(folder.join("mills.xml")).unwrap();
    for (path, text) in [
        ("webnlg_challenge_2017/test/testdata_with_lex.xml", mills.clone()),
        ("release_v3.0/en/train/a.xml", mills.replace("Fife", "Skye").replace("owner", "keeper")),
        ("release_v3.0/en/dev/a.xml", mills.replace("_Mill", "_Farm")),
    ] {
        let path = folder.join("data/webnlg-dataset-master").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let ran = sayso(folder, &["evaluate", "--table", "leng-4"]);
    assert!(ran.err.contains("left out 1 of 2 inputs") && ran.out.contains("(1 inputs)"), "{}", ran.err);
    assert!(
        ran.out.lines().any(|line| line.contains("length in the input (paper)") && line.contains("8.11"))
    );
}

#[test]
fn the_seq2seq_planner_gives_distinct_whole_plans_for_any_slots() {
    for (facts, count) in [(PUB, 4), ("near[The Mill], familyFriendly[no]", 2), ("food[French]", 1)] {
        let listed =
            sayso(Path::new("."), &["plan", "--planner", "seq2seq", "--count", "20", "--facts", facts]).out;
        let plans: std::collections::BTreeSet<&str> = listed.lines().collect();
        assert_eq!(plans.len(), [1, 4, 0, 20][count - 1]);
        for plan in plans {
            assert_eq!(shared::plan::Plan::parse(plan, count).unwrap().steps().count(), count, "{plan}");
        }
    }
    assert_refused(
        Path::new("."),
        &["plan", "--planner", "seq2seq", "--facts", AIRPORT],
        "only restaurant records",
    );
    assert_refused(Path::new("."), &["generate", "--model", "seq2seq-planner", "--facts", PUB], "a planner");
}

#[test]
fn a_tiny_transformer_learns_from_a_denoised_corpus() {
    let scratch = copy_of("tests/fixtures");
    let folder = scratch.path();
    let corpus = fs::read_to_string(folder.join("mills.xml")).unwrap();
    fs::write(folder.join("mills.xml"), corpus.replace("Moss.</lex>", "Moss. Times were hard.</lex>"))
        .unwrap();
    let recipe = "format = 1\nname = 'mills'\n\
        model = { kind = 'transformer', notation = 'brackets', size = { width = 32, heads = 4, feed_forward = 64, layers = 1 } }\n\
        data = { train = ['mills.xml'], dev = ['mills.xml'], category = 'mill', denoise = true }\n\
        training = { optimizer = 'muon', epochs = 300, warmup_steps = 10, learning_rate = 0.01 }";
    fs::write(folder.join("mills.toml"), recipe).unwrap();
    assert!(sayso(folder, &["train", "mills.toml"]).err.contains("and 2 sentences without a fact"));
    sayso(folder, &["export", "mills.toml"]);
    let facts = "Oak Mill | location | Devon; Oak Mill | owner | Bo Tern";
    let text =
        sayso(folder, &["generate", "--model", "runs/mills/bundle", "--facts", facts, "--plan", "1 / 2"]).out;
    assert_eq!(text, "Oak Mill is in Devon. It is owned by Bo Tern.\n");

    let cut = generate(
        folder.join("runs/mills/bundle").to_str().unwrap(),
        facts,
        &["--words", "3", "--length-method", "decoding", "--beam", "1"],
    );
    assert_eq!((&cut["text"], &cut["violations"][0]["kind"]), (&json!("Oak Mill is"), &json!("missing")));
    let scores = sayso(
        folder,
        &["evaluate", "mills.xml", "--model", "runs/mills/bundle", "--predicted-length", "none", "--json"],
    );
    assert!(scores.json_lines()[0]["length_mse"].as_f64().unwrap() < 2.0, "{}", scores.out);
    assert_refused(
        folder,
        &["generate", "--facts", facts, "--length-method", "input"],
        "choose a length method",
    );
}

#[test]
fn a_table_is_rebuilt_from_a_data_folder() {
    let scratch = copy_of("tests/fixtures");
    let folder = scratch.path();
    assert_refused(folder, &["evaluate", "--table", "mehta-4"], "needs its corpus unpacked in data");
    fs::create_dir_all(folder.join("data/e2e-dataset")).unwrap();
    fs::copy(folder.join("restaurants.csv"), folder.join("data/e2e-dataset/testset_w_refs.csv")).unwrap();
    let table =
        sayso(folder, &["evaluate", "--table", "mehta-4", "--limit", "2", "--json"]).json_lines().remove(0);
    let [single, all] = [&table["rows"][4], &table["rows"][5]];
    assert_eq!((&single["system"], &single["paper"]["bleu"]), (&json!("top frequent"), &json!(30.0)));
    assert_eq!((&all["references"], &all["ours"]["slot_error_rate"]["score"]), (&json!("all"), &json!(0.0)));

    let text = sayso(folder, &["evaluate", "--table", "mehta-3", "--limit", "1"]).out;
    assert!(
        text.lines().any(|line| line.contains("sentence identifiers (paper)") && line.contains("| 27 ")),
        "{text}"
    );
}

#[test]
fn scorer_files_score_as_the_evaluation_did() {
    let scratch = copy_of("tests/fixtures");
    let folder = scratch.path();
    let arguments = ["evaluate", "mills.xml", "--scorer-files", "out", "--json"];
    let evaluated = sayso(folder, &arguments).json_lines().remove(0);
    let scored =
        sayso(folder, &["score", "out/hypothesis", "--refs", "mills.xml", "--json"]).json_lines().remove(0);
    for metric in ["bleu", "chrf", "nist", "meteor", "rouge_l", "cider"] {
        assert!(scored[metric].as_f64().unwrap() > 0.0 && scored[metric] == evaluated[metric], "{metric}");
        assert!(scored["intervals"][metric][1].is_f64() && scored["signatures"][metric].is_string());
    }
    assert_refused(folder, &arguments, "already exists");
}
