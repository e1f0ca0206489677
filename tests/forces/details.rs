//! An event's detail, and the cause that stands for it.

use spm_engine::model::{Action, BlindShot, Control, System};
use spm_engine::{Angle, EntityId, Event, EventDetail, EventKind, Order, StationId};

use crate::rig::{Rig, bundled};

#[test]
fn voids_with_one_cause_have_details_that_tell_them_apart() {
    let (station, count) = (StationId(0), 1);
    let shot = BlindShot {
        weapon: 7,
        azimuth: Angle::ZERO,
        elevation: Angle::ZERO,
    };
    let take = Control::Take(System::Mover);
    for (action, detail) in [
        (Action::BlindShot(shot), EventDetail::Shot(1)),
        (
            Action::Order(Order::Resume),
            EventDetail::Order { station, count },
        ),
        (
            Action::Report(EntityId(0)),
            EventDetail::Request { station, count },
        ),
        (
            Action::Control(EntityId(999), take),
            EventDetail::Control { station, count },
        ),
    ] {
        let mut rig = Rig::new(bundled("platoon"), 1);
        assert_eq!(rig.apply(action, 0), [EventKind::Void]);
        assert_eq!((rig.events[0].cause, rig.events[0].detail), (1, detail));
    }
}

#[test]
fn stored_event_is_equal_and_its_detail_is_recovered_or_unknown() {
    let mut kinds = std::collections::BTreeSet::new();
    for name in ["platoon", "ambush", "gunnery"] {
        let mut rig = Rig::new(bundled(name), 1);
        rig.apply(Action::Order(Order::Bookmark), 0);
        rig.apply(Action::Joined, 0);
        rig.run_s(600);
        for event in &rig.events {
            let read: Event = postcard::from_bytes(&postcard::to_stdvec(event).unwrap()).unwrap();
            assert_eq!((read, read.detail), (*event, EventDetail::Unknown));
            let found = EventDetail::recover(read.kind, read.source.is_some(), read.cause);
            if found != EventDetail::Unknown {
                assert_eq!(found, event.detail);
                kinds.insert(event.kind);
            }
        }
    }
    assert!(kinds.len() >= 15, "{kinds:?}");
}
