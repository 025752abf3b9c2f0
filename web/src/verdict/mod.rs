//! What the page says of a text. Only a text whose every word the grammar vouches for can get a tick.

#[cfg(all(test, not(target_arch = "wasm32")))]
mod every_move;

use shared::{
    english::{humanize, listed},
    generate::{Response, ViolationKind},
};

use crate::{board::Board, site::Model, work::Settings};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Follows,
    /// A model that decodes freely has put the values in their places, and may have said anything of them.
    Unchecked,
    Strays,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verdict {
    pub standing: Standing,
    pub line: String,
}

impl Verdict {
    pub fn of(response: &Response, board: &Board, model: &Model, settings: &Settings) -> Self {
        let paper = model.paper();
        let author =
            paper.map_or("The writer".to_owned(), |(authors, network)| format!("{authors}'s {network}"));
        let is_departure = |kind: ViolationKind| kind != ViolationKind::UnknownRelation;
        let dropped = response.dropped.iter().filter_map(|fact| board.chips().get(fact - 1));
        let dropped: Vec<String> = dropped.map(|chip| humanize(&chip.relation)).collect();
        let (standing, line) =
            match response.violations.iter().filter(|found| is_departure(found.kind)).count() {
                1 => (Standing::Strays, format!("✗ {author} strays from your plan in 1 way")),
                ways @ 2.. => (Standing::Strays, format!("✗ {author} strays from your plan in {ways} ways")),
                _ if !response.violations.is_empty() => {
                    (Standing::Strays, format!("✗ {author} does not know all your facts"))
                }
                _ if paper.is_some() || settings.unmasked => (
                    Standing::Unchecked,
                    format!("{author} has your values in order. Its English is unchecked, and may be wrong."),
                ),
                _ if !dropped.is_empty() => (
                    Standing::Follows,
                    format!(
                        "✓ Follows your order, and leaves out {} to fit.",
                        listed(dropped.iter().map(String::as_str))
                    ),
                ),
                _ if response.plan.split('/').count() > board.sentence_count() => {
                    (Standing::Follows, "✓ Follows your order, in shorter sentences.".to_owned())
                }
                _ => (Standing::Follows, "✓ Follows your plan.".to_owned()),
            };
        Self { standing, line }
    }
}
