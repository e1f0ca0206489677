//! Messages that changing bytes would hardly ever make: ones with right hashes, or with numbers at
//! their limits.

use spm_engine::link::{Form, Header};
use spm_engine::model::{Action, BitReader, Motion, Record};
use spm_engine::sync::{
    Blob, Context, Glimpse, Join, Ledger, Message, Need, Offer, Parity, Seal, Terms, Urgency, Vote,
};
use spm_engine::{Angle, Meters, StationId, Tick, Vec2};
use xxhash_rust::xxh64::xxh64;

use super::bench::{Bench, rest_of, schedule, written};
use super::play::snapshot;

/// A frame's body with this one message.
pub fn body(message: &Message<'_>) -> Vec<u8> {
    // A piece starts on a whole byte of the frame, so the header's length matters.
    let header = Header {
        slot: schedule().next(StationId(0), false, 0),
        form: Form::Long { is_on_gps: false },
    };
    let mut header_bits = 0;
    let frame = written(|out| {
        header.write(out, &schedule());
        header_bits = out.position();
        Context::new(4, Tick(0)).write(out, message);
    });
    rest_of(BitReader::at(&frame, header_bits))
}

/// The piece of log in which these bits are the next batch.
pub fn batch(bench: &Bench, bits: &[u8]) -> Vec<u8> {
    let (ledger, bits) = (bench.ledger(), &bits[..bits.len().min(240)]);
    let hash = xxh64(bits, ledger.hash.into()) as u32;
    let length = 6 + bits.len() as u16;
    let batch = [&length.to_le_bytes()[..], &hash.to_le_bytes(), bits].concat();
    body(&Message::Piece(Blob::Log, ledger.offset, &batch))
}

/// The offer and the pieces of a checkpoint from a little ahead, with `mask` added at `at`.
pub fn checkpoint(bench: &Bench, at: usize, mask: &[u8]) -> Vec<Vec<u8>> {
    let mut ledger = bench.ledger();
    ledger.number += 6;
    let mut buffer = [0; Ledger::max_bytes(4)];
    let head = postcard::to_slice(&ledger, &mut buffer).unwrap();
    let mut contents = [head, &snapshot(bench.hosts[0].node.get().settled())[..]].concat();
    for (byte, mask) in contents.iter_mut().skip(at).zip(mask) {
        *byte ^= mask;
    }
    let checksum = xxh64(&contents, 0) as u32;
    let whole = [&checksum.to_le_bytes()[..], &contents].concat();
    let offer = Message::Offer(Offer {
        number: ledger.number,
        offset: ledger.offset,
        length: whole.len() as u32,
        checksum,
        is_certified: true,
    });
    let blob = Blob::Checkpoint(checksum as u8);
    let pieces = whole.chunks(200).zip((0..).step_by(200));
    let pieces = pieces.map(|(bytes, offset)| Message::Piece(blob, offset, bytes));
    let messages = [offer].into_iter().chain(pieces);
    messages.map(|message| body(&message)).collect()
}

/// Draws well-formed messages, so that one input can try hundreds.
pub struct Babble {
    state: u64,
    /// Where the run stands. Most of a node's paths are open only to numbers near these.
    ledger: Ledger,
}

impl Babble {
    pub fn new(bench: &Bench, seed: &[u8]) -> Self {
        Self {
            state: xxh64(seed, bench.gps_us()),
            ledger: bench.ledger(),
        }
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.state = xxh64(&[], self.state);
        self.state as u32 % bound
    }

    /// Mostly a number near `usual`, and otherwise one near a power of two.
    fn near(&mut self, usual: u32) -> u32 {
        match self.below(12) {
            0 => (1u32 << self.below(32)).wrapping_sub(self.below(3)),
            1 => u32::MAX - self.below(300),
            2 => usual.saturating_add(self.below(200)),
            3..8 => usual,
            _ => usual.saturating_add(self.below(5)).saturating_sub(2),
        }
    }

    fn station(&mut self) -> StationId {
        StationId(self.below(4) as u8)
    }

    fn join(&mut self) -> Join {
        Join {
            station: self.station(),
            nonce: self.near(1),
        }
    }

    fn seal(&mut self) -> Seal {
        let mut counts = [0; _];
        counts[..4].fill_with(|| self.near(0) as u8);
        Seal {
            number: self.near(self.ledger.number + 1),
            hash: self.near(self.ledger.hash),
            terms: Terms {
                span: self.near(50) as u16,
                is_last: self.below(8) == 0,
                joins: (0..self.below(3)).map(|_| self.join()).collect(),
            },
            counts,
        }
    }

    fn vote(&mut self) -> Vote {
        Vote {
            keeper: self.below(3) as u8,
            view: self.near(1),
            number: self.near(self.ledger.number),
            hash: self.near(self.ledger.hash),
            proposed: (self.below(2) == 0).then(|| (self.near(0), self.near(self.ledger.hash))),
        }
    }

    fn place(&mut self) -> (Blob, u32) {
        match self.below(2) {
            0 => (Blob::Log, self.near(self.ledger.offset)),
            _ => (Blob::Checkpoint(7), self.near(0)),
        }
    }

    fn need(&mut self) -> Need {
        let (station, (blob, offset), count) = (self.station(), self.place(), self.near(20));
        let first = self.near(self.ledger.stream(station).next);
        let seal = self.near(self.ledger.number + 1);
        match self.below(7) {
            4 => Need::Parity {
                seal,
                group: 0,
                rows: count as u8,
            },
            5 => Need::Proposed(seal),
            6 => Need::Reminder,
            0 => Need::Records(station, first..first.saturating_add(count)),
            1 => Need::Seal(self.near(self.ledger.number)),
            2 => Need::Bytes(blob, offset..offset.saturating_add(count)),
            _ => Need::Checkpoint,
        }
    }

    fn record(&mut self, bits: &[u8]) -> Message<'static> {
        let sender = self.station();
        let record = Record {
            sender,
            // A stamp is written as an age, which the receiver takes from its own time.
            stamp: Tick(self.below(2)),
            action: Action::read(&mut BitReader::new(bits)).unwrap_or(Action::Smoke),
        };
        Message::Record(self.near(self.ledger.stream(sender).next), record)
    }

    fn glimpse(&mut self, bits: &[u8]) -> Glimpse {
        let mut glimpse = Glimpse::at(Tick(self.below(2)));
        let [east, north] = [0; 2].map(|_| Meters::from_bits(self.near(0) as i32));
        glimpse.add(Action::Motion(Motion::fix(
            Vec2::new(east, north),
            Angle::ZERO,
        )));
        let mut bits = BitReader::new(bits);
        while Action::read(&mut bits)
            .and_then(|it| glimpse.add(it))
            .is_some()
        {}
        glimpse
    }

    /// The body of a frame with the next message.
    pub fn next_body(&mut self) -> Vec<u8> {
        let noise: [u8; 24] = std::array::from_fn(|_| self.below(256) as u8);
        let (number, (blob, offset)) = (self.near(self.ledger.number), self.place());
        body(&match self.below(15) {
            0 => Message::Proposal(self.near(0), self.seal()),
            1 => Message::Commit(self.seal()),
            2 => Message::Vote(self.vote()),
            3 => Message::Digest {
                keeper: Some(self.below(4) as u8).filter(|&keeper| keeper < 3),
                number,
                digest: self.below(2),
            },
            4 => Message::Join(self.join()),
            5 | 6 => {
                let urgencies = [Urgency::First, Urgency::Repeated, Urgency::Urgent];
                Message::Need(self.need(), urgencies[self.below(3) as usize])
            }
            9 | 10 => {
                let (width, rows) = (1 + self.below(8) as usize, 1 + self.below(3) as usize);
                Message::Parity(Parity {
                    after: number,
                    group: 0,
                    counts: std::array::from_fn(|_| self.near(1) as u8),
                    width: width as u8,
                    rows: &noise[..width * rows],
                })
            }
            11 => Message::Glimpse(self.glimpse(&noise)),
            7 => Message::Piece(blob, offset, &noise[..self.below(25) as usize]),
            8 => Message::Offer(Offer {
                number,
                offset: self.near(self.ledger.offset),
                length: self.near(20),
                checksum: 7,
                is_certified: self.below(2) == 0,
            }),
            _ => self.record(&noise),
        })
    }
}
