//! Inference for each architecture. Models see token ids only.

mod lstm;

pub use lstm::Lstm;

/// A model that has read its source and writes the target token by token.
pub trait Decoder {
    /// What one hypothesis remembers of its tokens.
    type State: Clone;

    /// The state before any token, and the token to feed first.
    fn start(&self) -> (Self::State, u32);

    /// Feeds each state its token, and gives the logits of the next: `[states, vocabulary]`.
    fn step(&self, states: &mut [Self::State], tokens: &[u32]) -> Vec<f32>;
}
