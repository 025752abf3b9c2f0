//! "5.2% of the total across the 80 cities listed".

use super::{
    Measure, Message, Peers, Phrases, compare,
    terms::{percentage, words},
};

const PART: &str = "{} of the total across {rows}";

/// `None` for a share of nothing, for a row that is alone, and where a negative figure makes a total no whole.
pub fn share(figure: f64, measure: &Measure, peers: &Peers) -> Option<Message> {
    let (total, count) = (peers.figures.total, peers.figures.count());
    let percent = 100.0 * figure / total;
    let (name, when, accounts) = (&measure.name, measure.when(), measure.in_tense("accounts", "accounted"));
    let whole = if measure.is_count { name.clone() } else { format!("total {name}") };
    let gist = || percentage(percent, compare(figure, total).is_lt());
    (figure > 0.0 && count > 1 && peers.figures.least() >= 0.0).then(|| Message {
        value: Some(words(gist())),
        gist: gist(),
        figure: percent,
        parts: peers.parts(),
        alone: format!("{accounts} for {{}} of the {whole}{when} across {{rows}}"),
        link: measure.link(),
        near: Phrases {
            attached: PART.to_owned(),
            continued: Some(format!("making up {PART}")),
            varied: Some(format!("{} up {PART}", measure.in_tense("makes", "made"))),
            named: None,
        },
        evidence: vec![("value", figure), ("total", total), ("percent", percent), ("rows", count as f64)],
    })
}
