//! Texts as CSV that is safe to open in a spreadsheet.

use super::Row;
use crate::{facts::Graph, generate::Response};

/// The byte order mark makes Excel read UTF-8.
pub const HEADER: &str = "\u{feff}line,id,subject,text,plan,notes,error\r\n";

/// A cell that could be taken for a formula gets an apostrophe, and so stays text.
fn cell(text: &str) -> String {
    let is_formula =
        text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

pub fn line(row: &Row, outcome: Result<&Response, &str>) -> String {
    let id = match &row.request.id {
        serde_json::Value::Null => String::new(),
        id => id.as_str().map_or_else(|| id.to_string(), str::to_owned),
    };
    let subject = row.request.read().ok().and_then(|(facts, _)| {
        let mut graph = Graph::new(&facts);
        Some(graph.entities.swap_remove(graph.edges[0].subject?).text)
    });
    let (text, plan, notes) = outcome.map_or(Default::default(), |response| {
        (response.text.as_str(), response.plan.as_str(), response.notes().collect::<Vec<String>>().join(" "))
    });
    let cells =
        [&id, &subject.unwrap_or_default(), text, plan, &notes, outcome.err().unwrap_or_default()].map(cell);
    format!("{},{}\r\n", row.line, cells.join(","))
}

#[test]
fn a_formula_stays_text() {
    let row = Row::new(4, "@a".into(), Ok("name[=SUM(\"A1\")]".into()));
    assert_eq!(line(&row, Err("no")), "4,\"'@a\",\"'=SUM(\"\"A1\"\")\",\"\",\"\",\"\",\"no\"\r\n");
}
