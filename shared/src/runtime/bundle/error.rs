//! Why a bundle cannot be loaded.

use std::fmt::Display;

use super::{FORMAT, MAX_BUNDLE_BYTES};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BundleError {
    #[error("cannot read the model's {file}: {cause}")]
    Unreadable { file: String, cause: String },
    #[error("the model's {file} is damaged: {cause}")]
    Damaged { file: String, cause: String },
    #[error("the model has format version {0}, and this Sayso reads versions 1 to {FORMAT}; update Sayso")]
    UnknownFormat(u64),
    #[error("the model's files do not fit together: {0}")]
    Inconsistent(String),
    #[error("the model is larger than {} MiB, which is the most that Sayso loads", MAX_BUNDLE_BYTES >> 20)]
    TooLarge,
    #[error("the model is not {0}")]
    WrongKind(&'static str),
}

impl BundleError {
    pub(crate) fn damaged(file: &str, cause: impl Display) -> Self {
        Self::Damaged { file: file.to_owned(), cause: cause.to_string() }
    }
}
