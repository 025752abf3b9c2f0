//! Made-up facts with predicates that the corpora lack, so that the writer learns to say a new
//! predicate in its own words instead of reaching for a familiar one.

use std::sync::Arc;

use rand::{Rng, seq::IndexedRandom};
use shared::{
    facts::{Facts, Graph, Record, Slot, Triple, Triples, predicate::is_function_word},
    plan::{Plan, Script},
    planner::random_plan,
    tokenizer::{Subwords, WORD_START, capitalized},
};

use super::{compose::Composer, worded::Worded};

const GIVEN_NAMES: &str = "Mara, Tomas, Lin, Priya, Jonas, Aiko, Sam, Elena, Omar, Ruth, Anna, David, Maria, James, Sofia, \
    Peter, Lucy, Ahmed, Emma, Carlos, Nina, Paul, Yuki, Grace, Ivan, Leila, Mark, Chloe, Ravi, Hannah, Kofi, Laura, Ben, Mei";
const FAMILY_NAMES: &str = "Velde, Okafor, Haddad, Novak, Reyes, Brandt, Whitlock, Osei, Finch, Kowal, Smith, Garcia, Chen, \
    Patel, Brown, Meyer, Rossi, Tanaka, Khan, Silva, Jones, Dubois, Larsen, Murphy, Park, Ward, Hill, Nguyen";
const THINGS: &str = "Model 7, Aero X2, Room 14, Order 5531, Route 9, Lake Orrin, Hill Farm, Nova Pro, Unit B, Oak Lodge, \
    Project Heron, The Lantern, Redwood Clinic, Zephyr 300, North Dock, Green Tea, Plot 22, Kestrel Ltd, Sample 4, Blue Line";
const QUANTITIES: &str = "length, depth, speed, capacity, volume, voltage, power, salary, fee, budget, balance, discount, \
    score, rank, age, duration, range, rating, pressure, yield, deposit, rent, tax rate, page count, memory, resolution, \
    dose, altitude, radius, warranty, interest rate, market share, response time, fuel economy, shelf life, load limit, \
    number of seats, number of doors, number of beds, number of tracks, number of votes, total, margin, gradient, level, \
    floors, wheels, pages, tickets, visitors, errors, lanes, credits, sales, open cases, working hours, ports";
const NOUNS: &str = "colour, size, shape, brand, supplier, vendor, department, grade, flavour, finish, format, licence, \
    topic, priority, stage, condition, habitat, diet, venue, destination, sponsor, captain, tutor, reviewer, contact, \
    serial number, postcode, email, start time, due date, payment method, blood type, fuel type, soil type, operating system, \
    job title, home town, next stop, symptom, side effect, result, forecast, theme, texture, scent, version, zone, label, \
    occupation, employer, surname, features, contents, notes, allergens, manager, author, birthday";
const VERBS: &str = "owns, contains, sells, supports, requires, employs, borders, uses, offers, manages, defeated, visited, \
    hired, replaced, acquired, beat, won, wrote, madeBy, soldBy, reviewedBy, hostedBy, taughtBy, poweredBy, approvedBy, \
    storedIn, listedIn, basedOn, linkedTo, assignedTo, marriedTo, compatibleWith, suitableFor, knownFor, memberOf, \
    belongsTo, reportsTo, worksAt, livesIn, leadsTo, dependsOn, stopsAt, flowsInto, runsOn, comesWith, lostTo, movedTo, \
    playedAgainst, isNear, isUsedFor, follows, replaces, feeds, crosses, writtenBy, paintedBy, meetsAt, grownIn";
const FLAGS: &str = "wifi, parking, garden, lift, breakfastIncluded, smokingAllowed, bookingRequired, hasBalcony, hasCamera, \
    hasPool, isActive, isPublic, isVerified, waterproof, recyclable, refundable, furnished, organic, vegan, sugarFree, \
    dogFriendly, onSale, inService, acceptsCash, requiresLogin, offersDelivery, canFly, sold, certified, cordless, \
    terrace, fireplace, spareKey, heating, toilets, cardsAccepted, mealsServed, hasExpired, nightMode";
const PLAIN_VALUES: &str = "red, large, high, low, pending, oak, steel, cotton, round, mild, diesel, cash, forest, insects, \
    09:45, 18:20, 2021-03-04, 1998-11-30, 2015, AB-1234, 007, info@example.org, v2.1, light rain, Monday, B+, 3-1";
const UNITS: [&str; 14] =
    ["", "", "", "", " kg", " km", " cm", " hours", "%", " GB", " km/h", " °C", " W", " years"];

fn pick<'a>(list: &'a str, rng: &mut impl Rng) -> &'a str {
    list.split(", ").collect::<Vec<&str>>().choose(rng).copied().unwrap_or(list)
}

pub fn has_given_name(name: &str) -> bool {
    name.split_once(' ').is_some_and(|(first, _)| GIVEN_NAMES.split(", ").any(|given| given == first))
}

struct Inventor<'a> {
    /// Whole words of the vocabulary, for predicates and names that mean nothing and so must be copied.
    words: Vec<&'a str>,
}

impl Inventor<'_> {
    fn word(&self, rng: &mut impl Rng) -> String {
        self.words.choose(rng).copied().unwrap_or("item").to_owned()
    }

    fn name(&self, rng: &mut impl Rng) -> String {
        match rng.random_range(0..10) {
            0..2 => format!("{} {}", pick(GIVEN_NAMES, rng), pick(FAMILY_NAMES, rng)),
            2..6 => pick(THINGS, rng).to_owned(),
            _ => (0..rng.random_range(1..3))
                .map(|_| capitalized(&self.word(rng)))
                .collect::<Vec<String>>()
                .join(" "),
        }
    }

    fn quantity(rng: &mut impl Rng) -> String {
        let number = if rng.random_bool(0.7) {
            rng.random_range(0..400).to_string()
        } else {
            format!("{:.1}", rng.random_range(0.0..90.0))
        };
        match rng.random_range(0..8) {
            0 => format!("{}{number}", ["£", "$", "€"][rng.random_range(0..3)]),
            _ => format!("{number}{}", UNITS[rng.random_range(0..UNITS.len())]),
        }
    }

    /// A predicate and its value.
    fn fact(&self, rng: &mut impl Rng) -> (String, String) {
        let kind = rng.random_range(0..20);
        let value = match kind {
            0..6 => Self::quantity(rng),
            6..10 => pick(PLAIN_VALUES, rng).to_owned(),
            10..16 => self.name(rng),
            _ => ["yes", "no", "true", "false"][rng.random_range(0..4)].to_owned(),
        };
        let listed = pick(
            [QUANTITIES, NOUNS, NOUNS, VERBS, FLAGS][[6, 10, 12, 16].partition_point(|&end| end <= kind)],
            rng,
        );
        let predicate = match (kind, rng.random_range(0..10)) {
            (0..12, 0..2) => format!("{} {listed}", self.word(rng)),
            (0..12 | 16.., 2..4) => self.word(rng),
            (0..12 | 16.., 4) => format!("{} {}", self.word(rng), self.word(rng)),
            _ => listed.to_owned(),
        };
        (predicate, value)
    }

    fn facts(&self, rng: &mut impl Rng) -> Option<Facts> {
        let mut subjects = vec![self.name(rng)];
        let facts: Vec<(String, String)> = (0..rng.random_range(2..6)).map(|_| self.fact(rng)).collect();
        if rng.random_bool(0.45) {
            let slots = facts.iter().map(|(name, value)| Slot::new(name, value));
            return Record::new([Slot::new("name", &subjects[0])].into_iter().chain(slots).collect())
                .ok()
                .map(Facts::Record);
        }
        let mut triples = Vec::new();
        for (predicate, value) in facts {
            let subject = match rng.random_range(0..10) {
                0 => self.name(rng),
                1..4 => subjects.choose(rng)?.clone(),
                _ => subjects[0].clone(),
            };
            triples.push(Triple::new(&subject, &predicate, &value));
            subjects.extend(value.starts_with(char::is_uppercase).then_some(value));
        }
        Triples::new(triples).ok().map(Facts::Triples)
    }
}

pub fn sentences(composer: &Composer, subwords: &Subwords, count: usize, rng: &mut impl Rng) -> Vec<Worded> {
    let words = (0..subwords.size() as u32).filter_map(|id| subwords.piece(id).strip_prefix(WORD_START));
    let is_wordlike = |word: &&str| {
        word.len() > 3
            && word.bytes().all(|byte| byte.is_ascii_lowercase())
            && !is_function_word(word)
            && !word.ends_with("ly")
    };
    let inventor = Inventor { words: words.filter(is_wordlike).collect() };
    let mut sentences = Vec::new();
    while sentences.len() < count {
        let Some(facts) = inventor.facts(rng) else { continue };
        let graph = Arc::new(Graph::new(&facts));
        // Half keep the facts as given, as a planner mostly would.
        let in_order: Vec<Vec<usize>> = (0..facts.count())
            .collect::<Vec<usize>>()
            .chunks(rng.random_range(2..5))
            .map(<[usize]>::to_vec)
            .collect();
        let plan = Plan::new(in_order, facts.count())
            .ok()
            .filter(|_| rng.random_bool(0.5))
            .unwrap_or_else(|| random_plan(&graph, rng));
        sentences.extend(
            Script::of(&graph, &plan)
                .iter()
                .filter_map(|script| composer.word(&graph, script, "invented", rng)),
        );
    }
    sentences
}
