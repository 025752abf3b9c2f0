//! The stored format's version, limits and file names.

/// The format version that this release writes.
pub const FORMAT: u64 = 4;

/// Room for a T5-base in f32.
pub const MAX_BUNDLE_BYTES: usize = 1 << 30;
pub const MAX_MANIFEST_BYTES: usize = 1 << 20;
pub const MANIFEST_FILE: &str = "manifest.json";
pub const TOKENIZER_FILE: &str = "tokenizer.json";
pub const LENGTH_FILE: &str = "length.json";
pub const PLANNER_FILE: &str = "planner.json";
pub const RELATIONS_FILE: &str = "relations.json";
