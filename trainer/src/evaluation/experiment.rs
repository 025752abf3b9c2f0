//! A model's texts for a corpus, through the same `generate` that users call.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shared::{
    facts::Graph,
    generate::{GenerateError, Generator, LengthMethod, Planner, Request, Response, Session},
    papers::plan_of,
    plan::{Plan, random_plan},
};

use crate::{corpus::Entry, generation::batch::Workers};

/// Word counts to ask for, as multiples of the natural length.
const LENGTH_FACTORS: std::ops::RangeInclusive<f64> = 0.9..=1.25;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Plans {
    /// A planner's, one for each input
    #[default]
    Planner,
    /// The plan that each reference follows
    References,
    /// Shuffled facts, random splits, and one triple in five value-first
    Random,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum PredictedLength {
    /// Give it in the model's input
    Input,
    /// Keep the end token in the beam once it is reached
    Decoding,
    /// Do not ask for it, and only measure the distance
    None,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::Args)]
pub struct Experiment {
    /// Where the plans come from
    #[arg(long, value_enum, default_value_t)]
    pub plans: Plans,
    /// learned, top-frequent, seq2seq or depth-first [default: the model's own]
    #[arg(long, value_name = "NAME", conflicts_with = "plans")]
    pub planner: Option<Planner>,
    /// Hypotheses to keep; 1 is greedy search [default: 4]
    #[arg(long, value_name = "N")]
    pub beam: Option<usize>,
    /// Let the writer decode freely, to see what the model itself learned
    #[arg(long)]
    pub unmasked: bool,
    /// Also ask for each text in a word count from 0.9 to 1.25 times its natural length
    #[arg(long)]
    pub lengths: bool,
    /// Measure each text against the length that a Transformer predicts for its plan
    #[arg(long, value_enum, value_name = "METHOD", conflicts_with = "lengths")]
    pub predicted_length: Option<PredictedLength>,
}

pub struct Prediction<'a> {
    /// The entry's number.
    pub input: usize,
    pub entry: &'a Entry,
    /// The number of the reference whose plan this is.
    pub reference: Option<usize>,
    pub plan: Plan,
    pub response: Response,
    pub predicted_words: Option<usize>,
    /// The count asked for, and the response unless it was refused.
    pub resized: Option<(usize, Option<Response>)>,
}

impl Experiment {
    /// `predictor` is the model that predicts lengths, if the experiment needs them.
    pub fn run<'a>(
        self,
        generator: &Generator,
        predictor: &Generator,
        entries: &'a [Entry],
    ) -> Result<Vec<Prediction<'a>>> {
        let (numbered, progress): (Vec<(usize, &Entry)>, _) =
            (entries.iter().enumerate().collect(), ProgressBar::new(entries.len() as u64));
        let of_entry = async |session: &Session, &(input, entry): &(usize, &'a Entry)| {
            let predictions = self.of_entry(generator, session, predictor, input, entry).await;
            progress.inc(1);
            predictions.with_context(|| format!("cannot say {}", entry.facts))
        };
        Ok(Workers { generator, beam: self.beam, memory: None, has_templates: false }
            .map(&numbered, of_entry)
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect())
    }

    async fn of_entry<'a>(
        self,
        generator: &Generator,
        session: &Session,
        predictor: &Generator,
        input: usize,
        entry: &'a Entry,
    ) -> Result<Vec<Prediction<'a>>, GenerateError> {
        let mut rng = ChaCha8Rng::seed_from_u64(input as u64);
        let plans: Vec<(Option<usize>, Plan)> = match self.plans {
            Plans::Planner => {
                vec![(None, generator.plans(&entry.facts, self.planner, input as u64, 1)?.remove(0).0)]
            }
            Plans::References => {
                let texts = entry.references.iter().enumerate();
                texts
                    .filter_map(|(number, text)| Some((Some(number), plan_of(&entry.facts, text)?)))
                    .collect()
            }
            Plans::Random => vec![(None, random_plan(&Graph::new(&entry.facts), &mut rng))],
        };
        let mut written: BTreeMap<Plan, Response> = BTreeMap::new();
        let mut predictions = Vec::new();
        for (reference, plan) in plans {
            let request = Request {
                plan: Some(plan.to_string()),
                beam: self.beam,
                unmasked: self.unmasked,
                ..entry.request()
            };
            let predicted_words =
                self.predicted_length.map(|_| predictor.predict_words(&entry.facts, &plan)).transpose()?;
            let response = match written.get(&plan) {
                Some(response) => response.clone(),
                None => self.write(generator, session, &request, predicted_words).await?,
            };
            written.insert(plan.clone(), response.clone());
            let words = (response.words as f64 * rng.random_range(LENGTH_FACTORS)).round() as usize;
            let resized = if self.lengths {
                match generator.respond(session, &Request { words: Some(words), ..request }).await {
                    Err(GenerateError::Length { .. }) => Some((words, None)),
                    resized => Some((words, Some(resized?))),
                }
            } else {
                None
            };
            predictions.push(Prediction {
                input,
                entry,
                reference,
                plan,
                response,
                predicted_words,
                resized,
            });
        }
        Ok(predictions)
    }

    async fn write(
        self,
        generator: &Generator,
        session: &Session,
        request: &Request,
        words: Option<usize>,
    ) -> Result<Response, GenerateError> {
        let (words, length_method) = match self.predicted_length {
            None | Some(PredictedLength::None) => (None, None),
            Some(PredictedLength::Input) => (words, (!generator.is_writer()).then_some(LengthMethod::Input)),
            Some(PredictedLength::Decoding) => (words, Some(LengthMethod::Decoding)),
        };
        match generator.respond(session, &Request { words, length_method, ..request.clone() }).await {
            // The writer refuses what it cannot meet, and its user would then take the nearest count.
            Err(GenerateError::Length { words, shortest, longest }) => {
                generator
                    .respond(
                        session,
                        &Request { words: Some(words.clamp(shortest, longest)), ..request.clone() },
                    )
                    .await
            }
            result => result,
        }
    }
}
