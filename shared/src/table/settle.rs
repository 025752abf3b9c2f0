//! Keeps typed facts in a request, which holds only strings and a style.

use super::{
    cells::readers,
    style::{ColumnStyle, Kind, Style, insert_mark},
};
use crate::{
    facts::{Facts, slot_key},
    value::{Type, Unit, Value},
};

/// The keys that may give such a value back, the fewest first.
fn readings(value: &Value) -> Vec<ColumnStyle> {
    let kinds: &[Kind] = match value.ty {
        Type::YesNo => &[Kind::YesNo],
        Type::Day | Type::Period | Type::Year => &[Kind::Date, Kind::Text],
        Type::Count => &[Kind::Count, Kind::Text],
        Type::Number => &[Kind::Number, Kind::Text],
        Type::Amount | Type::Name | Type::Word => &[Kind::Text],
        Type::Code => &[Kind::Identifier],
    };
    let unit =
        value.ty.is_bare_number().then(|| value.unit.as_ref().map(|unit| unit.0.clone()).unwrap_or_default());
    let of_kind =
        |&kind: &Kind| ColumnStyle { kind: Some(kind), unit: unit.clone(), ..ColumnStyle::default() };
    [ColumnStyle::default()].into_iter().chain(kinds.iter().map(of_kind)).collect()
}

impl ColumnStyle {
    /// With its first wording alone, and each insert as words of that.
    fn spelled_out(&self) -> Self {
        let spelled = |phrase: &String| {
            self.inserts.iter().enumerate().fold(phrase.clone(), |phrase, (index, value)| {
                let text = value.text.replace(['{', '}'], "");
                let is_signed = |unit: &&Unit| phrase.contains(&unit.around(&insert_mark(index).to_string()));
                let text = value
                    .unit
                    .as_ref()
                    .filter(|unit| !is_signed(unit))
                    .map_or(text.clone(), |unit| unit.around(&text));
                phrase.replace(insert_mark(index), &text)
            })
        };
        let (say, yes) = (self.say.iter().take(1).map(spelled).collect(), self.yes.as_ref().map(spelled));
        Self { say, yes, inserts: Vec::new(), placements: None, ..self.clone() }
    }
}

impl Style {
    /// This style, which is [left](super::Styled) from reading the `facts`, with the keys that read them as the same values again.
    pub fn settled_for(&self, facts: &Facts) -> Self {
        let (mut style, names, cells) = (self.clone(), facts.relations(), facts.values());
        let values = facts.typed_values().unwrap_or_default();
        for first in (0..values.len()).filter(|&fact| !names[..fact].contains(&names[fact])) {
            let (name, own) =
                (names[first], || (first..values.len()).filter(|&fact| names[fact] == names[first]));
            let worded = self.column(name).map(ColumnStyle::spelled_out).unwrap_or_default();
            let with = |keys: ColumnStyle| ColumnStyle { kind: keys.kind, unit: keys.unit, ..worded.clone() };
            let gives_the_same = |column: &ColumnStyle| {
                let alone = Self {
                    columns: [(name.to_owned(), column.clone())].into_iter().collect(),
                    ..Self::default()
                };
                let reader = &readers(&alone, own().map(|fact| (name, cells[fact])))[&slot_key(name)];
                own().all(|fact| {
                    let read = reader.read(cells[fact]).unwrap_or_default();
                    matches!(&read[..], [cell] if !cell.is_odd && cell.value.text == values[fact].text && cell.value.unit == values[fact].unit && cell.value.is_missing == values[fact].is_missing && cell.value.flag == values[fact].flag)
                })
            };
            let is_subject = facts.as_record().is_some_and(|record| record.subject() == Some(first));
            let mut columns = readings(&values[first]).into_iter().map(with);
            let column = columns
                .find(gives_the_same)
                .unwrap_or_else(|| with(ColumnStyle { kind: Some(Kind::Text), ..ColumnStyle::default() }));
            if Some(&column) != self.column(name).or(Some(&worded)) && !is_subject {
                *style.column_mut(name) = column;
            }
        }
        style
    }
}
