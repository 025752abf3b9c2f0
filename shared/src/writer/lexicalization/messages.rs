//! A derived message is worded by where the plan puts it: on its figure, after "that is", or by itself.

use super::{Lexicalization, lexicalizer::Lexicalizer};
use crate::{
    facts::slot_key,
    plan::{Plan, Step},
    table::style::Placements,
    value::is_year,
    writer::{phrasebook::Verbatim, wording::WordedFact},
};

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Message {
    pub fact: usize,
    /// The fact with its figure, if the row has it.
    pub host: Option<usize>,
    placements: Placements,
    alone: WordedFact,
    /// Its `attached` and `named` phrases, as a wording holds them.
    phrases: [Option<String>; 2],
    /// Whether the plan has it open with "that" or "the 2015 figure", which a later "it" could mean.
    points_back: bool,
}

impl Message {
    fn with(&self, phrase: String, verbatim: Verbatim) -> WordedFact {
        let mut worded = self.alone.clone();
        (worded.wording.say, worded.wording.verbatim) = (vec![phrase], Some(verbatim));
        worded
    }

    fn after(&self, link: &str) -> WordedFact {
        // After another message, it names its measure, or it would be read of that one.
        let phrase = self.phrases[1]
            .as_ref()
            .filter(|_| link != ",")
            .or(self.phrases[0].as_ref())
            .map_or("", String::as_str);
        // "344 thefts, 5% of the total" would be a list.
        let link = if link == "," && phrase.starts_with('_') && self.placements.peers.is_some() {
            ", or"
        } else {
            link
        };
        self.with(format!("is {link} {phrase}"), Verbatim::Tail)
    }

    /// `subject` points back to the figure.
    fn as_clause(&self, subject: &str, phrase: &str) -> WordedFact {
        self.with(
            format!("{subject} {} {phrase}", if self.placements.is_past { "was" } else { "is" }),
            Verbatim::Clause,
        )
    }
}

impl Lexicalizer<'_> {
    /// Notes a message for later, and gives the wording by which the planner keeps it beside its figure.
    pub(super) fn message(&mut self, fact: usize, alone: WordedFact) -> WordedFact {
        let lookup = &self.lookups[fact];
        let Some(placements) = lookup.placements().cloned() else { return alone };
        let host = (0..self.lookups.len())
            .rfind(|&other| slot_key(self.lookups[other].field) == slot_key(&placements.host));
        let phrases = [Some(&placements.attached), placements.named.as_ref()]
            .map(|typed| Some(lookup.phrase_of(typed?)));
        let message = Message { fact, host, placements, alone, phrases, points_back: false };
        let worded = if host.is_some() { message.after(",") } else { message.alone.clone() };
        self.messages.push(message);
        worded
    }
}

impl Lexicalization {
    /// The fact whose figure this one is a message about.
    pub fn host_of(&self, fact: usize) -> Option<usize> {
        self.messages.iter().find(|message| message.fact == fact)?.host
    }

    pub(super) fn points_back(&self, fact: usize) -> bool {
        self.messages.iter().any(|message| message.fact == fact && message.points_back)
    }

    /// The year that the text last spoke of, apart from where a change began.
    fn year_in_mind(&self, said: &[Step]) -> Option<String> {
        let year = |step: &Step| match self.messages.iter().find(|message| message.fact == step.fact) {
            Some(message) => message.placements.year.clone(),
            None if self.facts[step.fact].ty.is_date() => Some(self.value_of(step.fact).to_owned()),
            None => self.facts[step.fact].lead().rsplit(' ').find(|word| is_year(word)).map(str::to_owned),
        };
        said.iter().rev().find_map(year)
    }

    pub(super) fn place_messages(&mut self, plan: &Plan) {
        let (mut said, mut scope, mut follows_that) = (Vec::<Step>::new(), None, false);
        for (steps, (position, &step)) in
            plan.sentences().iter().flat_map(|steps| steps.iter().enumerate().map(move |own| (steps, own)))
        {
            said.push(step);
            let Some(message) = self.messages.iter().find(|message| message.fact == step.fact) else {
                follows_that = false;
                continue;
            };
            let is_sibling = |other: &Step| self.host_of(other.fact) == message.host;
            let before = &said[..said.len() - 1];
            let between = before.iter().rev().take_while(|other| is_sibling(other)).count();
            let host = before[..before.len() - between].last();
            let is_near = !step.value_first
                && host.is_some_and(|last| Some(last.fact) == message.host && !last.value_first);
            // Only tails may have come since the figure.
            let is_tail = |other: &Step| self.facts[other.fact].wording.verbatim == Some(Verbatim::Tail);
            let has_opened = before[before.len() - between..].iter().any(|other| !is_tail(other));
            let may_point = position == 0 && !has_opened && steps.len() <= 2 && steps.iter().all(is_sibling);
            let worded = match &message.phrases {
                _ if !is_near => None,
                _ if position > 0 && between == 0 => Some(message.after(",")),
                _ if position > 1 && between == 1 || position == 1 && follows_that => {
                    Some(message.after("and"))
                }
                [_, Some(named)] if may_point => Some(message.as_clause("that", named)),
                // Further from the figure, a bare "that" could mean the one that came between.
                [Some(attached), _] if may_point && between == 0 => Some(message.as_clause("that", attached)),
                [Some(attached), _] if may_point && let Some(year) = &message.placements.year => {
                    Some(message.as_clause(&format!("the {year} figure"), attached))
                }
                _ => None,
            };
            follows_that = position == 0 && worded.is_some();
            let mut worded = worded.unwrap_or_else(|| message.alone.clone());
            if let Some(year) =
                self.year_in_mind(before).filter(|year| message.placements.year.as_ref() == Some(year))
            {
                worded
                    .wording
                    .say
                    .iter_mut()
                    .for_each(|say| *say = say.replacen(&format!(" in {year}"), "", 1));
            }
            if let Some([own, first, again]) = &message.placements.peers
                && scope.replace(own.clone()).as_ref() == Some(own)
            {
                worded
                    .inserts
                    .iter_mut()
                    .filter(|rows| rows.text == *first)
                    .for_each(|rows| rows.text.clone_from(again));
            }
            self.facts[step.fact] = worded;
            let own = self.messages.iter_mut().filter(|message| message.fact == step.fact);
            own.for_each(|message| message.points_back = follows_that);
        }
    }
}
