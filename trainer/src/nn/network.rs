//! What the training loop needs of a model.

use candle_core::{Result, Tensor};

use super::{batch::Batch, ops::Dropout};

pub trait Network: Sync {
    /// `[target tokens, vocabulary]`
    fn logits(&self, batch: &Batch, dropout: &mut Dropout) -> Result<Tensor>;
}
