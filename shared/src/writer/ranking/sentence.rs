//! One sentence of a plan: what the model reads of it, and all that it may write.

use std::cell::OnceCell;

use super::{draft, earlier_formats, taught::TaughtSentences};
use crate::{
    plan::Script,
    writer::{
        codec::{PLACEHOLDERS, SourceToken, WriterCodec},
        constructions::Aggregation,
        lattice::Lattice,
        lexicalization::Lexicalization,
        part::Part,
    },
};

pub struct Sentence<'a> {
    pub lexicon: &'a Lexicalization,
    pub script: &'a Script,
    pub entities: Vec<usize>,
    aggregation: Aggregation<'a>,
    grammar: OnceCell<Lattice>,
}

impl<'a> Sentence<'a> {
    pub fn new(lexicon: &'a Lexicalization, script: &'a Script) -> Self {
        let aggregation = Aggregation::new(lexicon, script);
        Self { lexicon, script, entities: script.entities(), aggregation, grammar: OnceCell::new() }
    }

    /// The grammar's paths, without any taught sentence.
    pub fn grammar(&self) -> &Lattice {
        self.grammar.get_or_init(|| self.aggregation.lattice())
    }

    pub(super) fn fits(&self) -> bool {
        self.entities.len() <= PLACEHOLDERS
    }

    /// The model's input, unless the sentence has more entities than there are placeholders.
    pub fn source(&self, codec: &WriterCodec) -> Option<Vec<SourceToken>> {
        self.fits().then(|| match codec.reads_drafts {
            true => {
                let cheapest = self.grammar().cheapest(None).expect("a lattice has a path");
                draft::source(codec, self.lexicon, self.script, cheapest)
            }
            false => earlier_formats::wordings(codec, &self.aggregation, &self.entities),
        })
    }

    /// The entity of that number by its name, which has no "the" if `is_bare`.
    pub fn mention(&self, number: usize, is_bare: bool) -> Option<Part> {
        self.entities.get(number).filter(|&&entity| self.lexicon.graph.entities[entity].flag.is_none()).map(
            |&entity| {
                let mut facts = self.script.steps.iter().map(|step| step.fact);
                let fact = facts.find(|&fact| self.lexicon.graph.edges[fact].object == entity);
                Part { fact, ..self.aggregation.name(entity, is_bare) }
            },
        )
    }

    pub fn taught(&self, taught: &TaughtSentences) -> Vec<Vec<Part>> {
        taught.of(self.lexicon, self.script, |number| self.mention(number, true))
    }

    pub fn lattice(&self, taught: &TaughtSentences) -> Lattice {
        let mut lattice = self.grammar().clone();
        self.taught(taught).into_iter().for_each(|parts| lattice.add_sentence(parts));
        lattice
    }

    pub fn plain(&self) -> Vec<Part> {
        self.aggregation.plain()
    }
}
