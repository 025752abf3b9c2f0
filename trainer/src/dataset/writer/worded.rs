//! A sentence that is known to follow its script.

use std::{collections::BTreeSet, sync::Arc};

use shared::{
    align::Adherence,
    constraint::{OwnWords, SentenceMask, is_claim},
    facts::Graph,
    plan::Script,
    search::{Constraint, Verdict},
    tokenizer::{Part, Style, Subwords, WriterCodec, capitalized, count_words, render},
};

use crate::nn::Example;

pub const ADDS_A_CLAIM: &str = "it adds a name, number, unit, gender, kind or opinion";

#[derive(Debug, Clone)]
pub struct Worded {
    pub graph: Arc<Graph>,
    pub script: Script,
    /// Own words are in lower case, unless they are a predicate's.
    pub parts: Vec<Part>,
    pub style: Style,
    /// The corpus's field for it.
    pub category: String,
}

impl Worded {
    /// Puts `parts` through the check that generated text gets, which also places the yes/no markers.
    pub fn new(
        graph: &Arc<Graph>,
        script: &Script,
        parts: &[Part],
        style: Style,
        category: &str,
    ) -> Result<Self, &'static str> {
        let text = render(graph, parts);
        let scripts = std::slice::from_ref(script);
        let adherence = Adherence::of(graph, scripts, &text);
        if !adherence.is_exact(scripts) {
            return Err("its mentions do not follow one plan");
        }
        let mut marked: Vec<Part> = Vec::new();
        let mut flags =
            adherence.taken.iter().filter(|(turn, ..)| graph.entities[turn.entity].flag.is_some()).peekable();
        for (index, part) in parts.iter().enumerate() {
            if flags.peek().is_some() {
                let end = render(graph, &parts[..=index]).len();
                marked.extend(
                    flags.next_if(|(.., span)| span.start < end).map(|(turn, ..)| Part::Entity(turn.entity)),
                );
            }
            marked.push(part.clone());
        }
        let worded = Self {
            graph: Arc::clone(graph),
            script: script.clone(),
            parts: marked,
            style,
            category: category.to_owned(),
        };
        if worded.own_words().any(is_claim) {
            return Err(ADDS_A_CLAIM);
        }
        Ok(worded)
    }

    /// Its words that come from no predicate.
    pub fn own_words(&self) -> impl Iterator<Item = &str> {
        static NO_LEXICON: BTreeSet<String> = BTreeSet::new();
        let licence = OwnWords::new(&NO_LEXICON, &self.graph, &self.script);
        self.words().filter(move |word| !licence.is_from_predicate(&word.to_lowercase()))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Word(word) if !word.starts_with(['.', ',', ';', '\'']) => Some(word.as_str()),
            _ => None,
        })
    }

    pub fn predicates(&self) -> Vec<String> {
        self.script.steps.iter().map(|step| self.graph.edges[step.fact].predicate.clone()).collect()
    }

    /// `None` if the mask would not let the model write this sentence.
    pub fn example(&self, codec: &WriterCodec, budgeted: bool) -> Option<Example> {
        let source = codec.encode(&self.graph, &self.script, self.style)?;
        let mut parts = self.parts.clone();
        if let Some(Part::Word(first)) = parts.first_mut() {
            *first = capitalized(first);
        }
        let tokens = codec.encode_target(&self.script, &parts)?;
        let budget = budgeted.then(|| count_words(&render(&self.graph, &parts)));
        let mask = SentenceMask::new(codec, &codec.lexicon, &self.graph, &self.script, budget);
        let mut progress = mask.start();
        let mut countdown = vec![mask.countdown(&progress)];
        for &token in &tokens {
            let Verdict::Continue(next) = mask.advance(&progress, token) else { return None };
            progress = next;
            countdown.push(mask.countdown(&progress));
        }
        let target = [Subwords::START].into_iter().chain(tokens).chain([Subwords::END]).collect();
        matches!(mask.advance(&progress, Subwords::END), Verdict::Finish).then_some(Example {
            source,
            target,
            countdown,
        })
    }
}
