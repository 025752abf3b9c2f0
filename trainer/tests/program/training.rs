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
fn snapshots_and_samples_show_it_learn_and_change_no_weight() {
    let scratch = copy_of("tests/fixtures");
    let folder = scratch.path();
    let recipe = fs::read_to_string(folder.join("tiny-lstm.toml")).unwrap();
    fs::write(folder.join("watched.toml"), format!("{recipe}snapshots = [0, 700]")).unwrap();
    let log = sayso(folder, &["train", "watched.toml", "--run", "watched"]).err;
    assert_eq!(log.matches("\n  sample: ").count(), 15, "{log}");
    let text = |step: &str| {
        let (model, facts) =
            (format!("watched/snapshots/step-{step}"), "name[Ash], eatType[pub], area[riverside]");
        sayso(folder, &["generate", "--model", &model, "--facts", facts, "--plan", "1 2 / 3"]).out
    };
    assert!(text("700") == "Ash is a pub. It is by the river.\n" && text("0") != text("700"));
    sayso(folder, &["train", "tiny-lstm.toml", "--run", "plain"]);
    let weights = |run: &str| fs::read(folder.join(run).join("best.safetensors")).unwrap();
    assert!(weights("watched") == weights("plain"));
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

/// The fixtures, with a recipe `short.toml` that starts from the bundle `start` and has been trained.
fn short_run() -> tempfile::TempDir {
    let scratch = copy_of("tests/fixtures");
    let folder = scratch.path();
    fs::rename(folder.join("released/bundles/lstm"), folder.join("start")).unwrap();
    fs::copy(folder.join("restaurants.csv"), folder.join("dev.csv")).unwrap();
    let recipe = "format = 1\nname = 'short'\nfrom = 'start'\n\
        model = { kind = 'lstm', identifiers = 'sentence-and-slot' }\n\
        data = { train = ['restaurants.csv'], dev = ['dev.csv'] }\n\
        training = { epochs = 2 }";
    fs::write(folder.join("short.toml"), recipe).unwrap();
    sayso(folder, &["train", "short.toml"]);
    scratch
}

#[test]
fn a_changed_recipe_never_gets_the_old_weights() {
    let scratch = short_run();
    let folder = scratch.path();
    for (file, from, to, key) in [
        ("restaurants.csv", "Ember is a pub by", "Ember is a pub. It is by", "data.train"),
        ("dev.csv", "Ember is a pub by", "Ember is a pub. It is by", "data.dev"),
        ("short.toml", "train = [", "train = ['dev.csv', ", "data.train"),
        ("short.toml", "data = {", "data = { limit = 3,", "data.limit"),
        ("start/manifest.json", "\"name\": \"lstm\"", "\"name\": \"other\"", "from"),
    ] {
        let before = fs::read_to_string(folder.join(file)).unwrap();
        fs::write(folder.join(file), before.replace(from, to)).unwrap();
        for step in ["train", "export"] {
            assert_refused(folder, &[step, "short.toml"], &format!("`{key}` has changed"));
        }
        fs::write(folder.join(file), before).unwrap();
    }

    // The same content under other names is the same run.
    for (from, to) in [("dev.csv", "held-out.csv"), ("start", "first")] {
        fs::rename(folder.join(from), folder.join(to)).unwrap();
        let recipe = fs::read_to_string(folder.join("short.toml")).unwrap();
        fs::write(folder.join("short.toml"), recipe.replace(from, to)).unwrap();
    }
    sayso(folder, &["export", "short.toml"]);
}

#[test]
fn damaged_weights_are_refused() {
    let scratch = short_run();
    let folder = scratch.path();
    for (file, step) in [("best.safetensors", "export"), ("checkpoint.safetensors", "train")] {
        let path = folder.join("runs/short").join(file);
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle..][..4096].fill(0);
        fs::write(&path, bytes).unwrap();
        assert_refused(folder, &[step, "short.toml"], &format!("{file}: it is damaged"));
    }
    assert!(!folder.join("runs/short/bundle").exists());
}

#[cfg(unix)]
#[test]
fn a_run_is_locked_ctrl_c_saves_and_a_full_disk_leaves_what_was_there() {
    use std::io::{BufRead, BufReader};

    let scratch = copy_of("tests/fixtures");
    let folder = scratch.path();
    let recipe = fs::read_to_string(folder.join("tiny-lstm.toml")).unwrap();
    fs::write(folder.join("long.toml"), recipe.replace("epochs = 250", "epochs = 1000000")).unwrap();
    let mut child = command(folder, &["train", "long.toml"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.contains("train loss")).unwrap();
    let second = ["train", "prepare"].map(|step| try_sayso(folder, &[step, "tiny-lstm.toml"]));
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let last = lines.last().unwrap();
    assert!(child.wait().unwrap().code() == Some(130) && last.starts_with("saved at step "), "{last}");
    assert!(second.iter().all(|ran| !ran.succeeded && ran.err.contains("another sayso is using")));
    sayso(folder, &["export", "long.toml"]);

    // A limit on a file's size fails a write as a full disk does.
    let contents = || site::read_folder(&folder.join("runs/tiny")).unwrap();
    let before = contents();
    for arguments in ["train long.toml", "export long.toml --force"] {
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {arguments}");
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_sayso")])
            .current_dir(folder)
            .output()
            .unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        let step = last.split([' ', ';']).nth(3).unwrap();
        assert!(
            err.contains("cannot write")
                && (arguments.starts_with("export") || err.contains(&format!("step {step} of"))),
            "{err}"
        );
        assert!(contents() == before, "{arguments}");
    }
}

#[test]
fn a_table_becomes_a_model_in_its_own_style() {
    let scratch = copy_of("examples");
    let folder = scratch.path();
    let table = fs::read_to_string(folder.join("tents.csv")).unwrap();
    fs::write(
        folder.join("few.csv"),
        table.lines().take(21).map(|line| format!("{line}\n")).collect::<String>(),
    )
    .unwrap();
    let ran = sayso(folder, &["train", "few.csv"]);
    assert!(ran.err.contains("few.csv, line 18: a fact is not found in its text: price["), "{}", ran.err);
    let bleu = |line: usize| {
        ran.out.lines().nth(line).unwrap().split_whitespace().nth(1).unwrap().parse::<f64>().unwrap()
    };
    assert!(bleu(2) > bleu(1) + 5.0 && ran.out.trim_end().ends_with("100.0%"), "{}", ran.out);
    let manifest = fs::read_to_string(folder.join("runs/few/bundle/manifest.json")).unwrap();
    assert!(manifest.contains("Rel2Text") && !manifest.contains("CC BY"), "{manifest}");
    let text =
        sayso(folder, &["generate", "--model", "runs/few/bundle", "--facts", "Ada | birthPlace | Leeds"]).out;
    assert!(text.contains("born"), "{text}");

    assert_refused(folder, &["train", "few.csv"], "add --force");
    assert_refused(folder, &["train", "tents.csv", "--run", "runs/few", "--force"], "other rows");
    fs::write(folder.join("bare.csv"), "name,price\nAsh,3").unwrap();
    assert_refused(folder, &["train", "bare.csv"], "no example texts");
}

#[test]
fn a_styles_own_words_are_no_addition_to_a_tables_texts() {
    let row = |number: usize| {
        let (name, charge) = (format!("Zed {}x", char::from(b'A' + number as u8)), 2000 + 50 * number);
        format!("{name},{charge},{name} has a {charge} mAh battery.\n")
    };
    let table = format!("name,battery,text\n{}", (0..12).map(row).collect::<String>());
    let style = "[columns.battery]\nsay = \"has a {} mAh battery\"\n";
    let scratch = folder_with(&[("phones.csv", &table), ("phones.toml", style)]);
    let ran = sayso(scratch.path(), &["train", "phones.csv", "--style", "phones.toml"]);
    let said = ran.out + &ran.err;
    assert!(
        !said.contains("left out")
            && said.lines().any(|line| line.contains("next:") && line.contains("--style")),
        "{said}"
    );
}
