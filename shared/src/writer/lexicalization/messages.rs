//! The ways to say a derived message and its figure, after what has been said of them, so that their measure is named once.

use crate::{
    facts::slot_key,
    message::Phrases,
    table::style::Placements,
    writer::{
        phrasebook::Verbatim,
        wording::{Lookup, WordedFact},
    },
};

/// A wording that has only these beside its measure says no more than its figure does.
const PLAIN_WORDS: [&str; 15] = [
    "a", "an", "the", "its", "of", "in", "is", "was", "has", "had", "saw", "records", "recorded", "reports",
    "reported",
];

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Message {
    pub fact: usize,
    /// The fact with its figure, if the row has it.
    pub host: Option<usize>,
    pub placements: Placements,
    pub alone: WordedFact,
    /// As a wording holds them.
    near: Phrases,
    /// The host's value with its unit, as in "_ years".
    figure: String,
}

/// How a figure, or a message about it, is said.
#[derive(Clone, PartialEq)]
pub(super) enum Form {
    Whole,
    /// At the end of the phrase before it.
    Tail,
    /// In a clause with this subject, which stands for the figure: "that", "it" or "the 2015 figure".
    Pointing(String),
}

/// One of the facts about the same figure that come just before another.
pub(super) struct Said<'a> {
    /// `None` for the figure itself.
    pub message: Option<&'a Message>,
    pub form: Form,
}

impl Said<'_> {
    /// Whether its clause's subject is the measure, as in "its population rose".
    fn has_measure_as_subject(&self) -> bool {
        let opens_so =
            |message: &Message| message.alone.wording.say.iter().any(|say| say.starts_with("its "));
        self.form == Form::Whole && self.message.is_some_and(opens_so)
    }

    fn is_change(&self) -> bool {
        self.message.is_some_and(|message| message.placements.is_change)
    }
}

impl Message {
    /// `alone` is its wording for any place.
    #[inline(never)]
    pub fn new(fact: usize, placements: Placements, alone: WordedFact, lookups: &[Lookup]) -> Self {
        let host = lookups.iter().rposition(|other| slot_key(other.field) == slot_key(&placements.host));
        let near = placements.near.map(|typed| lookups[fact].phrase_of(typed));
        let figure = host.map(|host| lookups[host].phrase_of("{}")).unwrap_or_default();
        Self { fact, host, placements, alone, near, figure }
    }

    /// The wording by which the planner keeps it beside its figure.
    pub fn unplaced(&self) -> WordedFact {
        if self.host.is_some() { self.tail(",", &self.near.attached).0 } else { self.alone.clone() }
    }

    fn with(&self, phrase: String, verbatim: Verbatim) -> WordedFact {
        let mut worded = self.alone.clone();
        (worded.wording.say, worded.wording.verbatim) = (vec![phrase], Some(verbatim));
        worded
    }

    fn tail(&self, link: &str, phrase: &str) -> (WordedFact, Form) {
        // "344 thefts, 5% of the total" would be a list.
        let is_share = link == "," && phrase.starts_with('_') && self.placements.peers.is_some();
        (
            self.with(format!("is {} {phrase}", if is_share { ", or" } else { link }), Verbatim::Tail),
            Form::Tail,
        )
    }

    fn pointing(&self, subject: String, phrase: &str) -> (WordedFact, Form) {
        self.with_subject(subject, &format!("{} {phrase}", self.placements.measure.in_tense("is", "was")))
    }

    fn with_subject(&self, subject: String, predicate: &str) -> (WordedFact, Form) {
        (self.with(format!("{subject} {predicate}"), Verbatim::Clause), Form::Pointing(subject))
    }

    /// What stands for the figure at the start of a sentence, after other figures have come between.
    fn subject_after(&self, run: &[Said]) -> String {
        let opener = run.iter().rfind(|said| said.form != Form::Tail);
        let is_subject = opener.is_some_and(|said| {
            said.has_measure_as_subject() || matches!(&said.form, Form::Pointing(subject) if subject != "it")
        });
        // After a change, "it" could be the earlier figure, unless the sentence opened with the later one.
        let is_named = opener
            .is_some_and(|said| matches!(&said.form, Form::Pointing(subject) if subject.ends_with("figure")));
        match &self.placements.measure.year {
            _ if is_named || is_subject && !run.last().is_some_and(Said::is_change) => "it".to_owned(),
            Some(year) => format!("the {year} figure"),
            None => "the figure".to_owned(),
        }
    }

    /// `None` where it must be said whole. `run` has what was just said of the same figure.
    pub fn placed(&self, run: &[Said], place: Place) -> Option<(WordedFact, Form)> {
        let (last, Phrases { attached, named, continued, varied }) = (run.last()?, &self.near);
        let is_unlike = last.is_change() != self.placements.is_change;
        let follows_pointing = run.iter().any(|said| matches!(said.form, Form::Pointing(_)));
        Some(match (place, last.message) {
            (Place::Inside, None) => self.tail(",", attached),
            (Place::Inside, _)
                if let Some(continued) = continued
                    && is_unlike
                    && (last.form != Form::Whole || self.placements.is_change) =>
            {
                self.tail(",", continued)
            }
            (Place::Inside, _) if last.form != Form::Whole => self.tail("and", attached),
            (Place::Inside, _) if last.has_measure_as_subject() => {
                self.tail(self.placements.measure.in_tense("and is", "and was"), attached)
            }
            (Place::Inside, Some(rank)) if rank.near.named.is_some() => self.tail(",", attached),
            (Place::Inside | Place::Opening, _) => return None,
            (Place::OwnSentence, None)
                if let Some(varied) = varied
                    && follows_pointing =>
            {
                self.with_subject("that".to_owned(), varied)
            }
            (Place::OwnSentence, None) => self.pointing("that".to_owned(), attached),
            (Place::OwnSentence, _)
                if let Some(varied) = varied
                    && follows_pointing =>
            {
                self.with_subject(self.subject_after(run), varied)
            }
            (Place::OwnSentence, _)
                if let Some(named) = named
                    && last.form == Form::Tail
                    && !last.is_change()
                    && run.len() == 2 =>
            {
                self.pointing("that".to_owned(), named)
            }
            (Place::OwnSentence, _) => self.pointing(self.subject_after(run), attached),
        })
    }

    /// Its host, after this has named the measure. `None` where the host's own wording says more.
    pub fn figure_after(&self, host: &WordedFact, run: &[Said], place: Place) -> Option<(WordedFact, Form)> {
        let (link, measure) = (self.placements.link?, &self.placements.measure);
        let known = format!("{} {}{}", self.figure, measure.name, measure.when()).to_lowercase();
        let is_known = |word: &str| PLAIN_WORDS.contains(&word) || known.split(' ').any(|own| own == word);
        let say = host.wording.say.first().filter(|say| say.contains('_'))?;
        let (worded, form) = match place {
            _ if !say.to_lowercase().split(' ').all(is_known) => return None,
            Place::Inside if run.last()?.form == Form::Whole => {
                self.tail(link, &format!("{}{}", self.figure, measure.when()))
            }
            Place::Inside => self.tail(", at", &self.figure),
            Place::OwnSentence => self.pointing(self.subject_after(run), &self.figure),
            Place::Opening => return None,
        };
        Some((WordedFact { wording: worded.wording, source: worded.source, ..host.clone() }, form))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    Inside,
    /// First in a sentence that goes on to other matters.
    Opening,
    /// First in a sentence that is all about one figure.
    OwnSentence,
}
