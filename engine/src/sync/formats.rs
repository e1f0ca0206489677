//! The `postcard` forms that stores, checkpoints and the chain's first hash are made of.
//!
//! They name no other type of the engine, so that changing one cannot change what is stored.

use serde::{Deserialize, Serialize};

use crate::model::{Keepers, RunId, Start, StationId, StationSet, Tick};

#[derive(Clone, Copy, Serialize, Deserialize)]
enum KeepersForm {
    One(u8),
    Three([u8; 3]),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct StartForm {
    run: u32,
    seed: u32,
    end: u32,
    roster: u64,
    keepers: KeepersForm,
}

impl From<Start> for StartForm {
    fn from(start: Start) -> Self {
        Self {
            run: start.run.0,
            seed: start.seed,
            end: start.end.0,
            roster: start.roster.0,
            keepers: match start.keepers {
                Keepers::One(station) => KeepersForm::One(station.0),
                Keepers::Three(stations) => KeepersForm::Three(stations.map(|it| it.0)),
            },
        }
    }
}

impl From<StartForm> for Start {
    fn from(form: StartForm) -> Self {
        Self {
            run: RunId(form.run),
            seed: form.seed,
            end: Tick(form.end),
            roster: StationSet(form.roster),
            keepers: match form.keepers {
                KeepersForm::One(station) => Keepers::One(StationId(station)),
                KeepersForm::Three(stations) => Keepers::Three(stations.map(StationId)),
            },
        }
    }
}

/// What a state entry holds after its proposal's batch.
#[derive(Serialize, Deserialize)]
pub(super) struct StateForm {
    pub fingerprint: u64,
    pub since: Option<u32>,
    pub start: Option<StartForm>,
    /// The highest seal that was stored before this.
    pub number: u32,
    pub is_admitted: bool,
    pub is_borrowed: bool,
    pub view: u32,
    /// The view and number of the proposal whose batch comes before this in the entry.
    pub proposed: Option<(u32, u32)>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sync::Ledger;

    fn start(keepers: Keepers) -> Start {
        Start::new(RunId(300), 2, Tick(3), StationSet(4), keepers)
    }

    fn bytes(value: &impl Serialize) -> Vec<u8> {
        postcard::to_slice(value, &mut [0; 100]).unwrap().to_vec()
    }

    #[test]
    fn state_keeps_the_bytes_of_the_first_release() {
        let state = StateForm {
            fingerprint: 9,
            since: Some(8),
            start: Some(start(Keepers::Three([5, 6, 7].map(StationId))).into()),
            number: 10,
            is_admitted: true,
            is_borrowed: false,
            view: 11,
            proposed: Some((12, 13)),
        };
        let start = [0xac, 2, 2, 3, 4, 1, 5, 6, 7];
        let after = [10, 1, 0, 11, 1, 12, 13];
        assert_eq!(bytes(&state), [&[9, 1, 8, 1][..], &start, &after].concat());
    }

    #[test]
    fn ledger_and_its_first_hash_keep_the_bytes_of_the_first_release() {
        let mut ledger = Ledger::initial(1, &start(Keepers::One(StationId(5))), 1);
        let origin = xxhash_rust::xxh64::xxh64(&[0xac, 2, 2, 3, 4, 0, 5], 1) as u32;
        assert_eq!((ledger.origin, ledger.hash), (origin, origin));
        (ledger.origin, ledger.number, ledger.hash) = (1, 2, 3);
        (ledger.tick, ledger.is_closed, ledger.offset) = (Tick(4), true, 5);
        let mut seal = crate::sync::Seal {
            number: 2,
            hash: 3,
            terms: Default::default(),
            counts: [6; _],
        };
        seal.terms.is_last = true;
        let station = StationId(0);
        seal.terms
            .joins
            .extend([crate::sync::Join { station, nonce: 7 }]);
        ledger.advance(&seal, 0);
        seal.terms.joins.clear();
        ledger.advance(&seal, 0);
        assert_eq!(bytes(&ledger), [1, 2, 3, 4, 1, 5, 1, 7, 102, 108]);
    }
}
