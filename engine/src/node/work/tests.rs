use core::mem::MaybeUninit;

use crate::model::{Keepers, RunId, StationId, Tick};
use crate::{Config, Dispatch, Image, Instant, Key, Node, Start, Stored};

static IMAGE: &[u8] = include_bytes!("../../self_test/image.bin");

/// Runs a lone keeper past its first checkpoint, with so much room for it. Gives how many
/// checkpoints it stored, and how many it said that it could not.
fn checkpoints_with_room(bytes: Option<usize>) -> (usize, usize) {
    let mut tables = vec![MaybeUninit::uninit(); Image::memory_needed(IMAGE).unwrap()];
    let image = Image::open(IMAGE, &mut tables).unwrap();
    let mut memory = vec![MaybeUninit::uninit(); Node::memory_needed(&image)];
    let config = Config::new(Some(StationId(0)), Key::new([0; 16]), 1);
    let mut node = Node::new(&image, config, &mut memory).unwrap();
    bytes.inspect(|&bytes| node.sync.shrink_checkpoint_to(bytes));
    node.handle_time(Instant(0), 999_000_000);
    let (end, keepers) = (Tick(1800), Keepers::One(StationId(0)));
    let start = Start {
        end,
        keepers,
        ..image.start(RunId(1000))
    };
    node.handle_start(start).unwrap();
    let (mut stored, mut failed) = (0, 0);
    for now in (0..1800).map(|tick| Instant(tick * 100_000)) {
        node.poll_transmit(now, &mut [0; _]);
        while node.work(now).is_some() {}
        while let Some(entry) = node.poll_persist() {
            stored += usize::from(matches!(entry, Stored::Checkpoint(..)));
        }
        node.handle_persisted();
        while let Some(dispatch) = node.poll_dispatch() {
            failed += usize::from(matches!(dispatch, Dispatch::NoCheckpoint(_)));
        }
    }
    (stored, failed)
}

#[test]
fn checkpoint_that_does_not_fit_is_reported_once_and_not_stored() {
    assert_eq!(checkpoints_with_room(None), (1, 0));
    assert_eq!(checkpoints_with_room(Some(200)), (0, 1));
}
