//! The UARTs, which receive and send by interrupt.
//!
//! The HAL sets them up. Its buffered driver is not used, since that keeps no times of arrival.

use core::cell::RefCell;
use core::convert::Infallible;

use cortex_m::interrupt::{Mutex, free};
use embassy_stm32::interrupt::InterruptExt;
use embassy_stm32::mode::Blocking;
use embassy_stm32::usart::{ConfigError, Uart};
use embassy_stm32::{interrupt, pac};
use heapless::Deque;
use spm_engine::Instant;

use crate::{INPUTS, clock};

/// Holds any frame, and keeps the asset port busy through 40 ms of work.
type Unsent = Deque<u8, 512>;

static UNSENT: [Mutex<RefCell<Unsent>>; 3] = [const { Mutex::new(RefCell::new(Deque::new())) }; 3];

#[derive(Clone, Copy)]
pub enum Port {
    Radio,
    Gnss,
    Assets,
}

impl Port {
    /// Takes over its UART. One that cannot run at its rate stays silent.
    #[allow(unsafe_code)]
    pub fn start(self, uart: Result<Uart<'static, Blocking>, ConfigError>) -> Self {
        let (irq, name) = match self {
            Self::Radio => (interrupt::USART2, "radio"),
            Self::Gnss => (interrupt::USART3, "gnss"),
            Self::Assets => (interrupt::LPUART1, "asset"),
        };
        // Dropping it would turn it off.
        if uart.map(core::mem::forget).is_err() {
            defmt::error!("the {=str} UART cannot run at the rate provisioned", name);
            return self;
        }
        self.registers().cr1().modify(|cr1| cr1.set_rxneie(true));
        // SAFETY: No critical section here rests on masking one interrupt.
        unsafe { irq.enable() };
        self
    }

    #[allow(unsafe_code)]
    fn registers(self) -> pac::usart::Usart {
        match self {
            Self::Radio => pac::USART2,
            Self::Gnss => pac::USART3,
            // SAFETY: The registers that this file uses are laid out alike in both kinds.
            Self::Assets => unsafe { pac::usart::Usart::from_ptr(pac::LPUART1.as_ptr()) },
        }
    }

    fn with_unsent<T>(self, act: impl FnOnce(&mut Unsent) -> T) -> T {
        free(|section| act(&mut UNSENT[self as usize].borrow(section).borrow_mut()))
    }

    /// Moves a byte each way. If there are more, the interrupt comes again.
    fn serve(self, receive: fn(Instant, u8)) {
        let uart = self.registers();
        let status = uart.isr().read();
        // An overrun would raise the interrupt for ever. Checksums find what it lost.
        uart.icr().write(|clear| clear.set_ore(true));
        if status.rxne() {
            receive(clock::now(), uart.rdr().read().dr() as u8);
        }
        if status.txe() {
            match self.with_unsent(Deque::pop_front) {
                Some(byte) => uart.tdr().write(|tdr| tdr.set_dr(byte.into())),
                None => uart.cr1().modify(|cr1| cr1.set_txeie(false)),
            }
        }
    }
}

#[interrupt]
fn USART2() {
    Port::Radio.serve(|at, byte| INPUTS.radio.push(at, byte));
}

#[interrupt]
fn USART3() {
    Port::Gnss.serve(|at, byte| INPUTS.gnss.push(at, byte));
}

#[interrupt]
fn LPUART1() {
    Port::Assets.serve(|at, byte| INPUTS.assets.push(at, byte));
}

impl embedded_io::ErrorType for Port {
    type Error = Infallible;
}

impl embedded_io::Write for Port {
    /// Takes one byte, so that interrupts are never held off for long.
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        let Some(&byte) = bytes.first() else {
            return Ok(0);
        };
        while self.with_unsent(|unsent| unsent.push_back(byte)).is_err() {}
        free(|_| self.registers().cr1().modify(|cr1| cr1.set_txeie(true)));
        Ok(1)
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        while !self.with_unsent(|unsent| unsent.is_empty()) {}
        Ok(())
    }
}

impl embedded_io::WriteReady for Port {
    fn write_ready(&mut self) -> Result<bool, Infallible> {
        Ok(self.with_unsent(|unsent| !unsent.is_full()))
    }
}
