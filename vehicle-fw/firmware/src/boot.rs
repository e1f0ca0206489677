//! From a reset to a running node, or to blinking lamps.
//!
//! A node is some kilobytes, and making one takes as much again. A function's frame has room for
//! every copy of a value that it moves, for as long as it runs. So the large values are made by
//! functions that are never inlined, and are used where those put them.

use core::mem::MaybeUninit;

use spm_edge::SECOND_US;
use spm_edge::loading::Loader;
use spm_edge::start::{Starter, Terms, When};
use spm_engine::asset::Asset;
use spm_engine::{Config, Image, Instant, Node, OutOfMemory, SelfTest, StationId};

use crate::board::open_image;
use crate::idle::{Halt, Idle};
use crate::lamps::Lamps;
use crate::port::Port;
use crate::provision::{Provision, Settings};
use crate::running::{Crew, Radio, Running};
use crate::sensors::Sensors;
use crate::store::{MappedFlash, Store};
use crate::{Board, Call, Inputs, Parts, Reflexes, log};

/// Is the whole node, for ever. If it cannot be, it logs why, and the lamps blink in turn.
///
/// A board resets on a panic and when its watchdog runs out. This then carries on from the store.
pub fn run<B: Board>(mut board: B, mut parts: Parts<'_, B>) -> ! {
    board.feed_watchdog();
    // This comes first, since a reset may have left the radio keyed.
    let reflexes = Reflexes::new(parts.radio, parts.push_to_talk, parts.switches);
    let mut region_flash = board.take_region();
    let is_loadable = region_flash.is_some();
    let region = region_flash.as_ref().map_or(parts.region, |it| it.mapped());
    let wiring = Wiring {
        region,
        is_loadable,
        inputs: parts.inputs,
        reflexes: board.adopt(reflexes),
        radio_baud: parts.radio_baud,
        assets: &mut parts.assets,
        lamps: &mut parts.lamps,
        sensors: parts.sensors,
        flash: parts.flash,
    };
    let cause = start(&mut board, wiring, parts.memory);
    let idle = Idle {
        board,
        inputs: parts.inputs,
        assets: parts.assets,
        lamps: parts.lamps,
        radio_baud: parts.radio_baud,
    };
    idle.run(cause, region_flash.as_mut(), parts.memory)
}

/// The [`Parts`] that a node takes or borrows.
struct Wiring<'a, B: Board> {
    region: &'a [u8],
    is_loadable: bool,
    inputs: &'a Inputs,
    reflexes: Option<Reflexes<B::Radio, B::Output, B::Input>>,
    radio_baud: u32,
    assets: &'a mut B::Assets,
    lamps: &'a mut Lamps<B::Output>,
    sensors: Sensors<B::Hull, B::Turret, B::Gun>,
    flash: B::Flash,
}

/// Is the node until a load begins.
#[inline(never)]
fn start<B: Board>(
    board: &mut B,
    parts: Wiring<'_, B>,
    memory: &mut [MaybeUninit<u8>],
) -> Result<Loader, Halt> {
    if B::HAS_SELF_TEST {
        test_self(board, memory)?;
    }
    let provision = Provision::read(parts.region)?;
    let tables_bytes = Image::memory_needed(provision.image)?;
    let (tables, memory) =
        (memory.split_at_mut_checked(tables_bytes)).ok_or(Halt::Memory(tables_bytes))?;
    let image = open_image::<B>(provision.image, tables)?;
    let node_bytes = Node::memory_needed(&image);
    let (mut store, boots) = open_store(board, parts.flash, provision.name)?;
    let (settings, timing) = (&provision.settings, image.radio_timing());
    let line = settings.line(parts.radio_baud);
    let mut config = provision.config(&image, boots ^ board.random())?;
    config.send_ahead_us = timing.map_or(0, |it| line.send_ahead_us(&it));
    config.stays_on = true;
    board.lap(Call::Boot);
    let needed_bytes = tables_bytes + node_bytes + Asset::memory_needed(&image);
    let too_small = Halt::Memory(needed_bytes);
    let (block, rest) = memory.split_at_mut_checked(node_bytes).ok_or(too_small)?;
    let mut node = new_node(&image, config, block);
    let node = node.as_mut().or(Err(too_small))?;
    board.lap(Call::New);
    node.restore(store.entries());
    board.lap(Call::Restore);
    let mut port = Port::new(parts.assets, node, config.station, settings.streams, rest);
    let port = port.as_mut().or(Err(too_small))?;
    port.loader = (parts.is_loadable).then(|| Loader::new(provision.key(), config.nonce.into()));
    log::info!(
        "{=str} in {=str}, boot {=u32}, with {=usize} bytes of memory in use",
        provision.name,
        image.name(),
        boots,
        needed_bytes
    );
    board.note_memory(needed_bytes);
    let vehicle = config.station.and_then(|it| image.vehicle_of(it));
    let starter = starter(&image, config.station, settings, board.now());
    let mut running = Running {
        radio: timing.map(|it| Radio::new(line, it, board.now())),
        board,
        inputs: parts.inputs,
        reflexes: parts.reflexes,
        store: &mut store,
        port,
        crew: Crew::new(&image, vehicle, settings, parts.sensors),
        starter,
        lamps: parts.lamps,
        state: Default::default(),
    };
    loop {
        if let Some(loader) = running.turn(node) {
            return Ok(loader);
        }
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

fn open_store<B: Board>(
    board: &mut B,
    flash: B::Flash,
    name: &str,
) -> Result<(Store<B::Flash>, u32), Halt> {
    let mut store = Store::open(flash)?;
    store.claim(name);
    loop {
        board.feed_watchdog();
        if let Some(boots) = store.count_boot()? {
            return Ok((store, boots));
        }
    }
}
