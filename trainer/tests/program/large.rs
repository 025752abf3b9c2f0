//! Tables of many rows or many columns.

use std::fs;

use super::*;

/// More rows than one chunk, of a few shapes, with a bad one among them.
fn towns(folder: &Path) {
    let row = |number: usize| {
        let name = ["Velm", "Great Orby", "Isle of Harnau"][number % 3];
        let wards = if number.is_multiple_of(7) { String::new() } else { (number % 12).to_string() };
        format!("{name} {number},{},{wards}\n", number * 37 % 9000)
    };
    let rows: String =
        (0..2500).map(|number| if number == 1500 { ",4,4\n".into() } else { row(number) }).collect();
    fs::write(folder.join("towns.csv"), format!("name,population,wards\n{rows}")).unwrap();
    let style = "subject = 'name'\nvariety = true\nplan = [['population', 'place'], ['wards']]\n[columns]\n\
        place.rank = 'population'\nwards.say = ['has {} wards', 'is divided into {} wards']\n\
        [texts.short]\ncharacters = 110\noptional = ['wards', 'place']";
    fs::write(folder.join("towns.toml"), style).unwrap();
}

const GENERATE: [&str; 4] = ["generate", "towns.csv", "--style", "towns.toml"];

#[test]
fn the_number_of_threads_changes_no_byte() {
    let folder = tempfile::tempdir().unwrap();
    towns(folder.path());
    let [one, five] = ["1", "5"].map(|threads| {
        let output =
            command(folder.path(), &GENERATE).arg("--json").env("RAYON_NUM_THREADS", threads).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    });
    assert_eq!(one.lines().count(), 2500);
    assert!(one == five, "{:?}", one.lines().zip(five.lines()).find(|(a, b)| a != b));
    let last: Value = serde_json::from_str(one.lines().last().unwrap()).unwrap();
    assert!(last["text"].as_str().unwrap().contains("the 734th-smallest among the 2,500 towns"), "{last}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_costs_no_row() {
    let folder = tempfile::tempdir().unwrap();
    towns(folder.path());
    let full = fs::File::create("/dev/full").unwrap();
    let output = command(folder.path(), &GENERATE).stderr(full).output().unwrap();
    assert_eq!(
        (output.status.code(), String::from_utf8(output.stdout).unwrap().lines().count()),
        (Some(1), 2500)
    );
}

#[test]
fn a_wide_table_takes_a_plan_as_it_takes_a_styles() {
    let folder = tempfile::tempdir().unwrap();
    let line = |first: &str, cell: &dyn Fn(usize) -> String| {
        [first.to_owned()].into_iter().chain((1..2000).map(cell)).collect::<Vec<_>>().join(",") + "\n"
    };
    let header = line("name", &|column| format!("part {column} weight"));
    let rows: String =
        (1..4).map(|row| line(&format!("Crate {row}"), &|column| (row * column + 1).to_string())).collect();
    fs::write(folder.path().join("a.csv"), header + &rows).unwrap();
    fs::write(
        folder.path().join("a.toml"),
        "known = false\nplan = [['name', 'part 2 weight'], ['part 1 weight']]",
    )
    .unwrap();
    let planned = sayso(folder.path(), &["generate", "a.csv", "--json", "--plan", "1 3 / 2"]).out;
    assert_eq!(planned, sayso(folder.path(), &["generate", "a.csv", "--json", "--style", "a.toml"]).out);

    let style = sayso(folder.path(), &["style", "a.csv"]);
    assert!(style.out.contains("[columns.\"part 1999 weight\"]"));
    assert!(style.err.contains("more, which `sayso style` lists") && style.err.len() < 2000, "{}", style.err);
}
