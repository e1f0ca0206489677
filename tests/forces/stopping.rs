//! How soon a crew is told to stop.

use spm_engine::{Command, Dispatch, Instant, Node, Order};

use crate::nodes::{advance, started_pair};

const SCENARIO: &str = r#"
duration = "5m"
radio = "vhf-4800"
terrain.size = "8 km"
live = { names = ["A11", "A12"], platform = "tank", at = [0, 0] }
"#;
const STEP_US: u64 = 1000;

struct Pair {
    nodes: [Node<'static>; 2],
    now: Instant,
    told: Vec<Dispatch>,
}

impl Pair {
    fn new() -> Self {
        let nodes = started_pair(SCENARIO);
        let (now, told) = (Instant(0), Vec::new());
        Self { nodes, now, told }
    }

    /// Runs until A12 has sent a frame, which A11 hears if `is_heard`. A12 hears nothing.
    fn until_a12_sends(&mut self, is_heard: bool) {
        let channel = self.nodes[0].image().exercise().channel.unwrap();
        let mut buffer = [0; _];
        let frame = loop {
            self.step(STEP_US);
            if let Some(frame) = self.nodes[1].poll_transmit(self.now, &mut buffer) {
                break frame.to_vec();
            }
        };
        self.step((channel.airtime_us(frame.len()) + channel.latency_us).into());
        if is_heard {
            self.nodes[0].handle_frame(self.now, &frame);
        }
        self.step(0);
    }

    fn step(&mut self, time_us: u64) {
        self.now.0 += time_us;
        advance(&mut self.nodes, self.now);
        self.told
            .extend(std::iter::from_fn(|| self.nodes[0].poll_dispatch()));
    }

    fn order(&mut self, order: Order, is_heard: bool) {
        self.nodes[1]
            .handle_command(self.now, Command::Order(order))
            .unwrap();
        self.until_a12_sends(is_heard);
    }
}

#[test]
fn stop_is_shown_as_it_is_heard_though_the_record_before_it_was_lost() {
    let mut pair = Pair::new();
    pair.until_a12_sends(true);
    pair.step(1_500_000);
    pair.order(Order::Bookmark, false);
    assert!(!pair.nodes[0].is_stopped());
    pair.order(Order::Pause, true);
    assert_eq!(pair.told.last(), Some(&Dispatch::Stopped));
    assert!(!pair.nodes[0].presented().unwrap().is_paused());
    pair.order(Order::Resume, true);
    assert_eq!(pair.told.last(), Some(&Dispatch::Resumed));
}
