//! The DIS options of `spm node`.

use std::path::PathBuf;

use miette::{Result, ensure};
use spm_base::units::parse_share;
use spm_engine::{Image, StationId};
use spm_gateways::dis::inbound::{Address, Filter};

use crate::realtime::radio::Network;
use crate::realtime::{self, DisSetup, Intake, Outsider, Preference, Tape};

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("dis_source").multiple(true))]
#[command(group = clap::ArgGroup::new("dis_intake").multiple(true))]
pub struct Args {
    /// Send the presented world as DIS, to a udp:// address as for --radio
    #[arg(long, value_name = "URL", value_parser = realtime::parse_dis_url, group = "dis_source")]
    dis: Option<Network>,
    /// Let this ground vehicle of another DIS simulator drive the vehicle, and fire its weapons
    #[arg(long, value_name = "SITE:APP:ID", requires = "dis", conflicts_with_all = ["track", "nmea", "can"])]
    dis_entity: Option<Address>,
    /// Bring these DIS entities into the scenario's `outside` pool: `all`, or conditions such as
    /// 1:3001,force=opposing,type=1.1; repeatable
    #[arg(
        long,
        value_name = "FILTER",
        requires = "dis_source",
        group = "dis_intake",
        conflicts_with = "listen"
    )]
    dis_take: Vec<Filter>,
    /// Bring in the entities of this pcap or pcapng file, from tick zero, instead of the network's
    #[arg(long, value_name = "FILE", groups = ["dis_source", "dis_intake"], conflicts_with = "listen")]
    dis_capture: Option<PathBuf>,
    /// Which DIS entities get the places of a pool that is too small
    #[arg(
        long,
        value_name = "WHICH",
        default_value = "nearest",
        requires = "dis_intake"
    )]
    dis_prefer: Preference,
    /// The most of this node's slots that the motion of those entities takes
    #[arg(long, value_name = "PERCENT", default_value = "50%", value_parser = parse_percent, requires = "dis_intake")]
    dis_share: u8,
    /// Take other DIS simulators' Stop/Freeze and Start/Resume as orders
    #[arg(long, requires = "dis", conflicts_with = "listen")]
    dis_orders: bool,
    #[command(flatten)]
    dis_options: spm_gateways::dis::Options,
}

impl Args {
    pub fn has_network(&self) -> bool {
        self.dis.is_some()
    }

    /// The options that take PDUs as they come from the network, and whether each was given.
    pub fn live_inputs(&self) -> [(&'static str, bool); 3] {
        let takes_from_network = !self.dis_take.is_empty() && self.dis_capture.is_none();
        [
            ("--dis-entity", self.dis_entity.is_some()),
            ("--dis-take", takes_from_network),
            ("--dis-orders", self.dis_orders),
        ]
    }

    pub fn setup(
        &self,
        image: &Image<'_>,
        station: StationId,
        is_relocated: bool,
    ) -> Result<DisSetup> {
        if let Some(entity) = self.dis_entity {
            ensure!(
                image.vehicle_of(station).is_some(),
                "--dis-entity: {} has no vehicle",
                image.station_name(station)
            );
            ensure!(
                !self.dis_options.is_own(entity),
                "--dis-entity: {entity} has this node's own site and application; give it others with --dis-id"
            );
        }
        Ok(DisSetup {
            network: self.dis.clone(),
            options: self.dis_options,
            outsider: self.dis_entity.map(|entity| Outsider {
                entity,
                is_relocated,
            }),
            intake: self.intake(image, is_relocated)?,
            takes_orders: self.dis_orders,
        })
    }

    fn intake(&self, image: &Image<'_>, is_relocated: bool) -> Result<Option<Intake>> {
        let filters = match (&self.dis_take[..], &self.dis_capture) {
            ([], None) => return Ok(None),
            ([], Some(_)) => vec![Filter::default()],
            (given, _) => given.to_vec(),
        };
        ensure!(
            image.entity_ids().any(|id| image.is_outside(id)),
            help = "Add one, with a name, a side, a platform and a count: see docs/outside.md.",
            "{} has no [[outside]] pool for DIS entities to enter",
            image.name()
        );
        let read = |path| Tape::read(path, self.dis_options.exercise, &filters, super::warn);
        Ok(Some(Intake {
            tape: self.dis_capture.as_deref().map(read).transpose()?,
            filters,
            preference: self.dis_prefer,
            share_percent: self.dis_share,
            is_relocated,
        }))
    }
}

fn parse_percent(text: &str) -> Result<u8, String> {
    match (parse_share(text)? * 100.0).round() as u8 {
        0 => Err("the least is 1%".into()),
        percent => Ok(percent),
    }
}
