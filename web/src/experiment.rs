//! An experiment: several models or settings write the same inputs under the same plans.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use shared::{
    generate::{LengthMethod, Measure, Planner, Settings},
    metrics::{Mean, Statistics, interval},
    order::Order,
};

use crate::site::Site;

pub const SIDES: RangeInclusive<usize> = 2..=3;
/// Of a visitor's file.
pub const MAX_INPUTS: usize = 500;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Experiment {
    pub sides: Vec<Settings>,
    pub inputs: Inputs,
    /// Without one, an input's own plan counts.
    pub planner: Option<Planner>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Inputs {
    Restaurants,
    Things,
    File,
}

impl Inputs {
    /// The facts of each of Sayso's own inputs.
    pub fn lines(self, site: &Site) -> std::str::Lines<'_> {
        match self {
            Self::Restaurants => site.restaurants.lines(),
            Self::Things => site.things.lines(),
            Self::File => "".lines(),
        }
    }
}

/// Each with its title, and the measure that makes its point.
pub fn presets() -> [(&'static str, Experiment, Measure); 4] {
    let random = |inputs: Inputs, sides: &[Settings]| Experiment {
        sides: sides.to_vec(),
        inputs,
        planner: Some(Planner::Random),
    };
    let aiming = |method: LengthMethod| Settings {
        length_method: Some(method),
        ..Settings::of("transformer-aligned")
    };
    let unmasked = Settings { unmasked: true, ..Settings::of("writer") };
    [
        (
            "Mehta et al.: identifiers",
            random(Inputs::Restaurants, &["lstm-plain", "lstm-sentence", "lstm-position"].map(Settings::of)),
            Measure::SlotErrorRate,
        ),
        (
            "Leng et al.: entity order",
            random(Inputs::Things, &["transformer-plain", "transformer-aligned"].map(Settings::of)),
            Measure::EntityOrder,
        ),
        (
            "Leng et al.: length",
            random(Inputs::Things, &[LengthMethod::Decoding, LengthMethod::Input].map(aiming)),
            Measure::LengthError,
        ),
        (
            "The writer's mask",
            random(Inputs::Things, &[unmasked, Settings::of("writer")]),
            Measure::NoViolation,
        ),
    ]
}

/// What sets these apart from their model's defaults, in a few words.
pub fn variant(settings: &Settings) -> String {
    let Settings { words, sentence_words, characters, length_method, seed, beam, unmasked, plain, .. } =
        settings;
    let method = length_method.map(|method| match method {
        LengthMethod::Input => "length in the input",
        LengthMethod::Decoding => "length at decoding",
    });
    let parts = [
        words.map(|words| format!("{words} words")),
        sentence_words.map(|words| format!("{words} words a sentence")),
        characters.map(|characters| format!("{characters} characters")),
        method.map(str::to_owned),
        seed.map(|_| "sampled".to_owned()),
        beam.map(|beam| if beam == 1 { "greedy".to_owned() } else { format!("beam of {beam}") }),
        unmasked.then(|| "without its mask".to_owned()),
        plain.then(|| "without its model".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<String>>().join(", ")
}

/// A score, and the middle 95% of its resamples.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figure {
    pub score: f64,
    pub interval: [f64; 2],
}

impl Figure {
    pub fn show_interval(self, measure: Measure) -> String {
        self.interval.map(|end| measure.show(end)).join(" to ")
    }
}

/// A side's figure for each measure that its texts have.
pub fn figures<'a>(texts: impl Iterator<Item = &'a [(Measure, Mean)]>) -> Vec<(Measure, Figure)> {
    let mut scores: Vec<(Measure, Mean)> = texts.flatten().copied().collect();
    scores.order_by_key(|score| score.0);
    let figure = |alike: &[(Measure, Mean)]| {
        let means: Vec<Mean> = alike.iter().map(|score| score.1).collect();
        (
            alike[0].0,
            Figure { score: means.iter().copied().sum::<Mean>().score(), interval: interval(&means) },
        )
    };
    scores.chunk_by(|a, b| a.0 == b.0).map(figure).collect()
}

#[test]
fn a_rate_is_of_all_slots_and_lies_in_its_interval() {
    let texts = [(1, 2), (0, 6), (1, 2)]
        .map(|(errors, slots)| [(Measure::SlotErrorRate, Mean::percentage(errors, slots))]);
    let [(_, Figure { score, interval })] = figures(texts.iter().map(|scores| &scores[..]))[..] else {
        panic!()
    };
    assert_eq!((score, interval), (20.0, [0.0, 50.0]));
}
