//! Allocates the back end's key-value cache, a slot at a time. A slot has one token's keys and values for every
//! decoder layer, and comes free when no hypothesis needs it.

use std::{cell::RefCell, rc::Rc};

pub struct SlotPool {
    /// Floats in a slot.
    size: usize,
    count: usize,
    free: Vec<u32>,
    /// For each slot: the slot of the token before, and a reference count.
    links: Vec<(Option<u32>, u32)>,
}

impl SlotPool {
    pub fn new(size: usize) -> Rc<RefCell<Self>> {
        Rc::new(RefCell::new(Self { size, count: 0, free: Vec::new(), links: Vec::new() }))
    }

    pub fn floats(&self) -> usize {
        self.count * self.size
    }
}

/// A sequence of tokens in the cache. Hypotheses share the slots of the tokens that they have in common.
pub struct Sequence {
    slots: Rc<RefCell<SlotPool>>,
    last: Option<u32>,
    length: usize,
}

impl Sequence {
    pub fn new(slots: &Rc<RefCell<SlotPool>>) -> Self {
        Self { slots: Rc::clone(slots), last: None, length: 0 }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    /// Takes a slot for one more token.
    pub fn push(&mut self) {
        let slots = &mut *self.slots.borrow_mut();
        let slot = slots.free.pop().unwrap_or_else(|| {
            slots.count += 1;
            slots.links.push((None, 0));
            slots.count as u32 - 1
        });
        slots.links[slot as usize] = (self.last.replace(slot), 1);
        self.length += 1;
    }

    /// Adds its tokens' offsets in the cache to `list`, from the first token on.
    pub fn list_places(&self, list: &mut Vec<u32>) {
        let (slots, start) = (self.slots.borrow(), list.len());
        let backwards = std::iter::successors(self.last, |&slot| slots.links[slot as usize].0);
        list.extend(backwards.map(|slot| slot * slots.size as u32));
        list[start..].reverse();
    }
}

impl Clone for Sequence {
    fn clone(&self) -> Self {
        self.last.inspect(|&slot| self.slots.borrow_mut().links[slot as usize].1 += 1);
        Self { slots: Rc::clone(&self.slots), ..*self }
    }
}

impl Drop for Sequence {
    fn drop(&mut self) {
        let slots = &mut *self.slots.borrow_mut();
        while let Some(slot) = self.last {
            let (before, holders) = &mut slots.links[slot as usize];
            *holders -= 1;
            if *holders > 0 {
                break;
            }
            self.last = *before;
            slots.free.push(slot);
        }
    }
}

#[test]
fn a_slot_comes_free_with_its_last_holder() {
    let slots = SlotPool::new(10);
    let places = |sequence: &Sequence| {
        let mut list = Vec::new();
        sequence.list_places(&mut list);
        list
    };
    let mut first = Sequence::new(&slots);
    first.push();
    let mut second = first.clone();
    first.push();
    second.push();
    assert_eq!((places(&first), places(&second)), (vec![0, 10], vec![0, 20]));
    drop(first);
    second.push();
    assert_eq!((places(&second), slots.borrow().floats()), (vec![0, 20, 10], 30));
}
