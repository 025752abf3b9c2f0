//! Finds the entities of triples in a text, and the plan that the text follows.

use super::{
    clauses::{heads_clause, opens_clause},
    cues::Cues,
    flags::FindFlag,
    matches::{Form, Match},
    names::choose_names,
    namesakes::value_places,
    words::{Word, words},
};
use crate::{
    english::{Feature, Span, is_function_word, overlap, sentences, stem},
    facts::Graph,
    order::Order,
    plan::{Plan, Step},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EntityMention {
    pub entity: usize,
    pub span: Span,
    /// Index into [`TripleAlignment::sentences`].
    pub sentence: usize,
    pub form: Form,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TripleAlignment {
    pub sentences: Vec<Span>,
    /// In the order of the text.
    pub mentions: Vec<EntityMention>,
    /// For each sentence, the facts that it says, in order.
    pub steps: Vec<Vec<Step>>,
    /// For each fact, where its sentence gives its value. The same name may also stand there as another fact's subject.
    pub values: Vec<Vec<Span>>,
}

impl TripleAlignment {
    pub fn new(graph: &Graph, cues: &Cues, text: &str, find_flag: FindFlag) -> Self {
        let words = words(text);
        let (mut names, is_copied) = choose_names(graph, cues, text, &words, find_flag);
        names.order_by_key(|(_, name)| name.span.start);
        let spans: Vec<Span> = names.iter().map(|(_, name)| name.span.clone()).collect();
        let sentences = sentences(text, &spans);
        let sentence_of =
            |span: &Span| sentences.iter().rposition(|sentence| sentence.start <= span.start).unwrap_or(0);
        let mention = |(entity, Match { span, form, .. })| EntityMention {
            entity,
            sentence: sentence_of(&span),
            span,
            form,
        };
        let mut reader = Reader {
            graph,
            text,
            sentences: &sentences,
            value_places: (is_copied && !graph.is_record).then(|| value_places(graph, cues, &words, &names)),
            mentions: names.into_iter().map(mention).collect(),
            own_words: sentences.iter().map(|_| Vec::new()).collect(),
        };
        for word in words.iter().filter(|word| !spans.iter().any(|span| overlap(span, &word.span))) {
            reader.own_words[sentence_of(&word.span)].push(word);
        }
        let mut facts = vec![Vec::new(); sentences.len()];
        for fact in 0..graph.edges.len() {
            if let Some(sentence) = reader.sentence_for(fact, &facts) {
                facts[sentence].push(fact);
            }
        }
        let steps = facts.iter().enumerate().map(|(sentence, facts)| reader.order(sentence, facts)).collect();
        let values_of = |fact: usize| {
            let sentence = facts.iter().position(|facts| facts.contains(&fact));
            sentence.map_or_else(Vec::new, |sentence| reader.values(fact, sentence))
        };
        let values = (0..graph.edges.len()).map(values_of).collect();
        Self { mentions: reader.mentions, sentences, steps, values }
    }

    /// The plan that the text follows, or `None` if it says no fact.
    pub fn plan(&self, graph: &Graph) -> Option<Plan> {
        let mut sentences = self.steps.clone();
        if graph.is_record {
            // Each slot stands where its value does, and has no direction.
            let first = |fact: usize| {
                self.mentions
                    .iter()
                    .filter(|mention| mention.form != Form::Pronoun)
                    .find(|mention| mention.entity == fact)
            };
            let mut firsts: Vec<&EntityMention> = (0..graph.edges.len()).filter_map(first).collect();
            firsts.order_by_key(|mention| mention.span.start);
            sentences = firsts
                .chunk_by(|a, b| a.sentence == b.sentence)
                .map(|said| said.iter().map(|mention| mention.entity.into()).collect())
                .collect();
        }
        sentences.retain(|steps| !steps.is_empty());
        Plan::new(sentences, graph.edges.len()).ok()
    }
}

struct Reader<'a> {
    graph: &'a Graph,
    text: &'a str,
    sentences: &'a [Span],
    /// For each fact, where the text keeps to its wordings.
    value_places: Option<Vec<Option<usize>>>,
    mentions: Vec<EntityMention>,
    /// For each sentence, the words outside every name.
    own_words: Vec<Vec<&'a Word>>,
}

impl Reader<'_> {
    fn ends(&self, fact: usize) -> [usize; 2] {
        let edge = &self.graph.edges[fact];
        [edge.subject.unwrap_or(edge.object), edge.object]
    }

    fn spans(&self, entity: usize, sentence: usize) -> Vec<Span> {
        self.mentions
            .iter()
            .filter(|mention| mention.entity == entity && mention.sentence == sentence)
            .map(|mention| mention.span.clone())
            .collect()
    }

    fn first_place(&self, entity: usize, sentence: usize) -> Option<usize> {
        self.spans(entity, sentence).first().map(|span| span.start)
    }

    fn has_word(&self, sentence: usize, wanted: &str) -> bool {
        self.own_words[sentence].iter().any(|word| word.text == wanted)
    }

    /// The mentions in a sentence that can be the fact's value. One that heads a clause about another fact
    /// cannot, unless something ties it to this fact too, as in "Łódź is in Poland and is home to Ada".
    fn values(&self, fact: usize, sentence: usize) -> Vec<Span> {
        let ([subject, object], within) = (self.ends(fact), &self.sentences[sentence]);
        let heads_another_fact = |span: &Span| {
            let is_completed = |other: usize| {
                let [from, to] = self.ends(other);
                from == object
                    && to != object
                    && self.spans(to, sentence).iter().any(|value| value.start > span.start)
            };
            heads_clause(self.text, within, span) && (0..self.graph.edges.len()).any(is_completed)
        };
        let is_tied = |span: &Span| {
            let (names, pronouns) = (self.spans(subject, sentence), self.free_pronouns(subject, sentence));
            names.iter().any(|name| name.start > span.start && !heads_clause(self.text, within, name))
                || pronouns
                    .iter()
                    .any(|word| word.start > span.start && !opens_clause(self.text, within, word))
                || self.cue(fact, sentence).is_some_and(|cue| cue < span.start)
                || !names.is_empty() && self.has_word(sentence, "where")
                || self.has_word(sentence, "there")
        };
        let mut spans = self.spans(object, sentence);
        spans.retain(|span| !heads_another_fact(span) || is_tied(span));
        spans
    }

    /// Whether a sentence that names the fact's subject also points back to its value, as "there" and "in the city" do.
    fn points_to_value(&self, fact: usize, sentence: usize) -> bool {
        let [subject, object] = self.ends(fact);
        let is_in_its_clause = |pronoun: &Span| {
            Some(pronoun.start) < self.first_place(subject, sentence)
                || !opens_clause(self.text, &self.sentences[sentence], pronoun)
        };
        self.has_word(sentence, "there") || self.free_pronouns(object, sentence).iter().any(is_in_its_clause)
    }

    /// Where the sentence uses a word of the fact's predicate.
    fn cue(&self, fact: usize, sentence: usize) -> Option<usize> {
        let predicate = self.graph.edges[fact]
            .predicate
            .to_lowercase()
            .replace("birth", "birth born")
            .replace("death", "death died");
        let stems: Vec<&str> =
            predicate.split([' ', '/']).filter(|word| !is_function_word(word)).map(stem).collect();
        self.own_words[sentence]
            .iter()
            .find(|word| stems.contains(&stem(&word.text)))
            .map(|word| word.span.start)
    }

    /// Whether a noun is the last word of another entity's name and no part of this one's, so that "the airport" is not Łódź.
    fn describes_another(&self, noun: &str, entity: usize) -> bool {
        let name = |entity: usize| self.graph.entities[entity].text.to_lowercase();
        !name(entity).contains(noun)
            && (0..self.graph.entities.len())
                .any(|other| self.graph.is_subject(other) && name(other).rsplit(' ').next() == Some(noun))
    }

    /// The pronouns and descriptions of a sentence that no entity has taken, and that may mean this one.
    fn free_pronouns(&self, entity: usize, sentence: usize) -> Vec<Span> {
        let words = &self.own_words[sentence];
        let pronoun = |(index, word): (usize, &&Word)| {
            let noun = words
                .get(index + 1)
                .filter(|noun| noun.span.start == word.span.end + 1 && Feature::Anaphoric.marks(&noun.text));
            match (word.text.as_str(), noun) {
                ("the" | "this" | "that", Some(noun)) => {
                    (!self.describes_another(&noun.text, entity)).then_some(word.span.start..noun.span.end)
                }
                (text, _) => Feature::Pronoun.marks(text).then(|| word.span.clone()),
            }
        };
        words
            .iter()
            .enumerate()
            .filter_map(pronoun)
            .filter(|span| self.mentions.iter().all(|mention| !overlap(&mention.span, span)))
            .collect()
    }

    /// The sentence that best supports the fact. `placed` holds each sentence's facts so far.
    fn sentence_for(&self, fact: usize, placed: &[Vec<usize>]) -> Option<usize> {
        if let Some(places) = &self.value_places {
            let own = self.mentions.iter().find(|mention| Some(mention.span.start) == places[fact])?;
            if self.values(fact, own.sentence).contains(&own.span) {
                return Some(own.sentence);
            }
        }
        let [subject, object] = self.ends(fact);
        let first_sentence = |entity: usize| {
            self.mentions.iter().find(|mention| mention.entity == entity).map(|mention| mention.sentence)
        };
        let (subject_from, object_from) = (first_sentence(subject), first_sentence(object)?);
        let value_from = (0..placed.len()).find(|&sentence| !self.values(fact, sentence).is_empty());
        let support = |sentence: usize| {
            let values = self.values(fact, sentence).len();
            let pronoun = |entity: usize| i32::from(!self.free_pronouns(entity, sentence).is_empty());
            let mut support = match (self.first_place(subject, sentence).is_some(), values > 0) {
                (true, true) => 6,
                (false, true) => {
                    2 + pronoun(subject) + i32::from(subject_from.is_some_and(|from| from < sentence))
                }
                (true, false)
                    if value_from.is_some_and(|from| from < sentence)
                        || object_from <= sentence && self.points_to_value(fact, sentence) =>
                {
                    1 + pronoun(object) + i32::from(subject_from == Some(sentence))
                }
                _ => return None,
            };
            support += 2 * i32::from(self.cue(fact, sentence).is_some()) + i32::from(object_from == sentence);
            // Each mention of a value completes one fact, as a rule.
            let rivals = placed[sentence].iter().filter(|&&other| self.ends(other)[1] == object).count();
            support -= 3 * i32::from(rivals > 0 && rivals >= values);
            Some((support, std::cmp::Reverse(sentence)))
        };
        (0..placed.len()).filter_map(support).max().map(|(_, sentence)| sentence.0)
    }

    /// Orders a sentence's facts by the mention that completes each, resolving pronouns first.
    fn order(&mut self, sentence: usize, facts: &[usize]) -> Vec<Step> {
        let mut by_value = facts.to_vec();
        by_value.order_by_key(|&fact| {
            let own = self.value_places.as_ref().and_then(|places| places[fact]);
            (own.or(self.values(fact, sentence).first().map(|span| span.start)), self.cue(fact, sentence))
        });
        for &fact in &by_value {
            let [subject, object] = self.ends(fact);
            for (entity, other) in [(subject, object), (object, subject)] {
                let (named, other_at) =
                    (self.first_place(entity, sentence), self.first_place(other, sentence));
                // A subject that is named late may still open the sentence as a pronoun.
                let is_early = |span: &Span| {
                    named.is_none_or(|named| {
                        entity == subject
                            && other_at.is_some_and(|other| span.start < other && other < named)
                            && span.len() <= 3
                            && sentence > 0
                    })
                };
                let mut pronouns: Vec<Span> =
                    self.free_pronouns(entity, sentence).into_iter().filter(is_early).collect();
                // "The city served by it": a true pronoun is a safer guess than a description.
                pronouns.order_by_key(|span| span.len() > 5);
                if let Some(span) = pronouns.into_iter().next() {
                    self.mentions.push(EntityMention { entity, span, sentence, form: Form::Pronoun });
                    self.mentions.order_by_key(|mention| mention.span.start);
                }
            }
        }

        let mut completed: Vec<(usize, usize, Step)> = Vec::new();
        for &fact in &by_value {
            let ends = [self.spans(self.ends(fact)[0], sentence), self.values(fact, sentence)];
            let firsts = ends.each_ref().map(|spans| spans.first().map(|span| span.start));
            let mut completions: Vec<(usize, bool)> = Vec::new();
            for (second, first, value_first) in [(&ends[1], firsts[0], false), (&ends[0], firsts[1], true)] {
                let is_after_first =
                    |&place: &usize| first.map_or(!value_first || firsts[1].is_none(), |first| first < place);
                completions.extend(
                    second
                        .iter()
                        .map(|span| span.start)
                        .filter(is_after_first)
                        .map(|place| (place, value_first && firsts[1].is_some())),
                );
            }
            completions.order_by(Ord::cmp);
            let is_unused = |(place, value_first): &&(usize, bool)| {
                completed.iter().all(|(used, _, step)| used != place || *value_first && step.value_first)
            };
            let (place, value_first) = completions
                .iter()
                .find(is_unused)
                .or(completions.first())
                .copied()
                .unwrap_or((usize::MAX, false));
            let opened = firsts[usize::from(value_first)].unwrap_or(0);
            completed.push((
                place,
                opened,
                Step { fact, value_first: value_first && self.graph.can_flip(fact) },
            ));
        }
        completed.order_by_key(|&(place, opened, _)| (place, opened));
        completed.into_iter().map(|(_, _, step)| step).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{align::find_flag, facts::Facts};

    fn align(facts: &str, text: &str) -> (String, Vec<String>) {
        let graph = Graph::new(&facts.parse::<Facts>().unwrap());
        let alignment = TripleAlignment::new(&graph, &Cues::default(), text, find_flag);
        (
            alignment.plan(&graph).unwrap().to_string(),
            alignment.mentions.iter().map(|mention| text[mention.span.clone()].to_owned()).collect(),
        )
    }

    #[test]
    fn finds_dates_numbers_demonyms_short_names_and_pronouns() {
        let (plan, mentions) = align(
            "J. P. Okoro|club|St. Ives F.C.; J. P. Okoro|birthDate|1990-03-02; J. P. Okoro|nationality|Spain; \
             St. Ives F.C.|members|12000.0; J. P. Okoro|height|1.8",
            "Born on the 2nd of March 1990, J. P. Okoro is Spanish. She plays for St Ives F.C. which has 12,000 members. Okoro is 1.8m tall.",
        );
        assert_eq!(plan, "<2 3 / 1 4 / 5");
        assert_eq!(
            mentions,
            ["2nd of March 1990", "J. P. Okoro", "Spanish", "She", "St Ives F.C.", "12,000", "Okoro", "1.8"]
        );
    }

    #[test]
    fn parts_names_that_hold_each_other() {
        let (plan, mentions) =
            align("Ashby, Kent|isPartOf|Kent; Kent|country|United Kingdom", "Ashby, Kent is in the U.K.");
        assert_eq!((plan.as_str(), mentions), ("1 2", vec!["Ashby".into(), "Kent".into(), "U.K".into()]));
    }

    #[test]
    fn tells_apart_two_facts_between_the_same_entities() {
        assert_eq!(
            align("Ada|birthPlace|Lodz; Ada|deathPlace|Lodz", "Ada died in Łodz. Ada was born in Lodz.").0,
            "2 / 1"
        );
    }

    #[test]
    fn gives_each_mention_to_the_field_that_is_meant() {
        for (facts, text, plan) in [
            ("name[Oak], bedrooms[2], bathrooms[2]", "Oak has 2 bathrooms. It has 2 bedrooms.", "1 3 / 2"),
            ("name[Oak], bedrooms[2], bathrooms[2]", "Oak has 2 bedrooms and 2 bathrooms.", "1 2 3"),
            ("name[Oak], low[4], high[4.0]", "Oak has a high of 4.", "1 3"),
            (
                "name[Ada Quill], spouse[Bo Quill], born[Leeds]",
                "Ada Quill was born in Leeds. Quill potted.",
                "1 3",
            ),
            ("name[Dirt], runs on Linux[no], runs on Mac[no]", "Dirt does not run on Mac or Linux.", "1 3 2"),
        ] {
            assert_eq!(align(facts, text).0, plan, "{text}");
        }
    }

    #[test]
    fn tells_a_value_from_the_same_name_as_another_facts_subject() {
        let facts = "Ash Mill|location|Leeds; Leeds|country|England; Ash Mill|height|12";
        for (text, plan) in [
            (
                "Ash Mill is 12 m tall. Leeds is located in England. The mill is located in Leeds.",
                "3 / 2 / 1",
            ),
            ("Leeds is in England and Ash Mill is located in Leeds.", "2 1"),
            ("Leeds is in England. Ash Mill is 12 m tall.", "2 / 3"),
            ("Leeds is in England. Ash Mill is 12 m tall and it is old.", "2 / 3"),
            ("Leeds is in England and Ash Mill is 12 m tall.", "2 3"),
            ("Ash Mill is 12 m tall and Leeds lies in England.", "3 2"),
            // One mention may be both, and a later sentence may point back to it.
            ("Ash Mill is in Leeds, which is in England.", "1 2"),
            ("Ash Mill is 12 m tall. The location is Leeds, England.", "3 / 1 2"),
            ("Leeds is in England and is home to Ash Mill.", "2 <1"),
            ("Leeds is in England and is home to a weir and Ash Mill.", "2 <1"),
            ("Leeds, England is the location of Ash Mill.", "2 <1"),
            ("Leeds is in England. Ash Mill is located there.", "2 / 1"),
            ("Leeds is in England. It is the location of Ash Mill.", "2 / <1"),
        ] {
            assert_eq!(align(facts, text).0, plan, "{text}");
        }
    }

    #[test]
    fn leaves_out_a_fact_that_is_not_said() {
        assert_eq!(align("Ada|job|potter; Ada|home|Leeds", "Ada lives in Leeds.").0, "2");
    }
}
