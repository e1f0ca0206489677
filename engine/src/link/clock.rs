//! The exercise's time: this node's GPS time, unless most of its peers keep another.
//!
//! The caller gives a steady local time and, apart from it, what its GPS receiver says. So a step
//! in the receiver's time is seen for what it is, and is not taken unless the peers take it too.

use crate::image::Channel;
use crate::model::{MAX_STATIONS, StationId};

/// A reading counts for this long.
const GPS_LIFE_US: u64 = 10_000_000;
const PEER_LIFE_US: u64 = 150_000_000;
/// Two nodes that disagree wait this long for a third before the higher station gives way.
const DEADLOCK_US: u64 = 20_000_000;
/// A node with GPS takes no peer's time that is further off than this: it is an old recording.
const MAX_PULL_US: u64 = 600_000_000;

/// Microseconds on a local clock that never steps or goes back. Its zero may be any time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Instant(pub u64);

impl Instant {
    /// The microseconds from `earlier` to this, or 0 if it is not earlier.
    pub const fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }
}

/// What is known of a peer's clock, as its lead over the local one.
#[derive(Clone, Copy, Debug)]
struct Peer {
    offset_us: i64,
    /// Whether two frames have agreed on that.
    is_confirmed: bool,
    /// A lesser lead, and how many frames in a row have shown it.
    doubt: (i64, u8),
    at: Instant,
    is_on_gps: bool,
}

impl Peer {
    /// A frame can be delayed but never early. So a greater lead is true at once, and a lesser one
    /// only when several frames agree on it, as delays do not.
    fn hear(&mut self, offset_us: i64, tolerance_us: u64) {
        let agrees = |other_us: i64| offset_us.abs_diff(other_us) <= tolerance_us / 4;
        if agrees(self.offset_us) || offset_us > self.offset_us {
            self.is_confirmed = agrees(self.offset_us);
            (self.offset_us, self.doubt.1) = (offset_us, 0);
            return;
        }
        self.doubt = (
            offset_us,
            if agrees(self.doubt.0) {
                self.doubt.1 + 1
            } else {
                1
            },
        );
        if self.doubt.1 >= 3 {
            (self.offset_us, self.is_confirmed, self.doubt.1) = (offset_us, true, 0);
        }
    }
}

/// This node's idea of GPS time.
pub struct Clock {
    me: Option<StationId>,
    /// Clocks nearer to each other than this are the same.
    tolerance_us: u64,
    offset_us: Option<i64>,
    /// When the receiver last gave the time, and its lead over the local clock.
    gps: Option<(Instant, i64)>,
    peers: [Option<Peer>; MAX_STATIONS],
    is_on_gps: bool,
    deadlocked_since: Option<Instant>,
}

impl Clock {
    /// A clock that does not know the time yet.
    pub fn new(me: Option<StationId>, channel: Option<Channel>) -> Self {
        let timed = channel.filter(|channel| !channel.paced);
        Self {
            me,
            tolerance_us: timed.map_or(250_000, |channel| {
                (2 * u64::from(channel.guard_us)).max(40_000)
            }),
            offset_us: None,
            gps: None,
            peers: [None; MAX_STATIONS],
            is_on_gps: false,
            deadlocked_since: None,
        }
    }

    /// Microseconds since the GPS epoch, once known.
    pub fn gps_us(&self, now: Instant) -> Option<u64> {
        Some(now.0.saturating_add_signed(self.offset_us?))
    }

    /// Whether the time is this node's own GPS time.
    pub fn is_on_gps(&self) -> bool {
        self.is_on_gps
    }

    /// When `station` was last heard.
    pub fn last_heard(&self, station: StationId) -> Option<Instant> {
        Some((*self.peers.get(station.index())?)?.at)
    }

    /// Takes the GPS receiver's word that at `at` it was `gps_us`.
    pub fn hear_gps(&mut self, at: Instant, gps_us: u64) {
        self.gps = Some((at, lead_us(at, gps_us)));
    }

    /// Takes a peer's word for the same.
    pub fn hear_peer(&mut self, station: StationId, at: Instant, gps_us: u64, is_on_gps: bool) {
        let (offset_us, slot) = (lead_us(at, gps_us), self.peers.get_mut(station.index()));
        match slot {
            Some(Some(peer)) if at.since(peer.at) < PEER_LIFE_US => {
                peer.hear(offset_us, self.tolerance_us);
                (peer.at, peer.is_on_gps) = (at, is_on_gps);
            }
            Some(slot) => {
                *slot = Some(Peer {
                    offset_us,
                    is_confirmed: false,
                    doubt: (0, 0),
                    at,
                    is_on_gps,
                })
            }
            None => {}
        }
    }

    /// Whether a frame that says that it is `gps_us` could be of the present at all.
    pub fn is_credible(&self, now: Instant, gps_us: u64) -> bool {
        self.gps_us(now)
            .is_none_or(|own_us| own_us.abs_diff(gps_us) < MAX_PULL_US)
    }

    /// Whether this node's own receiver says so too, whatever time the node keeps.
    pub fn is_borne_out(&self, now: Instant, gps_us: u64) -> bool {
        self.gps.is_some_and(|(at, offset_us)| {
            now.since(at) < GPS_LIFE_US && offset_us.abs_diff(lead_us(now, gps_us)) < 1_000_000
        })
    }

    /// Decides the time anew. In a run, the word of this node's GPS alone cannot make it jump.
    pub fn settle(&mut self, now: Instant, is_in_run: bool) {
        let gps = self
            .gps
            .filter(|(at, _)| now.since(*at) < GPS_LIFE_US)
            .map(|(_, offset_us)| offset_us);
        self.offset_us = self.offset_us.or(gps);
        let is_near = |a: i64, b: i64| a.abs_diff(b) <= self.tolerance_us;
        let peers = self.peers.iter().zip(0..).filter_map(|(peer, station)| {
            let peer = peer.filter(|peer| now.since(peer.at) < PEER_LIFE_US)?;
            let offset_us = peer.offset_us;
            // One frame is enough to set a clock, or to bear out the clock or the receiver. It is
            // not enough to move the clock by itself.
            let is_credible = self.offset_us.is_none_or(|own| is_near(own, offset_us))
                || gps.is_some_and(|gps| is_near(gps, offset_us))
                || (peer.is_confirmed
                    && gps.is_none_or(|gps| gps.abs_diff(offset_us) < MAX_PULL_US));
            is_credible.then_some((StationId(station), offset_us, peer.is_on_gps))
        });
        // Only clocks on GPS vote, or a shared delay would have all nodes chase each other back.
        let voters = peers.clone().filter(|peer| peer.2).map(|peer| peer.1);
        let mut votes = heapless::Vec::<i64, { MAX_STATIONS + 1 }>::new();
        // Kept in order as they come, since the library's sort takes 5 KB of flash.
        for vote in voters.chain(gps) {
            let place = votes.partition_point(|&other| other < vote);
            votes.insert(place, vote).ok();
        }
        let is_below = |peer: &(StationId, i64, bool)| self.me.is_none_or(|me| peer.0 < me);
        let senior = peers.clone().find(is_below);
        let Some(current) = self.offset_us.or(peers.clone().next().map(|peer| peer.1)) else {
            return;
        };
        let mut choice = match votes[..] {
            [] => senior.map_or(current, |peer| peer.1),
            [only] if gps.is_some() && is_in_run && only.abs_diff(current) > 1_000_000 => {
                senior.map_or(current, |peer| peer.1)
            }
            _ => {
                let middles = [votes[(votes.len() - 1) / 2], votes[votes.len() / 2]];
                middles[usize::from(middles[1].abs_diff(current) < middles[0].abs_diff(current))]
            }
        };
        // With the votes split evenly, those that differ from the lowest station give way to it.
        let is_split =
            votes.len() >= 2 && !is_near(votes[(votes.len() - 1) / 2], votes[votes.len() / 2]);
        let rival = senior.filter(|peer| is_split && peer.2 && !is_near(peer.1, choice));
        let since = rival.map(|_| self.deadlocked_since.unwrap_or(now));
        if let (Some(rival), Some(since)) = (rival, since)
            && now.since(since) > DEADLOCK_US
        {
            choice = rival.1;
        }
        // Peers' times are only as exact as their frames' arrival, so near enough means GPS.
        let own = gps.filter(|&gps| is_near(gps, choice));
        self.offset_us = Some(own.unwrap_or(choice));
        self.is_on_gps = own.is_some();
        self.deadlocked_since = since;
    }
}

/// How far a GPS time leads the local clock.
pub(crate) fn lead_us(at: Instant, gps_us: u64) -> i64 {
    gps_us.wrapping_sub(at.0) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRUTH_US: u64 = 1_400_000_000_000_000;

    /// How far off a node is after a minute in which its GPS and its peers are off by these.
    fn error_after(
        clock: &mut Clock,
        from_s: u64,
        gps_us: Option<i64>,
        peers: &[(u8, i64)],
    ) -> i64 {
        let mut now = Instant(0);
        for second in from_s..from_s + 60 {
            now = Instant(second * 1_000_000);
            let time = |error_us| (TRUTH_US + now.0).saturating_add_signed(error_us);
            gps_us
                .into_iter()
                .for_each(|error_us| clock.hear_gps(now, time(error_us)));
            for &(station, error_us) in peers {
                clock.hear_peer(StationId(station), now, time(error_us), true);
            }
            clock.settle(now, true);
        }
        clock.gps_us(now).unwrap() as i64 - (TRUTH_US + now.0) as i64
    }

    fn clock() -> Clock {
        Clock::new(Some(StationId(1)), None)
    }

    #[test]
    fn wrong_gps_gives_way_to_most_peers_and_stops_voting() {
        let mut clock = clock();
        assert_eq!(
            error_after(&mut clock, 0, Some(18_000_000), &[(2, 0), (3, 0)]),
            0
        );
        assert!(!clock.is_on_gps());
    }

    #[test]
    fn frames_that_are_all_delayed_by_different_times_move_nobody() {
        let mut clock = clock();
        for second in 0..60 {
            let now = Instant(second * 1_000_000);
            let delay_us = if second < 2 {
                0
            } else {
                500_000 + second * 370_000 % 900_000
            };
            clock.hear_gps(now, TRUTH_US + now.0);
            for station in [0, 2, 3] {
                clock.hear_peer(StationId(station), now, TRUTH_US + now.0 - delay_us, true);
            }
            clock.settle(now, true);
            assert_eq!(clock.gps_us(now), Some(TRUTH_US + now.0));
        }
    }

    #[test]
    fn receiver_that_has_come_right_needs_one_frame_to_bear_it_out() {
        let mut clock = clock();
        assert_eq!(
            error_after(&mut clock, 0, Some(-13_000_000), &[]),
            -13_000_000
        );
        assert_eq!(error_after(&mut clock, 60, Some(0), &[]), -13_000_000);
        let now = Instant(120_000_000);
        clock.hear_peer(StationId(2), now, TRUTH_US + now.0, true);
        clock.settle(now, true);
        assert_eq!(clock.gps_us(now), Some(TRUTH_US + now.0));
    }

    #[test]
    fn one_wrong_peer_moves_nobody() {
        assert_eq!(
            error_after(&mut clock(), 0, Some(0), &[(0, 400_000), (2, 0)]),
            0
        );
    }

    #[test]
    fn of_two_that_disagree_the_higher_station_gives_way() {
        assert_eq!(
            error_after(&mut clock(), 0, Some(0), &[(0, 900_000)]),
            900_000
        );
        assert_eq!(error_after(&mut clock(), 0, Some(0), &[(2, 900_000)]), 0);
    }

    #[test]
    fn jump_of_gps_alone_is_not_taken_in_a_run() {
        let mut clock = clock();
        error_after(&mut clock, 0, Some(0), &[]);
        assert_eq!(error_after(&mut clock, 60, Some(3_600_000_000), &[]), 0);
    }

    #[test]
    fn without_gps_the_time_comes_from_peers() {
        assert_eq!(
            error_after(&mut clock(), 0, None, &[(2, 7000), (3, 7000)]),
            7000
        );
    }

    #[test]
    fn recording_of_yesterday_does_not_pull_the_clock() {
        let yesterday = [0, 2, 3].map(|station| (station, -86_400_000_000));
        assert_eq!(error_after(&mut clock(), 0, Some(0), &yesterday), 0);
    }
}
