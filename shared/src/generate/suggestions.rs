//! Sayso's own choices for a file's rows, as a style to start from, with the other wordings that it has.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::{GenerateError, Generator, Model, Request, Session, Watch, controls, writer};
use crate::{
    english::as_flag,
    facts::{Facts, FactsError, GivenFacts, MAX_FACTS, Slot, Triple, slot_key},
    table::{
        Styled,
        style::{self, ColumnStyle, PronounChoice, Style},
    },
    value::Date,
    writer::{Lexicalization, Pronoun, WriterModel, as_in_style, is_gender},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Suggestions {
    pub plan: Vec<Vec<String>>,
    /// Where all rows agree on it, or a column gives it.
    pub pronoun: Option<PronounChoice>,
    pub columns: IndexMap<String, ColumnSuggestions>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ColumnSuggestions {
    /// A value, as the texts say it.
    pub example: String,
    /// Each is a `say`, or a `yes` and a `no`. The first is Sayso's own choice.
    pub wordings: Vec<Vec<String>>,
}

impl Suggestions {
    pub fn style(&self) -> Style {
        let column = |(name, suggested): (&String, &ColumnSuggestions)| {
            let own = match suggested.wordings.first().map_or(&[][..], Vec::as_slice) {
                [say] => ColumnStyle { say: vec![say.clone()], ..ColumnStyle::default() },
                [yes, no] => {
                    ColumnStyle { yes: Some(yes.clone()), no: Some(no.clone()), ..ColumnStyle::default() }
                }
                _ => ColumnStyle::default(),
            };
            (name.clone(), own)
        };
        let is_said = |(name, _): &(&String, _)| self.plan.iter().flatten().any(|said| said == *name);
        Style {
            pronoun: self.pronoun.clone(),
            plan: Some(self.plan.clone()),
            columns: self.columns.iter().filter(is_said).map(column).collect(),
            ..Style::default()
        }
    }
}

/// The request under its style's ways of reading alone. With `says_all`, it also has the columns that are skipped.
fn unworded(request: &Request, says_all: bool) -> Result<Styled, GenerateError> {
    // A wording is suggested in the past, which the writer itself puts into the future where a row needs that.
    let mut style = Style {
        plan: None,
        today: Date::new(9999, 12, 31).map(style::Day),
        ..request.style.as_deref().cloned().unwrap_or_default()
    };
    style = style.of_cells_alone();
    for column in style.columns.values_mut() {
        column.kind =
            column.over(&ColumnStyle::default()).kind.or(column.say.first().map(|_| style::Kind::Text));
        column.forget_wordings();
        column.skip = column.skip.filter(|_| !says_all);
    }
    Request { style: Some(Arc::new(style)), ..Request::new(request.facts.clone()) }.styled()
}

/// One input with each field of the rows, as the first row that has it gives it, and with `flags` for each yes or no.
fn composite(rows: &[Styled], flags: &str) -> Result<Styled, GenerateError> {
    let first = rows.first().ok_or(FactsError::Empty)?;
    let mut style = first.style.clone();
    let (mut slots, mut triples, mut keys) = (Vec::<Slot>::new(), Vec::<Triple>::new(), Vec::<String>::new());
    for row in rows.iter().filter(|row| row.facts.as_record().is_some() == first.facts.as_record().is_some())
    {
        let (graph, names, mut place) = (crate::facts::Graph::new(&row.facts), row.facts.relations(), 0);
        let known = keys.clone();
        for (fact, (name, value)) in names.into_iter().zip(row.facts.values()).enumerate() {
            if known.contains(&slot_key(name)) || row.odd.contains(&fact) || keys.len() == MAX_FACTS {
                place = keys.iter().rposition(|key| *key == slot_key(name)).map_or(place, |at| at + 1);
                continue;
            }
            let value = if graph.flag(fact).is_some() { flags } else { value };
            match &row.facts {
                Facts::Record(_) => slots.insert(place, Slot::new(name, value)),
                Facts::Triples(all) => {
                    triples.insert(place, Triple::new(&all.as_slice()[fact].subject, name, value))
                }
            }
            keys.insert(place, slot_key(name));
            style.columns.extend(row.style.column(name).map(|column| (name.to_owned(), column.clone())));
            place += 1;
        }
    }
    let facts = if triples.is_empty() { GivenFacts::Slots(slots) } else { GivenFacts::Triples(triples) };
    Request { style: Some(Arc::new(style)), ..Request::new(facts) }.styled()
}

fn pronoun_of(lexicon: &Lexicalization, facts: &Facts) -> Option<PronounChoice> {
    let subject = lexicon.subject_of(0);
    let gender =
        (0..facts.count()).find(|&fact| lexicon.subject_of(fact) == subject && is_gender(lexicon, fact));
    match (gender, lexicon.referents[subject].pronoun) {
        (Some(fact), _) => Some(PronounChoice::By { column: facts.relations()[fact].to_owned() }),
        (None, Some(Pronoun::It)) => Some(PronounChoice::Fixed(style::Pronoun::It)),
        (None, None) => Some(PronounChoice::Fixed(style::Pronoun::Name)),
        _ => None,
    }
}

impl Generator {
    /// `requests` are some of a file's rows, which between them have every column. Those that cannot be read are passed over.
    pub async fn suggest(
        &self,
        session: &Session,
        requests: &[Request],
    ) -> Result<Suggestions, GenerateError> {
        let read = |says_all: bool| {
            let mut rows = requests
                .iter()
                .map(|request| unworded(request, says_all).or_else(|_| unworded(request, false)));
            let good: Vec<Styled> = rows.clone().flatten().collect();
            rows.next().filter(|_| good.is_empty()).transpose().map(|_| good)
        };
        let said = composite(&read(false)?, "yes")?;
        let names = said.facts.relations();
        let subject = said.facts.as_record().and_then(|record| record.subject());
        let mut suggestions = Suggestions::default();
        let mut unplanned: IndexSet<&str> =
            (0..names.len()).filter(|&fact| Some(fact) != subject).map(|fact| names[fact]).collect();
        if let Model::Writer(model) = &self.model {
            let decoding = writer::decoding(model, session, &Request::default(), Watch::default());
            let (lexicon, _) = decoding.lexicalize(&said.facts, &said.style).await;
            suggestions.pronoun = pronoun_of(&lexicon, &said.facts).filter(|_| said.style.pronoun.is_none());
            suggestions.columns = wordings(model, session, &read(true)?).await?;
        }
        let plan = self.styled_plans(&said.facts, &said.style, None, 0, 1)?.remove(0).0;
        let plan = controls::staged(plan, &said.facts, &said.style, false);
        for steps in plan.sentences() {
            let columns =
                steps.iter().map(|step| names[step.fact]).filter(|name| unplanned.shift_remove(name));
            suggestions.plan.push(columns.map(str::to_owned).collect());
        }
        // What this one input shows anyway, another row may not.
        let given = requests.first().and_then(|request| request.style.as_ref()?.pronoun.as_ref());
        let pronoun = suggestions.pronoun.as_ref().or(given);
        let is_shown = |name: &&str| matches!(pronoun, Some(PronounChoice::By { column }) if column == name);
        suggestions
            .plan
            .push(unplanned.into_iter().filter(|name| !is_shown(name)).map(str::to_owned).collect());
        suggestions.plan.retain(|columns| !columns.is_empty());
        Ok(suggestions)
    }
}

async fn wordings(
    model: &WriterModel,
    session: &Session,
    rows: &[Styled],
) -> Result<IndexMap<String, ColumnSuggestions>, GenerateError> {
    let decoding = writer::decoding(model, session, &Request::default(), Watch::default());
    let phrases = async |flags: &str| {
        let Styled { facts, style, .. } = composite(rows, flags)?;
        let (lexicon, _) = decoding.lexicalize(&facts, &style).await;
        let mut all = Lexicalization::choices(&model.phrasebook, &facts, &style);
        all.iter_mut()
            .zip(&lexicon.facts)
            .for_each(|(choices, own)| choices.insert(0, vec![as_in_style(&own.lead())]));
        Ok::<_, GenerateError>((facts, lexicon, all))
    };
    let (facts, lexicon, of_yes) = phrases("yes").await?;
    let has_flags = facts.values().into_iter().any(|value| as_flag(value).is_some());
    let of_no = if has_flags { phrases("no").await?.2 } else { Vec::new() };
    let mut columns: IndexMap<String, ColumnSuggestions> = IndexMap::new();
    for (fact, name) in
        facts.relations().into_iter().enumerate().filter(|(fact, _)| !lexicon.graph.names_subject(*fact))
    {
        let wordings: IndexSet<Vec<String>> = match lexicon.graph.flag(fact) {
            Some(_) => of_yes[fact]
                .iter()
                .zip(&of_no[fact])
                .map(|(yes, no)| vec![yes[0].clone(), no[0].clone()])
                .collect(),
            None => of_yes[fact].iter().flatten().map(|say| vec![say.clone()]).collect(),
        };
        let suggested = ColumnSuggestions {
            example: lexicon.value_of(fact).to_owned(),
            wordings: wordings.into_iter().collect(),
        };
        columns.entry(name.to_owned()).or_insert(suggested);
    }
    Ok(columns)
}
