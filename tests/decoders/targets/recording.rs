//! Recordings with right checksums: each part of an input is a chunk's kind and its body.
//!
//! Packed bodies are given inflated, and the hashes of seals and checkpoints are put right too.
//! This follows the documented format alone.

use std::collections::BTreeMap;
use std::io;
use std::sync::LazyLock;
use std::time::Duration;

use miniz_oxide::{deflate, inflate};
use spm::pages::export::{self, What};
use spm_engine::sync::{Ledger, Need};
use spm_engine::{Instant, StationId};
use spm_recording::replay::ExecutableRecording;
use spm_recording::replay::diff::diff;
use spm_recording::verify::{Extract, verify};
use spm_recording::{Layer, Recording};
use xxhash_rust::xxh64::xxh64;

use super::bench::Bench;
use super::frame::{self, COMMAND, FLIP, RESTART, WAIT};
use super::host::{Host, TICK_US};
use super::{join, parts, scenario, scripts};

const MAGIC: &[u8] = b"SPMREC\r\n\x1a\n";
const IMAGE: u8 = 2;
const SEAL: u8 = 7;
const CHECKPOINT: u8 = 8;
const TRACKS: u8 = 12;
const PACKED: [u8; 7] = [3, 4, 10, 13, 14, 15, 16];
/// Added to a kind, it has the body left as it is.
const AS_IT_IS: u8 = 128;
/// A seal of a dozen bytes can take 255 ticks to execute, so their number needs a limit.
const MAX_CHUNKS: usize = 96;

static SOUND: LazyLock<Recording> = LazyLock::new(|| Recording::parse(file(&seeds()[0])).unwrap());

/// Says whether the recording opened, and was replayed past its first seal.
pub fn run(input: &[u8]) -> bool {
    Recording::parse([MAGIC, input].concat()).ok();
    let Ok(recording) = Recording::parse(file(input)) else {
        return false;
    };
    review(&recording);
    carry_on(&recording);
    diff([&SOUND, &recording], &[])
        .map(|it| it.to_string())
        .ok();
    ExecutableRecording::of(&recording, &[]).is_ok_and(|history| {
        history.write_stream(&mut io::sink()).unwrap();
        let explanation = history.explain("R", Duration::from_secs(6));
        explanation.map(|it| it.to_string()).ok();
        let replay = history.replay();
        replay.to_string();
        replay.seal > 0
    })
}

fn review(recording: &Recording) {
    for what in [
        What::Tracks,
        What::Presented,
        What::Events,
        What::Dis,
        What::Msdl,
    ] {
        export::warning(recording, what);
        export::write(
            recording,
            what,
            &[export::Notation::Mgrs],
            Default::default(),
            None,
            &mut io::sink(),
        )
        .ok();
    }
    recording.map().map(|map| map.heights_dm().last()).ok();
    recording.tracks(Layer::Own).map(Iterator::count).ok();
    recording.evidence().ok();
    recording.perceptions().ok();
    recording.transmissions().ok();
    recording.shown_events().ok();
    verify(&[Extract::of(recording), Extract::of(recording)]).to_string();
}

/// Restarts the recording's node from it, some time into the run.
fn carry_on(recording: &Recording) {
    let image = scenario::patrol().get();
    let station = image.station_named(&recording.header().node);
    let mut host = Host::new(image, station.unwrap_or(StationId(0)));
    host.node.with(|node| node.restore(recording.stored()));
    for tick in 200..220 {
        host.tick(Instant(tick * TICK_US + 2500));
    }
}

fn file(input: &[u8]) -> Vec<u8> {
    let (image, mut file) = (scenario::patrol(), MAGIC.to_vec());
    let (start, fingerprint) = (scenario::start(image.get()), image.get().fingerprint());
    let mut hashes = BTreeMap::from([(0, Ledger::initial(fingerprint, &start, 4).origin)]);
    for (&kind, body) in parts(input)
        .filter_map(<[u8]>::split_first)
        .take(MAX_CHUNKS)
    {
        let mut body = body.to_vec();
        match kind {
            // Images have a target of their own.
            IMAGE => body = image.get().without_sources().to_vec(),
            SEAL => chain(&mut body, &mut hashes).unwrap_or_default(),
            CHECKPOINT => check(&mut body, &mut hashes).unwrap_or_default(),
            _ => repack(kind, &mut body, |plain| deflate::compress_to_vec(plain, 0)),
        }
        let mut head = vec![kind % AS_IT_IS, 0, 1, 0];
        head.extend((body.len() as u32).to_le_bytes());
        head.extend(checksum(&body));
        file.extend([&head[..], &checksum(&head), &body].concat());
    }
    file
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (xxh64(bytes, 0) as u32).to_le_bytes()
}

/// Gives a seal's batch its length, and the hash that follows from the seal before.
fn chain(body: &mut [u8], hashes: &mut BTreeMap<u32, u32>) -> Option<()> {
    let (number, batch) = body.split_first_chunk_mut()?;
    let (number, length) = (u32::from_le_bytes(*number), batch.len() as u16);
    let previous = *hashes.get(&number.checked_sub(1)?)?;
    let hash = xxh64(batch.get(6..)?, previous.into()) as u32;
    batch[..2].copy_from_slice(&length.to_le_bytes());
    batch[2..6].copy_from_slice(&hash.to_le_bytes());
    hashes.insert(number, hash);
    Some(())
}

/// Gives a checkpoint its checksum, and lets seals follow from it.
fn check(body: &mut [u8], hashes: &mut BTreeMap<u32, u32>) -> Option<()> {
    let (sum, rest) = body.get_mut(4..)?.split_first_chunk_mut()?;
    *sum = checksum(rest);
    let ledger: Ledger = postcard::from_bytes(rest).ok()?;
    hashes.insert(ledger.number, ledger.hash);
    Some(())
}

/// Converts the packed part of a body, if its kind has one.
fn repack(kind: u8, body: &mut Vec<u8>, convert: impl FnOnce(&[u8]) -> Vec<u8>) {
    let packed = match kind {
        TRACKS => postcard::take_from_bytes::<[u32; 3]>(body)
            .map(|(_, rest)| rest)
            .ok(),
        _ => PACKED.contains(&kind).then_some(&body[..]),
    };
    if let Some(packed) = packed {
        *body = [&body[..body.len() - packed.len()], &convert(packed)].concat();
    }
}

/// Recordings of a leader, of a keeper that restarts, and of a faulty node, with checkpoints.
pub fn seeds() -> Vec<Vec<u8>> {
    let offer = || scripts::needing(Need::Checkpoint);
    #[rustfmt::skip]
    let scripts = [
        (0, vec![vec![WAIT, 10], vec![COMMAND, 0], vec![WAIT, 65]]),
        (1, vec![vec![WAIT, 20], offer(), vec![WAIT, 45], vec![RESTART, 1], vec![WAIT, 50]]),
        (3, vec![vec![WAIT, 20], vec![FLIP, 3], offer(), vec![WAIT, 110]]),
    ];
    let mut seeds = Vec::new();
    for (station, script) in scripts {
        let mut bench = Bench::new();
        bench.hosts[station].record(scenario::patrol());
        script.iter().for_each(|step| frame::take(&mut bench, step));
        let recorder = bench.hosts[station].recorder.take().unwrap();
        let mut chunks = chunks(&recorder.finish().unwrap());
        seeds.push(join(&chunks));
        // Tracks are most of the bytes, and would draw most of the mutations.
        chunks.retain(|chunk| chunk[0] != TRACKS);
        seeds.push(join(&chunks));
        if chunks.iter().any(|chunk| chunk[0] == CHECKPOINT) {
            // As if it had joined late.
            chunks.retain(|chunk| !chunk.starts_with(&[SEAL, 1]));
            seeds.push(join(&chunks));
        }
    }
    seeds
}

fn chunks(file: &[u8]) -> Vec<Vec<u8>> {
    let (mut rest, mut chunks) = (&file[MAGIC.len()..], Vec::new());
    while let Some((&[kind, _, _, _, a, b, c, d, ..], tail)) = rest.split_first_chunk::<16>() {
        let body;
        (body, rest) = tail.split_at(u32::from_le_bytes([a, b, c, d]) as usize);
        let mut body = if kind == IMAGE { vec![] } else { body.to_vec() };
        repack(kind, &mut body, |it| {
            inflate::decompress_to_vec(it).unwrap()
        });
        chunks.push([vec![kind], body].concat());
    }
    chunks
}
