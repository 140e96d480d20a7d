mod text;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

pub(super) use text::TextRef;
use text::{Text, full_hash, quick_hash};

/// What an [`Id`] names. Each kind is a marker type, so two kinds of id cannot be mixed up.
pub trait IdKind: 'static {
    /// What messages call it, such as `"stat"`.
    const NAME: &'static str;
}

/// A name. Outer spaces and letter case make no difference to it, but it displays as it was written.
///
/// ```
/// use zoa_stats::StatId;
///
/// const RECOIL: StatId = StatId::from_static("Recoil");
/// assert_eq!(RECOIL, StatId::new(" recoil "));
/// assert_eq!(RECOIL.as_str(), "Recoil");
/// ```
///
/// One of up to 16 bytes lies inside the value, so that cloning and comparing it touch no other memory.
pub struct Id<K> {
    text: Text,
    kind: PhantomData<fn() -> K>,
}

impl<K> Id<K> {
    /// Makes an id from any text.
    pub fn new(text: &str) -> Self {
        IdRef::new(text).to_owned()
    }

    /// Makes an id for a `const`. One that is not plain ASCII works too, but is folded at each use.
    pub const fn from_static(text: &'static str) -> Self {
        Self { text: Text::constant(text), kind: PhantomData }
    }

    /// The id as it was spelled.
    pub fn as_str(&self) -> &str {
        self.text.as_str()
    }

    /// Whether it has no text. Definitions refuse such an id.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.text.borrowed().is_empty()
    }

    /// The same text as an id of another kind.
    #[inline(always)]
    pub fn cast<Other>(&self) -> Id<Other> {
        Id { text: self.text.clone(), kind: PhantomData }
    }

    #[inline]
    pub(crate) fn quick_hash(&self) -> u32 {
        self.text.hash()
    }

    /// If not, the two may still be equal: long, or spelled differently.
    #[inline(always)]
    pub(crate) fn is_short_copy_of(&self, other: IdRef<'_, K>) -> bool {
        self.text.is_short_copy_of(other.text)
    }

    /// `hash` is that of the text.
    #[inline(always)]
    pub(super) fn has_text(&self, text: TextRef<'_>, hash: u32) -> bool {
        self.text.is_same(text, hash)
    }

    #[inline(always)]
    fn borrowed(&self) -> IdRef<'_, K> {
        let (text, hash) = self.text.borrowed_with_hash();
        IdRef { text, hash, kind: PhantomData }
    }
}

/// A borrowed [`Id`], which lets a lookup take a string without allocating.
pub struct IdRef<'a, K> {
    text: TextRef<'a>,
    hash: u32,
    kind: PhantomData<fn() -> K>,
}

impl<'a, K> IdRef<'a, K> {
    fn new(text: &'a str) -> Self {
        let text = text.trim();
        Self { text: TextRef::new(text), hash: quick_hash(text), kind: PhantomData }
    }

    /// The id as it was spelled.
    pub fn as_str(self) -> &'a str {
        self.text.as_str()
    }

    #[inline(always)]
    pub(super) fn text(self) -> TextRef<'a> {
        self.text
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    /// The same text as an id of another kind.
    #[inline]
    pub fn cast<Other>(self) -> IdRef<'a, Other> {
        IdRef { text: self.text, hash: self.hash, kind: PhantomData }
    }

    /// A hash that equal ids share on every platform, such as for seeding a generator.
    pub fn stable_hash(self) -> u64 {
        full_hash(self.as_str())
    }

    /// A part of that hash, which costs nothing to read. Ids that differ may share it.
    #[doc(hidden)]
    #[inline]
    pub fn quick_hash(self) -> u32 {
        self.hash
    }

    fn to_owned(self) -> Id<K> {
        let text = Text::new(self.as_str(), self.hash);
        Id { text, kind: PhantomData }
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
    #[inline(always)]
    fn as_id(&self) -> IdRef<'_, K> {
        self.borrowed()
    }

    #[inline]
    fn to_id(&self) -> Id<K> {
        self.clone()
    }
}

impl<K> AsId<K> for IdRef<'_, K> {
    #[inline(always)]
    fn as_id(&self) -> IdRef<'_, K> {
        *self
    }
}

impl<K, T: AsId<K> + ?Sized> AsId<K> for &T {
    #[inline(always)]
    fn as_id(&self) -> IdRef<'_, K> {
        (**self).as_id()
    }

    fn to_id(&self) -> Id<K> {
        (**self).to_id()
    }
}

impl<K> PartialEq for IdRef<'_, K> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.text.is_same(other.text)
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
        self.as_str().fmt(f)
    }
}

impl<K, T: AsId<K> + ?Sized> PartialEq<T> for Id<K> {
    #[inline(always)]
    fn eq(&self, other: &T) -> bool {
        let other = other.as_id();
        self.has_text(other.text, other.hash)
    }
}

impl<K> Eq for Id<K> {}

impl<K> Ord for Id<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.text.borrowed().compare(other.text.borrowed())
    }
}

impl<K> PartialOrd for Id<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K> Hash for Id<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.borrowed().hash);
    }
}

impl<K> Clone for Id<K> {
    #[inline(always)]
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

impl<K> std::str::FromStr for Id<K> {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self::new(text))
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
    #[inline]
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
