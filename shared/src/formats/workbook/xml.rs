//! The XML parts of a zipped workbook, read as a stream.

use std::io::{BufRead, BufReader, Cursor, Read};

use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};
use zip::ZipArchive;

use super::book::unreadable;
use crate::formats::error::FileError;

/// A small file may unpack to a huge one.
const MAX_UNPACKED_BYTES: u64 = 512 << 20;

pub struct Archive<'a>(pub ZipArchive<Cursor<&'a [u8]>>);

/// An element's opening. Names are compared without their prefixes, which each program chooses.
pub struct Tag<'a>(pub &'a BytesStart<'a>);

pub enum Token<'a> {
    Open(&'a str, Tag<'a>),
    Close(&'a str),
    Text(&'a str),
}

impl Tag<'_> {
    /// With a prefix, `name` must match in full.
    pub fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let found = attributes
            .with_checks(false)
            .flatten()
            .find(|own| own.key.local_name().into_inner() == name || own.key.0 == name)?;
        Some(found.normalized_value(XmlVersion::Explicit1_0).ok()?.into_owned())
    }

    pub fn number<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn is_set(&self, name: &str) -> bool {
        matches!(self.get(name).as_deref(), Some("1" | "true"))
    }
}

impl<'a> Archive<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, FileError> {
        ZipArchive::new(Cursor::new(bytes)).map(Self).map_err(unreadable)
    }

    pub fn check_size(&mut self) -> Result<(), FileError> {
        match self.0.decompressed_size() > Some(MAX_UNPACKED_BYTES.into()) {
            true => Err(FileError::Whole(format!(
                "it unpacks to more than {} MiB; save the sheet as CSV",
                MAX_UNPACKED_BYTES >> 20
            ))),
            false => Ok(()),
        }
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.index_for_name(path).is_some()
    }

    pub fn reader(&mut self, path: &str) -> Result<Reader<impl BufRead>, FileError> {
        let part = self.0.by_name(path).map_err(|error| unreadable(format!("{path}: {error}")))?;
        Ok(Reader::from_reader(BufReader::new(part.take(MAX_UNPACKED_BYTES))))
    }

    /// Whether a sheet surely has more values than this. Counting their tags is far quicker than reading them.
    pub fn has_more_values(&mut self, path: &str, most: usize) -> bool {
        let Some(mut part) =
            self.0.by_name(path).ok().filter(|part| part.size() > (most * "<c><v>1</v></c>".len()) as u64)
        else {
            return false;
        };
        let (mut count, mut buffer) = (0, vec![0; 1 << 20]);
        while count <= most
            && let Ok(length @ 1..) = part.read(&mut buffer)
        {
            count += memchr::memmem::find_iter(&buffer[..length], "</v></c>").count();
        }
        count > most
    }

    pub fn walk(
        &mut self,
        path: &str,
        visit: &mut dyn FnMut(Token) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        let (mut reader, mut buffer) = (self.reader(path)?, Vec::new());
        reader.config_mut().expand_empty_elements = true;
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer).map_err(unreadable)? {
                Event::Start(start) => visit(Token::Open(start.local_name().into_inner(), Tag(&start))),
                Event::End(end) => visit(Token::Close(end.local_name().into_inner())),
                Event::Text(text) => visit(Token::Text(&text.xml10_content())),
                Event::CData(text) => visit(Token::Text(&text.xml10_content())),
                Event::GeneralRef(name) => visit(Token::Text(
                    &quick_xml::escape::unescape(&format!("&{};", name.xml10_content()))
                        .map_err(unreadable)?,
                )),
                Event::Eof => return Ok(()),
                _ => Ok(()),
            }?;
        }
    }
}

#[test]
fn counts_a_sheets_values_and_not_its_empty_cells() {
    use std::io::Write;
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("sheet.xml", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(r#"<c r="A1"><v>1</v></c><c r="B1" s="1"/>"#.repeat(100).as_bytes()).unwrap();
    let bytes = zip.finish().unwrap().into_inner();
    let mut archive = Archive::new(&bytes).unwrap();
    assert_eq!([99, 100].map(|most| archive.has_more_values("sheet.xml", most)), [true, false]);
}
