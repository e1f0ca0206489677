//! Riders, aircraft and shells on the asset port.

use std::collections::BTreeSet;

use spm_edge::port::{Ask, Declaration, Dispatch, EventKind, Place, Request, Stimulus, Tell};

use super::{provisioned, start};

const OWN: u16 = 0;
const TEAM: u16 = 1;
const RED_CARRIER: u16 = 2;
const RED_TEAM: u16 = 3;
const HELICOPTER: u16 = 4;
const METRE: i32 = 4096;

/// Each stimulus of the first 30 s, with any place that followed it.
fn told(sensor: Option<(u16, u8)>) -> Vec<(Stimulus, Option<Place>)> {
    let (_field, mut hardware) = provisioned(include_str!("../../c/arms.toml"), "", 64);
    let mut all = Vec::<(Stimulus, Option<Place>)>::new();
    hardware.boot(|board| {
        let declaration = Declaration {
            period_ticks: 10,
            sensor,
            ..Declaration::default()
        };
        board.ask(Ask::Declare(declaration)).unwrap();
        start(board, 40);
        board.run(30.0);
        board.ask(Ask::Request(Request::FullState)).unwrap();
        board.run(1.0);
        let tells = board.told(|tell| match tell {
            Tell::Stimulus(stimulus) => Some((Some(stimulus), None)),
            Tell::Place(place) => Some((None, Some(place))),
            _ => None,
        });
        for (stimulus, place) in tells {
            all.extend(stimulus.map(|it| (it, None)));
            all.last_mut().unwrap().1 = place;
        }
    });
    all
}

/// Who rides in what, as far as the poses tell.
fn rides(told: &[(Stimulus, Option<Place>)]) -> Vec<(u16, u16)> {
    let is_state = |it: &Stimulus| matches!(it, Stimulus::State { .. });
    let before_state = told.iter().map(|it| it.0).take_while(|it| !is_state(it));
    let rides = before_state.filter_map(|it| match it {
        Stimulus::Mounted {
            entity, carrier, ..
        } => Some((entity, carrier)),
        _ => None,
    });
    Vec::from_iter(rides.collect::<BTreeSet<_>>())
}

fn flare(told: &[(Stimulus, Option<Place>)]) -> Option<Place> {
    let is_flare = |it: Stimulus| matches!(it, Stimulus::Dispatch(Dispatch::Confirmed(event)) if event.kind == EventKind::Flare);
    told.iter().find(|it| is_flare(it.0)).unwrap().1
}

#[test]
fn team_has_poses_only_on_foot_and_places_follow_shells_and_aircraft() {
    let told = told(None);
    assert_eq!(rides(&told), [(TEAM, OWN), (RED_TEAM, RED_CARRIER)]);
    let mut team = Vec::new();
    for &(stimulus, place) in &told {
        match stimulus {
            Stimulus::Mounted { entity: TEAM, .. } => team.push("mounted"),
            Stimulus::Pose { entity: TEAM, .. } => team.push("pose"),
            Stimulus::Gone { entity: TEAM, .. } => team.push("gone"),
            Stimulus::State { entity, .. } => {
                assert!(entity != TEAM && entity != RED_TEAM);
                assert!(entity != HELICOPTER || place.unwrap().altitude == 60 * METRE);
            }
            Stimulus::Pose {
                entity: HELICOPTER,
                pose,
                ..
            } => {
                let heights = [pose.height, place.unwrap().altitude];
                assert_eq!(heights, [160 * METRE, 60 * METRE]);
            }
            _ => {}
        }
    }
    team.dedup();
    assert_eq!(team, ["mounted", "pose", "gone", "mounted"]);
    let place = flare(&told).unwrap();
    assert_eq!(place.position, [-64 * METRE, 304 * METRE]);
    assert_eq!(place.altitude, 300 * METRE);
}

#[test]
fn asset_with_a_sensor_learns_only_of_its_own_passengers_and_of_no_events_place() {
    let told = told(Some((OWN, 0)));
    assert_eq!(rides(&told), [(TEAM, OWN)]);
    assert_eq!(flare(&told), None);
}
