//! Keeping clients in step with a server's world, over any transport.
//!
//! A feed has two *lanes* to its client: one for the actors that the client owns, and one for those that
//! it only sees. Each is a numbered line of entries, which arrive once and in order whatever the
//! transport does. A delta is as many entries as fit a packet.
//!
//! | To follow | Read |
//! |---|---|
//! | an actor or an event on its way | `feed`, `lane`, `snapshot`, `patterns`, `wire`, `entry`, `delta`, `mirror`, `replica` |
//! | what is lost, repeated or too large | `outbox`, `packer`, `inbox`, `receipts` |
//! | a command | `client`, `client_packet`, `forbidden`, `desk`, `serving`, `schedule`, `answers` |
//! | a prediction | `prediction`, `ledger`, and for its clock `offset` and `lead` |

mod ack;
mod answers;
mod client;
mod client_packet;
mod delta;
mod desk;
mod detail;
mod entry;
mod feed;
mod forbidden;
mod gist;
mod inbox;
mod lane;
mod lead;
mod ledger;
mod mirror;
mod notice;
mod offset;
mod outbox;
mod packer;
mod patterns;
mod prediction;
mod receipts;
mod replica;
mod schedule;
mod serving;
mod snapshot;
mod wire;
mod worked_out;

pub use ack::Ack;
pub use client::Client;
pub use client_packet::ClientPacket;
pub use delta::Delta;
pub use detail::Detail;
pub(crate) use feed::Lineage;
pub use feed::{Feed, PacketTooSmall};
pub use forbidden::Forbidden;
pub use notice::Notice;
pub use replica::{DeltaRefusal, Replica};
pub(crate) use wire::Dictionary;
