//! A session's side of its assets: their turn, and the status that they can ask for.

use serde_json::{Value, json};
use spm_base::convert::{rounded, seconds};
use spm_base::stations::node_name;
use spm_engine::{Instant, Node, StationSet};

use super::{CurrentRun, Session};
use crate::pages::phase::phase;
use crate::realtime::Setup;
use crate::realtime::assets::Turn;
use crate::realtime::clock::Pace;
use crate::realtime::gauges::Gauges;

impl Session<'_> {
    /// Gives what time is doing in this turn, and whether the assets have granted the next tick.
    pub(super) fn serve_assets(
        &mut self,
        node: &mut Node<'_>,
        now: Instant,
        has_worked: bool,
    ) -> (Pace, bool) {
        let is_busy = has_worked || self.retrace.as_ref().is_some_and(|it| it.is_busy);
        let pace = self.clock.pace(node, !is_busy, self.log.ending());
        let mut turn = Turn {
            node,
            station: self.setup.station,
            now,
            pace,
            log: &mut self.log,
            status: &|node| status(node, now, self.setup, &self.gauges, self.run.as_ref()),
        };
        let is_let_go = self.assets.as_mut().is_some_and(|it| it.serve(&mut turn));
        (pace, is_let_go)
    }
}

/// The console's status as keys. Those that the node's result has too are named as they are there.
fn status(
    node: &Node<'_>,
    now: Instant,
    setup: &Setup,
    gauges: &Gauges<'_>,
    run: Option<&CurrentRun<'_>>,
) -> Value {
    let (image, status) = (node.image(), node.status(now));
    let heard = status.heard.iter().map(|it| image.station_name(it));
    json!({
        "type": "status",
        "scenario": image.name(),
        "fingerprint": format!("{:016x}", image.fingerprint()),
        "node": node_name(image, setup.station),
        "clock": setup.clock,
        "phase": phase(node, &status),
        "run": status.start.map(|it| it.run.0),
        "t_s": node.presented().map(|it| seconds(it.tick())),
        "end_s": status.end.map(seconds),
        "settled_s": seconds(status.settled),
        "seal": status.seal,
        "digest": run.map(|it| format!("{:016x}", it.digest)),
        "certified_seal": status.certified_seal,
        "identical": run.is_none_or(|it| !it.has_differed),
        "heard": heard.collect::<Vec<_>>(),
        "joined": status.is_joined,
        "level": status.is_level,
        "leading": status.leads,
        "healing": status.is_healing,
        "backlog": status.backlog,
        "airtime_share": rounded(gauges.airtime_share(now), 4),
        "widening": status.widening,
        "navigation": gauges.navigation(now),
        "text": gauges.status(now, &status, StationSet::default()),
    })
}
