//! Files and folders, written so that a kill or a full disk leaves the last good one whole.

pub mod files;
pub mod folders;
pub(crate) mod scratch;
