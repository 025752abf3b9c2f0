//! Holds a file to the size and checksum that the manifest lists.

use sha2::{Digest, Sha256};

use super::{BundleError, FileEntry};

/// Bytes that are what a manifest says.
pub struct CheckedFile {
    pub(super) entry: FileEntry,
    pub(super) bytes: Vec<u8>,
}

impl CheckedFile {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl FileEntry {
    pub fn check(&self, bytes: Vec<u8>) -> Result<CheckedFile, BundleError> {
        if bytes.len() != self.bytes {
            let cause = format!("it has {} bytes where the manifest says {}", bytes.len(), self.bytes);
            return Err(BundleError::damaged(&self.name, cause));
        }
        if sha256(&bytes) != self.sha256 {
            return Err(BundleError::damaged(&self.name, "its checksum differs from the manifest's"));
        }
        Ok(CheckedFile { entry: self.clone(), bytes })
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
