//! A play as a combat log: time, who, what, how much.

use std::io::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;
use zoa_content::{Diagnostic, Entry, Play};
use zoa_workbench::words::log::{Names, Narrator, Said, Tone};
use zoa_world::stats::amount::Plain;
use zoa_world::{Actor, ActorId, Event, Term, Time};

use crate::failure::Outcome;
use crate::output::{BAD, BOLD, DIM, GOOD, NOTE, PLAIN, padded, plain, stdout};

/// Writes lines to standard output, each with its time and its actor.
pub(crate) struct Log {
    out: Box<dyn Write>,
    pub(crate) narrator: Narrator,
    /// Of the longest name.
    width: usize,
    /// Whether no event is left out as implied.
    every_event: bool,
}

impl Log {
    pub(crate) fn begin(title: &str, names: Names, every_event: bool) -> Outcome<Self> {
        let mut out = Box::new(stdout());
        writeln!(out, "{BOLD}{}{BOLD:#}\n", plain(title))?;
        let width = names.0.values().map(|name| plain(name).width()).max().unwrap_or(0);
        Ok(Self { out, narrator: Narrator::new(names), width, every_event })
    }

    pub(crate) fn heading(&mut self, text: &str) -> Outcome {
        Ok(writeln!(self.out, "{BOLD}{}{BOLD:#}", plain(text))?)
    }

    fn line(&mut self, at: Time, actor: ActorId, style: Style, text: &str) -> Outcome {
        let (at, who) =
            (at.as_secs(), padded(&plain(self.narrator.names.actor(actor)), self.width));
        Ok(writeln!(self.out, "{DIM}{at:>9.3}{DIM:#}  {who}  {style}{}{style:#}", plain(text))?)
    }

    pub(crate) fn event(&mut self, event: Event) -> Outcome {
        let Event { at, actor, kind, .. } = &event;
        match self.narrator.event(&event) {
            Said::Line(tone, text) => self.line(*at, *actor, style_of(tone), &text),
            Said::Working(terms) => self.working(terms),
            Said::WorkingAlone(text, terms) => {
                self.line(*at, *actor, DIM, text)?;
                self.working(terms)
            }
            Said::Implied if self.every_event => {
                self.line(*at, *actor, DIM, &format!("({} {})", kind.id(), kind.name()))
            }
            Said::Implied => Ok(()),
        }
    }

    fn working(&mut self, terms: &[Term]) -> Outcome {
        let width = self.width;
        for line in Term::lines(terms).join("\n").lines() {
            writeln!(self.out, "{:9}  {:width$}    {DIM}{}{DIM:#}", "", "", plain(line))?;
        }
        Ok(())
    }

    /// Ends with each actor's pools, items and conditions.
    pub(crate) fn end<'a>(
        mut self,
        heading: &str,
        actors: impl Iterator<Item = &'a Actor>,
    ) -> Outcome {
        writeln!(self.out)?;
        self.heading(heading)?;
        for actor in actors {
            let pools = actor
                .stats()
                .resources()
                .map(|(id, it)| format!("{id} {}/{}", number(it.value), number(it.max)));
            let conditions = actor
                .conditions()
                .iter()
                .map(|it| format!("{}{}", it.condition(), times(it.stacks())));
            let items = actor.equipment().iter().map(|(_, item)| item.id().to_string());
            let state = pools.chain(items).chain(conditions).collect::<Vec<_>>().join(", ");
            let name = padded(&plain(self.narrator.names.actor(actor.id())), self.width);
            writeln!(self.out, "{}", format!("  {name}  {}", plain(&state)).trim_end())?;
        }
        Ok(self.out.flush()?)
    }
}

/// Prints a whole play, and collects its failures. With `every_event`, none is left out as implied.
pub(crate) fn print(
    title: &str,
    play: &mut Play<'_>,
    every_event: bool,
    failures: &mut Vec<Diagnostic>,
) -> Outcome {
    let mut log = Log::begin(title, Names::of(play), every_event)?;
    for entry in play.by_ref() {
        match entry {
            Entry::Call { at, actor, action, refusal } => {
                if let Some((tone, text)) = log.narrator.call(actor, action, refusal.as_ref()) {
                    log.line(at, actor, style_of(tone), &text)?;
                }
            }
            Entry::Event(event) => log.event(event)?,
            Entry::Failure(failure) => {
                writeln!(log.out, "{BAD}{:>9}  {}{BAD:#}", "FAILED", plain(&failure.message()))?;
                failures.push(failure);
            }
            _ => {}
        }
    }
    log.end(&format!("After {}", play.world().now()), play.actors().map(|(_, actor)| actor))
}

fn number(amount: f64) -> String {
    format!("{:.2}", Plain(amount))
}

fn times(stacks: u32) -> String {
    if stacks > 1 { format!(" ×{stacks}") } else { String::new() }
}

fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Faint => DIM,
        Tone::Plain => PLAIN,
        Tone::Strong => BOLD,
        Tone::Note => NOTE,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
    }
}
