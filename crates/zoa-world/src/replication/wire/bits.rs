//! Flags and numbers, in as few bits as they need. Most of a delta's numbers are below 8.

/// What was received is nothing that a feed could have sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Unreadable;

/// Each byte is filled from its lowest bit.
#[derive(Debug, Default)]
pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    length: usize,
}

impl BitWriter {
    /// How many bits it holds.
    pub(crate) fn len(&self) -> usize {
        self.length
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub(crate) fn flag(&mut self, is_set: bool) {
        if self.length.is_multiple_of(8) {
            self.bytes.push(0);
        }
        self.bytes[self.length / 8] |= u8::from(is_set) << (self.length % 8);
        self.length += 1;
    }

    /// The lowest bits of a number.
    pub(crate) fn bits(&mut self, number: u64, count: u32) {
        for bit in 0..count {
            self.flag(number >> bit & 1 == 1);
        }
    }

    /// One of a few alternatives, the most common of which comes first and takes one bit.
    pub(crate) fn choice(&mut self, chosen: u32, last: u32) {
        for _ in 0..chosen {
            self.flag(true);
        }
        if chosen < last {
            self.flag(false);
        }
    }

    /// Elias's delta code, for a number one higher: the width of its width, its width, and then itself.
    pub(crate) fn number(&mut self, number: u64) {
        let (width, width_of_width) = widths(number);
        self.choice(width_of_width, u32::MAX);
        self.bits(u64::from(width + 1), width_of_width);
        self.bits(number.wrapping_add(1), width);
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        for byte in bytes {
            self.bits((*byte).into(), 8);
        }
    }
}

/// Each leaves out the highest bit, which is always set.
fn widths(number: u64) -> (u32, u32) {
    let width = (u128::from(number) + 1).ilog2();
    (width, (width + 1).ilog2())
}

/// How many bits [`BitWriter::number`] takes.
pub(super) fn length_of(number: u64) -> u32 {
    let (width, width_of_width) = widths(number);
    width + 2 * width_of_width + 1
}

/// Each method reads what that of a [`BitWriter`] wrote.
#[derive(Debug)]
pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub(crate) fn flag(&mut self) -> Result<bool, Unreadable> {
        let byte = self.bytes.get(self.position / 8).ok_or(Unreadable)?;
        let is_set = byte >> (self.position % 8) & 1 == 1;
        self.position += 1;
        Ok(is_set)
    }

    pub(crate) fn bits(&mut self, count: u32) -> Result<u64, Unreadable> {
        let mut number = 0;
        for bit in 0..count {
            number |= u64::from(self.flag()?) << bit;
        }
        Ok(number)
    }

    pub(crate) fn choice(&mut self, last: u32) -> Result<u32, Unreadable> {
        let mut chosen = 0;
        while chosen < last && self.flag()? {
            chosen += 1;
        }
        Ok(chosen)
    }

    pub(crate) fn number(&mut self) -> Result<u64, Unreadable> {
        let width_of_width = self.choice(7)?;
        let width = (1 << width_of_width | self.bits(width_of_width)?) - 1;
        if width > 64 {
            return Err(Unreadable);
        }
        let one_higher = 1 << width | u128::from(self.bits(width as u32)?);
        u64::try_from(one_higher - 1).map_err(|_| Unreadable)
    }

    pub(crate) fn bytes(&mut self) -> Result<Vec<u8>, Unreadable> {
        (0..self.number()?).map(|_| Ok(self.bits(8)? as u8)).collect()
    }
}
