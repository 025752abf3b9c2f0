//! Typed values in whole texts: their units, tenses and forms, from a table and from a request alike.

use serde_json::json;

use super::*;

fn texts(table: &str, style: &str) -> String {
    // A kind's own wordings would hide how a value stands in the writer's.
    let scratch = folder_with(&[("a.csv", table), ("s.toml", &format!("known = false\n{style}"))]);
    let responses = sayso(scratch.path(), &["generate", "a.csv", "--style", "s.toml", "--json"]).json_lines();
    for response in &responses {
        assert_eq!(
            (&response["violations"], &response["plain_sentences"]),
            (&json!([]), &json!([])),
            "{response}"
        );
    }
    responses.iter().map(|response| response["text"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_value_stands_rightly_in_its_sentence() {
    for (table, style, said) in [
        ("firm,profit (€)\nTern,-1250.5", "", "of −€1,250.50."),
        ("name,price (₹)\nTea,1500", "", "₹1,500."),
        ("name,growth_pct\nRye,12\nHull,0.4", "", "0.4%."),
        ("name,growth_pct\nRye,0.9\nHull,0.4", "", " 0.4."),
        ("name,occupation,born,died\nIda Tern,Weaver,ABT 1790,aft 1850", "", "a weaver born about 1790"),
        ("name,birth date\nIda Tern,ABT 1790", "", "was born about 1790."),
        ("name,opened\nThe Kiln,2031-05-04", "today = 2027-01-01", "will open on May 4, 2031."),
        ("name,opened\nThe Kiln,2031-05-04", "today = '2032-01-01'", "Kiln opened on May 4, 2031."),
        ("name,country,dissolved\nTern Works,Wales,2031", "today = 2027-01-01", " is Wales"),
        ("name,weight\nPod,1250", "[columns.weight]\nunit = 'kg'", "weighs 1,250 kg."),
        ("name,weight_kg\nPod,3", "[columns.weight_kg]\nunit = 'lb'", "weighs 3 lb."),
        (
            "name,weight\nPod,3",
            "[columns.weight]\nunit = 'kg'\nsay = 'lifts {} at once'",
            "lifts 3 kg at once.",
        ),
        ("name,weight\nPod,3", "[columns.weight]\nunit = 'kg'\nsay = 'lifts {} kilos'", "lifts 3 kilos."),
        ("name,weight_kg\nPod,3", "[columns.weight_kg]\nsay = 'lifts {} crates'", "lifts 3 crates."),
        ("name,fee\nPod,-7.5", "[columns.fee]\nsay = 'made ${}'", "made −$7.50."),
        (
            "name,weight\nPod,500 g",
            "[columns.weight]\nunit = 'kg'\nsay = 'lifts {} kg at once'",
            "lifts 500 g at once.",
        ),
        ("name,fee\nPod,$7", "[columns.fee]\nsay = 'made ${}'", "made $7."),
        ("name,cut\nPod,15%", "[columns.cut]\nsay = 'is {}% off'", "is 15% off."),
        ("name,place\nPod,22", "[columns.place]\nsay = 'came {}'\nnumber = 'ordinal'", "came 22nd."),
        (
            "name,population,area_km2\nRye,4200,4",
            "noun = 'town'\nplan = [['population'], ['area_km2']]",
            ". The town",
        ),
        ("species,mass_g\nowl,300\nowl,320\nowl,310", "noun = 'bird'\nsubject = 'bird {row}'", "ird 2"),
    ] {
        let found = texts(table, style);
        assert!(found.contains(said), "{said}: {found}");
    }
}

#[test]
fn a_request_has_the_values_of_a_tables_row_and_keeps_its_numbers() {
    let row = texts("name,type,population,phone,coastal\nRye,Market town,4200,N/A,N", "");
    let triples = json!([
        ["Rye", "type", "Market town"],
        ["Rye", "population", "4200"],
        ["Rye", "phone", "N/A"],
        ["Rye", "coastal", "N"]
    ]);
    let requests = [
        json!({ "facts": "name[Rye], type[Market town], population[4200], phone[N/A], coastal[N]" }),
        json!({ "facts": { "name": "Rye", "type": "Market town", "population": 4200, "phone": "N/A", "coastal": "N" } }),
        json!({ "facts": triples }),
        json!({ "facts": "name[Rye], phone[N/A], population[4200]", "plan": "1 3" }),
    ];
    let lines: String = requests.iter().map(|request| format!("{request}\n")).collect();
    let out = sayso(folder_with(&[("a.jsonl", &lines)]).path(), &["generate", "a.jsonl"]).out;
    let texts: Vec<&str> = out.lines().collect();
    assert_eq!(texts[..2], [&row, &row]);
    assert!(
        ["market town", "4,200", "not coastal"]
            .iter()
            .all(|said| row.contains(said) && texts[2].contains(said)),
        "{out}"
    );
    assert!(!out.contains("N/A") && texts[3] == "Rye has a population of 4,200.", "{out}");
}

#[test]
fn the_printed_style_is_the_whole_schema() {
    let table = "city,type,state,weight_kg,share,order no\nReno,Market town,NV,1250,0.120564344,10234\nWaco,Village,TX,3,0.5,10235\n";
    let printed = sayso(folder_with(&[("a.csv", table)]).path(), &["style", "a.csv"]).out;
    for line in [
        "format = 2",
        "noun = \"city\"",
        "kind = \"noun\"",
        "NV = \"Nevada\"",
        "say = \"weighs {}\"",
        "unit = \"kg\"",
        "number = \"#,##0.###\"",
        "number = \"0\"",
    ] {
        assert!(printed.contains(line), "{line}: {printed}");
    }
    let texts = texts(table, &printed);
    assert!(
        ["weighs 1,250 kg", "Nevada", "0.121", "10234", "market town"]
            .iter()
            .all(|said| texts.contains(said)),
        "{texts}"
    );
}

#[test]
fn the_printed_style_holds_for_rows_unlike_its_first() {
    let table = "name,opened,growth (%)\nAsh,2199-01-02,5%\nOak,2020-01-02,0.4\n";
    let texts = texts(table, &sayso(folder_with(&[("a.csv", table)]).path(), &["style", "a.csv"]).out);
    assert!(
        texts.matches("will open").count() == 1
            && texts.contains(" 5%")
            && texts.contains("0.4%")
            && !texts.contains("%%"),
        "{texts}"
    );
}

#[test]
fn a_total_keeps_its_line_and_a_cell_too_long_for_a_workbook_costs_only_its_row() {
    let table = format!("name,size,text\nAsh,3,\nOak,4,{}\nTotal,7,\nSource: us\n", "word ".repeat(7000));
    let scratch = folder_with(&[("a.csv", &table)]);
    let out = sayso(scratch.path(), &["generate", "a.csv"]).out;
    assert_eq!(out.lines().map(str::is_empty).collect::<Vec<_>>(), [false, false, true]);
    assert!(
        sayso(scratch.path(), &["generate", "a.csv", "--format", "table"])
            .out
            .ends_with("\"Total\",\"7\",\"\",\"\"\r\n\"Source: us\",\"\",\"\",\"\"\r\n")
    );

    let ran = command(scratch.path(), &["generate", "a.csv", "--format", "xlsx"]).output().unwrap();
    assert!(
        !ran.status.success()
            && String::from_utf8(ran.stderr).unwrap().contains("line 3: a cell has more than")
    );
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(ran.stdout)).unwrap();
    assert!(
        std::io::read_to_string(archive.by_name("xl/worksheets/sheet1.xml").unwrap())
            .unwrap()
            .contains("Ash has")
    );
}
