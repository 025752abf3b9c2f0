use std::fs;

use candle_core::{DType, Device, Tensor};
use candle_nn::{VarBuilder, VarMap};
use candle_transformers::models::debertav2::DebertaV2SeqClassificationModel;
use sayso::evaluation::judge::{DEFAULT_MODEL, Judge};
use serde_json::json;

use super::*;

/// Writes a DeBERTa with random weights, and this bias on contradiction, entailment and neutral.
fn write_toy_judge(folder: &Path, bias: [f32; 3]) {
    let config = json!({
        "vocab_size": 4, "hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2,
        "intermediate_size": 8, "hidden_act": "gelu", "hidden_dropout_prob": 0.0,
        "attention_probs_dropout_prob": 0.0, "max_position_embeddings": 64, "type_vocab_size": 0,
        "initializer_range": 0.02, "layer_norm_eps": 1e-7, "relative_attention": true,
        "max_relative_positions": -1, "position_biased_input": false, "pos_att_type": ["p2c", "c2p"],
        "position_buckets": 8, "share_att_key": true, "pooler_dropout": 0.0, "pooler_hidden_act": "gelu",
        "pooler_hidden_size": 8, "id2label": { "0": "contradiction", "1": "entailment", "2": "neutral" },
    });
    let tokenizer = json!({
        "pre_tokenizer": { "type": "Whitespace" },
        "model": { "type": "WordLevel", "vocab": { "?": 0, "a": 1, "b": 2, "c": 3 }, "unk_token": "?" },
    });
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("config.json"), config.to_string()).unwrap();
    fs::write(folder.join("tokenizer.json"), tokenizer.to_string()).unwrap();
    let mut weights = VarMap::new();
    let builder = VarBuilder::from_varmap(&weights, DType::F32, &Device::Cpu).pp("deberta");
    DebertaV2SeqClassificationModel::load(builder, &serde_json::from_value(config).unwrap(), None).unwrap();
    weights.set_one("classifier.bias", Tensor::new(&bias, &Device::Cpu).unwrap()).unwrap();
    weights.save(folder.join("model.safetensors")).unwrap();
}

fn largest_difference(a: &[Vec<f32>], b: &[Vec<f32>]) -> f32 {
    assert_eq!(a.concat().len(), b.concat().len());
    a.concat().iter().zip(b.concat()).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap()
}

#[test]
fn the_judge_is_asked_about_each_fact() {
    let scratch = copy_of("tests/fixtures");
    let folder = scratch.path();
    write_toy_judge(&folder.join("believer"), [0.0, 1e3, 0.0]);
    write_toy_judge(&folder.join("doubter"), [0.0, 0.0, 1e3]);
    let judged = |corpus: &str, model: &str, judge: &str| {
        let outputs = format!("{model}-{judge}.jsonl");
        let model = format!("released/bundles/{model}");
        let options = ["--judge", "--judge-model", judge, "--outputs", &outputs, "--json"];
        let ran = sayso(folder, &[&["evaluate", corpus, "--model", &model], &options[..]].concat());
        let outputs = fs::read_to_string(folder.join(outputs)).unwrap();
        let first: Value = serde_json::from_str(outputs.lines().next().unwrap()).unwrap();
        let mut refused: Vec<String> = serde_json::from_value(first["not_entailed"].clone()).unwrap();
        refused.sort();
        (ran.json_lines()[0]["facts_entailed"].as_f64().unwrap(), refused.join(" "))
    };
    assert_eq!(judged("mills.xml", "transformer", "believer"), (100.0, String::new()));
    assert_eq!(
        judged("mills.xml", "transformer", "doubter"),
        (0.0, "The location of Ash Mill is Kent. The owner of Ash Mill is Jan Moss.".to_owned())
    );
    assert_eq!(
        judged("restaurants.csv", "lstm", "doubter"),
        (0.0, "The area of Ember is riverside. The eat type of Ember is pub.".to_owned())
    );
}

#[test]
fn a_batch_changes_no_logit_and_a_long_text_is_not_cut() {
    let scratch = tempfile::tempdir().unwrap();
    write_toy_judge(scratch.path(), [0.0; 3]);
    let judge = Judge::load(scratch.path().to_str().unwrap()).unwrap();
    let pairs = [("a b c a b c a b", "c c"), ("b", "a"), ("c a a", "b b")];
    let alone = pairs.map(|pair| judge.logits(&[pair]).unwrap().remove(0));
    assert!(largest_difference(&judge.logits(&pairs).unwrap(), &alone) < 1e-3);
    assert_ne!(alone[0], alone[1]);
    assert!(judge.logits(&[(&"a ".repeat(64), "b")]).unwrap_err().to_string().contains("reads 64 tokens"));
}

#[test]
#[ignore = "downloads the judge, 570 MB"]
fn the_judge_gives_pythons_logits() {
    #[derive(serde::Deserialize)]
    struct Case {
        premise: String,
        hypothesis: String,
        logits: Vec<f32>,
    }
    let file = fs::read(in_repository("tests/fixtures/judge-logits.json")).unwrap();
    let cases: Vec<Case> = serde_json::from_slice(&file).unwrap();
    let pairs: Vec<(&str, &str)> = cases.iter().map(|case| (&*case.premise, &*case.hypothesis)).collect();
    let ours = Judge::load(DEFAULT_MODEL).unwrap().logits(&pairs).unwrap();
    let theirs: Vec<Vec<f32>> = cases.iter().map(|case| case.logits.clone()).collect();
    let difference = largest_difference(&ours, &theirs);
    println!("largest difference in a logit: {difference:.1e}");
    assert!(difference < 1e-3);
}
