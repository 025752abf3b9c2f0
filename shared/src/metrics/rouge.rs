//! ROUGE-L as e2e-metrics computes it: the best precision and the best recall are taken separately.

use super::{Mean, tokens::treebank_words};

pub const SIGNATURE: &str = "e2e-metrics|case:lc|tok:ptb|beta:1.2";
const BETA_SQUARED: f64 = 1.2 * 1.2;

/// From 0 to 100.
pub fn rouge_l(output: &str, references: &[String]) -> Mean {
    let output = treebank_words(output);
    let (mut precision, mut recall) = (0.0_f64, 0.0_f64);
    for reference in references.iter().map(|text| treebank_words(text)) {
        let common = longest_common_subsequence(&output, &reference) as f64;
        precision = precision.max(common / output.len().max(1) as f64);
        recall = recall.max(common / reference.len().max(1) as f64);
    }
    let score = (1.0 + BETA_SQUARED) * precision * recall / (recall + BETA_SQUARED * precision);
    Mean::from(if precision > 0.0 { 100.0 * score } else { 0.0 })
}

fn longest_common_subsequence(a: &[String], b: &[String]) -> usize {
    let mut row = vec![0; b.len() + 1];
    for word in a {
        let above = row.clone();
        for (at, other) in b.iter().enumerate() {
            row[at + 1] = if word == other { above[at] + 1 } else { row[at].max(above[at + 1]) };
        }
    }
    row[b.len()]
}

#[test]
fn takes_precision_and_recall_from_different_references() {
    use super::Statistics;
    assert_eq!(rouge_l("a b c", &["a x b x c".into(), "B.".into()]).score(), 100.0);
    let expected = 100.0 * 2.44 * 0.5 / (0.5 + 1.44);
    assert!((rouge_l("a c", &["a b c d".into()]).score() - expected).abs() < 1e-9);
    assert_eq!(rouge_l("", &["a".into()]).score(), 0.0);
}
