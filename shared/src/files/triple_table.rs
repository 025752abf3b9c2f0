//! A table with a triple in each row.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value;

use super::{
    error::FileError,
    grid::column_of,
    layout::{Layout, Survey},
    lines::{MAX_FILE_BYTES, too_large},
    options::ReadOptions,
    row::Row,
    statements::{Statement, into_inputs},
};
use crate::{
    facts::{Slot, Triple},
    order::Order,
    style::Style,
};

/// The names of the columns of subjects, predicates and objects, if it has all three.
pub fn parts(names: &[String]) -> Option<[String; 3]> {
    let find = |usual: &[&str]| column_of(names, usual).map(|column| names[column].clone());
    Some([find(&["subject"])?, find(&["predicate", "property", "relation"])?, find(&["object", "value"])?])
}

pub struct TripleTable {
    layout: Layout,
    parts: [String; 3],
    style: Style,
}

impl TripleTable {
    pub fn new(layout: Layout, parts: [String; 3], options: &ReadOptions) -> Result<Self, String> {
        // Without its year, say, a triple might be false.
        if let Some(extra) = layout.table.fact_names().into_iter().find(|name| !parts.contains(name)) {
            return Err(format!(
                "the column \"{extra}\" is no part of a triple; remove it, or put what it says into the predicates"
            ));
        }
        Ok(Self { layout, parts, style: options.style.clone().unwrap_or_default() })
    }

    /// Triples make one input if they share an id or, without ids, by their subjects. A predicate's objects are read as a column's cells are.
    pub fn rows(
        self,
        records: impl Iterator<Item = Result<(usize, Result<Vec<Slot>, String>), FileError>>,
    ) -> Result<Vec<Row>, FileError> {
        let (mut rows, mut by_id) = (Vec::new(), IndexMap::<Option<String>, Vec<Statement>>::new());
        let (mut survey, mut bytes) = (Survey::default(), 0);
        for record in records {
            let (line, cells) = match record? {
                (line, Ok(cells)) => (line, cells),
                (line, Err(cause)) => {
                    rows.push(Row::new(line, Value::Null, Err(cause)));
                    continue;
                }
            };
            bytes += cells.iter().map(|cell| cell.value.len()).sum::<usize>();
            if bytes > MAX_FILE_BYTES {
                return Err(too_large());
            }
            match self
                .parts
                .each_ref()
                .map(|part| cells.iter().find(|cell| cell.name == *part).map(|cell| cell.value.as_str()))
            {
                [Some(subject), Some(predicate), Some(object)] => {
                    survey.add(&[Slot::new(predicate, object)]);
                    by_id.entry(self.layout.id(&cells)).or_default().push(Statement {
                        line,
                        nodes: (subject.to_owned(), Some(object.to_owned())),
                        triple: Triple::new(subject, predicate, object),
                        references: self.layout.references(&cells),
                    });
                }
                [Some(_), Some(_), None] => {}
                _ => rows.push(Row::new(
                    line,
                    Value::Null,
                    Err("it has no subject or no predicate".to_owned()),
                )),
            }
        }
        for (id, statements) in by_id {
            match id {
                Some(id) => rows.push(Statement::row(statements.iter(), id.into())),
                None => rows.extend(into_inputs(&statements)),
            }
        }
        rows.order_by_key(|row| row.line);
        let columns = survey.detect().into_iter().map(|(name, column)| (name, column.style)).collect();
        let style = Arc::new(self.style.over(&Style { columns, ..Style::default() }));
        rows.iter_mut().for_each(|row| row.request.style = Some(Arc::clone(&style)));
        Ok(rows)
    }
}
