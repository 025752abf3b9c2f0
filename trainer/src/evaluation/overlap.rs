//! How far texts overlap with their references.

use std::sync::LazyLock;

use rayon::prelude::*;
use shared::metrics::{
    Pair,
    bleu::{self, Bleu},
    chrf::{self, Chrf},
    cider,
    meteor::{self, Synonyms, meteor},
    nist,
    rouge::{self, rouge_l},
};

use super::Measures;

static SYNONYMS: LazyLock<Synonyms> =
    LazyLock::new(|| Synonyms::parse(include_str!("../../data/synonyms.txt")));

/// `inputs` numbers the input of each pair. Only BLEU and chrF++ ever heed letter case.
pub fn overlap(inputs: &[usize], pairs: &[Pair], lowercase: bool) -> Measures {
    let case = |text: &str| if lowercase { text.to_lowercase() } else { text.to_owned() };
    let statistics = |&(output, references): &Pair| {
        let (cased, cased_references) =
            (case(output), references.iter().map(|text| case(text)).collect::<Vec<_>>());
        (
            (Bleu::of(&cased, &cased_references), Chrf::of(&cased, &cased_references)),
            (rouge_l(output, references), meteor(output, references, &SYNONYMS)),
        )
    };
    let ((bleus, chrfs), (rouges, meteors)): ((Vec<_>, Vec<_>), (Vec<_>, Vec<_>)) =
        pairs.par_iter().map(statistics).unzip();
    let (nists, ciders) = rayon::join(|| nist::of_corpus(pairs), || cider::of_corpus(pairs));

    let references = if pairs.iter().all(|(_, references)| references.len() == 1) { "1" } else { "all" };
    let signed = |method: &str| format!("{method}|refs:{references}");
    let cased = |method: &str| signed(&format!("{method}|case:{}", if lowercase { "lc" } else { "mixed" }));
    let numbers = || inputs.iter().copied();
    let mut measures = Measures::default();
    measures.add("bleu", &cased(bleu::SIGNATURE), numbers().zip(bleus));
    measures.add("chrf", &cased(chrf::SIGNATURE), numbers().zip(chrfs));
    measures.add("nist", &signed(nist::SIGNATURE), numbers().zip(nists));
    measures.add("meteor", &signed(meteor::SIGNATURE), numbers().zip(meteors));
    measures.add("rouge_l", &signed(rouge::SIGNATURE), numbers().zip(rouges));
    measures.add("cider", &signed(cider::SIGNATURE), numbers().zip(ciders));
    measures
}
