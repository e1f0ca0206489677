//! From a reset to a running node, or to blinking lamps.
//!
//! A node is some kilobytes, and making one takes as much again. A function's frame has room for
//! every copy of a value that it moves, for as long as it runs. So the large values are made by
//! functions that are never inlined, and are used where those put them.

use core::convert::Infallible;
use core::mem::MaybeUninit;

use embedded_hal::digital::OutputPin;
use spm_edge::SECOND_US;
use spm_edge::start::{Starter, Terms, When};
use spm_engine::asset::Asset;
use spm_engine::{
    Config, Image, ImageError, Instant, Node, OutOfMemory, SelfTest, SelfTestError, StationId,
};

use crate::lamps::{Lamps, Signals};
use crate::port::Port;
use crate::provision::{Provision, ProvisionError, Settings};
use crate::radio::{Keying, Transmitter};
use crate::running::{Crew, NAP_US, Running};
use crate::store::{Store, StoreError};
use crate::{Board, Call, Parts, log};

/// The reason for a halt is logged this often, for a probe that is attached late.
const REMINDER_US: u64 = 10_000_000;

/// Why there can be no node.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Halt {
    #[error(transparent)]
    SelfTest(#[from] SelfTestError),
    #[error(transparent)]
    Provision(#[from] ProvisionError),
    #[error(transparent)]
    Image(#[from] ImageError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("the image needs {0} bytes of memory")]
    Memory(usize),
}

/// Is the whole node, for ever. If it cannot be, it logs why, and the lamps blink in turn.
///
/// A board resets on a panic and when its watchdog runs out. This then carries on from the store.
pub fn run<B: Board>(mut board: B, mut parts: Parts<'_, B>) -> ! {
    board.feed_watchdog();
    // A reset may have left the radio keyed, and a halt must not jam the channel.
    parts.push_to_talk.set_low().ok();
    let mut lamps = None;
    let memory = core::mem::take(&mut parts.memory);
    let Err(halt) = start(&mut board, parts, memory, &mut lamps);
    let (mut logged, mut signals) = (None, Signals::default());
    signals.has_fault = true;
    loop {
        let now = board.now();
        if logged.is_none_or(|at| now.since(at) >= REMINDER_US) {
            logged = Some(now);
            explain(halt);
        }
        lamps.iter_mut().for_each(|it| it.show(now, signals));
        board.feed_watchdog();
        board.sleep(Instant(now.0 + NAP_US));
    }
}

/// Leaves the lamps in `lamps`, for the caller to blink.
fn start<B: Board>(
    board: &mut B,
    parts: Parts<'_, B>,
    memory: &mut [MaybeUninit<u8>],
    lamps: &mut Option<Lamps<B::Output>>,
) -> Result<Infallible, Halt> {
    let lamps = lamps.insert(parts.lamps);
    if B::HAS_SELF_TEST {
        test_self(board, memory)?;
    }
    let provision = Provision::read(parts.region)?;
    let tables_bytes = Image::memory_needed(provision.image)?;
    let (tables, memory) =
        (memory.split_at_mut_checked(tables_bytes)).ok_or(Halt::Memory(tables_bytes))?;
    let image = Image::open(provision.image, tables)?;
    let node_bytes = Node::memory_needed(&image);
    let (mut store, boots) = open_store(board, parts.flash)?;
    let config = provision.config(&image, boots ^ board.random())?;
    board.lap(Call::Boot);
    let needed_bytes = tables_bytes + node_bytes + Asset::memory_needed(&image);
    let too_small = Halt::Memory(needed_bytes);
    let (block, rest) = memory.split_at_mut_checked(node_bytes).ok_or(too_small)?;
    let mut node = new_node(&image, config, block);
    let node = node.as_mut().or(Err(too_small))?;
    board.lap(Call::New);
    node.restore(store.entries());
    board.lap(Call::Restore);
    let settings = &provision.settings;
    let mut port = Port::new(parts.assets, node, config.station, settings.streams, rest);
    let port = port.as_mut().or(Err(too_small))?;
    log::info!(
        "{=str} in {=str}, boot {=u32}, with {=usize} bytes of memory in use",
        provision.name,
        image.name(),
        boots,
        needed_bytes
    );
    board.note_memory(needed_bytes);
    let keying = match provision.settings.modem_keys_itself {
        true => Keying::default(),
        false => Keying::new(&image, parts.radio_baud),
    };
    let vehicle = config.station.and_then(|it| image.vehicle_of(it));
    let starter = starter(&image, config.station, settings, board.now());
    let mut running = Running {
        board,
        inputs: parts.inputs,
        transmitter: Transmitter::new(parts.radio, parts.push_to_talk, keying),
        store: &mut store,
        port,
        crew: Crew::new(&image, vehicle, settings, parts.switches, parts.sensors),
        starter,
        lamps,
        state: Default::default(),
    };
    loop {
        running.turn(node);
    }
}

#[inline(never)]
fn new_node<'a>(
    image: &'a Image<'a>,
    config: Config,
    memory: &'a mut [MaybeUninit<u8>],
) -> Result<Node<'a>, OutOfMemory> {
    Node::new(image, config, memory)
}

/// The start that the board gives by itself, if it is provisioned to.
fn starter(
    image: &Image<'_>,
    station: Option<StationId>,
    settings: &Settings,
    now: Instant,
) -> Option<Starter> {
    let wait_us = u64::from(settings.start_after_s?) * SECOND_US;
    let terms = Terms {
        seed: settings.seed,
        end: settings.end,
        ..Terms::default()
    };
    Some(Starter::new(
        image,
        station?,
        When::Unattended { wait_us },
        terms,
        now,
    ))
}

#[inline(never)]
fn test_self(board: &mut impl Board, memory: &mut [MaybeUninit<u8>]) -> Result<(), Halt> {
    let held = SelfTest::run(memory, &mut || {
        board.feed_watchdog();
        board.now()
    })?;
    log::info!(
        "the self-test held, with digest {=u64:016x}; its longest step took {=u64} us",
        held.digest,
        held.worst_step_us
    );
    Ok(())
}

fn open_store<B: Board>(board: &mut B, flash: B::Flash) -> Result<(Store<B::Flash>, u32), Halt> {
    let mut store = Store::open(flash)?;
    loop {
        board.feed_watchdog();
        if let Some(boots) = store.count_boot()? {
            return Ok((store, boots));
        }
    }
}

fn explain(halt: Halt) {
    match halt {
        Halt::Provision(ProvisionError::Erased) => {
            log::error!("there is no image: flash a file from `spm provision`");
        }
        Halt::Provision(why) => {
            log::error!(
                "the provision region is of no use ({}): flash a file from `spm provision`",
                why
            );
        }
        Halt::Image(why) => {
            log::error!(
                "the image cannot be opened ({}): provision it with this release",
                why
            );
        }
        Halt::Memory(bytes) => {
            log::error!(
                "the image needs {=usize} bytes of memory, which this board lacks",
                bytes
            );
        }
        Halt::Store(why) => log::error!("the store's flash is of no use ({})", why),
        Halt::SelfTest(why) => {
            log::error!(
                "the self-test failed ({}): this board would not agree with others",
                why
            );
        }
    }
}
