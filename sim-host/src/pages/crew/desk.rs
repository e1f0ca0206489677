//! What the browsers' threads and the node's loop share: who has which vehicle, and what passes between them.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use spm_engine::StationId;

use super::input::{Deed, Hands};
use super::result::Outcome;

/// A browser that has not been heard for this long has left, and another may take its vehicle.
const HOLD: Duration = Duration::from_secs(6);
/// The page repeats its controls. Without that, they are taken to be let go.
const HANDS_LIFE: Duration = Duration::from_millis(1500);
/// A request for the state waits this long for a new one.
const PATIENCE: Duration = Duration::from_secs(1);
const MOST_DEEDS: usize = 16;

pub struct Desk {
    shared: Mutex<Shared>,
    has_news: Condvar,
}

struct Shared {
    seats: Vec<Seat>,
    is_start_asked: bool,
    outcome: Option<Result<Outcome, String>>,
}

struct Seat {
    station: StationId,
    /// What the page is told of the vehicle.
    vehicle: Value,
    /// The browser that took it last, and when that was last heard.
    holder: Option<(String, Instant)>,
    hands: Option<(Hands, Instant)>,
    deeds: Vec<Deed>,
    state: Value,
    /// Counts the states, so that a page can ask for the next.
    serial: u64,
}

impl Seat {
    fn is_of(&self, browser: &str) -> bool {
        self.holder.as_ref().is_some_and(|it| it.0 == browser)
    }

    fn is_held(&self) -> bool {
        self.holder.as_ref().is_some_and(|it| it.1.elapsed() < HOLD)
    }
}

impl Shared {
    fn of_station(&mut self, station: StationId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|it| it.station == station)
    }

    /// The seat of a browser, which has now been heard.
    fn of_browser(&mut self, browser: &str) -> Option<&mut Seat> {
        let seat = self.seats.iter_mut().find(|it| it.is_of(browser))?;
        seat.holder = Some((browser.into(), Instant::now()));
        Some(seat)
    }
}

impl Desk {
    pub fn new(vehicles: impl Iterator<Item = (StationId, Value)>) -> Self {
        let seat = |(station, vehicle)| Seat {
            station,
            vehicle,
            holder: None,
            hands: None,
            deeds: Vec::new(),
            state: json!({ "phase": "waiting" }),
            serial: 0,
        };
        Self {
            shared: Mutex::new(Shared {
                seats: vehicles.map(seat).collect(),
                is_start_asked: false,
                outcome: None,
            }),
            has_news: Condvar::new(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn seat_count(&self) -> usize {
        self.lock().seats.len()
    }

    /// Gives a browser the vehicle that it names, or with no name the first, if that is free.
    /// The answer has the vehicle that it then has, if any, and lists them all.
    pub fn seat(&self, browser: &str, name: Option<&str>) -> Value {
        let seats = &mut self.lock().seats;
        let had = seats.iter().position(|it| it.is_of(browser));
        let wanted = match name {
            Some(name) => seats.iter().position(|it| it.vehicle["name"] == name),
            None => had.or(Some(0)),
        };
        if let Some(wanted) = wanted.filter(|&it| !seats[it].is_held()) {
            if let Some(had) = had {
                // It has still been taken from its scripted crew, so it keeps a holder that is nobody.
                let long_ago = Instant::now().checked_sub(HOLD);
                seats[had].holder = long_ago.map(|it| (String::new(), it));
            }
            seats[wanted].holder = Some((browser.into(), Instant::now()));
        }
        let describe = |seat: &Seat| {
            let is_free = !seat.is_held() || seat.is_of(browser);
            json!({ "name": seat.vehicle["name"], "platform": seat.vehicle["platform"], "is_free": is_free })
        };
        json!({
            "vehicle": seats.iter().find(|it| it.is_of(browser)).map(|it| &it.vehicle),
            "seats": seats.iter().map(describe).collect::<Value>(),
        })
    }

    /// The state of a browser's vehicle, as soon as it is another than `serial`. `None` if it has none.
    pub fn next_state(&self, browser: &str, serial: Option<u64>) -> Option<String> {
        let is_old = |it: &mut Shared| {
            it.of_browser(browser)
                .is_some_and(|it| Some(it.serial) == serial)
        };
        let waited = self
            .has_news
            .wait_timeout_while(self.lock(), PATIENCE, is_old);
        let (mut shared, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let seat = shared.of_browser(browser)?;
        let (mut state, station) = (seat.state.clone(), seat.station);
        state["serial"] = seat.serial.into();
        state["result"] = match &shared.outcome {
            Some(Ok(outcome)) => outcome.of(station),
            Some(Err(why)) => json!({ "error": why }),
            None => Value::Null,
        };
        drop(shared);
        Some(state.to_string())
    }

    /// Takes a browser's controls. `None` if it has no vehicle.
    pub fn handle(&self, browser: &str, hands: Hands, deeds: Vec<Deed>) -> Option<()> {
        let (mut shared, is_start) = (self.lock(), |it: &Deed| matches!(it, Deed::Start));
        let (seat, is_ready) = (shared.of_browser(browser)?, deeds.iter().any(is_start));
        seat.hands = Some((hands, Instant::now()));
        seat.deeds.extend(deeds);
        seat.deeds.truncate(MOST_DEEDS);
        shared.is_start_asked |= is_ready;
        Some(())
    }

    pub fn review(&self) -> Option<Arc<str>> {
        Some(self.lock().outcome.as_ref()?.as_ref().ok()?.review.clone())
    }

    pub fn taken(&self) -> Vec<StationId> {
        let shared = self.lock();
        let taken = shared.seats.iter().filter(|it| it.holder.is_some());
        taken.map(|it| it.station).collect()
    }

    pub fn is_start_asked(&self) -> bool {
        self.lock().is_start_asked
    }

    pub fn is_anyone_there(&self) -> bool {
        self.lock().seats.iter().any(Seat::is_held)
    }

    /// The controls of a vehicle, unless its browser has never sent any.
    pub fn hands(&self, station: StationId) -> Option<Hands> {
        let (mut hands, heard) = self.lock().of_station(station)?.hands?;
        if heard.elapsed() > HANDS_LIFE {
            (hands.throttle, hands.steering, hands.gun_deg) = (0.0, 0.0, None);
        }
        Some(hands)
    }

    pub fn take_deeds(&self, station: StationId) -> Vec<Deed> {
        let mut shared = self.lock();
        let seat = shared.of_station(station);
        seat.map_or_else(Vec::new, |it| std::mem::take(&mut it.deeds))
    }

    pub fn publish(&self, station: StationId, state: Value) {
        if let Some(seat) = self.lock().of_station(station) {
            (seat.state, seat.serial) = (state, seat.serial + 1);
        }
        self.has_news.notify_all();
    }

    pub fn conclude(&self, outcome: miette::Result<Outcome>) {
        let mut shared = self.lock();
        shared.outcome = Some(outcome.map_err(|error| error.to_string()));
        shared.seats.iter_mut().for_each(|it| it.serial += 1);
        self.has_news.notify_all();
    }

    pub fn forget_outcome(&self) {
        self.lock().outcome = None;
    }
}
