//! A corpus's texts as sentences with mentions, rid of those that say what the facts do not give.

use shared::{
    align::{Cues, Form, find_flag},
    english::{Span, Token, is_function_word, number_value, overlap, tokenize},
    papers::align_with_cues,
    plan::Script,
    value::unit_of,
    writer::{Adherence, Lexicalization, Part, Sentence, render},
};

pub const LACKS_A_FACT: &str = "a fact is not found in its text";
pub const ADDS_A_CLAIM: &str = "it adds a name, a number or a gender";

pub struct Reference {
    pub script: Script,
    pub parts: Vec<Part>,
    /// The words among the parts that stand for an entity, and are true of its value alone.
    pub paraphrases: Vec<(usize, String)>,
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
        || word != "one" && number_value(word).is_some()
        || ["he", "she", "his", "her", "him"].contains(&word)
}

/// Each sentence of a text, or the reason why it cannot be used.
pub fn of_text(lexicon: &Lexicalization, cues: &Cues, text: &str) -> Vec<Result<Reference, &'static str>> {
    let graph = &lexicon.graph;
    let alignment = align_with_cues(graph, cues, text);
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
        let (mut mentions, mut paraphrases) = (Vec::<(usize, Span)>::new(), Vec::<(usize, Span)>::new());
        for mention in alignment.mentions.iter().filter(|mention| mention.sentence == index) {
            let (words, entity) =
                (text[mention.span.clone()].to_lowercase(), &graph.entities[mention.entity]);
            let is_learned = cues.paraphrases.contains(&(mention.entity, words.replace('-', " ")));
            if let Some(holds) = entity.flag.filter(|_| !is_learned) {
                let said =
                    find_flag(words.rsplit(' ').next().unwrap_or_default(), &text[..mention.span.end], &[]);
                let is_worded =
                    cues.of(mention.entity).iter().any(|phrase| phrase.to_lowercase().contains(&words));
                if !is_worded && said.last().is_some_and(|(_, said)| *said != holds) {
                    return Err("it seems to turn a yes or a no around");
                }
            }
            let may_be_it = script.topic == Some(mention.entity)
                || mentions.iter().any(|earlier| earlier.0 == mention.entity);
            let is_it = ["it", "its"].contains(&words.as_str())
                && may_be_it
                && !lexicon.referents[mention.entity].is_person;
            // Its full value would not fit where another word for it stood.
            let is_other_words = mention.form == Form::Demonym
                || mention.form == Form::Short && !graph.is_subject(mention.entity);
            match () {
                () if is_other_words
                    && !graph.is_record
                    && words.len() * 3 >= entity.text.len()
                    && mention.form == Form::Short
                    && entity.flag.is_none() =>
                {
                    mentions.push((mention.entity, mention.span.clone()))
                }
                // A graph's values seldom recur, so other words for one would teach nothing.
                () if is_other_words && !graph.is_record && entity.flag.is_none() => {
                    return Err("it paraphrases a value");
                }
                () if is_other_words => paraphrases.push((mention.entity, mention.span.clone())),
                () if is_it => {}
                () => mentions.push((mention.entity, mention.span.clone())),
            }
        }
        let sentence = Sentence::new(lexicon, &script);
        let parts = parts(&sentence, text, &alignment.sentences[index], &mentions, &paraphrases)?;
        let paraphrases: Vec<(usize, String)> =
            paraphrases.into_iter().map(|(entity, span)| (entity, text[span].to_owned())).collect();
        let (scripts, mut lexicon) = (std::slice::from_ref(&script), lexicon.clone());
        lexicon.paraphrases.clone_from(&paraphrases);
        let is_exact = Adherence::new(&lexicon, scripts, &render(&parts)).is_exact(scripts);
        // Words that say a fact of another sentence would say it twice.
        let is_own = paraphrases.iter().all(|(entity, _)| sentence.entities.contains(entity));
        (is_exact && is_own).then_some(Reference { script, parts, paraphrases }).ok_or(OUT_OF_ORDER)
    };
    Script::of(graph, &plan).into_iter().map(read).collect()
}

const OUT_OF_ORDER: &str = "its mentions do not follow one plan";

fn parts(
    sentence: &Sentence,
    text: &str,
    within: &Span,
    mentions: &[(usize, Span)],
    paraphrases: &[(usize, Span)],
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
        for Token { text: word, span } in
            tokens.into_iter().filter(|token| !["\"", "“", "”", "@", "'"].contains(&token.text))
        {
            let lower = word.to_lowercase().replace('’', "'");
            let place = position + span.start..position + span.end;
            let is_unit =
                parts.last().is_some_and(|last| last.entity.is_some()) && unit_of(word, false).is_some();
            let is_given = is_unit
                || names.iter().any(|name| name.to_lowercase() == lower)
                || paraphrases.iter().any(|(_, own)| overlap(own, &place));
            let word = if parts.is_empty() && !word.chars().skip(1).any(char::is_uppercase)
                || is_function_word(&lower)
                || lower == "'s"
            {
                &lower
            } else {
                word
            };
            if is_claim(word) && !is_given {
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
