use std::{fs, process::Stdio, time::Duration};

use super::*;

#[test]
fn a_tiny_model_goes_from_corpus_to_text() {
    let scratch = copy_of("tests/fixtures");
    let folder = scratch.path();
    assert_refused(folder, &["export", "tiny-lstm.toml"], "run `sayso train` first");
    for step in ["prepare", "train", "export"] {
        sayso(folder, &[step, "tiny-lstm.toml"]);
    }
    assert_eq!(fs::read_to_string(folder.join("runs/tiny/loss.csv")).unwrap().lines().count(), 16);
    assert!(fs::read_to_string(folder.join("runs/tiny/loss.svg")).unwrap().contains("<polyline"));

    for model in ["runs/tiny/bundle", "runs/tiny/bundle-f32"] {
        for (plan, expected) in [
            ("1 2 / 3", "Łódź is a pub. It is by the river.\n"),
            ("3 2 1", "By the river is a pub called Łódź.\n"),
        ] {
            let facts = "name[Łódź], eatType[pub], area[riverside]";
            assert_eq!(
                sayso(folder, &["generate", "--model", model, "--facts", facts, "--plan", plan]).out,
                expected
            );
        }
    }
    let scores = sayso(
        folder,
        &["evaluate", "restaurants.csv", "--model", "runs/tiny/bundle", "--plans", "references", "--json"],
    );
    assert_eq!(scores.json_lines()[0]["slot_error_rate"], 0.0);
    assert_eq!(scores.json_lines()[0]["slots"], 46);

    assert_refused(folder, &["export", "tiny-lstm.toml"], "add --force");
    assert_refused(folder, &["export", "tiny-lstm.toml", "--force", "--out", "."], "no part of a bundle");
    sayso(folder, &["export", "tiny-lstm.toml", "--force"]);

    // One epoch from the quantized bundle is enough, because it starts where the first run ended.
    let recipe = fs::read_to_string(folder.join("tiny-lstm.toml")).unwrap();
    let recipe = recipe
        .replace("name = \"tiny\"", "name = \"more\"\nfrom = \"runs/tiny/bundle\"")
        .replace("epochs = 250", "epochs = 1");
    fs::write(folder.join("more.toml"), recipe).unwrap();
    assert!(sayso(folder, &["train", "more.toml"]).err.contains("best dev loss 0.0"));
    assert_refused(folder, &["train", "more.toml", "--run", "runs/tiny"], "another recipe");
}

#[test]
fn a_killed_run_resumes_to_the_same_result() {
    let scratch = copy_of("tests/fixtures");
    let folder = scratch.path();
    sayso(folder, &["train", "tiny-lstm.toml", "--run", "whole"]);
    let arguments = ["train", "tiny-lstm.toml", "--run", "killed"];
    let mut child = command(folder, &arguments).stderr(Stdio::null()).spawn().unwrap();
    while !folder.join("killed/checkpoint.safetensors").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = sayso(folder, &arguments).err;
    assert!(!resumed.contains("step 0 of") && resumed.contains("step 750 of 750: train loss"), "{resumed}");
    for file in ["checkpoint.safetensors", "best.safetensors", "loss.csv"] {
        assert!(
            fs::read(folder.join("whole").join(file)).unwrap()
                == fs::read(folder.join("killed").join(file)).unwrap(),
            "{file}"
        );
    }
}

#[test]
fn the_writer_fine_tunes_from_its_quantized_bundle() {
    let scratch = copy_of("tests/fixtures");
    let folder = scratch.path();
    let recipe = "format = 1\nname = 'mills'\nfrom = 'writer'\nmodel = { kind = 'writer' }\n\
        data = { train = ['mills.xml'], dev = ['mills.xml'], recombine = 0.5, invent = 0.5 }\n\
        training = { epochs = 3, batch_size = 8, warmup_steps = 1, learning_rate = 5e-4 }";
    fs::write(folder.join("mills.toml"), recipe).unwrap();
    // From random weights the loss would be about 9.
    assert!(sayso(folder, &["train", "mills.toml"]).err.contains("best dev loss 0."));
    sayso(folder, &["export", "mills.toml"]);
    let facts = "Oak Mill | location | Devon; Oak Mill | owner | Bo Tern";
    let text =
        sayso(folder, &["generate", "--model", "runs/mills/bundle", "--facts", facts, "--plan", "1 / 2"]).out;
    assert!(text.starts_with("Oak Mill is") && text.ends_with(" Bo Tern.\n"), "{text}");
    assert!(
        fs::read_to_string(folder.join("runs/mills/bundle/manifest.json"))
            .unwrap()
            .contains("CC BY-NC-SA 4.0")
    );
}
