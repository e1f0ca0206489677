//! The whole node on an Arm MPS2 AN386, as `vehicle-fw/exercise` runs it under QEMU.

#![no_std]
#![no_main]

mod bench;
mod devices;
mod faults;
mod memory;
mod pins;

use core::sync::atomic::Ordering::Relaxed;

use cortex_m_rt::{entry, exception};
use devices::{Irq, Uart, clock, watchdog};
use memory::{Memory, Psram};
use pins::{Input, Output};
use spm_engine::{Instant, Node, Work};
use spm_firmware::bench::Report;
use spm_firmware::lamps::Lamps;
use spm_firmware::sensors::{Absent, Sensors};
use spm_firmware::switches::Switches;
use spm_firmware::{Board, Call, Inputs, Parts};

/// QEMU's UARTs have no rate, so the provisioned ones are not used.
const BAUD: u32 = 115_200;
const RADIO_IRQ: u16 = 0;
const GNSS_IRQ: u16 = 2;
const ASSETS_IRQ: u16 = 4;
const ALARM_IRQ: u16 = 9;

static INPUTS: Inputs = Inputs::new();

#[entry]
fn main() -> ! {
    let (core, memory) = cortex_m::Peripherals::take().zip(Memory::take()).unwrap();
    clock::reset();
    for uart in [Uart::RADIO, Uart::GNSS, Uart::ASSETS, Uart::LOG] {
        uart.enable(BAUD);
    }
    for number in [RADIO_IRQ, GNSS_IRQ, ASSETS_IRQ, ALARM_IRQ] {
        Irq(number).unmask();
    }
    bench::attach(core);
    let parts = Parts {
        region: memory.region,
        memory: memory.block,
        inputs: &INPUTS,
        radio: Uart::RADIO,
        radio_baud: BAUD,
        push_to_talk: Output::PushToTalk,
        assets: Uart::ASSETS,
        lamps: Lamps::new(Output::Led(0), Output::Led(1)),
        switches: Switches::new(Input::Trigger, Input::Closed, [Input::Open, Input::Open]),
        sensors: Sensors {
            hull: Absent,
            turret: Absent,
            gun: Absent,
        },
        flash: memory.store,
    };
    spm_firmware::run(Mps2(bench::Probe::default()), parts)
}

#[allow(unsafe_code)]
#[exception]
unsafe fn DefaultHandler(number: i16) {
    let (uart, push): (_, fn(Instant, u8)) = match number as u16 {
        RADIO_IRQ => (Uart::RADIO, |at, byte| INPUTS.radio.push(at, byte)),
        GNSS_IRQ => (Uart::GNSS, |at, byte| INPUTS.gnss.push(at, byte)),
        ASSETS_IRQ => (Uart::ASSETS, |at, byte| INPUTS.assets.push(at, byte)),
        ALARM_IRQ => return clock::clear_alarm(),
        _ => panic!(),
    };
    if let Some(byte) = uart.receive() {
        push(clock::now(), byte);
        bench::RECEIVED.fetch_add(1, Relaxed);
    }
}

struct Mps2(bench::Probe);

impl Board for Mps2 {
    type Radio = Uart;
    type Assets = Uart;
    type Output = Output;
    type Input = Input;
    type Hull = Absent;
    type Turret = Absent;
    type Gun = Absent;
    type Flash = Psram;

    fn now(&self) -> Instant {
        clock::now()
    }

    fn sleep(&mut self, deadline: Instant) {
        // With interrupts off, an alarm that comes before the WFI still ends it.
        cortex_m::interrupt::free(|_| {
            clock::set_alarm(deadline.since(clock::now()).max(1));
            self.0.sleep(cortex_m::asm::wfi);
        });
    }

    fn feed_watchdog(&mut self) {
        watchdog::feed();
        bench::suffer();
    }

    fn lap(&mut self, call: Call) {
        self.0.lap(call);
    }

    fn note_memory(&mut self, used_bytes: usize) {
        let (code, fixed) = (memory::code_bytes(), memory::fixed_ram_bytes());
        bench::report(Report::Sizes(code, fixed, used_bytes as u32));
    }

    fn observe(&mut self, node: &Node<'_>, now: Instant, work: Work) {
        self.0.observe(node, now, work);
    }
}
