//! Lays a user's style over what Sayso knows of their table, which gives way wherever the two would clash.

use crate::{
    facts::slot_key,
    plan::Template,
    table::style::{ColumnStyle, Kind, ROW_NUMBER, Style, in_braces},
};

/// Of the columns that a kind does not know.
const COLUMNS_A_SENTENCE: usize = 3;

impl Style {
    /// The keys that bear on what a table is taken for.
    pub fn hints(&self) -> Self {
        let is_hint =
            |column: &ColumnStyle| (column.name.is_some() || column.unit.is_some()) && !column.is_derived();
        let columns = self.columns.iter().filter(|(_, column)| is_hint(column)).map(|(name, column)| {
            (
                name.clone(),
                ColumnStyle {
                    name: column.name.clone(),
                    unit: column.unit.clone(),
                    ..ColumnStyle::default()
                },
            )
        });
        Self {
            subject: self.subject.clone(),
            noun: self.noun.clone(),
            today: self.today.clone(),
            columns: columns.collect(),
            ..Self::default()
        }
    }

    fn sentence_of(&self, name: &str) -> Option<usize> {
        let key = slot_key(name);
        self.plan
            .as_ref()?
            .iter()
            .position(|steps| steps.iter().any(|step| slot_key(Template::name_of(step)) == key))
    }

    /// Whether this style lets another's wording of `host` say the column `other`.
    fn leaves_to(&self, host: &str, other: &str, known: &Self) -> bool {
        let is_own = self
            .column(other)
            .is_some_and(|own| own.has_wording() || own.name.is_some() || own.skip == Some(true));
        let is_operand = self
            .columns
            .values()
            .flat_map(ColumnStyle::operands)
            .any(|name| [host, other].map(slot_key).contains(&slot_key(&name)));
        match self.plan {
            _ if is_own
                || is_operand
                || self.lead.iter().chain(&self.optional).any(|name| slot_key(name) == slot_key(other)) =>
            {
                false
            }
            Some(_) => self.sentence_of(host) == self.sentence_of(other),
            None => known.column(other).is_none_or(|keys| keys.skip.is_none()),
        }
    }

    fn yielded(&self, name: &str, keys: &ColumnStyle, known: &Self) -> ColumnStyle {
        let (mut keys, own) = (keys.clone(), self.column(name));
        let is_free = |say: &String| {
            in_braces(say).into_iter().all(|other| other.is_empty() || self.leaves_to(name, other, known))
        };
        keys.say.retain(is_free);
        keys.when.iter_mut().for_each(|case| case.say.retain(is_free));
        let is_reread =
            own.is_some_and(|own| own.kind.is_some_and(|kind| (kind == Kind::YesNo) != keys.is_yes_no()));
        if own.is_some_and(ColumnStyle::has_wording) {
            // The user's words hold any unit, and take the figures as they stand.
            keys = ColumnStyle { values: keys.values, case: keys.case, ..ColumnStyle::default() };
        } else if is_reread || keys.when.iter().any(|case| case.say.is_empty()) {
            keys.forget_wordings();
        }
        ColumnStyle { skip: keys.skip.filter(|_| own.is_none()), ..keys }
    }

    /// The kind's plan with every column that is said and no other, and without sentences that say too little.
    fn completed(&self, plan: &[Vec<String>]) -> Vec<Vec<String>> {
        let taken: Vec<String> =
            self.subject_columns().into_iter().chain(self.scene.as_deref()).map(slot_key).collect();
        let is_said = |name: &String| {
            name != ROW_NUMBER
                && !taken.contains(&slot_key(name))
                && self.column(name).is_some_and(|column| column.skip != Some(true))
        };
        let mut plan: Vec<Vec<String>> =
            plan.iter().map(|names| names.iter().filter(|name| is_said(name)).cloned().collect()).collect();
        let mut others: Vec<String> = Vec::new();
        for (name, column) in self.columns.iter().filter(|(name, _)| is_said(name)) {
            let has = |names: &Vec<String>, wanted: &str| {
                names.iter().position(|own| slot_key(own) == slot_key(wanted))
            };
            if plan.iter().any(|names| has(names, name).is_some()) {
                continue;
            }
            let host = column.derivation().map(|own| own.host());
            let near =
                plan.iter_mut().chain([&mut others]).find_map(|names| Some((has(names, host?)?, names)));
            match near {
                Some((place, names)) => names.insert(place + 1, name.clone()),
                None => others.push(name.clone()),
            }
        }
        let sentences = others.len().div_ceil(COLUMNS_A_SENTENCE).max(1);
        plan.extend(others.chunks(others.len().div_ceil(sentences).max(1)).map(<[String]>::to_vec));
        // The phrases of a sentence: its columns, but for those that another says.
        let phrases = |names: &[String]| {
            let says = names.iter().filter_map(|name| self.column(name)?.say.first());
            let inserted: Vec<String> = says.flat_map(|say| in_braces(say)).map(slot_key).collect();
            let count = names.iter().filter(|name| !inserted.contains(&slot_key(name))).count();
            count.max(names.len().div_ceil(2))
        };
        let mut joined: Vec<Vec<String>> = Vec::new();
        for names in plan.into_iter().filter(|names| !names.is_empty()) {
            match joined.last_mut() {
                Some(last)
                    if phrases(last) == 1
                        && phrases(&names) == 1
                        && last.len() + names.len() <= COLUMNS_A_SENTENCE =>
                {
                    last.extend(names)
                }
                _ => joined.push(names),
            }
        }
        if let Some(scene) =
            self.scene.clone().filter(|scene| self.column(scene).is_some_and(|own| own.skip != Some(true)))
        {
            joined.resize(joined.len().max(1), Vec::new());
            joined[0].insert(0, scene);
        }
        joined
    }

    /// This style over what is `known` of a table, and that over what was `detected` in its cells.
    pub fn layered(&self, known: &Self, detected: &Self) -> Self {
        if !self.takes_knowledge() {
            return self.over(detected);
        }
        let columns =
            known.columns.iter().map(|(name, keys)| (name.clone(), self.yielded(name, keys, known)));
        let mut style =
            self.over(&Self { columns: columns.collect(), plan: None, ..known.clone() }.over(detected));
        // What is known was found under the user's names, and so has their units.
        for (name, own) in self.columns.iter().filter(|(_, own)| own.unit.is_none() && !own.has_wording()) {
            let known = known.column(name).filter(|known| own.name.is_some() && known.has_wording());
            known.into_iter().for_each(|known| style.column_mut(name).unit.clone_from(&known.unit));
        }
        if let (None, Some(plan)) = (&self.plan, &known.plan) {
            style.plan = Some(style.completed(plan));
        }
        style
    }
}
