//! The recipe that fine-tunes the writer on a table.

/// About as many rows are seen in all, however many the table has.
const ROWS_TO_SEE: usize = 800;
/// Points on the loss curve.
const VALIDATIONS: usize = 6;
const BATCH_SIZE: usize = 16;

pub fn text(name: &str, rows: usize, sentences: usize) -> String {
    let epochs = (ROWS_TO_SEE / rows).clamp(1, 8);
    let validate_every = (sentences.div_ceil(BATCH_SIZE) * epochs).div_ceil(VALIDATIONS).max(1);
    format!(
        r#"format = 1
name = "{name}"
description = "The writer, fine-tuned on {rows} rows."
seed = 1
from = "writer"

[model]
kind = "writer"

[data]
train = ["train.jsonl"]
dev = ["dev.jsonl"]
recombine = 0.15

[training]
epochs = {epochs}
batch_size = {BATCH_SIZE}
learning_rate = 7e-4
warmup_steps = 5
weight_decay = 0.0
dropout = 0.05
validate_every = {validate_every}
"#
    )
}
