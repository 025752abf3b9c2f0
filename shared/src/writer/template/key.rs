//! The bytes by which a cache knows what it holds. They are kept whole, so that no two things share a key.

use std::hash::{Hash, Hasher};

pub struct Key(pub Vec<u8>);

impl Default for Key {
    fn default() -> Self {
        Self(Vec::with_capacity(512))
    }
}

impl Key {
    pub fn add(&mut self, part: impl Hash) {
        part.hash(self);
    }

    pub fn add_if(&mut self, holds: bool, text: &str) {
        self.add(holds.then_some(text));
    }
}

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Lengths and places are small, and take one byte.
    fn write_usize(&mut self, number: usize) {
        match u8::try_from(number) {
            Ok(small) if small < u8::MAX => self.0.push(small),
            _ => self.0.extend([u8::MAX].into_iter().chain(number.to_le_bytes())),
        }
    }

    /// So are an enum's discriminants.
    fn write_isize(&mut self, number: isize) {
        self.write_usize(number as usize);
    }

    fn finish(&self) -> u64 {
        unreachable!("a key is its bytes")
    }
}
