//! Snapshots and images: whole ones change nothing, and damaged ones break nothing.

use std::mem::MaybeUninit;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use spm_compiler::Overrides;
use spm_engine::image::{Container, Image, ImageError};
use spm_engine::math::{Angle, Meters, Vec2};
use spm_engine::memory::Arena;
use spm_engine::model::{
    Action, BitReader, Drive, EntityId, EventKind, Motion, Record, StationId, Tick,
};
use spm_engine::world::World;

use crate::rig::{Rig, bundled};

/// Every system at close quarters, on a map so small that most of the image is tables.
const SKIRMISH: &str = r#"
    terrain = { size = "1 km", spacing = "256 m", relief = "5 m" }
    live = { names = ["A11"], platform = "tank", at = [0, -300] }
    unit = [
      { name = "B", side = "blue", platform = ["tank", "ifv"], spacing = "20 m", behaviour = "advance", route = [[-50, 0], [50, 0], [0, 90], [-50, 0]] },
      { name = "R", side = "red", platform = "scout-car", count = 2, behaviour = "screen", route = [[80, 0], [-80, 0]] },
    ]"#;

/// What the first vehicle does at this tick: it weaves, and fires at whatever it can see.
fn crew(rig: &Rig) -> Option<Record> {
    let (sender, now) = (StationId(0), rig.world.tick() + 1);
    let from = rig.world.entity(EntityId(0))?.position;
    let action = match now.0 % 70 {
        1 => Action::Motion(Motion::Drive(Drive {
            speed: i16::from(now.0 < 1000) * 2,
            curvature: if now.0 % 140 == 1 { 1 } else { -1 },
            ..Drive::default()
        })),
        30 => {
            let seen = rig
                .image
                .entity_ids()
                .filter_map(|id| rig.world.sight(EntityId(0), from, id))
                .last()?;
            rig.world
                .aim(EntityId(0), from, 0, seen.azimuth, seen.elevation)
        }
        _ => return None,
    };
    Some(Record {
        sender,
        stamp: now.back(7),
        action,
    })
}

#[test]
fn restoring_at_every_tick_changes_nothing_afterwards() {
    let image = bundled("platoon");
    let [mut straight, mut restored, mut copied] = [1, 2, 3].map(|seed| Rig::new(image, seed));
    let mut snapshot = straight.snapshot();
    while !straight.world.has_ended() {
        // Nothing of the last tick may survive in it but what the snapshot holds.
        restored.world.reset(&crate::rig::start(image, 9));
        restored.world.restore(&snapshot).unwrap();
        if straight.world.tick().0 % 500 == 0 {
            copied.world.copy_from(&restored.world);
        }
        let record = crew(&straight);
        for rig in [&mut straight, &mut restored, &mut copied] {
            rig.step(record.as_slice());
        }
        snapshot = restored.snapshot();
        assert_eq!(
            straight.world.digest(),
            xxhash_rust::xxh64::xxh64(&snapshot, 0)
        );
        assert_eq!(straight.world.digest(), copied.world.digest());
    }
    assert!(straight.events.len() > 1000 && straight.events == restored.events);
}

#[test]
fn flipped_bit_shows_in_the_digest_for_the_rest_of_the_run() {
    let image = bundled("meeting");
    for choice in [0, 1, 77, 0x1234_5678, u32::MAX] {
        let [mut sound, mut faulty] = [1, 1].map(|seed| Rig::new(image, seed));
        faulty.world.flip_bit(choice);
        for _ in 0..600 {
            sound.run_s(1);
            faulty.run_s(1);
            assert_ne!(sound.world.digest(), faulty.world.digest());
        }
    }
}

fn damage(bytes: &[u8], random: &mut Pcg32) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(0..bytes.len());
        match random.random_range(0..4) {
            // The end of a number becomes the start of an extreme one.
            0 => drop(bytes.splice(
                at..=at,
                [0xfe | random.random::<u8>(), 0xff, 0xff, 0xff, 0x0f],
            )),
            1 => bytes[at] ^= 1 << random.random_range(0..8),
            _ => bytes[at] = random.random(),
        }
    }
    bytes
}

/// Plays on with records of any bits, sender and stamp, and asks all that can be asked.
fn exercise(world: &mut World<'_>, random: &mut Pcg32, ticks: u32) {
    for _ in 0..ticks {
        let (bits, sender) = (
            random.random::<[u8; 24]>(),
            StationId(random.random_range(0..3)),
        );
        let stamp = Tick(world.tick().0.wrapping_sub(random.random_range(0..200)));
        let record = Action::read(&mut BitReader::new(&bits)).map(|action| Record {
            sender,
            stamp,
            action,
        });
        world.step(&mut record.into_iter(), &mut |_| ());
    }
    let from = Vec2::new(
        Meters::from_bits(random.random()),
        Meters::from_bits(i32::MIN),
    );
    world.aim(
        EntityId(0),
        from,
        0,
        Angle::from_bits(random.random()),
        Angle::from_bits(random.random()),
    );
    for id in (0..8).map(EntityId) {
        world.sight(EntityId(0), from, id);
        world.entity(id);
        world.image().entity_name(id);
    }
    assert!(
        world
            .save(&mut vec![0; World::snapshot_capacity(world.image())])
            .is_some()
    );
}

#[test]
fn damaged_snapshot_is_refused_or_plays_on_without_a_panic() {
    let (mut rig, mut random) = (Rig::from_text(SKIRMISH), Pcg32::seed_from_u64(1));
    rig.run_s(12);
    let (snapshot, digest) = (rig.snapshot(), rig.world.digest());
    assert!((0..snapshot.len()).all(|length| rig.world.restore(&snapshot[..length]).is_err()));
    assert!(
        rig.world
            .restore(&Rig::new(bundled("meeting"), 1).snapshot())
            .is_err()
    );
    let mut accepted = 0;
    for _ in 0..10_000 {
        rig.world.restore(&snapshot).unwrap();
        if rig.world.restore(&damage(&snapshot, &mut random)).is_ok() {
            accepted += 1;
            exercise(&mut rig.world, &mut random, 40);
        } else {
            assert_eq!(rig.world.digest(), digest);
        }
    }
    assert!(accepted > 500, "{accepted}");
}

fn skirmish() -> Vec<u8> {
    spm_compiler::from_text("skirmish", SKIRMISH, &Overrides::default())
        .unwrap()
        .bytes
}

#[test]
fn cut_off_or_changed_image_is_refused_for_that_reason() {
    let bytes = skirmish();
    let refusal = |bytes: &[u8]| Image::open(bytes, &mut [MaybeUninit::uninit(); 8192]).err();
    let board = Container::parse(&bytes).unwrap().without_sources();
    assert_eq!(refusal(&[board, &[0xff; 64]].concat()), None);
    assert_eq!(refusal(b"name = 1"), Some(ImageError::NotAnImage));
    assert!((4..board.len()).all(|length| refusal(&bytes[..length]) == Some(ImageError::CutOff)));
    for at in (9..board.len()).chain([bytes.len() - 1]) {
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        assert_eq!(refusal(&changed), Some(ImageError::Damaged));
    }
    let small = Image::open(&bytes, &mut [MaybeUninit::uninit(); 64]).err();
    assert!(matches!(small, Some(ImageError::OutOfMemory(_))));

    let mut newer = board.to_vec();
    newer[4] = 200;
    let checksum = xxhash_rust::xxh64::xxh64(&board[17..], 200);
    newer[9..17].copy_from_slice(&checksum.to_le_bytes());
    assert_eq!(refusal(&newer), Some(ImageError::OtherRules(200)));
}

#[test]
fn wrong_image_with_a_right_checksum_is_refused_or_plays_without_a_panic() {
    let (bytes, mut random) = (skirmish(), Pcg32::seed_from_u64(2));
    let (mut rest, mut sections) = (Container::parse(&bytes).unwrap().body(), Vec::new());
    while let [kind, version, a, b, c, d, tail @ ..] = rest {
        let contents;
        (contents, rest) = tail.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        sections.push(([*kind, *version], contents));
    }
    let mut accepted = 0;
    for victim in (0..sections.len()).cycle().take(8000) {
        let (mut body, mut bytes) = (Vec::new(), Vec::new());
        for (index, (head, contents)) in sections.iter().enumerate() {
            let contents = if index == victim {
                damage(contents, &mut random)
            } else {
                contents.to_vec()
            };
            body.extend([head, &(contents.len() as u32).to_le_bytes()[..], &contents].concat());
        }
        Container::write(&body, &[], &mut bytes);
        let mut memory = Box::new_uninit_slice(Image::memory_needed(&bytes).unwrap_or(0));
        if let Ok(image) = Image::open(&bytes, &mut memory) {
            accepted += 1;
            let mut memory = Box::new_uninit_slice(World::memory_needed(&image));
            let mut world = World::new(&image, &Arena::new(&mut memory)).unwrap();
            exercise(&mut world, &mut random, 150);
        }
    }
    assert!(accepted > 500, "{accepted}");
}

/// A gun that is called on, and a unit whose task needs more cells than its first behaviour, and
/// counts on its own blackboard.
const SPARSE: &str = r#"
    duration = "3m"
    terrain = { size = "6 km", relief = "0 m" }
    live = { names = ["A11"], platform = "tank", at = [0, -2000] }
    unit = [
      { name = "B", side = "blue", platform = "tank", behaviour = "hold", at = [2500, -2500] },
      { name = "H", side = "blue", platform = "howitzer", behaviour = "hold", at = [0, -2500] },
    ]
    tasks.count = { behaviour = "count", objective = [0, 0] }
    trigger = { when.time = "5s", do = "retask B count" }

    [behaviours.count]
    purpose = "Lay smoke after three beats"
    option = [{ when.at_least.beats = 3, do.smoke = true }, { do.run = "beat" }]

    [behaviours.beat]
    purpose = "Count one in a few seconds"
    reasoner = "sequence"
    option = [{ do.wait = "2 s" }, { do.add.beats = 1 }]"#;

#[test]
fn parts_that_only_some_entities_have_do_their_work_through_snapshots_and_copies() {
    let [mut restored, mut copied] = [(); 2].map(|()| Rig::from_text(SPARSE));
    restored.apply(
        Action::call_for_fire(Vec2::ZERO, spm_engine::Shell::HighExplosive),
        0,
    );
    while !restored.world.has_ended() {
        copied.world.reset(&crate::rig::start(copied.image, 9));
        copied.world.copy_from(&restored.world);
        restored.world.reset(&crate::rig::start(copied.image, 9));
        restored.world.restore(&copied.snapshot()).unwrap();
        restored.step(&[]);
    }
    assert!(restored.count(EventKind::Fire, "H") > 1);
    let smoke = restored
        .events
        .iter()
        .find(|it| it.kind == EventKind::Smoke);
    assert!((110..200).contains(&smoke.unwrap().tick.0), "{smoke:?}");
}

#[test]
fn world_of_a_company_takes_at_most_67_kib() {
    let bytes = World::memory_needed(bundled("company"));
    assert!(bytes <= 67 << 10, "{bytes}");
}
