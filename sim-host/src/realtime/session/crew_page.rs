//! A session's side of the crew's page.

use std::io;

use miette::Result;
use spm_base::{key, time};
use spm_engine::{Image, Instant, Node};

use super::Session;
use crate::pages::crew::{Circumstances, CrewPage, Offer};
use crate::realtime::Setup;

/// A node with no new tick to show says this often that it is still there.
const PUBLISH_PERIOD_US: u64 = 500_000;

/// Serves the page, if the node is to. Its token is kept beside the recording, so that a page
/// that is open carries on after a restart.
pub(super) fn open(image: &Image<'_>, setup: &Setup) -> Result<Option<CrewPage>> {
    let Some(address) = setup.crew_page else {
        return Ok(None);
    };
    let name = image.station_name(setup.station);
    let token = key::kept_at(&setup.folder.join(format!("{name}.token")))?;
    let offer = Offer {
        station: setup.station,
        drives: setup.is_driven_by_page(),
        lays: setup.dis.outsider.is_none(),
    };
    CrewPage::open(address, image, &[offer], token).map(Some)
}

impl Session<'_> {
    /// Passes the crew's controls to the vehicle, and what it has done to the node.
    pub(super) fn obey_crew_page(&mut self, node: &mut Node<'_>, now: Instant) {
        let (Some(page), station) = (&mut self.crew_page, self.setup.station) else {
            return;
        };
        let controls = page.controls(station, node);
        (self.run.iter_mut()).for_each(|run| run.crew.hand_to_crew(controls));
        for command in page.commands(station, node, now) {
            if let Err(why) = node.handle_command(now, command) {
                page.refused(station, &why.to_string());
            }
        }
    }

    /// Publishes each presented tick, and the score once the run has ended.
    pub(super) fn show_crew_page(&mut self, node: &Node<'_>, now: Instant) -> io::Result<()> {
        let Some(page) = &mut self.crew_page else {
            return Ok(());
        };
        let (tick, has_ended) = (
            node.presented().map(|it| it.tick()),
            node.status(now).has_ended,
        );
        let concludes = has_ended && !page.is_concluded();
        // A granted clock may stand still, and the page must not take the node for lost.
        let real = time::now();
        let is_due = (self.crew_page_shown)
            .is_none_or(|(shown, at)| shown != tick || real.since(at) >= PUBLISH_PERIOD_US);
        if is_due || concludes {
            let circumstances = Circumstances {
                speed: 1.0,
                awaits_crew: false,
            };
            page.show(self.setup.station, Some((node, now)), circumstances);
            self.crew_page_shown = Some((tick, real));
        }
        if concludes {
            self.store.sync()?;
            page.conclude(vec![self.store.path()]);
        }
        Ok(())
    }
}
