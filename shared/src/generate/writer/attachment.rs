//! Whether a reader would take each fact to be about the right entity.
//!
//! A sentence may leave out a subject that it has already named. The mentions are then in order
//! even where the grammar hangs the fact on a neighbour: "It was made by Ines, whose bulb is LED".

use super::candidate::Candidate;
use crate::plan::Script;

/// After a mention, these speak of it.
const RELATIVES: [&str; 6] = ["which", "who", "whose", "where", "that", "'s"];
/// After a mention and a comma, these describe it too, as do participles.
const DESCRIBERS: [&str; 11] = ["a", "an", "the", "in", "of", "from", "part", "home", "born", "made", "led"];
/// These open a phrase that does not borrow the clause's subject as a verb would.
const NOT_VERBS: [&str; 11] = ["it", "its", "their", "the", "a", "an", "with", "in", "on", "at", "as"];

/// The entity that the current clause is about.
#[derive(Clone, Copy)]
struct Main {
    entity: usize,
    /// False in "the speaker of Keynote is…", where a further verb would be the speaker's.
    is_subject: bool,
}

pub fn attaches_rightly(candidate: &Candidate) -> bool {
    let Candidate { graph, script, taken, .. } = candidate;
    let word_at = |place: usize| candidate.word(place).to_owned();
    let mut main: Option<Main> = None;
    for (index, &(turn, place)) in taken.iter().enumerate() {
        let previous =
            index.checked_sub(1).map(|index| (script.turns[taken[index].0].entity, taken[index].1));
        let link: Vec<String> = (previous.map_or(0, |(_, before)| before + 1)..place).map(word_at).collect();
        let opening =
            link.iter().find(|word| ![",", ";", "and"].contains(&word.as_str())).map_or("", String::as_str);
        let is_relative = RELATIVES.contains(&opening) || link.iter().take(4).any(|word| word == "which");
        if graph.is_record {
            let follows_other_name = previous.is_some_and(|(last, _)| {
                !graph.is_subject(last) && graph.entities[last].text.starts_with(char::is_uppercase)
            });
            if is_relative && follows_other_name {
                return false;
            }
            continue;
        }
        // A triple has two turns, and only the second can find its first end unsaid.
        if turn % 2 == 0 {
            let is_owner = word_at(place) == "its" || word_at(place + 1) == "'s";
            let is_governed = link
                .iter()
                .rev()
                .find(|word| *word != "the")
                .is_some_and(|word| ["of", "for", "in", "at", "to"].contains(&word.as_str()));
            if !is_relative || main.is_none() {
                main =
                    Some(Main { entity: script.turns[turn].entity, is_subject: !is_owner && !is_governed });
            }
            continue;
        }
        let (Some((last, _)), Some(clause)) = (previous, main) else { continue };
        let about = script.turns[turn - 1].entity;
        let is_coordinated = link.iter().take(2).any(|word| word == "and" || word == ";");
        let has_pronoun = link.iter().any(|word| word == "it" || word == "its");
        // "the building of Ash Mill is Elm Mill" says nothing about their architect.
        let governor = (0..taken[index - 1].1).rev().map(word_at).find(|word| word != "the");
        let is_equated_with_last = governor.is_some_and(|word| word == "of")
            && link.first().is_some_and(|word| ["is", "was", "are"].contains(&word.as_str()));
        // A subject that merely opens the next clause does not say the value-first fact before it.
        let is_unspoken = script.steps[turn / 2].value_first
            && link.iter().all(|word| [",", ";", "and", "the"].contains(&word.as_str()));
        let is_right = if taken[index - 1].0 == turn - 1 {
            true
        } else if about != last && is_equated_with_last || is_unspoken {
            false
        } else if about == last && about != clause.entity {
            let describes = opening.is_empty()
                || is_relative
                || DESCRIBERS.contains(&opening)
                || opening.ends_with("ed")
                || opening.ends_with("ing");
            !is_coordinated && !has_pronoun && (describes || link[0] != ",")
        } else if about == clause.entity {
            let adds_verb = (is_coordinated || link.first().is_some_and(|word| word == ","))
                && !opening.is_empty()
                && !NOT_VERBS.contains(&opening);
            (!is_relative || about == last) && (clause.is_subject || !adds_verb)
        } else {
            // Neither the clause's entity nor the last one: only a run of facts about it can go on.
            let goes_on = turn >= 3 && script.turns[turn - 3].entity == about;
            goes_on && !is_relative && !has_pronoun
        };
        if !is_right {
            return false;
        }
        if has_pronoun && about == clause.entity {
            main = Some(Main { entity: about, is_subject: link.iter().any(|word| word == "it") });
        }
    }
    true
}

/// The script with every entity named at every turn, which leaves a reader nothing to guess.
pub fn explicit(script: &Script) -> Script {
    let mut explicit = script.clone();
    explicit.turns.iter_mut().for_each(|turn| turn.required = true);
    explicit
}

#[test]
fn refuses_a_fact_that_hangs_on_a_neighbour() {
    let facts = "Lamp|designer|Ines; Lamp|bulb|LED; Ines|studio|Forma";
    super::candidate::assert_verdicts(
        facts,
        attaches_rightly,
        &[
            ("1 2", "Lamp was designed by Ines and has LED", true),
            ("1 2", "Lamp was designed by Ines , whose bulb is LED", false),
            ("1 2", "the designer of Lamp is Ines and has LED", false),
            ("1 2", "the designer of Lamp is Ines , and its bulb is LED", true),
            ("1 3", "Lamp was designed by Ines , whose studio is Forma", true),
            ("1 3", "Lamp was designed by Ines , and its studio is Forma", false),
            ("1 2 3", "Lamp was designed by Ines and has LED , and the studio is Forma", false),
            ("1 2 3", "Lamp was designed by Ines and has LED , and the studio of Ines is Forma", true),
            ("<1 2", "Ines designed Lamp and has LED", false),
            ("<1 2", "designed by Ines , Lamp has LED", true),
        ],
    );
}
