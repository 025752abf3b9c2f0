//! Writes a Markdown file for each row into a folder.

use std::{
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use shared::{
    formats::{
        Row,
        output::{PageNames, page},
    },
    generate::Response,
};

pub struct Pages {
    folder: PathBuf,
    may_replace: bool,
    names: PageNames,
    /// Of the file that is being read, if it is a table.
    pub header: Vec<String>,
    pub count: usize,
}

impl Pages {
    pub fn new(folder: &Path, may_replace: bool) -> Self {
        Self {
            folder: folder.to_owned(),
            may_replace,
            names: PageNames::default(),
            header: Vec::new(),
            count: 0,
        }
    }

    /// A row that failed keeps its name free, so that mending it renames no other page.
    pub fn write(&mut self, row: &Row, response: Option<&Response>) -> Result<()> {
        let title = row.subject().unwrap_or_else(|| row.id());
        let path = self.folder.join(self.names.next(&title));
        let Some(Response { text, texts, .. }) = response else { return Ok(()) };
        if self.count == 0 {
            fs_err::create_dir_all(&self.folder)?;
        }
        // Writing through a link would change a file outside the folder.
        if self.may_replace && path.symlink_metadata().is_ok() {
            fs_err::remove_file(&path)?;
        }
        let mut file = match fs_err::OpenOptions::new().write(true).create_new(true).open(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!(
                    "{} is there already; add --force to replace pages, or give another folder",
                    path.display()
                )
            }
            opened => opened?,
        };
        let cells: Vec<(&String, &String)> = self.header.iter().zip(&row.cells).collect();
        self.count += 1;
        Ok(file.write_all(page(&title, &cells, texts, text).as_bytes())?)
    }
}
