//! Images with a right fingerprint: each part of an input is a section's kind and contents, and
//! takes the place of that section in a sound image.

use std::sync::LazyLock;
use std::time::Duration;

use spm_base::owned::OwnedImage;
use spm_engine::image::{Container, Section};
use spm_engine::{Instant, StationId};
use spm_recording::Recording;
use spm_recording::replay::ExecutableRecording;

use super::host::{Host, TICK_US};
use super::play::{play, records, with_world};
use super::{join, parts, scenario};

static RECORDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(records);

/// Says whether the image was accepted.
pub fn run(input: &[u8]) -> bool {
    // The framing of the container and of the sections.
    OwnedImage::open(input.to_vec()).ok();
    OwnedImage::open(contain(input)).ok();

    let mut body = Vec::new();
    for (kind, contents) in parts(input).filter_map(<[u8]>::split_first) {
        body.extend([*kind, Section::Exercise.version()]);
        body.extend((contents.len() as u32).to_le_bytes());
        body.extend(contents);
    }
    // Of two sections of a kind, the first counts.
    body.extend(sound_body());
    let Ok(image) = OwnedImage::open(contain(&body)) else {
        return false;
    };
    with_world(image.get(), |world| {
        play(world, RECORDS.iter().map(Vec::as_slice), 150);
    });
    // The world reads neither of these in full.
    let is_for_hosts = |kind: &u8| [Section::Exercise as u8, Section::Labels as u8].contains(kind);
    if input.first().is_some_and(is_for_hosts) || input.len().is_multiple_of(8) {
        host(&image);
    }
    true
}

/// Runs a node of the image, and explains a thought from its recording.
fn host(image: &OwnedImage) {
    let mut host = Host::started(image.get(), StationId(0));
    host.record(image);
    for tick in 15..100 {
        host.tick(Instant(tick * TICK_US + 2500));
    }
    let Some(recorder) = host.recorder else {
        return;
    };
    let recording = Recording::parse(recorder.finish().unwrap()).unwrap();
    if let Ok(history) = ExecutableRecording::of(&recording, &[]) {
        for name in ["B-1", "G-1"] {
            let explanation = history.explain(name, Duration::from_secs(2));
            explanation.map(|it| it.to_string()).ok();
        }
    }
}

fn contain(body: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    Container::write(body, &[], &mut bytes);
    bytes
}

fn sound_body() -> &'static [u8] {
    static BODY: LazyLock<&[u8]> = LazyLock::new(|| {
        Container::parse(scenario::skirmish().bytes())
            .unwrap()
            .body()
    });
    &BODY
}

/// Each section alone, and all together.
pub fn seeds() -> Vec<Vec<u8>> {
    let (mut rest, mut seeds) = (sound_body(), Vec::new());
    while let [kind, _version, a, b, c, d, tail @ ..] = rest {
        let contents;
        (contents, rest) = tail.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        seeds.push([&[*kind], contents].concat());
    }
    seeds.push(join(&seeds));
    seeds
}
