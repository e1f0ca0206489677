//! A capture of a DIS exercise, played as if it were on the network.

use std::collections::BTreeSet;
use std::path::Path;

use miette::{IntoDiagnostic, Result, WrapErr, bail, ensure};
use spm_gateways::dis::inbound::{Filter, HeardPdu, PduCounts, WantedPdu, capture};

use crate::realtime::console::Console;

/// The most datagrams that are played in one turn, so that catching up costs the node no slot.
const MAX_DATAGRAMS: usize = 1024;

/// A capture's datagrams, each with its seconds after the first.
pub struct Tape(Vec<(f64, Vec<u8>)>);

impl Tape {
    /// Reads a file that has an entity of this DIS exercise that a filter wants.
    pub fn read(
        path: &Path,
        exercise: u8,
        filters: &[Filter],
        warn: impl Fn(String),
    ) -> Result<Self> {
        let name = path.display();
        let file = std::fs::read(path).into_diagnostic();
        let file = file.wrap_err_with(|| format!("cannot read {name}"))?;
        ensure!(
            capture::is_capture(&file),
            "{name} is not a pcap or pcapng file"
        );
        let (mut counts, mut exercises) = (PduCounts::default(), BTreeSet::new());
        let (mut datagrams, mut first_s) = (Vec::new(), None);
        let read = capture::read(&file, |t_s, datagram| {
            let pdus = counts.read(datagram);
            exercises.extend(
                pdus.iter()
                    .filter(|it| is_wanted(it, filters))
                    .map(|it| it.exercise),
            );
            // The capture may have begun long before the simulators did.
            if first_s.is_some() || pdus.iter().any(|it| it.exercise == exercise) {
                datagrams.push((t_s - *first_s.get_or_insert(t_s), datagram.to_vec()));
            }
        });
        match (read, exercises.first()) {
            (Err(fault), None) => bail!("{name}: {fault}"),
            (Ok(()), None) => {
                bail!("{name} has no platform or life form that is wanted, in {counts}")
            }
            (_, Some(other)) if !exercises.contains(&exercise) => bail!(
                help = format!("Add --dis-exercise {other}."),
                "{name} has no entity of DIS exercise {exercise} that is wanted"
            ),
            (Err(fault), _) => warn(format!("{name}: {fault}; only those before it are used")),
            (Ok(()), _) => {}
        }
        Ok(Self(datagrams))
    }
}

fn is_wanted(pdu: &HeardPdu, filters: &[Filter]) -> bool {
    let WantedPdu::State(state) = &pdu.body else {
        return false;
    };
    (filters.iter()).any(|it| {
        it.side_of(pdu.entity, state.force, state.dis_type)
            .is_some()
    })
}

/// How far a tape has been played in a run.
pub struct Player<'t> {
    rest: &'t [(f64, Vec<u8>)],
    pub counts: PduCounts,
}

impl<'t> Player<'t> {
    pub fn new(tape: &'t Tape) -> Self {
        Self {
            rest: &tape.0,
            counts: PduCounts::default(),
        }
    }

    /// One exercise's next PDUs up to `now_s` with their times, and whether those are all.
    pub fn play(
        &mut self,
        now_s: f64,
        exercise: u8,
        console: &Console,
    ) -> (Vec<(f64, HeardPdu)>, bool) {
        let due = self
            .rest
            .iter()
            .take(MAX_DATAGRAMS)
            .take_while(|it| it.0 <= now_s);
        let due = self.rest.split_off(..due.count()).unwrap_or_default();
        let mut pdus = Vec::new();
        for (t_s, datagram) in due {
            let read = self.counts.read(datagram).into_iter();
            pdus.extend(
                read.filter(|it| it.exercise == exercise)
                    .map(|it| (*t_s, it)),
            );
        }
        if self.rest.is_empty() && !due.is_empty() {
            console.say("the DIS capture has ended");
        }
        (pdus, due.len() < MAX_DATAGRAMS)
    }
}
