//! The things that a feed tells a replica, and their bits.

use serde::{Deserialize, Serialize};
use zoa_stats::{ActorId, Time};

use super::wire::{BitReader, BitWriter, Patch, Unreadable};

/// A replica takes each entry of a lane once and in order, so a patch builds on the one before it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Entry {
    /// It patches the last event that was sent under the same `pattern`.
    Event {
        actor: ActorId,
        at: Time,
        pattern: u8,
        patch: Patch,
    },
    /// An actor as it was at that time.
    Actor {
        actor: ActorId,
        at: Time,
        patch: Patch,
    },
    /// What has become of the client's commands. It ends each batch of the lane of owned actors.
    Answers {
        at: Time,
        patch: Patch,
    },
    Gone(ActorId),
    /// In the lane of owned actors: the events from here on came after so many of the other lane's.
    After {
        events: u64,
    },
    /// A part of an entry that is too large for a packet.
    Piece {
        bytes: Vec<u8>,
        is_last: bool,
    },
    /// Events have been dropped. The next is this one of the lane's, counted from 0.
    Skip {
        next_event: u64,
    },
    /// The same, and every earlier entry has been dropped too: none that follows builds on those.
    Restart {
        next_event: u64,
    },
    /// Follows a restart: the client drops every actor of the lane but these.
    Keep(Vec<ActorId>),
}

/// What the last entry of a packet was about. The next mostly shares some of that.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Context {
    pub(super) actor: ActorId,
    pub(super) at: Time,
}

/// The most bits by which an entry grows or shrinks with its [`Context`] and its number.
pub(super) const MAX_CONTEXT_BITS: usize = 256;

/// The most common first, since those take the fewest bits.
#[derive(Clone, Copy)]
enum Kind {
    Event,
    Actor,
    Answers,
    Gone,
    After,
    Piece,
    Skip,
    Restart,
    Keep,
}

impl Kind {
    const ALL: [Self; 9] = [
        Self::Event,
        Self::Actor,
        Self::Answers,
        Self::Gone,
        Self::After,
        Self::Piece,
        Self::Skip,
        Self::Restart,
        Self::Keep,
    ];

    fn write(self, output: &mut BitWriter) {
        output.choice(self as u32, Self::Keep as u32);
    }

    fn read(input: &mut BitReader<'_>) -> Result<Self, Unreadable> {
        Ok(Self::ALL[input.choice(Self::Keep as u32)? as usize])
    }
}

impl Entry {
    pub(super) fn write(&self, context: &mut Context, output: &mut BitWriter) {
        match self {
            Self::Event { actor, at, pattern, patch } => {
                Kind::Event.write(output);
                context.write_actor(*actor, output);
                output.number((*pattern).into());
                context.write_patch(*at, patch, output);
            }
            Self::Actor { actor, at, patch } => {
                Kind::Actor.write(output);
                context.write_actor(*actor, output);
                context.write_patch(*at, patch, output);
            }
            Self::Answers { at, patch } => {
                Kind::Answers.write(output);
                context.write_patch(*at, patch, output);
            }
            Self::Gone(actor) => {
                Kind::Gone.write(output);
                context.write_actor(*actor, output);
            }
            Self::After { events } => {
                Kind::After.write(output);
                output.number(*events);
            }
            Self::Piece { bytes, is_last } => {
                Kind::Piece.write(output);
                output.bytes(bytes);
                output.flag(*is_last);
            }
            Self::Skip { next_event } => {
                Kind::Skip.write(output);
                output.number(*next_event);
            }
            Self::Restart { next_event } => {
                Kind::Restart.write(output);
                output.number(*next_event);
            }
            Self::Keep(actors) => {
                Kind::Keep.write(output);
                output.number(actors.len() as u64);
                for actor in actors {
                    output.actor(*actor);
                }
            }
        }
    }

    pub(super) fn read(
        context: &mut Context,
        input: &mut BitReader<'_>,
    ) -> Result<Self, Unreadable> {
        Ok(match Kind::read(input)? {
            Kind::Event => {
                let actor = context.read_actor(input)?;
                let pattern = u8::try_from(input.number()?).map_err(|_| Unreadable)?;
                let (at, patch) = context.read_patch(input)?;
                Self::Event { actor, at, pattern, patch }
            }
            Kind::Actor => {
                let actor = context.read_actor(input)?;
                let (at, patch) = context.read_patch(input)?;
                Self::Actor { actor, at, patch }
            }
            Kind::Answers => {
                let (at, patch) = context.read_patch(input)?;
                Self::Answers { at, patch }
            }
            Kind::Gone => Self::Gone(context.read_actor(input)?),
            Kind::After => Self::After { events: input.number()? },
            Kind::Piece => Self::Piece { bytes: input.bytes()?, is_last: input.flag()? },
            Kind::Skip => Self::Skip { next_event: input.number()? },
            Kind::Restart => Self::Restart { next_event: input.number()? },
            Kind::Keep => {
                Self::Keep((0..input.number()?).map(|_| input.actor()).collect::<Result<_, _>>()?)
            }
        })
    }

    /// As it would stand first in a packet of time 0.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut output = BitWriter::default();
        self.write(&mut Context::default(), &mut output);
        output.into_bytes()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        Self::read(&mut Context::default(), &mut BitReader::new(bytes))
    }
}

impl Context {
    fn write_actor(&mut self, actor: ActorId, output: &mut BitWriter) {
        output.flag(actor != self.actor);
        if actor != self.actor {
            output.actor(actor);
            self.actor = actor;
        }
    }

    fn read_actor(&mut self, input: &mut BitReader<'_>) -> Result<ActorId, Unreadable> {
        if input.flag()? {
            self.actor = input.actor()?;
        }
        Ok(self.actor)
    }

    fn write_patch(&mut self, at: Time, patch: &Patch, output: &mut BitWriter) {
        output.moment(at, self.at);
        self.at = at;
        output.patch(patch, at);
    }

    fn read_patch(&mut self, input: &mut BitReader<'_>) -> Result<(Time, Patch), Unreadable> {
        self.at = input.moment(self.at)?;
        Ok((self.at, input.patch(self.at)?))
    }
}
