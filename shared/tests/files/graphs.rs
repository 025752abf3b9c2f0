//! Triples, in each format and from each usual source.

use super::*;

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
fn rdf_honours_labels_and_datatypes() {
    let prefixes = "@prefix : <http://e.org/> . @prefix x: <http://www.w3.org/2001/XMLSchema#> . @prefix r: <http://www.w3.org/2000/01/rdf-schema#> .\n";
    for (text, expected) in [
        (
            "<http://dbpedia.org/resource/GNU/Linux> :label \"Tide Records\" .",
            &["GNU/Linux | label | Tide Records"][..],
        ),
        (
            ":A :open \"0\"^^x:boolean ; :mass \"1.5E2\"^^x:double ; :span \"3\"^^:mile .",
            &["A | open | no; A | mass | 150; A | span | 3 miles"],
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

const WIKIDATA: &str = "@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix p: <http://www.wikidata.org/prop/> . @prefix ps: <http://www.wikidata.org/prop/statement/> .
@prefix psv: <http://www.wikidata.org/prop/statement/value/> . @prefix s: <http://www.wikidata.org/entity/statement/> .
@prefix v: <http://www.wikidata.org/value/> . @prefix w: <http://wikiba.se/ontology#> . @prefix schema: <http://schema.org/> .
@prefix r: <http://www.w3.org/2000/01/rdf-schema#> . @prefix x: <http://www.w3.org/2001/XMLSchema#> .
wd:P1 a w:Property ; r:label 'inception'@en . wd:P2 r:label 'area'@en . wd:P3 r:label 'owner'@en .
wd:P4 r:label 'Mill ID'@en ; w:propertyType w:ExternalId .
wd:Q5 r:label 'hectare'@en ; schema:description 'unit of area'@en .
wd:Q7 a w:Item ; r:label 'Дубовая мельница'@ru, 'Oak Mill'@mul ; schema:description 'mill in Devon'@en .
";

#[test]
fn a_date_of_wikidatas_is_no_more_precise_than_its_source() {
    let with = |time: &str, precision: u8| {
        format!(
            "wd:Q7 wdt:P1 '{time}'^^x:dateTime ; p:P1 s:a . s:a ps:P1 '{time}'^^x:dateTime ; psv:P1 v:a . v:a w:timePrecision {precision} ."
        )
    };
    for (triples, said) in [
        (with("1810-01-01T00:00:00Z", 11), "1810-01-01"),
        (with("1810-05-01T00:00:00Z", 10), "May 1810"),
        (with("1810-01-01T00:00:00Z", 8), "between 1810 and 1819"),
        ("wd:Q7 wdt:P1 '1810-01-01T00:00:00Z'^^x:dateTime .".to_owned(), "1810"),
        ("wd:Q7 wdt:P1 '-0099-01-01T00:00:00Z'^^x:dateTime .".to_owned(), "100 BC"),
    ] {
        assert_eq!(read("a.ttl", format!("{WIKIDATA}{triples}")), [format!("Oak Mill | inception | {said}")]);
    }
}

#[test]
fn an_export_of_wikidatas_gives_one_input_for_its_entity() {
    let text = format!(
        "{WIKIDATA}wd:Q7 wdt:P2 '+12'^^x:decimal ; p:P2 s:a ; wdt:P4 'M-17' ; wdt:P3 <http://www.wikidata.org/.well-known/genid/9f> .
        s:a a w:Statement, w:BestRank ; w:rank w:NormalRank ; ps:P2 '+12'^^x:decimal ; psv:P2 v:a . v:a w:quantityUnit wd:Q5 .
        wd:Q7 a <http://www.wikidata.org/prop/novalue/P3> ; p:P1 s:b . s:b w:rank w:DeprecatedRank ; ps:P1 '1700' .
        <https://en.wikipedia.org/wiki/Oak_Mill> a schema:Article ; schema:about wd:Q7 ; schema:inLanguage 'en' ."
    );
    assert_eq!(read("a.ttl", &text), ["Oak Mill | area | 12 hectares"]);
    assert!(notes("a.ttl", &text).contains("an unknown value is no fact"));
}

#[test]
fn dbpedias_housekeeping_is_left_out_and_its_addresses_stay_whole() {
    let text = format!(
        "@prefix o: <http://dbpedia.org/ontology/> . <http://dbpedia.org/resource/Oak_Mill> a o:WaterMill, <http://www.w3.org/2002/07/owl#Thing> ;
        o:abstract '{}'@en ; o:wikiPageLength 900 ; <http://www.w3.org/2002/07/owl#sameAs> <http://example.org/m> ;
        <http://xmlns.com/foaf/0.1/homepage> <http://mill.example/visit/> .",
        "It grinds. ".repeat(40)
    );
    assert_eq!(
        read("a.ttl", &text),
        ["Oak Mill | type | water mill; Oak Mill | homepage | http://mill.example/visit/"]
    );
    assert!(notes("a.ttl", &text).ends_with("type, abstract, wikiPageLength, sameAs"));
    assert_eq!(read_by("plan = [['wikiPageLength']]", "a.ttl", &text), ["Oak Mill | wikiPageLength | 900"]);
}

#[test]
fn the_results_of_a_query_are_said_by_their_labels() {
    let csv = "mill,millLabel,river,riverLabel,built\nhttp://www.wikidata.org/entity/Q7,Oak Mill,http://www.wikidata.org/entity/Q8,Teign,1810-01-01T00:00:00Z";
    let json = r#"{"head": {"vars": ["millLabel", "riverLabel", "built", "gap"]}, "results": {"bindings": [
        {"millLabel": {"type": "literal", "value": "Oak Mill"}, "riverLabel": {"value": "Teign"}, "built": {"value": "1810-01-01T00:00:00Z"}}]}}"#;
    let plain = r#"[{"mill": "x:7", "millLabel": "Oak Mill", "riverLabel": "Teign", "built": "1810-01-01T00:00:00Z"}]"#;
    for (name, text) in [("a.csv", csv), ("a.json", json), ("a.json", plain)] {
        assert_eq!(read(name, text), ["millLabel[Oak Mill], riverLabel[Teign], built[1810]"]);
        let style =
            rows(name, text.as_bytes(), &ReadOptions::default()).unwrap().remove(0).request.style.unwrap();
        assert_eq!(style.column("riverLabel").unwrap().name.as_deref(), Some("river"));
    }
    assert_eq!(read("a.csv", "album,recordLabel\nTides,Gull"), ["album[Tides], recordLabel[Gull]"]);
}

#[test]
fn json_ld_is_read_without_its_context() {
    let expected = [
        "Oak Mill | type | tourist attraction; Oak Mill | address locality | Rye; Oak Mill | founder | Ida Tern",
    ];
    for text in [
        r#"{"@context": "https://example.invalid/", "@type": "TouristAttraction", "name": "Oak Mill",
            "address": {"@type": "PostalAddress", "addressLocality": "Rye"}, "founder": [{"name": "Ida Tern"}]}"#,
        r#"{"@context": {"s": "http://schema.org/", "called": "s:name", "founder": {"@type": "@id"}}, "@graph": [
            {"@id": "s:m", "type": "s:TouristAttraction", "called": [{"@value": "Moulin", "@language": "fr"}, "Oak Mill"],
             "s:address": {"addressLocality": {"@value": "Rye"}}, "founder": "_:i"}, {"@id": "_:i", "s:name": "Ida Tern"}]}"#,
    ] {
        assert_eq!(read("a.jsonld", text), expected);
    }
}

#[test]
fn nameless_nodes_of_one_field_stay_apart() {
    assert_eq!(
        read(
            "a.ttl",
            "<Ash> <tours> [ <day> 'Monday' ; <guide> 'Ida' ], [ <day> 'Friday' ; <guide> 'Bo' ] ."
        ),
        [
            "Ash | first tour day | Monday; Ash | first tour guide | Ida; Ash | second tour day | Friday; Ash | second tour guide | Bo"
        ]
    );
}

#[test]
fn one_subject_with_a_great_many_triples_is_refused_alone() {
    let triples: String =
        (0..100_000).map(|number| format!("<a> <p{}> <o{number}> .\n", number % 7)).collect();
    assert_eq!(
        read("a.nt", triples + "<b> <age> 3 ."),
        ["line 1: there are more than 200 facts", "b | age | 3"]
    );
}
