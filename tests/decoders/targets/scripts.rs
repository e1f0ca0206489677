//! The seeds of the frame target.

use spm_engine::link::{Form, Header};
use spm_engine::sync::{Blob, Message, Need, Offer, Urgency};

use super::bench::{Bench, written};
use super::frame::*;
use super::host::TICK_US;
use super::{forgery, join};

/// The step that forges one message from the station that is no keeper.
fn saying(message: &Message<'_>) -> Vec<u8> {
    [vec![LONG, 3], forgery::body(message)].concat()
}

pub fn needing(need: Need) -> Vec<u8> {
    saying(&Message::Need(need, Urgency::Urgent))
}

/// Runs with each kind of trouble, and each run again with its real frames as forged ones.
pub fn seeds() -> Vec<Vec<u8>> {
    let steps = |list: &[[u8; 2]]| list.iter().map(|step| step.to_vec()).collect::<Vec<_>>();
    let offer = Offer {
        number: 9,
        offset: 900,
        length: 8,
        checksum: 7,
        is_certified: true,
    };
    let start = written(|out| {
        out.bits(7u8, 32);
        out.bits(40u8, 24);
        // Everyone, with three keepers: stations 2, 1 and 0.
        out.bits(0b111_1110_0100u16, 11);
    });
    let relapses: Vec<_> = (0..24)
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
        // A burst that no frame holds.
        steps(&[&[[WAIT, 20]][..], &[[COMMAND, 0]; 28], &[[WAIT, 60]]].concat()),
        // Short fades are mended by parity. With no keepers, backlogs fill and glimpses take over.
        steps(&[[WAIT, 20], [CUT, 0x08], [WAIT, 12], [CUT, 0], [WAIT, 30], [CUT, 0x04], [WAIT, 12], [CUT, 0], [WAIT, 60]]),
        steps(&[[WAIT, 20], [CUT, 0x0f], [WAIT, 250], [CUT, 0], [WAIT, 40]]),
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
    let batch = written(|out| {
        out.unsigned(20u8, 6);
        // Not the last seal, no joins and no records.
        out.bits(0b010u8, 3);
    });
    #[rustfmt::skip]
    let forgeries = [
        steps(&[[WAIT, 65], [BABBLE, 40], [WAIT, 30]]),
        steps(&[[BABBLE, 10], [WAIT, 60], [BABBLE, 63], [RESTART, 1], [BABBLE, 63]]),
        steps(&[[WAIT, 65], [CUT, 0xf0], [BABBLE, 63], [BABBLE, 63]]),
        // Nodes take pieces of the log only when they think that they are behind.
        vec![vec![WAIT, 25], needing(Need::Seal(2)), [vec![BATCH, 3], batch].concat(), vec![WAIT, 10]],
        // Nodes take a checkpoint only after they have asked for the log in vain.
        vec![
            vec![WAIT, 65], vec![CHECKPOINT, 3, 0], vec![WAIT, 25], vec![CHECKPOINT, 3, 0, 0, 0],
            vec![WAIT, 15], vec![RESTART, 1],
        ],
    ];
    let both = |script: &Vec<Vec<u8>>| [join(script), join(&forged(script))];
    let seeds = scripts.iter().flat_map(both);
    seeds
        .chain(forgeries.iter().map(|script| join(script)))
        .collect()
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

    use spm_engine::link::TAG_BYTES;
    use spm_engine::model::BitReader;

    use spm_engine::Tick;
    use spm_engine::sync::Context;

    use super::super::bench::signed;
    use super::super::parts;
    use super::*;

    fn seal_after(script: &[u8]) -> u32 {
        let mut bench = Bench::new();
        parts(script).for_each(|step| take(&mut bench, step));
        bench.hosts[2].node.get().status(bench.now()).seal
    }

    #[test]
    fn forged_batch_and_checkpoint_get_past_their_hashes() {
        let [.., batch, checkpoint] = &seeds()[..] else {
            panic!("there are too few seeds");
        };
        // By themselves the keepers make no seal in the first's time, and two in the second's.
        assert_eq!(seal_after(batch), 1);
        assert!(seal_after(checkpoint) >= 7);
    }

    #[test]
    fn one_claim_of_a_seal_that_nobody_has_holds_up_nobody() {
        let seals_by_the_end =
            |claim: Vec<u8>| seal_after(&join(&[vec![WAIT, 60], claim, vec![WAIT, 250]]));
        let undisturbed = seals_by_the_end(needing(Need::Reminder));
        assert!(undisturbed >= 5);
        assert!(seals_by_the_end(needing(Need::Seal(90))) + 1 >= undisturbed);
    }

    /// Mutation seldom invents a conversation, so the seeds must hold each one.
    #[test]
    fn seeds_have_real_nodes_send_every_kind_of_message() {
        let (mut kinds, mut blobs) = (HashSet::new(), HashSet::new());
        for seed in seeds() {
            let mut bench = Bench::new();
            parts(&seed).for_each(|step| take(&mut bench, step));
            for (header, body) in &bench.sent {
                let mut context = Context::new(4, Tick(9999));
                if let Form::Short(number) = header.form {
                    context = context.starting_with(header.slot.sender, number);
                }
                let frame = signed(Default::default(), body, |out| {
                    header.write(out, &bench.schedule)
                });
                let mut bits = BitReader::new(&frame[..frame.len() - TAG_BYTES]);
                Header::read(&mut bits, &bench.schedule, 0);
                while let Some(message) = context.read(&mut bits) {
                    if let Message::Piece(blob, ..) = message {
                        blobs.insert(discriminant(&blob));
                    }
                    kinds.insert(format!("{:?}", discriminant(&message)));
                }
            }
        }
        assert_eq!((kinds.len(), blobs.len()), (13, 2), "{kinds:?}");
    }
}
