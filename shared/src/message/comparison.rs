//! "Above the average of 3.2 across the 80 cities listed". A mean names its rows, since it is not the overall rate.

use std::cmp::Ordering;

use super::{Measure, Message, Peers, Phrases, compare};
use crate::value::Value;

/// What a figure is compared with.
pub enum Benchmark<'a> {
    Mean(Peers<'a>),
    Median(Peers<'a>),
    Figure(f64),
}

/// `show` gives a figure as the text has it. `None` for a row that has no peer.
pub fn comparison(
    figure: f64,
    benchmark: &Benchmark,
    measure: &Measure,
    show: &dyn Fn(f64) -> Value,
) -> Option<Message> {
    let (name, to, peers) = match benchmark {
        Benchmark::Mean(peers) => ("mean", peers.figures.mean(), Some(peers)),
        Benchmark::Median(peers) => ("median", peers.figures.median(), Some(peers)),
        Benchmark::Figure(to) => ("to", *to, None),
    };
    let statistic = name.replace("mean", "average");
    let reference = match peers {
        Some(peers) if peers.figures.count() < 2 => return None,
        Some(_) => format!("the {statistic} of {{}} across {{rows}}"),
        None => "{}".to_owned(),
    };
    let shown = show(to);
    let (gist, quantity, than) = match compare(figure, to) {
        Ordering::Equal => ("level with", "as many", "as"),
        _ if show(figure).text == shown.text => ("about level with", "about as many", "as"),
        Ordering::Greater => ("above", "more", "than"),
        Ordering::Less => ("below", "fewer", "than"),
    };
    let alone = match measure.is_count && peers.is_some() {
        true => {
            let has = measure.in_tense("has", "had");
            format!("{has} {quantity} {}{} {than} {reference}", measure.name, measure.when())
        }
        false => format!("{} {gist} {reference}", measure.opening()),
    };
    let rows = peers.map(|peers| ("rows", peers.figures.count() as f64));
    Some(Message {
        value: Some(shown.clone()),
        gist: gist.to_owned(),
        figure: figure - to,
        parts: peers.into_iter().flat_map(|peers| peers.parts()).chain([("to", shown)]).collect(),
        alone,
        link: measure.link(),
        near: Phrases {
            attached: format!("{gist} {reference}"),
            varied: Some(format!("{} {gist} {reference}", measure.in_tense("stands", "stood"))),
            ..Phrases::default()
        },
        evidence: [("value", figure), (name, to)].into_iter().chain(rows).collect(),
    })
}
