//! The browsers and the spreadsheet that the tests drive. Each is named to them in a variable, which the user may also set.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools;

struct Program {
    variable: &'static str,
    names: &'static [&'static str],
    debian_packages: &'static [&'static str],
}

const CHROMIUM: Program = Program {
    variable: "CHROMIUM",
    names: &["chromium", "chromium-browser", "google-chrome"],
    debian_packages: &["chromium", "fonts-dejavu-core"],
};
const FIREFOX: Program =
    Program { variable: "FIREFOX", names: &["firefox-esr", "firefox"], debian_packages: &["firefox-esr"] };
const WEBKIT_DRIVER: Program = Program {
    variable: "WEBKIT_DRIVER",
    names: &["WebKitWebDriver"],
    debian_packages: &["webkit2gtk-driver"],
};
/// WebKitGTK has no headless mode.
const XVFB: Program = Program { variable: "XVFB", names: &["Xvfb"], debian_packages: &["xvfb"] };
const SOFFICE: Program = Program {
    variable: "SOFFICE",
    names: &["soffice", "libreoffice"],
    debian_packages: &["libreoffice-calc"],
};

impl Program {
    fn find(&self, shell: &Shell) -> Option<PathBuf> {
        shell.var_os(self.variable).map(PathBuf::from).or_else(|| tools::find(shell, self.names))
    }

    /// Installs it where that needs no password, which is as root on Debian.
    fn find_or_install(&self, shell: &Shell) -> Result<Option<PathBuf>> {
        let is_root = cmd!(shell, "id -u").quiet().read().is_ok_and(|id| id == "0");
        if self.find(shell).is_none() && is_root && Path::new("/etc/debian_version").exists() {
            let packages = self.debian_packages;
            cmd!(shell, "apt-get update --quiet").ignore_stdout().run()?;
            cmd!(shell, "apt-get install --yes --quiet --no-install-recommends {packages...}")
                .env("DEBIAN_FRONTEND", "noninteractive")
                .ignore_stdout()
                .run()?;
        }
        Ok(self.find(shell).inspect(|path| shell.set_var(self.variable, path)))
    }

    fn require(&self, shell: &Shell) -> Result<()> {
        let (name, variable, packages) = (self.names[0], self.variable, self.debian_packages.join(" "));
        self.find_or_install(shell)?.map(drop).with_context(|| {
            format!("the tests need {name}: install it (Debian's {packages}), or give its path in {variable}")
        })
    }
}

/// Installs the tests' npm packages and a Chromium.
pub fn chromium(shell: &Shell) -> Result<()> {
    tools::node(shell)?;
    cmd!(shell, "npm ci --no-audit --no-fund").ignore_stdout().run()?;
    if CHROMIUM.find_or_install(shell)?.is_none() {
        cmd!(shell, "npx playwright install chromium").ignore_stdout().run()?;
    }
    Ok(())
}

pub fn all(shell: &Shell) -> Result<()> {
    chromium(shell)?;
    FIREFOX.require(shell)?;
    SOFFICE.require(shell)?;
    if cfg!(target_os = "linux") {
        WEBKIT_DRIVER.require(shell)?;
        XVFB.require(shell)?;
    }
    Ok(())
}
