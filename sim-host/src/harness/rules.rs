//! One checker for each promise of the protocol. They look only at what the nodes did from outside.

use std::collections::BTreeMap;

use spm_compiler::budgets::radio_load;
use spm_engine::sync::Ledger;
use spm_engine::{StationId, Tick};

use super::{Fault, Harness, Trouble, agreement};

/// Airtime is checked over every stretch of this many cycles.
const WINDOW_CYCLES: usize = 12;
/// Under this much loss, in fades this long, no node is more than these seconds and cycles behind.
pub const BEARABLE_LOSS: f64 = 0.25;
pub const BEARABLE_BURST_S: f64 = 1.0;
const LOSSY_LAG: (i64, i64) = (45, 30);
/// Nor does one computer's fault put the others further behind than these.
const FAULT_LAG: (i64, i64) = (60, 20);

/// A promise that was broken.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Breach {
    /// Its number in `docs/protocol.md`.
    pub rule: u8,
    /// What happened.
    pub cause: String,
}

impl Harness<'_> {
    /// The promises that a finished run broke. The fourth assumes that the faults have stopped.
    pub fn breaches(&self) -> Vec<Breach> {
        let results = [
            self.agreed(),
            self.presented(),
            self.lost_nothing(),
            self.converged(),
            self.kept_to_airtime(),
            self.bore_the_loss(),
            self.outlasted_one_fault(),
        ];
        let breach = |(rule, result): (u8, Result<(), String>)| {
            Some(Breach {
                rule,
                cause: result.err()?,
            })
        };
        (1..).zip(results).filter_map(breach).collect()
    }

    pub(crate) fn accounts(&self) -> impl Iterator<Item = (StationId, &str, &agreement::Account)> {
        let stations = (0..).map(StationId).zip(&self.seats);
        stations.map(|(station, seat)| (station, self.image.station_name(station), &seat.account))
    }

    pub(super) fn verdict(&self) -> agreement::Verdict {
        let accounts: Vec<_> = self
            .seats
            .iter()
            .map(|seat| (&seat.account, seat.node().is_some()))
            .collect();
        agreement::judge(&accounts)
    }

    /// What a verdict found wrong, in words.
    pub(super) fn disagreements(&self, verdict: &agreement::Verdict) -> Vec<String> {
        let name = |index: usize| self.image.station_name(StationId(index as u8));
        let unexplained = verdict
            .unexplained
            .map(|(seal, index)| format!("{} differs from the others at seal {seal}", name(index)));
        let unhealed = verdict
            .unhealed
            .iter()
            .map(|&index| format!("the bit flipped in {} was never healed", name(index)));
        unexplained.into_iter().chain(unhealed).collect()
    }

    fn agreed(&self) -> Result<(), String> {
        let fork = self
            .measures
            .fork
            .map(|seal| format!("two different seals were stored as committed seal {seal}"));
        let mut causes = fork.into_iter().chain(self.disagreements(&self.verdict()));
        causes.next().map_or(Ok(()), Err)
    }

    /// A clock that is put forward leaves ticks to catch up on, but the picture must still move.
    fn presented(&self) -> Result<(), String> {
        self.accounts()
            .try_for_each(|(_, name, account)| match account.picture.unexcused_ticks {
                0 => Ok(()),
                ticks => Err(format!(
                    "{name} failed to present {ticks} ticks, or its own vehicle in them"
                )),
            })
    }

    /// With nothing wrong but the weather, history may be late, but only so late.
    fn bore_the_loss(&self) -> Result<(), String> {
        let weather = self.plan.weather;
        let is_covered = weather.loss + weather.corruption + weather.delay <= BEARABLE_LOSS
            && weather.burst_s <= BEARABLE_BURST_S;
        if !is_covered || !self.plan.faults.is_empty() {
            return Ok(());
        }
        // A radio that cannot carry the records even once has no time for a node that has fallen behind.
        let is_overloaded = radio_load(self.image).is_some_and(|load| load > 1.0);
        let least_behind = self
            .accounts()
            .min_by_key(|(.., account)| account.max_lag_us);
        let leader = least_behind.map(|(station, ..)| station);
        self.kept_pace(
            |station| !is_overloaded || Some(station) == leader,
            LOSSY_LAG,
        )
    }

    /// On a clean channel, one computer's clock, store or stray frames hold the others up only briefly.
    fn outlasted_one_fault(&self) -> Result<(), String> {
        let culprit = |fault: &Fault| match fault.trouble {
            Trouble::Stray(it) | Trouble::Truncate(it) | Trouble::Clock(it, _) => Some(it),
            _ => None,
        };
        let weather = self.plan.weather;
        let is_clean = weather.loss + weather.corruption + weather.delay == 0.0;
        let mut culprits = self.plan.faults.iter().map(culprit);
        match culprits.next().flatten() {
            Some(first) if is_clean && culprits.all(|it| it == Some(first)) => {
                self.kept_pace(|station| station != first, FAULT_LAG)
            }
            _ => Ok(()),
        }
    }

    /// Whether no node that counts was ever further behind than so many seconds and cycles.
    fn kept_pace(
        &self,
        counts: impl Fn(StationId) -> bool,
        (seconds, cycles): (i64, i64),
    ) -> Result<(), String> {
        let cycle_us = (self.image.exercise().channel).map_or(0, |channel| channel.cycle_us.into());
        let mut others = self.accounts().filter(|(station, ..)| counts(*station));
        match others
            .find(|(.., account)| account.max_lag_us > seconds * 1_000_000 + cycles * cycle_us)
        {
            Some((_, name, account)) => Err(format!(
                "{name} fell {} s behind",
                account.max_lag_us / 1_000_000
            )),
            None => Ok(()),
        }
    }

    fn lost_nothing(&self) -> Result<(), String> {
        let station_count = self.image.exercise().station_count;
        let mut ledger = Ledger::initial(self.image.fingerprint(), &self.plan.start, station_count);
        let mut sealed = vec![Vec::new(); station_count.into()];
        let mut joins = vec![0; station_count.into()];
        while let Some(batch) = self.measures.history.get(&(ledger.number + 1))
            && let Some(seal) = ledger.check(batch)
        {
            let records = ledger.numbered(batch).map(|(_, record)| record);
            for record in records.filter(|record| !record.action.is_replaceable()) {
                sealed[record.sender.index()].push(record.stamp);
            }
            seal.terms
                .joins
                .iter()
                .for_each(|join| joins[join.station.index()] += 1);
            ledger.advance(&seal, batch.len());
        }
        self.accounts().try_for_each(|(station, name, account)| {
            // A node gives up its stream when history has a record that it did not issue.
            if self.plan.faults.is_empty() && joins[station.index()] > 0 {
                return Err(format!(
                    "{name} had to join again, though only frames were lost"
                ));
            }
            let result = check_fates(account, &sealed[station.index()], joins[station.index()]);
            result.map_err(|cause| format!("{name}: {cause}"))
        })
    }

    /// This is promised only while a majority of keepers have their stores. One that crashes
    /// before it has heard anyone has none.
    fn converged(&self) -> Result<(), String> {
        let keepers = self.plan.start.keepers.stations();
        let lost = keepers
            .iter()
            .filter(|keeper| self.seats[keeper.index()].account.has_lost_store);
        if 2 * lost.count() > keepers.len() {
            return Ok(());
        }
        let mut running = self
            .accounts()
            .filter(|(station, ..)| self.seats[station.index()].node().is_some());
        running.try_for_each(|(_, name, account)| {
            let short = || format!("{name} got no further than tick {}", account.settled.0);
            account.final_digest().map(drop).ok_or_else(short)
        })
    }

    /// A station has one slot in each cycle, and a keeper may have the leader's too.
    fn kept_to_airtime(&self) -> Result<(), String> {
        let Some(channel) = self.image.exercise().channel else {
            return Ok(());
        };
        self.accounts().try_for_each(|(station, name, _)| {
            let frames: Vec<_> = self
                .air()
                .iter()
                .filter(|frame| frame.sender == station)
                .collect();
            let slots = 1 + usize::from(self.plan.start.keepers.stations().contains(&station));
            // A stretch can cut a cycle at each end, and a clock that is put right moves the slots.
            let most = slots * (WINDOW_CYCLES + 2);
            let window_us = WINDOW_CYCLES as i64 * i64::from(channel.cycle_us);
            let crowded = frames
                .windows(most + 1)
                .find(|run| run[most].start_us - run[0].start_us < window_us);
            let long = frames
                .iter()
                .find(|frame| frame.bytes.len() > usize::from(channel.frame_bytes));
            match crowded.map(|run| &run[0]).or(long) {
                Some(frame) => Err(format!(
                    "{name} took more than its share at {} s",
                    frame.start_us as f64 / 1e6
                )),
                None => Ok(()),
            }
        })
    }
}

/// Whether each shot and order of one node was sealed once, reported void, or died in a crash.
fn check_fates(account: &agreement::Account, sealed: &[Tick], joins: usize) -> Result<(), String> {
    let mut unaccounted = BTreeMap::<Tick, i32>::new();
    let given = account
        .issued
        .iter()
        .chain(&account.refused)
        .map(|&stamp| (stamp, 1));
    for (stamp, count) in given.chain(
        sealed
            .iter()
            .chain(&account.voids)
            .map(|&stamp| (stamp, -1)),
    ) {
        *unaccounted.entry(stamp).or_default() += count;
    }
    let survivors = &account.issued[account.crashes.last().copied().unwrap_or(0)..];
    let mortal = &account.issued[..account.issued.len() - survivors.len()];
    for (stamp, count) in unaccounted {
        if count < 0 {
            return Err(format!(
                "what it did at tick {} was sealed or voided more than once",
                stamp.0
            ));
        }
        let died = mortal.iter().filter(|&&other| other == stamp).count();
        if count as usize > died && account.final_digest().is_some() {
            return Err(format!(
                "what it did at tick {} was neither sealed nor reported void",
                stamp.0
            ));
        }
    }
    // A join is what shows the gap. So one must come between any two lives that issued something.
    let mut ends: Vec<_> = account
        .crashes
        .iter()
        .copied()
        .chain([account.issued.len()])
        .filter(|&end| end > 0)
        .collect();
    ends.dedup();
    if ends.len() > joins + 1 {
        return Err("it went on after a restart with no gap to show for it".into());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shot_must_be_sealed_once_or_void_unless_its_node_crashed() {
        let fates = |sealed: &[u32], voids: &[u32], crashes: &[usize], joins| {
            let ticks = |ticks: &[u32]| ticks.iter().copied().map(Tick).collect::<Vec<_>>();
            let mut account = agreement::Account::default();
            (account.issued, account.voids, account.crashes) =
                (ticks(&[5, 9]), ticks(voids), crashes.to_vec());
            (account.has_ended, account.digest) = (true, Some(1));
            check_fates(&account, &ticks(sealed), joins).is_ok()
        };
        assert!(
            fates(&[5, 9], &[], &[], 0) && fates(&[5], &[9], &[], 0) && fates(&[9], &[], &[1], 1)
        );
        assert!(!fates(&[5], &[], &[], 0), "lost");
        assert!(!fates(&[5, 9, 9], &[], &[], 0), "doubled");
        assert!(!fates(&[5, 9], &[9], &[], 0), "both sealed and void");
        assert!(!fates(&[5], &[], &[1], 1), "lost after the crash");
        assert!(!fates(&[9], &[], &[1], 0), "no gap");
    }
}
