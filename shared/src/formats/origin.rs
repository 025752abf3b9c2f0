//! The workbook that a table came from, so that it can go back whole.

use std::sync::Arc;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    pub bytes: Arc<[u8]>,
    /// Its place among all the sheets, hidden ones too.
    pub sheet: usize,
    /// The row of the header's last line, from 1.
    pub header_line: usize,
    /// Any other kind comes back as a new .xlsx.
    pub is_xlsx: bool,
}
