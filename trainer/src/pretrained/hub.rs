//! The files of a pretrained model, in a folder or on the Hugging Face hub.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

use crate::{
    disk::files::read_text,
    network::download::{Downloader, has_checksum},
};

#[derive(Debug, Clone, Copy)]
pub enum ModelFile {
    Config,
    Tokenizer,
    Weights,
}

impl ModelFile {
    pub const ALL: [Self; 3] = [Self::Config, Self::Tokenizer, Self::Weights];

    pub fn name(self) -> &'static str {
        match self {
            Self::Config => "config.json",
            Self::Tokenizer => "tokenizer.json",
            Self::Weights => "model.safetensors",
        }
    }
}

/// The revision of a model that Sayso's figures come from.
struct Pin {
    name: &'static str,
    commit: &'static str,
    /// SHA-256, in the order of [`ModelFile::ALL`].
    checksums: [&'static str; 3],
}

const PINS: [Pin; 3] = [
    Pin {
        name: "google-t5/t5-small",
        commit: "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
        checksums: [
            "530e25060e3a8d5f7b0fcf53bfea9f3601165161f3b1914676e98d97cf07bcf1",
            "d2acde0d8d71dd30a711834b07781b9c89feaac33fd332f60507699282740066",
            "bd944e5f1b3ad9b70dd9d00010a517059e19265671076b8b0a4a58d9491842bc",
        ],
    },
    Pin {
        name: "google-t5/t5-base",
        commit: "a9723ea7f1b39c1eae772870f3b547bf6ef7e6c1",
        checksums: [
            "46dd7cb62d29c81fb551e0ef1ea274c24a46ba441eeb948897706252933df033",
            "d2acde0d8d71dd30a711834b07781b9c89feaac33fd332f60507699282740066",
            "a90903540cc02cbeb7ff9f823f1a80eb778c7e22426a0e620b01c77a5ec8f5b4",
        ],
    },
    Pin {
        name: "cross-encoder/nli-deberta-v3-small",
        commit: "fa2804872c3b4bd748f38c0185cc85775361e735",
        checksums: [
            "885d0dceae8fa5c136da9209121ec9eb11160488e840de3bc1f29353674e5712",
            "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
            "ebc79588dd73ccfb6a3f6078519cfbf512c5305384c5ea1845bc71cd32216e86",
        ],
    },
];

pub enum Repository {
    Folder(PathBuf),
    Hub(String),
}

impl Repository {
    /// `source` is a folder, or a name on the hub such as `google-t5/t5-small`.
    pub fn open(source: &str) -> Result<Self> {
        if Path::new(source).is_dir() {
            return Ok(Self::Folder(source.into()));
        }
        let is_name = source.split('/').all(|part| part.starts_with(char::is_alphanumeric))
            && source.matches('/').count() == 1;
        ensure!(
            is_name,
            "\"{source}\" is not a shipped model, a folder, or a name on the hub like google-t5/t5-small"
        );
        Ok(Self::Hub(source.to_owned()))
    }

    /// Where the file is, after downloading it if the cache lacks it or holds a damaged one.
    pub fn path(&self, file: ModelFile) -> Result<PathBuf> {
        let name = match self {
            Self::Folder(folder) => return Ok(folder.join(file.name())),
            Self::Hub(name) => name,
        };
        let folder =
            dirs::cache_dir().context("there is no cache folder to download into")?.join("sayso").join(name);
        fs_err::create_dir_all(&folder)?;
        // A second program that needs the model waits here for the first one's download.
        let lock = fs_err::File::create(folder.join("lock"))?;
        lock.file().lock()?;
        let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned());
        let url = |revision: &str| {
            format!("{}/{name}/resolve/{revision}/{}", hub.trim_end_matches('/'), file.name())
        };
        let path = folder.join(file.name());
        match PINS.iter().find(|pin| pin.name == name).map(|pin| (pin.commit, pin.checksums[file as usize])) {
            Some((commit, checksum)) if !has_checksum(&path, checksum)? => {
                Downloader::default().download_checked(&url(commit), &path, checksum)?;
            }
            None if !path.exists() => Downloader::default().download(&url("main"), &path)?,
            _ => {}
        }
        Ok(path)
    }

    /// `kind` names the kind of model, for the error.
    pub fn json<T: DeserializeOwned>(&self, file: ModelFile, kind: &str) -> Result<T> {
        let path = self.path(file)?;
        serde_json::from_str(&read_text(&path)?)
            .with_context(|| format!("{} is not a {kind}'s", path.display()))
    }
}
