//! One fight over the values of `--vary`: a row for each, or a grid for two keys.

use unicode_width::UnicodeWidthStr;
use zoa_sim::{ActorReport, Estimate};
use zoa_world::stats::amount::max;

use super::Played;
use super::report::{NAME_WIDTH, WIDTH, say_heading};
use super::vary::{Grid, label};
use crate::estimates::{amount, number, percent, share};
use crate::failure::Outcome;
use crate::output::{DIM, bar, plain, say, say_table, shortened, wrapped};

/// `cells` are the first of the grid's, in order. There is at least one.
pub(super) fn print(cells: &[Played], grid: &Grid<'_>) -> Outcome {
    let first = &cells[0];
    say_heading(&first.name, first)?;
    say("")?;
    let actors = &first.report.actors;
    let named = first.weights.as_ref().map(|it| it.actor.as_str()).or(first.overrides[0].actor());
    let position = actors.iter().position(|actor| named.is_some_and(|name| actor.name == name));
    let with_plan = actors.iter().position(|actor| actor.has_plan);
    // In a fight against a dummy nobody wins, and only damage tells.
    let view = match cells.iter().any(|cell| cell.report.draws.mean < 1.0) {
        true => View { subject: position.or(with_plan).unwrap_or(0), has_winners: true },
        false => {
            let subject = position.filter(|it| actors[*it].has_plan).or(with_plan);
            View { subject: subject.unwrap_or(0), has_winners: false }
        }
    };
    match grid.axes {
        [_, across] if first.weights.is_none() => view.say_grid(cells, grid, across.0.len())?,
        _ => view.say_rows(cells, grid)?,
    }
    say(format!(
        "{DIM}--csv and --json give every figure. With one value for each key, you get its report.{DIM:#}"
    ))
}

struct View {
    /// The actor whose side it takes: the one that is weighed, or that of the first key, or else the first with a plan.
    subject: usize,
    has_winners: bool,
}

impl View {
    fn actor<'a>(&self, cell: &'a Played) -> &'a ActorReport {
        &cell.report.actors[self.subject]
    }

    fn wins(&self, cell: &Played) -> Estimate {
        cell.report.wins_of(&self.actor(cell).team).unwrap_or_default()
    }

    fn dps(&self, cell: &Played) -> Estimate {
        self.actor(cell).dps.estimate
    }

    fn say_rows(&self, cells: &[Played], grid: &Grid<'_>) -> Outcome {
        let name = shortened(self.actor(&cells[0]).name.as_str(), NAME_WIDTH / 2 + 1);
        let mut heading: Vec<_> =
            grid.keys().map(|key| format!(">{}", shortened(key, 30))).collect();
        if self.has_winners {
            heading.extend([
                format!(">{name} wins"),
                String::new(),
                ">draws".into(),
                ">length".into(),
            ]);
        }
        heading.push(format!(">{name} dps"));
        if !self.has_winners {
            heading.push(String::new());
        }
        let weighed = cells[0].weights.iter().flat_map(|weights| &weights.stats);
        heading
            .extend(weighed.map(|it| format!(">per {}", shortened(it.stat.as_str(), NAME_WIDTH))));

        let most_dps =
            cells.iter().fold(f64::MIN_POSITIVE, |most, cell| max(most, self.dps(cell).mean));
        let row = |cell: &Played| {
            let mut row: Vec<_> =
                cell.overrides.iter().map(|it| shortened(&label(it), 30)).collect();
            if self.has_winners {
                let (wins, report) = (self.wins(cell), &cell.report);
                row.extend([share(wins), bar(wins.mean, 10)]);
                row.extend([percent(report.draws.mean), amount(report.length.estimate)]);
            }
            row.push(amount(self.dps(cell)));
            if !self.has_winners {
                row.push(bar(self.dps(cell).mean / most_dps, 30));
            }
            row.extend(cell.weights.iter().flat_map(|it| &it.stats).map(|it| amount(it.per_point)));
            // Ctrl+C may have come before its weights.
            row.resize(heading.len(), String::new());
            row
        };
        say_table(&heading.iter().map(String::as_str).collect::<Vec<_>>(), cells.iter().map(row))
    }

    fn say_grid(&self, cells: &[Played], grid: &Grid<'_>, columns: usize) -> Outcome {
        let (name, keys) = (&self.actor(&cells[0]).name, grid.keys().collect::<Vec<_>>());
        let figure = |cell| if self.has_winners { self.wins(cell) } else { self.dps(cell) };
        let text = |value| if self.has_winners { percent(value) } else { number(value) };
        let what = match self.has_winners {
            true => format!("How often {name}'s team wins"),
            false => format!("{name}'s damage per second"),
        };
        let margin =
            text(cells.iter().fold(0.0, |widest, cell| max(widest, figure(cell).margin())));
        let about = format!("{what}, within ± {margin}. Down: {}. Across: {}.", keys[0], keys[1]);
        say(wrapped(about.split(' '), WIDTH).join("\n"))?;

        let value = |cell: &Played, axis: usize| {
            plain(&shortened(&label(&cell.overrides[axis]), NAME_WIDTH))
        };
        let widest = |axis| cells.iter().map(|cell| value(cell, axis).width()).max().unwrap_or(0);
        let in_a_block = (WIDTH - widest(0)) / (widest(1).max(9) + 2);
        for from in (0..columns.min(cells.len())).step_by(in_a_block) {
            let block = from..(from + in_a_block).min(columns).min(cells.len());
            let titles: Vec<_> =
                cells[block.clone()].iter().map(|it| format!(">{}", value(it, 1))).collect();
            let heading: Vec<_> =
                [""].into_iter().chain(titles.iter().map(String::as_str)).collect();
            let rows = cells.chunks(columns).map(|row| {
                let at = |column| {
                    row.get(column).map(|cell| text(figure(cell).mean)).unwrap_or_default()
                };
                [value(&row[0], 0)].into_iter().chain(block.clone().map(at)).collect()
            });
            say("")?;
            say_table(&heading, rows)?;
        }
        say("")
    }
}
