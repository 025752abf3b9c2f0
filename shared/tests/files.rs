//! Files as people save them.

use sayso_shared::files::{Columns, FileError, Format, Row, Rows};

fn rows(name: &str, bytes: &[u8], columns: &Columns) -> Result<Vec<Row>, FileError> {
    Rows::read(Format::of(name)?, bytes, columns)?.collect()
}

/// Each row's facts, or its line and fault.
fn read_as(name: &str, bytes: impl AsRef<[u8]>, columns: &Columns) -> Vec<String> {
    let describe =
        |row: Row| match row.fault.map_or_else(|| row.request.read().map_err(|error| error.to_string()), Err)
        {
            Ok((facts, _)) => {
                [facts.to_string()].into_iter().chain(row.references).collect::<Vec<_>>().join(" = ")
            }
            Err(cause) => format!("line {}: {cause}", row.line),
        };
    rows(name, bytes.as_ref(), columns).map_or_else(
        |error| vec![format!("refused: {error}")],
        |rows| rows.into_iter().map(describe).collect(),
    )
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    read_as(name, bytes, &Columns::default())
}

const CLEAN: &str = "name,price,town\nCafé Noël,\"£1,50\",Besançon\nAsh,,Leeds\n";

#[test]
fn a_table_saved_in_any_way_gives_the_clean_result() {
    let clean = read("a.csv", CLEAN);
    assert_eq!(clean, ["name[Café Noël], price[£1,50], town[Besançon]", "name[Ash], town[Leeds]"]);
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
        ("a.csv", "name,Price,price\nA,1,2", "line 1: in the header, \"price\" is given twice"),
        ("a.csv", "\n\n", "it has no rows"),
        ("a.csv", "name,,town\nAsh,7,Leeds", "line 2: column 2 has a value, and no name"),
        ("a.json", "[\n{\"a\": }]", "line 2: it is not JSON"),
        ("a.xml", &deep, "nest more than 100 deep"),
        ("a.xlsx", "PK", "save the sheet as CSV"),
    ] {
        let found = read(name, text);
        assert!(found[0].contains(cause), "{found:?}");
    }
}

#[test]
fn columns_are_told_apart() {
    let table = "id,sku,name,ref,description\n7,A1,Ash,R-9,Ash is a fine desk.\n";
    assert_eq!(read("a.csv", table), ["sku[A1], name[Ash], ref[R-9] = Ash is a fine desk."]);
    let by = |subject: &str| {
        read_as("a.csv", table, &Columns { subject: Some(subject.into()), text: Some("ref".into()) })
            .remove(0)
    };
    assert_eq!(by("SKU"), "name[A1], other name[Ash], description[Ash is a fine desk.] = R-9");
    assert!(by("code").contains("no column called \"code\""));
    assert_eq!(
        read("a.csv", "Pubs\nRef;MR\nHi.;name[Kiln], area[riverside]"),
        ["name[Kiln], area[riverside] = Hi."]
    );
}

#[test]
fn every_format_of_triples_gives_the_same_inputs() {
    let expected = ["Ada Quill | birthPlace | Łódź; Łódź | area | 293.20", "Bo | age | 7"];
    let json =
        r#"[[["Ada Quill", "birthPlace", "Łódź"], ["Łódź", "area", "293.20"]], {"facts": "Bo | age | 7"}]"#;
    for (name, text) in [
        (
            "a.csv",
            "Subject,Predicate,Object\nAda Quill,birthPlace,Łódź\nBo,age,7\nBo,height,\nŁódź,area,293.20",
        ),
        (
            "a.tsv",
            "id\tsubject\tpredicate\tobject\n1\tAda Quill\tbirthPlace\tŁódź\n2\tBo\tage\t7\n1\tŁódź\tarea\t293.20",
        ),
        ("a.json", json),
        (
            "a.jsonl",
            "{\"gem_id\": \"x\", \"input\": [\"Ada_Quill | birthPlace | Łódź_(city)\", \"Łódź_(city) | area | 293.20\"]}\n\nBo | age | 7",
        ),
        (
            "a.xml",
            "<b><entry><mtriple>Ada_Quill | birthPlace | Łódź</mtriple><mtriple>Łódź | area | 293.20</mtriple></entry><entry><mtriple>Bo | age | 7</mtriple></entry></b>",
        ),
        (
            "a.ttl",
            "@prefix : <http://example.org/#> .\n:q1 :label \"Adèle\"@fr, \"Ada Quill\"@en ; :birthPlace :Łódź .\n:Bo :age 7 .\n:Łódź :area 293.20 .",
        ),
        (
            "a.nt",
            "<x:/Ada_Quill> <x:/birthPlace> <x:/%C5%81ódź> .\n<x:/%C5%81ódź> <x:/area> \"293.20\" .\n<x:/Bo> <x:/age> \"7\" .\n",
        ),
    ] {
        assert_eq!(read(name, text), expected, "{name}");
    }
}

#[test]
fn rdf_gives_nameless_nodes_to_their_owners_and_goes_on_after_a_fault() {
    let found = read(
        "a.ttl",
        "<Ada> <address> [ <city> \"Leeds\" ] ; <likes> (\"tea\" \"jam\") .\n<Bo> <age> ?? .\n<Cy> <age> 9 .",
    );
    assert_eq!(found[0], "Ada | address city | Leeds; Ada | likes | tea; Ada | likes | jam");
    assert!(found[1].starts_with("line 2: ") && found[2] == "Cy | age | 9", "{found:?}");
}

#[test]
fn json_keeps_values_as_typed_and_reads_gem() {
    let text = r#"{"values": [
        {"name": "Ash", "price": 1.50, "new": true, "size": null},
        {"name": "Oak", "tags": ["a"]},
        {"meaning_representation": "name[Kiln]", "target": "Kiln.", "references": ["Kiln.", "A kiln."]}]}"#;
    let found = read("a.json", text);
    assert_eq!([&found[0], &found[2]], ["name[Ash], price[1.50], new[true]", "name[Kiln] = Kiln. = A kiln."]);
    assert!(found[1].starts_with("line 3: \"tags\" holds a list"), "{found:?}");
}
