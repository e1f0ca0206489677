//! The main loop, on a board made of mocks. `vehicle-fw/exercise` runs it among other nodes.

mod rig;

use std::mem::MaybeUninit;

use rig::Vehicle;
use spm_engine::{Image, StationId, Tick};
use spm_firmware::provision::{Provision, Settings};

const IMAGE: &[u8] = include_bytes!("../../../../engine/src/self_test/image.bin");

fn region(image: &[u8], start_after_s: Option<u32>) -> Vec<u8> {
    let mut tables = vec![MaybeUninit::uninit(); Image::memory_needed(IMAGE).unwrap()];
    let whole = Image::open(IMAGE, &mut tables).unwrap();
    let (mut settings, mut region) = (Settings::default(), Vec::new());
    (settings.start_after_s, settings.end) = (start_after_s, Some(Tick(600)));
    Provision::new(image, whole.station_name(StationId(0)), [7; 16], settings)
        .write(|piece| region.extend(piece));
    region
}

#[test]
fn board_that_cannot_run_blinks_unkeys_and_is_not_reset() {
    let mut flipped = region(IMAGE, Some(0));
    flipped[100] ^= 1;
    let cut_image = region(&IMAGE[..IMAGE.len() / 2], Some(0));
    let mut cramped = Vehicle::new(region(IMAGE, Some(0)));
    cramped.memory_bytes = 16 << 10;
    let unusable = [vec![0xff; 1024], flipped, cut_image].map(Vehicle::new);
    for mut vehicle in unusable.into_iter().chain([cramped]) {
        let seen = vehicle.run(5);
        assert_eq!(seen.lamp.rises.get(), 10);
        assert!(seen.longest_unfed_us.get() < 20_000);
        assert!(!seen.push_to_talk.is_high.get());
    }
}

/// The image, made to need this version of the mock's extension, with its byte of state.
fn needing_age(version: u8) -> Vec<u8> {
    let length = u32::from_le_bytes(IMAGE[5..9].try_into().unwrap());
    let section = [53, 1, 14, 0, 0, 0, 1, 0, 0, 0, 6, 0, 0, 0, 3];
    let body = [
        &IMAGE[17..][..length as usize],
        &section,
        b"age",
        &[version, 1],
    ]
    .concat();
    let fingerprint = xxhash_rust::xxh64::xxh64(&body, IMAGE[4].into()).to_le_bytes();
    let length = (body.len() as u32).to_le_bytes();
    [&IMAGE[..5], &length, &fingerprint, &body].concat()
}

#[test]
fn board_runs_its_own_extension_through_a_reset_and_refuses_another_version() {
    let mut vehicle = Vehicle::new(region(&needing_age(1), Some(0)));
    let [before, after] = [50, 40].map(|seconds| vehicle.run(seconds).seals.take());
    assert!(before.len() > 2 && after.len() > before.len());
    assert_eq!(after[..before.len()], before);
    let refused = Vehicle::new(region(&needing_age(2), Some(0))).run(5);
    assert_eq!(
        (refused.lamp.rises.get(), refused.seals.take()),
        (10, vec![])
    );
}

#[test]
fn board_waits_for_a_start_unless_provisioned_to_give_one() {
    let seen = Vehicle::new(region(IMAGE, None)).run(40);
    assert_eq!((seen.seals.borrow().len(), seen.lamp.rises.get()), (0, 0));
    assert!(seen.longest_unfed_us.get() < 20_000);
}

#[test]
fn boundary_lamp_flashes_what_the_board_lacks_and_is_dark_in_a_run() {
    let flashes = |start_after_s, has_fix| {
        let mut vehicle = Vehicle::new(region(IMAGE, start_after_s));
        vehicle.has_fix = has_fix;
        vehicle.run(36).boundary_lamp.rises.get()
    };
    // There are twelve codes in that time.
    assert_eq!(flashes(None, false), 12);
    assert_eq!(flashes(None, true), 36);
    assert!(flashes(Some(0), true) < 18);
}

#[test]
fn reset_board_carries_on_with_its_run_and_later_starts_the_next() {
    let mut vehicle = Vehicle::new(region(IMAGE, Some(0)));
    let [before, after, next] = [50, 90, 50].map(|seconds| vehicle.run(seconds).seals.take());
    assert!(before.len() > 2 && after.len() > before.len());
    assert_eq!(after[..before.len()], before);
    assert_eq!(next[..after.len()], after);
    assert_eq!(next[after.len()].0, 0);
}

#[test]
fn trigger_fires_no_faster_than_the_platform_reloads() {
    let mut vehicle = Vehicle::new(region(IMAGE, Some(0)));
    vehicle.is_firing = true;
    let shots = vehicle.run(70).shots.take();
    // The machine gun takes 5 s, and the first pull after that is at 6 s.
    let gaps: Vec<_> = shots.windows(2).map(|it| it[1] - it[0]).collect();
    assert!(
        !gaps.is_empty() && gaps.iter().all(|&it| it == 60),
        "{shots:?}"
    );
}

#[test]
fn pull_that_begins_and_ends_while_the_main_loop_is_stalled_still_fires() {
    let mut vehicle = Vehicle::new(region(IMAGE, Some(0)));
    (vehicle.is_firing, vehicle.stalls) = (true, true);
    let shots = vehicle.run(70).shots.take();
    assert!(!shots.is_empty());
}
