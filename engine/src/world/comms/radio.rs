//! Simulated radios: spot reports and order words, and who gets them.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::unanswered::Message;
use crate::behaviour::{Acquisition, Perception, Source};
use crate::image::{Nets, Signal};
use crate::math::Meters;
use crate::model::{EntityId, EventKind, Failure};
use crate::world::nearest::{Nearest, rough_distance_m};
use crate::world::systems::Age;
use crate::world::{Events, World};

/// On a side's common net a message reaches only this many others, the nearest. That bounds its
/// work, and keeps one flank's reports from filling the minds of the other.
const NEIGHBOURS: usize = 4;
/// They are looked for within this first.
const NEIGHBOURHOOD: Meters = Meters::from_int(1500);

/// The message of one kind that a platform is sending.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Outgoing<T> {
    content: T,
    /// Zero when there is no message.
    wait_s: u8,
    /// How many have been sent, which names their events.
    count: u8,
}

impl<T: Copy> Outgoing<T> {
    pub(super) fn start(&mut self, content: T, delay_s: u8) -> bool {
        let is_free = self.wait_s == 0;
        if is_free {
            (self.content, self.wait_s) = (content, delay_s.max(1));
        }
        is_free
    }

    /// What is being sent.
    pub fn content(&self) -> Option<T> {
        (self.wait_s > 0).then_some(self.content)
    }

    /// Lets a second pass, and gives the message with its number if it is now complete.
    pub(super) fn advance(&mut self) -> Option<(T, u8)> {
        self.wait_s = self.wait_s.checked_sub(1)?;
        (self.wait_s == 0).then(|| (self.content, self.next_number()))
    }

    /// Stops sending, and gives the message with its number if there was one.
    pub(super) fn interrupt(&mut self) -> Option<(T, u8)> {
        let content = self.content()?;
        self.cancel();
        Some((content, self.next_number()))
    }

    pub(super) fn next_number(&mut self) -> u8 {
        self.count = self.count.wrapping_add(1);
        self.count
    }

    pub fn cancel(&mut self) {
        self.wait_s = 0;
    }
}

impl<'a> World<'a> {
    /// Starts a spot report, and says whether it could. The `report` event follows.
    pub(in crate::world) fn report_contact(&mut self, id: EntityId, target: EntityId) -> bool {
        self.start_report(id, target).is_ok()
    }

    /// The same, with the reason if it could not.
    pub(in crate::world) fn start_report(
        &mut self,
        id: EntityId,
        target: EntityId,
    ) -> Result<(), Failure> {
        let radio = self.radio_of(id).ok_or(Failure::NoRadio)?;
        self.account_of(id, target).ok_or(Failure::UnknownTarget)?;
        let has_started = self.at_mut(id).systems.report.start(target, radio.delay_s);
        has_started.then_some(()).ok_or(Failure::Busy)
    }

    pub(in crate::world) fn send_signal(&mut self, id: EntityId, signal: Signal) -> bool {
        let radio = self.radio_of(id);
        radio.is_some_and(|radio| self.at_mut(id).systems.signal.start(signal, radio.delay_s))
    }

    /// Runs each second.
    pub(in crate::world) fn transmit(&mut self, id: EntityId, events: Events<'_>) {
        self.tell_of_refused_call(id, events);
        if let Some((target, number)) = self.at_mut(id).systems.report.advance() {
            let message = Message::new(id, EventKind::Report, number).about(target);
            match self.account_of(id, target) {
                Some(report) => {
                    let is_heard = self.broadcast(id, |world, to| world.take_report(to, report));
                    self.close_broadcast(message, is_heard, events);
                }
                None => self.tell_unanswered(message, Failure::UnknownTarget, events),
            }
        }
        if let Some((signal, number)) = self.at_mut(id).systems.signal.advance() {
            let heard = (signal, Age::NOW);
            self.at_mut(id).systems.word = heard;
            let is_heard = self.broadcast(id, |world, to| world.at_mut(to).systems.word = heard);
            self.close_broadcast(
                Message::new(id, EventKind::Signal, number),
                is_heard,
                events,
            );
        }
        self.transmit_call(id, events);
    }

    /// The members of `id`'s unit. A vehicle that its crew has is in none.
    pub(in crate::world) fn comrades(
        &self,
        id: EntityId,
    ) -> impl Iterator<Item = EntityId> + Clone + use<'a> {
        let (first, count) = self
            .members_of(id)
            .map_or((0, 0), |it| (it.first, it.count));
        (first..first.saturating_add(count.into())).map(EntityId)
    }

    /// The live vehicles and the units' leaders that share a net with `id`, its own included.
    pub(in crate::world) fn net_leaders(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        let (side, own) = (self.side_of(id), self.nets_of(id));
        let live = (0..self.image.exercise().live_count.into()).map(EntityId);
        let units = self.state.units.iter().take(self.image.units().len());
        let leaders = live.chain(units.map(|unit| unit.leader));
        leaders
            .zip(self.image.theatre().nets)
            .filter(move |&(leader, &nets)| {
                own.joins(nets) && self.side_of(leader) == side && self.in_action(leader).is_some()
            })
            .map(|(leader, _)| leader)
    }

    pub(in crate::world) fn nets_of(&self, id: EntityId) -> Nets {
        let live_count = usize::from(self.image.exercise().live_count);
        let unit = self.image.entity(id).and_then(|spec| spec.unit);
        let row = unit.map_or(id.index(), |unit| live_count + unit.index());
        self.image
            .theatre()
            .nets
            .get(row)
            .copied()
            .unwrap_or_default()
    }

    pub(in crate::world) fn are_comrades(&self, id: EntityId, other: EntityId) -> bool {
        let unit = |id| self.image.entity(id).and_then(|spec| spec.unit);
        id == other || (unit(id).is_some() && unit(id) == unit(other))
    }

    /// Delivers to `id`'s own unit member by member, and to other units through their leaders.
    /// Says whether anybody heard.
    pub(in crate::world) fn broadcast(
        &mut self,
        id: EntityId,
        mut deliver: impl FnMut(&mut Self, EntityId),
    ) -> bool {
        let mut is_answered = false;
        for member in self.comrades(id) {
            if member != id && self.is_linked(id, member) {
                is_answered = true;
                deliver(self, member);
            }
        }
        let most = if self.nets_of(id).is_common() {
            NEIGHBOURS
        } else {
            Nets::MAX_PEERS
        };
        for leader in self.nearest_peers(id).ids().take(most) {
            if self.is_linked(id, leader) {
                is_answered = true;
                let is_crewed = self.unit_row(leader).is_none();
                for member in self.comrades(leader).chain(is_crewed.then_some(leader)) {
                    if self.radio_of(member).is_some() {
                        deliver(self, member);
                    }
                }
            }
        }
        is_answered
    }

    /// The leaders of other units on the nets of `id`, the nearest first, and at least as many as a
    /// message reaches.
    fn nearest_peers(&self, id: EntityId) -> Nearest<{ Nets::MAX_PEERS }> {
        let from = self.at(id).body.position;
        let distance_m = |other| rough_distance_m(self.at(other).body.position - from);
        // A common net grows with the battle, but in a large battle its nearest are close by.
        if self.nets_of(id).is_common() {
            let (mut near, mut count) = (Nearest::new(), 0);
            let side = 1 << self.side_of(id) as u8;
            self.sensor_grid
                .visit_layers(side, from, NEIGHBOURHOOD, |other| {
                    let is_peer = self.is_net_leader(other)
                        && self.nets_of(other).is_common()
                        && distance_m(other) < NEIGHBOURHOOD.to_int() as u32
                        && !self.are_comrades(id, other);
                    if is_peer {
                        near.offer(distance_m(other), other, || true);
                        count += 1;
                    }
                });
            if count >= NEIGHBOURS {
                return near;
            }
        }
        let mut all = Nearest::new();
        for leader in self.net_leaders(id) {
            all.offer(distance_m(leader), leader, || {
                !self.are_comrades(id, leader)
            });
        }
        all
    }

    /// Whether it speaks for itself or its unit, and is able to.
    fn is_net_leader(&self, id: EntityId) -> bool {
        let is_live = id.0 < u16::from(self.image.exercise().live_count);
        (is_live || self.leader_of(id) == Some(id)) && self.in_action(id).is_some()
    }

    /// What `id` can say about `target`. A live crew is taken at its word, and to be right.
    pub(in crate::world) fn account_of(
        &self,
        id: EntityId,
        target: EntityId,
    ) -> Option<Perception> {
        let held = if self.unit_of(id).is_some() {
            self.at(id).mind.perceptions.of(target)?
        } else {
            self.in_play(target).filter(|_| target != id)?;
            self.true_perception(target, Acquisition::Identified, Source::Report)
        };
        Some(Perception {
            source: Source::Report,
            ..held
        })
    }

    /// A crew trusts its own eyes, and newer news, over a report.
    fn take_report(&mut self, id: EntityId, mut report: Perception) {
        self.at_mut(id).systems.reported = Age::NOW;
        if let Some(held) = self.at(id).mind.perceptions.of(report.entity) {
            report.has_attacked |= held.has_attacked;
            let is_newer = held.source != Source::Briefing && held.age_s < report.age_s;
            if held.is_fresh() || is_newer {
                report = Perception {
                    has_attacked: report.has_attacked,
                    ..held
                };
            }
        }
        if !self.are_comrades(id, report.entity) {
            self.note(id, report);
        }
    }
}
