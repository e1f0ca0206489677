//! A harness run at a person's pace, with that person's orders and perhaps their vehicle.

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use miette::Result;
use serde_json::{Value, json};
use spm_base::stations::station_named;
use spm_engine::{Image, StationId, Tick};

use crate::harness::Harness;
use crate::pages::instructor::{InstructorPage, Journal, parse_line, picture};

const TICK: Duration = Duration::from_millis(100);
const MAX_LINES: usize = 64;
/// The page repeats the keys that are held. Without that, they are taken to be let go.
const KEYS_LIFE: Duration = Duration::from_millis(1500);

/// Parses how many times faster than real time a run goes.
pub fn parse_speed(text: &str) -> Result<f64, String> {
    let speed = text.trim_end_matches('x').parse().ok();
    let speed = speed.filter(|it| (0.1..=1000.0).contains(it));
    speed.ok_or_else(|| "give a speed from 0.1 to 1000, where 1 is real time".into())
}

/// The page of a harness run.
pub struct WatchedRun<'i> {
    image: &'i Image<'i>,
    page: InstructorPage,
    lines: Receiver<String>,
    /// Whose orders the page gives: the first instructor, or else the first station.
    instructor: StationId,
    speed: f64,
    /// The vehicle that the person has, and what its crew has been told.
    driven: Option<(StationId, Journal)>,
    keys_heard: Instant,
}

impl<'i> WatchedRun<'i> {
    /// Serves the page, on which a person may have `drive`'s vehicle from the start.
    pub fn open(
        address: SocketAddr,
        image: &'i Image<'i>,
        speed: f64,
        drive: Option<&str>,
    ) -> Result<Self> {
        let driven = drive.map(|name| crewed(image, name)).transpose()?;
        let instructor = StationId(image.exercise().live_count % image.exercise().station_count);
        let (sender, lines) = mpsc::sync_channel(MAX_LINES);
        let deliver = move |line| sender.try_send(line).is_ok();
        let page = InstructorPage::open(address, image, instructor, deliver)?;
        eprintln!("{}\nthe run begins when it is opened", page.invitation());
        Ok(Self {
            image,
            page,
            lines,
            instructor,
            speed,
            driven,
            keys_heard: Instant::now(),
        })
    }

    /// Runs to the end, calling `progress` with each tick.
    pub fn run(mut self, harness: &mut Harness<'_>, progress: impl Fn(Tick)) -> io::Result<()> {
        harness.hand_over(self.driven.as_ref().map(|it| it.0));
        let mut last = Instant::now();
        while !harness.is_over() {
            harness.step()?;
            tell(harness, self.instructor, &mut self.page.log);
            if let Some((station, log)) = &mut self.driven {
                tell(harness, *station, log);
            }
            // The time before tick zero has nothing to show.
            if let Some(tick) = harness.now() {
                progress(tick);
                last = self.wait(harness, last)?;
            }
        }
        harness.finish()?;
        let state = state(harness, self.instructor, self.driven.as_ref(), self.speed);
        self.page.close(state);
        Ok(())
    }

    /// Serves the page until the tick after the one at `last` is due, and gives that time.
    fn wait(&mut self, harness: &mut Harness<'_>, last: Instant) -> io::Result<Instant> {
        loop {
            let state = state(harness, self.instructor, self.driven.as_ref(), self.speed);
            self.page.show(state);
            let due = match self.page.has_visitor() {
                true => last + TICK.div_f64(self.speed),
                false => Instant::now() + 2 * TICK,
            };
            let left = due.saturating_duration_since(Instant::now());
            if let Ok(line) = self.lines.recv_timeout(left.min(TICK)) {
                self.obey(harness, &line)?;
            }
            if let Some(person) = harness
                .person()
                .filter(|_| self.keys_heard.elapsed() > KEYS_LIFE)
            {
                person.let_go();
            }
            // A run that has fallen behind does not rush to make it up.
            match Instant::now().checked_duration_since(due) {
                Some(late) if late > TICK => return Ok(Instant::now()),
                Some(_) => return Ok(due),
                None => {}
            }
        }
    }

    fn obey(&mut self, harness: &mut Harness<'_>, line: &str) -> io::Result<()> {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        let done = match verb {
            "speed" => parse_speed(rest).map(|speed| self.speed = speed),
            "drive" => self.change_vehicle(harness, rest),
            "crew" => {
                self.keys_heard = Instant::now();
                harness.person().map_or(Ok(()), |person| person.press(rest))
            }
            _ => {
                let taken = match parse_line(self.image, line) {
                    Ok((command, text)) => harness
                        .give(self.instructor, command, text)?
                        .map(|stamp| (stamp, command)),
                    Err(why) => Err(why),
                };
                self.page.log.ordered(line, taken);
                Ok(())
            }
        };
        if let Err(why) = done {
            self.page.log.ordered(line, Err(why));
        }
        Ok(())
    }

    fn change_vehicle(&mut self, harness: &mut Harness<'_>, name: &str) -> Result<(), String> {
        let driven = (!name.is_empty()).then(|| crewed(self.image, name));
        self.driven = driven.transpose().map_err(|why| why.to_string())?;
        harness.hand_over(self.driven.as_ref().map(|it| it.0));
        Ok(())
    }
}

fn tell(harness: &Harness<'_>, station: StationId, log: &mut Journal) {
    if let Some((node, _)) = harness.computer(station) {
        for &dispatch in harness.told(station) {
            log.tell(node, dispatch);
        }
    }
}

fn crewed(image: &Image<'_>, name: &str) -> Result<(StationId, Journal)> {
    let station = station_named(image, name)?;
    miette::ensure!(
        image.vehicle_of(station).is_some(),
        "{name} has no vehicle to drive"
    );
    Ok((station, Journal::new(image, station)))
}

/// A person who drives is shown their own node's world, as a crew would be.
fn state(
    harness: &Harness<'_>,
    instructor: StationId,
    driven: Option<&(StationId, Journal)>,
    speed: f64,
) -> impl FnOnce(&Journal) -> Value {
    move |log| {
        let viewer = driven.map_or(instructor, |it| it.0);
        let mut state = match harness.computer(viewer) {
            Some((node, now)) => picture(node, viewer, now, log),
            None => json!({ "phase": "off", "orders": log.orders() }),
        };
        let events = driven.map(|it| it.1.events());
        state["watch"] = json!({ "speed": speed, "crew": harness.dashboard(), "events": events });
        state
    }
}
