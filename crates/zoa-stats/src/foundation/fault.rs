//! What is wrong with a definition, and where.
//!
//! A failed build lists all its [`Fault`]s, and not just the first.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;
use std::ops::Range;

use crate::amount::Plain;
use crate::{Id, IdKind, IdMap, Time};

/// The most stacks, charges or repeats that content may ask for.
pub const MAX_COUNT: u32 = 1_000_000;
/// The longest chain of definitions that each lead to the next.
pub const MAX_CHAIN: usize = 64;

/// One step of the way from a table to a value inside it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum PathStep {
    /// A key of a table.
    Key(String),
    /// A position in a list, from 0.
    Index(usize),
}

/// Whether a fault stops a definition from being built.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// It does.
    Error,
    /// It works, but probably not as meant.
    Warning,
}

/// One thing that is wrong with a definition.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// Whether it stops the build.
    pub severity: Severity,
    /// Where it is, by the keys that a file would use.
    pub path: Vec<PathStep>,
    /// What is wrong, and what would be right.
    pub message: String,
    /// The kind and the text of an id that names nothing, so that a tool can suggest a near one.
    pub undefined: Option<(&'static str, String)>,
    /// The name of a warning's kind, such as `scale-by-zero`. An error has none.
    pub code: Option<&'static str>,
    /// The other keys and ids that it was judged by. If one of those could not be read, this fault
    /// may only follow from that.
    pub rests_on: Vec<String>,
    /// If the value there is a formula or a tooltip: the bytes of its text that are at fault.
    pub within: Option<Range<usize>>,
}

impl Fault {
    /// The path as text, such as `abilities.dash.costs[0].amount`.
    pub fn place(&self) -> String {
        let mut place = String::new();
        for step in &self.path {
            match step {
                PathStep::Key(key) if place.is_empty() => place += key,
                PathStep::Key(key) => place += &format!(".{key}"),
                PathStep::Index(index) => place += &format!("[{index}]"),
            }
        }
        place
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.message)
    }
}

/// Every fault of something that could not be built. At least one is an error.
#[derive(Clone, PartialEq)]
pub struct Faults(Vec<Fault>);

impl Faults {
    /// Runs a review, and gives its warnings if it found no error.
    ///
    /// # Errors
    /// All that it found, if any of it is an error.
    #[doc(hidden)]
    pub fn collect(review: impl FnOnce(&Review<'_>)) -> Result<Vec<Fault>, Self> {
        let found = RefCell::default();
        review(&Review { place: None, rests_on: &[], found: &found });
        let found = found.into_inner();
        match found.iter().any(|fault| fault.severity == Severity::Error) {
            true => Err(Self(found)),
            false => Ok(found),
        }
    }
}

impl std::ops::Deref for Faults {
    type Target = [Fault];

    fn deref(&self) -> &[Fault] {
        &self.0
    }
}

impl From<Faults> for Vec<Fault> {
    fn from(faults: Faults) -> Self {
        faults.0
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.0.iter().map(|fault| match fault.severity {
            Severity::Error => fault.to_string(),
            Severity::Warning => format!("warning: {fault}"),
        });
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

/// The same as `Display`, because `?` in `main` shows this.
impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Fault {}

impl std::error::Error for Faults {}

#[derive(Debug, Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// A place inside a definition, at which faults can be recorded.
#[derive(Debug, Clone, Copy)]
#[doc(hidden)]
pub struct Review<'a> {
    // A chain of borrows, so that a sound definition allocates no paths.
    place: Option<(&'a Review<'a>, Step<'a>)>,
    rests_on: &'a [&'a str],
    found: &'a RefCell<Vec<Fault>>,
}

impl Review<'_> {
    /// Whether an id of this kind has been found to name nothing, at any place.
    pub fn has_undefined<K: IdKind>(&self) -> bool {
        self.found
            .borrow()
            .iter()
            .any(|fault| fault.undefined.as_ref().is_some_and(|it| it.0 == K::NAME))
    }

    /// The place under `key`.
    #[must_use]
    pub fn key<'a>(&'a self, key: &'a (impl AsRef<str> + ?Sized)) -> Review<'a> {
        Review { place: Some((self, Step::Key(key.as_ref()))), ..*self }
    }

    /// The place at `index` of a list.
    #[must_use]
    pub fn index(&self, index: usize) -> Review<'_> {
        Review { place: Some((self, Step::Index(index))), ..*self }
    }

    /// The same place, for faults that are judged by these other keys or ids too.
    #[must_use]
    pub fn resting_on<'a>(&'a self, names: &'a [&'a str]) -> Review<'a> {
        Review { rests_on: names, ..*self }
    }

    /// Reviews each item of the list under `key`.
    pub fn each<T>(&self, key: &str, list: &[T], mut review: impl FnMut(&Review<'_>, &T)) {
        for (index, item) in list.iter().enumerate() {
            review(&self.key(key).index(index), item);
        }
    }

    /// Records an error here.
    pub fn error(&self, message: impl Into<String>) {
        self.found.borrow_mut().push(self.fault(message.into()));
    }

    /// Records a warning here. Content silences it by its `code`, so a released code never changes.
    pub fn warn(&self, code: &'static str, message: impl Into<String>) {
        let fault = self.fault(message.into());
        self.found.borrow_mut().push(Fault {
            severity: Severity::Warning,
            code: Some(code),
            ..fault
        });
    }

    /// Records that `id` names nothing. An empty one is left to [`id`](Self::id).
    pub fn undefined<K: IdKind>(&self, id: &Id<K>) {
        if !id.is_empty() {
            let mut fault = self.fault(format!("there is no {} `{id}`", K::NAME));
            fault.undefined = Some((K::NAME, id.to_string()));
            self.found.borrow_mut().push(fault);
        }
    }

    /// Requires an id to have text, and to be known.
    pub fn known<K: IdKind>(&self, id: &Id<K>, is_known: bool) {
        self.id(id);
        if !is_known {
            self.undefined(id);
        }
    }

    /// Requires an id to have text.
    pub fn id<K: IdKind>(&self, id: &Id<K>) {
        if id.is_empty() {
            self.error(format!("the {}'s id is empty: give it one", K::NAME));
        }
    }

    /// Requires the ids of definitions to have text, and to differ.
    pub fn distinct<'i, K: IdKind>(&self, ids: impl IntoIterator<Item = &'i Id<K>>) {
        let mut seen = HashSet::new();
        for id in ids {
            self.key(id).id(id);
            if !seen.insert(id) {
                self.key(id).error(format!("this {} is defined twice: keep one", K::NAME));
            }
        }
    }

    /// Requires the items of the list at this place to differ.
    pub fn no_repeats<T: Eq + Hash>(&self, items: impl IntoIterator<Item = T>) {
        let mut seen = HashSet::new();
        if let Some(index) = items.into_iter().position(|item| !seen.insert(item)) {
            self.index(index).error("is listed twice: keep one");
        }
    }

    /// Requires a finite number.
    pub fn finite(&self, number: f64) {
        self.require(number.is_finite(), "a finite number", number);
    }

    /// Requires a table's ids to have text, and its numbers to be finite.
    pub fn amounts<K: IdKind>(&self, amounts: &IdMap<K, f64>) {
        for (id, amount) in amounts {
            self.key(id).id(id);
            self.key(id).finite(*amount);
        }
    }

    /// Requires a finite number that is not negative.
    pub fn not_negative(&self, number: f64) {
        self.require(number.is_finite() && number >= 0.0, "a finite number from 0 up", number);
    }

    /// Requires a count from `least` to [`MAX_COUNT`].
    pub fn count(&self, count: u32, least: u32) {
        if !(least..=MAX_COUNT).contains(&count) {
            self.error(format!("must be from {least} to the limit of 1,000,000, not {count}"));
        }
    }

    /// Requires seconds from `least` to [`Time::LIMIT`].
    pub fn seconds(&self, seconds: f64, least: Time) {
        if seconds > Time::LIMIT.as_secs() {
            self.require(false, "within the limit of 100 years, in seconds", seconds);
        } else if !Time::try_from_secs(seconds).is_ok_and(|time| time >= least) {
            self.require(false, &format!("at least {} seconds", least.as_secs()), seconds);
        }
    }

    /// Records that `number` must be `what`, unless it `holds`.
    pub fn require(&self, holds: bool, what: &str, number: f64) {
        if !holds {
            self.error(format!("must be {what}, not {:.12}", Plain(number)));
        }
    }

    /// Records a fault that was made earlier, by [`fault`](Self::fault).
    pub fn record(&self, fault: Fault) {
        self.found.borrow_mut().push(fault);
    }

    /// An error at this place, which is not recorded yet.
    pub fn fault(&self, message: String) -> Fault {
        let places = std::iter::successors(self.place, |(parent, _)| parent.place);
        let mut path: Vec<_> = places
            .map(|(_, step)| match step {
                Step::Key(key) => PathStep::Key(key.into()),
                Step::Index(index) => PathStep::Index(index),
            })
            .collect();
        path.reverse();
        let rests_on = self.rests_on.iter().map(|name| (*name).to_owned()).collect();
        Fault {
            severity: Severity::Error,
            path,
            message,
            undefined: None,
            code: None,
            rests_on,
            within: None,
        }
    }
}

/// Measures chains of definitions that lead to one another, as through `from` or `overflow`.
///
/// `links` lists where each definition leads. The result is each one's depth: 0 if it leads nowhere.
/// `fault` gets the position and a message for each cycle, and for each chain longer than `limit`.
#[doc(hidden)]
pub fn chain_depths<'a>(
    links: &[Vec<usize>],
    limit: usize,
    name: impl Fn(usize) -> &'a str,
    mut fault: impl FnMut(usize, String),
) -> Vec<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        New,
        Open(usize),
        Done,
    }
    let mut marks = vec![Mark::New; links.len()];
    let mut depths = vec![0_usize; links.len()];
    // An explicit stack, because a faulty chain may be far deeper than the call stack.
    let mut stack = Vec::new();
    for root in 0..links.len() {
        if marks[root] == Mark::New {
            marks[root] = Mark::Open(0);
            stack.push((root, links[root].iter()));
        }
        while let Some((node, rest)) = stack.last_mut() {
            let node = *node;
            match rest.next().map(|&next| (next, marks[next])) {
                Some((next, Mark::New)) => {
                    marks[next] = Mark::Open(stack.len());
                    stack.push((next, links[next].iter()));
                }
                Some((_, Mark::Open(start))) => {
                    let round = stack[start..].iter().take(MAX_CHAIN).map(|(node, _)| name(*node));
                    let round = round.collect::<Vec<_>>().join(" -> ");
                    let way = match stack.len() - start {
                        ..=MAX_CHAIN => format!("{} -> {round}", name(node)),
                        _ => format!("{} -> {round} -> ...", name(node)),
                    };
                    fault(node, format!("leads back to itself ({way}): break the cycle"));
                }
                Some((_, Mark::Done)) => {}
                None => {
                    let done = links[node].iter().filter(|&&next| marks[next] == Mark::Done);
                    depths[node] = done.map(|&next| depths[next] + 1).max().unwrap_or(0);
                    if depths[node].checked_sub(1) == Some(limit) {
                        fault(
                            node,
                            format!("starts a chain past the limit of {limit}: shorten it"),
                        );
                    }
                    marks[node] = Mark::Done;
                    stack.pop();
                }
            }
        }
    }
    depths
}

impl IntoIterator for Faults {
    type Item = Fault;
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Faults {
    type Item = &'a Fault;
    type IntoIter = std::slice::Iter<'a, Fault>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
