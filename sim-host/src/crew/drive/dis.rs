//! Drives from captures of DIS traffic.

use std::collections::BTreeMap;

use spm_base::places::Reading;
use spm_gateways::dis::inbound::{
    Address, HEARTBEAT_S, HeardState, PduCounts, StampClock, WantedPdu, capture,
};

use super::flaws::Flaws;
use super::log::{DriveLog, Frame, Sample};

/// How often the way between two PDUs is sampled.
const STEP_S: f64 = 0.1;
/// It bounds the samples that a small file can give rise to.
const MAX_DURATION_S: f64 = 48.0 * 3600.0;
/// The most vehicles that an error names.
const MAX_LISTED: usize = 20;

/// One ground vehicle's states, in order of time.
struct DisVehicle {
    exercise: u8,
    clock: StampClock,
    states: Vec<(f64, Box<HeardState>)>,
}

/// The way of the `wanted` ground vehicle, or of the only one.
pub fn read(
    name: &str,
    file: &[u8],
    wanted: Option<Address>,
    flaws: &mut Flaws,
) -> Result<DriveLog, String> {
    let mut counts = PduCounts::default();
    let mut vehicles = BTreeMap::<Address, DisVehicle>::new();
    let read = capture::read(file, |arrival_s, datagram| {
        for heard in counts.read(datagram) {
            let latest = vehicles.get(&heard.entity).and_then(|it| it.states.last());
            let state = match (heard.body, latest) {
                (WantedPdu::State(state), _) => Some(state),
                (WantedPdu::Update(update), Some((_, latest))) => {
                    latest.updated(*update).map(Box::new)
                }
                _ => None,
            };
            let Some(state) = state.filter(|it| it.is_ground_vehicle()) else {
                continue;
            };
            let vehicle = vehicles.entry(heard.entity).or_insert(DisVehicle {
                exercise: heard.exercise,
                clock: StampClock::default(),
                states: Vec::new(),
            });
            if vehicle.exercise == heard.exercise
                && let Some(elapsed_s) = vehicle.clock.step(heard.stamp, arrival_s)
            {
                let last_s = vehicle.states.last().map_or(0.0, |(t_s, _)| *t_s);
                vehicle.states.push((last_s + elapsed_s, state));
            }
        }
    });
    match read {
        Err(fault) if vehicles.is_empty() => return Err(fault),
        // A capture that was stopped roughly ends within a packet.
        Err(fault) => flaws.note(format!("{fault}; only those before it are used")),
        Ok(()) if vehicles.is_empty() => {
            return Err(format!("it has no ground vehicle, in {counts}"));
        }
        Ok(()) => {}
    }
    let states = &choose(name, &vehicles, wanted)?.states;
    if counts.cut_off + counts.unsound > 0 {
        flaws.note(format!("some PDUs are left out: {counts}"));
    }
    if states.last().is_some_and(|(t_s, _)| *t_s > MAX_DURATION_S) {
        return Err(format!("it spans over {} hours", MAX_DURATION_S / 3600.0));
    }
    let ways = states
        .windows(2)
        .flat_map(|it| way(it[0].0, &it[0].1, it[1].0, &it[1].1));
    let end = states
        .last()
        .map(|(t_s, state)| (*t_s, state.reading(state.after(0.0))));
    let sample = |(t_s, reading)| Sample::on_earth(0, t_s, reading);
    Ok(DriveLog {
        frame: Frame::Geographic,
        samples: ways.chain(end).map(sample).collect(),
    })
}

/// Whether these are the bytes of a datagram, with no capture around them.
pub fn is_datagram(bytes: &[u8]) -> bool {
    bytes.len() <= usize::from(u16::MAX) && !PduCounts::default().read(bytes).is_empty()
}

fn choose<'v>(
    name: &str,
    vehicles: &'v BTreeMap<Address, DisVehicle>,
    wanted: Option<Address>,
) -> Result<&'v DisVehicle, String> {
    let only = vehicles.keys().next().filter(|_| vehicles.len() == 1);
    if let Some(vehicle) = wanted.as_ref().or(only).and_then(|it| vehicles.get(it)) {
        return Ok(vehicle);
    }
    let mut text = match wanted {
        Some(wanted) => format!("it has no ground vehicle {wanted}"),
        None => format!("it has {} ground vehicles", vehicles.len()),
    };
    text += &format!(". Name one as {name}#SITE:APP:ID");
    for (address, DisVehicle { states, .. }) in vehicles.iter().take(MAX_LISTED) {
        if let Some((t_s, state)) = states.last() {
            let (marking, count) = (&state.marking, states.len());
            text += &format!("\n{address}  \"{marking}\", {count} states in {t_s:.0} s");
        }
    }
    if vehicles.len() > MAX_LISTED {
        text += &format!("\nand {} more", vehicles.len() - MAX_LISTED);
    }
    Err(text)
}

/// The way from one state until the next. What dead reckoning misses the next by is spread over
/// it, since the vehicle itself did not jump. A parked one stands until its last few seconds.
fn way(
    from_s: f64,
    from: &HeardState,
    to_s: f64,
    to: &HeardState,
) -> impl Iterator<Item = (f64, Reading)> {
    let (span_s, goal) = (to_s - from_s, from.plane.to_local(to.plane.origin()));
    let (end, end_deg) = from.after(span_s);
    let miss_deg = libm::remainder(to.after(0.0).1 - end_deg, 360.0);
    let stands_s = match from.is_parked() {
        true => (span_s - HEARTBEAT_S).max(0.0),
        false => 0.0,
    };
    let ages = (0..).map(|step| f64::from(step) * STEP_S);
    ages.take_while(move |&age_s| age_s < span_s.min(from.timeout_s()))
        .map(move |age_s| {
            let (point, bearing_deg) = from.after(age_s);
            let share = (age_s - stands_s).max(0.0) / (span_s - stands_s);
            let point = [0, 1].map(|axis| point[axis] + (goal[axis] - end[axis]) * share);
            (
                from_s + age_s,
                from.reading((point, bearing_deg + miss_deg * share)),
            )
        })
}
