//! Frames with right tags and any contents, given to four nodes in the middle of a real run.
//!
//! Each part of an input is a step: its kind, an argument and any more bytes. The nodes also talk
//! to each other, so forged frames meet true proposals, repairs and transfers under way.

use spm::HARNESS_KEY;
use spm_engine::link::{Binding, Form, Header, Hello, Label, PROTOCOL_VERSION};
use spm_engine::model::RULES_VERSION;
use spm_engine::sync::{Blob, Context, Message, Need, Offer};
use spm_engine::{Command, Order, RunId, StationId, Tick};

use super::bench::{Bench, signed, written};
use super::host::TICK_US;
use super::scenario::RUN;
use super::{join, parts};

pub(super) const WAIT: u8 = 0;
const LONG: u8 = 1;
const SHORT: u8 = 2;
const DAMAGE: u8 = 3;
const HELLO: u8 = 4;
const NOISE: u8 = 5;
const CUT: u8 = 6;
pub(super) const RESTART: u8 = 7;
pub(super) const FLIP: u8 = 8;
pub(super) const COMMAND: u8 = 9;

// In the argument of a forged frame, above the sender.
const LEADERS_SLOT: u8 = 4;
const OFF_GPS: u8 = 8;
const OUT_OF_TURN: u8 = 16;

/// Says whether some node executed a seal.
pub fn run(input: &[u8]) -> bool {
    let mut bench = Bench::new();
    parts(input).for_each(|step| take(&mut bench, step));
    bench.wait(10);
    let mut nodes = bench.hosts.iter().map(|host| host.node.get());
    nodes.any(|node| node.status(bench.now()).seal > 0)
}

pub(super) fn take(bench: &mut Bench, step: &[u8]) {
    let &[kind, argument, ref rest @ ..] = step else {
        return;
    };
    let now = bench.now();
    let host = &mut bench.hosts[usize::from(argument % 4)];
    match (kind % 10, rest) {
        (WAIT, _) => bench.wait(argument.into()),
        (LONG, body) => {
            let is_on_gps = argument & OFF_GPS == 0;
            forge(bench, argument, Form::Long { is_on_gps }, body);
        }
        (SHORT, [number, body @ ..]) => forge(bench, argument, Form::Short((*number).into()), body),
        (DAMAGE, mask) => bench.damage = [&vec![0; usize::from(argument % 64)], mask].concat(),
        (HELLO, &[run, cycle, shift, ref start @ ..]) => {
            let offsets = [run, cycle].map(|by| i64::from(by.cast_signed()) << (shift % 32));
            greet(bench, argument, offsets, start);
        }
        (NOISE, frame) => bench.deliver(frame, 0),
        (CUT, _) => bench.cuts = argument,
        (RESTART, _) => host.restart(argument & 4 != 0),
        (FLIP, _) => (host.node).with(|node| node.settled_mut().flip_bit(argument.into())),
        (COMMAND, _) => {
            let command = command(argument / 4);
            host.node
                .with(|node| node.handle_command(now, command).ok());
        }
        _ => {}
    }
}

fn command(choice: u8) -> Command {
    match choice % 4 {
        0 => Command::Fire {
            weapon: 0,
            azimuth: Default::default(),
            elevation: Default::default(),
        },
        1 => Command::Smoke,
        2 => Command::Order(Order::Pause),
        _ => Command::Order(Order::End),
    }
}

fn forge(bench: &mut Bench, argument: u8, form: Form, body: &[u8]) {
    let (sender, is_leaders) = (StationId(argument % 4), argument & LEADERS_SLOT != 0);
    let slot = bench.schedule.next(sender, is_leaders, bench.gps_us() + 1);
    if argument & OUT_OF_TURN == 0 {
        bench.wait((bench.schedule.start_us(slot) - bench.gps_us()) / TICK_US);
    }
    let number = match form {
        Form::Short(number) => number,
        Form::Long { .. } => 0,
    };
    let frame = signed(bench.binding(slot, number), body, |out| {
        Header { slot, form }.write(out, &bench.schedule);
    });
    bench.deliver(&frame, 0);
}

/// A hello whose run and cycle are this far from the true ones, with any bits for its start.
fn greet(bench: &mut Bench, argument: u8, [run, cycle]: [i64; 2], start: &[u8]) {
    let (fingerprint, schedule) = (bench.image.fingerprint(), bench.schedule);
    let hello = Hello {
        label: Label {
            protocol: PROTOCOL_VERSION,
            rules: RULES_VERSION,
            image: (fingerprint >> 40) as u32,
            key: HARNESS_KEY.id(),
            run: RunId(RUN.0.wrapping_add(run as u32)),
            sender: StationId(argument % 8),
        },
        cycle: (bench.gps_us() / u64::from(schedule.channel.cycle_us)).wrapping_add_signed(cycle),
        is_on_gps: argument & OFF_GPS == 0,
        start: None,
    };
    let binding = Binding {
        fingerprint,
        ..Binding::default()
    };
    let frame = signed(binding, start, |out| {
        hello.write(out, schedule.station_count)
    });
    bench.deliver(&frame, 0);
}

/// The step that forges one message from the station that is no keeper.
fn saying(message: &Message<'_>) -> Vec<u8> {
    let body = written(|out| Context::new(4, Tick(0)).write(out, message));
    [&[LONG, 3], &body[..]].concat()
}

pub(super) fn needing(need: Need) -> Vec<u8> {
    let is_urgent = true;
    saying(&Message::Need { need, is_urgent })
}

/// Runs with each kind of trouble, and each run again with its real frames as forged ones.
pub fn seeds() -> Vec<Vec<u8>> {
    let steps = |list: &[[u8; 2]]| list.iter().map(|step| step.to_vec()).collect::<Vec<_>>();
    let offer = Offer {
        number: 9,
        offset: 900,
        length: 8,
        checksum: 7,
    };
    let start = written(|out| {
        out.bits(7u8, 32);
        out.bits(40u8, 24);
        // Everyone, with three keepers: stations 2, 1 and 0.
        out.bits(0b111_1110_0100u16, 11);
    });
    let relapses: Vec<_> = (0..12)
        .flat_map(|bit| [[WAIT, 14], [FLIP, 4 * bit + 3]])
        .collect();
    #[rustfmt::skip]
    let scripts = [
        steps(&[[WAIT, 20], [COMMAND, 0], [COMMAND, 5], [WAIT, 50]]),
        steps(&[[WAIT, 20], [COMMAND, 14], [WAIT, 150]]),
        steps(&[[CUT, 0x88], [WAIT, 180], [CUT, 0], [WAIT, 50]]),
        steps(&[[WAIT, 60], [CUT, 0x11], [WAIT, 160], [CUT, 0], [WAIT, 30]]),
        steps(&[[WAIT, 60], [RESTART, 0], [RESTART, 5], [WAIT, 120]]),
        steps(&[[WAIT, 30], [FLIP, 3], [WAIT, 120]]),
        // A node that goes wrong again while it heals fetches a checkpoint.
        steps(&[&relapses[..], &[[WAIT, 150]]].concat()),
        vec![vec![WAIT, 40], vec![DAMAGE, 1, 1], vec![WAIT, 30], vec![NOISE, 0, 0xc1, 2, 3, 4, 5]],
        vec![vec![WAIT, 10], [&[HELLO, 3, 2, 0, 0], &start[..]].concat(), vec![WAIT, 90]],
        vec![
            vec![WAIT, 60], needing(Need::Checkpoint), vec![WAIT, 60], needing(Need::Checkpoint),
            needing(Need::Bytes(Blob::Log, 0..200)), vec![WAIT, 20],
        ],
        vec![
            vec![WAIT, 60], vec![CUT, 0xf0], needing(Need::Seal(9)), vec![WAIT, 150],
            saying(&Message::Offer(offer)), saying(&Message::Piece(Blob::Checkpoint(7), 0, &[1; 8])),
        ],
    ];
    let both = |script: &Vec<Vec<u8>>| [join(script), join(&forged(script))];
    scripts.iter().flat_map(both).collect()
}

/// The steps that forge what is sent under `script`, to nodes that cannot hear each other.
fn forged(script: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let (mut bench, mut steps) = (Bench::new(), vec![vec![CUT, 0xf0]]);
    let wait = |us: u64| vec![WAIT, (us / TICK_US) as u8];
    for step in script {
        let mut last_us = bench.gps_us();
        take(&mut bench, step);
        for (Header { slot, form }, body) in std::mem::take(&mut bench.sent) {
            let (schedule, start_us) = (bench.schedule, bench.schedule.start_us(slot));
            if schedule.next(slot.sender, slot.is_leaders, last_us + 1) != slot {
                steps.push(wait(start_us - last_us - 1));
            }
            last_us = start_us;
            let argument = slot.sender.0 + LEADERS_SLOT * u8::from(slot.is_leaders);
            steps.push(match form {
                Form::Short(number) => [&[SHORT, argument, number as u8], &body[..]].concat(),
                Form::Long { .. } => [&[LONG, argument], &body[..]].concat(),
            });
        }
        match step[0] {
            WAIT => steps.push(wait(bench.gps_us() - last_us)),
            CUT => {}
            _ => steps.push(step.clone()),
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::mem::discriminant;

    use spm_engine::model::BitReader;

    use super::*;

    /// Mutation seldom invents a conversation, so the seeds must hold each one.
    #[test]
    fn seeds_have_real_nodes_send_every_kind_of_message() {
        let (mut kinds, mut blobs) = (HashSet::new(), HashSet::new());
        for seed in seeds() {
            let mut bench = Bench::new();
            parts(&seed).for_each(|step| take(&mut bench, step));
            for (_, body) in &bench.sent {
                let mut context = Context::new(4, Tick(9999)).starting_with(StationId(0), 0);
                let mut bits = BitReader::new(body);
                while let Some(message) = context.read(&mut bits) {
                    if let Message::Piece(blob, ..) = message {
                        blobs.insert(discriminant(&blob));
                    }
                    kinds.insert(format!("{:?}", discriminant(&message)));
                }
            }
        }
        assert_eq!((kinds.len(), blobs.len()), (9, 2), "{kinds:?}");
    }
}
