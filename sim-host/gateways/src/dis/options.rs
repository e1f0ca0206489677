//! Who this program is among DIS simulators.

use dis_rs::model::{EntityId, SimulationAddress};

use super::inbound::Address;

/// The flags that `spm node` and `spm export` share.
#[derive(Clone, Copy, Debug, clap::Args)]
#[group(id = "dis_options")]
pub struct Options {
    /// The version of DIS to write: 6 (IEEE 1278.1a-1998) or 7 (IEEE 1278.1-2012)
    #[arg(id = "dis-version", long, value_name = "N", default_value_t = Self::default().version)]
    #[arg(value_parser = clap::value_parser!(u8).range(6..=7))]
    pub version: u8,
    /// The number of the DIS exercise
    #[arg(id = "dis-exercise", long, value_name = "N", default_value_t = Self::default().exercise)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    pub exercise: u8,
    /// The site and application in the ids of DIS entities and events
    #[arg(id = "dis-id", long, value_name = "SITE:APP", default_value_t = Self::default().address)]
    #[arg(value_parser = parse_address)]
    pub address: SimulationAddress,
    /// Send no DIS Stop/Freeze or Start/Resume, which other simulators may obey
    #[arg(id = "dis-no-freeze", long)]
    pub never_freezes: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            version: 7,
            exercise: 1,
            // Not 1:1, which other simulators have until they are told otherwise.
            address: SimulationAddress::new(46, 1),
            never_freezes: false,
        }
    }
}

impl Options {
    /// The id of this program itself.
    pub(super) fn own_id(&self) -> EntityId {
        EntityId::new_sim_address(self.address, 0)
    }

    /// Whether an id is that of this program, or of one of its entities.
    pub fn is_own(&self, id: Address) -> bool {
        id.0[..2] == [self.address.site_id, self.address.application_id]
    }

    /// The entity of the roster that an id would be, if it is one of this program's.
    pub fn entity_of(&self, id: Address) -> Option<u16> {
        id.0[2].checked_sub(1).filter(|_| self.is_own(id))
    }

    /// The id of an entity of the roster. DIS counts from 1, and 0:0:0 is nobody.
    pub fn id_of(&self, entity: Option<u16>) -> EntityId {
        entity.map_or(EntityId::new(0, 0, 0), |entity| {
            EntityId::new_sim_address(self.address, entity.saturating_add(1))
        })
    }
}

fn parse_address(text: &str) -> Result<SimulationAddress, &'static str> {
    let number = |part: &str| part.parse().ok().filter(|it| (1..u16::MAX).contains(it));
    text.split_once(':')
        .and_then(|(site, app)| Some(SimulationAddress::new(number(site)?, number(app)?)))
        .ok_or("expected two numbers from 1 to 65534, such as 46:1")
}
