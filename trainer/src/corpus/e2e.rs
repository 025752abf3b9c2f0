//! The E2E corpus's table: an `mr` column of records, and an optional `ref` column of texts.

use anyhow::{Context, Result, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};
use shared::facts::Record;

pub fn parse(text: &str) -> Result<Vec<(Record, Option<String>)>> {
    let column =
        |header: &StringRecord, name: &str| header.iter().position(|cell| cell.eq_ignore_ascii_case(name));
    // The separator is the one that shows a header, and rows above the header are a title.
    let from_header = |separator: u8| {
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .from_reader(text.as_bytes());
        let mut rows = reader.into_records();
        let header = rows.by_ref().flatten().find(|row| column(row, "mr").is_some())?;
        Some((column(&header, "mr")?, column(&header, "ref"), header.len(), rows))
    };
    let (facts, reference, width, rows) =
        b",;\t|".iter().copied().find_map(from_header).context("it has no column called mr")?;
    let mut pairs = Vec::new();
    for row in rows {
        let row = row?;
        let line = row.position().map_or(0, csv::Position::line);
        if row.iter().all(str::is_empty) {
            continue;
        }
        ensure!(
            row.iter().skip(width).all(str::is_empty),
            "line {line} has more cells than the header; put quotes around its cells"
        );
        let record = row.get(facts).unwrap_or_default().parse().with_context(|| format!("line {line}"))?;
        let reference = reference.and_then(|column| row.get(column)).filter(|text| !text.is_empty());
        pairs.push((record, reference.map(str::to_owned)));
    }
    Ok(pairs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_tables_as_people_save_them() {
        let clean = parse("mr,ref\n\"name[Kiln], area[riverside]\",Kiln is by the river.\n").unwrap();
        assert_eq!(clean[0].1.as_deref(), Some("Kiln is by the river."));
        let saved = "Our pubs;\r\n;\r\nRef; MR\r\nKiln is by the river.;name[Kiln], area[riverside]\r\n;\r\n";
        assert_eq!(parse(saved).unwrap(), clean);
    }

    #[test]
    fn names_the_line_and_the_cause() {
        let error = |text| format!("{:#}", parse(text).unwrap_err());
        assert_eq!(error("a,b\n1,2"), "it has no column called mr");
        assert_eq!(error("mr\nname[A]\nname[B"), "line 3: the value of \"name\" has no closing ]");
        assert!(error("mr\nname[A], food[Indian]").starts_with("line 2 has more cells"));
    }
}
