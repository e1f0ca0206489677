//! Every outside entity that is heard and wanted, whether or not it has a place.

use std::collections::BTreeMap;

use spm_gateways::dis::inbound::{Address, Filter, HeardEntity, HeardPdu, WantedPdu};

/// The most entities that are followed at once.
pub const MAX_MEMBERS: usize = 4096;

/// One of the crowd.
pub struct Member {
    pub heard: HeardEntity,
    pub side: &'static str,
    /// How many were heard before it.
    number: u64,
}

pub struct Crowd<'f> {
    filters: &'f [Filter],
    members: BTreeMap<Address, Member>,
    count: u64,
    /// Whether one has come or gone since [`Crowd::take_news`].
    has_news: bool,
    /// Whether one has been passed over for want of room.
    pub has_overflowed: bool,
}

impl<'f> Crowd<'f> {
    pub fn new(filters: &'f [Filter]) -> Self {
        Self {
            filters,
            members: BTreeMap::new(),
            count: 0,
            has_news: false,
            has_overflowed: false,
        }
    }

    /// Takes an Entity State, or an update of one.
    pub fn hear(
        &mut self,
        arrival_s: f64,
        HeardPdu {
            entity,
            stamp,
            body,
            ..
        }: HeardPdu,
    ) {
        let is_full = self.members.len() == MAX_MEMBERS;
        let state = match (body, self.members.get_mut(&entity)) {
            (WantedPdu::State(state), _) => state,
            (WantedPdu::Update(update), Some(it)) => {
                return it.heard.hear_update(arrival_s, stamp, *update);
            }
            _ => return,
        };
        let side =
            (self.filters.iter()).find_map(|it| it.side_of(entity, state.force, state.dis_type));
        match (side, self.members.get_mut(&entity)) {
            (None, _) => self.has_news |= self.members.remove(&entity).is_some(),
            (Some(side), Some(member)) => {
                member.heard.hear(arrival_s, stamp, state);
                member.side = side;
            }
            (Some(_), None) if is_full => self.has_overflowed = true,
            (Some(side), None) => {
                let (heard, number) = (HeardEntity::new(arrival_s, stamp, state), self.count);
                self.members.insert(
                    entity,
                    Member {
                        heard,
                        side,
                        number,
                    },
                );
                (self.count, self.has_news) = (number + 1, true);
            }
        }
    }

    pub fn get(&self, id: Address) -> Option<&Member> {
        self.members.get(&id)
    }

    /// All of them, as they were first heard.
    pub fn in_order(&self) -> Vec<(Address, &Member)> {
        let mut members: Vec<_> = self.members.iter().map(|(id, it)| (*id, it)).collect();
        members.sort_by_key(|(_, it)| it.number);
        members
    }

    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// Their silence so far does not count.
    pub fn excuse(&mut self, now_s: f64) {
        self.members
            .values_mut()
            .for_each(|it| it.heard.excuse(now_s));
    }

    pub fn forget_silent(&mut self, now_s: f64) {
        self.members.retain(|_, it| !it.heard.is_silent(now_s));
    }
}
