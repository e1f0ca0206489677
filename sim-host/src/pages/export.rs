//! A recording's review data as CSV, DIS, CIGI or MSDL. It never runs the engine or decodes the image.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use spm_base::convert::to_place;
use spm_base::places::mgrs;
use spm_base::words::{DetailColumn, EventWords};
use spm_gateways::{cigi, dis, msdl};
use spm_geo::Plane;
use spm_recording::frozen::{Event, Member, Notice, Remark, Stage};
use spm_recording::{Layer, Pose, Recording};

use super::bookmarks::Texts;

/// What can be exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum What {
    /// The settled world: live vehicles at every tick, CGF platforms every second
    Tracks,
    /// The same, as this node showed it at the time
    Presented,
    /// The settled world's events, and this node's void shots and orders
    Events,
    /// The settled world as DIS, in a pcap file
    Dis,
    /// The settled world as CIGI 3.3 for an image generator, in a pcap file
    Cigi,
    /// The settled world at one time, as an MSDL scenario
    Msdl,
}

/// A way to give places on the Earth, in columns after the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Notation {
    /// lat_deg and lon_deg, on WGS 84
    Latlon,
    /// mgrs, to the metre
    Mgrs,
}

impl Notation {
    fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Latlon => &["lat_deg", "lon_deg"],
            Self::Mgrs => &["mgrs"],
        }
    }

    /// Cells are empty where the notation has no such place.
    fn cells(self, plane: &Plane, pose: &Pose) -> Vec<String> {
        let place = plane.to_place(pose.position_cm.map(|part| f64::from(part) / 100.0));
        let cells = place.and_then(|place| match self {
            Self::Latlon => Some(
                [place.latitude_deg, place.longitude_deg]
                    .map(|deg| format!("{deg:.7}"))
                    .into(),
            ),
            Self::Mgrs => Some(vec![mgrs::format(place)?]),
        });
        cells.unwrap_or_else(|| vec![String::new(); self.columns().len()])
    }
}

type CsvWriter<'w> = csv::Writer<&'w mut dyn Write>;

/// Writes the file, and gives how many datagrams or platforms it has, or rows below its header.
pub fn write(
    recording: &Recording,
    what: What,
    places: &[Notation],
    options: dis::Options,
    at: Option<Duration>,
    out: &mut dyn Write,
) -> io::Result<usize> {
    let roster = recording.roster().map_err(io::Error::other)?;
    match what {
        What::Tracks => as_csv(out, |it| {
            write_tracks(recording, Layer::Settled, &roster, places, it)
        }),
        What::Presented => as_csv(out, |it| {
            write_tracks(recording, Layer::Presented, &roster, places, it)
        }),
        What::Events => as_csv(out, |it| write_events(recording, &roster, it)),
        What::Cigi => cigi::export(recording, out),
        What::Dis => dis::export(recording, options, out),
        What::Msdl => msdl::export(recording, at, out),
    }
}

fn as_csv(
    out: &mut dyn Write,
    fill: impl FnOnce(&mut CsvWriter<'_>) -> io::Result<usize>,
) -> io::Result<usize> {
    let mut table = csv::Writer::from_writer(out);
    let rows = fill(&mut table)?;
    table.flush()?;
    Ok(rows)
}

/// What the user should know about gaps in this table.
pub fn warning(recording: &Recording, what: What) -> Option<String> {
    let warning = |notice: &Notice| {
        let cause = match (notice.kind.as_str(), what) {
            (Notice::OVERFLOW, What::Events | What::Dis | What::Cigi) => {
                "lost some events, which are missing here"
            }
            (Notice::FAULTY | Notice::DISPUTED, _) => {
                "differed from the keepers, so rows from shortly before then may be wrong"
            }
            _ => return None,
        };
        let (node, t_s) = (&recording.header().node, time(notice.tick));
        Some(format!(
            "at {t_s} s {node} {cause}; prefer another node's recording"
        ))
    };
    recording.notices().iter().find_map(warning)
}

fn write_tracks(
    recording: &Recording,
    layer: Layer,
    roster: &[Member],
    places: &[Notation],
    table: &mut CsvWriter<'_>,
) -> io::Result<usize> {
    let columns = "t_s,entity,east_m,north_m,heading_deg,turret_deg,side,state".split(',');
    let columns = columns.chain(places.iter().flat_map(|it| it.columns()).copied());
    table.write_record(columns.chain(["altitude_m"]))?;
    let dis = (!places.is_empty()).then(|| recording.dis()).transpose();
    let plane = dis
        .map_err(io::Error::other)?
        .map(|dis| Plane::new(to_place(dis.origin_nanodeg)));
    let mut rows = 0;
    for frame in recording.tracks(layer).map_err(io::Error::other)? {
        let frame = frame.map_err(io::Error::other)?;
        let t_s = time(frame.tick);
        for pose in &frame.poses {
            let member = member(roster, pose.entity)?;
            let [east, north] = pose.position_cm.map(hundredths);
            let [heading, turret] = [pose.heading, pose.turret].map(degrees);
            let [name, side] = [&member.name, &member.side].map(|text| inert(text));
            for cell in [
                &t_s,
                &name,
                &east,
                &north,
                &heading,
                &turret,
                &side,
                state(pose),
            ] {
                table.write_field(cell)?;
            }
            let added = plane
                .iter()
                .flat_map(|plane| places.iter().flat_map(|it| it.cells(plane, pose)));
            table.write_record(added.chain([hundredths(pose.altitude_dm.saturating_mul(10))]))?;
        }
        rows += frame.poses.len();
    }
    Ok(rows)
}

fn write_events(
    recording: &Recording,
    roster: &[Member],
    table: &mut CsvWriter<'_>,
) -> io::Result<usize> {
    let mut events = recording.remarked_events().map_err(io::Error::other)?;
    let (mut texts, settled): (_, Vec<_>) = (
        Texts::default(),
        events.iter().map(|it| it.0.clone()).collect(),
    );
    texts.add(
        &recording.header().node,
        recording.notices(),
        roster,
        &settled,
    );
    events.extend(unsealed(recording, roster));
    events.extend(sighted(recording)?.map(|event| (event, Remark::default())));
    events.sort_by_key(|(event, _)| event.tick);
    let name = |entity: Option<u16>| match entity {
        Some(entity) => member(roster, entity).map(|member| inert(&member.name)),
        None => Ok(String::new()),
    };
    table.write_record([
        "t_s", "kind", "entity", "target", "detail", "east_m", "north_m",
    ])?;
    let places = places_of(recording, events.iter().map(|it| &it.0))?;
    let plan = recording.plan().map_err(io::Error::other)?;
    for ((event, remark), place_cm) in events.iter().zip(places) {
        let (source, target) = (name(event.source)?, name(event.target)?);
        let detail = match EventWords::named(&event.kind).map(|words| words.column) {
            Some(DetailColumn::PlanName) => plan.name_of(event).map(inert).unwrap_or_default(),
            Some(DetailColumn::Remark) | None => inert(&remark.to_string()),
        };
        let detail = texts.of(event).map_or(detail, inert);
        let place_cm = remark
            .place_cm
            .map(|[east, north, _]| [east, north])
            .or(place_cm);
        let [east, north] = place_cm.map(|it| it.map(hundredths)).unwrap_or_default();
        table.write_record([
            time(event.tick),
            inert(&event.kind),
            source,
            target,
            detail,
            east,
            north,
        ])?;
    }
    Ok(events.len())
}

/// Where each of these happened, given in the order of their ticks: where the settled tracks last had
/// the platform that it was done to, or else the one that did it.
fn places_of<'e>(
    recording: &Recording,
    events: impl Iterator<Item = &'e Event>,
) -> io::Result<Vec<Option<[i32; 2]>>> {
    let frames = recording.tracks(Layer::Settled).map_err(io::Error::other)?;
    let (mut frames, mut last_cm, mut places) = (frames.peekable(), BTreeMap::new(), Vec::new());
    for event in events {
        while let Some(frame) =
            frames.next_if(|it| it.as_ref().map_or(true, |it| it.tick <= event.tick))
        {
            let poses = frame.map_err(io::Error::other)?.poses;
            last_cm.extend(poses.iter().map(|it| (it.entity, it.position_cm)));
        }
        let subject = match event.kind.as_str() {
            "fire" => event.source,
            // Whoever gave an order was no part of it.
            "order" | "void" => event.target,
            // Only its remark says where it fell, and a recording of 0.1.0 has none.
            "miss" => None,
            _ => event.target.or(event.source),
        };
        places.push(subject.and_then(|it| last_cm.get(&it).copied()));
    }
    Ok(places)
}

/// Each time that an enemy came into a live crew's sights. The kind is not `detect`, which says that a
/// computer-generated crew noticed something.
fn sighted(recording: &Recording) -> io::Result<impl Iterator<Item = Event>> {
    let mut sightings = recording.sightings().map_err(io::Error::other)?;
    // Its recordings go on giving the rows that 0.1.0 itself exported.
    if recording.header().release == "0.1.0" {
        sightings.clear();
    }
    Ok(sightings.into_iter().map(|event| Event {
        kind: "sighted".into(),
        ..event
    }))
}

/// The node's own shots and orders that were never sealed, of which no world knows.
fn unsealed(recording: &Recording, roster: &[Member]) -> impl Iterator<Item = (Event, Remark)> {
    let is_own = |member: &Member| member.is_live && member.name == recording.header().node;
    let own = roster.iter().position(is_own).map(|entity| entity as u16);
    let voids = recording
        .notices()
        .iter()
        .filter(|notice| notice.kind == Notice::VOID);
    let event = move |notice: &Notice| Event {
        tick: notice.value,
        stage: Stage::Confirmed,
        told_tick: notice.tick,
        kind: Notice::VOID.into(),
        source: own,
        target: None,
        cause: 0,
        weapon: 0,
    };
    let remark = |notice: &Notice| Remark {
        what: notice.detail.clone(),
        why: "it was never sealed".into(),
        place_cm: None,
    };
    voids.map(move |it| (event(it), remark(it)))
}

fn member(roster: &[Member], entity: u16) -> io::Result<&Member> {
    let missing = || io::Error::other(format!("the recording's roster has no entity {entity}"));
    roster.get(usize::from(entity)).ok_or_else(missing)
}

/// Text that a spreadsheet will not take for a formula.
pub(crate) fn inert(text: &str) -> String {
    match text.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{text}"),
        false => text.into(),
    }
}

fn time(tick: u32) -> String {
    format!("{}.{}", tick / 10, tick % 10)
}

fn hundredths(count: i32) -> String {
    let (sign, size) = (if count < 0 { "-" } else { "" }, count.unsigned_abs());
    format!("{sign}{}.{:02}", size / 100, size % 100)
}

fn degrees(angle: u16) -> String {
    hundredths(((i64::from(angle) * 36_000 + 0x8000) >> 16) as i32 % 36_000)
}

/// The gravest thing that is the matter with an entity.
fn state(pose: &Pose) -> &'static str {
    let states = [
        (Pose::DESTROYED, "destroyed"),
        (Pose::MOUNTED, "mounted"),
        (Pose::IMMOBILE | Pose::DISARMED, "disabled"),
        (Pose::IMMOBILE, "immobile"),
        (Pose::DISARMED, "disarmed"),
        (Pose::SILENT, "silent"),
        (Pose::OFF_MAP, "off_map"),
    ];
    let found = states
        .iter()
        .find(|(flags, _)| pose.flags & flags == *flags);
    found.map_or("ok", |(_, word)| word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_cannot_become_formulas() {
        let names = ["=1+1", "+x", "-x", "@x", "\t=x", "A-11"].map(inert);
        assert_eq!(names, ["'=1+1", "'+x", "'-x", "'@x", "'\t=x", "A-11"]);
    }

    #[test]
    fn numbers_keep_their_sign_and_headings_stay_under_360() {
        assert_eq!([-5, 0, -1234].map(hundredths), ["-0.05", "0.00", "-12.34"]);
        assert_eq!([0x4000, 0xffff].map(degrees), ["90.00", "359.99"]);
    }
}
