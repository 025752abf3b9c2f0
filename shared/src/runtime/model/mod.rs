//! Inference for each architecture. Models see token ids only.

mod lstm;
mod transformer;

pub use lstm::Lstm;
pub use transformer::{Batcher, EncodedSource, MAX_SOURCE_TOKENS, Stopped, Transformer, position_bucket};

/// What a decoder makes of one step. It is filled anew each time, and keeps its capacity.
#[derive(Debug, Default)]
pub struct Prediction {
    /// `[states, tokens]`
    pub logits: Vec<f32>,
    /// The attention weights, `[states, source]`. A caller asks for them by setting this to `Some`.
    pub attention: Option<Vec<f32>>,
}

/// A model that has read its source and writes the target token by token.
pub trait Decoder {
    /// What one hypothesis remembers of its tokens.
    type State: Clone;

    /// The state before any token, and the token to feed first.
    fn start(&self) -> (Self::State, u32);

    /// The token that a column of the logits stands for.
    fn token(&self, column: usize) -> u32 {
        column as u32
    }

    /// The inverse of [`Self::token`].
    fn column(&self, token: u32) -> Option<usize> {
        Some(token as usize)
    }

    /// Feeds a state a token after which nothing is predicted. A [`Self::step`] of that state must follow.
    fn feed(&self, state: &mut Self::State, token: u32) -> impl Future<Output = ()> {
        async move { self.step(std::slice::from_mut(state), &[token], &[0], &mut Prediction::default()).await }
    }

    /// Feeds each state its token, and predicts the next. `countdown` tells a model that can use it
    /// how many words each state has left, or has written.
    fn step(
        &self,
        states: &mut [Self::State],
        tokens: &[u32],
        countdown: &[u32],
        prediction: &mut Prediction,
    ) -> impl Future<Output = ()>;
}
