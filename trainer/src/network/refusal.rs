//! Why a host would not send a file, and how long it asks us to wait.

use std::{fmt, time::Duration};

use ureq::http::{HeaderMap, StatusCode};

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    /// As the host gives it: seconds, or a date.
    wait: Option<String>,
}

impl Refusal {
    pub fn new(status: StatusCode, headers: &HeaderMap) -> Self {
        let header = |name: &str| headers.get(name)?.to_str().ok();
        // The Hugging Face hub writes `RateLimit: "resolvers";r=0;t=42`.
        let until_reset = || header("RateLimit")?.split(';').find_map(|part| part.trim().strip_prefix("t="));
        Self { status, wait: header("Retry-After").or_else(until_reset).map(str::to_owned) }
    }

    fn is_busy(&self) -> bool {
        [StatusCode::TOO_MANY_REQUESTS, StatusCode::SERVICE_UNAVAILABLE].contains(&self.status)
    }

    /// The time after which the host will take the same request.
    pub fn wait(&self) -> Option<Duration> {
        self.wait.as_ref().filter(|_| self.is_busy())?.parse().ok().map(Duration::from_secs)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the host answered {}", self.status)?;
        match (self.wait(), &self.wait) {
            (Some(wait), _) => write!(f, ", and asks for a wait of {} s", wait.as_secs()),
            (None, Some(date)) if self.is_busy() => write!(f, ", and asks for a wait until {date}"),
            _ if self.is_busy() => write!(f, "; try again in a few minutes"),
            _ if [StatusCode::UNAUTHORIZED, StatusCode::FORBIDDEN].contains(&self.status) => {
                write!(f, ": the name is wrong, or the file needs a login, and Sayso sends none")
            }
            _ => Ok(()),
        }
    }
}

impl std::error::Error for Refusal {}
