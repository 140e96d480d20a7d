use std::ops::Range;

use maud::{Markup, html};

use crate::ui::number;

/// From 0 to `most`, laid over a stretch of the drawing.
pub(super) struct Axis {
    pub(super) most: f64,
    pub(super) over: Range<f64>,
}

impl Axis {
    /// To a tenth, which keeps a drawing short.
    pub(super) fn at(&self, value: f64) -> f64 {
        let part = if self.most > 0.0 { (value / self.most).clamp(0.0, 1.0) } else { 0.0 };
        ((self.over.start + part * (self.over.end - self.over.start)) * 10.0).round() / 10.0
    }

    /// At most about so many round values.
    pub(super) fn ticks(&self, count: u8) -> impl Iterator<Item = f64> {
        let step = round_step(self.most / f64::from(count));
        (0..=count)
            .map(move |index| f64::from(index) * step)
            .take_while(|value| *value <= self.most * (1.0 + 1e-9))
    }

    /// Upright lines, with their seconds below them.
    pub(super) fn seconds(&self, top: f64, bottom: f64) -> Markup {
        html! {
            @for tick in self.ticks(((self.over.end - self.over.start) / 60.0) as u8) {
                line.grid x1=(self.at(tick)) x2=(self.at(tick)) y1=(top) y2=(bottom) {}
                text.minor.middle x=(self.at(tick)) y=(bottom + 13.0) { (number(tick)) " s" }
            }
        }
    }
}

/// The first of 1, 2, 5, 10 and so on, from a billionth up, that is not below `least`.
pub(crate) fn round_step(least: f64) -> f64 {
    let tens = std::iter::successors(Some(1.0_f64), |ten| Some(ten * 10.0)).take(300);
    tens.flat_map(|ten| [1.0, 2.0, 5.0].map(|it| it * ten / 1e9))
        .find(|step| *step >= least)
        .unwrap_or(least)
}

/// At most so many letters, for where a style cannot cut a text short.
pub(crate) fn clipped(text: &str, letters: usize) -> String {
    match text.chars().count() > letters {
        true => text.chars().take(letters - 1).chain(['…']).collect(),
        false => text.into(),
    }
}

pub(super) fn points(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    let mut points: Vec<_> = points.into_iter().map(|(x, y)| format!("{x},{y}")).collect();
    points.dedup();
    points.join(" ")
}
