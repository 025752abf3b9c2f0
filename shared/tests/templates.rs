//! A row's text is the same from a template as it is written anew, on seeded random tables.

use std::io::Cursor;

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use sayso_shared::{
    english::{Feature, capitalized},
    formats::{Format, ReadOptions, Rows},
    generate::{Detail, Generator, Memory, Request, Response, Templates},
    runtime::{backend::Cpu, bundle::Bundle},
    table::style::Style,
};

const NAMES: &str = "Velm; Orby; Harnau; Tarn Rook; Bo Lind; Ada Quill; Zhang Wei; Dr Ines Roca; F. Davis; Adela of Harnau; \
    Ada and Bo Lind; The Kiln; Tides (album); Tides (1999); Netherlands; France; Peru; Albany, Oregon; Smith & Co.; Rosie's; \
    Boston Celtics; Velm Herald; Bank of Velm; Hotel Rex; Danish Gold Coast; UNESCO; iPhone; adidas; alcatel 1B; the town; \
    Tarn Film Company; Night Film; Flag of Velm; Éclair; 3 Musketeers; Air Heads; Mary Ann Lee; voted for; of; a town";
const KINDS: &str = "film; silent film; comedy film; town; market town; potter; rugby player; newspaper; wooden; IPA; \
    village of Peru; castle ruins; former country; hotel; human; sea lion; Stout";
const COUNTS: &str = "0; 1; 2; 8; 11; 12; 18; 80; 1976; 48213";
const AMOUNTS: &str = "1; 2.5; -3; 18; 500 g; 3 kg; $4; -$12.50; 12%; unknown size";
const DATES: &str = "1961-04-09; 1850-01-02; 2090-05-06; 1961; 2015; 2090; May 2021; about 1790; 44 BC";
const COLUMNS: [(&str, &str); 22] = [
    ("type", KINDS),
    ("genre", KINDS),
    ("occupation", KINDS),
    ("finish", KINDS),
    ("country", NAMES),
    ("director", NAMES),
    ("producer", NAMES),
    ("owner", NAMES),
    ("team", NAMES),
    ("flag", NAMES),
    ("birth place", NAMES),
    ("zork", NAMES),
    ("gender", "male; female; other"),
    ("population", COUNTS),
    ("rooms", COUNTS),
    ("weight", AMOUNTS),
    ("price", AMOUNTS),
    ("founded", DATES),
    ("date of birth", DATES),
    ("date of death", DATES),
    ("golf course", "yes; no"),
    ("tags", "red, blue; red; tall, red, tall"),
];
const KEYS: [&str; 10] = [
    "",
    "",
    "noun = 'film'",
    "noun = 'town'\npronoun = 'it'",
    "noun = 'team'",
    "pronoun = 'they'",
    "variety = true",
    "words = 16",
    "sentence_words = 9",
    "characters = 90",
];
const WORDINGS: [&str; 6] = [
    "say = 'is a {}'",
    "say = ['goes with {}', 'came by {}']",
    "say = 'costs ${} in all'",
    "say = 'has {} rooms'",
    "say = '{} the bill'",
    "say = ['ties {} to {OTHER}', 'ties {}']",
];

fn cell(pool: &str, rng: &mut ChaCha8Rng) -> String {
    let features = [Feature::GivenName, Feature::Nickname, Feature::Countable, Feature::Honorific];
    match rng.random_range(0..8) {
        0 => String::new(),
        1 if pool == NAMES => {
            let word = capitalized(features.choose(rng).unwrap().words().choose(rng).unwrap());
            if rng.random() { format!("{word} Orby") } else { format!("Orby {word}") }
        }
        _ => pool.split(';').map(str::trim).collect::<Vec<_>>().choose(rng).unwrap().to_string(),
    }
}

/// Its rows differ from the first in one or two cells, so that many have nearly one shape.
fn table(rng: &mut ChaCha8Rng) -> (String, Vec<Request>) {
    let count = rng.random_range(2..5);
    let columns: Vec<(&str, &str)> =
        [("name", NAMES)].into_iter().chain(COLUMNS.choose_multiple(rng, count).copied()).collect();
    let names: Vec<&str> = columns.iter().map(|column| column.0).collect();
    let first: Vec<String> = columns.iter().map(|column| cell(column.1, rng)).collect();
    let mut csv = names.join(",");
    for _ in 0..60 {
        let mut cells = first.clone();
        for place in [rng.random_range(0..=count), rng.random_range(0..=count)] {
            cells[place] = cell(columns[place].1, rng);
        }
        csv += &format!("\n\"{}\"", cells.join("\",\""));
    }
    let mut toml = format!("subject = 'name'\ntoday = '2027-01-01'\n{}\n", KEYS.choose(rng).unwrap());
    if rng.random() {
        let mut order = names.clone();
        order.swap(0, rng.random_range(0..2));
        toml += &format!("plan = {:?}\n", order.chunks(rng.random_range(2..4)).collect::<Vec<_>>());
    }
    if rng.random() {
        let wording = WORDINGS.choose(rng).unwrap().replace("OTHER", names[2]);
        toml += &format!("[columns.'{}']\n{wording}\n", names[1]);
    }
    if names.contains(&"population") && !toml.contains("plan") {
        toml += "[columns.place]\nrank = 'population'\n";
    }
    let options = ReadOptions { style: Some(Style::from_toml(&toml).unwrap()), ..ReadOptions::default() };
    let rows = Rows::read(Format::Table, Cursor::new(csv), &options).unwrap();
    (toml, rows.map(|row| row.unwrap().request).collect())
}

#[test]
fn a_template_changes_no_response() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../public/models/writer");
    let writer = Generator::new(&Bundle::read(|file| std::fs::read(folder.join(file))).unwrap()).unwrap();
    let session = writer.session(Box::<Cpu>::default()).remembering(Memory::default());
    let scale: u64 = std::env::var("SAYSO_FUZZ").map_or(1, |scale| scale.parse().unwrap());
    let (mut rows, mut made, mut faults) = (0, 0, Vec::new());
    for seed in 0..40 * scale {
        let (style, requests) = table(&mut ChaCha8Rng::seed_from_u64(seed));
        let (kept, none) = (Templates::default(), Templates::with_capacity(0));
        for request in requests {
            // Most tables go without the model, which would only make the test slow.
            let request = Request { plain: seed % 40 > 3, ..request };
            let write =
                |templates, detail| session.finish(writer.write_row(&session, templates, &request, detail));
            let text = |response: Response| response.text;
            let (filled, anew) = (write(&kept, Detail::Whole), write(&none, Detail::Whole));
            let direct = session.finish(writer.respond(&session, &request));
            // Only a check of the row's own text can mistake one value for another.
            let is_clear = direct.as_ref().is_ok_and(|own| own.refusals.is_empty());
            if filled != anew
                || write(&kept, Detail::Text).map(text) != anew.clone().map(text)
                || is_clear && direct.clone().map(text) != anew.clone().map(text)
            {
                let texts = [filled, anew, direct].map(|outcome| outcome.map(text));
                faults.push(format!("seed {seed}, {:?}\n{style}{texts:#?}", request.facts));
                break;
            }
            rows += 1;
        }
        made += kept.count();
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(made > 0 && 4 * made < 3 * rows, "{made} templates for {rows} rows");
}
