//! Texts under given plans, and how near the grammar comes to each of their sentences.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use shared::{
    align::occurrences,
    english::{Span, sentences},
    facts::Facts,
    plan::{Plan, Script},
    writer::{Answers, Lexicalization, Part, Phrasebook, Sentence, render},
};

use super::nearest::{Tokenizer, nearest};

/// A path stands for a sentence if no more than this share of the sentence's tokens must be edited.
const NEAR: f32 = 0.3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    subjects: Vec<Typed>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Typed {
    facts: String,
    /// Texts by their plans.
    #[serde(default)]
    written: BTreeMap<String, String>,
    #[serde(default)]
    chosen: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Copy)]
pub enum Origin {
    /// Freely, without sight of the grammar.
    Written,
    /// Sentence by sentence, among the grammar's best paths.
    Chosen,
}

/// One subject's facts, and a text for each of some plans.
pub struct PlannedTexts {
    /// The facts as the file has them, which decide the split.
    pub typed: String,
    facts: Facts,
    /// For each [`Origin`].
    texts: [Vec<(Plan, String)>; 2],
}

impl PlannedTexts {
    pub fn parse(file: &str) -> Result<Vec<Self>> {
        let of_typed = |Typed { facts: typed, written, chosen }: Typed| {
            let facts: Facts = typed.parse().with_context(|| format!("the facts {typed}"))?;
            let planned = |(plan, text): (String, String)| {
                anyhow::Ok((
                    Plan::parse(&plan, facts.count()).with_context(|| format!("the text {text}"))?,
                    text,
                ))
            };
            let [written, chosen] =
                [written, chosen].map(|texts| texts.into_iter().map(planned).collect::<Result<_>>());
            Ok(Self { typed, facts, texts: [written?, chosen?] })
        };
        toml::from_str::<File>(file)?.subjects.into_iter().map(of_typed).collect()
    }

    /// What `read` makes of each written sentence and the grammar's for its plan. A text that has more or fewer
    /// sentences than its plan is passed over.
    pub fn map<T>(
        &self,
        origin: Origin,
        phrasebook: &Phrasebook,
        mut read: impl FnMut(Sentence, &str) -> T,
    ) -> Vec<T> {
        let (lexicon, mut all) = (Lexicalization::new(phrasebook, &self.facts, &Answers::new()), Vec::new());
        for (plan, text) in &self.texts[origin as usize] {
            let values: Vec<Span> =
                lexicon.graph.entities.iter().flat_map(|value| occurrences(text, &value.text)).collect();
            let (found, scripts) = (sentences(text, &values), Script::of(&lexicon.graph, plan));
            if found.len() == scripts.len() {
                let pairs = scripts.iter().zip(found);
                all.extend(pairs.map(|(script, span)| read(Sentence::new(&lexicon, script), &text[span])));
            }
        }
        all
    }
}

/// A written sentence beside one of the grammar's, both as the tokens that edits count.
pub struct Comparison {
    pub written: Vec<String>,
    pub built: Vec<String>,
}

impl Comparison {
    pub fn new(lexicon: &Lexicalization, written: &str, built: &str) -> Self {
        let tokenizer = Tokenizer::new(lexicon);
        Self { written: tokenizer.tokens(written), built: tokenizer.tokens(built) }
    }

    /// With the path that comes nearest.
    pub fn with_nearest(sentence: &Sentence, written: &str) -> (Self, Vec<Part>) {
        let (lattice, tokenizer) = (sentence.grammar(), Tokenizer::new(sentence.lexicon));
        let path = lattice
            .parse(written)
            .unwrap_or_else(|| nearest(lattice, &tokenizer, &tokenizer.tokens(written)));
        (Self::new(sentence.lexicon, written, &render(&path)), path)
    }

    pub fn edits(&self) -> usize {
        strsim::generic_levenshtein(&self.written, &self.built)
    }

    pub fn is_near(&self) -> bool {
        self.edits() as f32 <= NEAR * self.written.len() as f32
    }

    /// Each run of the path's tokens that the written sentence lacks, and what it has there. `_` is any value.
    pub fn misses(&self) -> Vec<(String, String)> {
        let shown = |tokens: &[String]| {
            let masked = tokens.iter().map(|token| if token.starts_with('_') { "_" } else { token });
            masked.collect::<Vec<&str>>().join(" ")
        };
        let changes = similar::capture_diff_slices(similar::Algorithm::Myers, &self.built, &self.written);
        changes
            .iter()
            .filter(|change| change.tag() != similar::DiffTag::Equal)
            .map(|change| (shown(&self.built[change.old_range()]), shown(&self.written[change.new_range()])))
            .collect()
    }
}
