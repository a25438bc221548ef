//! Dates and times of day.

use std::time::Duration;

use jiff::civil::{Date, date};

use super::{Calculator, Value, flag};
use crate::decimal::Calendar;
use crate::hp41::fault::{Fault, Message};
use crate::hp41::functions::Outcome;
use crate::hp41::number::Number;

fn beyond_calendar() -> Fault {
    Message::OutOfRange.because("dates run from 1582 to 4320")
}

impl Calculator {
    fn calendar(&self) -> Calendar {
        Calendar {
            is_day_first: self.flags.get(flag::DAY_FIRST),
            last_day: const { date(4320, 9, 10) },
        }
    }

    fn date_in(&self, value: Value) -> Result<Date, Fault> {
        let found = self.calendar().read(value.number()?);
        found.ok_or_else(|| {
            Message::DataError.because(format!("{} is no date from 1582 to 4320", value.in_full()))
        })
    }

    pub fn recall_time(&mut self, now: Duration) -> Outcome {
        self.recall(Number::time_of_day(now))
    }

    pub fn recall_date(&mut self, now: Duration) -> Outcome {
        let today: Number = self.calendar().today(now).ok_or_else(beyond_calendar)?;
        self.recall(today)
    }

    pub fn add_days(&mut self) -> Outcome {
        self.replace_x_and_y(
            self.calendar()
                .add_days(self.date_in(self.y())?, self.x().number()?)
                .ok_or_else(beyond_calendar)?,
        )
    }

    pub fn days_between(&mut self) -> Outcome {
        self.replace_x_and_y(Number::days_between(self.date_in(self.y())?, self.date_in(self.x())?))
    }

    pub fn weekday(&mut self) -> Outcome {
        self.replace_x(Number::from(i64::from(
            self.date_in(self.x())?.weekday().to_sunday_zero_offset(),
        )))
    }

    /// X as two digits and six more, and how many pairs of those the display setting asks for.
    fn pairs_shown(&self) -> Result<([usize; 3], u8), Fault> {
        let fields = self.x().number()?.fields(2, 4);
        if fields[0] >= 100 {
            return Err(Message::DataError.because("a date or a time is under 100"));
        }
        Ok((fields, self.flags.format().1.div_ceil(2)))
    }

    pub fn alpha_date(&mut self) -> Outcome {
        let ([first, second, year], pairs) = self.pairs_shown()?;
        let mark = if self.flags.get(flag::DAY_FIRST) { '.' } else { '/' };
        let text = match pairs {
            0 => format!("{first:02}"),
            1 => format!("{first:02}{mark}{second:02}"),
            2 => format!("{first:02}{mark}{second:02}{mark}{:02}", year % 100),
            _ => format!("{first:02}{mark}{second:02}{mark}{year:04}"),
        };
        self.with(|calculator| calculator.alpha.append(text.as_bytes()))
    }

    /// A negative hour is after noon.
    pub fn alpha_time(&mut self, has_24_hours: bool) -> Outcome {
        let ([hour, minute, rest], pairs) = self.pairs_shown()?;
        let hour = if self.x().number()?.is_negative() && (1..12).contains(&hour) {
            hour + 12
        } else {
            hour
        };
        let (hours, half) = match hour {
            ..24 if !has_24_hours => {
                (format!("{:2}", (hour + 11) % 12 + 1), if hour < 12 { " AM" } else { " PM" })
            }
            _ => (format!("{hour:02}"), ""),
        };
        let parts = [
            hours,
            format!(":{minute:02}"),
            format!(":{:02}", rest / 100),
            format!(".{:02}", rest % 100),
        ];
        let text = parts.into_iter().take(usize::from(pairs) + 1).collect::<String>() + half;
        self.with(|calculator| calculator.alpha.append(text.as_bytes()))
    }
}
