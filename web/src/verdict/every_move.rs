//! Makes every single move and flip, and takes every length, on every example.
//!
//! The writer's texts are snapshots. `INSTA_UPDATE=always` renews them, and their diff is there to be read.

use std::path::Path;

use indexmap::IndexMap;
use shared::{
    generate::{Generator, Request},
    runtime::{backend::Cpu, bundle::Bundle},
};

use super::*;
use crate::{
    board::{Chip, Row},
    site::Example,
};

/// The words by which a reader would find the values that texts do not copy, by their fields.
const CUES: [(&str, &[&str]); 10] = [
    ("familyFriendly", &["famil", "child", "kid"]),
    ("customer rating", &["5", "five"]),
    ("area", &["river"]),
    ("priceRange", &["cheap", "low"]),
    ("runwayLength", &["450"]),
    ("foldable", &["fold"]),
    ("frost expected", &["frost"]),
    ("birthDate", &["1961"]),
    ("discovered", &["1987"]),
    ("country", &["poland", "polish", "spain", "spanish"]),
];

fn load(name: &str) -> (Model, Generator) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../public/models").join(name);
    let bundle = Bundle::read(|file| std::fs::read(folder.join(file))).unwrap();
    (Model { name: name.to_owned(), manifest: bundle.manifest().clone() }, Generator::new(&bundle).unwrap())
}

/// The board, and each other that one drop, cut, join or flip makes of it.
fn moves(board: &Board) -> Vec<Board> {
    let mut all: IndexMap<String, Board> = IndexMap::new();
    let mut add = |change: &dyn Fn(&mut Board)| {
        let mut moved = board.clone();
        change(&mut moved);
        all.entry(moved.plan()).or_insert(moved);
    };
    add(&|_| ());
    for &Chip { id, .. } in board.chips() {
        for row in (0..=board.sentence_count()).map(Row::Sentence).chain([Row::Unsaid]) {
            let places = board.ids_in(row).into_iter().map(Some).chain([None]);
            places.for_each(|before| add(&|board| board.place(id, row, before)));
        }
        add(&|board| board.nudge(id, crate::board::Arrow::Up));
        add(&|board| board.split(id));
        add(&|board| board.lead_with(id));
        if board.flippable().contains(&id) {
            add(&|board| board.edit(id, |chip| chip.value_first = true));
        }
    }
    (1..board.sentence_count()).for_each(|sentence| add(&|board| board.merge(sentence)));
    all.into_values().collect()
}

/// Reads the text by plain search, and so shares no mistake with the check behind the verdict.
fn ignores_its_plan(board: &Board, words: Option<usize>, text: &str) -> bool {
    let text = text.to_lowercase();
    let sentences: Vec<&str> = text.split(". ").collect();
    let find = |chip: &Chip, sentence: &str| match CUES.iter().find(|(field, _)| *field == chip.relation) {
        Some((_, cues)) => cues.iter().filter_map(|cue| sentence.find(cue)).min(),
        None => sentence.find(chip.value.to_lowercase().trim_start_matches("the ")),
    };
    // A value that is also a subject, or a record's name, may come for another fact's sake or as a pronoun.
    let is_only_a_value = |chip: &&Chip| match board.has_triples {
        true => board.chips().iter().all(|other| other.subject != chip.value),
        false => chip.id != 0,
    };
    let chips_in = |row: Row| board.ids_in(row).into_iter().filter_map(|id| board.chip(id));
    let is_astray = |(index, sentence): (usize, &&str)| {
        let found = chips_in(Row::Sentence(index)).filter(is_only_a_value).map(|chip| find(chip, sentence));
        let places: Option<Vec<usize>> = found.collect();
        let opener = chips_in(Row::Sentence(index)).next().filter(|chip| chip.value_first);
        let opens_with_subject = opener.is_some_and(|chip| {
            let subject = chip.subject.to_lowercase();
            let noun = format!("the {}", subject.rsplit(' ').next().unwrap());
            [&subject, &noun, "it", "he", "she"].iter().any(|name| sentence.starts_with(&format!("{name} ")))
        });
        opens_with_subject || places.is_none_or(|places| !places.is_sorted())
    };
    sentences.len() != board.sentence_count()
        || words.is_some_and(|words| words != text.split(' ').count())
        || chips_in(Row::Unsaid).filter(is_only_a_value).any(|chip| find(chip, &text).is_some())
        || sentences.iter().enumerate().any(is_astray)
}

/// Each text on a line, and how many of them ignore their plans.
fn write_all(board: &Board, (model, generator): &(Model, Generator)) -> (String, usize) {
    let session = generator.session(Box::<Cpu>::default());
    let range = session.finish(generator.word_range(&session, &board.planned_request()));
    let lengths =
        range.into_iter().flat_map(|[low, high]| low..=high).map(|words| (board.clone(), Some(words)));
    let (mut lines, mut ignoring) = (String::new(), 0);
    for (board, words) in moves(board).into_iter().map(|moved| (moved, None)).chain(lengths) {
        let request = Request { words, ..board.planned_request() };
        let response = session.finish(generator.respond(&session, &request)).unwrap();
        let verdict = Verdict::of(&response, &board, model, &Settings::of(&model.name));
        let line =
            format!("{}: {}\n", words.map_or(board.plan(), |words| format!("{words} words")), response.text);
        let (has_tick, ignores) =
            (verdict.line.contains('✓'), ignores_its_plan(&board, words, &response.text));
        assert!(!(has_tick && ignores), "a tick for {line}");
        match model.paper() {
            Some((authors, _)) => {
                assert!(!has_tick && verdict.line.contains(authors), "{verdict:?} for {line}")
            }
            None => assert!(has_tick, "{verdict:?} for {line}"),
        }
        (lines, ignoring) = (lines + &line, ignoring + usize::from(ignores));
    }
    (lines, ignoring)
}

#[test]
fn no_text_that_ignores_its_plan_has_a_tick() {
    let examples: Vec<Example> = serde_json::from_str(include_str!("../../../public/examples.json")).unwrap();
    let (writer, mut papers_ignoring) = (load("writer"), 0);
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path("../../../tests/snapshots/moves");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    for example in examples {
        let board = example.work().board;
        // The writer's text stands beside that of a paper's model, so it takes every example.
        insta::assert_snapshot!(example.title.rsplit(' ').next().unwrap(), write_all(&board, &writer).0);
        if example.model != "writer" {
            papers_ignoring += write_all(&board, &load(&example.model)).1;
        }
    }
    assert!(papers_ignoring > 0, "the reading finds no fault even in the papers' models");
}
