//! Downloads and unpacks the public corpora.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use shared::runtime::bundle::sha256;

use crate::{disk::folders::move_folder, network::download::Downloader};

/// Past this, an archive is not one of ours.
const MAX_UNPACKED_BYTES: u64 = 2 << 30;

pub struct Source {
    pub title: &'static str,
    pub licence: &'static str,
    pub url: &'static str,
    /// What the archive unpacks to.
    pub folder: &'static str,
    /// The parts that Sayso reads: a file, or a folder's XML files end to end in order of name.
    pub checksums: &'static [(&'static str, &'static str)],
    /// Whether the address follows a branch, so that other content is to be expected one day.
    pub may_change: bool,
}

pub const E2E: Source = Source {
    title: "The E2E NLG dataset, by Jekaterina Novikova, Ondřej Dušek and Verena Rieser (2017)",
    licence: "CC BY-SA 4.0: credit its authors, and share what you make of it alike",
    url: "https://github.com/tuetschek/e2e-dataset/releases/download/v1.0.0/e2e-dataset.zip",
    folder: "e2e-dataset",
    checksums: &[
        ("trainset.csv", "f27d48df45815288ab15619d47a79028c300fbb7f42e373668aba0b98c1d57c6"),
        ("devset.csv", "fc26b78cdb849c80545f513b223d1e051138b43882eeb79e3eb153e689c864f9"),
        ("testset_w_refs.csv", "edc8db685e39bb9824d5bd70c18b1c9b0412d14b527aa960e2d1c8251ee15ccd"),
    ],
    may_change: false,
};

pub const WEBNLG: Source = Source {
    title: "WebNLG, by Claire Gardent, Anastasia Shimorina and others (2017, 2020)",
    licence: "CC BY-NC-SA 4.0: no commercial use; credit its authors, and share what you make of it alike",
    url: "https://gitlab.com/shimorina/webnlg-dataset/-/archive/master/webnlg-dataset-master.zip",
    folder: "webnlg-dataset-master",
    checksums: &[
        ("release_v3.0/en/train", "f69e5bf628f4c8f20383ee3982cedcb1423f881cd86e77aafe331f1615b35d9d"),
        ("release_v3.0/en/dev", "f59c6956ab3e71cc3b55ddd54888dbd249cabeb286767332e6354a7547c100e9"),
        (
            "release_v3.0/en/test/rdf-to-text-generation-test-data-with-refs-en.xml",
            "90cc228266978ea55a4c09f7f8ea938d5b17fcf2b1daaa4204c1030af0c6bef8",
        ),
        (
            "webnlg_challenge_2017/test/testdata_with_lex.xml",
            "43287905cbfe47697232d569ea6ff072d598282da2ea022bc435ca26b943cd93",
        ),
    ],
    may_change: true,
};

impl Source {
    /// Gives the corpus's folder. Nothing appears in `data` unless all went well.
    pub fn fetch(&self, url: &str, data: &Path) -> Result<PathBuf> {
        let folder = data.join(self.folder);
        if folder.exists() {
            self.check(&folder).with_context(|| {
                format!("{} is there already; move it to fetch it anew", folder.display())
            })?;
            return Ok(folder);
        }
        fs_err::create_dir_all(data)?;
        let scratch = crate::disk::scratch::Scratch::new(data)?;
        let archive = scratch.path().join("corpus.zip");
        Downloader::default().download(url, &archive)?;
        let mut archive = zip::ZipArchive::new(fs_err::File::open(archive)?)
            .with_context(|| format!("{url} is not a zip archive"))?;
        ensure!(
            archive.decompressed_size().is_none_or(|size| size <= MAX_UNPACKED_BYTES.into()),
            "{url} is far larger than the corpus"
        );
        archive.extract(scratch.path().join("unpacked")).with_context(|| format!("cannot unpack {url}"))?;
        let unpacked = scratch.path().join("unpacked").join(self.folder);
        self.check(&unpacked)?;
        move_folder(&unpacked, &folder)?;
        Ok(folder)
    }

    fn check(&self, folder: &Path) -> Result<()> {
        for &(part, checksum) in self.checksums {
            ensure!(folder.join(part).exists(), "the corpus lacks {}/{part}", self.folder);
            let files = super::files(&folder.join(part))?.into_iter().map(fs_err::read);
            match sha256(&files.collect::<Result<Vec<_>, _>>()?.concat()) == checksum {
                true => {}
                false if self.may_change => eprintln!(
                    "warning: {part} has changed since Sayso's figures were measured, so yours may differ"
                ),
                false => bail!("the checksum of {part} is not the corpus's"),
            }
        }
        Ok(())
    }
}
