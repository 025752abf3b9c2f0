//! Finds the entities of triples in a text, and the plan that the text follows.

use super::{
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
        reader.mentions.order_by_key(|mention| mention.span.start);
        Self { mentions: reader.mentions, sentences, steps }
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

    fn places(&self, entity: usize, sentence: usize) -> impl Iterator<Item = usize> {
        self.mentions
            .iter()
            .filter(move |mention| mention.entity == entity && mention.sentence == sentence)
            .map(|mention| mention.span.start)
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

    /// The pronouns and descriptions of a sentence that no entity has taken.
    fn free_pronouns(&self, sentence: usize) -> Vec<Span> {
        let words = &self.own_words[sentence];
        let pronoun = |(index, word): (usize, &&Word)| {
            let noun = words
                .get(index + 1)
                .filter(|noun| noun.span.start == word.span.end + 1 && Feature::Anaphoric.marks(&noun.text));
            match (word.text.as_str(), noun) {
                ("the" | "this" | "that", Some(noun)) => Some(word.span.start..noun.span.end),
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
            return self
                .mentions
                .iter()
                .find(|mention| Some(mention.span.start) == places[fact])
                .map(|mention| mention.sentence);
        }
        let [subject, object] = self.ends(fact);
        let first_sentence = |entity: usize| {
            self.mentions.iter().find(|mention| mention.entity == entity).map(|mention| mention.sentence)
        };
        let (subject_from, object_from) = (first_sentence(subject), first_sentence(object)?);
        let support = |sentence: usize| {
            let count = |entity: usize| self.places(entity, sentence).count();
            let has_pronoun = !self.free_pronouns(sentence).is_empty();
            let mut support = match (count(subject) > 0, count(object) > 0) {
                (true, true) => 6,
                (false, true) => {
                    2 + i32::from(has_pronoun) + i32::from(subject_from.is_some_and(|from| from < sentence))
                }
                (true, false) if object_from < sentence => {
                    1 + i32::from(has_pronoun) + i32::from(subject_from == Some(sentence))
                }
                _ => return None,
            };
            support += 2 * i32::from(self.cue(fact, sentence).is_some()) + i32::from(object_from == sentence);
            // Each mention of a value completes one fact, as a rule.
            let rivals = placed[sentence].iter().filter(|&&other| self.ends(other)[1] == object).count();
            support -= 3 * i32::from(rivals > 0 && rivals >= count(object));
            Some((support, std::cmp::Reverse(sentence)))
        };
        (0..placed.len()).filter_map(support).max().map(|(_, sentence)| sentence.0)
    }

    /// Orders a sentence's facts by the mention that completes each, resolving pronouns first.
    fn order(&mut self, sentence: usize, facts: &[usize]) -> Vec<Step> {
        let mut by_value = facts.to_vec();
        by_value.order_by_key(|&fact| {
            let own = self.value_places.as_ref().and_then(|places| places[fact]);
            (own.or(self.places(self.ends(fact)[1], sentence).next()), self.cue(fact, sentence))
        });
        for &fact in &by_value {
            let [subject, object] = self.ends(fact);
            for (entity, other) in [(subject, object), (object, subject)] {
                let (named, other_at) =
                    (self.places(entity, sentence).next(), self.places(other, sentence).next());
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
                    self.free_pronouns(sentence).into_iter().filter(is_early).collect();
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
            let [subject, object] = self.ends(fact);
            let firsts = [subject, object].map(|entity| self.places(entity, sentence).next());
            let mut completions: Vec<(usize, bool)> = Vec::new();
            for (second, first, value_first) in [(object, firsts[0], false), (subject, firsts[1], true)] {
                let is_after_first =
                    |&place: &usize| first.map_or(!value_first || firsts[1].is_none(), |first| first < place);
                completions.extend(
                    self.places(second, sentence)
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
    fn leaves_out_a_fact_that_is_not_said() {
        assert_eq!(align("Ada|job|potter; Ada|home|Leeds", "Ada lives in Leeds.").0, "2");
    }
}
