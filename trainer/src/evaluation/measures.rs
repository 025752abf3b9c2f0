//! Named scores, each with its bootstrap interval and the signature of its method.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use shared::metrics::{Statistics, interval};

#[derive(Debug, Clone, Serialize)]
pub struct Measure {
    pub score: f64,
    pub interval: [f64; 2],
    pub signature: String,
}

#[derive(Debug, Clone, Default)]
pub struct Measures(pub IndexMap<&'static str, Measure>);

impl Measures {
    /// Each of `texts` comes with its input's number. An input's texts are neighbours, and are resampled together.
    pub fn add<S: Statistics>(
        &mut self,
        name: &'static str,
        signature: &str,
        texts: impl IntoIterator<Item = (usize, S)>,
    ) {
        let texts: Vec<(usize, S)> = texts.into_iter().collect();
        let inputs: Vec<S> =
            texts.chunk_by(|a, b| a.0 == b.0).map(|texts| texts.iter().map(|text| text.1).sum()).collect();
        if !inputs.is_empty() {
            let score = inputs.iter().copied().sum::<S>().score();
            self.0.insert(
                name,
                Measure { score, interval: interval(&inputs), signature: signature.to_owned() },
            );
        }
    }
}

/// Scripts read each score as a plain number, so the intervals and signatures stand apart.
impl Serialize for Measures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let each = |part: fn(&Measure) -> Value| {
            self.0
                .iter()
                .map(|(&name, measure)| (name.to_owned(), part(measure)))
                .collect::<Map<String, Value>>()
        };
        let mut all = each(|measure| json!(measure.score));
        all.insert("intervals".to_owned(), each(|measure| json!(measure.interval)).into());
        all.insert("signatures".to_owned(), each(|measure| json!(measure.signature)).into());
        all.serialize(serializer)
    }
}

pub fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}
