use sayso::{evaluation::claims, models::ModelArgs};
use shared::lessons::parse;

fn check(file: &str) -> Result<(), String> {
    claims::check(&parse(file)?, |model| ModelArgs::named(model).load()).map_err(|error| format!("{error:#}"))
}

#[test]
fn each_shipped_lesson_is_true_of_the_shipped_models() {
    assert_eq!(check(include_str!("../../../public/lessons.toml")), Ok(()));
    assert_eq!(check(include_str!("../../../examples/lessons.toml")), Ok(()));
}

#[test]
fn a_mistake_or_a_false_claim_gets_its_place_and_cause() {
    let sound = "format = 1\n[[lessons]]\ntitle = 'T'\nfacts = 'name[Ember], eatType[pub], area[riverside]'\n\
        [[lessons.steps]]\ntext = 'Look.'\nplan = '1 2 3'\nsides = [{ model = 'lstm-plain' }]\n";
    assert_eq!(check(sound), Ok(()));
    let with = |line: &str| format!("{sound}{line}");
    for (file, cause) in [
        (sound.replace("= 1\n", "= 3\nnew = 1\n"), "format version 3"),
        (sound.replace("format = 1\n", ""), "must start with format = 2"),
        (with("light = 'text'"), "line 9: unknown field `light`"),
        (with("lights = ['title']"), "line 9: unknown variant `title`"),
        (sound.replace("1 2 3", "1 4"), "lesson 1 (\"T\"), step 1: the plan names fact 4"),
        (with("lights = ['measures']"), "only for two sides"),
        (with("choices = ['a']"), "asks nothing"),
        (sound.replace("[pub]", "[spaceport]"), "step 1, side 1: "),
        (
            with("claims = [{ text = 'Cinder' }]"),
            "claim 1 holds of 0 of 1 texts: under the plan 1 2 3, its pattern",
        ),
        (with("claims = [{ plans = 'moves', follows = true }]"), "follows is false of \"Ember"),
        (with("claims = [{ plans = 'omissions', same_text = true }]"), "holds of 0 of 3 texts"),
        (with("claims = [{ follows = true, share = [0.0, 0.5] }]"), "holds of 1 of 1 texts"),
    ] {
        let found = check(&file).unwrap_err();
        assert!(found.contains(cause), "{found}");
    }
}

#[test]
fn a_lesson_on_a_table_is_held_to_its_first_row() {
    let sound = "format = 2\n[[lessons]]\ntitle = 'T'\ntable = \"town,mills\\nAsh,3\\nElm,9\"\n\
        [[lessons.steps]]\ntext = 'Look.'\nsides = [{ model = 'writer' }]\n\
        style = { plan = [['mills', 'part']], columns.part.share = 'mills' }\nclaims = [{ text = '^Ash.* 25%' }]\n";
    assert_eq!(check(sound), Ok(()));
    for (from, to, cause) in [
        ("25%", "75%", "does not match"),
        ("['mills'", "['mils'", "mils"),
        ("plan = [['mills', 'part']], ", "", "its plan belongs in its style"),
        ("'writer'", "'lstm-plain'", "only a writer"),
    ] {
        let found = check(&sound.replace(from, to)).unwrap_err();
        assert!(found.contains(cause), "{found}");
    }
}
