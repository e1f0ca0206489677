//! What a board does with no node: it says why, and takes a new exercise if it is offered one.

use core::mem::MaybeUninit;

use embedded_io::Write;
use spm_edge::framing::Deframer;
use spm_edge::loading::Loader;
use spm_edge::port::{self, Ask, Identity, Refused, ServiceError, Tell};
use spm_engine::{ImageError, Instant, SelfTestError};

use crate::board::open_image;
use crate::lamps::{Lamps, Signals};
use crate::loading::SpareHalf;
use crate::provision::ProvisionError;
use crate::running::NAP_US;
use crate::store::{MappedFlash, StoreError};
use crate::{Board, Inputs, log};

/// The reason for a halt is logged this often, for a probe that is attached late.
const REMINDER_US: u64 = 10_000_000;
/// After this long with no step of a load, the board goes back to its old exercise.
const ABANDONED_US: u64 = 20_000_000;
/// The last reply has this long to leave before the board restarts.
const FAREWELL_US: u64 = 200_000;

/// Why there can be no node.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Halt {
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

pub struct Idle<'a, B: Board> {
    pub board: B,
    pub inputs: &'a Inputs,
    pub assets: B::Assets,
    pub lamps: Lamps<B::Output>,
    pub radio_baud: u32,
}

impl<B: Board> Idle<'_, B> {
    /// `cause` is the load that has begun, or why there could be no node.
    #[inline(never)]
    pub fn run(
        mut self,
        cause: Result<Loader, Halt>,
        region: Option<&mut B::Flash>,
        memory: &mut [MaybeUninit<u8>],
    ) -> ! {
        let halt = cause.as_ref().err().copied();
        let spare =
            region.and_then(|it| SpareHalf::of(it, self.radio_baud, memory, open_image::<B>));
        let mut desk = spare.map(|spare| Desk {
            loader: cause.unwrap_or_else(|_| Loader::new(spare.key(), self.board.random().into())),
            spare,
            deframer: Deframer::default(),
            count: 0,
            restart_at: halt
                .is_none()
                .then(|| after(self.board.now(), ABANDONED_US)),
        });
        let (mut logged, mut signals) = (None, Signals::default());
        signals.has_fault = true;
        loop {
            let now = self.board.now();
            if let Some(halt) =
                halt.filter(|_| logged.is_none_or(|at| now.since(at) >= REMINDER_US))
            {
                logged = Some(now);
                explain(halt);
            }
            self.lamps.show(now, signals);
            self.board.feed_watchdog();
            if let Some(desk) = &mut desk {
                while let Some((_, byte)) = self.inputs.assets.pop(now) {
                    desk.hear(&mut self.board, &mut self.assets, byte);
                }
                if desk.restart_at.is_some_and(|at| now >= at) {
                    self.board.restart();
                }
            }
            // A load waits for each reply, so that must be prompt.
            self.board.sleep(after(now, NAP_US / 10));
        }
    }
}

/// The asset port while there is no node.
struct Desk<'a, F> {
    loader: Loader,
    spare: SpareHalf<'a, F>,
    deframer: Deframer,
    count: u8,
    restart_at: Option<Instant>,
}

impl<F: MappedFlash> Desk<'_, F> {
    fn hear(&mut self, board: &mut impl Board, uart: &mut impl Write, byte: u8) {
        let Some((count, ask)) = self.deframer.push(byte).and_then(port::open) else {
            return;
        };
        let mut tell = |tell: Tell<'_>| {
            let mut framed = [0; _];
            let length = port::frame(self.count, &tell, &mut framed).unwrap_or(0);
            self.count = self.count.wrapping_add(1);
            uart.write_all(&framed[..length]).ok();
        };
        let outcome = match ask {
            Some(Ask::Identify) => {
                tell(Tell::Identity(Identity {
                    name: self.spare.old_name(),
                    fingerprint: None,
                    key_id: self.loader.key_id(),
                    challenge: self.loader.challenge(board.now().0),
                    is_board: true,
                }));
                Ok(())
            }
            Some(Ask::Load(load)) => {
                let had_begun = self.loader.has_begun();
                let outcome = self.loader.handle(load, &mut self.spare);
                board.feed_watchdog();
                if had_begun && !self.loader.has_begun() {
                    log::info!("a load has ended ({})", outcome);
                    self.restart_at = Some(after(board.now(), FAREWELL_US));
                } else if outcome.is_ok() {
                    self.restart_at = Some(after(board.now(), ABANDONED_US));
                }
                outcome
            }
            _ => Err(ServiceError::Unable),
        };
        tell(Tell::Reply(count, outcome.map_err(Refused::Service)));
    }
}

fn after(from: Instant, wait_us: u64) -> Instant {
    Instant(from.0 + wait_us)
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
        Halt::Image(ImageError::Extension(needed)) => {
            log::error!(
                "the image needs the extension {}: build the firmware with it, as the scenario declares it",
                needed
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
