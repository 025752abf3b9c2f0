//! A style's formulas and conditions: arithmetic and comparison over one row's columns.

use std::cmp::Ordering;

use crate::{facts::excerpt, message::compare, value::Number};

pub const MAX_EXPRESSION_CHARS: usize = 300;
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 5] =
    [&["or"], &["and"], &["==", "!=", "<=", ">=", "<", ">"], &["+", "-"], &["*", "/"]];
const COMPARING: usize = 2;
/// As a spreadsheet or a textbook writes them.
const OTHER_SPELLINGS: [(&str, &str); 9] = [
    ("<>", "!="),
    ("=", "=="),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("−", "-"),
    ("×", "*"),
    ("÷", "/"),
    ("&&", "and"),
];

/// What a column or a constant is worth. A gap has neither.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Term {
    pub figure: Option<f64>,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Constant(Term),
    Column(String),
    Operation(&'static str, Box<[Expression; 2]>),
}

struct Parser<'a> {
    rest: &'a str,
}

fn is_of_word(c: char) -> bool {
    c.is_alphanumeric() || "_.".contains(c)
}

impl Parser<'_> {
    fn word(&self) -> &str {
        self.rest.split(|c| !is_of_word(c)).next().unwrap_or_default()
    }

    fn skip(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    /// The operator that comes next, and its length as it is typed.
    fn operator(&self) -> Option<(&'static str, usize)> {
        let spellings =
            OPERATORS.iter().flat_map(|level| level.iter()).map(|&own| (own, own)).chain(OTHER_SPELLINGS);
        let is_next = |typed: &str| match typed {
            "and" | "or" => self.word().eq_ignore_ascii_case(typed),
            _ => self.rest.starts_with(typed),
        };
        spellings
            .filter(|(typed, _)| is_next(typed))
            .map(|(typed, own)| (own, typed.len()))
            .max_by_key(|found| found.1)
    }

    fn unexpected(&self, wanted: &str) -> String {
        match self.rest {
            "" => format!("ends where {wanted} should come"),
            rest => format!("has \"{}\" where {wanted} should come", excerpt(rest)),
        }
    }

    fn operand(&mut self) -> Result<Expression, String> {
        if let Some(("-", length)) = self.operator() {
            self.skip(length);
            let zero = Expression::Constant(Term { figure: Some(0.0), text: "0".to_owned() });
            return Expression::operation("-", zero, self.operand()?);
        }
        match self.rest.chars().next() {
            Some('(') => {
                self.skip(1);
                let inside = self.level(0)?;
                self.rest.starts_with(')').then(|| self.skip(1)).ok_or_else(|| self.unexpected("a )"))?;
                Ok(inside)
            }
            Some(opener @ ('{' | '"' | '\'')) => {
                let closer = if opener == '{' { '}' } else { opener };
                let (text, _) =
                    self.rest[1..].split_once(closer).ok_or(format!("lacks a closing {closer}"))?;
                self.skip(text.len() + 2);
                Ok(match opener {
                    '{' => Expression::Column(text.trim().to_owned()),
                    _ => Expression::Constant(Term {
                        figure: Number::parse(text).map(|own| own.value()),
                        text: text.to_owned(),
                    }),
                })
            }
            _ => self.name_or_number(),
        }
    }

    /// Spaces do not matter in a column's name, so it may have several words.
    fn name_or_number(&mut self) -> Result<Expression, String> {
        let start = self.rest;
        while !self.word().is_empty() && self.operator().is_none() {
            self.skip(self.word().len());
        }
        self.skip(usize::from(self.rest.starts_with('%') && self.rest.len() < start.len()));
        let text = start[..start.len() - self.rest.len()].trim_end().to_owned();
        match Number::parse(&text) {
            _ if text.is_empty() => Err(self.unexpected("a column or a number")),
            _ if self.rest.starts_with('(') => Err(format!("calls \"{text}\", and there are no functions")),
            Some(number) => Ok(Expression::Constant(Term { figure: Some(number.value()), text })),
            None => Ok(Expression::Column(text)),
        }
    }

    fn level(&mut self, level: usize) -> Result<Expression, String> {
        let Some(own) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.level(level + 1)?;
        while let Some((operator, length)) = self.operator().filter(|found| own.contains(&found.0)) {
            self.skip(length);
            left = Expression::operation(operator, left, self.level(level + 1)?)?;
        }
        Ok(left)
    }
}

fn level_of(operator: &str) -> usize {
    OPERATORS.iter().position(|level| level.contains(&operator)).unwrap_or(0)
}

/// `None` where one is a gap, or a figure meets words.
fn order(left: &Term, right: &Term) -> Option<Ordering> {
    match (left.figure, right.figure) {
        (Some(left), Some(right)) => Some(compare(left, right)),
        (None, None) if !left.text.is_empty() && !right.text.is_empty() => {
            Some(left.text.to_lowercase().cmp(&right.text.to_lowercase()))
        }
        _ => None,
    }
}

impl Expression {
    /// The error goes on from "the formula" or "the condition".
    pub fn parse(text: &str, is_condition: bool) -> Result<Self, String> {
        if text.chars().count() > MAX_EXPRESSION_CHARS {
            return Err(format!("is longer than {MAX_EXPRESSION_CHARS} characters"));
        }
        let mut parser = Parser { rest: text.trim_start().trim_start_matches('=').trim_start() };
        let whole = parser.level(0)?;
        match (is_condition, whole.is_condition()) {
            _ if !parser.rest.is_empty() => Err(parser.unexpected("one of + - * / == != < > <= >= and or")),
            (true, false) => Err("must compare two things, as in \"price > 100\"".to_owned()),
            (false, is_comparison) if is_comparison || whole.is_words() => {
                Err("must be arithmetic, as in \"price / weight\"".to_owned())
            }
            _ => Ok(whole),
        }
    }

    fn operation(operator: &'static str, left: Self, right: Self) -> Result<Self, String> {
        let (level, sides) = (level_of(operator), [left, right]);
        if sides.iter().any(|side| side.is_condition() != (level < COMPARING)) {
            return Err(format!(
                "misplaces \"{operator}\": write comparisons one by one, as in \"1 < n and n < 5\""
            ));
        }
        if level > COMPARING && sides.iter().any(Self::is_words) {
            return Err(format!(
                "has words beside \"{operator}\"; put a column's name in braces, and not in quotes"
            ));
        }
        Ok(Self::Operation(operator, Box::new(sides)))
    }

    fn is_condition(&self) -> bool {
        matches!(self, Self::Operation(operator, _) if level_of(operator) <= COMPARING)
    }

    fn is_words(&self) -> bool {
        matches!(self, Self::Constant(Term { figure: None, .. }))
    }

    pub fn columns(&self) -> Vec<String> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Column(name) => vec![name.clone()],
            Self::Operation(_, sides) => sides.iter().flat_map(Self::columns).collect(),
        }
    }

    /// A gap where a figure is missing, or is divided by zero.
    pub fn term(&self, column: &dyn Fn(&str) -> Term) -> Term {
        let (operator, sides) = match self {
            Self::Constant(term) => return term.clone(),
            Self::Column(name) => return column(name),
            Self::Operation(operator, sides) => (*operator, sides),
        };
        let figure =
            sides[0].term(column).figure.zip(sides[1].term(column).figure).map(|(a, b)| match operator {
                "+" | "-" if compare(a, if operator == "+" { -b } else { b }).is_eq() => 0.0,
                "+" => a + b,
                "-" => a - b,
                "*" => a * b,
                _ => a / b,
            });
        Term { figure: figure.filter(|figure| figure.is_finite()), text: String::new() }
    }

    /// `None` where a gap leaves it open. Only `== ""` and `!= ""` ask about a gap.
    pub fn holds(&self, column: &dyn Fn(&str) -> Term) -> Option<bool> {
        let Self::Operation(operator, sides) = self else { return None };
        if level_of(operator) < COMPARING {
            let (decisive, both) = (*operator == "or", [sides[0].holds(column), sides[1].holds(column)]);
            return if both.contains(&Some(decisive)) { Some(decisive) } else { both[0].and(both[1]) };
        }
        let (left, right) = (sides[0].term(column), sides[1].term(column));
        let has_gap = left == Term::default() || right == Term::default();
        let asks_of_gap = sides.contains(&Self::Constant(Term::default()));
        match (*operator, order(&left, &right)) {
            ("==" | "!=", None) if asks_of_gap || !has_gap => Some((left == right) == (*operator == "==")),
            ("!=", order) => Some(order?.is_ne()),
            (_, order) => Some(operator.contains(['<', '=', '>'][(order? as i8 + 1) as usize])),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(name: &str) -> Term {
        match name {
            "a" | "2015_sales" | "home score" | "Sales, 2013" => Term { figure: Some(6.0), text: "6".into() },
            "state" => Term { figure: None, text: "Ohio".into() },
            "start" => Term { figure: None, text: "2019-12-31".into() },
            _ => Term::default(),
        }
    }

    #[test]
    fn computes_as_a_spreadsheet_does() {
        for (formula, figure) in [
            ("1 + a * 2", Some(13.0)),
            ("=(1 + a) × 2", Some(14.0)),
            ("a - 2 - 1", Some(3.0)),
            ("a / 2 / -3", Some(-1.0)),
            ("2015_sales + home score + {Sales, 2013}", Some(18.0)),
            ("a * 50%", Some(3.0)),
            ("0.1 + 0.2 - 0.3", Some(0.0)),
            ("a / 0", None),
            ("a + gap", None),
            ("a + state", None),
        ] {
            assert_eq!(Expression::parse(formula, false).unwrap().term(&column).figure, figure, "{formula}");
        }
    }

    #[test]
    fn a_gap_leaves_a_condition_open() {
        for (condition, holds) in [
            ("a >= 6 AND a < 7", Some(true)),
            ("a <> 6", Some(false)),
            ("0.1 + 0.2 = 0.3", Some(true)),
            ("state == 'ohio'", Some(true)),
            ("state != 6", Some(true)),
            ("start < '2020-01-01'", Some(true)),
            ("gap == ''", Some(true)),
            ("a == ''", Some(false)),
            ("gap < 1", None),
            ("gap != 1", None),
            ("gap == other gap", None),
            ("gap < 1 or a == 6", Some(true)),
            ("gap < 1 and a == 6", None),
            ("state > 1", None),
        ] {
            assert_eq!(Expression::parse(condition, true).unwrap().holds(&column), holds, "{condition}");
        }
    }

    #[test]
    fn names_the_cause_of_each_mistake() {
        let deep = "(".repeat(MAX_EXPRESSION_CHARS);
        for (text, is_condition, cause) in [
            ("a +", false, "ends where a column"),
            ("(a + 1", false, "a ) should"),
            ("a ^ 2", false, "has \"^ 2\""),
            ("sqrt(a)", false, "no functions"),
            ("'a' * 2", false, "in braces"),
            ("{a", false, "closing }"),
            ("a > 1", false, "must be arithmetic"),
            ("a + 1", true, "must compare"),
            ("1 < a < 5", true, "one by one"),
            (&deep, false, "ends where"),
            (&format!("{deep}1"), false, "longer than 300"),
        ] {
            let error = Expression::parse(text, is_condition).unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
