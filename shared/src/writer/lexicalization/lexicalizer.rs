//! What is known of one text's facts while their wordings and referents are decided.

use super::messages::Message;
use crate::writer::{
    phrasebook::Phrasebook,
    wording::{Answers, Lookup, Question, WordedFact},
};
use crate::{facts::Graph, table::style, value::Date};

/// A style's phrase such as "from _ in 2014", which is true only after the fact that it was written for.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Tail {
    pub fact: usize,
    /// The facts that it may follow.
    pub hosts: Vec<usize>,
    /// Its wording anywhere else.
    pub alone: WordedFact,
}

pub(super) struct Lexicalizer<'a> {
    pub phrasebook: &'a Phrasebook,
    pub graph: &'a Graph,
    /// The style's, for the first fact's subject.
    pub pronoun: Option<style::Pronoun>,
    /// What the style says that subject is.
    pub noun: Option<&'a str>,
    /// The fact that says when the others hold.
    pub scene: Option<usize>,
    pub today: Date,
    pub lookups: Vec<Lookup<'a>>,
    pub answers: &'a Answers,
    pub questions: Vec<Question>,
    pub tails: Vec<Tail>,
    pub messages: Vec<Message>,
}

impl Lexicalizer<'_> {
    pub(super) fn ask(&mut self, question: Question) -> Option<usize> {
        let answer = self.answers.get(&question).copied();
        if answer.is_none() && !self.questions.contains(&question) {
            self.questions.push(question);
        }
        answer
    }

    pub(super) fn facts_about(&self, entity: Option<usize>) -> impl Iterator<Item = usize> {
        let graph = self.graph;
        (0..graph.edges.len())
            .filter(move |&fact| graph.edges[fact].subject == entity && !graph.names_subject(fact))
    }
}
