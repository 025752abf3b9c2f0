//! Tables that come with no style.

use super::*;

fn run(name: &str, csv: &str, style: Option<&str>) -> Ran {
    let folder = folder_with(&[(name, csv), ("style.txt", style.unwrap_or_default())]);
    let options = style.map_or(&[][..], |_| &["--style", "style.txt"]);
    sayso(folder.path(), &[&["generate", name, "--today", "2027-01-01"], options].concat())
}

fn first(name: &str, csv: &str, style: Option<&str>) -> String {
    let ran = run(name, csv, style);
    assert!(!ran.err.contains("warning"), "{}", ran.err);
    ran.out.lines().next().unwrap().to_owned()
}

const MATCHES: &str = "home_team,away_team,home_score,away_score\nTarn,Rook,2,0\nVelm,Orby,1,1\n";

#[test]
fn a_kind_is_known_however_its_file_is_saved() {
    let clean = run("a.csv", MATCHES, None);
    assert!(
        clean.out.starts_with("Tarn beat Rook 2–0") && clean.err.contains("is taken for"),
        "{}",
        clean.out
    );
    let other = "Results\n\nAWAY SCORE;Home Team;AwayTeam;home score\n0;Tarn;Rook;2\n\n1;Velm;Orby;1\n";
    assert_eq!(run("a.csv", other, None).out, clean.out);
}

#[test]
fn a_table_that_borrows_a_kinds_headers_is_taken_for_none() {
    for csv in [
        "name,home,away\nAda Quill,555-0142,555-0199\nBo Lind,555-0111,555-0123\n",
        "home_team,away_team,home_score,away_score\nTarn,Rook,0.61,0.39\nVelm,Orby,0.48,0.52\n",
        "name,style,abv,ibu\nTarn,Gothic,TRN,North\nVelm,Baroque,VLM,South\n",
        "name,magnitude,depth\nBudget review,high,thorough\nStaff survey,low,brief\n",
        "title,director,year\nTarn Works,Ada Quill,n/a\nRook Mills,Bo Lind,n/a\n",
        "name,calories,fat\nTarn,many,no\nVelm,few,yes\n",
        "name,length,width,class\nTarn,12,4,B\nVelm,15,5,C\n",
        "product,cases,recovered\nSoap,120,3\nRice,126,4\n",
        "band,style,salary\nA,Fixed,30000\nB,Hourly,31500\n",
        "title,author,pages\nBudget review,Ada Quill,12\nFire policy,Bo Lind,13\n",
        "name,speakers,room\nOpening panel,3,Oak Room\nClosing talk,4,Main Hall\n",
        "name,magnitude,depth\nFlood,4,2\nFraud,5,3\n",
        "course,units,price\nStarter,40,8\nDessert,42,9\n",
        "name,limit,default\nTimeout,100,1\nRetries,105,0\n",
        "symbol,weight\nHe,4.003\nLi,6.94\n",
        "plant,disease,treatment\nRose,Black spot,Copper spray\nTomato,Blight,Pruning\n",
        "name,phase,condition\nRoof,Phase 1,Good\nBoiler,Phase 2,Poor\n",
        "name,offence,outcome\nAda Quill,Lateness,Warning\nBo Lind,Uniform,Detention\n",
        "name,purpose,lifespan\nBoiler,Heating,12\nPump,Drainage,13\n",
        "name,state,density\nWater,Liquid,1.0\nIce,Solid,0.92\n",
        "bill,house,amount\nWater,Rose Cottage,40\nGas,Mill House,42\n",
        "name,dam,height\nRex,Daisy,14\nMilo,Molly,15\n",
        "flavor,region,sales\nVanilla,North,300\nMint,South,315\n",
    ] {
        let ran = run("table.csv", csv, None);
        assert!(!ran.err.contains("is taken for"), "{csv}{}{}", ran.err, ran.out);
    }
}

#[test]
fn a_files_name_that_only_describes_another_thing_gives_no_kind() {
    let csv = "name,city,rating\nAda Quill,Bristol,4\nBo Lind,Leeds,3\n";
    let is_hotel = |name: &str| run(name, csv, None).err.contains("taken for a hotel");
    assert_eq!(["hotels.csv", "hotel_ratings.csv", "hotel_staff.csv"].map(is_hotel), [true, true, false]);
}

#[test]
fn a_noun_that_many_kinds_share_picks_none_of_them() {
    let ran = run("a.csv", "country,total\nVeland,68\nOrbia,48\n", Some("noun = 'country'"));
    assert!(!ran.out.contains("medal") && !ran.err.contains("taken for"), "{}{}", ran.out, ran.err);
}

#[test]
fn nothing_is_told_as_done_that_may_not_be() {
    for (csv, untrue) in [
        (
            "home_team,away_team,home_score,away_score,status\nTarn,Rook,0,0,postponed\nVelm,Orby,2,1,FT\n",
            "drew",
        ),
        (
            "date,home_team,away_team,home_score,away_score\n2090-08-16,Tarn,Rook,0,0\n2090-08-17,Velm,Orby,0,0\n",
            "drew",
        ),
        ("president,start,end\nAda Quill,2025-01-20,2090-01-20\nBo Lind,2017-01-20,2025-01-20\n", "served"),
        ("name,job_title,department,salary,end_date\nAda Quill,Engineer,Sales,90000,2020-03-04\n", "away"),
    ] {
        let text = first("a.csv", csv, None);
        assert!(!text.contains(untrue), "{text}");
    }
}

#[test]
fn a_scene_stays_with_its_name_and_a_lead_leaves_a_joined_wording() {
    let folder = folder_with(&[
        ("a.csv", "town,year,kilns,mills\nVelm,2001,4,2\nVelm,2002,6,3\n"),
        ("b.csv", "team,played,won,lost,points\nTarn,9,6,3,18\nRook,9,4,5,12\n"),
    ]);
    let out = sayso(folder.path(), &["generate", "a.csv", "--sentence-words", "3"]).out;
    assert!(out.starts_with("In 2001, Velm had 4 kilns. "), "{out}");
    let out = sayso(folder.path(), &["generate", "b.csv", "--lead", "lost"]).out;
    assert_eq!(out.chars().find(char::is_ascii_digit), Some('3'), "{out}");
}

#[test]
fn a_unit_is_supplied_only_where_the_field_has_no_other() {
    let text =
        first("a.csv", "country,year,lifeExp,gdpPercap\nVeland,1952,61.2,779\nVeland,1957,63.4,820\n", None);
    assert!(
        text.starts_with("In 1952, Veland ") && text.contains("61.2 years") && !text.contains('$'),
        "{text}"
    );
    let text = first("a.csv", "country,year,lifeExp,pop\nVeland,1952,612,779\nVeland,1957,634,820\n", None);
    assert!(!text.contains("612 years"), "{text}");
    let text = first(
        "a.csv",
        "name,height,weight,position,team\nAda Quill,70,150,Guard,Tarn\nBo Lind,72,180,Center,Velm\n",
        None,
    );
    assert!(["cm", "kg", "inch", "lb", "pound"].iter().all(|unit| !text.contains(unit)), "{text}");
}

#[test]
fn the_users_own_keys_overrule_a_kind() {
    let parted = first("a.csv", MATCHES, Some("plan = [['away_team'], ['home_score']]"));
    assert!(!parted.contains('0') && parted.matches('.').count() == 2, "{parted}");
    let worded = first("a.csv", MATCHES, Some("columns.away_score.say = 'let in {} goals'"));
    assert!(worded.contains("let in 0 goals") && !worded.contains("2–0"), "{worded}");
    for style in ["known = false", "format = 1", "subject = 'away_team'"] {
        assert!(!first("a.csv", MATCHES, Some(style)).contains("beat"), "{style}");
    }
    let folder = folder_with(&[("a.csv", MATCHES)]);
    assert!(!sayso(folder.path(), &["generate", "a.csv", "--plan", "1 3"]).out.contains("Rook"));
}

#[test]
fn the_printed_style_gives_a_kinds_own_texts() {
    let folder = copy_of("examples");
    std::fs::write(folder.path().join("a.toml"), sayso(folder.path(), &["style", "matches.csv"]).out)
        .unwrap();
    let [bare, styled] = [&[][..], &["--style", "a.toml"]]
        .map(|own| sayso(folder.path(), &[&["generate", "matches.csv"], own].concat()).out);
    assert_eq!(bare, styled);
}

#[test]
fn a_row_of_no_kind_gets_a_subject_a_scene_and_a_span() {
    for (name, csv, text) in [
        ("kilns.csv", "shelves,burners\n4,2\n4,3\n", "A kiln has 4 shelves and 2 burners."),
        ("a.csv", "kiln_id,shelves,burners,flues,city\nK7,4,2,1,Velm\nK8,4,3,1,Orby\n", "Kiln K7"),
        (
            "a.csv",
            "name,kilns_2001,kilns_2002,kilns_2003\nVelm,4,6,9\nOrby,2,3,5\n",
            "Velm had 4 kilns in 2001, 6 in 2002 and 9 in 2003.",
        ),
        ("a.csv", "name,kilns\nVELMSTOW,4\nORBY,6\n", "Velmstow has 4 kilns."),
        ("a.csv", "town,year,kilns\nVelm,2001,4\nVelm,2002,6\n", "In 2001, Velm had 4 kilns."),
        ("a.csv", "town,year,kilns\nVelm,2040,4\nVelm,2041,6\n", "In 2040, Velm has 4 kilns."),
        ("a.csv", "show,start,end\nTides,1990,1995\nKiln,1991,1999\n", "Tides ran from 1990 to 1995."),
    ] {
        let found = first(name, csv, None);
        assert!(found.starts_with(text), "{found}");
    }
    let text = first("a.csv", "name,year,kilns\nVelm,2001,4\nOrby,1950,6\n", None);
    assert!(!text.starts_with("In 2001"), "{text}");
}

#[test]
fn a_column_of_no_kind_is_worded_by_its_headers_words() {
    for (csv, text) in [
        ("name,nfirm\nVelm,7\nOrby,9\n", "Velm has 7 firms."),
        ("name,type\nVelm,Market town\nOrby,Village\n", "Velm is a market town."),
        ("name,popgrowth\nVelm,7\nOrby,9\n", "Velm has population growth of 7."),
        (
            "name,income_men,income_women\nVelm,310,290\nOrby,330,300\n",
            "Velm has an income of 310 for men and 290 for women.",
        ),
        (
            "name,Quill,Lind\nVelm,400,310\nOrby,620,120\n",
            "Velm's figures are 400 for Quill and 310 for Lind.",
        ),
        ("name,turnover\nVelm,12400000\nOrby,48300000\n", "Velm has a turnover of 12.4 million."),
        ("name,turnover\nVelm,1240000000000\nOrby,4830000000000\n", "Velm has a turnover of 1.24 trillion."),
        ("name,category\nVelm,PET_FOOD\nOrby,GARDEN_TOOLS\n", "Velm is in the pet food category."),
        (
            "title,genres\nAda Quill,Crime|Drama\nTides,Comedy|Drama\n",
            "Ada Quill belongs to the crime and drama genres.",
        ),
    ] {
        assert_eq!(first("a.csv", csv, None), text);
    }
    let terms = first("a.csv", "name,semester\nVelm,2001-1\nOrby,2001-2\nTarn,2002-1\n", None);
    assert!(terms.contains("2001-1"), "{terms}");
    let votes = "columns = { Quill.unit = 'votes', Lind.unit = 'votes' }";
    let text = first("a.csv", "name,Quill,Lind\nVelm,400,310\nOrby,620,120\n", Some(votes));
    assert!(text.contains("400 votes for Quill"), "{text}");
}

#[test]
fn what_only_describes_a_row_is_not_its_subject() {
    let glazes = format!("glaze,shelves\n{}tin,3\n", "ash,4\n".repeat(9));
    let households: String = (1..9).map(|kilns| format!("Veland,2001,{kilns}\n")).collect();
    let households = format!("country,year,kilns\n{households}");
    for (csv, start) in [
        ("outcome,smoker,sex\nDead,yes,F\nAlive,no,M\nAlive,no,F\nDead,yes,M\n", "A person"),
        ("state,age,sex,income\nOhio,35,Male,310\nOhio,41,Female,290\nUtah,29,Male,120\n", "A person"),
        (&households, "In 2001, an entry"),
        ("province,sex,score\nVelm,male,1\nVelm,male,2\nVelm,male,3\nVelm,male,4\n", "An entry"),
        ("drift,kilns\n-0.031,4\n0.25,6\n", "An entry"),
        (&glazes, "An entry"),
        ("kiln_id,shelves\n77,4\n78,6\n", "Kiln 77 has"),
        ("id,gender,kilns\n77,female,4\n78,male,6\n", "Person 77 is"),
        // A bird has a sex, and a firm an age and an income.
        ("species,sex,age,wing\nrook,F,3,17\nrook,M,2,18\nwren,F,1,5\n", "An entry"),
        ("age,income,kilns\n30,310,4\n41,290,5\n", "An entry"),
    ] {
        let text = first("a.csv", csv, None);
        assert!(text.starts_with(start), "{text}");
    }
    let csv = "country,year,sex,kilns\nVeland,2001,Male,4\nVeland,2001,Female,5\nVeland,2002,Male,6\n";
    let text = first("a.csv", csv, None);
    assert!(text.starts_with("In 2001, Veland had 4 kilns") && text.contains("for males"), "{text}");
}

#[test]
fn nothing_is_said_twice() {
    let dated = |years: [u32; 2]| {
        let [one, other] = years;
        first(
            "a.csv",
            &format!("town,date,year,kilns\nVelm,2001-03-04,{one},4\nVelm,2002-05-06,{other},6\n"),
            None,
        )
    };
    assert_eq!(dated([2001, 2002]), "On March 4, 2001, Velm had 4 kilns.");
    assert!(dated([1950, 1961]).contains("1950"));
    let csv = "country,year,pop,rgdpna,rgdpo\nVeland,1965,58,2327,1581\nVeland,1966,59,2427,1681\n";
    assert_eq!(first("a.csv", csv, None).matches("real GDP").count(), 1);
    let foods = "plan = [['fat', 'sugar']]\ncolumns = { fat.say = 'contains {} g of fat', sugar.say = 'contains {} g of sugar' }";
    assert_eq!(
        first("a.csv", "name,fat,sugar\nVelm,3,9\n", Some(foods)),
        "Velm contains 3 g of fat and 9 g of sugar."
    );
}

#[test]
fn what_stays_unsaid_is_listed() {
    let csv = "name,kilns,site_id,lat,lng,photo\nVelm,4,77,51.5,-0.12,https://example.com/a.jpg\nOrby,6,78,52.1,-1.2,b.png\n";
    let ran = run("a.csv", csv, None);
    assert_eq!(ran.out, "Velm has 4 kilns.\nOrby has 6 kilns.\n");
    assert!(ran.err.contains("\"site_id\", \"lat\", \"lng\" and \"photo\""), "{}", ran.err);
    assert!(first("a.csv", csv, Some("plan = [['lat']]")).contains("51.5"));

    let cells = |cell: fn(usize) -> String| (0..30).map(cell).collect::<Vec<String>>().join(",");
    let wide = format!("name,{}\nVelm,{}\n", cells(|n| format!("q{n}")), cells(|n| (n + 100).to_string()));
    let ran = run("a.csv", &wide, None);
    assert!(
        ran.out.contains("109") && !ran.out.contains("110") && ran.err.contains("\"q29\""),
        "{}",
        ran.out
    );
}

#[test]
fn the_starter_marks_three_questions_whose_answers_take_effect() {
    let csv = "name,wtr,weight,price,depth\nVelm,4,12,30,2\nOrby,6,14,35,3\n";
    let starter = sayso(folder_with(&[("a.csv", csv)]).path(), &["style", "a.csv"]).out;
    assert_eq!(starter.matches("# QUESTION").count(), 3, "{starter}");
    let answers = [("noun", "kiln"), ("name", "water tanks"), ("unit", "kg")];
    let answered = answers.iter().fold(starter, |style, (key, own)| {
        style.replace(&format!("# {key} = \"\""), &format!("{key} = \"{own}\""))
    });
    let text = first("a.csv", csv, Some(&answered));
    assert!(["4 water tanks", "12 kg", "The kiln"].iter().all(|words| text.contains(words)), "{text}");
}

#[test]
fn the_prompt_holds_no_cell_once_its_rows_are_left_out() {
    let folder = folder_with(&[("a.csv", "name,ward\nAda Quill,Oak\nBo Lind,Oak\n")]);
    let [whole, bare] = [&[][..], &["--no-rows"]]
        .map(|own| sayso(folder.path(), &[&["style", "a.csv", "--prompt"], own].concat()).out);
    assert!(whole.contains("Ada Quill | Oak") && bare.contains("\"ward\""));
    assert!(["Quill", "Oak"].iter().all(|cell| !bare.contains(cell)), "{bare}");

    // Its own example must be a style that works.
    let csv = "town,county,pop,area,mayor,party,wins,losses,coastal\nVelm,Harle,900,4,Bo Lind,G,0,2,no\n";
    assert!(first("a.csv", csv, Some(&whole)).contains("Mayor Bo Lind of the Green Party"));
}

#[test]
fn an_answer_is_taken_as_it_comes_and_its_additions_are_shown() {
    let csv = "name,wt\nVelm,4\n";
    let answer =
        "Sure! Here it is:\n\n```toml\n[columns]\nwt = { say = \"weighs {}\", unit = \"kg\" }\n```\n\nEnjoy!";
    let ran = run("a.csv", csv, Some(answer));
    assert_eq!(ran.out, "Velm weighs 4 kg.\n");
    assert!(ran.err.contains("wt: \"weighs\", the unit kg"), "{}", ran.err);
    let folder = folder_with(&[("a.csv", csv), ("a.txt", &answer.replace("wt =", "mass ="))]);
    assert_refused(
        folder.path(),
        &["generate", "a.csv", "--style", "a.txt"],
        "line 5: there is no column called \"mass\"",
    );
    assert_refused(folder.path(), &["generate", "a.csv", "--style", "a.txt"], "(in `mass = {");
}
