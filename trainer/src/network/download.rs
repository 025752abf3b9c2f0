//! Downloads a file, with a progress bar.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use shared::runtime::bundle::sha256;
use ureq::http::StatusCode;

use crate::disk::files::{parent, replace_with};

pub struct Downloader(ureq::Agent);

impl Default for Downloader {
    fn default() -> Self {
        Self::with_timeout(Duration::from_secs(120))
    }
}

impl Downloader {
    /// `timeout` is how long a host may take to connect, or be silent at any point of its answer.
    pub fn with_timeout(timeout: Duration) -> Self {
        let tls = ureq::tls::TlsConfig::builder().root_certs(ureq::tls::RootCerts::PlatformVerifier).build();
        let config = ureq::Agent::config_builder()
            .tls_config(tls)
            .timeout_connect(Some(timeout))
            .timeout_per_read(Some(timeout));
        Self(config.build().new_agent())
    }

    /// A failure leaves nothing: without a checksum, two attempts' parts might be of different files.
    pub fn download(&self, url: &str, path: &Path) -> Result<()> {
        replace_with(path, |temporary| self.append(url, &mut fs_err::File::create(temporary)?))
    }

    /// Goes on from where an earlier attempt broke off. Only a file with this SHA-256 reaches `path`.
    pub fn download_checked(&self, url: &str, path: &Path, checksum: &str) -> Result<()> {
        fs_err::create_dir_all(parent(path))?;
        let partial = path.with_added_extension("partial");
        let mut file = fs_err::OpenOptions::new().create(true).append(true).open(&partial)?;
        if !has_checksum(&partial, checksum)? {
            self.append(url, &mut file)
                .context("the download broke off; the same command goes on from there")?;
        }
        file.sync_all()?;
        drop(file);
        let is_right = has_checksum(&partial, checksum)?;
        if is_right { fs_err::rename(&partial, path) } else { fs_err::remove_file(&partial) }?;
        ensure!(is_right, "{url} did not have the checksum that Sayso expects, and was not kept");
        Ok(())
    }

    /// Asks for what `file` lacks, and starts it anew if the host cannot send a part.
    fn append(&self, url: &str, file: &mut fs_err::File) -> Result<()> {
        eprintln!("downloading {url}");
        let failure = || format!("cannot download {url}");
        let mut done = file.metadata()?.len();
        let response = match done {
            0 => self.0.get(url).call(),
            _ => match self.0.get(url).header("Range", format!("bytes={done}-")).call() {
                Err(ureq::Error::StatusCode(416)) => self.0.get(url).call(),
                response => response,
            },
        };
        let response = response.with_context(failure)?;
        if response.status() != StatusCode::PARTIAL_CONTENT {
            fs_err::File::create(file.path())?;
            done = 0;
        }
        let body = response.into_body();
        let (bar, template) = match body.content_length() {
            Some(length) => (ProgressBar::new(done + length), "{wide_bar} {bytes} of {total_bytes}"),
            None => (ProgressBar::no_length(), "{spinner} {bytes}"),
        };
        let bar = bar.with_style(ProgressStyle::with_template(template)?).with_position(done);
        std::io::copy(&mut bar.wrap_read(body.into_reader()), file).map(drop).with_context(failure)
    }
}

/// Whether there is a file at `path` with this SHA-256.
pub fn has_checksum(path: &Path, checksum: &str) -> Result<bool> {
    Ok(path.is_file() && sha256(&fs_err::read(path)?) == checksum)
}
