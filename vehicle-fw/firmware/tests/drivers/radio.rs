use std::cell::RefCell;
use std::convert::Infallible;

use embedded_hal_mock::eh1::digital::{Mock, State, Transaction};
use proptest::collection::vec;
use proptest::prelude::*;
use spm_engine::MAX_FRAME_BYTES;
use spm_firmware::radio::{Deframer, Keying, SendError, Transmitter, framed_bytes};

use crate::ms;

/// A UART: what it has taken, and how much more it will.
#[derive(Default)]
struct Line(RefCell<(Vec<u8>, usize)>);

impl embedded_io::ErrorType for &Line {
    type Error = Infallible;
}

impl embedded_io::WriteReady for &Line {
    fn write_ready(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.borrow().1 > 0)
    }
}

impl embedded_io::Write for &Line {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        let (taken, room) = &mut *self.0.borrow_mut();
        assert!(*room > 0, "this write would have blocked");
        let count = bytes.len().min(*room);
        taken.extend(&bytes[..count]);
        *room -= count;
        Ok(count)
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        panic!("a flush blocks")
    }
}

/// A transmitter with 20 ms of key-up, 2 ms a byte and 3 ms of release, which must key once.
fn transmitter(line: &Line, room: usize) -> (Transmitter<&Line, Mock>, Mock) {
    line.0.borrow_mut().1 = room;
    let pin = Mock::new(&[State::Low, State::High, State::Low].map(Transaction::set));
    let mut keying = Keying::default();
    (keying.key_up_us, keying.byte_us, keying.release_us) = (20_000, 2000, 3000);
    (Transmitter::new(line, pin.clone(), keying), pin)
}

#[test]
fn bytes_wait_for_the_key_up_and_the_release_for_the_last_byte() {
    let line = Line::default();
    let (mut radio, mut pin) = transmitter(&line, 100);
    radio.send(ms(100), &[0x11, 0, 0x33]).unwrap();
    assert_eq!(radio.send(ms(101), &[1]), Err(SendError::Busy));
    radio.poll(ms(119)).unwrap();
    assert_eq!(
        (line.0.borrow().0.len(), radio.deadline()),
        (0, Some(ms(120)))
    );
    radio.poll(ms(120)).unwrap();
    assert_eq!(line.0.borrow().0, [0, 2, 0x11, 2, 0x33, 0]);
    radio.poll(ms(134)).unwrap();
    assert_eq!(radio.deadline(), Some(ms(135)));
    radio.poll(ms(135)).unwrap();
    assert_eq!(radio.deadline(), None);
    pin.done();
}

#[test]
fn port_that_stops_taking_bytes_does_not_leave_the_radio_keyed() {
    let line = Line::default();
    let (mut radio, mut pin) = transmitter(&line, 2);
    radio.send(ms(0), &[1, 2, 3]).unwrap();
    assert_eq!([20, 400].map(|at| radio.poll(ms(at))), [Ok(()); 2]);
    assert_eq!(radio.poll(ms(600)), Err(SendError::Failed));
    assert_eq!(radio.deadline(), None);
    assert_eq!(radio.send(ms(700), &[1; 256]), Err(SendError::TooLong));
    pin.done();
}

#[test]
fn run_of_bytes_that_is_too_long_is_no_frame() {
    for length in [MAX_FRAME_BYTES + 2, MAX_FRAME_BYTES + 3, 1000] {
        let mut deframer = Deframer::default();
        let mut bytes = std::iter::repeat_n(1, length).chain([0, 0]);
        assert!(bytes.all(|byte| deframer.push(byte).is_none()), "{length}");
    }
}

proptest! {
    #[test]
    fn frame_after_any_noise_arrives_whole_through_any_port(
        noise in vec(any::<u8>(), 0..900),
        frame in prop_oneof![vec(any::<u8>(), 1..=MAX_FRAME_BYTES), vec(1..=255_u8, 253..=255)],
        room in 1..20_usize,
    ) {
        let line = Line::default();
        let (mut radio, mut pin) = transmitter(&line, 0);
        radio.send(ms(0), &frame).unwrap();
        for at in 0..600 {
            line.0.borrow_mut().1 = room;
            radio.poll(ms(at)).unwrap();
        }
        pin.done();
        let (sent, mut deframer) = (line.0.take().0, Deframer::default());
        prop_assert!(sent.len() <= framed_bytes(frame.len()));
        let frames = noise.iter().chain(&sent).map(|&byte| deframer.push(byte).map(Vec::from));
        prop_assert_eq!(frames.collect::<Vec<_>>().pop(), Some(Some(frame)));
    }
}
