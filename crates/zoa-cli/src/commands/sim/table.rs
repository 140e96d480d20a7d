//! One fight over the values of `--vary`: a row for each, or a grid for two keys.

use unicode_width::UnicodeWidthStr;
use zoa_content::Grid;
use zoa_sim::{ActorReport, Estimate, Figure, Measure};
use zoa_workbench::words::estimates::{amount, number, percent};
use zoa_world::stats::amount::max;

use super::Played;
use super::report::{NAME_WIDTH, WIDTH, say_heading};
use crate::failure::Outcome;
use crate::output::{BOLD, DIM, NOTE, bar, plain, say, say_table, shortened, wrapped};

/// The titles of columns, and their cells.
type Columns = Vec<(String, Vec<String>)>;

/// `cells` are the first of the grid's, in order. There is at least one.
pub(super) fn print(cells: &[Played], grid: &Grid) -> Outcome {
    let first = &cells[0];
    say_heading(&first.name, first)?;
    // A count of 0 leaves an actor out of its cell.
    let fullest = cells.iter().map(|cell| &cell.report.actors).max_by_key(|actors| actors.len());
    let actors = fullest.unwrap_or(&first.report.actors);
    // In a fight against a dummy nobody wins, and only damage tells.
    let has_winners = cells.iter().any(|cell| cell.report.draws.mean < 1.0);
    match grid.axes() {
        [_, across] if first.weights.is_none() => {
            let view =
                GridView { cells, keys: grid.keys().collect(), columns: across.values().len() };
            view.say(actors, has_winners)?;
        }
        _ => say_rows(cells, grid, actors, has_winners)?,
    }
    if cells.len() > 1 && cells.iter().all(|cell| cell.report == first.report) {
        say(format!(
            "\n{NOTE}No value changed any figure: this fight may not depend on what is varied.{NOTE:#}"
        ))?;
    }
    say(format!(
        "\n{DIM}--csv and --json give every figure. With one value for each key, you get its report.{DIM:#}"
    ))
}

fn dps_of(actor: &ActorReport) -> Figure {
    Figure::Actor(actor.name.clone(), Measure::Dps)
}

fn dps_title(played: &Played) -> &'static str {
    if played.has_turns { "Damage per round" } else { "Damage per second" }
}

fn say_title(title: &str) -> Outcome {
    say(format!("\n{BOLD}{}{BOLD:#}", wrapped(title.split(' '), WIDTH).join("\n")))
}

fn widest_margin(cells: &[Played], figure: &Figure) -> f64 {
    cells.iter().fold(0.0, |widest, cell| max(widest, cell.report.get(figure).margin()))
}

fn say_rows(cells: &[Played], grid: &Grid, actors: &[ActorReport], has_winners: bool) -> Outcome {
    let column = |title: &str, text: &dyn Fn(&Played) -> String| {
        (format!(">{}", shortened(title, NAME_WIDTH)), cells.iter().map(text).collect::<Vec<_>>())
    };
    let of_key = |(axis, key): (usize, &str)| {
        let values = cells.iter().map(|cell| shortened(&cell.overrides[axis].label(), NAME_WIDTH));
        (format!(">{}", end_of(key)), values.collect())
    };
    let keys: Columns = grid.keys().enumerate().map(of_key).collect();

    if has_winners {
        let teams: indexmap::IndexSet<_> =
            cells.iter().flat_map(|it| &it.report.wins).map(|it| &it.0).collect();
        let mut columns = Columns::new();
        for (position, team) in teams.iter().enumerate() {
            let wins = |cell: &Played| cell.report.wins_of(*team).unwrap_or_default().mean;
            columns.push(column(team.as_str(), &|cell| percent(wins(cell))));
            if position == 0 {
                columns
                    .push((String::new(), cells.iter().map(|cell| bar(wins(cell), 16)).collect()));
            }
        }
        columns.push(column("(draws)", &|cell| percent(cell.report.draws.mean)));
        columns.push(column("length", &|cell| amount(cell.report.length.estimate)));
        let margins = teams.iter().map(|team| widest_margin(cells, &Figure::Wins((*team).clone())));
        say_title(&format!("Wins, within ± {}", percent(margins.fold(0.0, max))))?;
        say_in_blocks(&keys, columns)?;
    }

    let dps = |actor: &ActorReport| {
        let text = |cell: &Played| cell.report.actor(&actor.name).map(|it| amount(it.dps.estimate));
        column(actor.name.as_str(), &|cell| text(cell).unwrap_or_default())
    };
    let deals =
        |actor: &&ActorReport| cells.iter().any(|it| it.report.get(&dps_of(actor)).mean > 0.0);
    let columns: Columns = actors.iter().filter(deals).map(dps).collect();
    if !columns.is_empty() {
        say_title(dps_title(&cells[0]))?;
        say_in_blocks(&keys, columns)?;
    }

    let Some(weights) = &cells[0].weights else { return Ok(()) };
    let columns = weights.stats.iter().enumerate().map(|(position, weight)| {
        let text =
            |cell: &Played| cell.weights.as_ref().map(|it| amount(it.stats[position].per_point));
        column(weight.stat.as_str(), &|cell| text(cell).unwrap_or_default())
    });
    say_title(&format!(
        "{} that one point of a stat adds for {}",
        dps_title(&cells[0]),
        weights.actor
    ))?;
    say_in_blocks(&keys, columns.collect())
}

/// A long key loses its start, since its end says what is varied.
fn end_of(key: &str) -> String {
    let mut ends = key.char_indices().map(|(start, _)| &key[start..]);
    match ends.find(|end| end.width() < 32) {
        Some(end) if end.len() < key.len() => format!("…{end}"),
        _ => key.into(),
    }
}

/// Prints as many tables as it takes to stay within the width, each with the `first` columns.
fn say_in_blocks(first: &Columns, mut rest: Columns) -> Outcome {
    let width = |(title, cells): &(String, Vec<String>)| {
        2 + cells.iter().chain([title]).map(|text| plain(text).width()).max().unwrap_or(0)
    };
    while !rest.is_empty() {
        let mut used: usize = first.iter().map(width).sum();
        let fitting = rest.iter().take_while(|column| {
            used += width(column);
            used <= WIDTH
        });
        let block: Columns = rest.drain(..fitting.count().max(1)).collect();
        let all: Vec<_> = first.iter().chain(&block).collect();
        let heading: Vec<_> = all.iter().map(|(title, _)| title.as_str()).collect();
        // Ctrl+C may have cut the last row short.
        let row = |number| {
            all.iter().map(|(_, cells)| cells.get(number).cloned().unwrap_or_default()).collect()
        };
        say_table(&heading, (0..all[0].1.len()).map(row))?;
        if !rest.is_empty() {
            say("")?;
        }
    }
    Ok(())
}

struct GridView<'a> {
    cells: &'a [Played],
    /// Down, and across.
    keys: Vec<&'a str>,
    columns: usize,
}

impl GridView<'_> {
    /// It takes the side of the first key's actor, or else of the first actor with a plan.
    fn say(&self, actors: &[ActorReport], has_winners: bool) -> Outcome {
        let named = self.cells[0].overrides[0].actor();
        let is_named = |actor: &&ActorReport| named.is_some_and(|name| actor.name == name);
        let named = actors.iter().find(is_named).filter(|actor| has_winners || actor.has_plan);
        let subject = named.or(actors.iter().find(|actor| actor.has_plan)).unwrap_or(&actors[0]);

        let about = format!("Down: {}. Across: {}.", self.keys[0], self.keys[1]);
        say(wrapped(about.split(' '), WIDTH).join("\n"))?;
        if !has_winners {
            return self.say_figure(
                &format!("{} of {}", dps_title(&self.cells[0]), subject.name),
                &dps_of(subject),
            );
        }
        self.say_figure(&format!("Wins of {}", subject.team), &Figure::Wins(subject.team.clone()))?;
        // Or a cell with no wins would read as the other side's.
        if self.cells.iter().any(|cell| cell.report.draws.mean > 0.0) {
            self.say_figure("Draws", &Figure::Draws)?;
        }
        Ok(())
    }

    fn say_figure(&self, title: &str, figure: &Figure) -> Outcome {
        let text = if figure.is_share() { percent } else { number };
        say_title(&format!("{title}, within ± {}", text(widest_margin(self.cells, figure))))?;
        let value =
            |cell: &Played, axis: usize| shortened(&cell.overrides[axis].label(), NAME_WIDTH);
        let down = self.cells.iter().step_by(self.columns).map(|cell| value(cell, 0));
        let across = self.cells.iter().take(self.columns).enumerate().map(|(position, top)| {
            let column = self.cells[position..].iter().step_by(self.columns);
            let means =
                column.map(|cell| cell.report.get(figure)).map(|it: Estimate| text(it.mean));
            (format!(">{}", value(top, 1)), means.collect())
        });
        say_in_blocks(&vec![(String::new(), down.collect())], across.collect())
    }
}
