//! Values and patches as bits. Each number takes whichever of a few forms is shortest for it.

use zoa_stats::{ActorId, Time};

use super::bits::length_of;
use super::patch::Splice;
use super::{BitReader, BitWriter, Patch, Unreadable, Value};

/// Deeper than any actor or event, and shallow enough for any stack.
const MAX_DEPTH: u32 = 200;

/// Most times are a whole number of one of these: what designers write, and what frames add up to.
const UNITS: [Time; 8] = [
    Time::from_secs(1),
    Time::frame(20),
    Time::frame(60),
    Time::frame(64),
    Time::frame(144),
    Time::frame(240),
    Time::MILLISECOND,
    Time::from_units(1),
];

/// Most amounts are a whole number of one of these parts of 1.
const DECIMALS: [f64; 4] = [1.0, 10.0, 100.0, 1000.0];

/// The forms of a value. Each has a code of three bits.
#[derive(Clone, Copy)]
enum Form {
    Nothing,
    Count,
    Span,
    /// A time, by how far it lies from that of its entry.
    Moment,
    Actor,
    Real,
    Name,
    List,
}

const FORMS: [Form; 8] = [
    Form::Nothing,
    Form::Count,
    Form::Span,
    Form::Moment,
    Form::Actor,
    Form::Real,
    Form::Name,
    Form::List,
];

/// The position of the longest unit that measures it, and how many of those it is.
fn in_units(span: u64) -> (u64, u64) {
    let measures = |unit: &Time| span.is_multiple_of(unit.as_units());
    let position = UNITS.iter().position(measures).unwrap_or(UNITS.len() - 1);
    (position as u64, span / UNITS[position].as_units())
}

/// The halves of an actor's id, each of which is mostly small.
fn halves(id: u64) -> [u64; 2] {
    [id & u64::from(u32::MAX), id >> 32]
}

impl BitWriter {
    pub(crate) fn actor(&mut self, id: ActorId) {
        for half in halves(id.0) {
            self.number(half);
        }
    }

    pub(crate) fn span(&mut self, span: u64) {
        let (unit, count) = in_units(span);
        self.bits(unit, 3);
        self.number(count);
    }

    pub(crate) fn moment(&mut self, moment: Time, near: Time) {
        self.flag(moment != near);
        if moment != near {
            self.flag(moment < near);
            self.span(moment.as_units().abs_diff(near.as_units()));
        }
    }

    /// Its times are written as they lie from `now`.
    pub(crate) fn patch(&mut self, patch: &Patch, now: Time) {
        match patch {
            Patch::Set(value) => {
                self.flag(true);
                self.value(value, now);
            }
            Patch::Edit { changes, splice } => {
                self.flag(false);
                for (passed_over, change) in changes {
                    self.flag(true);
                    self.number(*passed_over);
                    self.patch(change, now);
                }
                self.flag(false);
                self.flag(splice.is_some());
                if let Some(Splice { at, removed, inserted }) = splice {
                    self.number(*at);
                    self.number(*removed);
                    self.values(inserted, now);
                }
            }
        }
    }

    fn form(&mut self, form: Form) {
        self.bits(form as u64, 3);
    }

    fn value(&mut self, value: &Value, now: Time) {
        match value {
            Value::Nothing => self.form(Form::Nothing),
            Value::Whole(number) => self.whole(*number, now),
            Value::Real(number) => self.real(*number),
            Value::Id(number) => {
                self.form(Form::Name);
                self.flag(true);
                self.number(*number);
            }
            Value::Text(text) => {
                self.form(Form::Name);
                self.flag(false);
                self.bytes(text.as_bytes());
            }
            Value::List(items) => {
                self.form(Form::List);
                self.values(items, now);
            }
        }
    }

    fn values(&mut self, values: &[Value], now: Time) {
        self.number(values.len() as u64);
        for value in values {
            self.value(value, now);
        }
    }

    fn whole(&mut self, number: u64, now: Time) {
        let length_of_span = |span| 3 + length_of(in_units(span).1);
        let forms = [
            (Form::Count, length_of(number)),
            (Form::Span, length_of_span(number)),
            (Form::Moment, 2 + length_of_span(number.abs_diff(now.as_units()))),
            (Form::Actor, halves(number).into_iter().map(length_of).sum()),
        ];
        let shortest = forms.into_iter().min_by_key(|(_, length)| *length);
        let form = shortest.map_or(Form::Count, |(form, _)| form);
        self.form(form);
        match form {
            Form::Span => self.span(number),
            Form::Moment => self.moment(Time::from_units(number), now),
            Form::Actor => self.actor(ActorId(number)),
            _ => self.number(number),
        }
    }

    fn real(&mut self, number: f64) {
        let decimal = (0..).zip(DECIMALS).find_map(|(position, parts)| {
            let count = (number.abs() * parts).round() as u32;
            (f64::from(count) / parts == number.abs()).then_some((position, count))
        });
        self.form(Form::Real);
        self.flag(decimal.is_some());
        match decimal {
            Some((position, count)) => {
                self.flag(number.is_sign_negative());
                self.choice(position, 3);
                self.number(count.into());
            }
            None => self.bits(number.to_bits(), 64),
        }
    }
}

impl BitReader<'_> {
    pub(crate) fn actor(&mut self) -> Result<ActorId, Unreadable> {
        let low = self.number()?;
        Ok(ActorId(low | self.number()? << 32))
    }

    pub(crate) fn span(&mut self) -> Result<u64, Unreadable> {
        let unit = UNITS[self.bits(3)? as usize];
        self.number()?.checked_mul(unit.as_units()).ok_or(Unreadable)
    }

    pub(crate) fn moment(&mut self, near: Time) -> Result<Time, Unreadable> {
        if !self.flag()? {
            return Ok(near);
        }
        let is_earlier = self.flag()?;
        let (near, distance) = (near.as_units(), self.span()?);
        let moment =
            if is_earlier { near.checked_sub(distance) } else { near.checked_add(distance) };
        moment.map(Time::from_units).ok_or(Unreadable)
    }

    pub(crate) fn patch(&mut self, now: Time) -> Result<Patch, Unreadable> {
        self.patch_at(0, now)
    }

    fn patch_at(&mut self, depth: u32, now: Time) -> Result<Patch, Unreadable> {
        if depth > MAX_DEPTH {
            return Err(Unreadable);
        }
        if self.flag()? {
            return Ok(Patch::Set(self.value(depth, now)?));
        }
        let mut changes = Vec::new();
        while self.flag()? {
            changes.push((self.number()?, self.patch_at(depth + 1, now)?));
        }
        let mut splice = None;
        if self.flag()? {
            let (at, removed) = (self.number()?, self.number()?);
            splice = Some(Splice { at, removed, inserted: self.values(depth + 1, now)? });
        }
        Ok(Patch::Edit { changes, splice })
    }

    fn value(&mut self, depth: u32, now: Time) -> Result<Value, Unreadable> {
        Ok(match FORMS[self.bits(3)? as usize] {
            Form::Nothing => Value::Nothing,
            Form::Count => Value::Whole(self.number()?),
            Form::Span => Value::Whole(self.span()?),
            Form::Moment => Value::Whole(self.moment(now)?.as_units()),
            Form::Actor => Value::Whole(self.actor()?.0),
            Form::Real => Value::Real(self.real()?),
            Form::Name => self.name()?,
            Form::List => Value::List(self.values(depth + 1, now)?),
        })
    }

    fn values(&mut self, depth: u32, now: Time) -> Result<Vec<Value>, Unreadable> {
        if depth > MAX_DEPTH {
            return Err(Unreadable);
        }
        (0..self.number()?).map(|_| self.value(depth, now)).collect()
    }

    fn name(&mut self) -> Result<Value, Unreadable> {
        if self.flag()? {
            return Ok(Value::Id(self.number()?));
        }
        let text = String::from_utf8(self.bytes()?).map_err(|_| Unreadable)?;
        Ok(Value::Text(text.into()))
    }

    fn real(&mut self) -> Result<f64, Unreadable> {
        if !self.flag()? {
            let number = f64::from_bits(self.bits(64)?);
            return if number.is_finite() { Ok(number) } else { Err(Unreadable) };
        }
        let is_negative = self.flag()?;
        let parts = DECIMALS[self.choice(3)? as usize];
        let size = self.number()? as f64 / parts;
        Ok(if is_negative { -size } else { size })
    }
}
