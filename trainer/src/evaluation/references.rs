//! Pairs each text with the references that it is scored against.

use shared::metrics::Pair;

use super::{Measures, experiment::Prediction, overlap};

/// What each text is compared with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum References {
    All,
    /// As Mehta et al. do: a text is scored once for each of its input's rows, against that row's reference alone.
    Single,
}

impl References {
    /// Each pair with its input's number.
    pub fn pair<'a>(
        self,
        predictions: impl IntoIterator<Item = &'a Prediction<'a>>,
    ) -> (Vec<usize>, Vec<Pair<'a>>) {
        let pairs = |prediction: &'a Prediction| {
            let all = &prediction.entry.references[..];
            let sets: Vec<&[String]> = match (self, prediction.reference) {
                (Self::All, _) => vec![all],
                (Self::Single, Some(own)) => vec![&all[own..=own]],
                (Self::Single, None) => all.chunks(1).collect(),
            };
            sets.into_iter()
                .map(|references| (prediction.input, (prediction.response.text.as_str(), references)))
        };
        predictions.into_iter().flat_map(pairs).unzip()
    }

    /// Records are compared in lower case, as in the E2E challenge, and triples as they are.
    pub(super) fn overlap(self, predictions: &[&Prediction]) -> Measures {
        let (inputs, pairs) = self.pair(predictions.iter().copied());
        overlap(&inputs, &pairs, predictions.iter().all(|prediction| prediction.entry.record().is_some()))
    }
}
