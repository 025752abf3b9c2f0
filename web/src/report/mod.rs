//! What a student hands in: answers, notes and chosen results, as one HTML file that needs no other.

mod earlier_formats;

use std::ops::Not;

use serde::{Deserialize, Serialize};
use shared::lessons::Lesson;

const FORMAT: u64 = 2;
const STYLE: &str = "body{max-width:46rem;margin:2rem auto;padding:0 1rem;font:1rem/1.5 system-ui,sans-serif;overflow-wrap:break-word}\
    section{border-top:1px solid #999}th,td{padding:.2rem .8rem .2rem 0;text-align:left;vertical-align:top}\
    blockquote{margin:1rem 0;padding:.3rem 1rem;border-left:4px solid #2852cc;white-space:pre-wrap}";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    format: u64,
    pub author: String,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Apart from every other entry's.
    pub id: u32,
    pub title: String,
    /// Empty for a result that was kept.
    pub question: String,
    /// The answer, or a note.
    pub written: String,
    /// What the page showed. Each row starts with its heading.
    pub rows: Vec<Vec<String>>,
    /// The fragment that restores it.
    pub link: String,
    /// Only its lesson can change a prediction, and only while the texts are veiled.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_prediction: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_veiled: bool,
}

impl Default for Report {
    fn default() -> Self {
        Self { format: FORMAT, author: String::new(), entries: Vec::new() }
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// Nothing where there is no text.
fn element(tag: &str, text: &str) -> String {
    if text.trim().is_empty() { String::new() } else { format!("<{tag}>{}</{tag}>", escaped(text)) }
}

impl Entry {
    fn html(&self, base: &str) -> String {
        let row = |cells: &Vec<String>| {
            let cell = |(index, cell): (usize, &String)| {
                let tag = if index == 0 { "th" } else { "td" };
                format!("<{tag}>{}</{tag}>", escaped(cell))
            };
            format!("<tr>{}</tr>", cells.iter().enumerate().map(cell).collect::<String>())
        };
        format!(
            "<section>{}<table>{}</table>{}{}<p><a href=\"{}\">Open this in Sayso</a></p></section>\n",
            element("h2", &self.title),
            self.rows.iter().map(row).collect::<String>(),
            element("h3", &self.question),
            element("blockquote", &self.written),
            escaped(&format!("{base}#{}", self.link)),
        )
    }
}

impl Report {
    /// `None` if it is damaged, or from a later release.
    pub fn read(stored: &str, lessons: &[Lesson]) -> Option<Self> {
        let report: Self = serde_json::from_str(stored).ok()?;
        match report.format {
            1 => Some(earlier_formats::from_version_1(report, lessons)),
            FORMAT => Some(report),
            _ => None,
        }
    }

    pub fn answer(&self, title: &str, question: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.title == title && entry.question == question)
    }

    /// An answer takes the place of an earlier one to its question, and a result is kept only once.
    pub fn add(&mut self, entry: Entry) {
        let earlier = self.answer(&entry.title, &entry.question).filter(|_| !entry.question.is_empty());
        let is_kept =
            |kept: &Entry| *kept == Entry { id: kept.id, written: kept.written.clone(), ..entry.clone() };
        match earlier.map(|earlier| earlier.id) {
            None if entry.question.is_empty() && self.entries.iter().any(is_kept) => {}
            Some(id) => self.edit(id, |earlier| *earlier = Entry { id, ..entry }),
            None => {
                let id = self.entries.iter().map(|other| other.id + 1).max().unwrap_or(0);
                self.entries.push(Entry { id, ..entry });
            }
        }
    }

    pub fn edit(&mut self, id: u32, change: impl FnOnce(&mut Entry)) {
        self.entries.iter_mut().find(|entry| entry.id == id).map(change);
    }

    /// `base` is the site's address.
    pub fn html(&self, site: &str, base: &str) -> String {
        let title = format!("{site} lab report");
        format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\
             {}<style>{STYLE}</style>\n<main>{}{}\n{}</main></html>\n",
            element("title", &title),
            element("h1", &title),
            element("p", &self.author),
            self.entries.iter().map(|entry| entry.html(base)).collect::<String>(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // Reports that students have in their browsers depend on this text.
    const STORED: &str = r#"{"format":1,"author":"<i>","entries":[{"id":4,"title":"T","question":"Q?","written":"<script>","rows":[["Plan","<1"]],"link":"a=\"b"}]}"#;

    #[test]
    fn version_1_opens_and_all_that_was_typed_stays_text() {
        let report = Report::read(STORED, &[]).unwrap();
        assert_eq!(serde_json::to_string(&report).unwrap(), STORED.replace(":1,", ":2,"));
        let html = report.html("<b>", "http://host/");
        assert!(["<i>", "<b>", "<script>", "<1", "=\"b"].iter().all(|raw| !html.contains(raw)), "{html}");
        assert!(html.contains("&lt;script>") && html.contains("href=\"http://host/#a=&quot;b\""));
        assert_eq!(Report::read(&STORED.replace(":1,", ":3,"), &[]), None);
    }

    #[test]
    fn an_answer_replaces_its_earlier_one_and_a_result_is_kept_once() {
        let mut report = Report::read(STORED, &[]).unwrap();
        for (question, link) in [("Q?", "a"), ("", "a"), ("", "b"), ("", "a")] {
            report.add(Entry {
                title: "T".into(),
                question: question.into(),
                written: "new".into(),
                link: link.into(),
                ..Entry::default()
            });
        }
        let found: Vec<_> = report.entries.iter().map(|entry| (entry.id, entry.written.as_str())).collect();
        assert_eq!(found, [(4, "new"), (5, "new"), (6, "new")]);
    }
}
