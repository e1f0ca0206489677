//! What can be made to go wrong in a run, and how `--fault` spells it.

use miette::{Result, bail, miette};
use spm_base::stations::station_named;
use spm_base::units::parse_duration;
use spm_engine::{Image, StationId, StationSet};

const FORMS: &str = "the forms are partition:A11,A12@60s+90s, crash:A11@60s+30s, late:A13@5m, \
corrupt:A12@90s, clock:A14@60s=+400ms, deaf:A11@60s+30s, mute:A11@60s+30s, cut:A11,A12@60s+30s, \
wipe:A11@60s+30s, truncate:A11@60s+30s, stray:A12@90s, nogps:A11@60s+5m and drift:A11@0s=+50ppm";

/// One kind of trouble.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    /// No frame of a station in the first set reaches one in the second, nor the other way round
    /// if the flag is set.
    Cut(StationSet, StationSet, bool),
    /// The computer is off. Its store survives.
    Crash(StationId),
    /// The computer is off, and comes back with an empty store.
    Wipe(StationId),
    /// The computer is off, and comes back with a store that lacks its last 20 s.
    Truncate(StationId),
    /// The node's next frame has a right tag, and says something made up.
    Stray(StationId),
    /// One bit of a lasting field of the node's settled world flips.
    Corrupt(StationId),
    /// The GPS receiver's time is out by this many microseconds.
    Clock(StationId, i64),
    /// The GPS receiver gives no time.
    NoGps(StationId),
    /// The computer's own clock gains this many parts in a million.
    Drift(StationId, i64),
}

/// Trouble that lasts from one time to another, in microseconds from tick zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    /// What goes wrong.
    pub trouble: Trouble,
    /// When it begins.
    pub from_us: i64,
    /// When it ends, or `i64::MAX` for never.
    pub until_us: i64,
}

impl Fault {
    /// Whether the trouble is there at `now_us`.
    pub fn is_active(&self, now_us: i64) -> bool {
        (self.from_us..self.until_us).contains(&now_us)
    }

    /// Whether a computer that is off at `now_us` will be back.
    pub(super) fn returns_after(&self, now_us: i64) -> bool {
        matches!(
            self.trouble,
            Trouble::Crash(_) | Trouble::Wipe(_) | Trouble::Truncate(_)
        ) && self.from_us < now_us
            && (now_us..i64::MAX).contains(&self.until_us)
    }

    /// It in words, with the names of `image`'s stations.
    pub fn describe(&self, image: &Image<'_>) -> String {
        let name = |station| image.station_name(station);
        let names = |set: StationSet| {
            let stations = set
                .iter()
                .take_while(|station| station.0 < image.exercise().station_count);
            stations.map(name).collect::<Vec<_>>().join(", ")
        };
        let what = match self.trouble {
            Trouble::Cut(from, to, true) => format!(
                "[{}] and [{}] cannot hear each other",
                names(from),
                names(to)
            ),
            Trouble::Cut(from, to, false) => {
                format!("[{}] cannot hear [{}]", names(to), names(from))
            }
            Trouble::Crash(station) => format!("{} is off", name(station)),
            Trouble::Wipe(station) => format!("{} is off and loses its store", name(station)),
            Trouble::Truncate(station) => {
                format!("{} is off and loses the end of its store", name(station))
            }
            Trouble::Stray(station) => format!("{} sends a stray frame", name(station)),
            Trouble::Corrupt(station) => format!("a bit flips in {}", name(station)),
            Trouble::Clock(station, error_us) => {
                format!("{}'s GPS is out by {} ms", name(station), error_us / 1000)
            }
            Trouble::NoGps(station) => format!("{} has no GPS", name(station)),
            Trouble::Drift(station, ppm) => format!("{}'s clock gains {ppm} ppm", name(station)),
        };
        let time = |us: i64| {
            if us == i64::MIN || us == i64::MAX {
                String::new()
            } else {
                format!("{:.1}", us as f64 / 1e6)
            }
        };
        format!(
            "{:>7} .. {:<7} {what}",
            time(self.from_us),
            time(self.until_us)
        )
    }

    /// Reads one `--fault`, whose names are those of `image`'s stations.
    pub fn parse(spec: &str, image: &Image<'_>) -> Result<Self> {
        parse(spec, image).map_err(|cause| miette!(help = FORMS, "--fault {spec}: {cause}"))
    }
}

fn parse(spec: &str, image: &Image<'_>) -> Result<Fault> {
    let (kind, rest) = spec
        .split_once(':')
        .ok_or_else(|| miette!("it has no `:` after the kind"))?;
    let (names, rest) = rest
        .split_once('@')
        .ok_or_else(|| miette!("it has no `@` before the time"))?;
    let (times, amount) = rest
        .split_once('=')
        .map_or((rest, None), |(times, amount)| (times, Some(amount)));
    let (from, length) = times
        .split_once('+')
        .map_or((times, None), |(from, length)| (from, Some(length)));
    let stations: Vec<StationId> = names
        .split(',')
        .map(|name| station_named(image, name.trim()))
        .collect::<Result<_>>()?;
    let named: StationSet = stations.iter().copied().collect();
    let others = StationSet(!named.0);
    let one = || match stations[..] {
        [station] => Ok(station),
        _ => Err(miette!("`{kind}` takes one name")),
    };
    let signed = || {
        let amount = amount
            .ok_or_else(|| miette!("`{kind}` needs an amount after `=`"))?
            .trim();
        Result::<_>::Ok(
            amount
                .strip_prefix('-')
                .map_or((1, amount.trim_start_matches('+')), |size| (-1, size)),
        )
    };
    let trouble = match kind {
        "partition" => Trouble::Cut(named, others, true),
        "mute" => Trouble::Cut(named, others, false),
        "deaf" => Trouble::Cut(others, named, false),
        "cut" if stations.len() < 2 => {
            bail!("`cut` takes the names of two or more that cannot hear each other")
        }
        "cut" => Trouble::Cut(named, named, true),
        "crash" | "late" => Trouble::Crash(one()?),
        "wipe" => Trouble::Wipe(one()?),
        "truncate" => Trouble::Truncate(one()?),
        "stray" => Trouble::Stray(one()?),
        "corrupt" => Trouble::Corrupt(one()?),
        "nogps" => Trouble::NoGps(one()?),
        "clock" => Trouble::Clock(one()?, signed()?.0 * micros(signed()?.1)?),
        "drift" => Trouble::Drift(one()?, signed()?.0 * parts_per_million(signed()?.1)?),
        _ => bail!("there is no kind `{kind}`"),
    };
    if amount.is_some() && !matches!(kind, "clock" | "drift") {
        bail!("`{kind}` takes no amount");
    }
    if length.is_some() && matches!(kind, "late" | "corrupt" | "stray") {
        bail!("`{kind}` takes no length");
    }
    let from_us = micros(from)?;
    let until_us = length
        .map(micros)
        .transpose()?
        .map_or(i64::MAX, |length_us| from_us + length_us);
    Ok(match kind {
        "late" => Fault {
            trouble,
            from_us: i64::MIN,
            until_us: from_us,
        },
        _ => Fault {
            trouble,
            from_us,
            until_us,
        },
    })
}

fn micros(text: &str) -> Result<i64> {
    let seconds = parse_duration(text)
        .map_err(|cause| miette!("{cause}"))?
        .as_secs_f64();
    if !(0.0..1e8).contains(&seconds) {
        bail!("{text} is not a time within a run");
    }
    Ok((seconds * 1e6).round() as i64)
}

fn parts_per_million(text: &str) -> Result<i64> {
    let parts = text
        .strip_suffix("ppm")
        .and_then(|number| number.trim().parse().ok());
    parts
        .filter(|parts| (0..=10_000).contains(parts))
        .ok_or_else(|| miette!("{text} is not a drift of up to 10000ppm"))
}
