//! A corpus's references as sentences with placeholders, rid of what the facts do not give.

use std::sync::Arc;

use shared::{
    align::{Form, Reading, align_record, align_triples, as_restaurant, occurrences},
    constraint::is_claim,
    facts::{
        Facts, Graph, Record, Slot,
        predicate::{as_flag, is_function_word},
    },
    plan::{Plan, Script},
    tokenizer::{Part, Span, Style, Token, tokenize},
};

use super::worded::Worded;
use crate::corpus::Entry;

type Outcome = Result<Worded, &'static str>;

/// A sentence's span, and the spans in it that give way to an entity.
struct Located {
    span: Span,
    mentions: Vec<(usize, Span)>,
    fault: Option<&'static str>,
}

pub const LACKS_A_FACT: &str = "a fact is not found in its text";

pub fn sentences(entry: &Entry) -> Vec<Outcome> {
    entry.references.iter().flat_map(|text| of_text(entry, text)).collect()
}

pub fn of_text(entry: &Entry, text: &str) -> Vec<Outcome> {
    let located = match as_restaurant(&entry.facts) {
        Some(record) => locate_slots(record, text),
        None => locate_entities(Graph::new(&entry.facts), text),
    };
    let Some((graph, plan, sentences)) = located else { return vec![Err(LACKS_A_FACT)] };
    let graph = Arc::new(graph);
    let word = |(script, sentence): (&Script, Located)| match sentence.fault {
        Some(fault) => Err(fault),
        None => Worded::new(
            &graph,
            script,
            &parts(&graph, script, text, &sentence),
            Style::Fluent,
            &entry.category,
        ),
    };
    Script::of(&graph, &plan).iter().zip(sentences).map(word).collect()
}

fn locate_entities(graph: Graph, text: &str) -> Option<(Graph, Plan, Vec<Located>)> {
    let alignment = align_triples(&graph, text);
    // A fact that was not found may be said all the same, and would teach invention.
    let plan = alignment.plan(&graph).filter(|plan| plan.steps().count() == graph.edges.len())?;
    let mut sentences = Vec::new();
    for script in Script::of(&graph, &plan) {
        let index = if graph.is_record {
            alignment
                .mentions
                .iter()
                .find(|mention| mention.entity == script.steps[0].fact && mention.form != Form::Pronoun)?
                .sentence
        } else {
            alignment.steps.iter().position(|steps| *steps == script.steps)?
        };
        let mut sentence =
            Located { span: alignment.sentences[index].clone(), mentions: Vec::new(), fault: None };
        for mention in alignment
            .mentions
            .iter()
            .filter(|mention| mention.sentence == index && graph.entities[mention.entity].flag.is_none())
        {
            let words = text[mention.span.clone()].to_lowercase();
            let may_stay =
                ["it", "its"].contains(&words.as_str()) && script.may_be_it(&graph, mention.entity);
            let entity = &graph.entities[mention.entity];
            // Its full value would not fit where a demonym or a small part of it stood.
            if mention.form == Form::Demonym
                || mention.form == Form::Short
                    && !graph.is_subject(mention.entity)
                    && words.len() * 3 < entity.text.len()
            {
                sentence.fault = Some("it paraphrases a value");
            }
            if !may_stay {
                sentence.mentions.push((mention.entity, mention.span.clone()));
            }
        }
        sentences.push(sentence);
    }
    Some((graph, plan, sentences))
}

/// The record comes from the text, since the corpus's records often differ from their texts.
fn locate_slots(record: &Record, text: &str) -> Option<(Graph, Plan, Vec<Located>)> {
    let alignment = align_record(record, text);
    let mut slots: Vec<Slot> = Vec::new();
    let (mut facts, mut sentences): (Vec<Vec<usize>>, Vec<Located>) = (Vec::new(), Vec::new());
    for (index, span) in alignment.sentences.iter().enumerate() {
        let mut sentence = Located { span: span.clone(), mentions: Vec::new(), fault: None };
        let first_new = slots.len();
        for mention in alignment.mentions.iter().filter(|mention| mention.sentence == index) {
            let fact = slots.iter().position(|slot| slot.name == mention.said.name).unwrap_or(slots.len());
            if fact == slots.len() {
                slots.push(mention.said.clone());
            } else if mention.said.name != "name" {
                sentence.fault = Some("it says a slot twice");
            }
            let is_name = matches!(mention.reading, Reading::Says(_))
                && ["name", "near"].contains(&mention.said.name.as_str());
            let copy = occurrences(
                &text[mention.span.clone()].to_ascii_lowercase(),
                &mention.said.value.to_ascii_lowercase(),
            )
            .into_iter()
            .next();
            match copy {
                _ if as_flag(&mention.said.value).is_some() => {}
                _ if is_name => sentence.mentions.push((fact, mention.span.clone())),
                Some(copy) => sentence
                    .mentions
                    .push((fact, mention.span.start + copy.start..mention.span.start + copy.end)),
                None => sentence.fault = Some("it paraphrases a value"),
            }
        }
        if slots.len() > first_new {
            facts.push((first_new..slots.len()).collect());
            sentences.push(sentence);
        }
    }
    let plan = Plan::new(facts, slots.len()).ok()?;
    Some((Graph::new(&Facts::Record(Record::new(slots).ok()?)), plan, sentences))
}

fn parts(graph: &Graph, script: &Script, text: &str, sentence: &Located) -> Vec<Part> {
    let predicates: Vec<&str> =
        script.steps.iter().flat_map(|step| graph.edges[step.fact].predicate.split([' ', '/'])).collect();
    let words = |span: Span| {
        let opens_sentence = span.start == sentence.span.start;
        let spell = |(index, token): (usize, Token)| {
            let word = token.text.to_lowercase().replace('’', "'");
            // A capital inside the sentence marks a name that no fact gives, and stays to show it.
            let own =
                if opens_sentence && index == 0 || is_function_word(&word) { &word } else { token.text };
            let is_markup = ["\"", "“", "”", "@", "'"].contains(&token.text);
            // `issnNumber` loses its capitals, which the writers put back.
            let is_acronym = token.text.len() > 1 && !token.text.contains(char::is_lowercase);
            let from_predicate = predicates.iter().copied().find(|own| own.to_lowercase() == word);
            (!is_markup).then(|| {
                Part::Word(
                    from_predicate
                        .map_or(own, |listed| if is_acronym { token.text } else { listed })
                        .to_owned(),
                )
            })
        };
        tokenize(text.get(span).unwrap_or_default())
            .into_iter()
            .enumerate()
            .filter_map(spell)
            .collect::<Vec<Part>>()
    };
    let is = |part: Option<&Part>, list: &[&str]| matches!(part, Some(Part::Word(word)) if list.contains(&word.as_str()));
    let is_unlicensed = |part: Option<&Part>| matches!(part, Some(Part::Word(word)) if word.starts_with(char::is_lowercase) && is_claim(word) && !predicates.contains(&word.as_str()));

    let mut parts: Vec<Part> = Vec::new();
    let mut position = sentence.span.start;
    let ends = sentence
        .mentions
        .iter()
        .map(|(entity, span)| (Some(*entity), span.clone()))
        .chain([(None, sentence.span.end..sentence.span.end)]);
    for (entity, span) in ends {
        let mut between = words(position..span.start);
        // The unit after a number: "12 square metres".
        if matches!(parts.last(), Some(Part::Entity(last)) if graph.entities[*last].text.starts_with(|c: char| c.is_ascii_digit()) && !graph.is_subject(*last) && !graph.is_record)
        {
            while is_unlicensed(between.first()) && !is(between.first(), &["he", "she", "his", "her"]) {
                between.remove(0);
            }
        }
        parts.extend(between);
        position = span.end;
        let Some(entity) = entity else { break };
        // The kind before a name: "the city of Leeds".
        let kind = parts.len().saturating_sub(1 + usize::from(is(parts.last(), &["of"])));
        if kind > 0 && is_unlicensed(parts.get(kind)) && is(parts.get(kind - 1), &["the"]) {
            parts.truncate(kind - 1);
        }
        if graph.entities[entity].text.starts_with("The ") || graph.entities[entity].date.is_some() {
            parts.pop_if(|last| is(Some(last), &["the"]));
        }
        parts.push(Part::Entity(entity));
        if ["his", "her", "its", "their"].contains(&text[span].to_lowercase().as_str()) {
            parts.push(Part::Word("'s".to_owned()));
        }
    }
    // "and he was born" needs no pronoun.
    parts.dedup_by(|word, before| is(Some(before), &["and"]) && is(Some(word), &["he", "she"]));
    parts.retain(|part| {
        !is(Some(part), &["currently", "now", "later", "still", "originally", "once", "previously"])
    });
    while parts.pop_if(|last| is(Some(last), &[".", ",", "!"])).is_some() {}
    parts.push(Part::Word(".".to_owned()));
    parts
}
