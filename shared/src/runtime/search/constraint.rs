//! Constrained decoding: which tokens may come next.

/// Where a token takes a constraint's automaton.
pub enum Transition<S> {
    Forbid,
    Continue(S),
    /// The token ends the output, and is not part of it.
    Finish,
}

/// An automaton that says which tokens may come next.
pub trait Constraint {
    type State;

    fn start(&self) -> Self::State;
    fn advance(&self, state: &Self::State, token: u32) -> Transition<Self::State>;

    /// The model's countdown input in this state; 0 where there is no word budget.
    fn countdown(&self, _: &Self::State) -> u32 {
        0
    }

    /// The one token that may come next, if there is no other. A constraint that names it has no countdown.
    fn only_token(&self, _: &Self::State) -> Option<u32> {
        None
    }

    /// How far a hypothesis's log probability may fall behind the best one's before it leaves the beam.
    fn margin(&self) -> f32 {
        f32::INFINITY
    }

    /// A token that keeps a place in the beam in this state, however unlikely it is.
    fn forced(&self, _: &Self::State) -> Option<u32> {
        None
    }
}

/// The tokens for which the constraint leaves no choice from `state` on, and the state after them, which
/// is `None` if they end the output.
pub fn forced_run<C: Constraint>(constraint: &C, mut state: C::State) -> (Vec<u32>, Option<C::State>) {
    let mut tokens = Vec::new();
    while let Some(token) = constraint.only_token(&state) {
        let Transition::Continue(next) = constraint.advance(&state, token) else { return (tokens, None) };
        tokens.push(token);
        state = next;
    }
    (tokens, Some(state))
}

/// Free decoding: anything but `unwritable`, until `end`.
pub struct Unconstrained {
    pub end: u32,
    pub unwritable: Vec<u32>,
}

impl Constraint for Unconstrained {
    type State = ();

    fn start(&self) {}

    fn advance(&self, (): &(), token: u32) -> Transition<()> {
        if token == self.end {
            Transition::Finish
        } else if self.unwritable.contains(&token) {
            Transition::Forbid
        } else {
            Transition::Continue(())
        }
    }
}
