//! Downloads a file, with a progress bar.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use shared::runtime::bundle::sha256;
use ureq::{
    Body,
    http::{Response, StatusCode},
};

use super::refusal::Refusal;
use crate::disk::files::{parent, replace_with};

/// A busy host is asked again this often, if it names a wait of at most `MAX_WAIT`.
const RETRIES: usize = 3;
const MAX_WAIT: Duration = Duration::from_secs(300);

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
            .http_status_as_error(false)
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
            let appended = self.append(url, &mut file);
            if appended.as_ref().is_err_and(|error| !error.is::<Refusal>()) && file.metadata()?.len() > 0 {
                return appended.context("the download broke off; the same command goes on from there");
            }
            appended?;
        }
        file.sync_all()?;
        drop(file);
        let is_right = has_checksum(&partial, checksum)?;
        if is_right { fs_err::rename(&partial, path) } else { fs_err::remove_file(&partial) }?;
        ensure!(is_right, "{url} did not have the checksum that Sayso expects, and was not kept");
        Ok(())
    }

    /// The file from byte `start` on, or all of it. It waits for a busy host.
    fn get(&self, url: &str, mut start: u64) -> Result<Response<Body>> {
        let mut retries = 0..RETRIES;
        loop {
            let response = match start {
                0 => self.0.get(url).call()?,
                _ => self.0.get(url).header("Range", format!("bytes={start}-")).call()?,
            };
            match response.status() {
                status if status.is_success() => return Ok(response),
                StatusCode::RANGE_NOT_SATISFIABLE if start > 0 => start = 0,
                status => {
                    let refusal = Refusal::new(status, response.headers());
                    drop(response);
                    let Some(wait) =
                        refusal.wait().filter(|wait| *wait <= MAX_WAIT && retries.next().is_some())
                    else {
                        return Err(refusal.into());
                    };
                    eprintln!("{refusal}; waiting");
                    std::thread::sleep(wait);
                }
            }
        }
    }

    /// Asks for what `file` lacks, and starts it anew if the host cannot send a part.
    fn append(&self, url: &str, file: &mut fs_err::File) -> Result<()> {
        eprintln!("downloading {url}");
        let failure = || format!("cannot download {url}");
        let mut done = file.metadata()?.len();
        let response = self.get(url, done).with_context(failure)?;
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
