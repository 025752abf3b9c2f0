//! Bytes to text, and text to lines.

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::FileError;
use crate::unicode::{Form, normalized};

/// The most that is read of a file which cannot be read row by row.
pub const MAX_FILE_BYTES: usize = 128 << 20;
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// How much of a file the detector of encodings sees.
const SAMPLE_BYTES: u64 = 4 << 20;
const NOT_TEXT: &str = "it is not UTF-8 text; save the file as UTF-8";

/// To UTF-8, by the byte order mark or, if the format `may_be_legacy`, by chardetng's reading.
pub fn decode<'a>(mut file: impl Read + 'a, may_be_legacy: bool) -> std::io::Result<impl Read + 'a> {
    let (mut sample, mut detector) = (Vec::new(), chardetng::EncodingDetector::new());
    file.by_ref().take(if may_be_legacy { SAMPLE_BYTES } else { 0 }).read_to_end(&mut sample)?;
    // It is slow, and learns nothing from a line of ASCII.
    let telling = sample.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    telling.for_each(|line| _ = detector.feed(line, false));
    detector.feed(&[], sample.len() < SAMPLE_BYTES as usize);
    // The domain says that the text is English. UTF-8 passes through, so that a fault in it is found and not replaced.
    let encoding = Some(detector.guess(Some(b"uk"), true)).filter(|encoding| encoding.name() != "UTF-8");
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(decoder
        .encoding(encoding)
        .bom_override(true)
        .strip_bom(true)
        .utf8_passthru(true)
        .build(Cursor::new(sample).chain(file)))
}

pub fn whole_text(file: impl Read) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    if file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let text = String::from_utf8(bytes).map_err(|error| {
        let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        FileError::at(1 + sound.iter().filter(|&&byte| byte == b'\n').count(), NOT_TEXT)
    })?;
    Ok(if text.is_ascii() { text } else { normalized(&text, Form::Nfc) })
}

pub fn too_large() -> FileError {
    FileError::Whole(format!(
        "it is larger than {} MiB; split it, or use CSV or JSON Lines records",
        MAX_FILE_BYTES >> 20
    ))
}

/// A line's number, and its text or why it has none.
pub type Line = (usize, Result<String, String>);

/// Lines that end in LF, CRLF or CR.
pub struct Lines<R> {
    reader: BufReader<R>,
    number: usize,
    is_after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(file: R) -> Self {
        Self { reader: BufReader::with_capacity(1 << 16, file), number: 0, is_after_return: false }
    }

    pub fn next_line(&mut self) -> Result<Option<Line>, FileError> {
        if std::mem::take(&mut self.is_after_return) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let (mut bytes, mut length) = (Vec::new(), 0);
        loop {
            let buffer = self.reader.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let taken = end.unwrap_or(buffer.len());
            length += taken;
            match length {
                0 if buffer.is_empty() => return Ok(None),
                0..=MAX_LINE_BYTES => bytes.extend(&buffer[..taken]),
                _ if length > MAX_FILE_BYTES => {
                    return Err(FileError::at(self.number + 1, "it does not end"));
                }
                _ => {}
            }
            self.is_after_return = buffer.get(taken) == Some(&b'\r');
            self.reader.consume(taken + usize::from(end.is_some()));
            if end.is_some() || taken == 0 {
                break;
            }
        }
        self.number += 1;
        let text = match String::from_utf8(bytes) {
            _ if length > MAX_LINE_BYTES => Err(format!("it is longer than {} MiB", MAX_LINE_BYTES >> 20)),
            Ok(text) if !text.contains('\0') => {
                Ok(if text.is_ascii() { text } else { normalized(&text, Form::Nfc) })
            }
            _ => Err(NOT_TEXT.to_owned()),
        };
        Ok(Some((self.number, text)))
    }
}
