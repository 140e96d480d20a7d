//! Finds the positions in a list whose ids may have a given hash.

/// So many ids need no table.
pub(super) const FEW: usize = 8;

const LOW_BITS: u64 = u64::from_le_bytes([0x01; FEW]);
const HIGH_BITS: u64 = u64::from_le_bytes([0x80; FEW]);

pub(super) enum HashIndex {
    /// The top byte of each hash. An id that is absent is then mostly missed without reading the list.
    Few(u64),
    /// Open addressing. Each slot holds a position plus 1, so that 0 is free.
    Many(Box<[u32]>),
}

impl Clone for HashIndex {
    #[inline]
    fn clone(&self) -> Self {
        match self {
            Self::Few(tags) => Self::Few(*tags),
            Self::Many(slots) => Self::Many(slots.clone()),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Many(slots), Self::Many(source)) => slots.clone_from(source),
            (index, source) => *index = source.clone(),
        }
    }
}

impl HashIndex {
    pub(super) const EMPTY: Self = Self::Few(0);

    pub(super) fn new(hashes: impl ExactSizeIterator<Item = u32>) -> Self {
        if hashes.len() <= FEW {
            let mut tags = [0; FEW];
            for (tag, hash) in tags.iter_mut().zip(hashes) {
                *tag = tag_of(hash);
            }
            return Self::Few(u64::from_le_bytes(tags));
        }
        // At most a quarter full, so that a search mostly ends at its first slot.
        let mut slots = vec![0; (hashes.len() * 4).next_power_of_two()];
        let mask = slots.len() - 1;
        for (number, hash) in (1..).zip(hashes) {
            let mut slot = hash as usize & mask;
            while slots[slot] != 0 {
                slot = (slot + 1) & mask;
            }
            slots[slot] = number;
        }
        Self::Many(slots.into())
    }

    /// The first position that a search would try.
    #[inline(always)]
    pub(super) fn first(&self, hash: u32) -> Option<usize> {
        match self {
            Self::Few(tags) => {
                let matches = matching(*tags, hash);
                (matches != 0).then_some(matches.trailing_zeros() as usize / 8)
            }
            Self::Many(slots) => {
                let slot = slots.get(hash as usize & slots.len().wrapping_sub(1))?;
                (*slot as usize).checked_sub(1)
            }
        }
    }

    /// The position that `is_it` picks. It is offered at least each one that has this hash.
    #[inline(always)]
    pub(super) fn search(&self, hash: u32, is_it: impl Fn(usize) -> bool) -> Option<usize> {
        match self {
            Self::Few(tags) => {
                let mut matches = matching(*tags, hash);
                while matches != 0 {
                    let position = matches.trailing_zeros() as usize / 8;
                    if is_it(position) {
                        return Some(position);
                    }
                    matches &= matches - 1;
                }
                None
            }
            Self::Many(slots) => {
                let mut slot = hash as usize;
                loop {
                    let position = (slots[slot & (slots.len() - 1)] as usize).checked_sub(1)?;
                    if is_it(position) {
                        return Some(position);
                    }
                    slot = slot.wrapping_add(1);
                }
            }
        }
    }
}

/// The high bit of each tag that is this hash's, and now and then of one after such a tag.
#[inline(always)]
fn matching(tags: u64, hash: u32) -> u64 {
    // A byte that matches becomes 0, and subtracting 1 then sets its high bit.
    let differences = tags ^ (LOW_BITS * u64::from(tag_of(hash)));
    differences.wrapping_sub(LOW_BITS) & tags & HIGH_BITS
}

/// Its high bit is set, which tells it from a byte that is not in use.
#[inline(always)]
fn tag_of(hash: u32) -> u8 {
    (hash >> 24) as u8 | 0x80
}
