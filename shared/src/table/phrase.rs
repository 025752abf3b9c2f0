//! A column's `say` and `when`, parsed once for a table.

use super::{
    columns::Columns,
    expression::Expression,
    style::{ColumnStyle, Derivation, in_braces, insert_mark},
};
use crate::{facts::slot_key, order::Order};

/// Another column's name in braces.
pub struct Insert {
    pub key: String,
    pub place: Option<usize>,
    /// Of `trend.from`, the message's place and the part's name.
    pub part: Option<(usize, String)>,
    /// The column whose cell it says.
    pub source: Option<usize>,
}

pub struct Phrase {
    /// With `{}` for its own value, and a mark for each insert.
    pub marked: String,
    /// In the order of their keys, so that alternatives with the same inserts have the same marks.
    pub inserts: Vec<Insert>,
    pub has_value: bool,
}

pub struct Case {
    pub condition: Option<Expression>,
    pub say: Vec<Phrase>,
}

#[derive(Default)]
pub struct Wordings {
    pub say: Vec<Phrase>,
    pub cases: Vec<Case>,
}

impl Insert {
    fn new(name: &str, columns: &Columns) -> Self {
        let part =
            name.rsplit_once('.').and_then(|(column, part)| Some((columns.place(column)?, part.trim())));
        let change = part.filter(|part| part.1 == "from").and_then(|part| columns.keys(part.0)?.derivation());
        Self {
            key: slot_key(name),
            place: columns.place(name),
            part: part.map(|(place, part)| (place, part.to_owned())),
            source: columns.place(if let Some(Derivation::Change(earlier, _)) = change {
                earlier
            } else {
                name
            }),
        }
    }
}

impl Phrase {
    /// `own` is the key of its column, whose name means `{}`.
    fn new(typed: &str, own: &str, columns: &Columns) -> Self {
        let is_own = |name: &str| name.is_empty() || slot_key(name) == own;
        let names = in_braces(typed);
        let mut inserts: Vec<Insert> =
            names.iter().filter(|name| !is_own(name)).map(|name| Insert::new(name, columns)).collect();
        inserts.order_by(|a, b| a.key.cmp(&b.key));
        inserts.dedup_by(|a, b| a.key == b.key);
        let mark = |marked: String, name: &&str| {
            let index = inserts.iter().position(|insert| insert.key == slot_key(name));
            let mark = index.map_or_else(|| "{}".to_owned(), |index| insert_mark(index).to_string());
            marked.replacen(&format!("{{{name}}}"), &mark, 1)
        };
        let marked = names.iter().fold(typed.to_owned(), mark);
        Self { marked, has_value: names.into_iter().any(is_own), inserts }
    }

    pub fn says_the_same(&self, other: &Self) -> bool {
        self.has_value == other.has_value
            && self
                .inserts
                .iter()
                .map(|insert| &insert.key)
                .eq(other.inserts.iter().map(|insert| &insert.key))
    }
}

impl Wordings {
    pub fn new(column: &ColumnStyle, key: &str, columns: &Columns) -> Self {
        let parsed = |says: &[String]| says.iter().map(|say| Phrase::new(say, key, columns)).collect();
        let cases = column.when.iter().map(|case| Case {
            condition: Expression::parse(&case.condition, true).ok(),
            say: parsed(&case.say),
        });
        Self { say: parsed(&column.say), cases: cases.collect() }
    }

    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.say.iter().chain(self.cases.iter().flat_map(|case| &case.say))
    }
}
