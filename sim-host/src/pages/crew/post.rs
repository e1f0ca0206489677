//! What is remembered for one crew between ticks, and what it may do.

use std::collections::BTreeMap;

use spm_base::convert::{from_angle, from_meters, signed_deg, to_angle};
use spm_base::order::Names;
use spm_engine::sight::{Class, Contact, Gaze, Sight};
use spm_engine::{
    Command, Directive, Dispatch, EntityId, Event, EventDetail, Failure, Instant, Node, Shell,
    Side, StationId, Tick, Vec2, World,
};

use super::input::{Deed, Hands, Line, View};
use super::marks::Known;
use super::news::News;
use super::pointing;
use super::teams::{Doors, Teams};
use crate::crew::{Controls, turn_deg};

/// A contact stays on the map for this long.
const CONTACT_LIFE_TICKS: u32 = 3000;
/// The page's turret is ahead of this one by the time that a request takes. A shot may be too, by this much.
const LEAD_TICKS: f64 = 5.0;

/// A contact on the crew's map.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub position: Vec2,
    pub class: Option<Class>,
    pub side: Option<Side>,
    /// When it was there.
    pub tick: Tick,
}

pub struct Post {
    pub vehicle: EntityId,
    /// `None` until the browser has said where it looks.
    pub view: Option<View>,
    /// The turret's bearing, and the tick that it has been turned up to.
    gun: Option<(f64, Tick)>,
    /// The world keeps only a few reports, for a minute. A crew has a map to put them on.
    pub marks: BTreeMap<EntityId, Mark>,
    pub news: News,
    pub known: Known,
    pub teams: Teams,
    /// The settled events since the last picture, which may be about the teams.
    settled: Vec<Event>,
}

impl Post {
    pub fn new(station: StationId) -> Self {
        let vehicle = EntityId(station.0.into());
        Self {
            vehicle,
            view: None,
            gun: None,
            marks: BTreeMap::new(),
            news: News::new(vehicle),
            known: Known::default(),
            teams: Teams::new(vehicle),
            settled: Vec::new(),
        }
    }

    /// Notes what the vehicle's node has just said.
    pub fn tell(&mut self, dispatch: Dispatch) {
        self.news.tell(dispatch);
        let is_void_request = |it: &Event| {
            matches!(it.detail, EventDetail::Request { .. }) && it.source == Some(self.vehicle)
        };
        match dispatch {
            Dispatch::Confirmed(event) if Teams::may_concern(&event) => self.settled.push(event),
            Dispatch::Confirmed(event) if is_void_request(&event) => self.teams.doubt(),
            Dispatch::Void(_) => self.teams.doubt(),
            _ => {}
        }
    }

    /// Keeps up with the teams, once for each picture.
    pub fn follow_teams(&mut self, world: &World<'_>) {
        for event in std::mem::take(&mut self.settled) {
            if let Some(line) = self.teams.settle(world.image(), &event) {
                self.news.add(line);
            }
        }
        self.teams.follow(world);
    }

    /// Turns the turret for the ticks since the last call. In a pause nothing moves.
    pub fn controls(&mut self, node: &Node<'_>, hands: Option<Hands>) -> Controls {
        self.view = hands.map(|it| it.view);
        let hands = hands.filter(|_| !node.is_stopped()).unwrap_or_default();
        if let Some(picture) = node.sight(Gaze::default())
            && let Some(own) = picture.own()
        {
            let shown = (
                from_angle(own.pose.heading + own.pose.turret),
                picture.tick(),
            );
            let (gun_deg, tick) = self.gun.unwrap_or(shown);
            let wanted_deg = hands.gun_deg.filter(|_| !own.damage.is_destroyed());
            let ticks = picture.tick().since(tick).into();
            let gun_deg = self.turned(node, gun_deg, wanted_deg.unwrap_or(gun_deg), ticks);
            self.gun = Some((gun_deg, picture.tick()));
        }
        Controls {
            throttle: hands.throttle.clamp(-1.0, 1.0),
            steering: hands.steering.clamp(-1.0, 1.0),
            gun_deg: self.gun.map(|it| it.0),
        }
    }

    /// How far the turret gets from one bearing towards another in so many ticks.
    fn turned(&self, node: &Node<'_>, from_deg: f64, to_deg: f64, ticks: f64) -> f64 {
        let platform = node.image().platform_of(self.vehicle);
        let most_deg = platform.map_or(0.0, |it| from_angle(it.slew_per_tick)) * ticks;
        (from_deg + turn_deg(from_deg, to_deg).clamp(-most_deg, most_deg)).rem_euclid(360.0)
    }

    /// The commands for what the crew has done. It is told why of anything that gives none.
    pub fn commands(&mut self, node: &Node<'_>, now: Instant, deeds: Vec<Deed>) -> Vec<Command> {
        let mut commands = Vec::new();
        for deed in deeds {
            // The node knows of a shot only once it has been given it.
            let has_fired = commands.iter().any(|it| matches!(it, Command::Fire { .. }));
            let given = match deed {
                Deed::Start => continue,
                Deed::Fire { .. } if has_fired => continue,
                _ if node.is_stopped() => Err("the exercise is stopped".into()),
                Deed::Fire { weapon, line } => {
                    self.shot(node, now, weapon, line).map(|it| vec![it])
                }
                Deed::Mount => self.open_doors(node, Doors::In),
                Deed::Dismount => self.open_doors(node, Doors::Out),
                other => self.request(node, other).map(|it| vec![it]),
            };
            match given {
                Ok(given) => commands.extend(given),
                Err(why) => self.news.add(format!("Not done: {why}")),
            }
        }
        commands
    }

    fn open_doors(&mut self, node: &Node<'_>, doors: Doors) -> Result<Vec<Command>, String> {
        let commands = self.teams.commands(node.image(), doors)?;
        self.news.add(match doors {
            Doors::In => "To your teams: mount".into(),
            Doors::Out => "To your teams: dismount".into(),
        });
        Ok(commands)
    }

    fn shot(
        &self,
        node: &Node<'_>,
        now: Instant,
        weapon: u8,
        line: Line,
    ) -> Result<Command, String> {
        let mut view = self.view.unwrap_or_default();
        let gun_deg = self.gun.map_or(line.bearing_deg, |it| it.0);
        view.line = Line {
            bearing_deg: self.turned(node, gun_deg, line.bearing_deg, LEAD_TICKS),
            ..line
        };
        let picture = node.sight(view.gaze()).ok_or("the run has not begun")?;
        let (own, loaded) = picture
            .own()
            .zip(picture.weapon(weapon))
            .ok_or("no such weapon")?;
        if !own.damage.can_fire() {
            return Err("the weapons are out of action".into());
        } else if loaded.rounds == 0 {
            return Err("out of ammunition".into());
        } else if !node.is_loaded(now, weapon) {
            return Err("still loading".into());
        }
        let [lowest_deg, highest_deg] = loaded.elevation.map(signed_deg);
        if !(lowest_deg..=highest_deg).contains(&signed_deg(view.gaze().elevation)) {
            return Err(Failure::OutOfElevation.words().into());
        }
        // The sight is above the gun, which is raised to meet its line at the range of what is in it.
        let range = picture.centre().map_or(loaded.range, |it| it.at.range);
        let offset_m = from_meters(own.eye_height - own.muzzle_height);
        let parallax = to_angle(libm::atan2(offset_m, from_meters(range)).to_degrees());
        Ok(Command::Fire {
            weapon,
            azimuth: to_angle(view.line.bearing_deg),
            elevation: view.gaze().elevation + parallax,
        })
    }

    fn request(&mut self, node: &Node<'_>, deed: Deed) -> Result<Command, String> {
        let (image, view) = (node.image(), self.view.unwrap_or_default());
        Ok(match deed {
            Deed::Report { at } => {
                let (entity, mark) = pointing::platform_in_view(node, view, at)?;
                self.marks.insert(entity, mark);
                self.news.add("Sending a spot report".into());
                Command::Report(entity)
            }
            Deed::CallForFire { at, shell: None } => {
                let place = pointing::place(node, view, at)?;
                self.news.add("Calling for fire".into());
                Command::CallForFire(place)
            }
            Deed::CallForFire {
                at,
                shell: Some(word),
            } => {
                let shell = Shell::NAMED.into_iter().find(|it| it.0 == word);
                let (_, shell) = shell.ok_or("there are no such shells")?;
                let place = pointing::place(node, view, at)?;
                self.news.add(format!("Calling for {word}"));
                Command::CallForShells(place, shell)
            }
            Deed::Signal { word } => Command::Signal(Names::of(image).signal(&word)?),
            Deed::Command {
                unit,
                word,
                formation,
                at,
            } => {
                let mut wings = image.wings().iter().filter(|it| it.leader == self.vehicle);
                let wing = wings.find(|it| image.unit_name(it.unit) == unit);
                let wing = wing.ok_or("this vehicle does not lead that unit")?;
                let directive = match &*word {
                    "move" => Directive::Move(pointing::place(node, view, at)?),
                    "engage" => Directive::Engage(pointing::platform_in_view(node, view, at)?.0),
                    _ => Names::default().directive(&word, formation.as_deref().as_slice())?,
                };
                let words = [Some(word), formation]
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>();
                self.news
                    .add(format!("To {unit}: {}", words.join(", ").replace('-', " ")));
                Command::Lead(wing.unit, directive)
            }
            _ => Command::Smoke,
        })
    }

    /// Keeps the map up to date with one part of the picture at `tick`.
    pub fn note(&mut self, tick: Tick, part: &Sight) {
        match *part {
            Sight::Own(own) => {
                self.marks
                    .retain(|_, it| tick.since(it.tick) < CONTACT_LIFE_TICKS);
                self.news.begin_tick(tick, own);
            }
            Sight::Contact(contact) => self.note_contact(tick, contact),
            Sight::Platform(seen) if seen.is_destroyed => _ = self.marks.remove(&seen.entity),
            _ => {}
        }
    }

    fn note_contact(&mut self, tick: Tick, contact: Contact) {
        let mark = Mark {
            position: contact.position,
            class: contact.class,
            side: contact.side,
            tick: tick.back(u32::from(contact.age_s) * 10),
        };
        match self.marks.get(&contact.entity) {
            None => self.news.add_contact(&contact),
            // An age is in whole seconds, so the same report seems up to a second newer as it ages.
            Some(old) if mark.tick.since(old.tick) <= 10 => return,
            Some(_) => {}
        }
        self.marks.insert(contact.entity, mark);
    }
}
