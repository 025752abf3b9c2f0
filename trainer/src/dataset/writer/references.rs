//! A corpus's texts as sentences with mentions, rid of those that say what the facts do not give.

use shared::{
    align::Form,
    english::{Span, Token, is_function_word, number_value, tokenize},
    papers::align_triples,
    plan::Script,
    writer::{Adherence, Lexicalization, Part, Sentence, render},
};

pub const LACKS_A_FACT: &str = "a fact is not found in its text";
pub const ADDS_A_CLAIM: &str = "it adds a name, a number or a gender";

pub struct Reference {
    pub script: Script,
    pub parts: Vec<Part>,
}

impl Reference {
    /// Its words, but for the values.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.parts
            .iter()
            .filter(|part| part.entity.is_none() && !part.is_attached)
            .map(|part| part.text.as_str())
    }
}

/// Whether a word inside a sentence would be false of another row.
pub fn is_claim(word: &str) -> bool {
    word.contains(|c: char| c.is_uppercase() || c.is_numeric())
        || number_value(word).is_some()
        || ["he", "she", "his", "her", "him"].contains(&word)
}

/// Each sentence of a text, or the reason why it cannot be used.
pub fn of_text(lexicon: &Lexicalization, text: &str) -> Vec<Result<Reference, &'static str>> {
    let graph = &lexicon.graph;
    let alignment = align_triples(graph, text);
    // A fact that was not found may be said all the same, and would teach invention.
    let Some(plan) = alignment.plan(graph).filter(|plan| plan.steps().count() == graph.edges.len()) else {
        return vec![Err(LACKS_A_FACT)];
    };
    let read = |script: Script| {
        let index = match graph.is_record {
            true => alignment
                .mentions
                .iter()
                .find(|mention| mention.entity == script.steps[0].fact && mention.form != Form::Pronoun)
                .map(|mention| mention.sentence),
            false => alignment.steps.iter().position(|steps| *steps == script.steps),
        }
        .ok_or(LACKS_A_FACT)?;
        let mut mentions: Vec<(usize, Span)> = Vec::new();
        for mention in alignment
            .mentions
            .iter()
            .filter(|mention| mention.sentence == index && graph.entities[mention.entity].flag.is_none())
        {
            let (words, value) =
                (text[mention.span.clone()].to_lowercase(), &graph.entities[mention.entity].text);
            // Its full value would not fit where a demonym or a small part of it stood.
            if mention.form == Form::Demonym
                || mention.form == Form::Short
                    && !graph.is_subject(mention.entity)
                    && words.len() * 3 < value.len()
            {
                return Err("it paraphrases a value");
            }
            let may_be_it = script.topic == Some(mention.entity)
                || mentions.iter().any(|earlier| earlier.0 == mention.entity);
            if !(["it", "its"].contains(&words.as_str())
                && may_be_it
                && !lexicon.referents[mention.entity].is_person)
            {
                mentions.push((mention.entity, mention.span.clone()));
            }
        }
        let parts = parts(&Sentence::new(lexicon, &script), text, &alignment.sentences[index], &mentions)?;
        let scripts = std::slice::from_ref(&script);
        let is_exact = Adherence::new(lexicon, scripts, &render(&parts)).is_exact(scripts);
        is_exact.then_some(Reference { script, parts }).ok_or(OUT_OF_ORDER)
    };
    Script::of(graph, &plan).into_iter().map(read).collect()
}

const OUT_OF_ORDER: &str = "its mentions do not follow one plan";

fn parts(
    sentence: &Sentence,
    text: &str,
    within: &Span,
    mentions: &[(usize, Span)],
) -> Result<Vec<Part>, &'static str> {
    let names: Vec<&str> = sentence
        .script
        .steps
        .iter()
        .flat_map(|step| sentence.lexicon.facts[step.fact].name.split([' ', '/']))
        .collect();
    let mut parts: Vec<Part> = Vec::new();
    let mut position = within.start;
    for (entity, span) in mentions
        .iter()
        .map(|(entity, span)| (Some(*entity), span.clone()))
        .chain([(None, within.end..within.end)])
    {
        let tokens = tokenize(text.get(position..span.start).unwrap_or_default());
        for Token { text: word, .. } in
            tokens.into_iter().filter(|token| !["\"", "“", "”", "@", "'"].contains(&token.text))
        {
            let lower = word.to_lowercase().replace('’', "'");
            let is_from_name = names.iter().any(|name| name.to_lowercase() == lower);
            let word =
                if parts.is_empty() || is_function_word(&lower) || lower == "'s" { &lower } else { word };
            if is_claim(word) && !is_from_name {
                return Err(ADDS_A_CLAIM);
            }
            parts.push(Part::word(word));
        }
        position = span.end;
        let Some(entity) = entity else { break };
        let number = sentence.entities.iter().position(|&known| known == entity);
        parts.push(number.and_then(|number| sentence.mention(number, true)).ok_or(OUT_OF_ORDER)?);
        if ["his", "her", "its", "their"].contains(&text[span].to_lowercase().as_str()) {
            parts.push(Part::word("'s"));
        }
    }
    while parts
        .pop_if(|last| last.entity.is_none() && [".", ",", "!"].contains(&last.text.as_str()))
        .is_some()
    {}
    parts.push(Part::word("."));
    Ok(parts)
}
