//! The papers' ways of writing facts and a plan as one string.

pub mod brackets;
mod error;
pub mod identifiers;
pub mod lists;

pub use error::NotationError;

use crate::{
    facts::{Facts, Record},
    plan::Plan,
};

/// Reads facts in any notation, with their plan if the notation gives one.
pub fn read(text: &str) -> Result<(Facts, Option<Plan>), NotationError> {
    if let Some(slots) = lists::pairs(text) {
        return Ok((Facts::Record(Record::new(slots)?), None));
    }
    let text = &text.lines().map(lists::without_marks).collect::<Vec<&str>>().join("\n");
    if brackets::is_used_in(text) {
        brackets::read(text).map(|(triples, plan)| (Facts::Triples(triples), Some(plan)))
    } else if Facts::are_triples(text) {
        Ok((text.parse()?, None))
    } else {
        identifiers::read(text).map(|(record, plan)| (Facts::Record(record), plan))
    }
}

/// Writes planned facts in the notation of the paper that deals with their kind.
pub fn write(facts: &Facts, plan: &Plan) -> String {
    match facts {
        Facts::Record(record) => identifiers::write(record, plan, identifiers::Identifiers::SentenceAndSlot),
        Facts::Triples(triples) => brackets::write(triples, plan),
    }
}

#[test]
fn reads_facts_as_people_list_them() {
    let record = "Name[Maria], Home town[Madrid, Spain], Start[9:30]";
    for (typed, facts) in [
        ("Name: Maria\r\nHome town: Madrid, Spain\n\nFax:\nStart: 9:30", record),
        ("1. **Name:** Maria\n2. **Home town:** Madrid, Spain\n3. **Start:** 9:30", record),
        ("Name: Maria; Home town: Madrid, Spain; Start: 9:30", record),
        ("Name: Maria, Home town: Madrid, Spain,\nStart: 9:30", record),
        ("Name = Maria\nHome town = Madrid, Spain\nStart = 9:30", record),
        ("Name - Maria\nHome town – Madrid, Spain\nStart - 9:30", record),
        (
            "Maria\nSkills:\n- glazing\n- firing - wood\nAge: 30",
            "name[Maria], Skills[glazing], Skills[firing - wood], Age[30]",
        ),
        ("Tides - Part Two\nYear: 2017", "name[Tides - Part Two], Year[2017]"),
        ("Name - Maria\nSite - https://example.org/?id=7", "Name[Maria], Site[https://example.org/?id=7]"),
        ("- name[Maria]\n- motto[Tea: now]", "name[Maria], motto[Tea: now]"),
        ("• Maria | age | -3\n| 1. FC Köln | fan | Maria |", "Maria | age | -3; 1. FC Köln | fan | Maria"),
    ] {
        assert_eq!(read(typed).unwrap().0.to_string(), facts);
    }
}
