//! A lone vehicle in made-up time, with a gunner's sight attached as an asset.
//!
//! The sight takes the vehicle's weapon, fires once along its hull, and hands the weapon back.

use std::error::Error;

use spm_engine::asset::{Asset, Declaration, Request, Stimulus, System};
use spm_engine::{
    Angle, Config, Dispatch, EntityId, EventKind, Image, Instant, Keepers, Key, Node, RunId,
    Sample, Start, StationId, StationSet, Tick,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const STATION: StationId = StationId(0);
const RUN: RunId = RunId(1_400_000_000);
const SEED: u32 = 1;
const END: Tick = Tick(300);
const START: Start = Start::new(RUN, SEED, END, StationSet(1), Keepers::One(STATION));
const FIRE_TICK: Tick = Tick(50);

fn main() -> Result<()> {
    let path = std::env::args().nth(1).ok_or("usage: embed IMAGE.spmx")?;
    play(&std::fs::read(path)?, &mut |line| println!("{line}"))
}

/// Plays the image's first vehicle to the end of the run, and tells what it does.
pub fn play(file: &[u8], tell: &mut dyn FnMut(String)) -> Result<()> {
    // On a board these three are static arrays.
    let mut memory = Box::new_uninit_slice(Image::memory_needed(file)?);
    let image = Image::open(file, &mut memory)?;
    let mut memory = Box::new_uninit_slice(Node::memory_needed(&image));
    let config = Config::new(Some(STATION), Key::new([0; 16]), 1);
    let mut node = Node::new(&image, config, &mut memory)?;
    let mut memory = Box::new_uninit_slice(Asset::memory_needed(&image));
    let mut declaration = Declaration::default();
    declaration.period_ticks = 10;
    let mut sight = Asset::attach(&mut node, declaration, &mut memory)?;

    let own = image
        .vehicle_of(STATION)
        .ok_or("the image has no live vehicle")?;
    let (position, _) = image.start_pose(own).ok_or("the vehicle has no start")?;
    let booted_gps_us = u64::from(RUN.0 - 1) * 1_000_000;
    let (mut now, mut has_fired) = (Instant(0), false);
    node.handle_time(now, booted_gps_us);
    node.handle_start(START)?;

    while !node.status(now).has_ended {
        node.handle_time(now, booted_gps_us + now.0);
        node.handle_sample(now, Sample::at(position));
        // A vehicle with peers stores these entries, and then sends what `poll_transmit` gives.
        while node.poll_persist().is_some() {}
        node.handle_persisted();
        while node.work(now).is_some() {}

        while let Some(stimulus) = sight.poll(&mut node, now) {
            match stimulus {
                Stimulus::Pose { tick, entity, pose }
                    if entity == own && tick >= FIRE_TICK && !has_fired =>
                {
                    for request in one_shot(own, pose.heading) {
                        sight.handle(&mut node, now, request)?;
                    }
                    has_fired = true;
                }
                Stimulus::Dispatch(Dispatch::Confirmed(event))
                    if event.kind == EventKind::Fire && event.source == Some(own) =>
                {
                    tell(format!(
                        "{} fired at tick {}",
                        image.entity_name(own),
                        event.tick.0
                    ));
                }
                _ => {}
            }
        }
        now = node.next_timer(now);
    }
    tell(format!("digest {:016x}", node.settled().digest()));
    Ok(())
}

fn one_shot(entity: EntityId, azimuth: Angle) -> [Request; 3] {
    let (system, elevation) = (System::Weapon, Angle::from_degrees(1));
    [
        Request::Take { entity, system },
        Request::Fire {
            entity,
            weapon: 0,
            azimuth,
            elevation,
        },
        Request::Release { entity, system },
    ]
}
