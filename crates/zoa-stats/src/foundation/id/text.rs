//! The text of an id: how it is stored, folded, hashed and compared.

use std::cmp::Ordering;
use std::sync::Arc;

/// Each hash is of the folded text, so that most comparisons end there.
#[repr(u32)]
pub(super) enum Text {
    Short { hash: u32, text: Short },
    Static { hash: u32, text: &'static str },
    Shared { hash: u32, text: Arc<str> },
}

/// Filled up with a byte that UTF-8 never uses.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Short([u8; 16]);

/// The bytes of a `str`, perhaps filled up as a [`Short`] is. Unlike an enum, it fits in two registers.
#[derive(Clone, Copy)]
pub(crate) struct TextRef<'a>(&'a [u8]);

/// Marks a constant that could not be folded at compile time.
const UNHASHED: u32 = 0;

impl Short {
    const FILL: u8 = 0xff;

    const fn new(text: &str) -> Option<Self> {
        let mut bytes = [Self::FILL; 16];
        let Some((used, _)) = bytes.split_at_mut_checked(text.len()) else { return None };
        used.copy_from_slice(text.as_bytes());
        Some(Self(bytes))
    }
}

impl Text {
    pub(super) fn new(text: &str, hash: u32) -> Self {
        Short::new(text).map_or_else(
            || Self::Shared { hash, text: text.into() },
            |text| Self::Short { hash, text },
        )
    }

    pub(super) const fn constant(text: &'static str) -> Self {
        let text = text.trim_ascii();
        let (bytes, mut hash, mut i) = (text.as_bytes(), HASH_START, 0);
        while i < bytes.len() {
            if bytes[i] != b' ' && !bytes[i].is_ascii_graphic() {
                return Self::Static { hash: UNHASHED, text };
            }
            hash = hash_step(hash, bytes[i].to_ascii_lowercase() as u32);
            i += 1;
        }
        match (shorten(hash_end(hash)), Short::new(text)) {
            (hash, Some(text)) => Self::Short { hash, text },
            (hash, None) => Self::Static { hash, text },
        }
    }

    #[inline(always)]
    pub(super) fn hash(&self) -> u32 {
        let (Self::Short { hash, .. } | Self::Static { hash, .. } | Self::Shared { hash, .. }) =
            self;
        if *hash == UNHASHED { self.hash_now() } else { *hash }
    }

    #[cold]
    fn hash_now(&self) -> u32 {
        quick_hash(self.as_str())
    }

    #[inline(always)]
    pub(super) fn borrowed(&self) -> TextRef<'_> {
        match self {
            Self::Short { text, .. } => TextRef(&text.0),
            _ => self.borrowed_long(),
        }
    }

    #[inline(always)]
    pub(super) fn borrowed_with_hash(&self) -> (TextRef<'_>, u32) {
        match self {
            Self::Short { hash, text } => (TextRef(&text.0), *hash),
            _ => (self.borrowed_long(), self.hash()),
        }
    }

    #[inline(never)]
    fn borrowed_long(&self) -> TextRef<'_> {
        match self {
            Self::Short { text, .. } => TextRef(&text.0),
            Self::Static { hash: UNHASHED, text } => TextRef::new(trimmed(text)),
            Self::Static { text, .. } => TextRef::new(text),
            Self::Shared { text, .. } => TextRef::new(text),
        }
    }

    /// `hash` is that of `other`.
    #[inline(always)]
    pub(super) fn is_same(&self, other: TextRef<'_>, hash: u32) -> bool {
        self.is_short_copy_of(other) || (self.hash() == hash && self.is_same_folded(other))
    }

    #[inline(never)]
    fn is_same_folded(&self, other: TextRef<'_>) -> bool {
        self.borrowed().is_same_folded(other)
    }

    /// How nearly every lookup ends.
    #[inline(always)]
    pub(super) fn is_short_copy_of(&self, other: TextRef<'_>) -> bool {
        matches!(self, Self::Short { text, .. } if other.0.as_array() == Some(&text.0))
    }

    pub(super) fn as_str(&self) -> &str {
        match self {
            Self::Short { .. } => self.borrowed().as_str(),
            Self::Static { text, .. } => trimmed(text),
            Self::Shared { text, .. } => text,
        }
    }
}

impl Clone for Text {
    #[inline(always)]
    fn clone(&self) -> Self {
        match *self {
            Self::Short { hash, text } => Self::Short { hash, text },
            Self::Static { hash, text } => Self::Static { hash, text },
            Self::Shared { hash, ref text } => Self::Shared { hash, text: Arc::clone(text) },
        }
    }
}

impl<'a> TextRef<'a> {
    #[inline]
    pub(super) fn new(text: &'a str) -> Self {
        Self(text.as_bytes())
    }

    pub(super) fn as_str(self) -> &'a str {
        // The bytes are those of a whole `str`.
        str::from_utf8(self.bytes()).unwrap_or_default()
    }

    #[inline]
    fn bytes(self) -> &'a [u8] {
        // The last byte of a character is never above 0xbf, so it adds at most one bit to the count.
        let fill =
            self.0.last_chunk().map_or(0, |last| u128::from_le_bytes(*last).leading_ones() / 8);
        &self.0[..self.0.len() - fill as usize]
    }

    /// Whether it may be a [`Short`] with its fill. A short `str` has none.
    #[inline(always)]
    pub(crate) fn is_filled_up(self) -> bool {
        self.0.len() == size_of::<Short>()
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.first().is_none_or(|byte| *byte == Short::FILL)
    }

    #[inline]
    pub(super) fn is_same(self, other: Self) -> bool {
        match (self.0.as_array::<16>(), other.0.as_array::<16>()) {
            (Some(a), Some(b)) if a == b => true,
            _ => self.is_same_folded(other),
        }
    }

    fn is_same_folded(self, other: Self) -> bool {
        self.bytes() == other.bytes() || self.compare(other).is_eq()
    }

    /// By the folded texts.
    pub(super) fn compare(self, other: Self) -> Ordering {
        let (a, b) = (self.bytes(), other.bytes());
        for (x, y) in ascii_folded(a).zip(ascii_folded(b)) {
            if !(x | y).is_ascii() {
                return folded(self.as_str()).cmp(folded(other.as_str()));
            } else if x != y {
                return x.cmp(&y);
            }
        }
        a.len().cmp(&b.len())
    }
}

/// A constant has lost only its ASCII spaces.
#[cold]
fn trimmed(text: &str) -> &str {
    text.trim()
}

// Upper case first, so that letters with two lower-case forms (σ and ς) meet.
fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase)
}

fn ascii_folded(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().map(u8::to_ascii_lowercase)
}

pub(super) fn full_hash(text: &str) -> u64 {
    hash_end(match text.is_ascii() {
        true => ascii_folded(text.as_bytes()).map(u32::from).fold(HASH_START, hash_step),
        false => folded(text).map(u32::from).fold(HASH_START, hash_step),
    })
}

pub(super) fn quick_hash(text: &str) -> u32 {
    shorten(full_hash(text))
}

// FNV-1a, because the hash must be `const` and the same on every platform.
const HASH_START: u64 = 0xcbf2_9ce4_8422_2325;

const fn hash_step(hash: u64, character: u32) -> u64 {
    (hash ^ character as u64).wrapping_mul(0x0100_0000_01b3)
}

// Tables index by the low bits, which FNV mixes worst.
const fn hash_end(hash: u64) -> u64 {
    let hash = (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash ^ (hash >> 32)) | 1 << 63
}

// The top bit keeps clear of `UNHASHED`.
const fn shorten(hash: u64) -> u32 {
    hash as u32 | 1 << 31
}
