//! What each column holds, and how its values are said.

use super::*;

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
            &["name[Ash], opened[1985-07-03], shut[1/2/1990]", "name[Oak], opened[2001-12-25]"],
        ),
        ("name,opened,shut\nAsh,3/7/1985,12/25/01", &["name[Ash], opened[3/7/1985], shut[12/25/01]"]),
        (
            "name,birth date,season\nIda,1871-11,2011-12",
            &["name[Ida], birth date[November 1871], season[2011-12]"],
        ),
        (
            "name;weight;sold\nAsh;39,1;1.200\nOak;4;950",
            &["name[Ash], weight[39.1], sold[1.200]", "name[Oak], weight[4], sold[950]"],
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
            (found.schema.style.subject.as_deref(), found.schema.needs_subject),
            (subject, subject.is_none()),
            "{table}"
        );
    }
    let found = read("a.jsonl", "{\"name\": \"Ash\", \"maker\": \"Acme\"}\n{\"maker\": \"Bolt\"}");
    assert!(found[1].starts_with("line 2: \"name\" is empty"), "{found:?}");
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

/// The values of a table of names and one more column, parted by " | ".
fn said_by(style: &str, header: &str, cells: &[&str]) -> String {
    let lines: String =
        cells.iter().enumerate().map(|(row, cell)| format!("\nRow {row},\"{cell}\"")).collect();
    let options = ReadOptions { style: Some(Style::from_toml(style).unwrap()), ..ReadOptions::default() };
    let said = |row: Row| {
        let facts = row.request.read().unwrap().0;
        facts.typed_values().unwrap()[1..]
            .iter()
            .map(|value| value.text.clone())
            .collect::<Vec<_>>()
            .join(" + ")
    };
    rows("a.csv", format!("name,{header}{lines}").as_bytes(), &options)
        .unwrap()
        .into_iter()
        .map(said)
        .collect::<Vec<_>>()
        .join(" | ")
}

#[test]
fn a_value_is_said_as_a_person_writes_it() {
    for (header, cells, said) in [
        ("population", &["65453", "1976"][..], "65,453 | 1,976"),
        ("frobs", &["12000", "340"], "12,000 | 340"),
        ("balance", &["$-1250.5", "($40.00)", "3 €"], "−$1,250.50 | −$40.00 | €3"),
        ("weight", &["12500 kg", "3 kg"], "12,500 kg | 3 kg"),
        ("share", &["0.120564344", "0.018380527", "0.000000412"], "0.1206 | 0.0184 | 0.00000041"),
        ("income", &["974.5803384", "5937.029525999999"], "975 | 5,937"),
        ("type", &["Market town", "Victorian spa"], "market town | Victorian spa"),
        ("state", &["AL", "TX"], "Alabama | Texas"),
        ("continent", &["NA"], "North America"),
        ("editors", &["Tern, Ida", "van Dorn, Bo"], "Ida Tern | Bo van Dorn"),
        ("editors", &["Tern, Ida", "Rook, Vale", "Lind, Tom"], "Ida Tern | Rook, Vale | Tom Lind"),
        ("offset", &["59.913868", "59.911491"], "59.914 | 59.911"),
        ("editors", &["Tern, Ida; Rook, Tom"], "Ida Tern + Tom Rook"),
        ("editors", &["Ida Tern, Bo Rook"], "Ida Tern + Bo Rook"),
        ("finish", &["<p>Oiled &amp; waxed</p>"], "Oiled & waxed"),
        ("born", &["ABT 1790", "bef. 1822", "1801"], "about 1790 | before 1822 | 1801"),
        ("born", &["-0099-07-12T00:00:00Z", "0014-08-19"], "July 12, 100 BC | August 19, AD 14"),
        ("closed", &["9999-12-31", "1988-06-30"], " | June 30, 1988"),
        ("cook time", &["PT1H5M"], "1 hour and 5 minutes"),
    ] {
        assert_eq!(said_by("", header, cells), said, "{header}");
    }
}

#[test]
fn years_codes_and_whatever_is_unsure_stay_as_typed() {
    for (header, cells) in [
        ("founded", &["1976", "950"][..]),
        ("order number", &["10234", "987"]),
        ("flight", &["4410", "87"]),
        ("frob", &["48213", "48214"]),
        ("zip", &["02139", "90210"]),
        ("lot", &["12E3", "45E2"]),
        ("firmware", &["5.0", "4.0"]),
        ("latitude", &["31.95376472", "-89.23450472"]),
        ("weight", &["1.125", "3.500"]),
        ("margin", &["-999", "450"]),
        ("sizes", &["38,40", "42,44"]),
        ("state", &["WA", "MA"]),
        ("state", &["WA", "NSW"]),
        ("makers", &["Tern, Inc.", "Gull, LLC"]),
        ("offices", &["Reno, Nevada"]),
        ("authors", &["Okoro, Chidi"]),
        ("visitors", &["about 1500"]),
        ("contact", &["+447700900123"]),
        ("rate", &["1.08345", "0.85672"]),
        ("type", &["Spitfire", "Hurricane"]),
        ("symbol", &["N", "Y"]),
        ("iso code", &["NA"]),
    ] {
        assert_eq!(said_by("", header, cells), cells.join(" | "), "{header}");
    }
    for (header, cell) in [
        ("population", "65453"),
        ("type", "Market town"),
        ("sex", "F"),
        ("depth", "-999"),
        ("share", "0.120564344"),
        ("born", "1961-04-09"),
        ("maker", "A &amp; B"),
    ] {
        assert_eq!(said_by(&format!("[columns.{header}]\nkind = 'text'"), header, &[cell]), cell);
    }
}

#[test]
fn no_column_decides_for_another() {
    let table = "name,price,mass,beds,flag,cats\nAsh,\"1,200\",3.500,\"1,2\",yes,1\nOak,900,2.125,3,no,1";
    assert_eq!(
        read("a.csv", table)[0],
        "name[Ash], price[1,200], mass[3.500], beds[1,2], flag[yes], cats[1]"
    );
    assert!(notes("a.csv", table).starts_with("the figures under \"beds\" do not show their decimal mark"));
    let table = "name;sold\nAsh;1.200\nOak;950";
    assert!(notes("a.csv", table).contains("\"sold\""));
    assert_eq!(read_by("[columns.sold]\ndecimal = ','", "a.csv", table)[0], "name[Ash], sold[1,200]");
}

#[test]
fn a_column_of_countries_shows_whose_the_states_are() {
    let state = |country: &str| read("a.csv", format!("name,state,country\nAsh,AL,{country}")).remove(0);
    assert!(state("USA").contains("[Alabama]") && state("Brazil").contains("[AL]"));
}

#[test]
fn no_birth_lies_after_today() {
    let said = |header: &str| {
        said_by(
            &format!("today = 2027-01-01\n[columns.{header}]\ndate = 'D/M/YY'"),
            header,
            &["25/12/28", "3/4/26"],
        )
    };
    assert_eq!(said("born"), "December 25, 1928 | April 3, 2026");
    assert_eq!(said("expires"), "December 25, 2028 | April 3, 2026");
}

#[test]
fn typed_facts_come_back_the_same_from_a_request() {
    let table = "name,order no,price ($),mass_kg,share,type,born,vegan,zip,odds\nAsh,10234,-1250.5,1976,0.120564344,Market town,ABT 1790,1,02139,12.5\nOak,7,3,2,0.5,Village,1801,0,90210,3";
    let options = ReadOptions {
        style: Some(Style::from_toml("[columns.odds]\nnumber = '0000.00'").unwrap()),
        ..ReadOptions::default()
    };
    for row in rows("a.csv", table.as_bytes(), &options).unwrap() {
        let first = row.request.styled().unwrap();
        let second = sayso_shared::generate::Request::of_styled(&first).styled().unwrap();
        let said = |styled: &sayso_shared::table::Styled| {
            styled
                .facts
                .typed_values()
                .unwrap()
                .iter()
                .map(|value| (value.text.clone(), value.unit.clone(), value.flag))
                .collect::<Vec<_>>()
        };
        assert_eq!(said(&first), said(&second));
    }
}

#[test]
fn a_cell_that_another_columns_wording_says_is_no_gap() {
    let style = Style::from_toml("columns.town.say = 'is in {}, {county}'").unwrap();
    let csv = "name,town,county,kilns\nTarn Works,Velm,Harle,4\nRook Mills,Orby,Harle,\n";
    let options = ReadOptions { style: Some(style), ..ReadOptions::default() };
    let sheet = sayso_shared::formats::Sheet::read("a.csv", csv.as_bytes(), &options).unwrap();
    assert_eq!(sheet.rows.into_iter().map(|row| row.gaps).collect::<Vec<_>>(), [vec![], vec!["kilns"]]);
}
