//! Reads a finished text back, and reports each way in which it departs from its plan.

use super::response::{Mention, Response, Violation, ViolationKind, char_span};
use crate::{
    align::TripleAlignment,
    english::Span,
    facts::{Facts, Graph, Record},
    order::Order,
    papers::{
        align_triples,
        leng::control::{Control, PlannedMention, planned_mentions},
        mehta::{
            Reading, SlotMention, align_record,
            slot_error::{SlotError, plan_errors},
        },
    },
    plan::{Plan, Script, Step, Turn},
    writer::{Adherence, Departure, Fault, Lexicalization},
};

impl Response {
    /// Reads back a text that may name its triples' entities in any way, and holds it against the plan.
    pub fn check_aligned(facts: &Facts, plan: &Plan, text: String) -> (Self, Control) {
        let graph = Graph::new(facts);
        let alignment = align_triples(&graph, &text);
        let (mut mentions, mut violations) = (Vec::new(), Vec::new());
        for fact in 0..graph.edges.len() {
            let is_said = |steps: &[Step]| steps.iter().any(|step| step.fact == fact);
            let said_in = alignment.steps.iter().position(|steps| is_said(steps));
            let [subject, value] = Step::from(fact).ends(&graph);
            let subjects = alignment.mentions.iter();
            let subjects =
                subjects.filter(|found| Some(found.sentence) == said_in && Some(found.entity) == subject);
            let complaint = match (plan.place(fact), said_in) {
                (None, None) => continue,
                // A value that another fact needs says nothing of an unsaid one.
                (None, Some(_)) if plan.steps().any(|step| step.ends(&graph).contains(&value)) => continue,
                (None, Some(_)) => Some((ViolationKind::Added, "was to be left unsaid".to_owned())),
                (Some(_), None) => Some((ViolationKind::Missing, "is not said".to_owned())),
                (Some(place), Some(sentence)) if place.sentence != sentence => Some((
                    ViolationKind::WrongSentence,
                    format!("is in sentence {}, not sentence {}", sentence + 1, place.sentence + 1),
                )),
                (Some(_), Some(sentence)) => (!keeps_its_place(
                    fact,
                    &plan.sentences()[sentence],
                    &alignment.steps[sentence],
                ))
                .then(|| {
                    (ViolationKind::WrongPosition, format!("is out of order in sentence {}", sentence + 1))
                }),
            };
            violations.extend(complaint.map(|(kind, complaint)| Violation {
                kind,
                message: format!("{} {complaint}.", facts.describe(fact)),
                fact: Some(fact + 1),
                span: alignment.values[fact].first().map(|span| char_span(&text, span)),
            }));
            for span in alignment.values[fact].iter().chain(subjects.map(|found| &found.span)) {
                mentions.extend(said_in.map(|sentence| Mention {
                    fact: fact + 1,
                    sentence: sentence + 1,
                    span: char_span(&text, span),
                }));
            }
        }
        mentions.order_by_key(|mention: &Mention| mention.span);
        mentions.dedup_by_key(|mention| mention.span);
        violations.extend(stray_names(&graph, plan, &alignment, &text, &violations));
        let control = Control::of_alignment(&graph, plan, &alignment);
        (Self::new(plan, text, &alignment.sentences, mentions, violations), control)
    }

    /// Reads back a text that may word a restaurant's values in any way, and holds it against the plan.
    pub fn check_paraphrased(record: &Record, plan: &Plan, text: String) -> Self {
        let alignment = align_record(record, &text);
        let mention = |found: &SlotMention| match found.reading {
            Reading::Says(fact) => Some(Mention {
                fact: fact + 1,
                sentence: found.sentence + 1,
                span: char_span(&text, &found.span),
            }),
            _ => None,
        };
        let mentions = alignment.mentions.iter().filter_map(mention).collect();
        let violations = plan_errors(record, plan, &alignment)
            .iter()
            .map(|error| describe(error, record, &text))
            .collect();
        Self::new(plan, text, &alignment.sentences, mentions, violations)
    }

    /// Reads back a text that should copy its values, and holds it against the plan.
    pub fn check_copied(facts: &Facts, lexicon: &Lexicalization, plan: &Plan, text: String) -> Self {
        let graph = &lexicon.graph;
        let adherence = Adherence::new(lexicon, &Script::of(graph, plan), &text);
        let mention = |(turn, sentence, span): &(Turn, usize, Span)| Mention {
            fact: if graph.is_record { turn.entity } else { turn.fact } + 1,
            sentence: sentence + 1,
            span: char_span(&text, span),
        };
        let mentions = adherence.taken.iter().map(mention).collect();
        let violations = adherence
            .departures
            .iter()
            .map(|departure| describe_departure(departure, facts, &text))
            .collect();
        Self::new(plan, text, &adherence.sentences, mentions, violations)
    }
}

/// What Leng et al.'s measures count and the facts' own `violations` do not: a planned name that its
/// sentence lacks, or else the first name that leaves the planned order.
fn stray_names(
    graph: &Graph,
    plan: &Plan,
    alignment: &TripleAlignment,
    text: &str,
    violations: &[Violation],
) -> Vec<Violation> {
    let (planned, found) = (planned_mentions(graph, plan), &alignment.mentions);
    let fact_of = |sentence: usize, entity: usize| {
        let steps = plan.sentences().get(sentence)?;
        steps.iter().find(|step| step.ends(graph).contains(&Some(entity))).map(|step| step.fact + 1)
    };
    let missing = |&PlannedMention { sentence, entity, fact }: &PlannedMention, place: &str| Violation {
        kind: ViolationKind::Missing,
        message: format!("“{}” is not named {place} sentence {}.", graph.entities[entity].text, sentence + 1),
        fact: Some(fact + 1),
        span: None,
    };
    let lacking = planned.iter().enumerate().filter(|&(index, wanted)| {
        planned[..index].iter().all(|earlier| earlier.place() != wanted.place())
            && found.iter().all(|mention| (mention.sentence, mention.entity) != wanted.place())
            && violations.iter().all(|known| known.fact != Some(wanted.fact + 1))
    });
    let lacking: Vec<Violation> = lacking.map(|(_, wanted)| missing(wanted, "in")).collect();
    if !lacking.is_empty() || !violations.is_empty() {
        return lacking;
    }
    let agreed =
        planned.iter().zip(found).take_while(|(wanted, mention)| wanted.entity == mention.entity).count();
    let first = match found.get(agreed).filter(|_| found.len() >= planned.len()) {
        None => planned.get(agreed).map(|wanted| missing(wanted, "at its turn in")),
        Some(mention) => {
            let (kind, complaint) = match found.len() > planned.len() {
                true => (ViolationKind::Repeated, "is one more mention than the plan has"),
                false => (ViolationKind::WrongPosition, "is out of order"),
            };
            Some(Violation {
                kind,
                message: format!(
                    "“{}” {complaint} in sentence {}.",
                    &text[mention.span.clone()],
                    mention.sentence + 1
                ),
                fact: fact_of(mention.sentence, mention.entity),
                span: Some(char_span(text, &mention.span)),
            })
        }
    };
    first.into_iter().collect()
}

/// Whether a fact has its planned turn and direction, among those that are rightly in the sentence.
fn keeps_its_place(fact: usize, planned: &[Step], found: &[Step]) -> bool {
    let turn = |steps: &[Step], others: &[Step]| {
        let shared = steps.iter().filter(|step| others.iter().any(|other| other.fact == step.fact));
        shared.copied().enumerate().find(|(_, step)| step.fact == fact)
    };
    turn(planned, found) == turn(found, planned)
}

fn describe_departure(departure: &Departure, facts: &Facts, text: &str) -> Violation {
    let words = departure.span.clone().map_or("", |span| &text[span]);
    let (fact, sentence) =
        (departure.fact.map(|fact| facts.describe(fact)).unwrap_or_default(), departure.sentence + 1);
    let (kind, message) = match departure.fault {
        Fault::Missing => {
            (ViolationKind::Missing, format!("{fact} is not said in its place in sentence {sentence}."))
        }
        Fault::Added => (ViolationKind::Added, format!("“{words}” has no part in sentence {sentence}.")),
        Fault::Repeated => {
            (ViolationKind::Repeated, format!("“{words}” comes again in sentence {sentence}."))
        }
        Fault::OutOfOrder => {
            (ViolationKind::WrongPosition, format!("“{words}” is out of order in sentence {sentence}."))
        }
        Fault::WrongPolarity => (ViolationKind::WrongValue, format!("“{words}” is not true of {fact}.")),
    };
    Violation {
        kind,
        message,
        fact: departure.fact.map(|fact| fact + 1),
        span: departure.span.as_ref().map(|span| char_span(text, span)),
    }
}

fn describe(error: &SlotError, record: &Record, text: &str) -> Violation {
    let (kind, mention, complaint) = match *error {
        SlotError::Missing { fact } => {
            let message = format!("{} is not said.", record.slots()[fact]);
            return Violation { fact: Some(fact + 1), ..Violation::of_text(ViolationKind::Missing, message) };
        }
        SlotError::Added(mention) if mention.fact().is_some() => {
            (ViolationKind::Added, mention, "was to be left unsaid".to_owned())
        }
        SlotError::Added(mention) => (ViolationKind::Added, mention, "is not among the facts".to_owned()),
        SlotError::Repeated(mention) => (ViolationKind::Repeated, mention, "repeats a fact".to_owned()),
        SlotError::WrongValue(mention) => {
            let given = mention.fact().map(|fact| record.slots()[fact].to_string()).unwrap_or_default();
            (ViolationKind::WrongValue, mention, format!("is not true of {given}"))
        }
        SlotError::WrongSentence { mention, planned } => (
            ViolationKind::WrongSentence,
            mention,
            format!("is in sentence {}, not sentence {}", mention.sentence + 1, planned + 1),
        ),
        SlotError::WrongPosition(mention) => (
            ViolationKind::WrongPosition,
            mention,
            format!("is out of order in sentence {}", mention.sentence + 1),
        ),
    };
    Violation {
        kind,
        message: format!("“{}” {complaint}.", &text[mention.span.clone()]),
        fact: mention.fact().map(|fact| fact + 1),
        span: Some(char_span(text, &mention.span)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reports_each_departure_with_its_words() {
        let record: Record = "name[Łódź], food[Indian], area[riverside], eatType[pub]".parse().unwrap();
        let response = Response::check_paraphrased(
            &record,
            &Plan::parse("1 2 4 / 3", 4).unwrap(),
            "Łódź has French food by the river.".into(),
        );
        let messages: Vec<_> = response.violations.iter().map(|violation| &violation.message).collect();
        assert_eq!(
            messages,
            [
                "eatType[pub] is not said.",
                "“French” is not true of food[Indian].",
                "“river” is in sentence 1, not sentence 2.",
                "The plan has 2 sentences, and the text has 1."
            ]
        );
        assert_eq!(
            response.mentions,
            [
                Mention { fact: 1, sentence: 1, span: [0, 4] },
                Mention { fact: 3, sentence: 1, span: [28, 33] }
            ]
        );
    }

    #[test]
    fn reports_each_triple_that_strays() {
        let facts: Facts =
            "Ash Mill|owner|Jan Moss; Ash Mill|county|Kent; Ash Mill|built|1810; Ash Mill|river|Teise"
                .parse()
                .unwrap();
        let kinds = |plan, text: &str| {
            let response = Response::check_aligned(&facts, &Plan::parse(plan, 4).unwrap(), text.into()).0;
            response.violations.iter().map(|violation| violation.kind).collect::<Vec<_>>()
        };
        let text = "Jan Moss owns Ash Mill. It is in Kent and was built in 1810.";
        assert_eq!(kinds("<1 / 2 3", text), []);
        use ViolationKind::*;
        assert_eq!(kinds("1 2 / 4", text), [WrongPosition, WrongSentence, Added, Missing]);
        assert_eq!(kinds("2 3", "Built in Kent, 1810."), [Missing]);
        assert_eq!(kinds("2 3", "Ash Mill is in Kent and Ash Mill was built in 1810."), [Repeated]);
    }

    #[test]
    fn blames_the_right_fact_where_a_value_is_also_a_subject() {
        use ViolationKind::*;
        let facts: Facts =
            "Moor Airport|location|Łódź; Łódź|country|Poland; Moor Airport|runwayLength|2450; \
                            Moor Airport|operatingOrganisation|Skylark"
                .parse()
                .unwrap();
        let check =
            |plan, text: &str| Response::check_aligned(&facts, &Plan::parse(plan, 4).unwrap(), text.into()).0;
        for (plan, text, blamed) in [
            (
                "4 / 2 / 3 1",
                "Moor Airport is run by Skylark. Łódź is located in Poland. The airport has a runway of 2450 and is located in Łódź.",
                None,
            ),
            (
                "2 / 3 1",
                "Łódź is in Poland. Moor Airport has a runway of 2450 and is located in length.",
                Some(1),
            ),
            (
                "2 / 3 1 4",
                "Łódź is in Poland. Moor Airport has a runway of 2450 and is run by Skylark.",
                Some(1),
            ),
            (
                "1 / 2 4 3",
                "Moor Airport is in Łódź. The airport is in Poland, is run by Skylark and has a runway of 2450.",
                Some(2),
            ),
            (
                "1 4 2 / 3",
                "Moor Airport in Łódź is run by Skylark in Poland. The airport has a runway of 2450.",
                Some(2),
            ),
        ] {
            let found: Vec<_> =
                check(plan, text).violations.iter().map(|found| (found.kind, found.fact)).collect();
            assert_eq!(found, Vec::from_iter(blamed.map(|fact| (Missing, Some(fact)))), "{text}");
        }
        let both = check("2 1", "Łódź is in Poland and Moor Airport is in Łódź.");
        assert_eq!(both.mentions.iter().map(|mention| mention.fact).collect::<Vec<_>>(), [2, 2, 1, 1]);
        assert!(both.violations.is_empty());
    }
}
