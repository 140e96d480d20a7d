//! Binds each name of a formula, as far as its place allows.

use std::ops::Range;

use zoa_abilities::ValueId;
use zoa_formulas::{FormulaFault, Name, Names, Word, nearest};
use zoa_stats::StatId;
use zoa_stats::fault::Review;

use super::circles::{Input, Read};
use super::places::Place;
use super::{Compiler, unanswered};
use crate::mechanics::CarrierId;
use crate::plans::{Fact, Party, Reading, ThisField, ValueRef, Var};

pub(super) const THIS_FIELDS: [(&str, ThisField); 5] = [
    ("rank", ThisField::Rank),
    ("power", ThisField::Power),
    ("stacks", ThisField::Stacks),
    ("magnitude", ThisField::Magnitude),
    ("left", ThisField::Left),
];

/// Where a formula stands, and what compiling it has come across.
#[derive(Default)]
pub(super) struct Context {
    pub(super) place: Place,
    /// The position of the ability that it belongs to, whose `values` it can read.
    pub(super) ability: Option<usize>,
    /// The item, affix or set bonus that it belongs to.
    pub(super) worn: Option<CarrierId>,
    pub(super) named_rolls: super::item_doubts::NamedRolls,
    /// The `let`s in sight, oldest first, each with its position among those of its list.
    pub(super) lets: Vec<(ValueId, usize)>,
    pub(super) let_count: usize,
    /// The `let`s of earlier rows that became hits.
    pub(super) lets_out_of_sight: Vec<ValueId>,
    pub(super) hit: Option<Keeping>,
    pub(super) ranks: u32,
    /// Whether its blows are the source's, and so crit by the source's stats.
    pub(super) credits_source: bool,
    /// `None` unless something must follow what it reads.
    pub(super) reads: Option<Vec<Read>>,
}

impl Context {
    pub(super) fn at(place: Place) -> Self {
        Self { place, ..Self::default() }
    }
}

/// What the row that is being compiled keeps, as it becomes a hit.
#[derive(Default)]
pub(super) struct Keeping {
    pub(super) keeps: Vec<(String, Reading)>,
    /// The `let`s from this position on are its own, and are worked out as it lands.
    pub(super) own_lets: usize,
    pub(super) reads_teams: bool,
    /// For a hit that was stored: it has kept these, and can read nothing else of its maker.
    pub(super) is_stored: bool,
}

impl Keeping {
    fn position(&self, key: &str) -> Option<usize> {
        let key = ValueId::new(key);
        self.keeps.iter().position(|(other, _)| key == *other)
    }

    fn keep(&mut self, key: &str, reading: &Reading) -> usize {
        self.position(key).unwrap_or_else(|| {
            self.keeps.push((key.into(), reading.clone()));
            self.keeps.len() - 1
        })
    }
}

pub(super) struct Binder<'c, 'a, 'r> {
    pub(super) compiler: &'c mut Compiler<'a>,
    pub(super) at: &'c Review<'r>,
}

impl Names for Binder<'_, '_, '_> {
    type Bound = Var;

    fn bind(&mut self, name: &Name<'_>) -> Result<Var, FormulaFault> {
        let key = name.to_string();
        self.compiler.note_named_roll(&key);
        if let Some(var) = self.kept_by_stored_hit(name, &key) {
            return Ok(var);
        }
        let reading = self.reading(name)?;
        self.note_read(&reading, &key, name.span.clone())?;
        self.compiler.note_wearer_fact(&key, &reading);
        Ok(self.compiler.var(&key, reading))
    }

    fn check_dice(&self) -> Result<(), String> {
        let place = self.compiler.context.place;
        if place.has_dice {
            return Ok(());
        }
        Err(format!("{} must give the same number each time that it is asked for", place.what))
    }
}

impl Compiler<'_> {
    /// A stat of the owner that a key names.
    pub(super) fn stat_var(&mut self, stat: &StatId, at: &Review<'_>) -> Var {
        let is_kept =
            self.context.hit.as_ref().is_some_and(|it| it.position(stat.as_str()).is_some());
        at.known(stat, is_kept || self.catalogs.stats.stat(stat).is_some());
        self.var(stat.as_str(), Reading::Of(Party::Owner, Fact::Stat(stat.clone())))
    }

    /// A stat of whoever a blow is credited to.
    pub(super) fn attacker_var(&mut self, stat: &StatId) -> Var {
        let party = if self.context.credits_source { Party::Source } else { Party::Owner };
        self.var(&format!("attacker.{stat}"), Reading::Of(party, Fact::Stat(stat.clone())))
    }

    fn var(&mut self, key: &str, reading: Reading) -> Var {
        let Some(hit) = &mut self.context.hit else { return Var { reading, kept: None } };
        let kept = match &reading {
            Reading::Of(Party::Target, fact) => {
                hit.reads_teams |= matches!(fact, Fact::IsAlly);
                None
            }
            Reading::Let(position) if *position >= hit.own_lets => None,
            _ => Some(hit.keep(key, &reading)),
        };
        Var { reading, kept }
    }
}

impl Binder<'_, '_, '_> {
    /// The rules may have lost what it read since, so such a name is not looked up again.
    fn kept_by_stored_hit(&self, name: &Name<'_>, key: &str) -> Option<Var> {
        let context = &self.compiler.context;
        let hit = context.hit.as_ref().filter(|hit| hit.is_stored)?;
        let is_of_this = name.prefix.as_ref().is_some_and(|prefix| prefix.is("this"));
        if is_of_this && context.lets.iter().any(|(own, _)| *own == name.word.text) {
            return None;
        }
        Some(Var { reading: Reading::KeptOnly, kept: Some(hit.position(key)?) })
    }

    fn reading(&mut self, name: &Name<'_>) -> Result<Reading, FormulaFault> {
        let place = self.compiler.context.place;
        let party = match &name.prefix {
            None => Party::Owner,
            Some(prefix) if prefix.is("this") => return self.of_this(name),
            Some(prefix) if prefix.is("event") => return self.of_event(name),
            Some(prefix) if prefix.is("target") && place.has_target => Party::Target,
            Some(prefix) if prefix.is("source") && place.has_source => Party::Source,
            Some(prefix) if prefix.is("target") => {
                return Err(self.lacks(
                    name,
                    "has no target: a name with no prefix reads the actor that has it",
                ));
            }
            Some(prefix) if prefix.is("source") => {
                return Err(self.lacks(name, "cannot see the source"));
            }
            Some(prefix) => {
                let mut fault =
                    FormulaFault::unknown("prefix", prefix, ["target", "source", "this", "event"]);
                if !fault.message.ends_with('?') {
                    fault.message +=
                        ": write `target.`, `source.`, `this.`, `event.`, or none for the owner";
                }
                return Err(fault);
            }
        };
        Ok(Reading::Of(party, self.compiler.fact(name)?))
    }

    fn lacks(&self, name: &Name<'_>, reason: &str) -> FormulaFault {
        let what = self.compiler.context.place.what;
        FormulaFault::new(
            name.span.clone(),
            format!("`{name}` cannot be read here: {what} {reason}"),
        )
    }

    fn of_this(&self, name: &Name<'_>) -> Result<Reading, FormulaFault> {
        let context = &self.compiler.context;
        let word = &name.word;
        if name.arguments.is_some() {
            let message = format!("`this.{}` takes no brackets: remove them", word.text);
            return Err(FormulaFault::new(name.span.clone(), message));
        }
        let is_let = context.lets.iter().any(|(own, _)| *own == word.text);
        if let Some(reading) = self.compiler.worn_number(word.text).filter(|_| !is_let) {
            return Ok(reading);
        }
        let built_in = if context.place.is_of_catalog { &[][..] } else { &THIS_FIELDS };
        let values =
            context.ability.map(|it| (it, &self.compiler.catalogs.abilities.at(it).1.values));
        let value = values.and_then(|(ability, values)| {
            Some(ValueRef { ability, value: values.position(word.text)? })
        });
        if let Some((known, field)) = built_in.iter().find(|(known, _)| word.is(known)) {
            if value.is_some() {
                let message = format!("`this.{known}` is built in, and also a value: rename that");
                return Err(FormulaFault::new(name.span.clone(), message));
            }
            return Ok(Reading::This(*field));
        }
        if let Some((_, position)) = context.lets.iter().rfind(|(own, _)| *own == word.text) {
            return Ok(Reading::Let(*position));
        }
        if let Some(value) = value {
            return Ok(Reading::Value(value));
        }
        if context.lets_out_of_sight.iter().any(|own| *own == word.text) {
            let message = format!(
                "`{name}` is worked out only as an earlier row lands: nest this row in that one's \
                 `effects`, or give the `let` a row of its own"
            );
            return Err(FormulaFault::new(name.span.clone(), message));
        }
        let mut known: Vec<_> = match context.worn {
            Some(_) => self.compiler.worn_numbers(),
            None => THIS_FIELDS.iter().map(|(known, _)| *known).collect(),
        };
        known.extend(context.lets.iter().map(|(own, _)| own.as_str()));
        known.extend(values.iter().flat_map(|(_, values)| values.keys()).map(ValueId::as_str));
        Err(no_such_field("`this`", word, &known))
    }

    fn of_event(&mut self, name: &Name<'_>) -> Result<Reading, FormulaFault> {
        let place = self.compiler.context.place;
        let Some(fields) = place.event else { return Err(self.lacks(name, "answers no event")) };
        match name.arguments.as_deref() {
            Some([asked]) if name.word.is("is") => Ok(self.event_is(asked)),
            None if !name.word.is("is") => {
                let field = fields.iter().find(|(known, _)| name.word.is(known));
                field.map(|(_, field)| Reading::Event(*field)).ok_or_else(|| {
                    let known: Vec<_> =
                        fields.iter().map(|(it, _)| *it).chain(["is(NAME)"]).collect();
                    no_such_field(&format!("the event of {}", place.what), &name.word, &known)
                })
            }
            _ => {
                let message =
                    "an event has one function, with one argument: write `event.is(NAME)`";
                Err(FormulaFault::new(name.span.clone(), message))
            }
        }
    }

    fn event_is(&mut self, asked: &Word<'_>) -> Reading {
        let name = crate::Name::new(asked.text);
        if !self.compiler.context.place.hears_signals {
            let mut fault = unanswered(&name, self.at);
            fault.within = Some(asked.span.clone());
            self.compiler.asked.push((name.clone(), fault));
        }
        Reading::EventIs(self.compiler.plans.names.add([name]))
    }

    fn note_read(
        &mut self,
        reading: &Reading,
        key: &str,
        span: Range<usize>,
    ) -> Result<(), FormulaFault> {
        let item_values = &self.compiler.item_values;
        let context = &mut self.compiler.context;
        let input = match reading {
            Reading::ItemValue(name) => Input::ItemValue(item_values.position(name).unwrap_or(0)),
            Reading::Of(_, Fact::Stat(stat)) => Input::Stat(stat.clone()),
            Reading::Of(_, Fact::Pool(resource)) => Input::Pool(resource.clone()),
            Reading::Value(value) => Input::Value(*value),
            Reading::Of(_, fact) if fact.is_restless() => Input::Restless,
            Reading::This(ThisField::Left) => Input::Restless,
            _ => return Ok(()),
        };
        if context.place.stays_current && matches!(input, Input::Restless) {
            let what = context.place.what;
            let message = format!("`{key}` cannot be read here: {what} {CANNOT_FOLLOW}");
            return Err(FormulaFault::new(span, message));
        }
        if let Some(reads) = &mut context.reads {
            let mut place = self.at.fault(String::new());
            place.within = Some(span);
            reads.push(Read { input, name: key.into(), place });
        }
        Ok(())
    }
}

pub(super) const CANNOT_FOLLOW: &str =
    "is kept current, and cannot follow timers, shields or other actors";

fn no_such_field(of: &str, word: &Word<'_>, known: &[&str]) -> FormulaFault {
    let remedy = match nearest(word.text, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "it has no numbers of its own".into(),
        None => format!("it has `{}`", known.join("`, `")),
    };
    FormulaFault::new(word.span.clone(), format!("{of} has no `{}`: {remedy}", word.text))
}
