//! Undo and redo.

const MAX_STEPS: usize = 200;

#[derive(Debug, Clone)]
pub struct History<T> {
    past: Vec<T>,
    future: Vec<T>,
    /// What the last change was part of, such as typing in one field.
    gesture: Option<String>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { past: Vec::new(), future: Vec::new(), gesture: None }
    }
}

impl<T> History<T> {
    /// Changes in a row with one `gesture` are undone together.
    pub fn record(&mut self, before: T, gesture: Option<String>) {
        if gesture.is_none() || gesture != self.gesture {
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(MAX_STEPS));
        }
        self.gesture = gesture;
        self.future.clear();
    }

    /// The next change is a step of its own, whatever its gesture.
    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn can_step(&self, is_redo: bool) -> bool {
        !if is_redo { &self.future } else { &self.past }.is_empty()
    }

    /// Undoes a step, or redoes one.
    pub fn step(&mut self, is_redo: bool, now: &mut T) {
        let (from, to) =
            if is_redo { (&mut self.future, &mut self.past) } else { (&mut self.past, &mut self.future) };
        to.extend(from.pop().map(|other| std::mem::replace(now, other)));
        self.gesture = None;
    }
}

#[test]
fn typing_is_one_step_and_a_new_change_ends_the_redo() {
    let (mut history, mut now) = (History::default(), 3);
    for (before, gesture) in [(0, None), (1, Some("typing")), (2, Some("typing"))] {
        history.record(before, gesture.map(str::to_owned));
    }
    history.step(false, &mut now);
    assert_eq!(now, 1);
    history.step(true, &mut now);
    assert_eq!(now, 3);
    history.step(false, &mut now);
    history.record(now, None);
    assert!(!history.can_step(true) && history.can_step(false));
}
