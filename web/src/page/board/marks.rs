//! A text with each fact's words in its colour and number, each violation at its place, and what has changed underlined.

use std::ops::Range;

use leptos::prelude::*;
use shared::generate::{Violation, ViolationKind};

use super::Shown;
use crate::page::shell::widgets::colour;

/// What a violation without words of its own adds after the text. The marks are styles, so that `#output` holds only the text.
fn flag(shown: &Shown, violation: &Violation) -> String {
    match (violation.kind, violation.fact) {
        (ViolationKind::SentenceCount, _) => "sentence count".to_owned(),
        (ViolationKind::WordCount, _) => "word count".to_owned(),
        (ViolationKind::Wording, _) => "wording".to_owned(),
        (ViolationKind::UnknownRelation, Some(fact)) => format!("unknown: {}", shown.name_of(fact)),
        (_, Some(fact)) => format!("missing: {}", shown.name_of(fact)),
        (_, None) => "unfinished".to_owned(),
    }
}

/// The fact and the violation that a character belongs to.
type Label = (Option<usize>, Option<usize>);

/// The characters of the text that lie in `range`.
fn part(shown: &Shown, range: Range<usize>) -> AnyView {
    let response = &shown.answer.text.response;
    let label = |(index, c): (usize, char)| {
        let covers = |[start, end]: [usize; 2]| (start..end).contains(&index);
        let fact = response.mentions.iter().find(|mention| covers(mention.span)).map(|mention| mention.fact);
        ((fact, response.violations.iter().position(|violation| violation.span.is_some_and(covers))), c)
    };
    let labelled: Vec<_> =
        response.text.chars().enumerate().skip(range.start).take(range.len()).map(label).collect();
    let run = |run: &[(Label, char)]| {
        let ((fact, violation), text) = (run[0].0, run.iter().map(|(_, c)| c).collect::<String>());
        if fact.is_none() && violation.is_none() {
            return text.into_any();
        }
        let (chip, why) = (
            fact.and_then(|fact| shown.chip_of(fact)),
            violation.map(|index| response.violations[index].message.clone()),
        );
        view! { <mark style=chip.map(colour) data-chip=chip data-number=fact class:astray=violation.is_some() title=why>{text}</mark> }.into_any()
    };
    labelled.chunk_by(|a, b| a.0 == b.0).map(run).collect_view().into_any()
}

pub fn whole(shown: &Shown) -> AnyView {
    let (mut parts, mut done) = (Vec::new(), 0);
    for &[start, end] in &shown.changed {
        // A fact's words stay in one mark.
        let mentions = shown.answer.text.response.mentions.iter().map(|mention| mention.span);
        let touched = mentions.filter(|span| span[0] < end && start < span[1]);
        let [start, end] = touched.fold([start, end], |run, span| [run[0].min(span[0]), run[1].max(span[1])]);
        let start = start.max(done);
        parts.push(part(shown, done..start));
        parts.push(view! { <span class="changed">{part(shown, start..end)}</span> }.into_any());
        done = end.max(done);
    }
    parts.push(part(shown, done..usize::MAX));
    let wordless = shown.answer.text.response.violations.iter().filter(|violation| violation.span.is_none());
    let flags = wordless.map(|violation| view! { <span class="flag" data-flag=flag(shown, violation) /> });
    (parts, flags.collect_view()).into_any()
}

/// A sentence that has not changed keeps its marks while the others are written.
pub fn drafts(drafts: &[String], before: Option<&Shown>) -> AnyView {
    let draft = |draft: &String| {
        let kept = before.and_then(|shown| {
            let response = &shown.answer.text.response;
            let start = response.text.find(draft.as_str()).filter(|_| response.sentences.contains(draft))?;
            let start = response.text[..start].chars().count();
            Some(part(shown, start..start + draft.chars().count()))
        });
        (kept.unwrap_or_else(|| view! { <span class="draft">{draft.clone()}</span> }.into_any()), " ")
    };
    drafts.iter().map(draft).collect_view().into_any()
}
