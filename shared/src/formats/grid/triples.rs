//! A table with a triple in each row.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::header::column_of;
use crate::{
    facts::{Slot, Triple},
    formats::{
        error::FileError,
        layout::Layout,
        options::ReadOptions,
        row::Row,
        statements::{self, Statement},
        text::{MAX_FILE_BYTES, too_large},
    },
    order::Order,
    table::Survey,
};

/// The names of the columns of subjects, predicates and objects, if it has all three.
pub fn parts(names: &[String]) -> Option<[String; 3]> {
    let find = |usual: &[&str]| column_of(names, usual).map(|column| names[column].clone());
    Some([find(&["subject"])?, find(&["predicate", "property", "relation"])?, find(&["object", "value"])?])
}

pub struct TripleTable {
    layout: Layout,
    parts: [String; 3],
}

impl TripleTable {
    pub fn new(layout: Layout, parts: [String; 3]) -> Result<Self, String> {
        // Without its year, say, a triple might be false.
        if let Some(extra) = layout.table.schema.fact_names().into_iter().find(|name| !parts.contains(name)) {
            return Err(format!(
                "the column \"{extra}\" is no part of a triple; remove it, or put what it says into the predicates"
            ));
        }
        Ok(Self { layout, parts })
    }

    /// Triples make one input if they share an id or, without ids, by their subjects. A predicate's objects are read as a column's cells are.
    pub fn rows(
        self,
        records: impl Iterator<Item = Result<(usize, Result<Vec<Slot>, String>), FileError>>,
        options: &ReadOptions,
    ) -> Result<Vec<Row>, FileError> {
        let (mut rows, mut by_id) = (Vec::new(), IndexMap::<Option<String>, Vec<Statement>>::new());
        let (mut terms, mut references) = (IndexSet::<String>::new(), IndexMap::<u32, Vec<String>>::new());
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
                    let [subject, predicate, object] =
                        [subject, predicate, object].map(|term| terms.insert_full(term.to_owned()).0 as u32);
                    by_id.entry(self.layout.id(&cells)).or_default().push(Statement {
                        line: line as u32,
                        subject,
                        predicate,
                        object,
                    });
                    references.extend(
                        Some((line as u32, self.layout.references(&cells)))
                            .filter(|(_, texts)| !texts.is_empty()),
                    );
                }
                [Some(_), Some(_), None] => {}
                _ => rows.push(Row::new(
                    line,
                    Value::Null,
                    Err("it has no subject or no predicate".to_owned()),
                )),
            }
        }
        let row = |own: &[Statement], id: Value| {
            let term = |number: u32| &terms[number as usize];
            let triples =
                own.iter().map(|own| Triple::new(term(own.subject), term(own.predicate), term(own.object)));
            let texts: IndexSet<&String> =
                own.iter().filter_map(|own| references.get(&own.line)).flatten().collect();
            Row {
                references: texts.into_iter().cloned().collect(),
                ..statements::row(own[0].line, id, triples)
            }
        };
        for (id, all) in by_id {
            match id {
                Some(id) => rows.push(row(&all, id.into())),
                None => rows.extend(
                    statements::inputs(&all, terms.len(), &|one, other| one == other).iter().map(|places| {
                        row(
                            &places.iter().map(|&place| all[place as usize]).collect::<Vec<Statement>>(),
                            Value::Null,
                        )
                    }),
                ),
            }
        }
        rows.order_by_key(|row| row.line);
        let style = Arc::new(options.style.clone().unwrap_or_default().over(&survey.style()));
        rows.iter_mut().for_each(|row| row.request.style = Some(Arc::clone(&style)));
        Ok(rows)
    }
}
