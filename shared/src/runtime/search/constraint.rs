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

    /// A token that keeps a place in the beam in this state, however unlikely it is.
    fn forced(&self, _: &Self::State) -> Option<u32> {
        None
    }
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
