//! What triggers and objectives wait for.

use spm_base::order::Names;
use spm_base::units::{TIME, point, ticks};
use spm_engine::image::{Deed, Happening, Mark, Section, Side, Watch, Who};
use spm_engine::{EntityId, EventKind, Tick};

use super::control::Nameable;
use super::document::{Table, Value};
use super::routes::read_point;
use super::writer::{Writer, append};

/// A condition has one of the first few of these, and the others qualify it.
const KEYS: &[&str] = &[
    "time", "crossed", "entered", "losses", "did", "suffered", "after", "all", "any", "not", "who",
    "count", "target", "within", "of",
];
const KINDS: &[&str] = KEYS.split_at(10).0;
const DEEDS: &[(&str, EventKind)] = &[
    ("fire", EventKind::Fire),
    ("hit", EventKind::Hit),
    ("kill", EventKind::Kill),
    ("report", EventKind::Report),
    ("call-for-fire", EventKind::CallForFire),
    ("smoke", EventKind::Smoke),
    ("signal", EventKind::Signal),
    ("mount", EventKind::Mount),
    ("dismount", EventKind::Dismount),
    ("find-obstacle", EventKind::Obstacle),
    ("breach", EventKind::Lane),
];
/// The first of those can be done to someone.
const HARMS: usize = 3;

/// The tables that conditions are made of.
#[derive(Default)]
pub struct Conditions {
    rows: Vec<Watch>,
    marks: Vec<Mark>,
    /// How many parts the condition that is being read has so far.
    parts: usize,
}

impl Conditions {
    pub fn write(&self, writer: &mut Writer) -> miette::Result<()> {
        if !self.rows.is_empty() || !self.marks.is_empty() {
            writer.encoded(Section::Conditions, &self.rows)?;
            writer.encoded(Section::Marks, &self.marks)?;
        }
        Ok(())
    }

    /// Reads a whole condition.
    pub fn read(&mut self, value: &Value, cast: &Nameable<'_>) -> Option<Watch> {
        self.parts = 0;
        self.part(value, cast)
    }

    fn part(&mut self, value: &Value, cast: &Nameable<'_>) -> Option<Watch> {
        let table = value.table(KEYS)?;
        self.parts += 1 + usize::from(table.get("within").is_some());
        let cause = format!("a condition has at most {} parts", Watch::MOST_PARTS);
        value.require(self.parts <= usize::from(Watch::MOST_PARTS), cause)?;
        let kinds: Vec<_> = table
            .iter()
            .filter(|(key, _)| KINDS.contains(key))
            .collect();
        let [(kind, detail)] = kinds[..] else {
            return value.fail(format!(
                "this needs exactly one of `{}`",
                KINDS.join("`, `")
            ));
        };
        let allowed: &[&str] = match kind {
            "crossed" | "entered" | "losses" => &["who", "count"],
            "did" => &["who", "target"],
            "suffered" => &["who"],
            _ => &[],
        };
        for key in ["who", "count", "target"]
            .into_iter()
            .filter(|it| !allowed.contains(it))
        {
            value.require(
                table.get(key).is_none(),
                format!("`{kind}` takes no `{key}`"),
            )?;
        }
        let watch = match kind {
            "time" => Watch::Time(Tick(read_ticks(detail)?)),
            "after" => {
                value.require(table.get("within").is_none(), "`after` takes no `within`")?;
                return Some(Watch::Marked(
                    self.first_held(table, cast)?,
                    read_ticks(detail)?,
                ));
            }
            "not" => Watch::Not(self.row(detail, cast)?),
            "all" | "any" => {
                detail.require(!detail.items().is_empty(), "expected a list of conditions")?;
                let parts: Option<_> = detail
                    .items()
                    .iter()
                    .map(|it| self.part(it, cast))
                    .collect();
                let rows = append(&mut self.rows, parts?, "conditions", value)?;
                if kind == "all" {
                    Watch::All(rows)
                } else {
                    Watch::Any(rows)
                }
            }
            "did" | "suffered" => {
                let happening = read_happening(table, kind, detail, cast)?;
                Watch::Marked(self.mark(Mark::Latest(happening), value)?, 0)
            }
            _ => read_count(table, kind, detail, cast)?,
        };
        let Some(within) = table.get("within") else {
            return value
                .require(
                    table.get("of").is_none(),
                    "`of` goes with `within` or `after`",
                )
                .map(|()| watch);
        };
        let row = append(&mut self.rows, vec![watch], "conditions", value)?.first;
        Some(Watch::Within(
            row,
            self.first_held(table, cast)?,
            read_ticks(within)?,
        ))
    }

    fn row(&mut self, value: &Value, cast: &Nameable<'_>) -> Option<u16> {
        let watch = self.part(value, cast)?;
        let known = self.rows.iter().position(|it| *it == watch);
        known
            .map(|it| it as u16)
            .or_else(|| Some(append(&mut self.rows, vec![watch], "conditions", value)?.first))
    }

    /// The mark of when the table's `of` first held.
    fn first_held(&mut self, table: Table<'_>, cast: &Nameable<'_>) -> Option<u8> {
        let of = table.need("of")?;
        let row = self.row(of, cast)?;
        self.mark(Mark::First(row), of)
    }

    fn mark(&mut self, mark: Mark, value: &Value) -> Option<u8> {
        if !self.marks.contains(&mark) {
            let cause = format!(
                "a scenario has at most {} different uses of `did`, `suffered` and `of`",
                Mark::MOST
            );
            value.require(self.marks.len() < Mark::MOST, cause)?;
            self.marks.push(mark);
        }
        self.marks
            .iter()
            .position(|it| *it == mark)
            .map(|it| it as u8)
    }
}

fn read_ticks(value: &Value) -> Option<u32> {
    value.quantity(&TIME, 0.0..=1.6e6).map(ticks)
}

fn read_happening(
    table: Table<'_>,
    key: &str,
    deed: &Value,
    cast: &Nameable<'_>,
) -> Option<Happening> {
    let who = Some(read_who(table.need("who")?, cast)?);
    if key == "suffered" {
        return Some(Happening {
            kind: deed.choice("harm", &DEEDS[..HARMS])?,
            source: None,
            target: who,
        });
    }
    let kind = deed.choice("deed", DEEDS)?;
    let target = match table.get("target") {
        Some(target)
            if matches!(
                kind,
                EventKind::CallForFire
                    | EventKind::Smoke
                    | EventKind::Signal
                    | EventKind::Obstacle
                    | EventKind::Lane
            ) =>
        {
            return target.fail("this deed has no target");
        }
        Some(target) => Some(read_who(target, cast)?),
        None => None,
    };
    Some(Happening {
        kind,
        source: who,
        target,
    })
}

fn read_count(table: Table<'_>, kind: &str, detail: &Value, cast: &Nameable<'_>) -> Option<Watch> {
    let value = table.value;
    let who = table.need("who").and_then(|who| read_who(who, cast));
    let (deed, count) = match (kind, detail.items()) {
        ("entered", _) => (Deed::Entered(cast.areas.id(detail)?), table.get("count")),
        ("crossed", [from, to]) => {
            let line = [point(read_point(from)?), point(read_point(to)?)];
            detail.require(line[0] != line[1], "the line's ends are the same point")?;
            (Deed::Crossed(line), table.get("count"))
        }
        ("crossed", _) => return detail.fail("expected a line: [[east, north], [east, north]]"),
        _ => {
            value.require(table.get("count").is_none(), "`losses` is itself the count")?;
            (Deed::Lost, Some(detail))
        }
    };
    let who = who?;
    let sides = &cast.sides[who.first.index()..][..who.count.into()];
    let size = sides
        .iter()
        .filter(|&&side| who.side.is_none_or(|wanted| wanted == side))
        .count() as u16;
    value.require(size > 0, "`who` names nobody in this scenario")?;
    match count {
        None => Some(Watch::Count(1, who, deed)),
        Some(count) if count.as_text().is_some() => {
            Some(Watch::Share(read_share(count)?, who, deed))
        }
        Some(count) => Some(Watch::Count(count.whole(1..=size)?, who, deed)),
    }
}

/// In millionths. It is rounded down, so that an exact share such as one of four reaches it.
fn read_share(value: &Value) -> Option<u32> {
    let share = spm_base::units::parse_share(value.text()?);
    let share = share.map_or_else(|cause| value.fail(cause), Some)?;
    Some(libm::floor(share * f64::from(Watch::WHOLE) + 1e-3) as u32)
}

fn read_who(value: &Value, cast: &Nameable<'_>) -> Option<Who> {
    let (
        name,
        Names {
            entities, units, ..
        },
    ) = (value.text()?, &cast.names);
    let range = |first: usize, count: usize| Who {
        first: EntityId(first as u16),
        count: count as u16,
        side: None,
    };
    let sides = [Side::Blue, Side::Red, Side::Neutral];
    if let Some(unit) = units.iter().position(|known| known == name) {
        let members = cast.units[unit].members;
        Some(range(members.first.into(), members.count.into()))
    } else if let Some(entity) = entities.iter().position(|known| known == name) {
        Some(range(entity, 1))
    } else if let Some(side) = sides.into_iter().find(|side| side.name() == name) {
        Some(Who {
            side: Some(side),
            ..range(0, entities.len())
        })
    } else if name == "live" {
        Some(range(0, cast.stations.live_count))
    } else {
        let words = sides.map(Side::name).into_iter().chain(["live"]);
        value.unknown(
            "side, unit or entity",
            words.chain(units.iter().chain(entities).map(String::as_str)),
        )
    }
}
