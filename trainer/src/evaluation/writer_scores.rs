//! What only the writer promises: each value in one of its forms, and exact lengths.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use shared::{
    english::{around_brackets, capitalized, count_words, plural},
    generate::Response,
    plan::Script,
    table::said_graph,
    value::{Number, Value, as_common_noun, nationality_of},
    writer::{Check, WordingSource},
};

use super::{experiment::Prediction, measures::percent};

#[derive(Debug, Serialize)]
pub struct WriterScores {
    pub values_intact: f64,
    pub plain_sentences: f64,
    /// The share of facts that the phrasebook words.
    pub from_phrasebook: f64,
    /// How many sentences each check refused.
    pub refusals: BTreeMap<Check, usize>,
}

#[derive(Debug, Serialize)]
pub struct Lengths {
    pub exact: f64,
    pub refused: f64,
}

/// The forms that running text may give a graph's label.
fn plain_forms(label: &str) -> Vec<String> {
    let noun = as_common_noun(label);
    let (figure, unit) = label.split_at(label.find(' ').unwrap_or(label.len()));
    let grouped = Number::parse(figure).map(|number| format!("{number}{unit}"));
    let language = label.strip_suffix(" language").map(str::to_owned);
    [plural(&noun), noun, around_brackets(label).0.to_owned()]
        .into_iter()
        .chain(grouped)
        .chain(language)
        .collect()
}

/// A country may be an adjective, and a genre may stand before another's noun, as in "silent comedy film".
fn has_form(text: &str, value: &Value) -> bool {
    let is_stacked = |(genre, noun): (&str, &str)| {
        let after = text.split_once(&format!(" {genre} ")).map_or("", |(_, after)| after);
        after.split([' ', ',', '.']).take(5).any(|word| word == noun)
    };
    let mut forms =
        value.forms().into_iter().chain(nationality_of(&value.text)).chain(plain_forms(&value.text));
    forms.any(|form| text.contains(&form) || text.contains(&capitalized(&form)))
        || value.text.rsplit_once(' ').is_some_and(is_stacked)
}

impl WriterScores {
    pub(super) fn of(predictions: &[Prediction]) -> Self {
        let mut values: Vec<bool> = Vec::new();
        for Prediction { entry, plan, response: Response { text, .. }, .. } in predictions {
            let graph = said_graph(&entry.facts);
            let planned: BTreeSet<usize> =
                Script::of(&graph, plan).iter().flat_map(Script::entities).collect();
            let copied = planned
                .into_iter()
                .map(|entity| &graph.entities[entity])
                .filter(|entity| entity.flag.is_none());
            values.extend(copied.map(|entity| has_form(text, entity)));
        }
        let total = |size: fn(&Response) -> usize| {
            predictions.iter().map(|prediction| size(&prediction.response)).sum::<usize>()
        };
        let mut refusals = BTreeMap::from([(Check::Plan, 0), (Check::Wording, 0)]);
        for (check, count) in predictions.iter().flat_map(|prediction| &prediction.response.refusals) {
            *refusals.entry(*check).or_default() += count;
        }
        let from_phrasebook = total(|response| {
            response.wordings.iter().filter(|wording| wording.source == WordingSource::Phrasebook).count()
        });
        Self {
            refusals,
            from_phrasebook: percent(from_phrasebook, total(|response| response.wordings.len())),
            values_intact: percent(values.iter().filter(|&&intact| intact).count(), values.len()),
            plain_sentences: percent(
                total(|response| response.plain_sentences.len()),
                total(|response| response.sentences.len()),
            ),
        }
    }
}

impl Lengths {
    pub(super) fn of(predictions: &[Prediction]) -> Option<Self> {
        let resized: Vec<_> =
            predictions.iter().filter_map(|prediction| prediction.resized.as_ref()).collect();
        let met = resized.iter().filter(|(words, response)| {
            response.as_ref().is_some_and(|response| {
                count_words(&response.text) == *words && response.violations.is_empty()
            })
        });
        let refused = resized.iter().filter(|(_, response)| response.is_none());
        (!resized.is_empty()).then(|| Self {
            exact: percent(met.count(), resized.len()),
            refused: percent(refused.count(), resized.len()),
        })
    }
}

#[test]
fn a_value_is_intact_only_in_one_of_its_forms() {
    let values = ["Sweden", "silent film", "Norway", "drama film", "silent series"].map(Value::as_typed);
    assert_eq!(
        values.map(|value| has_form("It is a Swedish silent comedy film.", &value)),
        [true, true, false, false, false]
    );
}

#[test]
fn a_label_is_intact_as_running_text_has_it() {
    let labels = ["Sea lion", "Tides (album)", "Welsh language", "Sea otter", "Cornish language"];
    assert_eq!(
        labels.map(|label| has_form("Tides is in Welsh, and about sea lions.", &Value::as_typed(label))),
        [true, true, true, false, false]
    );
}
