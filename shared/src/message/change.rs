//! "Up 63% from 211 in 2014".

use std::cmp::Ordering;

use super::{
    Measure, Message, Phrases, compare,
    terms::{percentage, words},
};
use crate::value::{NumberFormat, Value};

/// A smaller change, in percent, would show as none.
const LEAST_PERCENT: f64 = 0.05;

/// `measures` are the earlier column and the later. `points` is what turns their figures into percentage points, if they
/// are percentages. Unless the text says the later figure anyway, the message does.
pub fn change(
    [from, to]: [f64; 2],
    [earlier, later]: [&Measure; 2],
    points: Option<f64>,
    is_later_said: bool,
    show: &dyn Fn(f64) -> Value,
) -> Message {
    let (old, new, order) = (show(from), show(to), compare(to, from));
    let mut evidence = vec![("from", from), ("to", to)];
    // No percentage leads from nothing or across zero.
    let percent = (from > 0.0 && to > 0.0 && points.is_none()).then(|| 100.0 * (to - from) / from);
    let points = points.map(|scale| (to - from) * scale);
    evidence.extend(
        percent
            .map(|percent| ("percent", percent))
            .into_iter()
            .chain(points.map(|points| ("points", points))),
    );
    let (direction, moved, moves) =
        if order.is_gt() { ("up", "rose", "rise") } else { ("down", "fell", "fall") };
    let size = match (percent, points) {
        (Some(percent), _) => Some((percentage(percent.abs(), order.is_lt()), "")),
        (_, Some(points)) => Some((NumberFormat::rounded(points.abs(), 1), " percentage points")),
        _ => None,
    };
    // "1.1 million" may hide a change of 7%, which is then said without the earlier figure.
    let is_hidden = old.text == new.text;
    let is_slight = match percent {
        Some(percent) => percent.abs() < LEAST_PERCENT,
        None => is_hidden,
    };
    let (since, until) = (earlier.when(), later.when());
    let steady = |value: Option<Value>, gist: &str, start: String| {
        let level = if is_later_said { "" } else { ", at {to}" };
        (
            value,
            gist.to_owned(),
            format!("{} {gist}{start}{level}", later.opening()),
            Phrases { attached: format!("{gist}{start}"), ..Phrases::default() },
        )
    };
    let (value, gist, alone, near) = match (order, size) {
        (Ordering::Equal, _) => steady(None, "unchanged", since.replace(" in ", " from ")),
        _ if is_slight => steady(Some(old.clone()), "little changed", format!(" from {{}}{since}")),
        (_, size) => {
            let (value, gist, span) = match size {
                Some((size, unit)) => {
                    let gist = format!(
                        "{direction} {size}{}",
                        if size == "1" { unit.trim_end_matches('s') } else { unit }
                    );
                    let start = if is_hidden {
                        since.replace(" in ", " from ")
                    } else {
                        format!(" from {{from}}{since}")
                    };
                    (words(size), gist, format!("{{}}{unit}{start}"))
                }
                None => (old.clone(), direction.to_owned(), format!("from {{}}{since}")),
            };
            let end = if is_later_said { String::new() } else { format!(" to {{to}}{until}") };
            let alone = match later.is_count {
                true => format!("saw {} {moves} {span}{end}", later.name),
                false => format!("its {} {moved} {span}{end}", later.name),
            };
            let noun = format!("a {moves} {}{span}", if span.starts_with("from") { "" } else { "of " });
            let near = Phrases {
                attached: format!("{direction} {span}"),
                named: None,
                continued: Some(format!("after {noun}")),
                varied: Some(format!("{} {noun}", later.in_tense("marks", "marked"))),
            };
            (Some(value), gist, alone, near)
        }
    };
    let figure = if order.is_eq() { 0.0 } else { to - from };
    Message {
        value,
        gist,
        figure,
        parts: vec![("from", old), ("to", new)],
        alone,
        link: if order.is_eq() || is_slight { ", at" } else { "to" },
        near,
        evidence,
    }
}
