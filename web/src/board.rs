//! What the visitor edits: facts as chips, in rows that are sentences.

use std::sync::Arc;

use shared::{
    facts::{FactsError, Graph, MAX_FACTS, Slot, Triple},
    generate::{GenerateError, GivenFacts, Request, led},
    plan::{MAX_SENTENCE_FACTS, Plan, PlanError},
    table::style::Style,
};

/// Without a plan, facts are dealt into sentences of this many.
const SENTENCE_FACTS: usize = 3;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Chip {
    /// Stays the same while the chip is edited and moved, and gives it its colour.
    pub id: usize,
    /// Empty in a record.
    pub subject: String,
    /// A slot's name or a triple's predicate.
    pub relation: String,
    pub value: String,
    pub value_first: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Row {
    /// From 0. The one after the last is a new sentence.
    Sentence(usize),
    Unsaid,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrow {
    Left,
    Right,
    Up,
    Down,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    pub has_triples: bool,
    /// The wordings that came with these facts.
    pub style: Option<Arc<Style>>,
    /// In the order that the plan string counts them.
    chips: Vec<Chip>,
    /// The ids in each sentence. None is empty, and a chip that is in none is unsaid.
    sentences: Vec<Vec<usize>>,
}

impl Board {
    /// Facts as lists may be unfinished, and the plan empty, as they can be on the board.
    pub fn read(facts: GivenFacts, plan: Option<&str>) -> Result<Self, GenerateError> {
        let (parts, has_triples): (Vec<[String; 3]>, bool) = match facts {
            GivenFacts::Slots(slots) => {
                (slots.into_iter().map(|slot| [String::new(), slot.name, slot.value]).collect(), false)
            }
            GivenFacts::Triples(triples) => (triples.into_iter().map(Into::into).collect(), true),
            text @ GivenFacts::Text(_) => {
                let (facts, written) = Request::new(text).read()?;
                return Self::read((&facts).into(), plan.or(written.map(|plan| plan.to_string()).as_deref()));
            }
        };
        if parts.len() > MAX_FACTS {
            return Err(FactsError::TooMany.into());
        }
        let chip = |(id, [subject, relation, value]): (usize, [String; 3])| Chip {
            id,
            subject,
            relation,
            value,
            value_first: false,
        };
        let mut board = Self {
            has_triples,
            style: None,
            chips: parts.into_iter().enumerate().map(chip).collect(),
            sentences: Vec::new(),
        };
        match plan {
            Some("") => {}
            Some(plan) => board.follow(&Plan::parse(plan, board.chips.len())?),
            None => {
                board.sentences = (0..board.chips.len())
                    .collect::<Vec<usize>>()
                    .chunks(SENTENCE_FACTS)
                    .map(<[_]>::to_vec)
                    .collect()
            }
        }
        Ok(board)
    }

    /// The fact's number in the plan string.
    pub fn number(&self, id: usize) -> usize {
        self.chips.iter().take_while(|chip| chip.id != id).count() + 1
    }

    /// Starts a new sentence at this chip.
    pub fn split(&mut self, id: usize) {
        if let Row::Sentence(index) = self.row_of(id)
            && let Some(position @ 1..) = self.sentences[index].iter().position(|&other| other == id)
        {
            let rest = self.sentences[index].split_off(position);
            self.sentences.insert(index + 1, rest);
        }
    }

    /// Joins a sentence to the one before.
    pub fn merge(&mut self, sentence: usize) {
        if (1..self.sentences.len()).contains(&sentence) {
            let ids = self.sentences.remove(sentence);
            self.sentences[sentence - 1].extend(ids);
        }
    }

    pub fn chips(&self) -> &[Chip] {
        &self.chips
    }

    pub fn chip(&self, id: usize) -> Option<&Chip> {
        self.chips.iter().find(|chip| chip.id == id)
    }

    pub fn edit(&mut self, id: usize, change: impl FnOnce(&mut Chip)) {
        self.chips.iter_mut().find(|chip| chip.id == id).map(change);
    }

    pub fn sentence_count(&self) -> usize {
        self.sentences.len()
    }

    pub fn ids_in(&self, row: Row) -> Vec<usize> {
        match row {
            Row::Sentence(index) => self.sentences.get(index).cloned().unwrap_or_default(),
            Row::Unsaid => {
                self.chips.iter().map(|chip| chip.id).filter(|&id| self.row_of(id) == Row::Unsaid).collect()
            }
        }
    }

    pub fn row_of(&self, id: usize) -> Row {
        self.sentences.iter().position(|ids| ids.contains(&id)).map_or(Row::Unsaid, Row::Sentence)
    }

    /// Rearranges the chips by a plan over them.
    pub fn follow(&mut self, plan: &Plan) {
        plan.steps().for_each(|step| self.chips[step.fact].value_first = step.value_first);
        self.sentences = plan
            .sentences()
            .iter()
            .map(|steps| steps.iter().map(|step| self.chips[step.fact].id).collect())
            .collect();
    }

    /// Puts a chip in a row, before another chip or else at the end.
    pub fn place(&mut self, id: usize, row: Row, before: Option<usize>) {
        self.sentences.iter_mut().for_each(|ids| ids.retain(|&other| other != id));
        if let Row::Sentence(index) = row {
            self.sentences.push(Vec::new());
            let last = self.sentences.len() - 1;
            let ids = &mut self.sentences[index.min(last)];
            ids.insert(ids.iter().position(|&other| Some(other) == before).unwrap_or(ids.len()), id);
        }
        self.sentences.retain(|ids| !ids.is_empty());
    }

    /// Moves a chip one place. Down from the last sentence starts a new one, and down again leaves it unsaid.
    pub fn nudge(&mut self, id: usize, arrow: Arrow) {
        let row = self.row_of(id);
        let ids = self.ids_in(row);
        let position = ids.iter().position(|&other| other == id).unwrap_or(0);
        let count = self.sentences.len();
        match (arrow, row) {
            (Arrow::Left, _) => self.place(
                id,
                row,
                ids.get(position.saturating_sub(1))
                    .copied()
                    .filter(|&other| other != id)
                    .or(ids.get(1).copied()),
            ),
            (Arrow::Right, _) => self.place(id, row, ids.get(position + 2).copied()),
            (Arrow::Up, Row::Sentence(0)) if ids.len() > 1 => {
                self.place(id, Row::Unsaid, None);
                self.sentences.insert(0, vec![id]);
            }
            (Arrow::Up, Row::Sentence(index)) => self.place(id, Row::Sentence(index.saturating_sub(1)), None),
            (Arrow::Up, Row::Unsaid) => self.place(id, Row::Sentence(count), None),
            (Arrow::Down, Row::Sentence(index)) if index + 1 < count || ids.len() > 1 => {
                self.place(id, Row::Sentence(index + 1), None)
            }
            (Arrow::Down, _) => self.place(id, Row::Unsaid, None),
        }
    }

    /// Puts a chip's field first, as a request's `lead` does.
    pub fn lead_with(&mut self, id: usize) {
        let mut board = self.finished();
        let lead = self.chip(id).map(|chip| chip.relation.clone());
        if let Ok((facts, Some(plan))) = board.planned_request().read() {
            board.follow(&led(plan, &facts, &Style { lead, ..Style::default() }));
            let unfinished = self.chips.split_off(board.chips.len());
            board
                .sentences
                .last_mut()
                .into_iter()
                .for_each(|last| last.extend(unfinished.iter().map(|chip| chip.id)));
            board.chips.extend(unfinished);
            *self = board;
        }
    }

    /// Keeps the facts' order, and deals them evenly into so many sentences, if there are enough of them.
    pub fn in_sentences(&self, count: usize) -> Option<Self> {
        let ids = self.sentences.concat();
        let bound = |sentence: usize| (sentence * ids.len()).div_ceil(count);
        let sentences = (0..count).map(|sentence| ids[bound(sentence)..bound(sentence + 1)].to_vec());
        (count <= ids.len()).then(|| Self { sentences: sentences.collect(), ..self.clone() })
    }

    pub fn is_full(&self) -> bool {
        self.chips.len() >= MAX_FACTS
    }

    /// Adds a chip at the end of the text, and gives its id. A full board, or one with a blank chip, gives its last.
    pub fn add(&mut self, relation: &str, value: &str) -> usize {
        let is_blank = |chip: &Chip| chip.relation.is_empty() && chip.value.is_empty();
        if let Some(last) = self.chips.last().filter(|last| self.is_full() || is_blank(last)) {
            let id = last.id;
            if is_blank(last) {
                self.edit(id, |chip| (chip.relation, chip.value) = (relation.to_owned(), value.to_owned()));
            }
            return id;
        }
        let id = (0..).find(|&id| self.chip(id).is_none()).expect("some id is free");
        let subject = self.chips.first().map(|first| first.subject.clone()).unwrap_or_default();
        self.chips.push(Chip {
            id,
            subject,
            relation: relation.to_owned(),
            value: value.to_owned(),
            value_first: false,
        });
        let has_room = self.sentences.last().is_some_and(|last| last.len() < MAX_SENTENCE_FACTS);
        self.place(id, Row::Sentence(self.sentences.len() - usize::from(has_room)), None);
        id
    }

    pub fn remove(&mut self, id: usize) {
        self.place(id, Row::Unsaid, None);
        self.chips.retain(|chip| chip.id != id);
    }

    pub fn facts(&self) -> GivenFacts {
        if self.has_triples {
            GivenFacts::Triples(
                self.chips
                    .iter()
                    .map(|chip| Triple::new(&chip.subject, &chip.relation, &chip.value))
                    .collect(),
            )
        } else {
            GivenFacts::Slots(self.chips.iter().map(|chip| Slot::new(&chip.relation, &chip.value)).collect())
        }
    }

    /// What the facts are about: the first subject, or a record's first value.
    pub fn topic(&self) -> &str {
        self.chips.first().map_or("", |first| if self.has_triples { &first.subject } else { &first.value })
    }

    /// The ids of the chips whose value can come first: any triple but a yes or no.
    pub fn flippable(&self) -> Vec<usize> {
        let graph = self.without_unfinished().request().read().ok().map(|(facts, _)| Graph::new(&facts));
        let can_flip = |fact: usize| {
            graph.as_ref().is_none_or(|graph| fact >= graph.edges.len() || graph.can_flip(fact))
        };
        let facts = (0..self.chips.len()).filter(|&fact| self.has_triples && can_flip(fact));
        facts.map(|fact| self.chips[fact].id).collect()
    }

    /// Why no model can take it, where the library would answer in the terms of a plan string.
    pub fn complaint(&self) -> Option<String> {
        Some(match self.planned_request().read().err()? {
            GenerateError::Facts(FactsError::Empty) => "the board has no facts. Add one below".to_owned(),
            GenerateError::Plan(PlanError::Empty) => {
                "every fact is left unsaid. Drag one into a sentence".to_owned()
            }
            GenerateError::Plan(PlanError::LongSentence(number)) => {
                format!(
                    "sentence {number} has more than {MAX_SENTENCE_FACTS} facts. Cut it with the scissors"
                )
            }
            GenerateError::Facts(FactsError::NoName(fact)) => format!("fact {fact} has no name"),
            _ => return None,
        })
    }

    /// The board as a model gets it. A flip waits while its value is a yes or no.
    pub fn finished(&self) -> Self {
        let mut board = self.without_unfinished();
        if board.chips.iter().any(|chip| chip.value_first) {
            let flippable = self.flippable();
            board.chips.iter_mut().for_each(|chip| chip.value_first &= flippable.contains(&chip.id));
        }
        board
    }

    /// Without the last chips while they lack a part, so that a fact which is being added leaves the text alone.
    fn without_unfinished(&self) -> Self {
        let mut board = self.clone();
        let lacks_part = |chip: &Chip| {
            [&chip.relation, &chip.value].iter().any(|part| part.trim().is_empty())
                || self.has_triples && chip.subject.trim().is_empty()
        };
        while let [_, .., last] = &board.chips[..]
            && lacks_part(last)
        {
            board.remove(last.id);
        }
        board
    }

    /// The numbers of the flipped facts that are unsaid, which the plan string cannot hold.
    pub fn flipped_unsaid(&self) -> Vec<usize> {
        let flipped =
            self.chips.iter().filter(|chip| chip.value_first && self.row_of(chip.id) == Row::Unsaid);
        flipped.map(|chip| self.number(chip.id)).collect()
    }

    /// The request with the board's plan.
    pub fn planned_request(&self) -> Request {
        Request { plan: Some(self.plan()), ..self.request() }
    }

    /// Its style loses its subject once that chip has been renamed or deleted.
    pub fn request(&self) -> Request {
        let has_chip = |name: &String| self.chips.iter().any(|chip| chip.relation == *name);
        let style = self
            .style
            .as_deref()
            .map(|style| Style { subject: style.subject.clone().filter(has_chip), ..style.clone() });
        Request { style: style.map(Arc::new), ..Request::new(self.facts()) }
    }

    /// The plan string. Like the facts, it is validated where it is used.
    pub fn plan(&self) -> String {
        let step = |id: &usize| {
            let fact = self.chips.iter().position(|chip| chip.id == *id)?;
            Some(format!("{}{}", if self.chips[fact].value_first { "<" } else { "" }, fact + 1))
        };
        self.sentences
            .iter()
            .map(|ids| ids.iter().filter_map(step).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
            .join(" / ")
    }
}

#[cfg(test)]
mod tests {
    use super::{Arrow::*, *};

    fn board() -> Board {
        Board::read("a[1], b[2], c[3], d[4]".into(), None).unwrap()
    }

    #[test]
    fn arrows_reach_every_place() {
        for (id, arrows, expected) in [
            (0, &[Left][..], "1 2 3 / 4"),
            (2, &[Left], "1 3 2 / 4"),
            (0, &[Right, Right, Right], "2 3 1 / 4"),
            (1, &[Up, Up], "2 / 1 3 / 4"),
            (1, &[Down, Down], "1 3 / 4 / 2"),
            (3, &[Down, Down], "1 2 3"),
            (3, &[Down, Up, Up], "1 2 3 4"),
        ] {
            let mut board = board();
            arrows.iter().for_each(|&arrow| board.nudge(id, arrow));
            assert_eq!(board.plan(), expected, "{id} {arrows:?}");
        }
    }

    #[test]
    fn a_fact_leads_after_the_name_and_no_chip_is_lost() {
        let mut board = Board::read("name[A], b[2], c[3], d[4]".into(), Some("1 2 / 3")).unwrap();
        board.add("e", "");
        board.lead_with(3);
        assert_eq!(board.plan(), "1 4 2 / 3 5");
    }

    #[test]
    fn sentences_split_and_merge() {
        let mut board = board();
        board.split(1);
        board.split(0);
        assert_eq!(board.plan(), "1 / 2 3 / 4");
        board.merge(2);
        assert_eq!(board.plan(), "1 / 2 3 4");
    }

    #[test]
    fn a_fact_that_is_being_added_waits_until_it_is_whole() {
        let mut edited = board();
        let id = edited.add("e", "");
        assert_eq!((edited.finished(), edited.plan()), (board(), "1 2 3 / 4 5".to_owned()));
        edited.edit(id, |chip| chip.value = "5".to_owned());
        assert_eq!(edited.finished(), edited);
    }

    #[test]
    fn no_edit_makes_a_board_that_a_link_or_a_model_would_refuse() {
        let mut board = board();
        assert_eq!(board.add("", ""), board.add("", ""));
        (0..MAX_FACTS).for_each(|number| _ = board.add(&format!("field {number}"), "x"));
        assert_eq!(board.chips().len(), MAX_FACTS);
        assert!(board.planned_request().read().is_ok());

        let mut board = Board::read("Ash | open | daily; Ash | owner | Jo".into(), Some("<1 <2")).unwrap();
        board.edit(0, |chip| chip.value = "yes".to_owned());
        assert_eq!((board.flippable(), board.finished().plan()), (vec![1], "1 <2".to_owned()));
    }

    #[test]
    fn a_complaint_is_in_the_boards_terms() {
        let mut board = board();
        assert_eq!(board.complaint(), None);
        (0..4).for_each(|id| board.place(id, Row::Unsaid, None));
        assert!(board.complaint().unwrap().contains("Drag one"));
        (0..4).for_each(|id| board.remove(id));
        assert!(board.complaint().unwrap().contains("Add one"));
    }

    #[test]
    fn facts_are_dealt_into_sentences_in_their_order() {
        let board = Board::read("a[1], b[2], c[3], d[4]".into(), Some("4 / 3 2 1")).unwrap();
        let plans = [1, 2, 3, 5].map(|count| board.in_sentences(count).map(|dealt| dealt.plan()));
        assert_eq!(
            plans.each_ref().map(Option::as_deref),
            [Some("4 3 2 1"), Some("4 3 / 2 1"), Some("4 3 / 2 / 1"), None]
        );
    }

    #[test]
    fn the_plan_is_renumbered_when_facts_come_and_go() {
        let mut board = board();
        board.remove(1);
        let id = board.add("e", "5");
        board.place(id, Row::Sentence(0), Some(2));
        assert_eq!(board.plan(), "1 4 2 / 3");
    }
}
