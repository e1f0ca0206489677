//! Frames that are not of a node's own run: what it says of them, and that they change nothing.

use spm::harness::{Frame, Harness, Plan};
use spm_base::owned::{OwnedImage, OwnedNode};
use spm_base::simulated::HARNESS_KEY;
use spm_compiler::{Overrides, from_text};
use spm_engine::{Config, Dispatch, Instant, Key, Mismatch, RunId, Start, Status, Tick};

use crate::rig::scenario;

/// Tick zero is 20 s before a GPS week ends.
const RUN: RunId = RunId(2400 * 604_800 - 20);

fn image(extra: &str) -> OwnedImage {
    OwnedImage::open(
        from_text("small", &scenario(3, extra), &Overrides::default())
            .unwrap()
            .bytes,
    )
    .unwrap()
}

/// The start and the frames of a minute's run.
fn capture(image: &OwnedImage, run: RunId) -> (Start, Vec<Frame>) {
    let crews = from_text("small", &scenario(3, ""), &Overrides::default())
        .unwrap()
        .crews;
    let mut plan = Plan::new(image.get(), &crews);
    (plan.start.run, plan.start.end) = (run, Tick(600));
    let mut harness = Harness::new(image, &plan, None).unwrap();
    harness.run(|_| {}).unwrap();
    (plan.start, harness.air().to_vec())
}

/// How a listener ends up that hears these frames, timed from [`RUN`], and whom it takes for strangers.
fn listen(
    image: &OwnedImage,
    key: Key,
    stored: Option<Start>,
    mut frames: Vec<Frame>,
) -> (Status, u64, Vec<Mismatch>) {
    frames.sort_by_key(|frame| frame.start_us + i64::from(frame.airtime_us));
    OwnedNode::new(image.get(), Config::new(None, key, 0)).with(|node| {
        stored
            .into_iter()
            .for_each(|start| node.handle_start(start).unwrap());
        let (mut now, mut strangers) = (Instant(0), Vec::new());
        for frame in frames {
            now = Instant((60_000_000 + frame.start_us + i64::from(frame.airtime_us)) as u64);
            node.handle_time(now, u64::from(RUN.0 - 60) * 1_000_000 + now.0);
            node.handle_frame(now, &frame.bytes);
            while node.work(now).is_some() || node.poll_persist().is_some() {}
            while let Some(dispatch) = node.poll_dispatch() {
                if let Dispatch::Stranger(_, mismatch) = dispatch {
                    strangers.push(mismatch);
                }
            }
        }
        strangers.dedup();
        (node.status(now), node.settled().digest(), strangers)
    })
}

#[test]
fn frames_replayed_from_an_earlier_run_change_nothing() {
    let image = image("");
    let (start, own) = capture(&image, RUN);
    // A whole number of frame windows earlier, so that even the cycles' low bits match.
    let (_, old) = capture(&image, RunId(RUN.0 - 96));
    let (status, digest, _) = listen(&image, HARNESS_KEY, None, own.clone());
    assert!(status.has_ended);
    let (mixed, mixed_digest, _) = listen(
        &image,
        HARNESS_KEY,
        Some(start),
        [old.clone(), own].concat(),
    );
    assert_eq!(
        (mixed.start, mixed.seal, mixed_digest),
        (status.start, status.seal, digest)
    );
    let (only_old, ..) = listen(&image, HARNESS_KEY, Some(start), old);
    assert_eq!((only_old.start, only_old.seal), (Some(start), 0));
}

#[test]
fn node_with_another_image_or_key_is_named_and_not_followed() {
    let (ours, theirs) = (image(""), image("seed = 2"));
    let (_, frames) = capture(&theirs, RUN);
    let (status, _, strangers) = listen(&ours, HARNESS_KEY, None, frames.clone());
    assert_eq!(
        (status.start, &strangers[..]),
        (
            None,
            &[Mismatch::Image((theirs.get().fingerprint() >> 40) as u32)][..]
        )
    );
    let (status, _, strangers) = listen(&theirs, Key::new([7; 16]), None, frames);
    assert_eq!(
        (status.start, &strangers[..]),
        (None, &[Mismatch::Key(HARNESS_KEY.id())][..])
    );
    assert!(strangers[0].to_string().contains("another key"));
}

#[test]
fn node_with_other_rules_or_protocol_is_named_but_a_damaged_hello_is_not() {
    let image = image("");
    let hello = capture(&image, RUN).1.remove(0);
    let heard = |byte: usize, is_checked_again: bool| {
        let mut bytes = hello.bytes.to_vec();
        bytes[byte] += 1;
        if is_checked_again {
            let check = xxhash_rust::xxh64::xxh64(&bytes[..12], 0).to_be_bytes();
            bytes[12..15].copy_from_slice(&check[5..]);
        }
        listen(
            &image,
            HARNESS_KEY,
            None,
            vec![Frame {
                bytes: bytes.into(),
                ..hello.clone()
            }],
        )
        .2
    };
    assert_eq!(
        heard(0, true),
        [Mismatch::Protocol(spm_engine::link::PROTOCOL_VERSION + 1)]
    );
    assert_eq!(
        heard(1, true),
        [Mismatch::Rules(spm_engine::model::RULES_VERSION + 1)]
    );
    assert_eq!(heard(1, false), []);
}
