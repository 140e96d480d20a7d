use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use zoa_world::stats::Fault;

use crate::files::SourceFile;
use crate::node::path_below;
use crate::warning::{Allowed, Warning};

/// The most bytes of a line or a message that are shown. Generated content may be all one line, and
/// each of its faults would repeat it.
const MAX_SHOWN: usize = 2000;

/// A stretch of a file.
#[derive(Debug, Clone)]
pub(crate) struct Place {
    pub(crate) file: Arc<SourceFile>,
    pub(crate) span: Range<usize>,
}

impl Place {
    pub(crate) fn line(&self) -> usize {
        self.file.line_at(self.span.start).0
    }

    /// Only its first line, so that a whole table is not quoted for one fault.
    fn quote<'a>(&'a self, group: Group<'a>) -> Group<'a> {
        let (text, name) = (&self.file.text, &self.file.name);
        let (number, line_start) = self.file.line_at(self.span.start);
        let is_far = self.span.start - line_start > MAX_SHOWN / 2;
        let start =
            if is_far { text.floor_char_boundary(self.span.start - 40) } else { line_start };
        let end = text.floor_char_boundary(start + MAX_SHOWN);
        let line = text[start..end].lines().next().unwrap_or_default();
        let within = |offset: usize| line.floor_char_boundary(offset.saturating_sub(start));
        let underline =
            AnnotationKind::Primary.span(within(self.span.start)..within(self.span.end));
        let snippet = Snippet::source(line).line_start(number).annotation(underline);
        match is_far {
            // A snippet's own heading would count the column from the cut.
            true => group.element(Origin::path(name).line(number)).element(snippet),
            false => group.element(snippet.path(name)),
        }
    }
}

/// Keeps both ends, which say where and what.
fn shortened(text: String) -> String {
    if text.len() <= MAX_SHOWN {
        return text;
    }
    let [head, tail] =
        [MAX_SHOWN / 4, text.len() - MAX_SHOWN / 4].map(|at| text.floor_char_boundary(at));
    format!("{}...{}", &text[..head], &text[tail..])
}

/// One fault in content, or one failure of a scenario, with its place in a file.
///
/// It displays as a compiler's message does, with the text underlined. `{:#}` adds colour.
#[derive(Debug, Clone)]
pub struct Diagnostic(Box<Parts>);

#[derive(Debug, Clone)]
struct Parts {
    /// `None` for an error.
    warning: Option<Warning>,
    file: String,
    place: Option<Place>,
    /// Of a sheet, which has no text to underline.
    row: Option<usize>,
    message: String,
    /// The message without the keys that it starts with, if it starts with any.
    what: Option<String>,
    help: Option<String>,
    /// The bytes of a formula that it is about.
    within: Option<Range<usize>>,
    /// The kind and the id of what is named and not defined.
    undefined: Option<(&'static str, String)>,
    missing_file: Option<PathBuf>,
}

impl Diagnostic {
    pub(crate) fn at(place: Place, message: impl Into<String>) -> Self {
        let mut diagnostic = Self::of_file(place.file.name.clone(), message);
        diagnostic.0.place = Some(place);
        diagnostic
    }

    /// One about what lies under `name`, a dotted path of keys. At the top of a file that is empty.
    pub(crate) fn about(place: Place, name: &str, what: impl Into<String>) -> Self {
        let what = what.into();
        if name.is_empty() {
            return Self::at(place, what);
        }
        let mut diagnostic = Self::at(place, format!("{name}: {what}"));
        diagnostic.0.what = Some(shortened(what));
        diagnostic
    }

    /// An error about a whole file.
    #[doc(hidden)]
    pub fn of_file(file: String, message: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            warning: None,
            file,
            place: None,
            row: None,
            message: shortened(message.into()),
            what: None,
            help: None,
            within: None,
            undefined: None,
            missing_file: None,
        }))
    }

    #[cfg(feature = "sheets")]
    pub(crate) fn on_line(mut self, row: usize) -> Self {
        self.0.row = Some(row);
        self
    }

    #[cfg(feature = "sheets")]
    pub(crate) fn about_missing_file(mut self, path: PathBuf) -> Self {
        self.0.missing_file = Some(path);
        self
    }

    /// The sheet that it did not find, for a caller that can fetch that and try again.
    #[doc(hidden)]
    pub fn missing_file(&self) -> Option<&Path> {
        self.0.missing_file.as_deref()
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(shortened(help.into()));
        self
    }

    /// Makes it a warning of a kind, about something that `settings.allow` can name.
    pub(crate) fn into_warning(mut self, code: &'static str, subject: impl Into<String>) -> Self {
        self.0.warning = Some(Warning::new(code, subject.into()));
        self
    }

    /// Makes it a warning if the fault that it reports is one.
    pub(crate) fn with_severity_of(self, fault: &Fault) -> Self {
        match fault.code {
            Some(code) => self.into_warning(code, path_below("", &fault.path)),
            None => self,
        }
    }

    /// Keeps what an editor needs to point into a formula, and to offer what is missing.
    pub(crate) fn with_details_of(mut self, fault: &Fault) -> Self {
        self.0.within.clone_from(&fault.within);
        self.0.undefined.clone_from(&fault.undefined);
        self
    }

    #[cfg(feature = "editor")]
    pub(crate) fn within(&self) -> Option<Range<usize>> {
        self.0.within.clone()
    }

    #[cfg(feature = "editor")]
    pub(crate) fn undefined(&self) -> Option<&(&'static str, String)> {
        self.0.undefined.as_ref()
    }

    /// Whether it is a warning that the pack has silenced.
    pub(crate) fn is_allowed(&self, allowed: &Allowed) -> bool {
        self.0.warning.as_ref().is_some_and(|warning| allowed.covers(warning))
    }

    /// Whether it is an error, and not a warning.
    pub fn is_error(&self) -> bool {
        self.0.warning.is_none()
    }

    /// The name of a warning's kind, such as `scale-by-zero`. An error has none.
    pub fn code(&self) -> Option<&'static str> {
        self.0.warning.as_ref().map(|warning| warning.code)
    }

    /// What a warning is about, as `at` names it in `settings.allow`: a dotted path of keys, or the
    /// name of a sheet's file. An error has none.
    pub fn subject(&self) -> Option<&str> {
        self.0.warning.as_ref().map(|warning| warning.subject.as_str())
    }

    /// The name of its file.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// Its line, or its row in a sheet, from 1, unless it is about the whole file.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(Place::line).or(self.0.row)
    }

    /// What is wrong, and what to do, in one line.
    pub fn message(&self) -> String {
        self.with_remedy(&self.0.message)
    }

    /// The same, for a reader who can see where it is.
    #[cfg(feature = "editor")]
    pub(crate) fn message_in_place(&self) -> String {
        self.with_remedy(self.0.what.as_ref().unwrap_or(&self.0.message))
    }

    fn with_remedy(&self, text: &str) -> String {
        match &self.0.help {
            Some(help) => format!("{text}; {help}"),
            None => text.into(),
        }
    }

    /// What is wrong, without the remedy, which may name a line.
    #[cfg(feature = "editor")]
    pub(crate) fn headline(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn offset(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.span.start)
    }

    fn position(&self) -> (&str, Option<usize>) {
        (self.file(), self.offset().or(self.0.row))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts { file, place, message, help, .. } = &*self.0;
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut title = level.primary_title(message);
        if let Some(code) = self.code() {
            title = title.id(code);
        }
        let mut group = Group::with_title(title);
        group = match place {
            Some(place) => place.quote(group),
            None => group.element(Origin::path(file)),
        };
        group = group.elements(
            help.iter().map(|help| Level::HELP.message(help.replace(char::is_control, "\u{fffd}"))),
        );
        let renderer = if f.alternate() { Renderer::styled() } else { Renderer::plain() };
        f.write_str(&renderer.render(&[group]))
    }
}

/// Every fault of something that did not load, or every failure of a step, in the order of the files.
#[derive(Clone)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Sorts what was found, and gives the warnings if there is no error.
    pub(crate) fn verdict(found: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Self> {
        let found = Self::sorted(found);
        if found.iter().any(Diagnostic::is_error) { Err(found) } else { Ok(found.0) }
    }

    pub(crate) fn sorted(mut found: Vec<Diagnostic>) -> Self {
        found.sort_by(|a, b| a.position().cmp(&b.position()));
        Self(found)
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(found: I) -> Self {
        Self::sorted(found.into_iter().collect())
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n\n" })?;
            diagnostic.fmt(f)?;
        }
        Ok(())
    }
}

/// The same as `Display`, because `?` in `main` shows this.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostic {}

impl std::error::Error for Diagnostics {}

impl PartialEq for Diagnostic {
    fn eq(&self, other: &Self) -> bool {
        (self.position(), self.is_error(), self.message())
            == (other.position(), other.is_error(), other.message())
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
