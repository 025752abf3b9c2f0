//! What the columns of a table, or the keys of a flat object, mean.

use serde_json::Value;

use super::Row;
use crate::{
    facts::{Facts, Graph, Record, Slot, excerpt, slot_key},
    generate::GivenFacts,
};

/// These hold example texts only where their cells read like prose.
const MAYBE_TEXT: [&str; 6] = ["ref", "reference", "references", "humanreference", "target", "description"];
const PROSE_WORDS: usize = 4;

/// Columns of a table, or keys of flat JSON objects, that the user names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Columns {
    pub subject: Option<String>,
    /// Holds example texts.
    pub text: Option<String>,
}

pub struct Layout {
    names: Vec<String>,
    id: Option<usize>,
    pub texts: Vec<usize>,
    /// Each column of facts, with the name of its slot.
    facts: Vec<(usize, String)>,
    subject: Option<usize>,
}

impl Layout {
    /// `sample` holds some of the rows. A corpus has its facts in one column, and its texts under any usual name.
    pub fn new(
        names: &[String],
        sample: &[Vec<String>],
        columns: &Columns,
        is_corpus: bool,
    ) -> Result<Self, String> {
        let keys: Vec<String> = names.iter().map(|name| slot_key(name)).collect();
        let find = |name: &str| keys.iter().position(|key| *key == slot_key(name));
        let named = |name: &Option<String>| {
            let missing = |name: &String| {
                format!("there is no column called \"{name}\", only {}", excerpt(&names.join(", ")))
            };
            name.as_ref().map(|name| find(name).ok_or_else(|| missing(name))).transpose()
        };
        let is_prose = |column: usize| {
            let cells: Vec<&String> =
                sample.iter().filter_map(|row| row.get(column)).filter(|cell| !cell.is_empty()).collect();
            cells.is_empty()
                || 2 * cells.iter().filter(|cell| cell.split(' ').count() >= PROSE_WORDS).count()
                    > cells.len()
        };
        let chosen = named(&columns.subject)?;
        let texts: Vec<usize> = match named(&columns.text)?.or(find("text")) {
            Some(column) => vec![column],
            None => (0..names.len())
                .filter(|&column| {
                    MAYBE_TEXT.contains(&keys[column].as_str()) && (is_corpus || is_prose(column))
                })
                .collect(),
        };
        let mut facts: Vec<(usize, String)> = names
            .iter()
            .cloned()
            .enumerate()
            .filter(|(column, name)| !name.is_empty() && !texts.contains(column))
            .collect();
        let subject = chosen.or(find("name")).or(facts.first().map(|(column, _)| *column));
        let id = find("id");
        facts.retain(|&(column, _)| Some(column) != id || id == subject);

        // The graph decides which slot is the subject, as it does for any record.
        let slots = facts.iter().map(|(_, name)| Slot::new(name, "x")).collect();
        let graph = Graph::new(&Facts::Record(
            Record::new(slots).map_err(|error| format!("in the header, {error}"))?,
        ));
        let usual = graph.edges[0].subject.map(|fact| facts[fact].0);
        if let Some(chosen) = chosen.filter(|_| chosen != usual) {
            for (column, name) in &mut facts {
                match *column {
                    column if column == chosen => *name = "name".to_owned(),
                    column if keys[column] == "name" => *name = "other name".to_owned(),
                    _ => {}
                }
            }
        }
        Ok(Self { names: names.to_vec(), id, texts, facts, subject: chosen.or(usual) })
    }

    pub fn fact_names(&self) -> Vec<String> {
        self.facts.iter().map(|(_, name)| name.clone()).collect()
    }

    pub fn id(&self, cells: &[String]) -> Option<String> {
        Some(cells[self.id?].clone()).filter(|id| !id.is_empty())
    }

    pub fn references(&self, cells: &[String]) -> Vec<String> {
        self.texts.iter().map(|&column| cells[column].clone()).filter(|text| !text.is_empty()).collect()
    }

    /// An empty cell is no fact. Without its subject, a row's next cell would be taken for one.
    pub fn record(&self, cells: &[String]) -> Result<GivenFacts, String> {
        if let Some(subject) = self.subject.filter(|&subject| cells[subject].is_empty()) {
            return Err(format!("\"{}\" is empty, and it holds the subject", self.names[subject]));
        }
        let filled = self.facts.iter().filter(|(column, _)| !cells[*column].is_empty());
        Ok(GivenFacts::Slots(filled.map(|(column, name)| Slot::new(name, &cells[*column])).collect()))
    }

    pub fn row(&self, line: usize, cells: &[String], facts: Result<GivenFacts, String>) -> Row {
        let row = Row::new(line, self.id(cells).map_or(Value::Null, Value::from), facts);
        Row { references: self.references(cells), is_example: !self.texts.is_empty(), ..row }
    }
}
