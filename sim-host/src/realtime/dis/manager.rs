//! Other simulators' Stop/Freeze and Start/Resume, as the orders that an instructor would type.

use std::time::Duration;

use spm_base::time::{self, SECOND_US};
use spm_edge::start::is_run_on;
use spm_engine::{Image, Instant, Node};
use spm_gateways::dis::{Options, Phase, PhaseRequest};

use super::showing::phase_of;
use crate::realtime::Setup;
use crate::realtime::console::Console;
use crate::realtime::crew::playing;

/// The most requests that are taken in one turn, and the most that wait for their time.
const MAX_REQUESTS: usize = 16;
/// An order shows in the presented world well within this.
const TAKES_EFFECT_US: u64 = 2 * SECOND_US;

pub struct Manager {
    options: Options,
    /// Why no request can be obeyed, if none can.
    bar: Option<&'static str>,
    /// Those of this turn.
    heard: Vec<PhaseRequest>,
    /// Those whose time is yet to come.
    waiting: Vec<PhaseRequest>,
    /// The last that led to an order, and when.
    obeyed: Option<(PhaseRequest, Instant)>,
    last_refusal: Option<&'static str>,
}

impl Manager {
    pub fn new(image: &Image<'_>, setup: &Setup) -> Self {
        let bar = if !setup.dis.takes_orders {
            Some("this node has no --dis-orders")
        } else if !image.takes_orders_from(setup.station) {
            Some("the scenario takes orders only from instructors")
        } else {
            None
        };
        Self {
            options: setup.dis.options,
            bar,
            heard: Vec::new(),
            waiting: Vec::new(),
            obeyed: None,
            last_refusal: None,
        }
    }

    pub fn hear(&mut self, request: PhaseRequest) {
        if request.is_for(&self.options) && self.heard.len() < MAX_REQUESTS {
            self.heard.push(request);
        }
    }

    /// The Acknowledge PDUs to send, and the lines to give.
    pub fn serve(
        &mut self,
        node: &Node<'_>,
        console: &Console,
        now: Instant,
    ) -> (Vec<Vec<u8>>, Vec<&'static str>) {
        let (mut answers, mut lines) = (Vec::new(), Vec::new());
        if self.heard.is_empty() && self.waiting.is_empty() {
            return (answers, lines);
        }
        let utc = time::utc(node.status(now).gps_us.unwrap_or(0));
        let utc = Duration::from_micros(utc.timestamp_micros().unsigned_abs());
        let due: Vec<_> = self.waiting.extract_if(.., |it| it.at <= utc).collect();
        for request in due {
            let line = self.obey(node, now, request);
            lines.extend(self.report(console, request, line));
        }
        for request in std::mem::take(&mut self.heard) {
            let line = match self.bar {
                Some(why) => Err(why),
                None if request.is_for_one_entity() => Err("one entity cannot be stopped alone"),
                None if request.at > utc => self.put_off(console, request, utc).map(|()| None),
                None => self.obey(node, now, request),
            };
            answers.extend(request.answer(&self.options, utc, line.is_ok()));
            lines.extend(self.report(console, request, line));
        }
        (answers, lines)
    }

    /// Whether every simulator has just been asked for this phase. To tell them again would have
    /// two gateways that obey each other pass a short pause to and fro for ever.
    pub fn was_asked_of_all(&self, phase: Phase, now: Instant) -> bool {
        self.just_obeyed(now)
            .is_some_and(|it| it.phase == phase && it.is_for_all())
    }

    fn just_obeyed(&self, now: Instant) -> Option<PhaseRequest> {
        let (request, at) = self.obeyed?;
        (now.since(at) < TAKES_EFFECT_US).then_some(request)
    }

    fn put_off(
        &mut self,
        console: &Console,
        request: PhaseRequest,
        utc: Duration,
    ) -> Result<(), &'static str> {
        if self.waiting.contains(&request) {
            return Ok(());
        } else if self.waiting.len() == MAX_REQUESTS {
            return Err("too many others wait for their time");
        }
        let (asked, wait_s) = (describe(request), (request.at - utc).as_secs_f64());
        console.say(format!("{asked} in {wait_s:.0} s"));
        self.waiting.push(request);
        Ok(())
    }

    /// The line that does what is asked, unless the exercise is so already.
    fn obey(
        &mut self,
        node: &Node<'_>,
        now: Instant,
        request: PhaseRequest,
    ) -> Result<Option<&'static str>, &'static str> {
        let status = node.status(now);
        let ordered = self.just_obeyed(now).map(|it| it.phase);
        let line = match (ordered.or(phase_of(node, now)), request.phase) {
            _ if ordered == Some(request.phase) => return Ok(None),
            // A rewind starts its own run.
            (Some(Phase::Rewound), _) => return Ok(None),
            (_, Phase::Running) if !is_run_on(&status) => "start",
            _ if !is_run_on(&status) => return Ok(None),
            (None | Some(Phase::Running), Phase::Running) => return Ok(None),
            (Some(Phase::Ended), Phase::Running) => return Err("the run is ending"),
            (Some(Phase::Ended), _) | (Some(Phase::Paused), Phase::Paused) => return Ok(None),
            _ if playing(node, now).is_none() || !status.is_joined => {
                return Err("this node is not taking part in the run yet");
            }
            (_, Phase::Running) => "resume",
            (_, Phase::Ended) => "end",
            (_, Phase::Paused | Phase::Rewound) => "pause",
        };
        self.obeyed = Some((request, now));
        Ok(Some(line))
    }

    /// Tells the user what comes of a request, and gives its line. A refusal is not told again and again.
    fn report(
        &mut self,
        console: &Console,
        request: PhaseRequest,
        line: Result<Option<&'static str>, &'static str>,
    ) -> Option<&'static str> {
        let is_repeat = std::mem::replace(&mut self.last_refusal, line.err()) == line.err();
        match line {
            Ok(Some(_)) => console.say(describe(request)),
            Err(why) if !is_repeat => console.say(format!("{}, but {why}", describe(request))),
            _ => {}
        }
        line.ok().flatten()
    }
}

fn describe(request: PhaseRequest) -> String {
    let what = match request.phase {
        Phase::Running => "start or resume",
        Phase::Paused | Phase::Rewound => "pause",
        Phase::Ended => "end",
    };
    format!("DIS simulator {} asks the exercise to {what}", request.from)
}
