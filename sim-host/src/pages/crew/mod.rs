//! The crew's page: the battle through a vehicle's sights, and that vehicle's controls.
//!
//! Whoever owns a node calls [`CrewPage::controls`] and [`CrewPage::commands`] before a tick, and
//! [`CrewPage::show`] after it. All that a browser is sent comes from the node's sight picture,
//! but for the ground and where its own side is. All waiting for browsers is on other threads.
//!
//! | File | Job |
//! |---|---|
//! | `site`, `desk` | requests, and which browser has which vehicle |
//! | `page`, `vehicle` | the page's files, and what it is told once of the ground and of its vehicle |
//! | `input`, `pointing` | what a browser sends, and the commands that come of it |
//! | `post`, `news`, `view` | what is remembered for one crew, and its state at each tick |
//! | `marks`, `teams` | obstacles, lanes and flares; the teams that the vehicle carries |
//! | `result` | the score |

mod desk;
mod input;
mod marks;
mod news;
mod page;
mod pointing;
mod post;
mod result;
mod site;
mod teams;
mod vehicle;
mod view;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, WrapErr};
use serde_json::json;
use spm_base::key;
use spm_engine::{Command, Dispatch, Image, Node, StationId};

use crate::crew::Controls;
use desk::Desk;
use post::Post;
pub use view::Circumstances;

/// A vehicle that a browser can take.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    /// Its station.
    pub station: StationId,
    /// Whether the page drives it. Otherwise its sensors say where it goes.
    pub drives: bool,
    /// Whether the page turns its turret.
    pub lays: bool,
}

/// A page that is being served.
pub struct CrewPage {
    address: SocketAddr,
    token: String,
    desk: Arc<Desk>,
    /// Of each vehicle that has been taken.
    posts: BTreeMap<StationId, Post>,
    /// Keys the numbers that stand for entities and shots, so that they say nothing of the scenario.
    salt: u64,
    conclusion: Option<JoinHandle<()>>,
}

impl CrewPage {
    /// Serves the page to those who have `token`. A browser gets the first of `offers` if that is free.
    pub fn open(
        address: SocketAddr,
        image: &Image<'_>,
        offers: &[Offer],
        token: [u8; 16],
    ) -> Result<Self> {
        let token = hex::encode(token);
        let describe = |&offer: &Offer| (offer.station, vehicle::describe(image, offer));
        let desk = Arc::new(Desk::new(offers.iter().map(describe)));
        let served = page::html(image).and_then(|it| site::serve(address, &token, it, &desk));
        let context = || format!("cannot serve the crew's page at {address}");
        Ok(Self {
            address: served.into_diagnostic().wrap_err_with(context)?,
            token,
            desk,
            posts: BTreeMap::new(),
            salt: u64::from_le_bytes(key::random()?),
            conclusion: None,
        })
    }

    /// The link, with its token.
    pub fn link(&self) -> String {
        format!("http://{}/#{}", self.address, self.token)
    }

    /// What to tell the user: the link, and any warning.
    pub fn invitation(&self) -> String {
        let warning = match self.address.ip().is_loopback() {
            true => "",
            false => "\nwarning: the token crosses that network unencrypted",
        };
        format!("the crew's page is at {}{warning}", self.link())
    }

    /// The vehicles that a browser has, or has had.
    pub fn taken(&self) -> Vec<StationId> {
        self.desk.taken()
    }

    /// Whether a crew has said that it is ready.
    pub fn is_start_asked(&self) -> bool {
        self.desk.is_start_asked()
    }

    /// Where the crew has its controls. With nobody there the vehicle halts.
    pub fn controls(&mut self, station: StationId, node: &Node<'_>) -> Controls {
        let hands = self.desk.hands(station);
        self.post(station).controls(node, hands)
    }

    /// What the crew has done since the last call, for the node. Give back any [`refusal`](Self::refused).
    pub fn commands(
        &mut self,
        station: StationId,
        node: &Node<'_>,
        now: spm_engine::Instant,
    ) -> Vec<Command> {
        let deeds = self.desk.take_deeds(station);
        self.post(station).commands(node, now, deeds)
    }

    /// Tells the crew that its node did not take a command.
    pub fn refused(&mut self, station: StationId, why: &str) {
        self.post(station).news.add(format!("Not done: {why}"));
    }

    /// Notes what the vehicle's node has just said.
    pub fn tell(&mut self, station: StationId, dispatch: Dispatch) {
        if let Dispatch::Started(_) = dispatch {
            self.posts.remove(&station);
            self.finish_concluding();
            self.desk.forget_outcome();
        }
        self.post(station).tell(dispatch);
    }

    /// Publishes the crew's state. With no node, its computer is off.
    pub fn show(
        &mut self,
        station: StationId,
        node: Option<(&Node<'_>, spm_engine::Instant)>,
        circumstances: Circumstances,
    ) {
        let salt = self.salt;
        let state = match node {
            Some((node, now)) => view::state(self.post(station), node, now, circumstances, salt),
            None => json!({ "phase": "off" }),
        };
        self.desk.publish(station, state);
    }

    /// Works out the scores and the review from the run's recordings, unless that has been begun.
    pub fn conclude(&mut self, recordings: Vec<PathBuf>) {
        let desk = self.desk.clone();
        let conclude = move || desk.conclude(result::Outcome::read(&recordings));
        (self.conclusion).get_or_insert_with(|| thread::spawn(conclude));
    }

    /// Whether [`conclude`](Self::conclude) has been called for this run.
    pub fn is_concluded(&self) -> bool {
        self.conclusion.is_some()
    }

    /// Whether a browser has the page open.
    pub fn is_open(&self) -> bool {
        self.desk.is_anyone_there()
    }

    /// Goes on serving the score and the review while the page is open, for at most `longest`.
    pub fn stay(mut self, longest: Duration) {
        let began = Instant::now();
        self.finish_concluding();
        while self.is_open() && began.elapsed() < longest {
            thread::sleep(Duration::from_millis(100));
        }
    }

    fn finish_concluding(&mut self) {
        if let Some(conclusion) = self.conclusion.take() {
            conclusion.join().ok();
        }
    }

    fn post(&mut self, station: StationId) -> &mut Post {
        (self.posts.entry(station)).or_insert_with(|| Post::new(station))
    }
}
