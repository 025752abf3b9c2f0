//! The files of a phrasebook, as one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use shared::{
    runtime::bundle::sha256,
    writer::{
        Phrasebook,
        phrasebook::{Block, parse, without_examples},
    },
};

use super::texts::PlannedTexts;
use crate::disk::files::read_text;

/// The folder of the texts that were written under plans.
const TEXTS: &str = "texts";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Split {
    Train,
    Dev,
    /// A tenth, which is only ever scored.
    Test,
}

impl Split {
    /// By a block's title or a subject's facts, so that each keeps its split when others come and go.
    fn of(name: &str) -> Self {
        match u8::from_str_radix(&sha256(name.as_bytes())[..2], 16).expect("a checksum is hexadecimal") {
            0..26 => Self::Test,
            26..39 => Self::Dev,
            _ => Self::Train,
        }
    }
}

pub struct PhrasebookFolder {
    pub phrasebook: Phrasebook,
    /// The file of each block.
    pub files: Vec<PathBuf>,
    /// What a bundle carries: the fields without their examples.
    pub packed: String,
    texts: Vec<PlannedTexts>,
}

impl PhrasebookFolder {
    /// Its files of blocks and of planned texts, in order of name.
    pub fn paths(folder: &Path) -> Result<Vec<PathBuf>> {
        let all = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
        let mut paths = all.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<PathBuf>>>()?;
        let ends_in = |path: &PathBuf, ending: &str| path.extension().is_some_and(|own| own == ending);
        paths.retain(|path| {
            ends_in(path, "txt") || ends_in(path, "toml") && path.starts_with(folder.join(TEXTS))
        });
        ensure!(
            paths.iter().any(|path| ends_in(path, "txt")),
            "{} holds no .txt file of a phrasebook",
            folder.display()
        );
        Ok(paths)
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let (mut blocks, mut files, mut packed) = (Vec::new(), Vec::new(), String::new());
        let mut texts = Vec::new();
        for path in Self::paths(folder)? {
            let (text, unreadable) = (read_text(&path)?, || format!("cannot read {}", path.display()));
            if path.extension().is_some_and(|ending| ending == "toml") {
                texts.extend(PlannedTexts::parse(&text).with_context(unreadable)?);
                continue;
            }
            let own = parse(&text).with_context(unreadable)?;
            if own.iter().any(|block| !block.fields.is_empty()) {
                packed += &without_examples(&text);
            }
            files.extend(own.iter().map(|_| path.clone()));
            blocks.extend(own);
        }
        Ok(Self { phrasebook: Phrasebook::new(blocks), files, packed, texts })
    }

    /// Each with its number.
    pub fn blocks(&self, split: Split) -> impl Iterator<Item = (usize, &Block)> {
        self.phrasebook.blocks().iter().enumerate().filter(move |(_, block)| Split::of(&block.title) == split)
    }

    pub fn texts(&self, split: Split) -> Vec<&PlannedTexts> {
        self.texts.iter().filter(|texts| Split::of(&texts.typed) == split).collect()
    }
}
