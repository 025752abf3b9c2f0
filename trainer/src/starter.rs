//! Sayso's own choices for a file, as a style.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use shared::{
    formats::{Row, covering},
    generate::{Generator, Request},
    runtime::backend::Cpu,
    table::{
        Schema,
        chat::additions,
        knowledge::Question,
        style::{ColumnStyle, FORMAT, Kind, ROW_NUMBER, Style, toml_key},
    },
    value::Unit,
};

use crate::corpus::{self, Reading};

/// The wordings are chosen on rows from among so many first ones.
const SAMPLE_ROWS: usize = 5000;

/// Derived columns are suggested for so many columns of figures.
const MEASURES_SHOWN: usize = 3;

pub struct Starter {
    pub style: Style,
    /// On how the file was read, and on what the user's own style adds to it.
    pub notes: Vec<String>,
    questions: Vec<Question>,
}

impl Starter {
    /// With each question as a comment where its answer belongs.
    pub fn to_toml(&self) -> String {
        let mut text = format!(
            "# Each {{}} is a cell's value. Any line may be changed or removed.\n{}",
            self.style.to_toml()
        );
        for question in &self.questions {
            let headings = question.columns.iter().map(|name| format!("\n[columns.{}]\n", toml_key(name)));
            let places =
                headings.chain(question.columns.is_empty().then(|| format!("\nformat = {FORMAT}\n")));
            let likely = if question.options.is_empty() {
                String::new()
            } else {
                format!(" Perhaps {}.", question.options.join(" or "))
            };
            let asked = question.text.replace(char::is_control, " ");
            let mut comment = format!("# QUESTION: {asked}{likely}\n");
            for place in places {
                let marked = format!("{place}{}# {} = \"\"\n", std::mem::take(&mut comment), question.key);
                text = text.replacen(&place, &marked, 1);
            }
        }
        text + &ideas(&self.style)
    }
}

/// With the reading's own style over them.
pub fn starter(file: &Path, reading: &Reading, generator: &Generator) -> Result<Starter> {
    let mut rows = corpus::rows(file, reading)?;
    let (table, mut notes) = (rows.table.take(), std::mem::take(&mut rows.notes));
    let own = reading.options.style.clone().unwrap_or_default();
    let mut questions =
        table.as_ref().map(|table| table.schema.findings.questions.clone()).unwrap_or_default();
    questions.retain(|question| !question.is_answered(&own));
    notes.extend(table.iter().flat_map(|table| added(&own, &table.schema)));
    let rows: Vec<Row> = rows
        .take(SAMPLE_ROWS)
        .collect::<Result<_, _>>()
        .with_context(|| format!("cannot read {}", file.display()))?;
    let sample: Vec<Request> =
        covering(rows.iter()).into_iter().map(|place| rows[place].request.clone()).collect();
    ensure!(!sample.is_empty(), "{} has no row that can be read; `sayso generate` tells why", file.display());
    let session = generator.session(Box::<Cpu>::default());
    let mut suggested = session.finish(generator.suggest(&session, &sample))?.style();
    // Subjects of many kinds are better planned one by one.
    if table.is_none() {
        (suggested.plan, suggested.pronoun) = (None, None);
    }
    let read =
        table.map(|table| table.schema.style).or_else(|| reading.options.style.clone()).unwrap_or_default();
    let mut style = read.over(&Style { columns: Default::default(), ..suggested.clone() });
    // An answer would have no effect beside a wording.
    let reworded =
        questions.iter().filter(|question| question.rewords).flat_map(|question| &question.columns);
    let reworded: Vec<&String> = reworded.collect();
    for name in &reworded {
        style.column_mut(name).forget_wordings();
    }
    for (name, own) in suggested.columns.iter().filter(|(name, _)| !reworded.contains(name)) {
        let column = style.column_mut(name);
        // The unit has its own key, so that it is changed in one place.
        let slot = column.unit.clone().filter(|unit| !unit.is_empty()).map(|unit| Unit(unit).around("{}"));
        let say = own
            .say
            .iter()
            .map(|say| slot.as_ref().map_or(say.clone(), |slot| say.replace(slot, "{}")))
            .collect();
        let unit = column.unit.clone();
        *column = ColumnStyle { unit, ..column.over(&ColumnStyle { kind: column.kind, say, ..own.clone() }) };
    }
    style.columns.retain(|name, column| name != ROW_NUMBER || column.skip.is_none());
    Ok(Starter { style, notes, questions })
}

/// The note on what a style adds to its table's own words, if it adds any.
pub fn added(style: &Style, schema: &Schema) -> Option<String> {
    let lines: Vec<String> =
        additions(style, &schema.names()).iter().map(|addition| format!("\n  {addition}")).collect();
    (!lines.is_empty()).then(|| {
        format!(
            "the style adds these to the table's own words, so check that they are true:{}",
            lines.concat()
        )
    })
}

/// The changes, comparisons, ranks and shares that the style's figures invite, as comments to take the marks off.
fn ideas(style: &Style) -> String {
    let is_said = |name: &str| style.plan.iter().flatten().flatten().any(|own| own == name);
    let figures = style.columns.iter().filter(|(name, column)| column.holds_figures() && is_said(name));
    let earlier: Vec<&String> = figures.clone().filter_map(|(name, _)| style.earlier_column(name)).collect();
    let is_used =
        |name: &str| style.columns.values().any(|own| own.derivation().is_some_and(|own| own.host() == name));
    let (mut all, mut added) = (style.clone(), Style::default());
    for (name, column) in
        figures.filter(|(name, _)| !earlier.contains(name) && !is_used(name)).take(MEASURES_SHOWN)
    {
        let from = style.earlier_column(name).map(String::as_str);
        let keys = [
            from.and(Some("change")),
            Some("versus"),
            Some("rank"),
            (column.kind == Some(Kind::Count)).then_some("share"),
        ];
        for key in keys.into_iter().flatten() {
            let (name, column) = all.idea(key, name, from.filter(|_| key == "change"));
            all.columns.insert(name.clone(), column.clone());
            added.columns.insert(name, column);
        }
    }
    let lines: String = added
        .to_toml()
        .lines()
        .skip(1)
        .filter(|line| !line.is_empty())
        .map(|line| format!("# {line}\n"))
        .collect();
    match lines.is_empty() {
        true => lines,
        false => {
            format!("\n# To say one of these, take off its marks and put its name in the plan.\n{lines}")
        }
    }
}
