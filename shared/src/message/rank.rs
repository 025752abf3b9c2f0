//! "The joint second-highest among the 80 cities listed", counted from the nearer end.

use super::{Measure, Message, Peers, Phrases, terms::words};
use crate::value::NumberFormat;

const ORDINALS: [&str; 9] =
    ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
/// These are large or small, where other measures are high or low.
const SIZES: [&str; 6] = ["population", "area", "size", "capacity", "workforce", "circulation"];

/// `None` where all rows have the same figure.
pub fn rank(figure: f64, measure: &Measure, peers: &Peers) -> Option<Message> {
    let (count, (lower, higher)) = (peers.figures.count(), peers.figures.around(figure));
    let (ahead, tied) = (lower.min(higher), count - lower - higher);
    let is_size = SIZES.iter().any(|size| measure.name.rsplit(' ').next() == Some(size));
    let ends = if is_size { ["smallest", "largest"] } else { ["lowest", "highest"] };
    let place = match ahead.checked_sub(1).map(|index| ORDINALS.get(index)) {
        None => String::new(),
        Some(Some(ordinal)) => format!("{ordinal}-"),
        Some(None) => format!("{}-", NumberFormat::Ordinal.write(ahead as f64 + 1.0)),
    };
    let gist =
        format!("{}{place}{}", if tied > 1 { "joint " } else { "" }, ends[usize::from(higher <= lower)]);
    let (noun, has) = (measure.noun(), measure.in_tense("has", "had"));
    let attached = format!("the {{}}{} among {{rows}}", if measure.is_count { " total" } else { "" });
    let named = format!("the {{}} {noun} among {{rows}}");
    (tied < count).then(|| Message {
        value: Some(words(gist.clone())),
        gist,
        figure: higher as f64 + 1.0,
        parts: peers.parts(),
        alone: format!("{has} the {{}} {noun}{} among {{rows}}", measure.when()),
        link: measure.link(),
        near: Phrases {
            attached: attached.clone(),
            named: Some(named.clone()),
            continued: Some(format!("for {named}")),
            varied: Some(format!("{} as {attached}", measure.in_tense("ranks", "ranked"))),
        },
        evidence: vec![
            ("value", figure),
            ("higher", higher as f64),
            ("lower", lower as f64),
            ("rows", count as f64),
        ],
    })
}
