//! Writing for people and for programs. Colour is dropped unless the stream is a terminal.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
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

/// Text cut to a width on the screen.
pub(crate) fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut ends = text.char_indices().map(|(end, _)| end);
    let too_far = ends.find(|end| text[..*end].width() >= width - 1).unwrap_or(text.len());
    format!("{}…", &text[..too_far])
}

/// A share from 0 to 1, in eighths of a character. It is never empty for a share that is not.
pub(crate) fn bar(share: f64, width: usize) -> String {
    let eighths = (share.clamp(0.0, 1.0) * width as f64 * 8.0).round() as usize;
    let eighths = eighths.max(usize::from(share > 0.0));
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Joins pieces with spaces, into lines of at most `width`. A piece is never broken.
pub(crate) fn wrapped(
    pieces: impl IntoIterator<Item = impl AsRef<str>>,
    width: usize,
) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for piece in pieces {
        let piece = plain(piece.as_ref());
        match lines.last_mut().filter(|line| line.width() + 1 + piece.width() <= width) {
            Some(line) => *line += &format!(" {piece}"),
            None => lines.push(piece),
        }
    }
    lines
}

/// Prints rows under a heading. A heading that starts with `>` aligns its column to the right.
pub(crate) fn say_table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Outcome {
    say_indented_table("", heading, rows)
}

/// The same, with a margin. A heading whose titles are all empty is left out.
pub(crate) fn say_indented_table(
    margin: &str,
    heading: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Outcome {
    let titles =
        heading.iter().map(|title| plain(title.strip_prefix('>').unwrap_or(title))).collect();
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
        let line = cells.collect::<Vec<_>>().join("  ");
        if index > 0 || !line.trim().is_empty() {
            writeln!(out, "{margin}{style}{}{style:#}", line.trim_end())?;
        }
    }
    Ok(out.flush()?)
}

/// A bar on standard error, if that is a terminal. Quick work ends before it is first drawn.
pub(crate) struct Progress {
    bar: ProgressBar,
    /// What it counts, until it has said how long that will take.
    unannounced: Cell<Option<&'static str>>,
}

impl Progress {
    pub(crate) fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template(
            "{wide_bar} {human_pos}/{human_len} in {elapsed}, {eta} to go",
        );
        let bar = ProgressBar::new(total)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar, unannounced: Cell::new(None) }
    }

    /// A bar for the runs of one fight, to watch it with. It never stops the fight.
    pub(crate) fn of_runs(runs: u32) -> impl FnMut(u32) -> ControlFlow<()> {
        let progress = Self::new(runs.into()).announcing("runs");
        move |done| {
            progress.reach(done.into());
            ControlFlow::Continue(())
        }
    }

    /// Where no bar can be drawn, as in a log of CI, long work then says once how long it will take.
    pub(crate) fn announcing(self, things: &'static str) -> Self {
        self.unannounced.set(self.bar.is_hidden().then_some(things));
        self
    }

    /// Draws it from the start, for work of which one piece may take seconds.
    pub(crate) fn ticking(self) -> Self {
        self.bar.enable_steady_tick(Duration::from_millis(300));
        self
    }

    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub(crate) fn reach(&self, done: u64) {
        let (elapsed, total) = (self.bar.elapsed(), self.bar.length().unwrap_or(0));
        if elapsed > Duration::from_millis(300) {
            self.bar.set_position(done);
        }
        let left = elapsed.mul_f64(total.saturating_sub(done) as f64 / done.max(1) as f64);
        if elapsed > Duration::from_secs(2)
            && left > Duration::from_secs(5)
            && let Some(things) = self.unannounced.take()
        {
            let (total, left) = (HumanCount(total), HumanDuration(left));
            complain(format_args!("playing {total} {things}: about {left} to go"));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
