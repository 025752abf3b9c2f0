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

    pub fn can_step(&self, is_redo: bool) -> bool {
        !if is_redo { &self.future } else { &self.past }.is_empty()
    }

    pub fn step(is_redo: bool) -> fn(&mut Self, &mut T) {
        if is_redo { Self::redo } else { Self::undo }
    }

    pub fn undo(&mut self, now: &mut T) {
        self.gesture = None;
        self.future.extend(self.past.pop().map(|before| std::mem::replace(now, before)));
    }

    pub fn redo(&mut self, now: &mut T) {
        self.past.extend(self.future.pop().map(|after| std::mem::replace(now, after)));
    }
}

#[test]
fn typing_is_one_step_and_a_new_change_ends_the_redo() {
    let (mut history, mut now) = (History::default(), 3);
    for (before, gesture) in [(0, None), (1, Some("typing")), (2, Some("typing"))] {
        history.record(before, gesture.map(str::to_owned));
    }
    history.undo(&mut now);
    assert_eq!(now, 1);
    history.redo(&mut now);
    assert_eq!(now, 3);
    history.undo(&mut now);
    history.record(now, None);
    assert!(!history.can_step(true) && history.can_step(false));
}
