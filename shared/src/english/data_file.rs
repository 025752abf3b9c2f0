//! Tables that are kept as text files beside their code.

use crate::hash::HashMap;

/// A data file's lines, without its comments, which start with `#`.
pub fn data_lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

/// A file of lines such as `kg; kilograms = kg`, by each of their spellings.
pub fn by_spelling(file: &'static str) -> HashMap<&'static str, &'static str> {
    let lines = data_lines(file).filter_map(|line| line.split_once(" = "));
    lines
        .flat_map(|(spellings, meaning)| spellings.split("; ").map(move |spelling| (spelling, meaning)))
        .collect()
}
