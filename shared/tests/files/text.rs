//! Tables, lists and JSON as text.

use super::*;

const CLEAN: &str = "name,price,town\nCafé Noël,\"£1,50\",Besançon\nAsh,,Leeds\n";

#[test]
fn a_table_saved_in_any_way_gives_the_clean_result() {
    let clean = read("a.csv", CLEAN);
    assert_eq!(clean, ["name[Café Noël], price[£1.50], town[Besançon]", "name[Ash], town[Leeds]"]);
    let semicolons = "name;price;town\nCafé Noël;£1,50;Besançon\nAsh;;Leeds";
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", semicolons.replace(';', "\t")).encode_utf16().flat_map(unit).collect()
    };
    let variants: [Vec<u8>; 15] = [
        format!("\u{feff}{CLEAN}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        CLEAN.chars().map(|c| c as u8).collect(),
        semicolons.into(),
        format!("sep=;\r\n{semicolons}").into(),
        format!("Our cafés, by town\n{semicolons}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', ",,\n,,,\n\n").into(),
        format!("Our cafés,,\n,,\n{CLEAN}").into(),
        format!("Our cafés, by town\n{CLEAN}").into(),
        CLEAN.replace("name,price,town", "NAME, PRICE ,TOWN").into(),
        CLEAN.replace('é', "e\u{301}").replace('ë', "e\u{308}").into(),
        CLEAN.replace("Café Noël", "\"Café\nNoël\"").into(),
    ];
    for variant in variants {
        assert_eq!(read("A.CSV", &variant), clean, "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn a_bad_row_is_named_and_loses_no_other() {
    let found = read("a.csv", "name,price\nAsh,1,2\n\"Oak,2\nElm,3\n,4\nYew,\"5\"\nFir");
    let expected = [
        "line 2: it has more cells",
        "line 3: a quote is not closed",
        "name[Elm]",
        "line 5: \"name\" is empty",
        "name[Yew]",
        "name[Fir]",
    ];
    assert!(
        found.len() == 6 && found.iter().zip(expected).all(|(found, start)| found.starts_with(start)),
        "{found:?}"
    );
    let long = format!("name[A]\n{}\n\u{0}\nname[B]", "x".repeat(2 << 20));
    assert_eq!(
        read("a.txt", long)[1..],
        [
            "line 2: it is longer than 1 MiB",
            "line 3: it is not UTF-8 text; save the file as UTF-8",
            "name[B]"
        ]
    );
}

#[test]
fn an_unclear_file_is_refused_with_its_line_and_cause() {
    let deep = "<a>".repeat(100_000);
    for (name, text, cause) in [
        ("a.csv", "\na,b;c\n1,2;3", "line 2: ',' and ';' would both do"),
        ("a.csv", "\n\n", "it has no rows"),
        ("a.csv", "Ash,Leeds,7\nOak,York,9", "line 1: it looks like a row of values"),
        ("a.csv", "Alien,1979\nHeat,1995", "line 1: it looks like a row of values"),
        ("a.csv", "subject,predicate,object,year\nAcme,sales,5,2020", "\"year\" is no part of a triple"),
        ("a.csv", "%PDF-1.7\n1 0 obj", "it is a PDF"),
        ("a.xml", "<shelf><book/></shelf>", "not WebNLG's"),
        ("a.json", r#"{"name": "Ash", "a": [[[[[[[[[[5]]]]]]]]]]}"#, "\"a\" nests more than 8 deep"),
        ("a.json", "[\n{\"a\": }]", "line 2: it is not JSON"),
        ("a.xml", &deep, "nest more than 100 deep"),
        ("a.xlsx", "PK", "no Excel or OpenDocument workbook"),
    ] {
        let found = read(name, text);
        assert!(found[0].contains(cause), "{found:?}");
    }
}

#[test]
fn json_keeps_values_as_typed_and_reads_gem() {
    let text = r#"{"values": [
        {"name": "Ash", "price": 1.50, "new": true, "size": null},
        {"name": "Oak", "tags": ["a", 2], "maker": {"town": "York"}},
        {"meaning_representation": "name[Kiln]", "target": "Kiln.", "references": ["Kiln.", "A kiln."]}]}"#;
    let found = read("a.json", text);
    assert_eq!([&found[0], &found[2]], ["name[Ash], price[1.50], new[yes]", "name[Kiln] = Kiln. = A kiln."]);
    assert_eq!(found[1], "name[Oak], tags[a], tags[2], maker town[York]");
}

#[test]
fn the_limits_count_what_is_said() {
    let header: String = (0..300).map(|number| format!(",c{number}")).collect();
    assert_eq!(read("a.csv", format!("name{header}\nAsh,x,,z")), ["name[Ash], c0[x], c2[z]"]);
    let found =
        read("a.csv", format!("name,poem,size\nAsh,\"{}\",3\nOak,short,4", "a line of verse\n".repeat(60)));
    assert_eq!(
        found,
        ["line 2: under \"poem\", a value is longer than 300 characters", "name[Oak], poem[short], size[4]"]
    );
}

#[test]
fn quotes_that_belong_to_a_value_stay() {
    let table = "name\tsize\n\"Big\" Bo\t6\"\n\"Tide\"\t\"7\"\"\"\n\"Open\tx\nAsh\t\"two\nlines\"";
    assert_eq!(
        read("a.tsv", table),
        [
            "name[\"Big\" Bo], size[6\"]",
            "name[\"Tide\"], size[7\"]",
            "name[\"Open], size[x]",
            "name[Ash], size[two lines]"
        ]
    );
    assert_eq!(read("a.tsv", "\"name\"\t\"size\"\n\"Tide\"\t7"), ["name[Tide], size[7]"]);
}

#[test]
fn pasted_text_is_read_as_what_it_is() {
    let both = ["Name[Ida], Age[40]", "Name[Bo], Age[9]"];
    for (text, expected) in [
        ("Name\tAge\nIda\t40\nBo\t9", &both[..]),
        ("| Name | Age |\n|:--|--:|\n| **Ida** | 40 |\n| Bo | 9 |", &both),
        ("Name: Ida\nAge: 40\n\nName: Bo\nAge: 9", &both),
        ("[\n {\"Name\": \"Ida\", \"Age\": 40},\n {\"Name\": \"Bo\", \"Age\": 9}\n]", &both),
        ("Name\tIda\nAge\t40", &both[..1]),
        ("Ida\tage\t40\nIda\tlikes\ttea", &["Ida | age | 40; Ida | likes | tea"]),
    ] {
        assert_eq!(read("pasted.txt", text), expected, "{text}");
    }
}

#[test]
fn json_loses_no_list_in_silence() {
    assert_eq!(
        read("a.json", r#"{"cups": [{"name": "A"}], "jugs": [{"name": "B"}]}"#),
        ["name[A]", "name[B]"]
    );
    let text = r#"{"links": [{"rel": "next"}], "cups": [{"name": "A"}]}"#;
    let rows = Rows::read(Format::Json, Cursor::new(text), &ReadOptions::default()).unwrap();
    assert!(rows.notes[0].ends_with("not links") && rows.count() == 1);
}

#[test]
fn what_stands_around_a_table_is_passed_over_with_a_note() {
    let table = "name,town,rooms,opened\nAsh,Hull,3,1990\nOak,Rye,4,2001\nElm,Wells,6,1975\n";
    let clean = read("a.csv", table);
    for (text, note) in [
        (format!("{table}TOTAL:,,13,\n"), "line 5 is a total"),
        (format!("{table}Average,,4.3,1989\n"), "line 5 is a total"),
        (format!("{table},,13,\n"), "line 5 is a total"),
        (table.replace("Ash", "Total,,13,\nAsh"), "line 2 is a total"),
        (table.replace("Elm", "North total,,7,\nElm") + "Grand total,,13,\n", "lines 4 and 6 are totals"),
        (format!("{table}Source: the council, 2020\n"), "line 5 is taken for a note"),
        (format!("{table}\nFigures are for the last season\n"), "line 6 is taken for a note"),
        (format!("{table}Some\n,also like,\n,,to write here\n"), "lines 5, 6 and 7 are taken for notes"),
        (format!("{table}\nproduct,colour,price\nTea,red,3\n"), "lines 6 and 7 hold another table"),
        (format!("{table}All inns,,13,\n"), "line 5 is a total"),
        (format!("Source,the clerk\n\nUpdated,2024-06-28\n\n{table}"), ""),
        (format!("Our inns\nkept by,,the clerk\nsee,also,,over\n{table}"), ""),
    ] {
        assert_eq!(read("a.csv", &text), clean, "{text}");
        assert!(notes("a.csv", &text).starts_with(note), "{text}");
    }
    // A firm, a film and a row with only its name are the table's own.
    for last in ["Total,Paris,9,1924", "Total Recall,,13,1990", "Yew,,,"] {
        assert_eq!(read("a.csv", format!("{table}{last}")).len(), 4, "{last}");
    }
    assert_eq!(read("a.csv", "firm,sales\nTern,100\nGull,200\nTotal,150").len(), 3);
}

#[test]
fn a_header_may_have_a_line_of_groups_or_of_units() {
    assert_eq!(
        read("a.csv", ",Spring,,Autumn,\nname,sown,lost,sown,lost\nAsh,30,2,14,5\nOak,20,3,11,4")[0],
        "name[Ash], Spring sown[30], Spring lost[2], Autumn sown[14], Autumn lost[5]"
    );
    let rows =
        rows("a.csv", b"name,depth,load\n,(metres),kg\nAsh,61,7\nOak,4,9", &ReadOptions::default()).unwrap();
    let facts = rows[0].request.read().unwrap().0;
    let units =
        facts.typed_values().unwrap().iter().map(|value| value.unit.as_ref().map(|unit| unit.0.as_str()));
    assert_eq!((rows.len(), units.collect::<Vec<_>>()), (2, vec![None, Some("m"), Some("kg")]));
}

#[test]
fn typed_records_are_read_in_each_usual_way() {
    for text in [
        "Ida\nAge: 40\nSmoker: N\nPhone: N/A\nSex: F",
        "name = Ida\nAge = 40\nSmoker = N\nSex = F",
        "- name - Ida\n- Age - 40\n- Smoker - N\n- Sex - F",
        "name: Ida,\nAge: 40,\nSmoker: N,\nSex: F",
        "name, Ida\nAge, 40\nSmoker, N\nSex, F",
        "name,Age,Smoker,Sex\nIda,40,N,F",
    ] {
        assert_eq!(read("pasted.txt", text), ["name[Ida], Age[40], Smoker[no], Sex[female]"], "{text}");
    }
    assert_eq!(
        read("pasted.txt", "Ida\nSkills:\n* glazing\n* firing\n\nBo\nSkills:\n1. sailing"),
        ["name[Ida], Skills[glazing], Skills[firing]", "name[Bo], Skills[sailing]"]
    );
}

#[test]
fn the_objects_of_a_list_keep_their_own_values() {
    let text = r#"{"name": "Ash", "owners": [{"name": "Ida"}, {"name": "Bo"}], "reviews": [{"by": "Cy", "stars": 5}, {"by": "Di", "stars": 2}]}"#;
    assert_eq!(
        read("a.json", text),
        [
            "name[Ash], owners[Ida], owners[Bo], first review by[Cy], first review stars[5], second review by[Di], second review stars[2]"
        ]
    );
}
