//! Draws one seed's troubles. Each kind is left out of about half the seeds, so that the others
//! are not always drowned by it.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;
use spm_compiler::Cue;
use spm_engine::image::Exercise;
use spm_engine::{Command, Keepers, Order, StationId, StationSet, Tick};

use super::Kind;
use crate::harness::{BEARABLE_BURST_S, BEARABLE_LOSS, Fault, Plan, Trouble, Weather};

const SECOND_US: i64 = 1_000_000;
const STRAY_GAP_US: i64 = 100 * SECOND_US;

struct Drawing<'d> {
    plan: &'d mut Plan,
    random: &'d mut Pcg64,
    stations: Vec<StationId>,
    /// Every trouble is over by then.
    calm_us: i64,
}

/// Gives `plan` its keepers, length, weather, faults and a stream of orders.
pub fn draw(kind: Kind, plan: &mut Plan, exercise: &Exercise, random: &mut Pcg64) {
    // Only the longer runs can need a checkpoint.
    let lengths_s: &[u32] = match kind {
        Kind::Large => &[60, 120, 120, 200],
        Kind::Outage => &[700],
        _ => &[60, 120, 120, 200, 200, 200, 420, 700],
    };
    let calm_s = *lengths_s.choose(random).unwrap_or(&120);
    // With no time to spare, the last seal itself is made in the aftermath.
    plan.start.end = Tick(10 * (calm_s + *[0, 20, 60].choose(random).unwrap_or(&0)));
    let stations = (0..exercise.station_count).map(StationId).collect();
    let mut drawing = Drawing {
        plan,
        random,
        stations,
        calm_us: i64::from(calm_s) * SECOND_US,
    };
    drawing.keepers();
    drawing.weather();
    drawing.orders();
    match kind {
        Kind::Steady => return drawing.steady_loss(),
        Kind::Large | Kind::DutyCycled if drawing.random.random_bool(0.4) => {
            return drawing.steady_loss();
        }
        Kind::OneFault => return drawing.one_fault(),
        Kind::Outage => drawing.outage(),
        _ => {}
    }
    let kinds = [
        Drawing::partitions,
        Drawing::cuts,
        Drawing::crashes,
        Drawing::lost_stores,
        Drawing::clocks,
        Drawing::flips,
    ];
    for kind in kinds {
        if drawing.random.random_bool(0.55) {
            kind(&mut drawing);
        }
    }
    // Stores that keep no old log force nodes to fetch checkpoints. With a faulty keeper as well,
    // the third could get nothing certified, and no majority would be left to say who is right.
    if !plan
        .faults
        .iter()
        .any(|fault| matches!(fault.trouble, Trouble::Corrupt(_)))
        && random.random_bool(0.7)
    {
        plan.spare_seals = 0;
    }
}

impl Drawing<'_> {
    fn station(&mut self) -> StationId {
        self.stations[self.random.random_range(0..self.stations.len() as u32) as usize]
    }

    /// Keepers are picked more often than their number, since their troubles are the subtle ones.
    fn victim(&mut self) -> StationId {
        let keeper = self
            .plan
            .start
            .keepers
            .stations()
            .choose(self.random)
            .copied();
        keeper
            .filter(|_| self.random.random_bool(0.6))
            .unwrap_or_else(|| self.station())
    }

    fn is_keeper(&self, station: StationId) -> bool {
        self.plan.start.keepers.stations().contains(&station)
    }

    fn time_us(&mut self) -> i64 {
        self.random.random_range(0..self.calm_us)
    }

    /// From a tenth of a second up to `most_s`, with the short as likely as the long.
    fn length_us(&mut self, most_s: f64) -> i64 {
        (libm::pow(most_s * 10.0, self.random.random::<f64>().sqrt()) * 1e5) as i64
    }

    fn add(&mut self, trouble: Trouble, from_us: i64, length_us: i64) {
        let until_us = (from_us + length_us).min(self.calm_us);
        self.plan.faults.push(Fault {
            trouble,
            from_us,
            until_us,
        });
    }

    fn add_sometime(&mut self, trouble: Trouble, most_s: f64) {
        let (from_us, length_us) = (self.time_us(), self.length_us(most_s));
        self.add(trouble, from_us, length_us);
    }

    fn keepers(&mut self) {
        let mut order = self.stations.clone();
        order.shuffle(self.random);
        self.plan.start.keepers = match order[..] {
            [a, b, c, ..] if self.random.random_bool(0.9) => Keepers::Three([a, b, c]),
            _ => Keepers::One(order[0]),
        };
    }

    fn weather(&mut self) {
        let mut share = |most: f64| {
            if self.random.random_bool(0.55) {
                self.random.random_range(0.0..most)
            } else {
                0.0
            }
        };
        let [loss, corruption, duplication, delay] = [0.6, 0.2, 0.3, 0.3].map(&mut share);
        let (burst_s, max_delay_s) = (
            self.length_us(10.0) as f64 / 1e6,
            self.length_us(12.0) as f64 / 1e6,
        );
        self.plan.weather = Weather {
            loss,
            burst_s,
            corruption,
            duplication,
            delay,
            max_delay_s,
            until_us: self.calm_us,
        };
    }

    /// The loss that the sixth rule covers, for the whole run.
    fn steady_loss(&mut self) {
        self.plan.weather = Weather {
            loss: self.random.random_range(0.05..BEARABLE_LOSS),
            burst_s: self.random.random_range(0.01..BEARABLE_BURST_S),
            ..Weather::default()
        };
    }

    /// What the seventh rule covers: on a clean channel, one computer goes wrong in one way.
    fn one_fault(&mut self) {
        self.plan.weather = Weather::default();
        let (victim, from_us) = (self.victim(), self.time_us());
        // Nobody can stand in for a lone keeper, or tell it of a lost seal that nobody else has.
        let is_needed = self.plan.start.keepers == Keepers::One(victim);
        match self.random.random_range(0..4) {
            0 if !is_needed => {
                let error_us =
                    self.length_us(172_800.0) * if self.random.random() { 1 } else { -1 };
                self.add(Trouble::Clock(victim, error_us), from_us, self.calm_us);
            }
            1 if !is_needed => self.add_sometime(Trouble::Truncate(victim), 20.0),
            _ => {
                // Far enough apart that each must be got over by itself.
                for from_us in (from_us % STRAY_GAP_US..self.calm_us).step_by(STRAY_GAP_US as usize)
                {
                    self.add(Trouble::Stray(victim), from_us, SECOND_US);
                }
            }
        }
    }

    /// Most keepers are off for long enough that every backlog fills.
    fn outage(&mut self) {
        let keepers = self.plan.start.keepers;
        for &keeper in keepers.stations().iter().take(2) {
            let from_us = self.random.random_range(0..100 * SECOND_US);
            let length_us = self.random.random_range(350 * SECOND_US..600 * SECOND_US);
            self.add(Trouble::Crash(keeper), from_us, length_us);
        }
    }

    /// Harmless orders up to the very end, whose fates the third rule follows.
    fn orders(&mut self) {
        let end = self.plan.start.end.0;
        for _ in 0..end / 40 {
            let (tick, station) = (Tick(self.random.random_range(0..end)), self.station());
            self.plan.script.push(Cue {
                tick,
                station,
                command: Command::Order(Order::Resume),
            });
        }
    }

    fn partitions(&mut self) {
        for _ in 0..self.random.random_range(1..5) {
            let side: StationSet = (0..self.random.random_range(1..3))
                .map(|_| self.victim())
                .collect();
            let rest = StationSet(!side.0);
            let (from, to, both_ways) =
                [(side, rest, true), (side, rest, false), (rest, side, false)]
                    [self.random.random_range(0..3u32) as usize];
            self.add_sometime(Trouble::Cut(from, to, both_ways), self.calm_us as f64 / 1e6);
        }
    }

    /// A storm of short one-way troubles, which leaves proposals and votes half delivered.
    fn cuts(&mut self) {
        for _ in 0..self.calm_us / (self.random.random_range(3..12) * SECOND_US) {
            let [one, other] =
                [self.victim(), self.victim()].map(|station| StationSet(1 << station.0));
            let all = StationSet(!0);
            let (from, to) =
                [(one, other), (one, all), (all, one)][self.random.random_range(0..3u32) as usize];
            self.add_sometime(Trouble::Cut(from, to, false), 50.0);
        }
    }

    fn crashes(&mut self) {
        for _ in 0..self.random.random_range(1..8) {
            let victim = self.victim();
            self.add_sometime(Trouble::Crash(victim), self.calm_us as f64 / 2e6);
        }
        if self.random.random_bool(0.3) {
            let from_us = self.time_us();
            for station in self.stations.clone() {
                let length_us = self.length_us(30.0);
                self.add(Trouble::Crash(station), from_us, length_us);
            }
        }
    }

    /// Late starts and wiped stores. A majority of keepers must keep theirs.
    fn lost_stores(&mut self) {
        let spare = match self.plan.start.keepers {
            Keepers::Three(keepers) => keepers.choose(self.random).copied(),
            Keepers::One(_) => None,
        };
        for _ in 0..self.random.random_range(1..6) {
            let victim = spare
                .filter(|_| self.random.random_bool(0.6))
                .unwrap_or_else(|| self.station());
            if self.is_keeper(victim) && Some(victim) != spare {
                continue;
            }
            if self.random.random_bool(0.25) {
                let until_us = self.time_us();
                self.plan.faults.push(Fault {
                    trouble: Trouble::Crash(victim),
                    from_us: i64::MIN,
                    until_us,
                });
            } else {
                self.add_sometime(Trouble::Wipe(victim), 40.0);
            }
        }
    }

    fn clocks(&mut self) {
        for station in self.stations.clone() {
            let trouble = Trouble::Drift(station, self.random.random_range(-100..=100));
            self.plan.faults.push(Fault {
                trouble,
                from_us: 0,
                until_us: i64::MAX,
            });
        }
        for _ in 0..self.random.random_range(1..4) {
            let (victim, error_us) = (
                self.victim(),
                self.length_us(30.0) / self.random.random_range(1..8),
            );
            let trouble = match self.random.random_range(0..3) {
                0 => Trouble::NoGps(victim),
                1 => Trouble::Clock(victim, error_us),
                _ => Trouble::Clock(victim, -error_us),
            };
            self.add_sometime(trouble, self.calm_us as f64 / 1e6);
        }
    }

    /// Healing needs two sound keepers of three.
    fn flips(&mut self) {
        let Keepers::Three(keepers) = self.plan.start.keepers else {
            return;
        };
        let weak = keepers.choose(self.random).copied();
        for _ in 0..self.random.random_range(1..4) {
            let victim = self.victim();
            if !self.is_keeper(victim) || Some(victim) == weak {
                let from_us = self.time_us();
                self.plan.faults.push(Fault {
                    trouble: Trouble::Corrupt(victim),
                    from_us,
                    until_us: i64::MAX,
                });
            }
        }
    }
}
