//! Whole texts, so that every change to the English is a diff to read. `INSTA_UPDATE=always` renews them.

use super::*;

#[test]
fn the_writers_texts_are_those_that_were_read() {
    let folder = in_repository("tests/snapshots/inputs");
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(in_repository("tests/snapshots/texts"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    for name in site::read_folder(&folder).unwrap().into_keys().filter(|name| !name.ends_with(".toml")) {
        let stem = name.split('.').next().unwrap();
        let style = format!("{stem}.toml");
        let styled = if folder.join(&style).exists() { vec!["--style", &style] } else { Vec::new() };
        let ran = sayso(&folder, &[&["generate", &name, "--today", "2027-01-01"], &styled[..]].concat());
        insta::assert_snapshot!(stem, ran.out + &ran.err);
    }
}
