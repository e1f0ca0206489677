//! The serde walk of a world, where it differs from the tables in memory.
//!
//! In memory an entity has only the parts that the image gives it a use for. The walk has every
//! part of every entity, blank where it has none, so the digest does not depend on what is left out.

use postcard::experimental::max_size::MaxSize;
use serde::ser::{SerializeSeq, SerializeStruct};
use serde::{Deserialize, Serialize, Serializer};

use super::World;
use super::combat::damage::Damage;
use super::combat::indirect::Mission;
use super::live::hold::Hold;
use super::mind::Mind;
use super::movement::body::Body;
use super::movement::mover::Progress;
use super::state::{Entity, State};
use super::systems::Systems;
use crate::behaviour::{Blackboard, Cell};
use crate::model::EntityId;

/// An [`Entity`] with its rows of the other tables, as [`WholeEntity`] writes it.
#[derive(Deserialize, MaxSize)]
pub(super) struct SavedEntity {
    is_present: bool,
    is_off_map: bool,
    damage: Damage,
    shots: u16,
    body: Body,
    progress: Progress,
    mind: Mind,
    own_board: Blackboard,
    systems: Systems,
    mission: Option<Mission>,
    hold: Option<Hold>,
}

impl SavedEntity {
    /// Whether it is blank in every part that `id` has no room for, as any that was saved is.
    pub fn fits(&self, state: &State<'_>, id: EntityId) -> bool {
        (self.own_board == Blackboard::default() || !state.own_boards.of(id).is_empty())
            && (self.mission.is_none() || !state.missions.of(id).is_empty())
    }

    pub fn put(self, state: &mut State<'_>, id: EntityId) {
        let Self {
            is_present,
            is_off_map,
            damage,
            shots,
            body,
            progress,
            mind,
            own_board,
            systems,
            mission,
            hold,
        } = self;
        state.entities[id.index()] = Entity {
            is_present,
            is_off_map,
            damage,
            shots,
            body,
            progress,
            mind,
            systems,
            hold,
        };
        state.own_boards.of_mut(id).fill(own_board);
        state.missions.of_mut(id).fill(mission);
    }
}

impl Serialize for World<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let State {
            run,
            stations,
            units,
            resolutions,
            entities: _,
            flights,
            clouds,
            rounds,
            cells: _,
            own_boards: _,
            missions: _,
            boards,
            schedule,
        } = &self.state;
        let mut walk = serializer.serialize_struct("State", 11)?;
        walk.serialize_field("run", run)?;
        walk.serialize_field("stations", stations)?;
        walk.serialize_field("units", units)?;
        walk.serialize_field("resolutions", resolutions)?;
        walk.serialize_field("entities", &WholeEntities(self))?;
        walk.serialize_field("flights", flights)?;
        walk.serialize_field("clouds", clouds)?;
        walk.serialize_field("rounds", rounds)?;
        walk.serialize_field("cells", &WholeCells(self))?;
        walk.serialize_field("boards", boards)?;
        walk.serialize_field("schedule", schedule)?;
        walk.end()
    }
}

struct WholeEntities<'w, 'a>(&'w World<'a>);

impl Serialize for WholeEntities<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let World { image, state, .. } = self.0;
        let mut table = serializer.serialize_seq(Some(state.entities.len()))?;
        for id in image.entity_ids() {
            table.serialize_element(&WholeEntity(state, id))?;
        }
        table.end()
    }
}

/// Writes an entity from where its parts lie, since gathering them would slow every digest.
struct WholeEntity<'s, 'a>(&'s State<'a>, EntityId);

impl Serialize for WholeEntity<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(state, id) = *self;
        let Entity {
            is_present,
            is_off_map,
            damage,
            shots,
            body,
            progress,
            mind,
            systems,
            hold,
        } = &state.entities[id.index()];
        let (own_board, mission) = (
            state.own_boards.of(id).first(),
            state.missions.of(id).first(),
        );
        let mut walk = serializer.serialize_struct("Entity", 11)?;
        walk.serialize_field("is_present", is_present)?;
        walk.serialize_field("is_off_map", is_off_map)?;
        walk.serialize_field("damage", damage)?;
        walk.serialize_field("shots", shots)?;
        walk.serialize_field("body", body)?;
        walk.serialize_field("progress", progress)?;
        walk.serialize_field("mind", mind)?;
        walk.serialize_field("mind.board", own_board.unwrap_or(&Blackboard::default()))?;
        walk.serialize_field("systems", systems)?;
        walk.serialize_field("systems.mission", mission.unwrap_or(&None))?;
        walk.serialize_field("hold", hold)?;
        walk.end()
    }
}

/// Each entity's cells, made up with blank ones to the most that any behaviour needs.
struct WholeCells<'w, 'a>(&'w World<'a>);

impl Serialize for WholeCells<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let World { image, state, .. } = self.0;
        let (each, blank) = (image.behaviours().cells_needed(), Cell::default());
        let mut table = serializer.serialize_seq(Some(state.entities.len() * each))?;
        for id in image.entity_ids() {
            let row = state.cells.of(id);
            for index in 0..each {
                table.serialize_element(row.get(index).unwrap_or(&blank))?;
            }
        }
        table.end()
    }
}
