//! Chooses each fact's wording.

use super::{
    lexicalizer::{Lexicalizer, Tail},
    messages::Message,
};
use crate::writer::{
    phrasebook::{Field, Mark, Subject, Verbatim, Wording},
    spelling::names_other_kind,
    wording::{Lookup, Question, WordedFact, WordingSource, own_wordings, unless_unsure},
};
use crate::{
    english::{Feature, indefinite_article, is_adjective, is_countable, is_listed, is_mass, is_plural},
    facts::slot_key,
    table::Header,
    value::Type,
};

fn own_words_question(lookup: &Lookup) -> (Vec<Wording>, Question) {
    let Lookup { name, value, ty, shown, .. } = lookup;
    let (wordings, options) = own_wordings(&name.words, value, name.type_with_unit(*ty)).into_iter().unzip();
    // A yes and a no are asked alike, so that a column's rows agree.
    let shown = match (value.flag, &name.unit) {
        (Some(_), _) => "yes".to_owned(),
        (None, Some(unit)) => format!("{shown} {}", unit.0),
        (None, None) => (*shown).to_owned(),
    };
    (wordings, Question::of_wording(&name.words, &shown, options))
}

/// The model's `choice` of a frame, unless its words rule that out. Only "a rezai value" is English, and only "a tax rate".
fn for_figure(wordings: &[Wording], choice: usize, name: &str) -> usize {
    let is_padded = |wording: &Wording| wording.say.first().is_some_and(|say| say.contains(" value of "));
    let last = name.rsplit(' ').next().unwrap_or_default();
    let is_plain = name.split(' ').all(|word| is_listed(word) || word.contains(char::is_uppercase));
    match () {
        () if is_plural(name) || last.contains(char::is_uppercase) || Header::new(name).is_label() => choice,
        () if !is_listed(last) => wordings.iter().position(is_padded).unwrap_or(choice),
        () if is_plain
            && name.contains(' ')
            && (is_padded(&wordings[choice])
                || wordings[choice].say.first().is_some_and(|say| say.starts_with("has _")))
            && wordings[0].say.first().is_some_and(|say| say.contains(&format!(" {name} of _"))) =>
        {
            0
        }
        () => choice,
    }
}

impl Lexicalizer<'_> {
    /// The style's wording, or the phrasebook's where its sense is sure, and else the field's own words.
    pub(super) fn word(&mut self, fact: usize, blocks: &[usize], is_person: bool) -> WordedFact {
        let phrases = self.lookups[fact].styled_phrases();
        let known = self.look_up(fact, blocks, is_person);
        let known = known.unwrap_or_else(|| self.own_words(fact, phrases.is_empty(), blocks, is_person));
        let known = self.introduced(fact, known);
        let mut worded = match phrases.is_empty() {
            false => known.clone().restyled(&phrases, &self.lookups[fact]),
            true => known.clone(),
        };
        if let Some(placements) = self.lookups[fact].placements() {
            return self
                .messages
                .push_mut(Message::new(fact, placements.clone(), worded, &self.lookups))
                .unplaced();
        }
        if worded.wording.verbatim == Some(Verbatim::Tail) {
            match self.hosts(fact) {
                Some(hosts) => self.tails.push(Tail { fact, hosts, alone: known }),
                None => worded.wording.verbatim = Some(Verbatim::Verb),
            }
        }
        // A place lies where it did, whatever year the scene is.
        if self.scene.is_some()
            && matches!(worded.lead().as_str(), "is in _" | "is located in _" | "lies in _")
        {
            worded.wording.marks.push(Mark::Timeless);
        }
        let is_to_come =
            self.lookups[fact].value.date.as_ref().is_some_and(|date| date.is_after(&self.today));
        if is_to_come && (worded.wording.takes_dates() || worded.ty != Type::Year) {
            worded.put_in_future();
        }
        worded
    }

    /// "Is a town in _" for a row's first fact, where that only says where it is and nothing else says what.
    fn introduced(&self, fact: usize, mut worded: WordedFact) -> WordedFact {
        let Some(noun) = self.noun.filter(|_| self.graph.is_record && self.scene.is_none()) else {
            return worded;
        };
        let subject = self.graph.edges[fact].subject;
        let name = subject.map_or("", |subject| &self.graph.entities[subject].text).to_lowercase();
        let is_kind =
            |lookup: &Lookup| lookup.senses.iter().any(|found| found.0.field.wording.has(Mark::Kind));
        let is_where = |lookup: &Lookup| {
            lookup
                .senses
                .iter()
                .any(|found| found.0.field.wording.say.first().is_some_and(|say| say == "is in _"))
        };
        let is_unworded = self.lookups.iter().all(|lookup| lookup.styled_phrases().is_empty());
        if worded.lead() == "is in _"
            && is_unworded
            && !name.contains(noun)
            && !self.lookups.iter().any(is_kind)
            && self.facts_about(subject).filter(|&other| is_where(&self.lookups[other])).eq([fact])
        {
            worded.wording.say.insert(0, format!("is {} {noun} in _", indefinite_article(noun)));
        }
        worded
    }

    /// The facts of the column that comes before this fact's, or `None` where it opens its sentence.
    fn hosts(&self, fact: usize) -> Option<Vec<usize>> {
        let key = |fact: usize| slot_key(self.lookups[fact].field);
        let previous = || (0..fact).rfind(|&other| key(other) != key(fact)).map(key);
        let host =
            self.lookups[fact].follows().map(slot_key).or_else(previous).filter(|host| !host.is_empty())?;
        let is_subject =
            (0..self.lookups.len()).any(|other| self.graph.names_subject(other) && key(other) == host);
        (!is_subject).then(|| {
            self.facts_about(self.graph.edges[fact].subject).filter(|&other| key(other) == host).collect()
        })
    }

    /// The items of a record's list that are of one type, which are worded alike.
    fn siblings(&self, fact: usize) -> impl Iterator<Item = usize> {
        let own = &self.lookups[fact];
        let is_item =
            move |other: &Lookup| self.graph.is_record && other.field == own.field && other.ty == own.ty;
        (0..self.lookups.len()).filter(move |&other| other == fact || is_item(&self.lookups[other]))
    }

    fn look_up(&self, fact: usize, blocks: &[usize], is_person: bool) -> Option<WordedFact> {
        let lookup = &self.lookups[fact];
        let suits_all = |field: &Field| {
            let suits = |other: usize| {
                self.lookups[other].senses.iter().any(|found| std::ptr::eq(found.0.field, field))
            };
            field.wording.has(Mark::Kind) || self.siblings(fact).all(suits)
        };
        let unsuited = Some(if is_person { Subject::Thing } else { Subject::Person });
        let ranked = lookup
            .senses
            .iter()
            .filter(|found| found.0.block.subject != unsuited && suits_all(found.0.field))
            .filter_map(|&(sense, fit, is_whole)| {
                let narrowness = blocks.iter().position(|&block| block == sense.block_number);
                let narrowness = narrowness.or(sense.block.is_general().then_some(usize::MAX))?;
                let rank = (
                    sense.field.only.is_empty(),
                    narrowness,
                    u8::MAX - fit,
                    sense.block.subject == Some(Subject::Any),
                );
                Some((rank, sense, is_whole))
            });
        let (_, sense, is_whole) = ranked.min_by_key(|found| found.0)?;
        let mut worded = WordedFact::of_sense(sense, is_whole, lookup);
        // A value that is spelled like its subject is a namesake: "its capital is Baku", and never "is in Baku".
        let edge = &self.graph.edges[fact];
        if edge.subject == Some(edge.object) && !worded.wording.nouns.is_empty() {
            let Wording { nouns, topic, marks, .. } = worded.wording;
            worded.wording = Wording { nouns, topic, marks, ..Wording::default() };
        }
        Some(worded)
    }

    /// Whether the subject may be what a yes/no field names. "Hotel Rex" is no golf course, and a phone no jack.
    fn may_be_one(&self, fact: usize, blocks: &[usize], is_person: bool) -> bool {
        let noun = &self.lookups[fact].name.words;
        let name = self.graph.edges[fact].subject.map_or("", |subject| &self.graph.entities[subject].text);

        let mut kinds = self.phrasebook.blocks_of_kind(noun).iter();
        !names_other_kind(name, noun, self.phrasebook)
            && (is_person || kinds.any(|kind| blocks.is_empty() || blocks.contains(kind)))
    }

    fn own_words(&mut self, fact: usize, may_ask: bool, blocks: &[usize], is_person: bool) -> WordedFact {
        let first =
            self.siblings(fact).next().filter(|_| self.lookups[fact].value.flag.is_none()).unwrap_or(fact);
        let (mut wordings, question) = own_words_question(&self.lookups[first]);
        let is_asked = may_ask && wordings.len() > 1 && !self.graph.names_subject(fact);
        let choice = is_asked.then(|| self.ask(question)).flatten().unwrap_or(0);
        let lookup = &self.lookups[fact];
        let choice = if lookup.name.unit.is_some() && !lookup.name.words.contains(' ') {
            choice
        } else if lookup.ty.is_bare_number()
            || lookup.ty == Type::Code && lookup.value.text.parse::<f64>().is_ok()
        {
            for_figure(&wordings, choice, &lookup.name.words)
        } else {
            choice
        };
        let mut wording = wordings.swap_remove(choice);
        // "Its historical is" needs a noun.
        let last = lookup.name.words.as_str();
        if wording.say.is_empty()
            && !last.contains(' ')
            && is_adjective(last)
            && !is_countable(last)
            && !Feature::Common.marks(last)
            && !is_mass(last)
        {
            wording.nouns.iter_mut().filter(|noun| noun.ends_with(last)).for_each(|noun| *noun += " value");
        }
        if let Some(holds) = lookup.value.flag.filter(|_| !self.may_be_one(fact, blocks, is_person)) {
            wording = unless_unsure(wording, &lookup.name.words, holds);
        }
        WordedFact::new(wording, WordingSource::OwnWords, lookup, &lookup.name)
    }
}
