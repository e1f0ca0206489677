//! What a board gives the firmware.

use core::mem::MaybeUninit;

use embedded_hal::digital::{InputPin, OutputPin};
use embedded_io::{Write, WriteReady};
use serde::{Deserialize, Serialize};
use spm_engine::{Image, ImageError, Instant, Node, Work};

use crate::lamps::Lamps;
use crate::radio::Outbox;
use crate::sensors::{AngleSensor, Inclinometer, Sensors};
use crate::store::MappedFlash;
use crate::switches::Switches;
use crate::{BusQueue, Queue, Reflexes};

/// A board's clock and watchdog, and the types of its [`Parts`].
pub trait Board {
    /// The sending half of the modem's UART.
    type Radio: Write + WriteReady;
    /// The sending half of the asset port's.
    type Assets: Write + WriteReady;
    /// The lamps' pins, and the push-to-talk pin.
    type Output: OutputPin;
    /// The switches' pins.
    type Input: InputPin;
    /// The hull's sensor.
    type Hull: Inclinometer;
    /// The turret's.
    type Turret: AngleSensor;
    /// The gun's.
    type Gun: AngleSensor;
    /// The store's flash.
    type Flash: MappedFlash;

    /// Whether each boot begins with [`spm_engine::SelfTest`].
    const HAS_SELF_TEST: bool = true;

    /// The conditions and actions that this firmware adds. An image that needs any other is refused.
    #[cfg(feature = "extensions")]
    const EXTENSIONS: &'static [spm_engine::extension::Extension] = &[];

    /// The clock that also times the [`Inputs`].
    fn now(&self) -> Instant;

    /// Waits until `deadline`, which is at most 10 ms away. It may return sooner.
    fn sleep(&mut self, deadline: Instant);

    /// Puts off the watchdog's reset. Its time must cover erasing a sector and writing a checkpoint.
    fn feed_watchdog(&mut self);

    /// A random number, if it has a source. That tells boots apart even when the store is erased.
    fn random(&mut self) -> u32 {
        0
    }

    /// Takes what must not wait for the main loop, and has a timer's interrupt [`tick`](Reflexes::tick) it.
    /// If the board gives it back, the main loop ticks it, between pieces of work.
    #[allow(clippy::type_complexity)]
    fn adopt(
        &mut self,
        reflexes: Reflexes<Self::Radio, Self::Output, Self::Input>,
    ) -> Option<Reflexes<Self::Radio, Self::Output, Self::Input>> {
        Some(reflexes)
    }

    /// The provision region as flash that can be written, in units of at most 32 bytes, so that
    /// `spm load` works. [`Parts::region`] is then not used. It is asked for once.
    fn take_region(&mut self) -> Option<Self::Flash> {
        None
    }

    /// Resets the board. By default it waits for the watchdog to.
    fn restart(&mut self) -> ! {
        loop {
            core::hint::spin_loop();
        }
    }

    /// For profiling: the time since the last lap, or sleep, went on `call`.
    fn lap(&mut self, _call: Call) {}

    /// For profiling: the node has taken this much of [`Parts::memory`].
    fn note_memory(&mut self, _used_bytes: usize) {}

    /// Shows it the node after each piece of work, as for a display.
    fn observe(&mut self, _node: &Node<'_>, _now: Instant, _work: Work) {}
}

/// [`open_image`] for some board.
pub(crate) type OpenImage =
    for<'a> fn(&'a [u8], &'a mut [MaybeUninit<u8>]) -> Result<Image<'a>, ImageError>;

/// Opens an image with the board's extensions.
#[allow(clippy::extra_unused_type_parameters, reason = "the feature uses it")]
pub(crate) fn open_image<'a, B: Board>(
    bytes: &'a [u8],
    tables: &'a mut [MaybeUninit<u8>],
) -> Result<Image<'a>, ImageError> {
    #[cfg(feature = "extensions")]
    return Image::open_with(bytes, tables, B::EXTENSIONS);
    #[cfg(not(feature = "extensions"))]
    Image::open(bytes, tables)
}

/// What is wired to a board, and its memory.
pub struct Parts<'a, B: Board> {
    /// The flash that holds a file from `spm provision`.
    pub region: &'a [u8],
    /// RAM for the image's tables, the node and the asset port.
    pub memory: &'a mut [MaybeUninit<u8>],
    /// What its interrupts receive.
    pub inputs: &'a Inputs,
    /// The modem's UART.
    pub radio: B::Radio,
    /// The rate that it is set to.
    pub radio_baud: u32,
    /// High while the radio is to transmit.
    pub push_to_talk: B::Output,
    /// The asset port's UART.
    pub assets: B::Assets,
    /// The crew's lamps.
    pub lamps: Lamps<B::Output>,
    /// The crew's switches.
    pub switches: Switches<B::Input, 2>,
    /// The angle sensors.
    pub sensors: Sensors<B::Hull, B::Turret, B::Gun>,
    /// The store's flash.
    pub flash: B::Flash,
}

/// What a board's interrupts push, for a `static`. The sizes are in bytes, so 2,048 lasts for a
/// step of two seconds at 9,600 baud.
#[derive(Default)]
#[non_exhaustive]
pub struct Inputs {
    /// From the modem.
    pub radio: Queue<2048>,
    /// From the GNSS receiver.
    pub gnss: Queue<2048>,
    /// From the asset port.
    pub assets: Queue<1024>,
    /// Any byte, at the leading edge of each of the receiver's pulses.
    pub pulses: Queue<8>,
    /// From the vehicle's CAN bus.
    pub bus: BusQueue,
    /// From the [`Reflexes`]: the weapon that was selected at each pull of the trigger.
    pub(crate) pulls: Queue<8>,
    /// To them.
    pub(crate) outbox: Outbox,
}

impl Inputs {
    /// Empty queues.
    pub const fn new() -> Self {
        Self {
            radio: Queue::new(),
            gnss: Queue::new(),
            assets: Queue::new(),
            pulses: Queue::new(),
            bus: BusQueue::new(),
            pulls: Queue::new(),
            outbox: Outbox::new(),
        }
    }
}

/// What the firmware spends time on. Each includes the drivers' work that leads up to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Call {
    /// Before there is a node: the self-test, and checking the image and the store.
    Boot,
    /// Making the node.
    New,
    /// Giving it its store.
    Restore,
    /// Giving it a frame.
    Frame,
    /// Giving it a fix's time and sample.
    Fix,
    /// Giving it a shot, a start or an asset's request.
    Command,
    /// Taking its entries, and writing or erasing flash.
    Persist,
    /// Taking a frame from it.
    Transmit,
    /// One piece of its work: a tick, a digest, or saving or loading a checkpoint.
    Work,
    /// Its dispatches, the asset port and the lamps.
    Show,
}

impl Call {
    /// Whether it is a call into the node.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn is_into_node(self) -> bool {
        self != Self::Boot
    }
}
