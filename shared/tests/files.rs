//! Files as people save them.

use std::io::Cursor;

use sayso_shared::{
    files::{FileError, Format, ReadOptions, Row, Rows},
    style::Style,
};

fn rows(name: &str, bytes: &[u8], columns: &ReadOptions) -> Result<Vec<Row>, FileError> {
    Rows::read(Format::of(name), Cursor::new(bytes), columns)?.collect()
}

/// Each row's facts, or its line and fault.
fn read_as(name: &str, bytes: impl AsRef<[u8]>, columns: &ReadOptions) -> Vec<String> {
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
    read_as(name, bytes, &ReadOptions::default())
}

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
        ("a.json", r#"{"name": "Ash", "reviews": [{"stars": 5}]}"#, "\"reviews\" holds objects"),
        ("a.json", "[\n{\"a\": }]", "line 2: it is not JSON"),
        ("a.xml", &deep, "nest more than 100 deep"),
        ("a.xlsx", "PK", "no Excel or OpenDocument workbook"),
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
        let style = Some(Style { subject: Some(subject.into()), ..Style::default() });
        read_as("a.csv", table, &ReadOptions { style, text: Some("ref".into()), ..ReadOptions::default() })
            .remove(0)
    };
    assert_eq!(by("SKU"), "sku[A1], name[Ash], description[Ash is a fine desk.] = R-9");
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
            "@prefix : <http://example.org/#> .\n:q1 <http://www.w3.org/2000/01/rdf-schema#label> \"Adela\"@pl ; :name \"Adèle\"@fr, \"Ada Quill\"@en ; :birthPlace :Łódź .\n:Bo :age 7 .\n:Łódź :area 293.20 .",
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
        {"name": "Oak", "tags": ["a", 2], "maker": {"town": "York"}},
        {"meaning_representation": "name[Kiln]", "target": "Kiln.", "references": ["Kiln.", "A kiln."]}]}"#;
    let found = read("a.json", text);
    assert_eq!([&found[0], &found[2]], ["name[Ash], price[1.50], new[yes]", "name[Kiln] = Kiln. = A kiln."]);
    assert_eq!(found[1], "name[Oak], tags[a], tags[2], maker town[York]");
}

#[test]
fn a_kind_is_a_property_of_the_column() {
    for (table, expected) in [
        (
            "name,vegan,seats\nAsh,1,1\nOak,0,0",
            &["name[Ash], vegan[yes], seats[1]", "name[Oak], vegan[no], seats[0]"][..],
        ),
        (
            "name,is_open,dog friendly,side\nAsh,0,Y,N\nOak,N,N,S",
            &[
                "name[Ash], is_open[no], dog friendly[yes], side[N]",
                "name[Oak], is_open[no], dog friendly[no], side[S]",
            ],
        ),
        (
            "name,owner,region,depth\nAsh,N/A,NA,-999\nNone,none,EU,4",
            &["name[Ash], region[NA]", "name[None], region[EU], depth[4]"],
        ),
        (
            "name,opened,shut\nAsh,3/7/1985,1/2/1990\nOak,25/12/2001,-",
            &["name[Ash], opened[1985-07-03], shut[1990-02-01]", "name[Oak], opened[2001-12-25]"],
        ),
        ("name,opened,shut\nAsh,3/7/1985,12/25/01", &["name[Ash], opened[3/7/1985], shut[12/25/01]"]),
        (
            "name,birth date,season\nIda,1871-11,2011-12",
            &["name[Ida], birth date[November 1871], season[2011-12]"],
        ),
        (
            "name;weight;sold\nAsh;39,1;1.200\nOak;4;950",
            &["name[Ash], weight[39.1], sold[1200]", "name[Oak], weight[4], sold[950]"],
        ),
        (
            "name,platforms,town\nAsh,\"Mac, PC\",\"Paris, France\"",
            &["name[Ash], platforms[Mac], platforms[PC], town[Paris, France]"],
        ),
        ("name,tint,size,Tint\nAsh,red,4,blue", &["name[Ash], tint[red], tint[blue], size[4]"]),
        (
            "name,lost,lost %,fee $,fee €\nAsh,2,50,3,4",
            &["name[Ash], lost[2], lost %[50], fee $[3], fee €[4]"],
        ),
        (",title,pages\n0,Salt,90\n1,Fire,80", &["title[Salt], pages[90]", "title[Fire], pages[80]"]),
        (
            "name,maker,,\nAsh,Acme,7,red\nOak,Bolt,9,blue",
            &["name[Ash], maker[Acme]", "name[Oak], maker[Bolt]"],
        ),
        (
            "name,description\nAsh,a tall tree in red\nAsh,\nAsh,",
            &["name[Ash], description[a tall tree in red]", "name[Ash]", "name[Ash]"],
        ),
        (
            "sep=;\nname;a, b, c\nAsh, Oak, Elm;1, 2 and 3 more",
            &["name[Ash, Oak, Elm], a, b, c[1, 2 and 3 more]"],
        ),
    ] {
        assert_eq!(read("a.csv", table), expected, "{table}");
    }
}

#[test]
fn a_late_cell_counts_as_much_as_an_early_one() {
    let rows: String = (0..3000).map(|number| format!("Pub {number},{}\n", number % 2)).collect();
    assert_eq!(read("a.csv", format!("name,garden\n{rows}"))[1], "name[Pub 1], garden[yes]");
    assert_eq!(read("a.csv", format!("name,garden\n{rows}Last,2"))[1], "name[Pub 1], garden[1]");
}

#[test]
fn a_name_that_is_spelled_like_an_answer_stays_a_name() {
    let table = "name,act,origin,live\nOne,Yes,NO,Yes\nTwo,Low,SE,No\nNo,Blur,DK,No";
    for row in rows("a.csv", table.as_bytes(), &ReadOptions::default()).unwrap() {
        let graph = sayso_shared::facts::Graph::new(&row.request.read().unwrap().0);
        assert_eq!([0, 1, 2, 3].map(|fact| graph.flag(fact).is_some()), [false, false, false, true]);
    }
}

#[test]
fn the_subject_is_the_column_that_names_the_rows() {
    for (table, subject) in [
        ("ID,Dish,Price\n1,Soup,3\n2,Pie,4", Some("Dish")),
        ("Rank,Club_code,Club,Won\n1,41,Rovers,9\n2,43,United,7", Some("Club")),
        ("coach,role,player\nLund,back,Ida Brenn\nLund,wing,Bo Lind\nLund,prop,Cy Moss", Some("player")),
        ("team,season,wins\nRovers,2019,9\nRovers,2020,7\nRovers,2021,3", Some("team")),
        ("day,rain\n2020-01-01,3\n2020-01-02,4", Some("day")),
        ("first name,last name,age\nIda,Brenn,40", Some("{first name} {last name}")),
        (",mpg\nRoadster,21\nWagon,30", Some("column 1")),
        ("species,site,mass\nowl,Ash,3\nowl,Ash,4\nowl,Oak,5", None),
    ] {
        let found =
            Rows::read(Format::Table, Cursor::new(table), &ReadOptions::default()).unwrap().table.unwrap();
        assert_eq!(
            (found.style.subject.as_deref(), found.needs_subject),
            (subject, subject.is_none()),
            "{table}"
        );
    }
    let found = read("a.jsonl", "{\"name\": \"Ash\", \"maker\": \"Acme\"}\n{\"maker\": \"Bolt\"}");
    assert!(found[1].starts_with("line 2: \"name\" is empty"), "{found:?}");
}

#[test]
fn the_limits_count_what_is_said() {
    let header: String = (0..300).map(|number| format!(",c{number}")).collect();
    assert_eq!(read("a.csv", format!("name{header}\nAsh,x,,y")), ["name[Ash], c0[x], c2[y]"]);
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
fn a_workbook_reads_as_its_csv() {
    let csv = read(
        "a.csv",
        "name,launched,length_m,for hire,price\nHeron,1998-03-07,7.3,yes,1200\n=Tern,2004-11-30,9,no,",
    );
    let (xlsx, ods) = (
        include_bytes!("../../tests/fixtures/workbooks/boats.xlsx"),
        include_bytes!("../../tests/fixtures/workbooks/boats.ods"),
    );
    assert_eq!(
        [read("a.xlsx", xlsx), read("a.ods", ods), read("misnamed.csv", xlsx)],
        [csv.clone(), csv.clone(), csv]
    );
    let of_sheet = |name: &str| {
        read_as("a.xlsx", xlsx, &ReadOptions { sheet: Some(name.into()), ..ReadOptions::default() }).remove(0)
    };
    assert_eq!(of_sheet("crew"), "name[Ida], age[40]");
    assert!(of_sheet("Cargo").ends_with("its sheets are Read me, Boats, Crew"));
}

#[test]
fn rdf_honours_labels_and_datatypes() {
    let prefixes = "@prefix : <http://e.org/> . @prefix x: <http://www.w3.org/2001/XMLSchema#> . @prefix r: <http://www.w3.org/2000/01/rdf-schema#> .\n";
    for (text, expected) in [
        (
            "<http://dbpedia.org/resource/GNU/Linux> :label \"Tide Records\" .",
            &["GNU/Linux | label | Tide Records"][..],
        ),
        (
            ":A :open \"0\"^^x:boolean ; :mass \"1.5E2\"^^x:double ; :span \"3\"^^:mile .",
            &["A | open | false; A | mass | 150; A | span | 3 miles"],
        ),
        (
            ":A :built \"1961-04\"^^x:gYearMonth ; :sold \"1999-01-02T00:00:00Z\"^^x:dateTime .",
            &["A | built | April 1961; A | sold | 1999-01-02"],
        ),
        (
            ":A <http://www.wikidata.org/prop/direct/P19> :B . <http://www.wikidata.org/entity/P19> r:label \"place of birth\"@en .",
            &["A | place of birth | B"],
        ),
        (
            ":a r:label \"Bo\" ; :father :b . :b r:label \"Bo\" ; :age 60 .",
            &["Bo | father | Bo", "Bo | age | 60"],
        ),
    ] {
        assert_eq!(read("a.ttl", format!("{prefixes}{text}")), expected);
    }
}

#[test]
fn whole_numbers_are_whole_however_they_were_saved() {
    let clean = read("a.csv", "name,year,rooms\nAsh,1971,245\nOak,,3");
    for saved in ["name,year,rooms\nAsh,1971.0,245.0\nOak,,3.0", "name,year,rooms\nAsh,1971,2.45E+02\nOak,,3"]
    {
        assert_eq!(read("a.csv", saved), clean);
    }
    assert_eq!(read("a.csv", "name,score\nAsh,4.0\nOak,4.5")[0], "name[Ash], score[4.0]");
}
