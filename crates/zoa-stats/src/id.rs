use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

/// What an [`Id`] names. Each kind is a marker type, so two kinds of id cannot be mixed up.
pub trait IdKind: 'static {
    /// What messages call it, such as `"stat"`.
    const NAME: &'static str;
}

/// A name that is trimmed and compared without regard to case, and keeps its spelling.
///
/// ```
/// use zoa_stats::StatId;
///
/// const RECOIL: StatId = StatId::from_static("Recoil");
/// assert_eq!(RECOIL, StatId::new(" recoil "));
/// assert_eq!(RECOIL.as_str(), "Recoil");
/// ```
pub struct Id<K> {
    text: Text,
    /// Of the folded text, so that most comparisons end here.
    hash: u64,
    kind: PhantomData<fn() -> K>,
}

#[derive(Clone)]
enum Text {
    Static(&'static str),
    // A thin pointer keeps an id at three words.
    Shared(Arc<String>),
}

/// Marks a constant that could not be folded at compile time.
const UNHASHED: u64 = 0;

impl<K> Id<K> {
    /// Makes an id from any text.
    pub fn new(text: &str) -> Self {
        IdRef::new(text).to_owned()
    }

    /// Makes an id for a `const`. One that is not plain ASCII works too, but is folded at each use.
    pub const fn from_static(text: &'static str) -> Self {
        let text = text.trim_ascii();
        let bytes = text.as_bytes();
        let (mut hash, mut plain, mut i) = (HASH_START, true, 0);
        while i < bytes.len() {
            plain &= bytes[i] == b' ' || bytes[i].is_ascii_graphic();
            hash = hash_step(hash, bytes[i].to_ascii_lowercase() as u32);
            i += 1;
        }
        let hash = if plain { hash_end(hash) } else { UNHASHED };
        Self { text: Text::Static(text), hash, kind: PhantomData }
    }

    /// The id as it was spelled.
    #[inline]
    pub fn as_str(&self) -> &str {
        self.borrowed().text
    }

    /// Whether it has no text. Definitions refuse such an id.
    pub fn is_empty(&self) -> bool {
        self.as_str().is_empty()
    }

    /// The same text as an id of another kind.
    pub fn cast<Other>(&self) -> Id<Other> {
        Id { text: self.text.clone(), hash: self.hash, kind: PhantomData }
    }

    #[inline]
    fn borrowed(&self) -> IdRef<'_, K> {
        let text = match &self.text {
            Text::Static(text) => text,
            Text::Shared(text) => text.as_str(),
        };
        match self.hash {
            UNHASHED => IdRef::new(text),
            hash => IdRef { text, hash, kind: PhantomData },
        }
    }
}

/// A borrowed [`Id`], which lets a lookup take a string without allocating.
pub struct IdRef<'a, K> {
    text: &'a str,
    hash: u64,
    kind: PhantomData<fn() -> K>,
}

impl<'a, K> IdRef<'a, K> {
    fn new(text: &'a str) -> Self {
        let text = text.trim();
        let hash = match text.is_ascii() {
            true => ascii_folded(text).map(u32::from).fold(HASH_START, hash_step),
            false => folded(text).map(u32::from).fold(HASH_START, hash_step),
        };
        Self { text, hash: hash_end(hash), kind: PhantomData }
    }

    /// The id as it was spelled.
    pub fn as_str(self) -> &'a str {
        self.text
    }

    /// The same text as an id of another kind.
    pub fn cast<Other>(self) -> IdRef<'a, Other> {
        IdRef { text: self.text, hash: self.hash, kind: PhantomData }
    }

    /// A hash that equal ids share on every platform, such as for seeding a generator.
    #[inline]
    pub fn stable_hash(self) -> u64 {
        self.hash
    }

    fn to_owned(self) -> Id<K> {
        Id { text: Text::Shared(Arc::new(self.text.into())), hash: self.hash, kind: PhantomData }
    }
}

/// Anything that can name an id of kind `K`: a string, an id, or a reference to one.
pub trait AsId<K> {
    /// Borrows it as an id.
    fn as_id(&self) -> IdRef<'_, K>;

    /// Makes an owned id of it.
    fn to_id(&self) -> Id<K> {
        self.as_id().to_owned()
    }
}

impl<K> AsId<K> for str {
    fn as_id(&self) -> IdRef<'_, K> {
        IdRef::new(self)
    }
}

impl<K> AsId<K> for String {
    fn as_id(&self) -> IdRef<'_, K> {
        IdRef::new(self)
    }
}

impl<K> AsId<K> for Id<K> {
    #[inline]
    fn as_id(&self) -> IdRef<'_, K> {
        self.borrowed()
    }

    fn to_id(&self) -> Id<K> {
        self.clone()
    }
}

impl<K> AsId<K> for IdRef<'_, K> {
    #[inline]
    fn as_id(&self) -> IdRef<'_, K> {
        *self
    }
}

impl<K, T: AsId<K> + ?Sized> AsId<K> for &T {
    #[inline]
    fn as_id(&self) -> IdRef<'_, K> {
        (**self).as_id()
    }

    fn to_id(&self) -> Id<K> {
        (**self).to_id()
    }
}

// Upper case first, so that letters with two lower-case forms (σ and ς) meet.
fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase)
}

fn ascii_folded(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().map(|byte| byte.to_ascii_lowercase())
}

// FNV-1a, because the hash must be `const` and the same on every platform.
const HASH_START: u64 = 0xcbf2_9ce4_8422_2325;

const fn hash_step(hash: u64, character: u32) -> u64 {
    (hash ^ character as u64).wrapping_mul(0x0100_0000_01b3)
}

// Tables index by the low bits, which FNV mixes worst. The top bit keeps clear of `UNHASHED`.
const fn hash_end(hash: u64) -> u64 {
    let hash = (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash ^ (hash >> 32)) | 1 << 63
}

fn compare(a: &str, b: &str) -> Ordering {
    match a.is_ascii() && b.is_ascii() {
        true => ascii_folded(a).cmp(ascii_folded(b)),
        false => folded(a).cmp(folded(b)),
    }
}

impl<K> PartialEq for IdRef<'_, K> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.text, other.text);
        self.hash == other.hash && (std::ptr::eq(a, b) || a == b || compare(a, b).is_eq())
    }
}

impl<K> Eq for IdRef<'_, K> {}

impl<K> Clone for IdRef<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for IdRef<'_, K> {}

impl<K> fmt::Debug for IdRef<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl<K, T: AsId<K> + ?Sized> PartialEq<T> for Id<K> {
    #[inline]
    fn eq(&self, other: &T) -> bool {
        self.borrowed() == other.as_id()
    }
}

impl<K> Eq for Id<K> {}

impl<K> Ord for Id<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        compare(self.as_str(), other.as_str())
    }
}

impl<K> PartialOrd for Id<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K> Hash for Id<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.borrowed().hash);
    }
}

impl<K> Clone for Id<K> {
    fn clone(&self) -> Self {
        self.cast()
    }
}

impl<K> Default for Id<K> {
    fn default() -> Self {
        Self::from_static("")
    }
}

impl<K> fmt::Debug for Id<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl<K> fmt::Display for Id<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl<K> AsRef<str> for Id<K> {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl<K> From<&str> for Id<K> {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl<K> From<String> for Id<K> {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl<K> From<&Id<K>> for Id<K> {
    fn from(id: &Id<K>) -> Self {
        id.clone()
    }
}

impl<K> From<Id<K>> for String {
    fn from(id: Id<K>) -> Self {
        id.as_str().into()
    }
}

#[cfg(feature = "serde")]
impl<K> serde::Serialize for Id<K> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

#[cfg(feature = "serde")]
impl<'de, K> serde::Deserialize<'de> for Id<K> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}
