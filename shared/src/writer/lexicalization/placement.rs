//! Goes through a plan, and gives each derived message and its figure the wording that suits its place.

use super::{
    Lexicalization,
    messages::{Form, Message, Place, Said},
};
use crate::{
    facts::slot_key,
    plan::{Plan, Step},
    table::style::insert_mark,
    value::{Type, is_year},
    writer::wording::WordedFact,
};

/// "The average of 3 across the 80 cities listed" as "their average of 3", and so on, once those `rows` are known.
fn of_known_rows(say: &str, rows: char, is_near: bool) -> String {
    let (owner, among) = if is_near { ("their", "among them") } else { ("that group's", "in that group") };
    let owned = say.split_once(&format!(" across {rows}")).and_then(|(owned, rest)| {
        let (before, noun) = owned.rsplit_once("the ")?;
        Some(format!("{before}{owner} {noun}{rest}"))
    });
    owned.unwrap_or_else(|| say.replace(&format!("among {rows}"), among))
}

impl Lexicalization {
    fn message_of(&self, fact: usize) -> Option<&Message> {
        self.messages.iter().find(|message| message.fact == fact)
    }

    /// The fact whose figure this one is a message about.
    pub fn host_of(&self, fact: usize) -> Option<usize> {
        self.message_of(fact)?.host
    }

    /// The column of the figure that a fact is, or is about.
    fn figure_of(&self, fact: usize) -> Option<String> {
        let message =
            self.messages.iter().find(|message| message.fact == fact || message.host == Some(fact))?;
        Some(slot_key(&message.placements.host))
    }

    /// The year that the text last spoke of, apart from where a change began.
    fn year_in_mind(&self, said: &[Step]) -> Option<String> {
        let year = |step: &Step| match self.message_of(step.fact).map(|message| &message.placements) {
            Some(placements) => placements.measure.year.clone().filter(|_| !placements.is_change),
            None if self.facts[step.fact].ty.is_date() => Some(self.value_of(step.fact).to_owned()),
            None => self.facts[step.fact].lead().rsplit(' ').find(|word| is_year(word)).map(str::to_owned),
        };
        said.iter().rev().find_map(year)
    }

    /// Shortens what the facts `before` have said already: the year, and which rows are compared. The last `position`
    /// of them are in its sentence.
    fn without_repeats(
        &self,
        mut worded: WordedFact,
        about: &Message,
        is_figure: bool,
        before: &[Step],
        position: usize,
    ) -> WordedFact {
        let placements = &about.placements;
        let year = self.year_in_mind(before).filter(|year| placements.measure.year.as_ref() == Some(year));
        if let Some(year) = year.filter(|_| !placements.is_change) {
            worded.wording.say.iter_mut().for_each(|say| *say = say.replacen(&format!(" in {year}"), "", 1));
        }
        let peers_of = |step: &Step| self.message_of(step.fact)?.placements.peers.as_ref();
        if let Some([scope, rows]) = placements.peers.as_ref().filter(|_| !is_figure)
            && before.iter().rev().find_map(peers_of).is_some_and(|peers| peers[0] == *scope)
        {
            let is_near = before.iter().rev().take(position.max(1)).any(|step| peers_of(step).is_some());
            for index in (0..worded.inserts.len()).filter(|&index| worded.inserts[index].text == *rows) {
                worded
                    .wording
                    .say
                    .iter_mut()
                    .for_each(|say| *say = of_known_rows(say, insert_mark(index), is_near));
            }
        }
        worded
    }

    // A function of its own, which the page fetches only for a style that derives a message.
    #[inline(never)]
    pub(super) fn place_messages(&mut self, plan: &Plan) {
        let messages = self.messages.clone();
        let (mut before, mut run) = (Vec::<Step>::new(), Vec::<Said>::new());
        let mut earlier: &[Step] = &[];
        for steps in plan.sentences() {
            for (position, &step) in steps.iter().enumerate() {
                let figure = self.figure_of(step.fact);
                let is_same = |other: &Step| !other.value_first && self.figure_of(other.fact) == figure;
                if !is_same(&step) || !before.last().is_some_and(is_same) {
                    run.clear();
                }
                // "The figure" must not have another to mean.
                let is_rival = |other: &Step| {
                    !is_same(other)
                        && (self.figure_of(other.fact).is_some()
                            || matches!(self.facts[other.fact].ty, Type::Count | Type::Number | Type::Amount))
                };
                let follows_figure = run.last().is_some_and(|last| last.message.is_none());
                let place = match position {
                    0 if steps.iter().all(is_same) && (follows_figure || !earlier.iter().any(is_rival)) => {
                        Place::OwnSentence
                    }
                    0 => Place::Opening,
                    _ => Place::Inside,
                };
                let message = messages.iter().find(|message| message.fact == step.fact);
                let about = message.or_else(|| run.last()?.message);
                let placed = match message {
                    Some(own) => own.placed(&run, place).or_else(|| Some((own.alone.clone(), Form::Whole))),
                    None => about.and_then(|last| last.figure_after(&self.facts[step.fact], &run, place)),
                };
                let mut form = Form::Whole;
                if let Some(((worded, own), about)) = placed.zip(about) {
                    self.facts[step.fact] =
                        self.without_repeats(worded, about, message.is_none(), &before, position);
                    self.pointing.extend(matches!(own, Form::Pointing(_)).then_some(step.fact));
                    form = own;
                }
                run.extend(figure.map(|_| Said { message, form }));
                before.push(step);
            }
            earlier = steps;
        }
    }
}
