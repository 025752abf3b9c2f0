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

use crate::files::read_text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Split {
    Train,
    Dev,
    /// A tenth of the blocks, which only `sayso phrasebook score` reads.
    Test,
}

impl Split {
    /// By its title, so that a block keeps its split when others come and go.
    pub fn of(block: &Block) -> Self {
        match u8::from_str_radix(&sha256(block.title.as_bytes())[..2], 16).expect("a checksum is hexadecimal")
        {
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
}

impl PhrasebookFolder {
    /// Its text files, in order of name.
    pub fn paths(folder: &Path) -> Result<Vec<PathBuf>> {
        let all = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
        let mut paths = all.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<PathBuf>>>()?;
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "txt"));
        ensure!(!paths.is_empty(), "{} holds no .txt file of a phrasebook", folder.display());
        Ok(paths)
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let (mut blocks, mut files, mut packed) = (Vec::new(), Vec::new(), String::new());
        for path in Self::paths(folder)? {
            let text = read_text(&path)?;
            let own = parse(&text).with_context(|| format!("cannot read {}", path.display()))?;
            if own.iter().any(|block| !block.fields.is_empty()) {
                packed += &without_examples(&text);
            }
            files.extend(own.iter().map(|_| path.clone()));
            blocks.extend(own);
        }
        Ok(Self { phrasebook: Phrasebook::new(blocks), files, packed })
    }

    /// Each with its number.
    pub fn blocks(&self, split: Split) -> impl Iterator<Item = (usize, &Block)> {
        self.phrasebook.blocks().iter().enumerate().filter(move |(_, block)| Split::of(block) == split)
    }
}
