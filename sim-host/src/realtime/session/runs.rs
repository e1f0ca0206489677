//! How a session gets into a run and leaves it.

use std::io;
use std::time::Duration;

use spm_base::convert::seconds;
use spm_base::stations::{LISTENER, node_name};
use spm_base::time;
use spm_edge::start::{Outcome, Starter, When, is_run_on};
use spm_engine::{Dispatch, Instant, Node, RunId, Start};
use spm_recording::frozen::Notice;

use super::{CurrentRun, Session};
use crate::realtime::crew::Crew;
use crate::realtime::ending::{Ending, Report};
use crate::realtime::store::Past;
use crate::realtime::when::parse_when;

/// After a granted run, those who still hold the clock have this long to ask how it ended.
const GRANTED_LINGER: Duration = Duration::from_secs(2);

impl Session<'_> {
    /// Carries on with an unfinished run. Only a node with none, or with one that turns out to be
    /// far ahead, does what `--start` says.
    pub(super) fn recall(&mut self, node: &mut Node<'_>, past: Past) {
        let now = self.clock.now();
        match past {
            Past::Unfinished {
                recording,
                is_cut_short,
            } => {
                node.restore(recording.stored());
                if is_cut_short {
                    node.handle_store_cut_short();
                }
                if let Some(start) = node.status(now).start {
                    let run = self.gauges.describe(&start);
                    self.console.say(format!("carrying on with {run}"));
                    self.log.recall(start.run, recording.notices());
                    self.enter(now, start, recording.notices());
                    self.spare_start = self.setup.start;
                    return;
                }
            }
            // It is not restored, so that the node says hello as one that is ready.
            Past::Left(run) if self.radio.is_some() => node.leave_behind(run),
            Past::Left(_) | Past::Nothing => {}
        }
        if let Some(when) = self.setup.start {
            self.ask_start(now, when);
        }
    }

    /// Does what `start` or `restart` says, or gives the refusal.
    pub(super) fn obey_start(
        &mut self,
        node: &Node<'_>,
        verb: &str,
        when: &str,
    ) -> Result<(), String> {
        let now = self.clock.now();
        if self.setup.station == LISTENER {
            return Err("a listener never transmits, so it cannot start a run".into());
        }
        if verb == "start" && is_run_on(&node.status(now)) {
            return Err(
                "a run is on: `end` ends it, and `restart` abandons it for a new one".into(),
            );
        }
        self.ask_start(now, parse_when(when.trim())?);
        Ok(())
    }

    fn ask_start(&mut self, now: Instant, when: When) {
        let (station, terms) = (self.setup.station, self.setup.terms);
        self.spare_start = None;
        self.starter = Some(Starter::new(self.image, station, when, terms, now));
    }

    pub(super) fn give_start(&mut self, node: &mut Node<'_>, now: Instant) {
        if let Some(when) = (self.spare_start).take_if(|_| node.status(now).gps_us.is_some())
            && node.status(now).is_start_far_ahead
        {
            self.ask_start(now, when);
        }
        if let Some(outcome) = self.starter.as_mut().and_then(|it| it.poll(node, now)) {
            self.starter = None;
            if outcome == Outcome::Refused {
                self.console
                    .say("cannot start: by this clock, the last run's tick zero is yet to come");
            }
        }
    }

    /// Gives a run that the node has just taken its own recording.
    pub(super) fn follow_run(&mut self, node: &mut Node<'_>, now: Instant) -> io::Result<()> {
        let current = self.run.as_ref().map(|run| run.start);
        let Some(start) = node.status(now).start.filter(|&it| Some(it) != current) else {
            return Ok(());
        };
        // What the node has to say now, such as its voids, is of the run before.
        while let Some(dispatch) = node.poll_dispatch() {
            if !matches!(dispatch, Dispatch::Started(_)) {
                self.tell(node, now, dispatch)?;
            }
        }
        self.note_lines()?;
        if self.store.run() > Some(start.run) {
            // The last run was far ahead. Once its time came near, having left it behind would
            // make the node deaf to the hellos of this earlier one.
            node.leave_behind(RunId(0));
        }
        if let Some(kept) = self.store.begin(node, now, start.run)? {
            let kept = kept.display();
            self.console
                .say(format!("the last recording is now {kept}"));
        }
        self.console.say(self.gauges.describe(&start));
        let started = Dispatch::Started(start.run);
        self.log.tell(node, started);
        (self.crew_page.iter_mut()).for_each(|it| it.tell(self.setup.station, started));
        self.enter(now, start, &[]);
        Ok(())
    }

    fn enter(&mut self, now: Instant, start: Start, notices: &[Notice]) {
        let is_fault = |it: &Notice| [Notice::FAULTY, Notice::DISPUTED].contains(&&*it.kind);
        (self.starter, self.spare_start) = (None, None);
        self.gateway.enter(notices);
        self.run = Some(CurrentRun {
            start,
            crew: Crew::new(self.image, self.setup, &start, notices),
            ending: Ending::new(self.setup, self.image.exercise(), now),
            digest: 0,
            has_differed: notices.iter().any(is_fault),
            finished: None,
        });
    }

    /// `is_held` says that a granted clock waits for the assets.
    pub(super) fn show_status(&mut self, node: &Node<'_>, now: Instant, is_held: bool) {
        self.console.show(time::now(), || {
            let status = node.status(now);
            let missing = self.starter.as_ref().map(|it| it.missing(&status));
            let text = (self.gauges).status(now, &status, missing.unwrap_or_default());
            match self.assets.as_ref().filter(|_| is_held) {
                Some(_) if status.has_ended => "ended, and staying on for its assets".into(),
                Some(port) => format!("{text}, waiting for {}", port.awaited()),
                None => text,
            }
        });
    }

    /// Gives the report when it is time to go.
    pub(super) fn leave(
        &mut self,
        node: &mut Node<'_>,
        now: Instant,
    ) -> io::Result<Option<Report>> {
        let (status, tick) = (node.status(now), node.tick(now));
        let Some(run) = self
            .run
            .as_mut()
            .filter(|_| self.starter.is_none() && !node.is_going_back())
        else {
            return Ok(None);
        };
        if !run.ending.is_over(now, &status, tick) {
            return Ok(None);
        }
        if let Some(port) = self.assets.as_ref().filter(|_| self.clock.is_granted()) {
            let since_us = time::now().since(*run.finished.get_or_insert_with(time::now));
            let linger_us = self.setup.linger.unwrap_or(GRANTED_LINGER).as_micros() as u64;
            if port.is_being_read() || (port.has_holder() && since_us < linger_us) {
                return Ok(None);
            }
        }
        self.store.persist(node)?;
        if status.has_ended {
            // After its last seal, a granted run's clock goes on for as long as its assets stay.
            let left = match self.clock.is_granted() {
                true => status.settled,
                false => tick.unwrap_or_default(),
            };
            self.store.note(left, Notice::LEFT, String::new())?;
        }
        self.store.sync()?;
        self.gateway.sum_up(&self.console);
        Ok(Some(Report {
            scenario: self.image.name().into(),
            name: node_name(self.image, self.setup.station).into(),
            run: run.start.run.0,
            identical: !run.has_differed,
            converged: status.has_ended,
            digest: format!("{:016x}", run.digest),
            settled_s: seconds(status.settled),
            seal: status.seal,
            certified_seal: status.certified_seal,
            recording: self.store.path(),
        }))
    }
}
