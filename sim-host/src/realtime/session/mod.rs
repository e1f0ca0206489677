//! The loop that drives the node, in the order that `Node` documents.

mod attached;
mod crew_page;
mod going_back;
mod instructor;
mod runs;
mod sensors;
mod shared_memory;

use std::io;
use std::sync::mpsc::{self, Receiver};

use miette::{IntoDiagnostic, Result, WrapErr};
use spm_base::key;
use spm_base::owned::{OwnedImage, OwnedNode};
use spm_base::stations::node_name;
use spm_base::time::{self, SECOND_US};
use spm_edge::start::{Starter, When, is_playing, ready};
use spm_engine::{
    Config, Dispatch, Image, Instant, MAX_FRAME_BYTES, Mismatch, Node, Start, Status, Tick, Work,
};

use super::clock::{Clock, Pace};
use super::console::{Console, follow_typing};
use super::crew::Crew;
use super::dis::Gateway;
use super::ending::{Ending, Report};
use super::gauges::Gauges;
use super::image_generator::ImageGenerator;
use super::input::Input;
use super::radio::Radio;
use super::store::Store;
use super::{Service, Setup, assets, bus};
use crate::pages::crew::CrewPage;
use crate::pages::instructor::{InstructorPage, Journal};
use going_back::Retrace;
use sensors::Sensors;

/// The most inputs that wait, and that are taken in one turn.
const MAX_INPUTS: usize = 256;

/// Runs one node until it has seen a run to its end, or has no report since `service` has been
/// given a new exercise. A crew's page is still being served then.
pub fn run(
    owned: &OwnedImage,
    setup: &Setup,
    service: Option<&Service>,
) -> Result<(Option<Report>, Option<CrewPage>)> {
    let (image, name) = (owned.get(), node_name(owned.get(), setup.station));
    let console = Console::new(name);
    let (store, past) = Store::open(setup, owned, name, &console)?;
    let (sender, inputs) = mpsc::sync_channel(MAX_INPUTS);
    let radio = (setup.radio.as_ref()).map(|url| Radio::open(url, image, sender.clone()));
    if let Some(receiver) = &setup.receiver {
        receiver.follow_receiver(sender.clone())?;
    }
    if let Some(name) = &setup.bus {
        bus::listen(name, sender.clone())?;
    }
    follow_typing(sender.clone());
    let assets = setup.assets.map(assets::Port::open);
    let (assets, address) = assets.transpose()?.unzip();
    address.inspect(|it| console.say(format!("assets attach at {it}")));
    let page = (setup.web).map(|it| instructor::open(it, image, setup, sender.clone()));
    let page = page.transpose()?;
    page.iter().for_each(|it| console.say(it.invitation()));
    let crew_page = crew_page::open(image, setup)?;
    (crew_page.iter()).for_each(|it| console.say(it.invitation()));
    let mut session = Session {
        shared_memory: shared_memory::open(image, setup, &console, sender.clone())?,
        page,
        log: Journal::new(image, setup.station),
        retrace: None,
        crew_page,
        crew_page_shown: None,
        assets,
        image,
        setup,
        gauges: Gauges::new(image, setup.station, setup.navigates()),
        console,
        store,
        radio: radio.transpose()?.flatten(),
        gateway: Gateway::open(image, setup, sender.clone())?,
        image_generator: ImageGenerator::open(image, setup, sender.clone())?,
        sensors: Sensors::new(setup),
        clock: Clock::new(setup.clock),
        clock_read: None,
        starter: None,
        spare_start: None,
        run: None,
    };
    let nonce = u32::from_le_bytes(key::random()?);
    let mut config = Config::new(Some(setup.station), setup.key, nonce);
    let modem = setup.radio.as_ref().zip(image.radio_timing());
    config.send_ahead_us = modem.map_or(0, |(url, timing)| url.send_ahead_us(&timing));
    let mut node = OwnedNode::new(image, config);
    let report = node.with(|node| {
        session.recall(node, past);
        session.drive(node, &inputs, service)
    });
    let context = || format!("cannot write {}", session.store.path().display());
    let report = report.into_diagnostic().wrap_err_with(context)?;
    Ok((report, session.crew_page))
}

struct Session<'s> {
    image: &'s Image<'s>,
    setup: &'s Setup,
    console: Console,
    gauges: Gauges<'s>,
    store: Store<'s>,
    radio: Option<Radio>,
    gateway: Gateway<'s>,
    image_generator: Option<ImageGenerator>,
    assets: Option<assets::Port>,
    shared_memory: Option<spm_shared_memory::Port>,
    page: Option<InstructorPage>,
    log: Journal,
    retrace: Option<Retrace>,
    crew_page: Option<CrewPage>,
    /// The presented tick that the crew's page was last shown, and when.
    crew_page_shown: Option<(Option<Tick>, Instant)>,
    sensors: Sensors,
    clock: Clock,
    /// When the node was last given the clock's time.
    clock_read: Option<Instant>,
    starter: Option<Starter>,
    /// What `--start` says, until the node has the time and can judge the run that it carries on.
    spare_start: Option<When>,
    run: Option<CurrentRun<'s>>,
}

/// What begins anew with each run.
struct CurrentRun<'s> {
    start: Start,
    crew: Crew<'s>,
    ending: Ending,
    digest: u64,
    has_differed: bool,
    /// The real time at which a granted run was over, but for its assets.
    finished: Option<Instant>,
}

impl Session<'_> {
    fn drive(
        &mut self,
        node: &mut Node<'_>,
        inputs: &Receiver<Input>,
        service: Option<&Service>,
    ) -> io::Result<Option<Report>> {
        loop {
            self.wait(node, inputs);
            let now = self.clock.now();
            self.read_clock(node, now);
            self.receive(node, now);
            self.give_start(node, now);
            self.follow_run(node, now)?;
            self.obey_crew_page(node, now);
            self.navigate(node, now)?;
            if let Some(run) = &mut self.run {
                run.crew.play(node, &mut self.store, now)?;
            }
            for line in self
                .gateway
                .drive(node, &mut self.store, &mut self.console, now)?
            {
                self.take_line(node, now, &line);
            }
            self.note_lines()?;
            self.store.persist(node)?;
            // Storing takes time, and a frame must be cut to what is left of its slot.
            let now = self.clock.now();
            self.transmit(node, now)?;
            let has_worked = self.work(node, now)?;
            self.serve_readers(node, now);
            let (pace, is_let_go) = self.serve_assets(node, now, has_worked);
            self.note_lines()?;
            self.go_back(node)?;
            self.show_crew_page(node, now)?;
            self.show_status(node, now, pace == Pace::Held && !is_let_go);
            let report = self.leave(node, now)?;
            let is_loaded = service.is_some_and(|it| it.is_loaded(is_playing(&node.status(now))));
            self.show_page(node, now, report.is_some() || is_loaded);
            if report.is_some() || is_loaded {
                (self.shared_memory.iter_mut()).for_each(|it| it.send_frame(node, now));
                return self.store.sync().map(|()| report);
            }
            self.clock.go_on(node, pace, is_let_go);
        }
    }

    /// Takes what comes by the node's deadline.
    fn wait(&mut self, node: &mut Node<'_>, inputs: &Receiver<Input>) {
        let now = self.clock.now();
        let arrival = self.radio.as_ref().and_then(Radio::next_due);
        let assets = self.assets.as_ref().and_then(|port| port.deadline(now));
        let page = self.page.as_ref().map(|_| Instant(now.0 + time::TICK_US));
        let deadline = arrival
            .into_iter()
            .chain(assets)
            .chain(page)
            .chain(self.retrace.iter().filter(|it| it.is_busy).map(|_| now))
            .fold(node.poll_deadline(now), Ord::min);
        let stirred = self.assets.as_ref().map(assets::Port::stirred);
        let first = inputs.recv_timeout(self.clock.wait(deadline, stirred.unwrap_or_default()));
        for input in first.into_iter().chain(inputs.try_iter()).take(MAX_INPUTS) {
            match (input, &mut self.radio) {
                (Input::Frame(at, frame), Some(radio)) => radio.hear(at, frame),
                (Input::Frame(..), None) | (Input::Wake, _) => {}
                (Input::Dis(at, datagram), _) => self.gateway.hear(at, &datagram),
                (Input::Sentence(at, sentence), _) => self.hear_receiver(node, at, sentence),
                (Input::Can(at, id, data), _) => self.hear_bus(at, id, &data),
                (Input::Line(line), _) => self.take_line(node, self.clock.now(), &line),
                (Input::News(news), _) => self.console.say(news),
            }
        }
    }

    /// With a receiver the system clock has no say: a vehicle's computer may not have been set.
    fn read_clock(&mut self, node: &mut Node<'_>, now: Instant) {
        let is_due = self.clock_read.is_none_or(|at| now.since(at) >= SECOND_US);
        if self.setup.receiver.is_none()
            && is_due
            && let Some(gps_us) = self.clock.gps_us()
        {
            node.handle_time(self.clock.now(), gps_us);
            self.clock_read = Some(now);
        }
    }

    fn receive(&mut self, node: &mut Node<'_>, now: Instant) {
        while let Some((at, frame)) = self.radio.as_mut().and_then(|radio| radio.poll(now)) {
            let roll = |status: Status| (status.heard, ready(&status, self.setup.station));
            let before = roll(node.status(now));
            node.handle_frame(at, &frame);
            if self.run.is_none() && roll(node.status(now)) != before {
                self.console.refresh();
            }
        }
    }

    /// A lone vehicle's slots are polled too, or its records would seem to be waiting for one.
    fn transmit(&mut self, node: &mut Node<'_>, now: Instant) -> io::Result<()> {
        let mut buffer = [0; MAX_FRAME_BYTES];
        let Some((frame, radio)) = node
            .poll_transmit(now, &mut buffer)
            .zip(self.radio.as_mut())
        else {
            return Ok(());
        };
        if let Some(error) = radio.send(frame) {
            self.console.say(format!("cannot send: {error}"));
        }
        self.gauges.sent(now, frame.len());
        self.run.iter_mut().for_each(|run| run.ending.sent(now));
        let tick = node.tick(now).unwrap_or_default();
        self.store.record(|it| it.transmitted(tick, frame.len()))
    }

    /// One piece in each turn, so that a slot never waits for more than one. Says whether there was any.
    fn work(&mut self, node: &mut Node<'_>, now: Instant) -> io::Result<bool> {
        let work = node.work(now);
        if let Some(work) = work {
            self.store.record(|it| it.worked(node, now, work))?;
        }
        if let (Some(Work::Sealed { digest, .. }), Some(run)) = (work, &mut self.run) {
            run.digest = digest;
        }
        self.gateway.show(node, now, &mut self.console);
        if let Some(image_generator) = &mut self.image_generator {
            image_generator.show(node, &mut self.console);
        }
        while let Some(dispatch) = node.poll_dispatch() {
            self.tell(node, now, dispatch)?;
        }
        self.gateway.conclude(node, now, &mut self.console);
        self.log.follow(node, now);
        self.store.flush().map(|()| work.is_some())
    }

    fn tell(&mut self, node: &Node<'_>, now: Instant, dispatch: Dispatch) -> io::Result<()> {
        self.gateway.tell(node, dispatch, &mut self.console);
        self.log.tell(node, dispatch);
        (self.shared_memory.iter_mut()).for_each(|it| it.tell(dispatch));
        (self.crew_page.iter_mut()).for_each(|it| it.tell(self.setup.station, dispatch));
        if let (Dispatch::Stranger(_, Mismatch::Name), Some(run)) = (dispatch, &mut self.run) {
            run.ending.has_twin = true;
        }
        if self.gauges.is_repeat(now, dispatch) {
            return Ok(());
        }
        if let Some(news) = self.gauges.news(dispatch) {
            self.console.say(news);
        }
        if let (Dispatch::Faulty(_) | Dispatch::Disputed(_), Some(run)) = (dispatch, &mut self.run)
        {
            run.has_differed = true;
        }
        self.store.record(|it| it.dispatched(node, now, &dispatch))
    }
}
