//! Mistakes of the morning that the harness cannot make: two computers of one name, and a start
//! from a wrong day.

use spm_base::owned::{OwnedImage, OwnedNode};
use spm_base::simulated::{HARNESS_KEY, RUN};
use spm_compiler::{Overrides, from_text};
use spm_engine::{
    Command, Config, Dispatch, EventKind, Image, Instant, Mismatch, Order, RunId, StationId,
    Status, Stored,
};

use crate::rig::scenario;

const STEP_US: u64 = 20_000;
const DAY_S: u32 = 86_400;

struct Computer<'i> {
    node: OwnedNode<'i>,
    /// How far ahead its clock is, or `None` if it has none.
    lead_s: Option<u32>,
    store: Vec<u8>,
    told: Vec<Dispatch>,
}

/// Computers on a network that loses nothing. Tick zero of [`RUN`] is 10 s after they are switched on.
struct Net<'i> {
    image: &'i Image<'i>,
    computers: Vec<Computer<'i>>,
    now: Instant,
}

fn image() -> OwnedImage {
    let overrides = Overrides {
        link: Some("lan".into()),
        ..Overrides::default()
    };
    OwnedImage::open(
        from_text("small", &scenario(3, ""), &overrides)
            .unwrap()
            .bytes,
    )
    .unwrap()
}

impl<'i> Net<'i> {
    fn new(image: &'i Image<'i>, stations: &[u8]) -> Self {
        let (computers, now) = (Vec::new(), Instant(0));
        let mut net = Self {
            image,
            computers,
            now,
        };
        stations.iter().for_each(|&station| net.add(station));
        net
    }

    fn boot(&self, station: u8) -> OwnedNode<'i> {
        let nonce = self.now.0 as u32 + self.computers.len() as u32;
        OwnedNode::new(
            self.image,
            Config::new(Some(StationId(station)), HARNESS_KEY, nonce),
        )
    }

    fn add(&mut self, station: u8) {
        self.computers.push(Computer {
            node: self.boot(station),
            lead_s: Some(0),
            store: Vec::new(),
            told: Vec::new(),
        });
    }

    /// Restarts the computer of this station from its store, with the right time.
    fn reboot(&mut self, station: u8) {
        let node = self.boot(station);
        let computer = &mut self.computers[usize::from(station)];
        (computer.node, computer.lead_s) = (node, Some(0));
        let entries = std::iter::successors(Stored::read(&computer.store), |(_, rest)| {
            Stored::read(rest)
        });
        computer
            .node
            .with(|node| node.restore(entries.map(|(entry, _)| entry)));
    }

    fn second(&self) -> u32 {
        RUN.0 - 10 + (self.now.0 / 1_000_000) as u32
    }

    fn start(&mut self, computer: usize, run: RunId) {
        let start = self.image.start(run);
        self.computers[computer]
            .node
            .with(|node| node.handle_start(start))
            .unwrap();
    }

    fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds * 1_000_000 / STEP_US {
            self.now.0 += STEP_US;
            let now = self.now;
            let frames: Vec<_> = self
                .computers
                .iter_mut()
                .filter_map(|it| it.step(now))
                .collect();
            // As multicast does, it hands each computer its own frames too.
            for computer in &mut self.computers {
                (frames.iter())
                    .for_each(|frame| computer.node.with(|it| it.handle_frame(now, frame)));
            }
        }
    }

    fn statuses(&self) -> Vec<Status> {
        self.computers
            .iter()
            .map(|it| it.node.get().status(self.now))
            .collect()
    }

    #[track_caller]
    fn assert_all_settle_in(&mut self, run: RunId) {
        self.wait(60);
        for status in self.statuses() {
            assert_eq!(status.start.map(|start| start.run), Some(run));
            assert!(status.seal >= 3 && status.is_joined, "{status:?}");
        }
    }
}

impl Computer<'_> {
    fn step(&mut self, now: Instant) -> Option<Vec<u8>> {
        self.node.with(|node| {
            if let Some(lead_s) = self.lead_s {
                node.handle_time(now, u64::from(RUN.0 - 10 + lead_s) * 1_000_000 + now.0);
            }
            while node.work(now).is_some() {}
            while let Some(entry) = node.poll_persist() {
                self.store
                    .extend([&entry.head()[..], entry.body()].concat());
            }
            node.handle_persisted();
            self.told
                .extend(std::iter::from_fn(|| node.poll_dispatch()));
            node.poll_transmit(now, &mut [0; _]).map(<[u8]>::to_vec)
        })
    }

    fn count(&self, is_it: impl Fn(&Dispatch) -> bool) -> usize {
        self.told.iter().filter(|it| is_it(it)).count()
    }

    fn says_name_is_taken(&self) -> bool {
        self.count(|it| matches!(it, Dispatch::Stranger(_, Mismatch::Name))) > 0
    }
}

#[test]
fn twins_both_say_that_the_name_is_taken_and_lose_no_order_silently() {
    let image = image();
    for (twin, comes_late) in [(0, false), (2, false), (0, true), (2, true)] {
        let mut net = Net::new(image.get(), &[0, 1, 2, twin][..4 - usize::from(comes_late)]);
        net.wait(1);
        net.start(1, RUN);
        net.wait(20);
        if comes_late {
            net.add(twin);
        }
        for computer in [3, twin.into()].repeat(5) {
            net.wait(1);
            let (now, order) = (net.now, Command::Order(Order::Bookmark));
            net.computers[computer]
                .node
                .with(|node| node.handle_command(now, order))
                .ok();
        }
        net.wait(220);
        let complaints: Vec<_> = net
            .computers
            .iter()
            .map(Computer::says_name_is_taken)
            .collect();
        assert_eq!(complaints, [twin == 0, false, twin == 2, true]);
        let is_bookmark =
            |it: &Dispatch| matches!(it, Dispatch::Confirmed(it) if it.kind == EventKind::Bookmark);
        let voids = net
            .computers
            .iter()
            .map(|it| it.count(|it| matches!(it, Dispatch::Void(_))));
        assert_eq!(
            net.computers[1].count(is_bookmark) + voids.sum::<usize>(),
            10
        );
        let digest = net.computers[1].node.get().settled().digest();
        assert!(net.statuses().iter().all(|status| status.has_ended));
        assert!(
            net.computers
                .iter()
                .all(|it| it.node.get().settled().digest() == digest)
        );
    }
}

#[test]
fn start_from_a_clock_that_was_a_day_ahead_locks_nobody_out() {
    let image = image();
    // Those with no time of their own take the wrong node's, and its start.
    for others_lead_s in [Some(0), None] {
        let mut net = Net::new(image.get(), &[0, 1, 2]);
        (net.computers.iter_mut()).for_each(|it| it.lead_s = others_lead_s);
        net.computers[0].lead_s = Some(DAY_S);
        net.wait(1);
        net.start(0, RunId(RUN.0 + DAY_S));
        net.wait(30);
        (0..3).for_each(|station| net.reboot(station));
        net.wait(20);
        let run = RunId(net.second() + 8);
        net.start(1, run);
        net.assert_all_settle_in(run);
    }
}

#[test]
fn start_far_ahead_draws_nobody_out_of_a_run_and_is_taken_when_it_is_near() {
    let image = image();
    let mut net = Net::new(image.get(), &[0, 1, 2]);
    net.wait(1);
    net.start(0, RUN);
    net.wait(20);
    let later = RunId(net.second() + 170);
    net.start(2, later);
    net.wait(40);
    let runs: Vec<_> = net
        .statuses()
        .iter()
        .map(|it| it.start.unwrap().run)
        .collect();
    assert_eq!(runs, [RUN, RUN, later]);
    net.wait(130);
    net.assert_all_settle_in(later);
}
