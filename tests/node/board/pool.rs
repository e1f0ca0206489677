//! Outside entities, and what a crew says by radio, on the asset port.

use spm_edge::port::{
    Ask, Declaration, Declined, Directive, Dispatch, EventKind, Refused, Request, Shell, Stimulus,
    Tell,
};

use super::rig::Board;
use super::{provisioned, start};

const OWN: u16 = 0;
const RED: u16 = 1;
const MORTAR: u16 = 3;
const GUEST: u16 = 5;
const WINGMAN_UNIT: u16 = 1;
const METRE: i32 = 4096;

/// Plays with a declared asset, and gives the kind, source and target of each confirmed event.
fn confirmed(play: impl FnOnce(&mut Board<'_>)) -> Vec<(EventKind, Option<u16>, Option<u16>)> {
    let (_field, mut hardware) = provisioned(include_str!("../../c/pool.toml"), "", 64);
    let mut events = Vec::new();
    hardware.boot(|board| {
        board.ask(Ask::Declare(Declaration::default())).unwrap();
        start(board, 120);
        board.run(5.0);
        play(board);
        events = board.told(|tell| match tell {
            Tell::Stimulus(Stimulus::Dispatch(Dispatch::Confirmed(it))) => {
                Some((it.kind, it.source, it.target))
            }
            _ => None,
        });
    });
    events
}

#[test]
fn asset_brings_in_an_entity_that_hits_the_enemy_and_takes_it_out() {
    let create = Request::Create {
        entity: GUEST,
        position: [5000 * METRE, 5800 * METRE],
        heading: 0,
        speed: 0,
    };
    let hit = Request::Detonate {
        entity: GUEST,
        weapon: 0,
        target: Some(RED),
        is_hit: true,
        place: [5000 * METRE; 2],
    };
    let events = confirmed(|board| {
        let not_taken = Err(Refused::Declined(Declined::NotTaken));
        assert_eq!(board.ask(Ask::Request(hit)), not_taken);
        for request in [create, hit, Request::Remove { entity: GUEST }] {
            board.ask(Ask::Request(request)).unwrap();
        }
        board.run(10.0);
    });
    for event in [
        (EventKind::Create, Some(OWN), Some(GUEST)),
        (EventKind::Hit, Some(GUEST), Some(RED)),
        (EventKind::Remove, Some(OWN), Some(GUEST)),
    ] {
        assert!(events.contains(&event), "{event:?} in {events:?}");
    }
}

#[test]
fn asset_commands_signals_and_calls_for_fire_as_the_crew_does() {
    let halt = Request::Lead {
        unit: WINGMAN_UNIT,
        directive: Directive::Halt,
    };
    let call = Request::CallForFire {
        place: [700 * METRE, 1500 * METRE],
        shell: Shell::Smoke,
    };
    let events = confirmed(|board| {
        for request in [halt, Request::Signal { word: 1 }, call] {
            board.ask(Ask::Request(request)).unwrap();
        }
        board.run(60.0);
    });
    for (kind, source) in [
        (EventKind::Command, OWN),
        (EventKind::Signal, OWN),
        (EventKind::CallForFire, OWN),
        (EventKind::SmokeShell, MORTAR),
    ] {
        let has_happened = events.iter().any(|it| (it.0, it.1) == (kind, Some(source)));
        assert!(has_happened, "{kind:?} in {events:?}");
    }
}
