//! Workbooks, read as they are shown and given back whole. `tests/fixtures/workbooks/README.md` describes them.

use calamine::{Data, Reader, Xlsx};
use sayso_shared::formats::{Export, ExportFormat, Sheet};

use super::*;

#[test]
fn a_workbook_reads_as_its_csv() {
    let csv = read(
        "a.csv",
        "name,launched,length_m,for hire,price\nHeron,1998-03-07,7.3,yes,1200\n=Tern,2004-11-30,9,no,",
    );
    let (xlsx, ods) = (
        include_bytes!("../../../tests/fixtures/workbooks/boats.xlsx"),
        include_bytes!("../../../tests/fixtures/workbooks/boats.ods"),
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

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../tests/fixtures/workbooks/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn every_cell_is_what_libreoffice_shows() {
    let cells = |name: &str| {
        let all = rows(name, &fixture(name), &ReadOptions::default()).unwrap().into_iter();
        all.map(|row| row.cells.iter().map(|cell| cell.trim().to_owned()).collect())
            .collect::<Vec<Vec<String>>>()
    };
    for name in ["formats.xlsx", "formats.xls", "formats.ods"] {
        assert_eq!(cells(name), cells("formats.csv"), "{name}");
        assert_eq!(
            read(name, fixture(name))[0],
            read("a.csv", fixture("formats.csv"))[0]
                .replace("euros[€1,250.00]", "euros[1,250.00 €]")
                .replace("12,300", "1.23E+04"),
            "{name}"
        );
    }
}

#[test]
fn merges_footnotes_errors_totals_and_hidden_parts_are_read_as_a_person_would() {
    for name in ["shop.xlsx", "shop.xls", "shop.ods"] {
        assert_eq!(
            read(name, fixture(name)),
            [
                "name[Gull Lamp], maker[Tern Works], price[€1,250.00], discount[12.5%], Sold online[1,200], Sold in store[34], revenue[€42,500.00], zip code[02134], launched[March 2021], ratio[20.59], in stock[yes]",
                "name[Reef Knife], maker[Tern Works], price[€19.50], discount[5.0%], Sold online[5,310], Sold in store[8], revenue[€156.00], zip code[04102], launched[November 2019], ratio[1.13], in stock[no]",
                "name[Tide Clock], maker[Rook & Vale], price[€84.25], discount[0.0%], Sold online[0], Sold in store[0], revenue[€0.00], zip code[10301], launched[January 2024], in stock[yes]",
            ],
            "{name}"
        );
        let notes = notes(name, fixture(name));
        for note in [
            "line 7 is hidden",
            "line 9 is a total",
            "line 11",
            "\"cost\"",
            "an error are no facts, under \"ratio\"",
            "footnotes",
        ] {
            assert!(notes.contains(note), "{name}: {notes}");
        }
    }
}

#[test]
fn a_styles_format_starts_from_the_stored_number() {
    assert!(
        read_by("[columns.ratio]\nnumber = '0.000'", "a.xlsx", fixture("shop.xlsx"))[0]
            .contains("ratio[20.588]")
    );
}

/// An .xlsx of one sheet with these rows, as a program that is no spreadsheet writes it.
fn written(rows: &str) -> Vec<u8> {
    use std::io::Write;
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let relation = |kind: &str, target: &str| {
        format!(r#"<Relationships><Relationship Id="a" Type="x/{kind}" Target="{target}"/></Relationships>"#)
    };
    for (path, xml) in [
        ("_rels/.rels", relation("officeDocument", "/book.xml")),
        ("_rels/book.xml.rels", relation("worksheet", "one.xml")),
        ("book.xml", r#"<workbook><sheets><sheet name="One" r:id="a"/></sheets></workbook>"#.to_owned()),
        ("one.xml", format!("<x:worksheet><x:sheetData>{rows}</x:sheetData></x:worksheet>")),
    ] {
        zip.start_file(path, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn an_unsaved_formula_a_far_blank_and_a_stored_number_mislead_nobody() {
    let text = |text: &str| format!("<x:c t=\"inlineStr\"><x:is><x:t>{text}</x:t></x:is></x:c>");
    let rows = format!(
        "<x:row>{}</x:row><x:row>{}<x:c><x:v>1.125</x:v></x:c><x:c><x:f>B2*2</x:f></x:c></x:row><x:row>{}{}</x:row><x:row r=\"1048576\">{}</x:row>",
        ["name", "mass", "twice"].map(text).concat(),
        text("Ash"),
        text("Oak"),
        text("2,5"),
        text(" ").replace("<x:c ", "<x:c r=\"XFD1048576\" ")
    );
    let bytes = written(&rows);
    assert_eq!(read("a.xlsx", &bytes), ["name[Ash], mass[1.125]", "name[Oak], mass[2,5]"]);
    assert!(notes("a.xlsx", &bytes).contains("without a saved result are no facts, under \"twice\""));
    let back = exported("a.xlsx", &bytes, &["One.", "Two."]);
    assert_eq!(read("a.xlsx", back), ["name[Ash], mass[1.125] = One.", "name[Oak], mass[2,5] = Two."]);
}

type Content = (String, (u32, u32), Data, String, String);

/// By calamine, which shares no code with our reader: each cell's sheet, place, typed value, formula and format.
fn contents(bytes: &[u8]) -> Vec<Content> {
    let (mut book, mut all) = (Xlsx::new(Cursor::new(bytes)).unwrap(), Vec::new());
    for name in book.sheet_names() {
        let (values, formulas, styles) = (
            book.worksheet_range(&name).unwrap(),
            book.worksheet_formula(&name).unwrap(),
            book.worksheet_style(&name).unwrap(),
        );
        let (top, left) = values.start().unwrap();
        for (row, column, value) in values.used_cells() {
            let place = (top + row as u32, left + column as u32);
            let style = styles.get(place);
            all.push((
                name.clone(),
                place,
                value.clone(),
                formulas.get_value(place).cloned().unwrap_or_default(),
                format!("{style:?}"),
            ));
        }
    }
    all
}

const TEXTS: [&str; 3] = ["=1+1 <is> text & _x0041_.", "Second.", "Third."];

fn exported(name: &str, bytes: &[u8], texts: &[&str]) -> Vec<u8> {
    let mut export =
        Export::new(name, bytes.to_vec(), ReadOptions::default(), &[], Some(ExportFormat::Xlsx)).unwrap();
    let mut texts = texts.iter();
    // A row at a time, so that totals and notes fall in batches of their own.
    while export.advance(1).unwrap() {
        let own: Vec<_> = export.rows().zip(&mut texts).map(|(_, text)| vec![text.to_string()]).collect();
        export.add(&own).unwrap();
    }
    export.finish().unwrap().unwrap()
}

fn with_texts(name: &str) -> Vec<u8> {
    exported(name, &fixture(name), &TEXTS)
}

#[test]
fn an_xlsx_comes_back_the_same_with_one_more_column() {
    let (before, after) = (fixture("shop.xlsx"), with_texts("shop.xlsx"));
    let (new, old): (Vec<_>, Vec<_>) =
        contents(&after).into_iter().partition(|cell| cell.0 == "Stock" && cell.1.1 == 12);
    assert!(
        old == contents(&before)
            && old.iter().any(|cell| cell.3 == "SUM(F5:F8)")
            && old.iter().any(|cell| cell.4.contains("0.0%"))
    );
    let new: Vec<(u32, Data, &str)> =
        new.iter().map(|cell| (cell.1.0 + 1, cell.2.clone(), cell.3.as_str())).collect();
    assert_eq!(
        new,
        [(4, "text"), (5, TEXTS[0]), (6, TEXTS[1]), (8, TEXTS[2])].map(|(line, text)| (
            line,
            Data::String(text.into()),
            ""
        ))
    );

    let parts = |bytes: &[u8]| {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let part = |index: usize| std::io::read_to_string(archive.by_index(index).unwrap()).unwrap();
        (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(part).collect::<Vec<String>>()
    };
    let changed: Vec<(String, String)> =
        parts(&before).into_iter().zip(parts(&after)).filter(|(old, new)| old != new).collect();
    let [(old, new)] = &changed[..] else { panic!("{} parts changed", changed.len()) };
    assert_eq!(old.split_once("</sheetData>").unwrap().1, new.split_once("</sheetData>").unwrap().1);
    assert_eq!(old.matches("hidden=\"true\"").count(), new.matches("hidden=\"true\"").count());
}

#[test]
fn another_kind_of_workbook_keeps_its_values_types_and_formats() {
    let values = |bytes: &[u8]| {
        contents(bytes)
            .into_iter()
            .map(|cell| {
                (cell.0, cell.1, format!("{:.8}", cell.2.to_string()), std::mem::discriminant(&cell.2))
            })
            .collect::<Vec<_>>()
    };
    for name in ["shop.xls", "shop.ods"] {
        let back = with_texts(name);
        assert_eq!(values(&back), values(&with_texts("shop.xlsx")), "{name}");
        assert_eq!(read("a.xlsx", &back), read("a.xlsx", with_texts("shop.xlsx")), "{name}");
        assert!(
            Sheet::read(name, &fixture(name), &ReadOptions::default()).unwrap().workbook_notes[0]
                .contains("formulas become their results")
        );
    }
}

#[test]
fn a_new_workbook_has_one_type_for_each_column() {
    let table = b"name,price,zip,size,day\nAsh,1.10,02139,4,2020-01-02\nOak,2.25,90210,big,2021-03-04";
    let back = exported("a.csv", table, &["One.", "Two."]);
    let types = |row: u32| {
        contents(&back)
            .into_iter()
            .filter(|cell| cell.1.0 == row)
            .map(|cell| format!("{:?}", cell.2)[..4].to_owned())
            .collect::<Vec<_>>()
    };
    assert!([1, 2].iter().all(|&row| types(row) == ["Stri", "Floa", "Stri", "Stri", "Date", "Stri"]));
    assert_eq!(rows("a.xlsx", &back, &ReadOptions::default()).unwrap()[0].cells[1], "1.10");
}
