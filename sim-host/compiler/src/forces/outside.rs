//! The `[[outside]]` tables: pools of entities that assets and other simulators create.

use spm_engine::image::Formation;

use super::{Forces, ForcesContext, SIDES};
use crate::document::Value;
use crate::group::Group;
use crate::routes::read_point;

const KEYS: &[&str] = &["name", "side", "platform", "count", "altitude", "at"];
/// Each costs every node memory, and no radio carries the motion of more.
const MOST: usize = 255;
/// A waypoint's speed is kept as a share of its unit's.
const UNIT_SPEED_M_S: f64 = 10.0;

impl Forces {
    /// A pool is a unit with no behaviour. Call this after all other entities have been added.
    pub(super) fn add_pool(
        &mut self,
        value: &Value,
        setting: &mut ForcesContext<'_>,
    ) -> Option<()> {
        let table = value.table(KEYS)?;
        let side = table.need("side").and_then(|it| it.choice("side", SIDES));
        let members = self.read_members(table, setting.library);
        let at = table.or("at", [0.0; 2], read_point);
        let owner = table.need("name")?;
        let (name, side, members) = (owner.name()?, side?, members?);
        setting.ground.require_on_map(&[at], owner)?;
        owner.require(
            self.outside_count + members.len() <= MOST,
            format!("the `[[outside]]` pools can have at most {MOST} entities in all"),
        )?;
        let group = Group {
            line: vec![at],
            heading: 0.0,
            formation: Formation::Column,
            spacing_m: 0.0,
            speed_m_s: UNIT_SPEED_M_S,
            first_place: 0,
            road_behind: None,
        };
        let orders = group.orders(name, setting.routes, owner);
        self.add_unit(name.to_owned(), side, &members, &group, orders, owner)?;
        self.outside_count += members.len();
        let mut specialists = std::mem::take(&mut self.specialists);
        let added: Vec<_> = self.units.last()?.member_ids().collect();
        specialists.add_aircraft(table, &added, &self.roster());
        self.specialists = specialists;
        Some(())
    }

    pub(super) fn is_outside(&self, entity: usize) -> bool {
        entity + self.outside_count >= self.entities.len()
    }
}
