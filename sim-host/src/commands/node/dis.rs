//! The DIS options of `spm node`.

use miette::{Result, ensure};
use spm_engine::{Image, StationId};
use spm_gateways::dis::inbound::Address;

use crate::realtime::radio::Network;
use crate::realtime::{self, DisSetup, Outsider};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Send the presented world as DIS, to a udp:// address as for --radio
    #[arg(long, value_name = "URL", value_parser = realtime::parse_dis_url)]
    dis: Option<Network>,
    /// Let this ground vehicle of another DIS simulator drive the vehicle, and fire its weapons
    #[arg(long, value_name = "SITE:APP:ID", requires = "dis", conflicts_with_all = ["track", "nmea", "can"])]
    dis_entity: Option<Address>,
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
            takes_orders: self.dis_orders,
        })
    }
}
