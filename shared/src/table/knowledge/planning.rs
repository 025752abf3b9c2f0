//! Gives each column that a kind's plan lacks its sentence.

use super::surveyed::Column;
use crate::{
    facts::slot_key,
    order::Order,
    table::style::{Style, in_braces},
};

const PHRASES_A_SENTENCE: usize = 3;
/// A phrase of so many columns has a sentence to itself.
const LONG_PHRASE: usize = 3;

/// Plans the `rest`, in which `roles` have the general roles' order. Under a scene the figures lead, since it holds of them.
pub fn add_sentences(style: &mut Style, rest: &[&Column], roles: &[&str]) {
    let inserts = |column: &Column| -> Vec<String> {
        let first = style.column(column.name).and_then(|keys| keys.say.first());
        first.into_iter().flat_map(|say| in_braces(say)).map(slot_key).collect()
    };
    let inserted: Vec<String> = rest.iter().flat_map(|column| inserts(column)).collect();
    let mut hosts: Vec<&Column> =
        rest.iter().copied().filter(|own| !inserted.contains(&slot_key(own.name))).collect();
    let has_scene = style.scene.is_some() && style.plan.is_none();
    let is_late = |column: &Column| {
        let is_code = column.header.identifies() || column.header.has("iso iso2 iso3 abbreviation");
        is_code || column.holds_quantities() != has_scene
    };
    // A sentence reads better from its subject.
    let is_clause = |column: &Column| {
        style.column(column.name).and_then(|keys| keys.say.first()).is_some_and(|say| say.starts_with("its "))
    };
    hosts.order_by_key(|column| {
        (
            is_late(column),
            is_clause(column),
            roles.iter().position(|name| *name == column.name).unwrap_or(roles.len()),
        )
    });
    let phrase = |host: &&Column| -> Vec<String> {
        let own = inserts(host);
        let others = rest.iter().filter(|other| own.contains(&slot_key(other.name)));
        [host].into_iter().chain(others).map(|column| column.name.to_owned()).collect()
    };
    let is_long =
        |host: &Column| inserts(host).iter().filter(|name| !name.is_empty()).count() + 1 >= LONG_PHRASE;
    // Two short runs make one sentence, and a long one is parted evenly.
    let are_few = hosts.len() <= PHRASES_A_SENTENCE && !has_scene;
    let runs = hosts.chunk_by(|a, b| !is_long(a) && !is_long(b) && (are_few || is_late(a) == is_late(b)));
    let sentences: Vec<Vec<String>> = runs
        .flat_map(|run| run.chunks(run.len().div_ceil(run.len().div_ceil(PHRASES_A_SENTENCE))))
        .map(|hosts| hosts.iter().flat_map(phrase).collect())
        .collect();
    style.plan.get_or_insert_default().extend(sentences);
}
