//! Downloads a file, with a progress bar.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::replace_with;

/// How long a host may take to connect, and then to start its answer.
const PATIENCE: Option<Duration> = Some(Duration::from_secs(120));

pub fn download(url: &str, path: &Path) -> Result<()> {
    eprintln!("downloading {url}");
    let tls = ureq::tls::TlsConfig::builder().root_certs(ureq::tls::RootCerts::PlatformVerifier).build();
    let config = ureq::Agent::config_builder()
        .tls_config(tls)
        .timeout_connect(PATIENCE)
        .timeout_recv_response(PATIENCE);
    let failure = || format!("cannot download {url}");
    let body = config.build().new_agent().get(url).call().with_context(failure)?.into_body();
    let (bar, template) = match body.content_length() {
        Some(length) => (ProgressBar::new(length), "{wide_bar} {bytes} of {total_bytes}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}"),
    };
    let mut reader = bar.with_style(ProgressStyle::with_template(template)?).wrap_read(body.into_reader());
    replace_with(path, |temporary| {
        std::io::copy(&mut reader, &mut fs_err::File::create(temporary)?).map(drop).with_context(failure)
    })
}
