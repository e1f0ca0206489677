//! Plays a world that came from doubtful bytes, and asks it all that a host can ask.

use spm_base::owned::memory;
use spm_engine::Directive;
use spm_engine::memory::Arena;
use spm_engine::model::{Action, BitReader, Drive, Motion, Record};
use spm_engine::{EntityId, Image, Meters, Order, StationId, TaskId, UnitId, Vec2, World};

use super::bench::written;

/// Lends `play` the image's initial world.
pub fn with_world<T>(image: &Image<'_>, play: impl FnOnce(&mut World<'_>) -> T) -> T {
    let mut block = memory(World::memory_needed(image));
    play(&mut World::new(image, &Arena::new(&mut block)).unwrap())
}

pub fn snapshot(world: &World<'_>) -> Vec<u8> {
    let mut bytes = vec![0; World::snapshot_capacity(world.image())];
    let length = world.save(&mut bytes).expect("the capacity is enough");
    bytes.truncate(length);
    bytes
}

/// Steps `ticks` times, with one of `records` at every third. Each is a sender, how late it is,
/// and an action's bits.
pub fn play<'r>(world: &mut World<'_>, mut records: impl Iterator<Item = &'r [u8]>, ticks: u32) {
    for count in 0..ticks {
        let bytes = (count % 3 == 2).then(|| records.next()).flatten();
        let record = bytes.and_then(|bytes| {
            let ([sender, late_ticks], bits) = bytes.split_first_chunk()?;
            Some(Record {
                sender: StationId(sender % world.image().exercise().station_count),
                stamp: (world.tick() + 1).back((*late_ticks).into()),
                action: Action::read(&mut BitReader::new(bits))?,
            })
        });
        world.step(&mut record.into_iter(), &mut |_| ());
    }
    question(world);
    let digest = world.digest();
    world.restore(&snapshot(world)).expect("it is its own");
    assert_eq!(world.digest(), digest);
}

fn question(world: &World<'_>) {
    let (image, own) = (world.image(), EntityId(0));
    let from = world.entity(EntityId(0)).map(|view| view.position);
    let from = from.unwrap_or_default();
    for id in (0..=image.entity_count().min(16)).map(EntityId) {
        if let Some(seen) = world.sight(own, from, id) {
            world.aim(own, from, 0, seen.azimuth, seen.elevation);
        }
        world.entity(id);
        world.rounds(id, 0);
        world.perceptions(id).for_each(drop);
        image.entity_name(id);
    }
}

/// What a busy crew and its instructor do, in the form that [`play`] takes.
pub fn records() -> Vec<Vec<u8>> {
    let drive = Drive {
        speed: 12,
        curvature: 1,
        ..Drive::default()
    };
    let place = Vec2::new(Meters::from_int(-700), Meters::from_int(-700));
    let shot = with_world(super::scenario::skirmish().get(), |world| {
        let from = world.entity(EntityId(0)).unwrap().position;
        let sight = |id| world.sight(EntityId(0), from, id);
        let seen = world.image().entity_ids().filter_map(sight).last().unwrap();
        world.aim(EntityId(0), from, 0, seen.azimuth, seen.elevation)
    });
    let actions = [
        Action::Motion(Motion::Drive(drive)),
        shot,
        Action::Report(EntityId(6)),
        Action::call_for_fire(place, spm_engine::Shell::Smoke),
        Action::Order(Order::Retask(UnitId(3), TaskId(0))),
        Action::Order(Order::Revive(EntityId(6))),
        Action::Smoke,
        Action::Order(Order::Mount(UnitId(7), EntityId(0))),
        Action::Order(Order::Dismount(UnitId(7))),
        Action::Lead(UnitId(0), Directive::Move(place)),
    ];
    let record = |action: &Action| [vec![0, 1], written(|out| action.write(out))].concat();
    actions.iter().map(record).collect()
}
