//! The papers' measures of control.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    NoViolation,
    SlotErrorRate,
    EntityOrder,
    EntityDistribution,
    SentenceCount,
    LengthError,
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoViolation => "Texts without a violation",
            Self::SlotErrorRate => "Slot error rate",
            Self::EntityOrder => "Entity order",
            Self::EntityDistribution => "Entity distribution",
            Self::SentenceCount => "Right sentence count",
            Self::LengthError => "Squared length error",
        }
    }

    /// The score of a text that keeps to its request.
    pub fn perfect(self) -> f64 {
        if matches!(self, Self::SlotErrorRate | Self::LengthError) { 0.0 } else { 100.0 }
    }

    /// A score that falls short is never rounded to the perfect one.
    pub fn show(self, score: f64) -> String {
        let decimals = usize::from(score != self.perfect() && (score - self.perfect()).abs() < 1.0);
        let unit = if self == Self::LengthError { "" } else { "%" };
        format!("{score:.decimals$}{unit}")
    }
}
