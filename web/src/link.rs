//! The address's fragment, which browsers send to no server. `docs/formats.md` describes it.

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use shared::{generate::GivenFacts, table::style::Style};

use crate::{
    board::Board,
    experiment::{Experiment, SIDES},
    work::{Settings, View, Work},
};

const FORMAT: &str = "1";
const SETTINGS: [&str; 10] = [
    "model",
    "words",
    "sentence_words",
    "characters",
    "optional",
    "length_method",
    "seed",
    "beam",
    "unmasked",
    "plain",
];
/// Before the name of each setting that the text is compared with.
const OTHER: &str = "other_";

#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub work: Work,
    pub view: View,
    /// A lesson and its step, from 0.
    pub lesson: Option<(usize, usize)>,
    /// Whether the step's prediction has been revealed.
    pub is_revealed: bool,
    /// The sentence and the written token that are being looked into, from 0.
    pub token: Option<(usize, usize)>,
    /// Of the visitor's table or the lesson's, which is not in the link.
    pub style: Option<Style>,
    /// The step of the snapshot that is being watched.
    pub snapshot: Option<usize>,
    pub experiment: Option<Experiment>,
}

impl Link {
    pub fn of(work: Work) -> Self {
        Self {
            work,
            view: View::Play,
            lesson: None,
            is_revealed: false,
            token: None,
            style: None,
            snapshot: None,
            experiment: None,
        }
    }

    pub fn write(&self) -> String {
        let Work { board, settings, other } = &self.work;
        let mut pairs = form_urlencoded::Serializer::new(String::new());
        let mut add = |name: &str, value: &Value| match value {
            Value::Null | Value::Bool(false) => {}
            Value::String(text) => _ = pairs.append_pair(name, text),
            _ => _ = pairs.append_pair(name, &value.to_string()),
        };
        add("v", &FORMAT.into());
        add("view", &json!(self.view));
        for (name, place) in [("lesson", self.lesson), ("token", self.token)] {
            add(name, &place.map(|(whole, part)| format!("{}.{}", whole + 1, part + 1)).into());
        }
        add("revealed", &self.is_revealed.into());
        for (prefix, settings) in [("", json!(settings)), (OTHER, json!(other))] {
            SETTINGS.iter().for_each(|name| add(&format!("{prefix}{name}"), &settings[name]));
        }
        add("plan", &board.plan().into());
        add("flipped", &json!(Some(board.flipped_unsaid()).filter(|facts| !facts.is_empty())));
        add("snapshot", &json!(self.snapshot));
        add("experiment", &json!(self.experiment));
        add("facts", &serde_json::to_string(&board.facts()).expect("facts have only string keys").into());
        for (name, style) in [("facts_style", board.style.as_deref()), ("style", self.style.as_ref())] {
            add(name, &style.and_then(|style| serde_json::to_string(style).ok()).into());
        }
        pairs.finish()
    }

    pub fn read(fragment: &str, default_model: &str) -> Result<Self, String> {
        let pairs: IndexMap<String, String> =
            form_urlencoded::parse(fragment.as_bytes()).into_owned().collect();
        if let Some(version) = pairs.get("v").filter(|version| *version != FORMAT) {
            return Err(format!("it has format version {version}, and this Sayso reads version {FORMAT}"));
        }
        let facts = pairs.get("facts").ok_or("it has no facts")?;
        let facts: GivenFacts = match facts.starts_with(['{', '[']) {
            true => serde_json::from_str(facts).map_err(|_| "its facts are cut short or damaged")?,
            false => facts.as_str().into(),
        };
        let settings = |prefix: &str| {
            let name = |name: &str| format!("{prefix}{name}");
            Ok::<Settings, String>(Settings {
                model: pairs.get(&name("model")).map_or(default_model, String::as_str).to_owned(),
                words: field(&pairs, &name("words"))?,
                sentence_words: field(&pairs, &name("sentence_words"))?,
                characters: field(&pairs, &name("characters"))?,
                optional: field(&pairs, &name("optional"))?.unwrap_or_default(),
                length_method: field(&pairs, &name("length_method"))?,
                seed: field(&pairs, &name("seed"))?,
                beam: field(&pairs, &name("beam"))?,
                unmasked: field(&pairs, &name("unmasked"))?.unwrap_or(false),
                plain: field(&pairs, &name("plain"))?.unwrap_or(false),
            })
        };
        let from_one = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let place = |name: &str| {
            let (whole, part) = pairs.get(name)?.split_once('.')?;
            from_one(whole).zip(from_one(part))
        };
        let style = |name: &str| {
            let style: Option<Style> = field(&pairs, name)?;
            style.iter().try_for_each(Style::check).map(|()| style).map_err(|mistake| mistake.to_string())
        };
        let mut board =
            Board::read(facts, pairs.get("plan").map(String::as_str)).map_err(|error| error.to_string())?;
        board.style = style("facts_style")?.map(Into::into);
        // Each fact has a chip, so a style can neither add one nor take one into another's wording.
        if board.style.as_ref().is_some_and(|style| style.depends_on_row() || !style.texts.is_empty()) {
            return Err("its facts_style may give each fact only one plain wording".to_owned());
        }
        for number in field::<Vec<usize>>(&pairs, "flipped")?.unwrap_or_default() {
            board.edit(number.wrapping_sub(1), |chip| chip.value_first = true);
        }
        let experiment: Option<Experiment> = field(&pairs, "experiment")?;
        if experiment.as_ref().is_some_and(|experiment| !SIDES.contains(&experiment.sides.len())) {
            return Err("its experiment needs two or three sides".to_owned());
        }
        Ok(Self {
            snapshot: field(&pairs, "snapshot")?,
            experiment,
            style: style("style")?,
            work: Work {
                board,
                settings: settings("")?,
                other: pairs.contains_key(&format!("{OTHER}model")).then(|| settings(OTHER)).transpose()?,
            },
            view: field(&pairs, "view")?.unwrap_or_default(),
            lesson: place("lesson"),
            token: place("token"),
            is_revealed: field(&pairs, "revealed")?.unwrap_or(false),
        })
    }
}

fn field<T: DeserializeOwned>(pairs: &IndexMap<String, String>, name: &str) -> Result<Option<T>, String> {
    let read = |text: &String| {
        serde_json::from_str(text).or_else(|_| serde_json::from_str(&json!(text).to_string()))
    };
    pairs.get(name).map(read).transpose().map_err(|_| format!("its {name} cannot be read"))
}

#[cfg(test)]
mod tests {
    use shared::papers::leng::LengthMethod;

    use super::*;

    // Links that people have kept depend on this text.
    const STORED: &str = "v=1&view=compare&lesson=2.1&model=writer&words=12&seed=3&other_model=transformer-aligned\
        &other_length_method=decoding&other_beam=1&other_unmasked=true&plan=%3C2&facts=%5B%5B%22A%26B%22%2C%22p%22%2C%22%22%5D%2C%5B%22%C5%81%22%2C%22q%22%2C%22%23%22%5D%5D";

    #[test]
    fn version_1_opens_whole_even_with_an_unfinished_fact() {
        let link = Link::read(STORED, "x").unwrap();
        assert_eq!(
            (link.view, link.lesson, link.work.settings.words),
            (View::Compare, Some((1, 0)), Some(12))
        );
        assert_eq!(
            (link.work.board.chips()[0].subject.as_str(), link.work.board.plan()),
            ("A&B", "<2".to_owned())
        );
        assert_eq!(link.write(), STORED);
    }

    #[test]
    fn each_released_link_opens_whole() {
        let read = |line: &str| {
            let link = Link::read(&line[1..], "x").unwrap();
            assert_eq!(link.write(), line[1..]);
            link
        };
        let links: Vec<Link> =
            include_str!("../../tests/fixtures/released/links.txt").lines().map(read).collect();
        let transformer = Settings {
            words: Some(14),
            length_method: Some(LengthMethod::Decoding),
            seed: Some(3),
            beam: Some(2),
            ..Settings::of("transformer-aligned")
        };
        let writer = Settings { seed: Some(5), beam: Some(1), unmasked: true, ..Settings::of("writer") };
        let sides = |link: &Link| [link.work.settings.clone(), link.work.other.clone().unwrap()];
        assert_eq!(sides(&links[0]), [transformer.clone(), writer.clone()]);
        assert_eq!(sides(&links[1]), [writer, transformer]);
        assert_eq!((links[0].lesson, links[1].lesson), (Some((1, 0)), None));

        let (triples, record) = (&links[0].work.board, &links[2].work.board);
        assert_eq!(
            (triples.plan().as_str(), triples.chips()[2].value.as_str()),
            ("3 1 / <2", "Quill & Söns #1")
        );
        assert_eq!((record.plan().as_str(), record.chips()[1].value.as_str()), ("4 1 / 3", "pub"));
        let views: Vec<View> = links[1..].iter().map(|link| link.view).collect();
        assert_eq!(
            views,
            [View::Compare, View::Play, View::Data, View::Inside, View::Lessons, View::Results]
        );
    }

    #[test]
    fn an_unsaid_flip_a_token_and_a_revealed_prediction_are_kept() {
        let mut link = Link { token: Some((0, 9)), is_revealed: true, ..Link::read(STORED, "x").unwrap() };
        link.work.board.edit(0, |chip| chip.value_first = true);
        assert_eq!(Link::read(&link.write(), "x").unwrap(), link);
    }

    #[test]
    fn a_typed_link_works_and_a_bad_one_names_its_fault() {
        let typed = Link::read("facts=name[Kiln],+area[riverside]", "lstm").unwrap().work;
        assert_eq!((typed.settings.model.as_str(), typed.board.plan().as_str()), ("lstm", "1 2"));
        for (fragment, cause) in [
            ("v=2&facts=a[b]", "version 2"),
            ("facts=[[%22a", "cut short"),
            ("facts=a[b]&plan=2", "fact 2"),
            ("facts=a[b]&words=x", "words"),
            (r#"facts=a[b]&facts_style={"columns":{"c":{"formula":"1"}}}"#, "one plain wording"),
            ("facts=a[b]&style={%22format%22:3}", "version 3"),
        ] {
            assert!(Link::read(fragment, "x").unwrap_err().contains(cause), "{fragment}");
        }
    }
}
