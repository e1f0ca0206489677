//! The bytes of every message of the asset port, as release 0.1.0 wrote them.
//!
//! `bytes.txt` has a name and the bytes on each line. Add a line for a new message, and never
//! change one.

mod samples;
mod service;
mod sight;

use std::collections::BTreeMap;
use std::fmt::Debug;

use samples::{Named, within};
use serde::Serialize;
use spm_edge::framing::Deframer;
use spm_edge::port::{self, Ask, Digest, Dispatch, Piece, Refused, Status, Stimulus, Tell};

const PIECE: Tell<'_> = Tell::Piece(Piece {
    is_checkpoint: true,
    seal: 600,
    length: 4000,
    offset: 224,
    bytes: &[0, 1, 255],
});

/// The pinned bytes whose names start with `prefix`, by the rest of their names.
fn pinned(prefix: &str) -> BTreeMap<String, Vec<u8>> {
    let lines = include_str!("bytes.txt").lines();
    let pins = lines.filter_map(|line| line.strip_prefix(prefix)?.split_once(' '));
    pins.map(|(name, bytes)| (name.into(), hex::decode(bytes).unwrap()))
        .collect()
}

fn bytes(message: &impl Serialize) -> Vec<u8> {
    postcard::to_slice(message, &mut [0; 255]).unwrap().into()
}

/// Checks that the pins under `prefix` are those of `values`, no more and no fewer.
fn assert_pinned<T>(prefix: &str, values: Named<T>, check: impl Fn(&str, T, &[u8])) {
    let mut pins = pinned(prefix);
    for (name, value) in values {
        let name_in_full = format!("{prefix}{name}");
        let pin = pins.remove(&name);
        check(&name_in_full, value, &pin.expect(&name_in_full));
    }
    assert_eq!(pins, BTreeMap::new(), "these have no sample");
}

fn assert_asks<T: Debug + PartialEq>(
    prefix: &str,
    values: Named<T>,
    read: fn(Ask<'_>) -> Option<T>,
) {
    assert_pinned(prefix, values, |name, value, pin| {
        let ask: Ask<'_> = postcard::from_bytes(pin).expect(name);
        assert_eq!(read(ask), Some(value), "{name}");
        assert_eq!(bytes(&ask), pin, "{name}");
    });
}

#[test]
fn every_ask_means_what_it_did() {
    assert_asks("Ask/Declare/", samples::declarations(), |ask| match ask {
        Ask::Declare(declaration) => Some(declaration.into()),
        _ => None,
    });
    assert_asks("Ask/Request/", samples::requests(), |ask| match ask {
        Ask::Request(request) => Some(request.into()),
        _ => None,
    });
    assert_asks("Ask/Start/", samples::starts(), |ask| match ask {
        Ask::Start(start) => Some(start.into()),
        _ => None,
    });
    assert_asks("Ask/Order/", samples::orders(), |ask| match ask {
        Ask::Order(order) => Some(order.into()),
        _ => None,
    });
    assert_asks("Ask/NumberedOrder/", samples::orders(), |ask| match ask {
        Ask::NumberedOrder(numbered) => numbered.order(),
        _ => None,
    });
    assert_pinned("Ask/Service/", service::asks(), |name, ask, pin| {
        assert_eq!(bytes(&ask), pin, "{name}");
        assert_eq!(postcard::from_bytes(pin), Ok(ask), "{name}");
    });
    let pins = pinned("Ask/");
    for (name, ask) in [
        ("Declare/default", Ask::Declare(Default::default())),
        ("Detach", Ask::Detach),
        ("Status", Ask::Status),
        ("Stream", Ask::Stream(true)),
    ] {
        assert_eq!(bytes(&ask), pins[name], "{name}");
    }
}

/// The tells that carry nothing of an asset's.
fn boards_own_tells() -> Named<Tell<'static>> {
    let (fingerprint, station) = (0xfedc_ba98_7654_3210, Some(40));
    let start = Some(samples::starts()[1].1.into());
    let digest = Digest {
        run: 1_400_000_000,
        seal: 600,
        tick: 70_000,
        digest: 0x0123_4567_89ab_cdef,
        certified_seal: 590,
    };
    let flags = ["is_level", "is_joined", "leads", "has_ended"];
    let mut all = within("Status", flags.map(|it| (it.into(), it)).into(), |flag| {
        Tell::Status(Status {
            fingerprint,
            station,
            start,
            gps_us: Some(1_400_000_000_123_456),
            heard: 0x113,
            is_level: flag == "is_level",
            is_joined: flag == "is_joined",
            leads: flag == "leads",
            has_ended: flag == "has_ended",
            backlog: 130,
            digest: Some(digest),
        })
    });
    let stream = Tell::Stream {
        fingerprint,
        station,
        start,
    };
    let rest = [
        ("Booted", Tell::Booted),
        ("Reply/Ok", Tell::Reply(200, Ok(()))),
        ("Reply/Unknown", refusal(Refused::Unknown)),
        ("Reply/NotDeclared", refusal(Refused::NotDeclared)),
        ("Reply/Start", refusal(Refused::Start)),
        ("Stream", stream),
        ("Piece", PIECE),
        ("Digest", Tell::Digest(digest)),
    ];
    all.extend(rest.map(|(name, tell)| (name.into(), tell)));
    all
}

fn refusal(why: Refused) -> Tell<'static> {
    Tell::Reply(200, Err(why))
}

#[test]
fn every_tell_has_the_bytes_that_it_had() {
    let mut tells = boards_own_tells();
    tells.extend(service::tells());
    tells.extend(within("Stimulus", samples::stimuli(), |stimulus| {
        Tell::Stimulus(Stimulus::of(stimulus).unwrap())
    }));
    tells.extend(within("Why", samples::failures(), |stimulus| {
        Tell::Why(port::Why::of(stimulus).unwrap())
    }));
    let place = port::Place::of(samples::flying()).unwrap();
    tells.push(("Place".into(), Tell::Place(place)));
    tells.extend(within("Notice", samples::notices(), |notice| {
        let sent = Dispatch::of(notice).unwrap();
        assert_eq!(sent.notice(), Some(notice));
        Tell::Notice(9, sent)
    }));
    tells.extend(within("Reply/Declined", samples::declines(), |declined| {
        refusal(declined.into())
    }));
    assert_pinned("Tell/", tells, |name, tell, pin| {
        assert_eq!(bytes(&tell), pin, "{name}");
        assert_eq!(postcard::from_bytes(pin), Ok(tell), "{name}");
    });
}

#[test]
fn pose_of_an_aircraft_is_in_the_air_and_what_is_on_the_ground_has_no_place() {
    let Some(Stimulus::Pose { pose, .. }) = Stimulus::of(samples::flying()) else {
        panic!("it is no pose");
    };
    assert_eq!(pose.height, 5000 + 60 * 4096);
    for (name, stimulus) in samples::stimuli() {
        assert_eq!(port::Place::of(stimulus), None, "{name}");
    }
}

/// `spm_engine::asset` promises the same of its own types, to those who carry them another way.
#[test]
fn engines_asset_messages_have_the_bytes_that_they_had() {
    fn assert_inner<T: Serialize>(prefix: &str, outer_bytes: usize, values: Named<T>) {
        assert_pinned(prefix, values, |name, value, pin| {
            assert_eq!(bytes(&value), pin[outer_bytes..], "{name}");
        });
    }
    assert_inner("Ask/Declare/", 1, samples::declarations());
    assert_inner("Ask/Request/", 1, samples::requests());
    assert_inner("Tell/Stimulus/", 1, samples::stimuli());
    assert_inner("Tell/Reply/Declined/", 4, samples::declines());
}

#[test]
fn frame_has_the_bytes_that_it_had() {
    let (pin, mut framed) = (&pinned("frame")[""], [0; _]);
    let length = port::frame(200, &PIECE, &mut framed).unwrap();
    assert_eq!(framed[..length], *pin);
    assert_eq!(port::open(&deframed(pin)), Some((200, Some(PIECE))));
}

#[test]
fn message_of_a_later_release_is_passed_over_and_still_counted() {
    // A notice at tick 9, of a kind of dispatch that there is not yet.
    let (later, mut framed) = ([7u8, 9, 100, 1], [0; _]);
    let length = port::frame(5, &later, &mut framed).unwrap();
    let frame = deframed(&framed[..length]);
    assert_eq!(port::open::<Tell<'_>>(&frame), Some((5, None)));
}

fn deframed(line: &[u8]) -> Vec<u8> {
    let mut deframer = Deframer::default();
    let frame = |&byte: &u8| deframer.push(byte).map(Vec::from);
    line.iter().find_map(frame).unwrap()
}
