//! Writing for people and for programs. Colour is dropped unless the stream is a terminal.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use unicode_width::UnicodeWidthStr;
use zoa_content::Diagnostic;

use crate::failure::Outcome;

pub(crate) const PLAIN: Style = Style::new();
pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const NOTE: Style = AnsiColor::Yellow.on_default();

/// Standard output, buffered: flush it, to learn of an error.
pub(crate) fn stdout() -> impl Write {
    BufWriter::new(AutoStream::auto(io::stdout()))
}

pub(crate) fn say(text: impl fmt::Display) -> Outcome {
    Ok(writeln!(anstream::stdout(), "{text}")?)
}

pub(crate) fn say_json(value: &impl serde::Serialize) -> Outcome {
    let mut out = BufWriter::new(io::stdout());
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

pub(crate) fn complain(text: impl fmt::Display) {
    // There is nowhere left to say that this failed.
    _ = writeln!(anstream::stderr(), "{text}");
}

pub(crate) fn show_diagnostics<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    diagnostics.into_iter().for_each(|diagnostic| complain(format!("{diagnostic:#}\n")));
}

/// Text from a pack, with nothing in it that a terminal would obey.
pub(crate) fn plain(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Text padded to a width on the screen.
pub(crate) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Prints rows under a heading. A heading that starts with `>` aligns its column to the right.
pub(crate) fn say_table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Outcome {
    let titles = heading.iter().map(|title| title.trim_start_matches('>').into()).collect();
    let rows = rows.into_iter().map(|row| row.iter().map(|cell| plain(cell)).collect());
    let rows: Vec<Vec<String>> = [titles].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let (widths, mut out): (Vec<_>, _) = ((0..heading.len()).map(width).collect(), stdout());
    for (index, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(&widths).zip(heading).map(|((cell, &width), title)| match title
            .starts_with('>')
        {
            true => format!("{cell:>width$}"),
            false => padded(cell, width),
        });
        let style = if index == 0 { BOLD } else { PLAIN };
        writeln!(out, "{style}{}{style:#}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(out.flush()?)
}

/// A bar on standard error, if that is a terminal. Quick work ends before it is first drawn.
pub(crate) struct Progress {
    bar: ProgressBar,
}

impl Progress {
    pub(crate) fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {eta}");
        let bar = ProgressBar::new(total)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar }
    }

    pub(crate) fn reach(&self, done: u64) {
        if self.bar.elapsed() > Duration::from_millis(300) {
            self.bar.set_position(done);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
