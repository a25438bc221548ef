//! Dates and times: the host's clock as a civil date, and a calculator's dates as MM.DDYYYY or
//! DD.MMYYYY and times of day as HH.MMSShh.

use std::time::Duration;

use jiff::Span;
use jiff::civil::{Date, DateTime, date};

use crate::decimal::{Decimal, Precision};

/// The first day of the Gregorian calendar.
const FIRST_DAY: Date = date(1582, 10, 15);
const SECONDS_A_DAY: i64 = 24 * 60 * 60;

/// The date and time of a reading of the host's clock.
pub fn civil(now: Duration) -> DateTime {
    date(1970, 1, 1).at(0, 0, 0, 0).saturating_add(now)
}

/// A calculator's date format, and the range of its dates.
#[derive(Clone, Copy)]
pub struct Calendar {
    pub is_day_first: bool,
    pub last_day: Date,
}

impl Calendar {
    fn contains(self, day: Date) -> bool {
        (FIRST_DAY..=self.last_day).contains(&day)
    }

    /// The date that a number stands for, if it is one within the calendar.
    pub fn read<P: Precision>(self, x: Decimal<P>) -> Option<Date> {
        if x.is_negative() {
            return None;
        }
        let [first, second, year] = x.fields(2, 4);
        let (month, day) = if self.is_day_first { (second, first) } else { (first, second) };
        let date = Date::new(year as i16, month.try_into().ok()?, day.try_into().ok()?).ok()?;
        self.contains(date).then_some(date)
    }

    fn write<P: Precision>(self, day: Date) -> Option<Decimal<P>> {
        if !self.contains(day) {
            return None;
        }
        let (first, second) =
            if self.is_day_first { (day.day(), day.month()) } else { (day.month(), day.day()) };
        let digits =
            i64::from(first) * 1_000_000 + i64::from(second) * 10_000 + i64::from(day.year());
        Some(Decimal::scaled(digits, -6))
    }

    /// The day of a clock reading.
    pub fn today<P: Precision>(self, now: Duration) -> Option<Decimal<P>> {
        self.write(civil(now).date())
    }

    /// The date a whole number of days after `start`, if that is within the calendar.
    pub fn add_days<P: Precision>(self, start: Date, days: Decimal<P>) -> Option<Decimal<P>> {
        let span = Span::new().try_days(i64::try_from(days.whole()).ok()?).ok()?;
        self.write(start.checked_add(if days.is_negative() { span.negate() } else { span }).ok()?)
    }
}

impl<P: Precision> Decimal<P> {
    pub fn days_between(from: Date, to: Date) -> Self {
        Self::from(to.duration_since(from).as_secs() / SECONDS_A_DAY)
    }

    /// The time of day of a clock reading.
    pub fn time_of_day(now: Duration) -> Self {
        let time = civil(now);
        let digits = i64::from(time.hour()) * 1_000_000
            + i64::from(time.minute()) * 10_000
            + i64::from(time.second()) * 100
            + i64::from(time.millisecond() / 10);
        Self::scaled(digits, -6)
    }
}
