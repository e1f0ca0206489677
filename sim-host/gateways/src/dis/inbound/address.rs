//! The id of an entity, or of a simulator.

use std::fmt;
use std::str::FromStr;

use dis_rs::model::EntityId;

/// An entity's site, application and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(pub [u16; 3]);

impl From<EntityId> for Address {
    fn from(id: EntityId) -> Self {
        let host = id.simulation_address;
        Self([host.site_id, host.application_id, id.entity_id])
    }
}

impl From<Address> for EntityId {
    fn from(Address([site, application, number]): Address) -> Self {
        Self::new(site, application, number)
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts: Option<Vec<u16>> = text.split(':').map(|part| part.parse().ok()).collect();
        let parts = parts.and_then(|parts| parts.try_into().ok());
        (parts.map(Self)).ok_or("expected SITE:APP:ID, each up to 65535, such as 1:3001:15")
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [site, application, number] = self.0;
        write!(f, "{site}:{application}:{number}")
    }
}
