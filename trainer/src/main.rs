use std::{io::ErrorKind, process::ExitCode};

use clap::Parser;
use sayso::training::interrupt::{EXIT_STATUS, Interrupted};

fn main() -> ExitCode {
    // SAFETY: no other thread has started.
    unsafe { sayso::process::configure() };
    match sayso::commands::Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) if error.is::<Interrupted>() => {
            eprintln!("{error}");
            ExitCode::from(EXIT_STATUS)
        }
        Err(error) => {
            sayso::generation::output::tell(format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
