//! Parts of a text.

/// Byte offsets into a text.
pub type Span = std::ops::Range<usize>;

pub fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}
