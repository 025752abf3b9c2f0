//! Changes, ranks, shares and comparisons, held to whole-number arithmetic that shares no code with Sayso's.

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::*;

const STYLE: &str = r#"
subject = "town"
noun = "town"
plan = [["new", "trend"], ["place"], ["local"], ["part"], ["mean"], ["median"]]
[columns]
old.kind = "number"
new = { say = "scored {}", name = "score", kind = "number" }
double.formula = "new * 0.1 + new * 1.9"
trend.change = ["old", "new"]
place.rank = "double"
local = { rank = "new", within = "county" }
part.share = "new"
mean.versus = "new"
median = { versus = "new", to = "median" }
"#;

/// Its figures are in tenths.
struct Town {
    county: &'static str,
    old: Option<i64>,
    new: Option<i64>,
}

fn spelled(tenths: i64) -> String {
    format!("{}{}.{}", if tenths < 0 { "-" } else { "" }, tenths.abs() / 10, tenths.abs() % 10)
}

fn random_table(seed: u64) -> (Vec<Town>, String) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (low, high) = *[(0, 6), (-30, 30), (1, 4000), (99_990, 100_020)].choose(&mut rng).unwrap();
    let towns: Vec<Town> = (0..rng.random_range(6..30))
        .map(|_| {
            let county = *["Harle", "Dunmoor", "Orby"].choose(&mut rng).unwrap();
            let [old, new] = [(); 2].map(|()| rng.random_bool(0.85).then(|| rng.random_range(low..=high)));
            Town { county, old, new }
        })
        .collect();
    let mut csv = "town,county,old,new\n".to_owned();
    for (number, town) in towns.iter().enumerate() {
        let [old, new] =
            [town.old, town.new].map(|figure| figure.map_or(["", "N/A"][number % 2].to_owned(), spelled));
        csv += &format!(
            "Velm {},{},{old},{new}\n",
            char::from(b'A' + number as u8 % 26).to_string().repeat(2 + number / 26),
            town.county
        );
    }
    let total = |figure: fn(&Town) -> Option<i64>| spelled(towns.iter().filter_map(figure).sum());
    csv += &format!("Total,,{},{}\n", total(|town| town.old), total(|town| town.new));
    (towns, csv)
}

/// The words and the figures of a field, if the text says it.
fn said<'a>(response: &'a Value, field: &str) -> Option<(String, &'a Value)> {
    let of_field = |list: &str| response[list].as_array().unwrap().iter().find(|own| own["field"] == field);
    let [start, end] =
        [0, 1].map(|end| of_field("wordings").map(|own| own["span"][end].as_u64().unwrap() as usize));
    let words = response["text"].as_str().unwrap().chars().take(end?).skip(start?).collect();
    Some((words, &of_field("derived").unwrap()["figures"]))
}

fn assert_close(found: &Value, numerator: i64, denominator: i64) {
    assert!((found.as_f64().unwrap() - numerator as f64 / denominator as f64).abs() < 1e-6, "{found}");
}

fn check_rank(found: Option<(String, &Value)>, own: i64, all: &[i64]) {
    let [higher, lower] =
        [1, -1].map(|side| all.iter().filter(|&&other| (other - own).signum() == side).count());
    let Some((words, figures)) = found else { return assert_eq!(higher + lower, 0) };
    let ordinals =
        ["", "second-", "third-", "fourth-", "fifth-", "sixth-", "seventh-", "eighth-", "ninth-", "tenth-"];
    let place = ordinals
        .get(higher.min(lower))
        .map_or(format!("{}th-", higher.min(lower) + 1), |own| own.to_string());
    let joint = if higher + lower + 1 < all.len() { "joint " } else { "" };
    assert!(
        words.contains(&format!("the {joint}{place}{} ", if higher <= lower { "highest" } else { "lowest" })),
        "{words}"
    );
    assert!(
        higher + lower > 0
            && (all.len() < 10
                || !words.contains("listed")
                || words.contains(&format!(" the {}", all.len()))),
        "{words}"
    );
    assert_eq!(
        [&figures["higher"], &figures["lower"], &figures["rows"]],
        [higher, lower, all.len()].map(|count| Value::from(count as f64)).each_ref()
    );
}

/// The reference is `numerator / denominator` tenths.
fn check_comparison(
    (words, figures): (String, &Value),
    name: &str,
    own: i64,
    numerator: i64,
    denominator: i64,
) {
    assert_close(&figures[name], numerator, 10 * denominator);
    let printed = words.split(" of ").nth(1).unwrap().split(' ').next().unwrap().replace(',', "");
    let printed: f64 = printed.parse().unwrap();
    assert!((printed - numerator as f64 / denominator as f64 / 10.0).abs() < 0.0501, "{words}");
    let expected = match (own * denominator - numerator).signum() {
        0 => "is level with",
        _ if printed == own as f64 / 10.0 => "about level with",
        1 if printed < own as f64 / 10.0 => "above",
        -1 if printed > own as f64 / 10.0 => "below",
        _ => "figures that print in the other order",
    };
    assert!(
        words.replace("was", "is").replace("stands", "is").replace("stood", "is").contains(expected)
            && ["towns listed", "their ", "that group's "].iter().any(|rows| words.contains(rows)),
        "{words}, {own}"
    );
}

fn check_change((words, figures): (String, &Value), old: i64, new: i64) {
    let percent =
        words.split_once('%').map(|(before, _)| before.rsplit(' ').next().unwrap().replace(',', ""));
    match () {
        () if old == new => return assert_eq!(words, ", unchanged"),
        () if old > 0 && new > 0 && 2000 * (new - old).abs() < old => {
            return assert!(words.starts_with(", little changed"), "{words}");
        }
        () if old <= 0 || new <= 0 => {
            assert!(percent.is_none() && figures.get("percent").is_none(), "{words}")
        }
        () => {
            assert_close(&figures["percent"], 100 * (new - old), old);
            let (printed, exact) =
                (percent.unwrap().parse::<f64>().unwrap(), 100.0 * (new - old).abs() as f64 / old as f64);
            assert!(printed > 0.0 && (new > old || printed < 100.0), "{words}");
            assert!(
                (printed - exact).abs() < if exact < 10.0 { 0.0501 } else { 0.501 }
                    || words.contains("more than 99%"),
                "{words}"
            );
        }
    }
    assert!(words.starts_with(if new > old { ", up " } else { ", down " }), "{words}");
    assert_eq!(words.rsplit(' ').next().unwrap().replace(',', "").parse::<f64>().unwrap(), old as f64 / 10.0);
}

#[test]
fn every_statement_agrees_with_an_independent_computation() {
    let mut checked = 0;
    for seed in 0..24 {
        let (towns, csv) = random_table(seed);
        let folder = folder_with(&[("a.csv", &csv), ("a.toml", STYLE)]);
        let responses =
            sayso(folder.path(), &["generate", "a.csv", "--style", "a.toml", "--json", "--plain"])
                .json_lines();
        let mut all: Vec<i64> = towns.iter().filter_map(|town| town.new).collect();
        all.sort();
        let (count, total) = (all.len() as i64, all.iter().sum::<i64>());
        for (town, response) in towns.iter().zip(&responses) {
            assert_eq!(response["violations"], serde_json::json!([]), "{response}");
            let Some(own) = town.new else {
                assert_eq!(response["derived"], serde_json::json!([]));
                continue;
            };
            let county: Vec<i64> = towns
                .iter()
                .filter(|other| other.county == town.county)
                .filter_map(|other| other.new)
                .collect();
            check_rank(said(response, "place"), own, &all);
            check_rank(said(response, "local"), own, &county);
            check_comparison(said(response, "mean").unwrap(), "mean", own, total, count);
            check_comparison(
                said(response, "median").unwrap(),
                "median",
                own,
                all[(all.len() - 1) / 2] + all[all.len() / 2],
                2,
            );
            assert_eq!(said(response, "trend").is_some(), town.old.is_some());
            town.old.into_iter().for_each(|old| check_change(said(response, "trend").unwrap(), old, own));
            assert_eq!(said(response, "part").is_some(), own > 0 && all[0] >= 0);
            if let Some((words, figures)) = said(response, "part") {
                assert_close(&figures["percent"], 100 * own, total);
                let printed: f64 =
                    words.split('%').next().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
                assert!(
                    printed > 0.0 && (printed - 100.0 * own as f64 / total as f64).abs() < 1.0,
                    "{words}"
                );
            }
            checked += 1;
        }
    }
    assert!(checked > 300, "{checked}");
}

fn texts(csv: &str, style: &str) -> Vec<String> {
    let ran = sayso(
        folder_with(&[("a.csv", csv), ("a.toml", style)]).path(),
        &["generate", "a.csv", "--style", "a.toml"],
    );
    assert!(!ran.err.contains("warning"), "{}", ran.err);
    ran.out.lines().map(str::to_owned).collect()
}

#[test]
fn a_percentage_changes_by_points_however_it_is_written() {
    let style = |keys: &str| {
        format!("plan = [['new', 'swing']]\n[columns]\nswing.change = ['old', 'new']\nnew = {{ {keys} }}")
    };
    for (cells, keys) in [
        ("61%,62%", "say = 'polled {}'"),
        ("0.61,0.62", "say = 'polled {}', number = '0%'"),
        ("61,62", "say = 'polled {}', unit = '%'"),
        ("61,62", "say = 'polled {}%'"),
        ("61,62", "say = 'polled {}', number = '0\"%\"'"),
    ] {
        assert_eq!(
            texts(&format!("name,old,new\nVelm,{cells}\n"), &style(keys)),
            ["Velm polled 62%, up 1 percentage point from 61%."],
            "{keys}"
        );
    }
}

#[test]
fn a_message_is_true_wherever_the_plan_puts_it() {
    let csv = "city,thefts_2024,thefts_2025\nVelm,200,300\nOrby,90,60\nHayle,10,30\n";
    let columns = "[columns]\nthefts_2025.say = 'recorded {} thefts in 2025'\ntrend.change = ['thefts_2024', 'thefts_2025']\n\
        place.rank = 'thefts_2025'\ntypical.versus = 'thefts_2025'\npart.share = 'thefts_2025'";
    for (plan, text) in [
        (
            "['thefts_2025', 'part']",
            "Velm recorded 300 thefts in 2025, or 77% of the total across the three cities listed.",
        ),
        ("['thefts_2025'], ['trend']", "Velm recorded 300 thefts in 2025. That was up 50% from 200 in 2024."),
        ("['trend']", "Velm saw thefts rise 50% from 200 in 2024 to 300 in 2025."),
        ("['place']", "Velm had the highest number of thefts in 2025 among the three cities listed."),
        (
            "['thefts_2025', 'trend'], ['typical']",
            "Velm recorded 300 thefts in 2025, up 50% from 200 in 2024. The 2025 figure was above the average of 130 across the three cities listed.",
        ),
        ("['trend', 'thefts_2025']", "Velm saw thefts rise 50% from 200 in 2024 to 300 in 2025."),
        (
            "['place', 'thefts_2025', 'typical']",
            "Velm had the highest number of thefts in 2025 among the three cities listed, with 300, above their average of 130.",
        ),
        (
            "['thefts_2025', 'place', 'trend'], ['typical']",
            "Velm recorded 300 thefts in 2025, the highest total among the three cities listed, after a rise of 50% from 200 in 2024. The 2025 figure was above that group's average of 130.",
        ),
        (
            "['thefts_2025'], ['typical'], ['place']",
            "Velm recorded 300 thefts in 2025. That was above the average of 130 across the three cities listed. It ranked as the highest total among them.",
        ),
    ] {
        assert_eq!(texts(csv, &format!("today = 2027-01-01\nplan = [{plan}]\n{columns}"))[0], text);
    }
}

#[test]
fn a_change_that_the_format_hides_is_still_said() {
    let style = "plan = [['sales_2025', 'trend']]\n[columns]\ntrend.change = ['sales_2024', 'sales_2025']\n\
        sales_2025 = { say = 'sold {} units', number = '0.0,, \"million\"' }";
    let csv = "firm,sales_2024,sales_2025\nVelm,1140000,1060000\n";
    assert_eq!(texts(csv, style), ["Velm sold 1.1 million units, down 7% from 2024."]);
}

#[test]
fn a_figure_keeps_a_wording_that_says_more_than_its_measure() {
    let style = "plan = [['place', 'games']]\n[columns]\nplace.rank = 'games'\ngames.say = 'lost {} games'";
    let text = &texts("team,games\nVelm,9\nOrby,4\n", style)[0];
    assert!(text.contains("lost 9 games"), "{text}");
}

#[test]
fn the_same_table_saved_in_another_way_gives_the_same_statistics() {
    let style = "plan = [['price', 'typical']]\ncolumns.typical.versus = 'price'";
    let clean = texts("name,price\nAsh,$1200.50\nElm,$99.50\nOak,\n", style);
    assert_eq!(clean[0], "Ash costs $1,200.50, above the average of $650 across the two listed.");
    assert_eq!(texts("Prices\n\nNAME;Price\nAsh;$1.200,50\n\nElm;$99,50\nOak;n/a\n", style), clean);
}

#[test]
fn each_mistake_gets_its_line_and_cause() {
    let csv = "name,kind,weight,size,turnout\nAsh,tree,2 kg,4,5%\nElm,tree,500 g,5,6%\n";
    let long = format!("a.formula = '{}1'", "1 + ".repeat(100));
    for (keys, cause) in [
        ("a.formula = 'size *'", "line 3: the formula of \"a\" ends where"),
        ("a.formula = 'syze * 2'", "line 3: there is no column called \"syze\", but there is \"size\""),
        (&long, "line 3: the formula of \"a\" is longer than 300"),
        (
            "a.formula = 'b'\nb.formula = 'a'",
            "line 3: the formula of \"a\" uses \"b\", which must stand above it",
        ),
        ("size.formula = '2'", "line 3: the table has a column \"size\" already"),
        ("a.rank = 'kind'", "line 3: the rank of \"a\" uses \"kind\", which is not read as figures"),
        ("a.rank = 'weight'", "some are in kg and some in g"),
        ("a.share = 'turnout'", "holds percentages"),
        ("a.rank = 'size'\nb.rank = 'a'", "line 4: the rank of \"b\" uses \"a\", which is a message"),
        ("a.change = ['size']", "line 3: the change of \"a\" must name two columns"),
        ("a.versus = 'size'\na.to = 'mode'", "line 4: the to of \"a\" must be"),
        (
            "size.when = [\n{ if = \"size > 1\", say = 'is big' },\n{ if = \"size\", say = '' }]",
            "line 5: the when of \"size\" has a condition that must compare",
        ),
        ("size.say = 'is {} by {hight}'", "line 3: there is no column called \"hight\""),
        ("[texts.short]\noptional = ['cost']", "line 4: there is no column called \"cost\""),
    ] {
        let folder = folder_with(&[("a.csv", csv), ("a.toml", &format!("format = 2\n[columns]\n{keys}"))]);
        assert_refused(folder.path(), &["generate", "a.csv", "--style", "a.toml"], cause);
    }
    let folder = folder_with(&[
        ("a.toml", "columns.a.rank = 'size'"),
        ("b.toml", "format = 1\ncolumns.a.rank = 'size'"),
    ]);
    assert_refused(
        folder.path(),
        &["generate", "--facts", "name[A], size[2]", "--style", "a.toml"],
        "must come in a table's file",
    );
    assert_refused(
        folder.path(),
        &["generate", "--facts", "name[A], size[2]", "--style", "b.toml"],
        "line 2: this rank needs format = 2",
    );
}

#[test]
fn a_wording_follows_its_conditions_and_says_other_columns_once() {
    let csv = "team,opponent,for,against,ground\nTarn,St. Orby {x} A_B,2,0,Oak Park\nVelm,United States,1,1,\nHayle,Rook,0,3,\nOrby,Rook,,3,\n";
    let style = r#"subject = "team"
        [columns.result]
        say = "drew with {opponent}, scoring {for} goals to {against}"
        when = [
          { if = "for > against", say = ["beat {opponent} {for}–{against} at {ground}", "beat {opponent} {for}–{against}"] },
          { if = "for < against", say = ["lost {against}–{for} to {opponent} at {ground}", "lost {against}–{for} to {opponent}"] },
        ]"#;
    let texts = texts(csv, style);
    let expected = [
        "Tarn beat St. Orby {x} A_B 2–0 at Oak Park.",
        "Velm drew with the United States, scoring 1 goal to 1.",
        "Hayle lost 3–0 to Rook.",
    ];
    assert_eq!(texts[..3], expected);
    assert!(!texts[3].contains("drew") && texts[3].contains("Rook"), "{}", texts[3]);
}

#[test]
fn a_column_is_said_once_in_whatever_order_the_table_has_it() {
    let style = "plan = [['average', 'runs', 'games']]\n[columns]\naverage.say = ['batted {} with {runs} runs', 'batted {}']\n\
runs.say = ['hit {} runs in {games} games', 'hit {} runs']\ngames.say = 'played {} games'";
    for csv in ["name,average,runs,games\nVelm,0.3,28,9\n", "name,games,runs,average\nVelm,9,28,0.3\n"] {
        assert_eq!(texts(csv, style), ["Velm batted 0.3 with 28 runs and played 9 games."]);
    }
}

#[test]
fn the_starter_suggests_what_works_once_its_marks_are_off() {
    let folder = copy_of("examples");
    let starter = sayso(folder.path(), &["style", "burglaries.csv"]).out;
    let style =
        starter.replace("\n# [", "\n[").replace("\n# change", "\nchange").replace("\n# rank", "\nrank");
    let style = style.replace("\n# versus", "\nversus").replace("\n# share", "\nshare");
    let style = style.replacen("\"burglaries_2025\"]", "\"burglaries_2025\", \"burglaries change\"]", 1);
    std::fs::write(folder.path().join("a.toml"), style).unwrap();
    let out = sayso(folder.path(), &["generate", "burglaries.csv", "--style", "a.toml"]).out;
    assert!(out.contains("236 burglaries in 2025, up 48% from 160 in 2024."), "{out}");
    assert!(
        !sayso(folder.path(), &["style", "burglaries.csv", "--style", "a.toml"]).out.contains("# change")
    );
}
