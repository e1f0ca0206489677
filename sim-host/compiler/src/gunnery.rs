//! `[gunnery]` and `[[engagement]]`: when targets are up, and how crews are scored on them.

use spm_base::sections::{Band, Engagement, Gunnery};
use spm_base::units::{TIME, ticks};
use spm_engine::image::{Exposure, Section};
use spm_engine::{EntityId, Tick, UnitId};

use super::control::Nameable;
use super::document::{Table, Value};
use super::writer::Writer;

const KEYS: &[&str] = &["exposure", "points", "pass", "penalty", "qualify"];
const ENGAGEMENT_KEYS: &[&str] = &[
    "name", "crew", "at", "targets", "exposure", "points", "pass",
];
/// It bounds the engine's work in a tick.
const MAX_TARGETS: usize = 1024;
const MAX_POINTS: u16 = 10_000;

/// What an engagement takes from `[gunnery]` unless it has its own.
#[derive(Clone, Default)]
struct Standard {
    exposure_ticks: Option<u32>,
    bands: Option<Vec<Band>>,
    pass_points: Option<u16>,
}

impl Standard {
    /// A value with a problem still counts as given, so that its lack is not a second problem.
    fn changed_by(self, table: Table<'_>) -> Self {
        let pass = |value: &Value| value.whole(0..=MAX_POINTS).unwrap_or(0);
        Self {
            exposure_ticks: (table.get("exposure").map(read_time)).or(self.exposure_ticks),
            bands: table.get("points").map(read_bands).or(self.bands),
            pass_points: table.get("pass").map(pass).or(self.pass_points),
        }
    }
}

/// What a range is made in.
pub struct RangeContext<'s> {
    pub cast: &'s Nameable<'s>,
    pub reserves: &'s [UnitId],
    pub end: Tick,
}

#[derive(Default)]
pub struct Range {
    exposures: Vec<Exposure>,
    table: Gunnery,
    /// When the last target of each engagement goes down.
    closes: Vec<Tick>,
}

impl Range {
    pub fn read(top: Table<'_>, setting: &RangeContext<'_>) -> Self {
        let (mut range, engagements) = (Self::default(), top.items("engagement"));
        let rules = top.get("gunnery").and_then(|value| value.table(KEYS));
        let standard = rules.map(|rules| Standard::default().changed_by(rules));
        let standard = standard.unwrap_or_default();
        for value in engagements {
            range.add_engagement(value, standard.clone(), setting);
        }
        if let Some(rules) = rules {
            let cause = "`[gunnery]` needs at least one `[[engagement]]`";
            rules.value.require(!engagements.is_empty(), cause);
            range.read_penalties(rules);
            let is_whole = range.table.engagements.len() == engagements.len();
            range.read_qualification(rules, is_whole, setting.cast);
        }
        range
    }

    pub fn write(&self, writer: &mut Writer) -> miette::Result<()> {
        if self.exposures.is_empty() {
            return Ok(());
        }
        writer.encoded(Section::Exposures, &self.exposures)?;
        writer.encoded(Section::Gunnery, &self.table)
    }

    fn read_penalties(&mut self, rules: Table<'_>) -> Option<()> {
        let table = rules.get("penalty")?.table(&["miss", "no_shoot"])?;
        let points = |key| table.or(key, 0, |value| value.whole(0..=MAX_POINTS));
        (self.table.miss_points, self.table.no_shoot_points) = (points("miss"), points("no_shoot"));
        Some(())
    }

    /// A standard that no crew could meet is a mistake, but it shows only in a whole table.
    fn read_qualification(
        &mut self,
        rules: Table<'_>,
        is_whole: bool,
        cast: &Nameable<'_>,
    ) -> Option<()> {
        let table = rules.get("qualify")?.table(&["engagements", "total"])?;
        let passes = table.get("engagements").and_then(|v| v.whole(0..=u16::MAX));
        let total = table.or("total", 0, |value| value.whole(0..=10_000_000));
        (self.table.qualifying_passes, self.table.qualifying_points) = (passes, total);
        for crew in self.table.crews().into_iter().filter(|_| is_whole) {
            let name = &cast.names.entities[usize::from(crew)];
            let best = self.table.fired_by(crew).map(Engagement::best_points);
            let best: Vec<u32> = best.map(u32::from).collect();
            let (count, most) = (best.len(), best.iter().sum::<u32>());
            if usize::from(passes.unwrap_or(0)) > count {
                let cause = format!("{name} has only {count} engagements");
                table.get("engagements")?.fail::<()>(cause);
            }
            if total > most {
                let cause = format!("{name} can score at most {most} points");
                table.get("total")?.fail::<()>(cause);
            }
        }
        Some(())
    }

    fn add_engagement(
        &mut self,
        value: &Value,
        standard: Standard,
        setting: &RangeContext<'_>,
    ) -> Option<()> {
        let table = value.table(ENGAGEMENT_KEYS)?;
        let standard = standard.changed_by(table);
        let name = table.need("name").and_then(Value::text);
        let crew = read_crew(table, setting.cast);
        let at = table.need("at");
        let opens = at.and_then(|at| at.quantity(&TIME, 0.1..=1.6e6)).map(ticks);
        let (list, first) = (table.need("targets")?, self.exposures.len());
        list.require(!list.items().is_empty(), "an engagement needs a target")?;
        let added = (list.items().iter())
            .map(|target| self.add_target(target, opens.unwrap_or(1), &standard, setting));
        let are_added = added.filter(Option::is_none).count() == 0;
        let bands = standard.bands.or_else(|| lacks(value, "points"));
        let pass_points = standard.pass_points.or_else(|| lacks(value, "pass"));
        let exposures = &self.exposures[first..];
        let engagement = Engagement {
            name: name?.to_owned(),
            crew: crew?,
            opens_tick: opens?,
            targets: exposures.iter().map(|it| it.target.0).collect(),
            bands: bands.filter(|bands| !bands.is_empty() && are_added)?,
            pass_points: pass_points?,
        };
        let closes = exposures.iter().map(|it| it.down).max()?;
        self.check(&engagement, closes, table, setting);
        self.table.engagements.push(engagement);
        self.closes.push(closes);
        Some(())
    }

    fn check(&self, new: &Engagement, closes: Tick, table: Table<'_>, setting: &RangeContext<'_>) {
        let (pass, best) = (new.pass_points, new.best_points());
        let cause =
            format!("this engagement takes {pass} points to pass, and gives at most {best}");
        let owner = table.get("pass").or(table.get("points"));
        owner.unwrap_or(table.value).require(pass <= best, cause);
        let (at, time_s) = (
            table.get("at").unwrap_or(table.value),
            spm_base::convert::seconds,
        );
        let cause = format!(
            "its last target is up until {} s, and the scenario's `duration` is {} s",
            time_s(closes),
            time_s(setting.end)
        );
        at.require(closes <= setting.end, cause);
        let mut earlier = self.table.engagements.iter().zip(&self.closes);
        if let Some((before, &until)) = earlier.rfind(|(it, _)| it.crew == new.crew)
            && new.opens_tick < until.0
        {
            at.fail_with::<()>(
                format!("the crew is in `{}` until {} s", before.name, time_s(until)),
                "A crew's engagements come in order of time, and do not overlap.",
            );
        }
    }

    /// `value` is a unit's name, or a table with its own times.
    fn add_target(
        &mut self,
        value: &Value,
        opens_tick: u32,
        standard: &Standard,
        setting: &RangeContext<'_>,
    ) -> Option<()> {
        let (mut named, mut up, mut exposure_ticks) = (value, opens_tick, standard.exposure_ticks);
        if value.is_table() {
            let table = value.table(&["unit", "after", "exposure"])?;
            up += ticks(table.quantity_or("after", 0.0, &TIME, 0.0..=3600.0));
            exposure_ticks = table.get("exposure").map(read_time).or(exposure_ticks);
            named = table.need("unit")?;
        }
        let (name, units) = (named.text()?, &setting.cast.names.units);
        let unit = units.iter().position(|known| known == name);
        let unit = unit.or_else(|| named.unknown("unit", units.iter().map(String::as_str)))?;
        named.require(
            !setting.reserves.contains(&UnitId(unit as u16)),
            "a target comes up by itself, so it cannot be in `reserves`",
        )?;
        let down = up + exposure_ticks.or_else(|| lacks(value, "exposure"))?;
        let members: Vec<EntityId> = setting.cast.units[unit].member_ids().collect();
        named.require(
            !self.exposures.iter().any(|it| members.contains(&it.target)),
            format!("`{name}` is a target already, and a target comes up only once"),
        )?;
        named.require(
            self.exposures.len() + members.len() <= MAX_TARGETS,
            format!("a scenario has at most {MAX_TARGETS} targets"),
        )?;
        let (up, down) = (Tick(up), Tick(down));
        let expose = |target| Exposure { target, up, down };
        self.exposures.extend(members.into_iter().map(expose));
        Some(())
    }
}

fn lacks<T>(value: &Value, key: &str) -> Option<T> {
    let help = "Give it in the engagement, or for all of them in `[gunnery]`.";
    value.fail_with(format!("`{key}` is missing"), help)
}

fn read_time(value: &Value) -> u32 {
    ticks(value.quantity(&TIME, 1.0..=3600.0).unwrap_or(1.0))
}

fn read_crew(table: Table<'_>, cast: &Nameable<'_>) -> Option<u16> {
    let live = &cast.names.entities[..cast.stations.live_count];
    let value = match live.len() {
        0 => return (table.value).fail("an engagement needs a `[[live]]` vehicle to fire it"),
        1 if table.get("crew").is_none() => return Some(0),
        _ => table.need("crew")?,
    };
    let name = value.text()?;
    let index = (0..).zip(live).find(|(_, known)| *known == name);
    let index = index.map(|(index, _)| index);
    index.or_else(|| value.unknown("live vehicle", live.iter().map(String::as_str)))
}

fn read_bands(list: &Value) -> Vec<Band> {
    list.require(!list.items().is_empty(), "`points` needs at least one row");
    let mut bands: Vec<Band> = Vec::new();
    for value in list.items() {
        let Some(band) = read_band(value) else {
            continue;
        };
        let follows =
            |last: &Band| band.within_ticks > last.within_ticks && band.points <= last.points;
        value.require(
            bands.last().is_none_or(follows),
            "each row allows more time than the one before, for no more points",
        );
        bands.push(band);
    }
    bands
}

fn read_band(value: &Value) -> Option<Band> {
    let table = value.table(&["within", "points"])?;
    let within = table.need("within").map(read_time);
    Some(Band {
        points: table.need("points")?.whole(0..=MAX_POINTS)?,
        within_ticks: within?,
    })
}
