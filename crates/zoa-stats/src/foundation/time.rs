use std::fmt;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};
use std::time::Duration;

use crate::amount::Plain;

/// A moment on a game's clock, or the span between two, as a whole number of 1/705,600,000 s.
///
/// A millisecond is exact, and so is a frame at 30, 50, 60, 64, 120, 144 or 240 Hz. Arithmetic
/// saturates at [`ZERO`](Self::ZERO) and [`FOREVER`](Self::FOREVER).
///
/// ```
/// use zoa_stats::Time;
///
/// assert_eq!(Time::frame(144) * 144, Time::from_secs(1));
/// assert_eq!(Time::try_from_secs(0.35), Ok(Time::from_millis(350)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Time(u64);

const SECOND: u64 = Time::UNITS_PER_SECOND;

impl Time {
    /// The units in one second.
    pub const UNITS_PER_SECOND: u64 = 705_600_000;
    /// No time, or the start of a clock.
    pub const ZERO: Self = Self(0);
    /// The shortest duration or period that a definition may give.
    pub const MILLISECOND: Self = Self::from_millis(1);
    /// The longest time that a definition may give: 100 years.
    pub const LIMIT: Self = Self::from_secs(100 * 31_557_600);
    /// Longer than any time. No clock reaches it, and taking time off it leaves it whole.
    pub const FOREVER: Self = Self(u64::MAX);

    /// A count of the smallest units.
    pub const fn from_units(units: u64) -> Self {
        Self(units)
    }

    /// Whole seconds.
    pub const fn from_secs(seconds: u64) -> Self {
        Self(seconds.saturating_mul(SECOND))
    }

    /// Whole milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(SECOND / 1000))
    }

    /// The length of one frame at this rate, to the nearest unit.
    pub const fn frame(per_second: u32) -> Self {
        match per_second as u64 {
            0 => Self::FOREVER,
            rate => Self((SECOND + rate / 2) / rate),
        }
    }

    /// Seconds, to the nearest unit.
    ///
    /// # Errors
    /// If they are not a number from 0 to [`LIMIT`](Self::LIMIT).
    pub fn try_from_secs(seconds: f64) -> Result<Self, InvalidTime> {
        match (0.0..=Self::LIMIT.as_secs()).contains(&seconds) {
            true => Ok(Self::saturating_from_secs(seconds)),
            false => Err(InvalidTime(seconds)),
        }
    }

    /// Seconds that are already validated, to the nearest unit. Below 0 and NaN give no time.
    pub fn saturating_from_secs(seconds: f64) -> Self {
        // Apart, so that the fraction keeps its precision beside a large whole part.
        Self::from_secs(seconds as u64) + Self((seconds.fract() * SECOND as f64).round() as u64)
    }

    /// The count of the smallest units.
    pub const fn as_units(self) -> u64 {
        self.0
    }

    /// In seconds. [`FOREVER`](Self::FOREVER) is infinity.
    #[inline]
    pub fn as_secs(self) -> f64 {
        if self == Self::FOREVER { f64::INFINITY } else { self.0 as f64 / SECOND as f64 }
    }

    /// Itself, unless it is [`FOREVER`](Self::FOREVER).
    #[inline]
    pub fn finite(self) -> Option<Self> {
        (self != Self::FOREVER).then_some(self)
    }

    /// The moment that lies `span` after this one, or [`FOREVER`](Self::FOREVER) without a span.
    #[must_use]
    #[inline]
    pub fn after(self, span: Option<Self>) -> Self {
        span.map_or(Self::FOREVER, |span| self + span)
    }

    /// Multiplied by `factor`, to the nearest unit. A factor of 0 or less gives no time.
    #[must_use]
    #[inline]
    pub fn scaled(self, factor: f64) -> Self {
        if factor == 1.0 || (self == Self::FOREVER && factor > 0.0) {
            return self;
        }
        Self((self.0 as f64 * factor).round() as u64)
    }

    /// How long this much work takes at `rate`, to the nearest unit. At 0 or less it never ends.
    #[must_use]
    #[inline]
    pub fn at_rate(self, rate: f64) -> Self {
        if rate == 1.0 || self == Self::ZERO || self == Self::FOREVER {
            self
        } else if rate > 0.0 {
            Self((self.0 as f64 / rate).round() as u64)
        } else {
            Self::FOREVER
        }
    }

    /// The part of `whole` that this is, from 0 to 1. All of no time is 1.
    pub fn fraction_of(self, whole: Self) -> f64 {
        if self >= whole { 1.0 } else { self.0 as f64 / whole.0 as f64 }
    }
}

impl Add for Time {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        if self == Self::FOREVER { self } else { Self(self.0.saturating_sub(other.0)) }
    }
}

impl SubAssign for Time {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<u64> for Time {
    type Output = Self;

    #[inline]
    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Self {
        let part = (u64::from(duration.subsec_nanos()) * SECOND + 500_000_000) / 1_000_000_000;
        Self::from_secs(duration.as_secs()) + Self(part)
    }
}

impl From<Time> for Duration {
    fn from(time: Time) -> Self {
        let nanos = (time.0 % SECOND * 1_000_000_000 + SECOND / 2) / SECOND;
        time.finite().map_or(Self::MAX, |_| Self::new(time.0 / SECOND, nanos as u32))
    }
}

/// Shows seconds, such as `0.35 s`, to the millisecond unless a precision asks for more.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A refusal must not say that it has 0 s left.
        let decimals = if *self < Self::MILLISECOND { 9 } else { 3 };
        match self.finite() {
            Some(_) => {
                write!(f, "{:.*} s", f.precision().unwrap_or(decimals), Plain(self.as_secs()))
            }
            None => f.write_str("forever"),
        }
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:.9}")
    }
}

/// Seconds that are not a number from 0 to 100 years.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct InvalidTime(pub f64);

impl fmt::Display for InvalidTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a time must be from 0 seconds to 100 years, not {}", Plain(self.0))
    }
}

impl std::error::Error for InvalidTime {}
