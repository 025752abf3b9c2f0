//! An experiment: several models or settings write the same inputs under the same plans.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use shared::{
    generate::{LengthMethod, Measure, Planner, Settings},
    metrics::{Mean, Statistics, interval},
    order::Order,
};

use crate::site::DeferredData;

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
    /// With one, the first side says each input in one sentence, the second in two and the third in three.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split: Option<Split>,
    /// How many inputs a cancelled run had done, so that its link gives the same figures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stop_after: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Split {
    AnyLength,
    /// The later sides are asked for as many words as the first wrote.
    SameLength,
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
    pub fn lines(self, data: &DeferredData) -> std::str::Lines<'_> {
        match self {
            Self::Restaurants => data.restaurants.lines(),
            Self::Things => data.things.lines(),
            Self::File => "".lines(),
        }
    }
}

/// Each with its title, and the measure that makes its point.
pub fn presets() -> [(&'static str, Experiment, Quantity); 5] {
    let random = |inputs: Inputs, sides: &[Settings]| Experiment {
        sides: sides.to_vec(),
        inputs,
        planner: Some(Planner::Random),
        split: None,
        stop_after: None,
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
            Quantity::Control(Measure::SlotErrorRate),
        ),
        (
            "Leng et al.: entity order",
            random(Inputs::Things, &["transformer-plain", "transformer-aligned"].map(Settings::of)),
            Quantity::Control(Measure::EntityOrder),
        ),
        (
            "Leng et al.: length",
            random(Inputs::Things, &[LengthMethod::Decoding, LengthMethod::Input].map(aiming)),
            Quantity::Control(Measure::LengthError),
        ),
        (
            "Leng et al.: sentences and length",
            Experiment {
                planner: Some(Planner::DepthFirst),
                split: Some(Split::AnyLength),
                ..random(Inputs::Things, &["transformer-aligned"; 3].map(Settings::of))
            },
            Quantity::Words,
        ),
        (
            "The writer's mask",
            random(Inputs::Things, &[unmasked, Settings::of("writer")]),
            Quantity::Control(Measure::NoViolation),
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

/// What is measured of a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Words,
    Control(Measure),
}

impl Quantity {
    pub fn name(self) -> &'static str {
        if let Self::Control(measure) = self { measure.name() } else { "Words a text" }
    }

    /// The score of a text that keeps to its request. No length is the right one.
    pub fn perfect(self) -> Option<f64> {
        if let Self::Control(measure) = self { Some(measure.perfect()) } else { None }
    }

    /// To a tenth, so that shares of 40 inputs are exact. A score that falls short is never shown as perfect.
    pub fn show(self, score: f64) -> String {
        let mut tenths = (score * 10.0).round();
        if let Some(perfect) = self.perfect().filter(|&perfect| score != perfect && tenths == perfect * 10.0)
        {
            tenths += (score - perfect).signum();
        }
        let is_share = !matches!(self, Self::Words | Self::Control(Measure::LengthError));
        format!("{}{}", tenths / 10.0, if is_share { "%" } else { "" })
    }
}

/// A score, and the middle 95% of its resamples.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figure {
    pub score: f64,
    pub interval: [f64; 2],
}

impl Figure {
    pub fn show_interval(self, quantity: Quantity) -> String {
        self.interval.map(|end| quantity.show(end)).join(" to ")
    }
}

/// A side's figure for each quantity that its texts have.
pub fn figures<'a>(texts: impl Iterator<Item = &'a [(Quantity, Mean)]>) -> Vec<(Quantity, Figure)> {
    let mut scores: Vec<(Quantity, Mean)> = texts.flatten().copied().collect();
    scores.order_by_key(|score| score.0);
    let figure = |alike: &[(Quantity, Mean)]| {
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
    let texts = [(1, 2), (0, 6), (1, 2)].map(|(errors, slots)| {
        [(Quantity::Control(Measure::SlotErrorRate), Mean::percentage(errors, slots))]
    });
    let [(_, Figure { score, interval })] = figures(texts.iter().map(|scores| &scores[..]))[..] else {
        panic!()
    };
    assert_eq!((score, interval), (20.0, [0.0, 50.0]));
}

#[test]
fn halves_are_not_rounded_and_a_shortfall_is_never_hidden() {
    let shown = [12.5, 67.5, 50.0, 100.0 / 3.0, 99.99]
        .map(|score| Quantity::Control(Measure::NoViolation).show(score));
    assert_eq!(shown, ["12.5%", "67.5%", "50%", "33.3%", "99.9%"]);
    assert_eq!(Quantity::Control(Measure::LengthError).show(0.01), "0.1");
}
