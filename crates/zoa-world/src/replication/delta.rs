use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use twox_hash::XxHash64;
use zoa_stats::{ActorId, Time};

use super::entry::{Context, Entry};
use super::wire::{BitReader, BitWriter, Unreadable};
use crate::ReadError;
use crate::saves::encoding::{self, Kind};

/// One packet from a [`Feed`](crate::Feed): what has changed, what has gone and what has happened.
///
/// It is for sending, and not for storing: only the version of ZOA that wrote it can read it.
#[derive(Debug, Clone, PartialEq)]
pub struct Delta(pub(super) Contents);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Contents {
    /// Of the bits, which is not that of saves.
    pub(super) format: u8,
    pub(super) rules: u64,
    pub(super) session: u64,
    /// It counts from 1 in each session.
    pub(super) number: u64,
    /// It applies to a replica that has had this delta, or a later one.
    pub(super) base: u64,
    pub(super) now: Time,
    /// The entries of each lane, with their numbers in it.
    pub(super) owned: Vec<(u64, Entry)>,
    pub(super) seen: Vec<(u64, Entry)>,
}

pub(super) const FORMAT: u8 = 2;

const KIND: Kind = Kind { name: "a delta", magic: b"ZOAd", key: "seen" };

/// The magic, the checksum and, at most, the fields before the entries with the ends of both lanes.
pub(super) const MAX_HEADER_BYTES: usize = 4 + 4 + 50;

impl Delta {
    /// Whether it tells nothing but the time, so that there is no need to send it.
    pub fn is_empty(&self) -> bool {
        self.0.owned.is_empty() && self.0.seen.is_empty()
    }

    /// The time on the server's clock.
    pub fn now(&self) -> Time {
        self.0.now
    }

    /// The actors that have changed or come into sight, by id.
    ///
    /// With a packet size, a delta may have to wait for one that was lost, or hold only a part of an
    /// actor. So go by a [`Client`](crate::Client)'s notices then.
    pub fn changed(&self) -> impl ExactSizeIterator<Item = ActorId> {
        self.actors_that_end(true).into_iter()
    }

    /// The actors that have been despawned or gone out of sight, by id.
    pub fn gone(&self) -> impl ExactSizeIterator<Item = ActorId> {
        self.actors_that_end(false).into_iter()
    }

    fn actors_that_end(&self, present: bool) -> Vec<ActorId> {
        let mut is_present = presence(&self.0.seen);
        for (actor, is_owned) in presence(&self.0.owned) {
            *is_present.entry(actor).or_default() |= is_owned;
        }
        is_present.retain(|_, is_present| *is_present == present);
        is_present.into_keys().collect()
    }

    /// As JSON, to look into. Fields go by position there, and ids by number.
    pub fn to_json(&self) -> String {
        encoding::to_json(self)
    }

    /// The packet to send. It has a checksum, so that damage is noticed.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = self.0.to_bytes();
        [KIND.magic, &checksum(&body)[..], &body].concat()
    }

    /// Reads what either [`to_json`](Self::to_json) or [`to_bytes`](Self::to_bytes) wrote. Time and
    /// memory are in proportion to its size, whatever it holds.
    ///
    /// # Errors
    /// If it is cut off, damaged, of a newer format or something else altogether.
    pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        let Some(rest) = bytes.as_ref().strip_prefix(KIND.magic) else {
            return KIND.read(bytes.as_ref());
        };
        let (sum, body) = rest.split_first_chunk().ok_or(ReadError::CutOff)?;
        match (*sum == checksum(body), Contents::from_bytes(body)) {
            (true, Ok(contents)) => Ok(Self(contents)),
            (true, Err(Unreadable)) => Err(unreadable(body)),
            (false, Err(Unreadable)) => Err(ReadError::CutOff),
            (false, Ok(_)) => {
                Err(ReadError::Damaged("its bytes do not match their checksum".into()))
            }
        }
    }
}

/// Whether each actor that a lane's entries name is there after the last of them.
fn presence(entries: &[(u64, Entry)]) -> BTreeMap<ActorId, bool> {
    let named = entries.iter().filter_map(|(_, entry)| match entry {
        Entry::Actor { actor, .. } => Some((*actor, true)),
        Entry::Gone(actor) => Some((*actor, false)),
        _ => None,
    });
    named.collect()
}

fn checksum(body: &[u8]) -> [u8; 4] {
    (XxHash64::oneshot(0, body) as u32).to_le_bytes()
}

fn unreadable(body: &[u8]) -> ReadError {
    match body.first() {
        Some(&format) if format > FORMAT => ReadError::Newer(format.into()),
        _ => ReadError::Damaged("it holds a value that is out of range".into()),
    }
}

/// Writes the entries of a lane, one at a time, so that a feed can tell how many fit.
#[derive(Debug, Clone, Copy)]
pub(super) struct LaneWriter {
    context: Context,
    next: u64,
}

impl LaneWriter {
    pub(super) fn new(now: Time) -> Self {
        Self { context: Context { at: now, ..Context::default() }, next: 0 }
    }

    pub(super) fn write(&mut self, number: u64, entry: &Entry, output: &mut BitWriter) {
        output.flag(true);
        output.number(number.wrapping_sub(self.next));
        self.next = number.wrapping_add(1);
        entry.write(&mut self.context, output);
    }
}

fn read_lane(now: Time, input: &mut BitReader<'_>) -> Result<Vec<(u64, Entry)>, Unreadable> {
    let mut context = Context { at: now, ..Context::default() };
    let mut entries = Vec::new();
    let mut next = 0_u64;
    while input.flag()? {
        let number = next.wrapping_add(input.number()?);
        entries.push((number, Entry::read(&mut context, input)?));
        next = number.wrapping_add(1);
    }
    Ok(entries)
}

impl Contents {
    fn to_bytes(&self) -> Vec<u8> {
        let mut output = BitWriter::default();
        output.bits(self.format.into(), 8);
        output.bits(self.rules, 64);
        output.number(self.session);
        output.number(self.number);
        output.number(self.number.wrapping_sub(self.base));
        output.span(self.now.as_units());
        for entries in [&self.owned, &self.seen] {
            let mut lane = LaneWriter::new(self.now);
            for (number, entry) in entries {
                lane.write(*number, entry, &mut output);
            }
            output.flag(false);
        }
        output.into_bytes()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        let input = &mut BitReader::new(bytes);
        if input.bits(8)? != u64::from(FORMAT) {
            return Err(Unreadable);
        }
        let rules = input.bits(64)?;
        let session = input.number()?;
        let number = input.number()?;
        let base = number.wrapping_sub(input.number()?);
        let now = Time::from_units(input.span()?);
        let owned = read_lane(now, input)?;
        let seen = read_lane(now, input)?;
        Ok(Self { format: FORMAT, rules, session, number, base, now, owned, seen })
    }
}

/// Inside a binary message of the game's own, it is as small as it is alone.
impl Serialize for Delta {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        if output.is_human_readable() {
            self.0.serialize(output)
        } else {
            self.0.to_bytes().serialize(output)
        }
    }
}

impl<'de> Deserialize<'de> for Delta {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        // What is read as text is held to the same limits as bits are.
        let body = if input.is_human_readable() {
            Contents::deserialize(input)?.to_bytes()
        } else {
            Vec::deserialize(input)?
        };
        Contents::from_bytes(&body).map(Self).map_err(|_| D::Error::custom(unreadable(&body)))
    }
}

// The first release had these two, which a game can call without the traits in scope.
#[doc(hidden)]
impl Delta {
    pub fn serialize<S: Serializer>(delta: &Self, output: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(delta, output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(input)
    }
}
