//! What a share in a trigger or an objective is a share of.

use spm_engine::model::Action;
use spm_engine::{EventKind, Order, UnitId};

use crate::rig::Rig;

const RESERVES: &str = include_str!("cases/absent-reserves-count-in-losses.toml");
const SURVIVORS: &str = include_str!("cases/count-share-includes-dead.toml");

/// Whether an event of this kind comes within `seconds` of these being killed.
fn follows(mut rig: Rig, killed: &[&str], seconds: u32, kind: EventKind) -> bool {
    for name in killed {
        rig.apply(Action::Order(Order::Kill(rig.id(name))), 0);
    }
    rig.run_s(seconds);
    rig.events.iter().any(|event| event.kind == kind)
}

#[test]
fn losses_are_a_share_of_those_that_have_appeared() {
    let fires = |share: &str, has_reserve: bool, killed: &[&str]| {
        let mut rig = Rig::from_text(&RESERVES.replace("50%", share));
        if has_reserve {
            rig.apply(Action::Order(Order::BringIn(UnitId(1))), 0);
        }
        follows(rig, killed, 2, EventKind::Trigger)
    };
    assert!(fires("50%", false, &["R-1"]));
    assert!(!fires("51%", false, &["R-1"]));
    assert!(fires("100%", false, &["R-1", "R-2"]));
    assert!(!fires("0%", false, &[]));
    assert!(!fires("50%", true, &["R-1", "R-2"]));
    assert!(fires("40%", true, &["R-1", "R-2"]));
}

#[test]
fn arrivals_are_a_share_of_those_alive() {
    let passes = |text: &str, killed: &[&str], seconds| {
        follows(Rig::from_text(text), killed, seconds, EventKind::Pass)
    };
    assert!(passes(SURVIVORS, &["B-4"], 300));
    assert!(!passes(SURVIVORS, &["B-4"], 10));
    assert!(!passes(SURVIVORS, &["B-1", "B-2", "B-3", "B-4"], 300));
    assert!(!passes(&SURVIVORS.replace(r#""100%""#, "4"), &["B-4"], 300));
}
