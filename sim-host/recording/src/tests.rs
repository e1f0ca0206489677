use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Serialize;

use super::chunk::{self, Kind};
use super::frozen::{self, Notice, Stage};
use super::*;

/// A recording made chunk by chunk.
#[derive(Clone)]
struct Draft(Vec<u8>);

impl Draft {
    fn new() -> Self {
        Self::by("A11")
    }

    fn by(node: &str) -> Self {
        let header = frozen::Header {
            marking: String::new(),
            release: "0".into(),
            rules: 1,
            fingerprint: 7,
            scenario: "test".into(),
            node: node.into(),
        };
        Self(chunk::MAGIC.to_vec()).plain(Kind::Header, &header)
    }

    fn raw(mut self, kind: Kind, body: &[u8]) -> Self {
        chunk::write(&mut self.0, kind, body).unwrap();
        self
    }

    fn plain(self, kind: Kind, value: &impl Serialize) -> Self {
        self.raw(kind, &chunk::encode(value).unwrap())
    }

    fn start(self, run: u32) -> Self {
        self.plain(Kind::Start, &(run, 1u32, 600u32, 1u64, vec![0u8]))
    }

    fn digest(self, seal: u32, digest: u64, certified_seal: u32) -> Self {
        self.plain(
            Kind::Digest,
            &(seal, seal * 50, digest, certified_seal, None::<u32>),
        )
    }

    fn notice(self, kind: &str) -> Self {
        self.plain(Kind::Notice, &(0u32, kind, 0u32, ""))
    }

    fn events(self, ticks: &[u32]) -> Self {
        let event = |&tick: &u32| {
            (
                tick,
                Stage::Confirmed,
                0u32,
                "fire",
                Some(1u16),
                Some(2u16),
                0u16,
                0u8,
            )
        };
        let events: Vec<_> = ticks.iter().map(event).collect();
        self.raw(Kind::Events, &chunk::pack(&events).unwrap())
    }

    fn tracks(self, frames: &[Frame]) -> Self {
        let altitudes = chunk::pack(&tracks::altitudes(frames)).unwrap();
        self.raw(
            Kind::Tracks,
            &tracks::encode(Layer::Settled, frames).unwrap(),
        )
        .raw(Kind::Altitudes, &altitudes)
    }

    fn open(self) -> Recording {
        Recording::parse(self.0).unwrap()
    }
}

fn settled(recording: &Recording) -> Vec<Frame> {
    let frames = recording.tracks(Layer::Settled).unwrap();
    frames.map(Result::unwrap).collect()
}

fn any_pose() -> impl Strategy<Value = Pose> {
    let parts = (0..6u16, any::<([i32; 2], u16, u16, u16)>());
    parts.prop_map(|(entity, (position_cm, heading, turret, flags))| Pose {
        altitude_dm: i32::from(turret % 3) * 500,
        entity,
        position_cm,
        heading,
        turret,
        flags,
    })
}

/// Frames of consecutive ticks.
fn any_stretch() -> impl Strategy<Value = Vec<Frame>> {
    (0..40u32, vec(vec(any_pose(), 0..4), 1..15)).prop_map(|(first, poses)| {
        let frames = (first..).zip(poses);
        frames.map(|(tick, poses)| Frame { tick, poses }).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn each_tick_reads_back_as_it_was_last_written(stretches in vec(any_stretch(), 1..6)) {
        let draft = stretches.iter().fold(Draft::new(), |draft, frames| draft.tracks(frames));
        let last: BTreeMap<_, _> = stretches.concat().into_iter().map(|f| (f.tick, f)).collect();
        prop_assert_eq!(settled(&draft.open()), last.into_values().collect::<Vec<_>>());
    }

    #[test]
    fn nonsense_with_right_checksums_never_panics(
        kind in 0..32u16,
        body in vec(prop_oneof![0..3u8, any::<u8>()], 0..60),
        is_deflated: bool,
    ) {
        let packed = miniz_oxide::deflate::compress_to_vec(&body, 1);
        let body = match (is_deflated, Kind::from_number(kind)) {
            (true, Some(Kind::Tracks)) => [&[0, 0, 100][..], &packed].concat(),
            (true, _) => packed,
            (false, _) => body,
        };
        let mut bytes = Draft::new().0;
        chunk::write_as(&mut bytes, kind, 1, &body).unwrap();
        if let Ok(it) = Recording::parse(bytes) {
            let _ = (it.roster(), it.map(), it.events(), it.shown_events(), it.evidence());
            let _ = (it.perceptions(), it.transmissions(), it.steps(), it.engine_start());
            let _ = it.tracks(Layer::Settled).map(Iterator::count);
        }
    }
}

#[test]
fn file_cut_anywhere_opens_up_to_its_last_whole_chunk() {
    let one = Draft::new().digest(0, 10, 0);
    let two = one.clone().digest(1, 11, 0);
    for length in one.0.len()..two.0.len() {
        let recording = Recording::parse(&two.0[..length]).unwrap();
        assert_eq!(
            (recording.whole_bytes(), recording.digests().len()),
            (one.0.len(), 1)
        );
        assert_eq!(recording.warning().is_some(), length > one.0.len());
    }
}

#[test]
fn tail_of_zeros_or_rubbish_from_any_byte_leaves_every_chunk_before_it() {
    let drafts = (0..4).scan(Draft::new(), |draft, seal| {
        *draft = draft.clone().digest(seal, 0x55, 1).notice("some words");
        Some(draft.clone().0)
    });
    let whole = drafts.last().unwrap();
    let fills: [fn(usize) -> u8; 3] = [|_| 0, |_| 0xff, |at| (at * at / 3) as u8];
    for (fill, grown_bytes) in fills.into_iter().flat_map(|it| [(it, 0), (it, 300)]) {
        for from in Draft::new().0.len()..whole.len() {
            let tail = (from..whole.len() + grown_bytes).map(fill);
            let bytes: Vec<_> = whole[..from].iter().copied().chain(tail).collect();
            let intact = whole.iter().zip(&bytes).take_while(|(a, b)| a == b).count();
            let (torn, cut) = (
                Recording::parse(&*bytes).unwrap(),
                Recording::parse(&whole[..intact]).unwrap(),
            );
            assert_eq!(
                (torn.whole_bytes(), torn.digests(), torn.notices()),
                (cut.whole_bytes(), cut.digests(), cut.notices())
            );
            assert_eq!(torn.warning().is_some(), bytes != whole);
        }
    }
}

#[test]
fn every_flipped_bit_before_the_last_chunk_is_reported_at_its_chunk() {
    let head = Draft::new();
    let checked = head.clone().digest(0, 10, 0);
    let whole = checked.clone().digest(1, 11, 0).0;
    for bit in 0..checked.0.len() * 8 {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let starts = [0, chunk::MAGIC.len(), head.0.len()].into_iter();
        let expected = starts.filter(|&start| start <= bit / 8).max();
        assert_eq!(Some(Recording::parse(bytes).unwrap_err().offset), expected);
    }
}

#[test]
fn unknown_kind_is_skipped_but_unknown_version_is_refused() {
    let mut draft = Draft::new();
    chunk::write_as(&mut draft.0, 999, 4, b"from the future").unwrap();
    let mut draft = draft.digest(0, 10, 0);
    assert_eq!(draft.clone().open().digests().len(), 1);
    chunk::write_as(&mut draft.0, Kind::Digest as u16, 2, b"").unwrap();
    assert!(
        Recording::parse(draft.0)
            .unwrap_err()
            .cause
            .contains("later spm")
    );
}

#[test]
fn second_run_is_refused() {
    let error = Recording::parse(Draft::new().start(5).start(6).0).unwrap_err();
    assert!(error.cause.contains("second run"));
}

#[test]
fn events_confirmed_again_after_a_restart_count_once() {
    let first_life = Draft::new().start(5).events(&[1, 4, 4]);
    let events = first_life
        .start(5)
        .events(&[4])
        .events(&[4, 9])
        .open()
        .events()
        .unwrap();
    assert_eq!(
        events.iter().map(|event| event.tick).collect::<Vec<_>>(),
        [1, 4, 4, 9]
    );
}

#[test]
fn node_disowns_uncertified_digests_only_once_it_has_healed() {
    use Endorsement::{Disowned, Final, Replaced};
    let endorsements = |draft: Draft| -> Vec<_> {
        draft
            .open()
            .digests()
            .iter()
            .map(|digest| digest.endorsement)
            .collect()
    };
    let faulty = Draft::new()
        .digest(1, 11, 0)
        .digest(2, 666, 1)
        .digest(3, 667, 1);
    let faulty = faulty.notice(Notice::FAULTY);
    assert_eq!(endorsements(faulty.clone()), [Final; 3]);
    let healed = faulty.digest(3, 13, 1).notice(Notice::HEALED);
    assert_eq!(endorsements(healed), [Final, Disowned, Replaced, Final]);
}

#[test]
fn history_jumps_only_over_a_hole() {
    let entry = |draft: Draft, (kind, seal): (Kind, u32)| draft.raw(kind, &seal.to_le_bytes());
    let (seal, checkpoint) = (Kind::Seal, Kind::Checkpoint);
    let entries = [
        (seal, 1),
        (checkpoint, 1),
        (checkpoint, 7),
        (seal, 8),
        (checkpoint, 8),
    ];
    let recording = entries.into_iter().fold(Draft::new(), entry).open();
    let steps = [
        Advance::Execute(1, &[]),
        Advance::Jump(7, &[]),
        Advance::Execute(8, &[]),
    ];
    assert_eq!(recording.steps(), steps);
}

/// The verdict on nodes that recorded these digests from seal 1. Each has restarted, and so has
/// them all twice.
fn verdict(nodes: &[(&str, &[u64])]) -> verify::Comparison {
    let account = |&(name, digests): &(&str, &[u64])| {
        let life = |draft: Draft| {
            (1..)
                .zip(digests)
                .fold(draft.start(5), |it, (seal, &digest)| {
                    it.digest(seal, digest, 0)
                })
        };
        verify::Extract::of(&life(life(Draft::by(name))).open())
    };
    verify::verify(&Vec::from_iter(nodes.iter().map(account)))
}

#[test]
fn fork_is_laid_on_the_minority_and_not_on_sound_nodes() {
    let (sound, forked) = (&[1, 2, 3][..], &[1, 8, 9][..]);
    let verdict = verdict(&[("A", forked), ("B", sound), ("C", sound)]);
    assert_eq!(
        (&verdict.minority[..], verdict.evenly_split_seals),
        (&["A".to_owned()][..], 0)
    );
    let outvoted = verdict.nodes.iter().map(|it| it.outvoted_from_seal);
    assert_eq!(Vec::from_iter(outvoted), [Some(2), None, None]);
    assert!(verdict.nodes.iter().all(|it| it.healed_seals.is_empty()));
    assert!(!verdict.identical && verdict.to_string().contains("IN THE MINORITY: A\n"));
}

#[test]
fn minority_stays_one_after_most_sound_recordings_have_ended() {
    let (sound, short, forked) = (&[1, 2, 3][..], &[1, 2][..], &[1, 8, 9][..]);
    let nodes = [
        ("A", forked),
        ("B", forked),
        ("C", sound),
        ("D", short),
        ("E", short),
    ];
    assert_eq!(verdict(&nodes).minority, ["A", "B"]);
}

#[test]
fn even_split_blames_nobody_and_a_copy_does_not_tip_it() {
    let (one, other) = (&[1, 2, 3][..], &[1, 8, 9][..]);
    let verdict = verdict(&[("A", one), ("B", other), ("B", other)]);
    assert!(!verdict.identical && verdict.minority.is_empty());
    assert!(verdict.nodes.iter().all(|it| it.healed_seals.is_empty()));
    assert!(verdict.to_string().contains("EVENLY SPLIT at 2 seals"));
}
