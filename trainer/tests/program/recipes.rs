use std::fs;

use sayso::recipe::Recipe;

use super::*;

#[test]
fn each_shipped_recipe_reads_only_what_its_notes_say_to_get() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let listed = sayso(folder, &["recipe"]).out;
    assert_eq!(listed.lines().count(), fs::read_dir(in_repository("trainer/recipes")).unwrap().count());
    for name in listed.lines().filter_map(|line| line.split(' ').next()) {
        let printed = sayso(folder, &["recipe", name]);
        let Recipe { name: own_name, data, .. } = Recipe::parse(&printed.out).unwrap();
        assert!(own_name == name && !printed.out.contains(".."), "{name}");
        let needed: Vec<&str> = printed.err.lines().filter_map(|line| line.split(' ').nth(2)).collect();
        let teacher = data.teacher.map(PathBuf::from);
        for path in data.train.iter().chain(&data.dev).chain(&data.phrasebook).chain(&teacher) {
            assert!(needed.iter().any(|folder| path.starts_with(folder)), "{name}: {}", path.display());
        }
    }
    assert_refused(folder, &["recipe", "lstm"], "lstm-position");

    sayso(folder, &["phrasebook", "copy", "phrasebook"]);
    let [copied, own] = [folder.join("phrasebook"), in_repository("phrasebook")];
    assert!(site::read_folder(&copied).unwrap() == site::read_folder(&own).unwrap());
    assert!(!sayso(folder, &["recipe", "writer"]).err.contains("phrasebook"));
    assert_refused(folder, &["phrasebook", "copy", "phrasebook"], "already exists");
}

#[test]
fn a_class_trains_two_models_that_differ_in_their_identifiers_and_compares_them() {
    let corpus = fs::read_to_string(in_repository("tests/fixtures/restaurants.csv")).unwrap();
    let files = ["trainset", "devset", "testset_w_refs"].map(|file| format!("data/e2e-dataset/{file}.csv"));
    let scratch = folder_with(&files.each_ref().map(|file| (file.as_str(), corpus.as_str())));
    let folder = scratch.path();
    let [sentence, position] = ["short-sentence", "short-position"].map(|name| {
        let recipe = sayso(folder, &["recipe", name]).out;
        // In so small a corpus, every word is rare.
        fs::write(folder.join("recipe.toml"), recipe.replace("min_word_count = 8", "")).unwrap();
        sayso(folder, &["train", "recipe.toml"]);
        let [run, bundle] = [format!("runs/{name}"), format!("runs/{name}/bundle")];
        let refused = |model, cause| {
            assert_refused(folder, &["generate", "--model", model, "--facts", "name[Kiln]"], cause)
        };
        refused(&run, "sayso export");
        refused(&bundle, "sayso export");
        sayso(folder, &["export", "recipe.toml"]);
        refused(&run, &format!("its model is {}", Path::new(&run).join("bundle").display()));
        recipe
    });
    let differing = sentence.lines().zip(position.lines()).filter(|(a, b)| a != b);
    let keys: Vec<&str> = differing.filter_map(|(line, _)| line.split(' ').next()).collect();
    assert_eq!((keys, sentence.lines().count()), (vec!["name", "identifiers"], position.lines().count()));

    let models = ["runs/short-position/bundle", "runs/short-sentence/bundle", "lstm-plain"];
    let options = models.map(|model| ["--model", model]).concat();
    let arguments = [&["evaluate", "--table", "mehta-3", "--limit", "1", "--json"], &options[..]].concat();
    let table = sayso(folder, &arguments).json_lines().remove(0);
    let rows = table["rows"].as_array().unwrap().iter().filter(|row| row["references"] == "single");
    let rows: Vec<_> =
        rows.map(|row| (row["model"].as_str().unwrap(), row["paper"]["slot_error_rate"].as_f64())).collect();
    assert_eq!(rows, [(models[0], Some(7.0)), (models[1], Some(27.0)), (models[2], None)]);
    let text = sayso(folder, &["evaluate", "--table", "mehta-3", "--limit", "1", "--model", models[1]]).out;
    let labels = ["sentence identifiers (paper)".to_owned(), format!("sentence identifiers: {}", models[1])];
    assert!(labels.iter().all(|label| text.contains(label)) && !text.contains("slot identifiers"), "{text}");
    assert_refused(folder, &["evaluate", "--table", "leng-3", "--model", models[0]], "no row for");
    assert_refused(folder, &[&["evaluate", &files[1]], &options[..]].concat(), "only --table");
}
