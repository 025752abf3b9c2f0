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
        (sound.replace("= 1\n", "= 2\nnew = 1\n"), "format version 2"),
        (sound.replace("format = 1\n", ""), "must start with format = 1"),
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
