//! An entailment model's verdict on whether a text says its facts, apart from Sayso's own checks.

use anyhow::{Context, Result, anyhow, ensure};
use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::debertav2::{Config, DebertaV2SeqClassificationModel};
use indicatif::ProgressBar;
use rayon::prelude::*;
use shared::{
    facts::{Edge, Graph},
    plan::Plan,
};
use tokenizers::Tokenizer;

use super::experiment::Prediction;
use crate::pretrained::hub::{ModelFile, Repository};

pub const DEFAULT_MODEL: &str = "cross-encoder/nli-deberta-v3-small";
/// Each batch projects DeBERTa's position embeddings anew, which costs about as much as one pair.
const BATCH: usize = 16;

pub struct Judge {
    model: DebertaV2SeqClassificationModel,
    tokenizer: Tokenizer,
    config: Config,
    /// The number of the label.
    entailment: usize,
}

/// A fact as a plain sentence, and whether the text entails it.
pub struct Verdict {
    pub hypothesis: String,
    pub is_entailed: bool,
}

impl Judge {
    /// `source` is a DeBERTa v2 or v3 that was trained on entailment: a folder, or a name on the hub.
    pub fn load(source: &str) -> Result<Self> {
        let repository = Repository::open(source)?;
        let config: Config = repository.json(ModelFile::Config, "DeBERTa")?;
        let (&entailment, _) = (config.id2label.iter().flatten())
            .find(|(_, label)| label.eq_ignore_ascii_case("entailment"))
            .with_context(|| format!("{source} has no label \"entailment\""))?;
        let mut tokenizer = Tokenizer::from_file(repository.path(ModelFile::Tokenizer)?)
            .map_err(|error| anyhow!("cannot read the tokenizer of {source}: {error}"))?;
        // A text that was cut short would seem to lack its last facts.
        tokenizer.with_padding(None).with_truncation(None).map_err(|error| anyhow!(error))?;
        let tensors = candle_core::safetensors::load(repository.path(ModelFile::Weights)?, &Device::Cpu)?;
        let weights = VarBuilder::from_tensors(tensors, DType::F32, &Device::Cpu);
        let model = DebertaV2SeqClassificationModel::load(weights.pp("deberta"), &config, None)
            .with_context(|| format!("cannot load {source}"))?;
        Ok(Self { model, tokenizer, config, entailment: entailment as usize })
    }

    /// For each text, a verdict on each fact of its plan. A fact counts if entailment is the likeliest label.
    pub fn verdicts(&self, predictions: &[Prediction]) -> Result<Vec<Vec<Verdict>>> {
        let all: Vec<Vec<String>> = (predictions.iter())
            .map(|prediction| hypotheses(&Graph::new(&prediction.entry.facts), &prediction.plan))
            .collect();
        let mut pairs: Vec<(&str, &str)> = Vec::new();
        for (prediction, hypotheses) in predictions.iter().zip(&all) {
            pairs.extend(hypotheses.iter().map(|hypothesis| (&*prediction.response.text, &**hypothesis)));
        }
        let mut logits = self.logits(&pairs)?.into_iter();
        let of_text = |hypotheses: Vec<String>| {
            let verdict = |(hypothesis, logits): (String, Vec<f32>)| Verdict {
                hypothesis,
                is_entailed: logits.iter().all(|&logit| logit <= logits[self.entailment]),
            };
            hypotheses.into_iter().zip(logits.by_ref()).map(verdict).collect()
        };
        Ok(all.into_iter().map(of_text).collect())
    }

    /// Each label's logit, for each premise with its hypothesis.
    pub fn logits(&self, pairs: &[(&str, &str)]) -> Result<Vec<Vec<f32>>> {
        let mut encoded: Vec<(usize, Vec<u32>)> = Vec::new();
        for (index, &pair) in pairs.iter().enumerate() {
            let ids = self.tokenizer.encode(pair, true).map_err(|error| anyhow!(error))?.get_ids().to_vec();
            let limit = self.config.max_position_embeddings;
            ensure!(ids.len() <= limit, "the judge reads {limit} tokens, too few for \"{:.60}…\"", pair.0);
            encoded.push((index, ids));
        }
        // Like lengths need little padding.
        encoded.sort_by_key(|(_, ids)| ids.len());
        let progress = ProgressBar::new(pairs.len() as u64);
        let batches = encoded.par_chunks(BATCH).map(|batch| {
            let logits = self.forward(&batch.iter().map(|(_, ids)| &ids[..]).collect::<Vec<_>>());
            progress.inc(batch.len() as u64);
            logits
        });
        let sorted = batches.collect::<Result<Vec<_>>>()?.into_iter().flatten();
        let mut all = vec![Vec::new(); pairs.len()];
        encoded.iter().zip(sorted).for_each(|((index, _), logits)| all[*index] = logits);
        Ok(all)
    }

    fn forward(&self, batch: &[&[u32]]) -> Result<Vec<Vec<f32>>> {
        let longest = batch.iter().map(|ids| ids.len()).max().unwrap_or(0);
        let (mut padded, mut mask): (Vec<u32>, Vec<u32>) = (Vec::new(), Vec::new());
        for ids in batch {
            padded.extend((0..longest).map(|position| ids.get(position).copied().unwrap_or(0)));
            mask.extend((0..longest).map(|position| u32::from(position < ids.len())));
        }
        let tensor = |values: Vec<u32>| Tensor::from_vec(values, (batch.len(), longest), &Device::Cpu);
        Ok(self.model.forward(&tensor(padded)?, None, Some(tensor(mask)?))?.to_vec2()?)
    }
}

/// A plain sentence for each fact of the plan, less a record's own name.
fn hypotheses(graph: &Graph, plan: &Plan) -> Vec<String> {
    let edges = plan.steps().map(|step| &graph.edges[step.fact]);
    let sentence = |edge: &Edge| {
        let (predicate, object) = (&edge.predicate, &graph.entities[edge.object].text);
        match edge.subject {
            Some(subject) => format!("The {predicate} of {} is {object}.", graph.entities[subject].text),
            None => format!("The {predicate} is {object}."),
        }
    };
    edges.filter(|edge| !graph.is_record || edge.subject != Some(edge.object)).map(sentence).collect()
}
