//! Plays scenarios over many seeds, and watches from outside the engine for what must never happen.
//!
//! `SPM_SEEDS` sets another number of seeds, and `SPM_SCENARIO` names another scenario to watch.

use std::collections::BTreeSet;

use spm_compiler::Kind;
use spm_engine::behaviour::{Goal, Headway};
use spm_engine::math::Vec2;
use spm_engine::model::{EntityId, EventKind};

use crate::rig::{Rig, bundled, distance_m, metres};

/// A mover that is ordered to move must get this far from where it was in every minute.
const HEADWAY_M: f64 = 15.0;
const STUCK_TICKS: u32 = 600;

/// What a watch has seen, apart from faults.
#[derive(Debug, Default)]
pub struct Figures {
    pub longest_stall_s: f64,
    /// The least distance between two centres, as a share of the two half lengths.
    pub closest_share: Option<f64>,
    pub shots: usize,
}

/// Checks one run at every tick.
pub struct Watch {
    cgf: Vec<EntityId>,
    /// Where each platform was when it last got on or had no order to, and the tick.
    anchors: Vec<(Vec2, u32)>,
    pub figures: Figures,
    pub faults: BTreeSet<(String, &'static str)>,
}

impl Watch {
    pub fn new(rig: &Rig) -> Self {
        Self {
            cgf: rig.cgf(),
            anchors: vec![(Vec2::ZERO, 0); rig.image.entity_count().into()],
            figures: Figures::default(),
            faults: BTreeSet::new(),
        }
    }

    /// Steps the world once.
    pub fn step(&mut self, rig: &mut Rig) {
        let held =
            |rig: &Rig, id| -> Vec<_> { rig.world.perceptions(id).map(|p| p.entity).collect() };
        let before: Vec<_> = rig.image.entity_ids().map(|id| held(rig, id)).collect();
        let first = rig.events.len();
        rig.step(&[]);
        for event in rig.events[first..]
            .iter()
            .filter(|e| e.kind == EventKind::Fire)
        {
            if let (Some(firer), Some(target)) = (event.source, event.target) {
                self.figures.shots += 1;
                if !before[firer.index()].contains(&target) && !held(rig, firer).contains(&target) {
                    self.fault(rig, firer, "fired on what it did not perceive");
                }
            }
        }
        self.check_movers(rig);
        self.check_gaps(rig);
    }

    fn check_movers(&mut self, rig: &Rig) {
        let (image, world, now) = (rig.image, &rig.world, rig.world.tick().0);
        for id in self.cgf.clone() {
            let (Some(view), Some(mover)) =
                (world.entity(id), image.platform_of(id).unwrap().mover)
            else {
                self.anchors[id.index()].1 = now;
                continue;
            };
            let is_no_go = mover.cover_percent[image.cover_at(view.position) as usize] == 0;
            if is_no_go && view.carrier.is_none() {
                self.fault(rig, id, "entered no-go ground");
            }
            // Finding no way is no excuse, but waiting for a lane or for teams is.
            let is_ordered = view.damage.can_move()
                && !world.is_waiting(id)
                && world.goal(id) != Goal::Halt
                && world.headway(id) != Headway::Arrived;
            let anchor = &mut self.anchors[id.index()];
            if !is_ordered || distance_m(anchor.0, view.position) > HEADWAY_M {
                *anchor = (view.position, now);
            }
            let stall_ticks = now - anchor.1;
            let longest_s = &mut self.figures.longest_stall_s;
            *longest_s = longest_s.max(f64::from(stall_ticks) / 10.0);
            if stall_ticks == STUCK_TICKS {
                self.fault(rig, id, "was stuck for 60 s");
            }
        }
    }

    /// Platforms count as circles as wide as they are long, which is stricter than their boxes.
    fn check_gaps(&mut self, rig: &Rig) {
        let circle = |&id: &EntityId| {
            let length_m = f64::from(rig.image.platform_of(id)?.length.to_milli()) / 1000.0;
            let view = rig
                .world
                .entity(id)
                .filter(|it| it.carrier.is_none() && it.altitude.to_int() == 0)?;
            Some((metres(view.position), length_m / 2.0, id))
        };
        let mut circles: Vec<_> = self.cgf.iter().filter_map(circle).collect();
        circles.sort_unstable_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        for (index, (at, radius_m, id)) in circles.iter().enumerate() {
            let near = circles[index + 1..].iter();
            for (other, other_radius_m, _) in near.take_while(|c| c.0[0] - at[0] < 50.0) {
                let share =
                    (other[0] - at[0]).hypot(other[1] - at[1]) / (radius_m + other_radius_m);
                let closest = self.figures.closest_share.get_or_insert(share);
                *closest = closest.min(share);
                if share < 1.0 {
                    self.fault(rig, *id, "drove into another platform");
                }
            }
        }
    }

    fn fault(&mut self, rig: &Rig, id: EntityId, what: &'static str) {
        let name = rig.image.entity_name(id);
        if self.faults.insert((name.to_owned(), what)) {
            let (tick, at) = (
                rig.world.tick().0,
                metres(rig.world.entity(id).unwrap().position),
            );
            let (goal, headway) = (rig.world.goal(id), rig.world.headway(id));
            println!("tick {tick}: {name} {what} at {at:.0?}; {goal:?}, {headway:?}");
        }
    }
}

/// The faults of all the seeds.
fn campaign(name: &str, seeds: u32) -> Vec<String> {
    let image = bundled(name);
    let (mut faults, mut outcomes, mut figures) = (Vec::new(), BTreeSet::new(), Figures::default());
    for seed in 1..=seeds {
        let mut rig = Rig::new(image, seed);
        let mut watch = Watch {
            figures,
            ..Watch::new(&rig)
        };
        while !rig.world.has_ended() {
            watch.step(&mut rig);
        }
        let told = |(who, what): &(String, &str)| format!("{name}, seed {seed}: {who} {what}");
        faults.extend(watch.faults.iter().map(told));
        let harm = |id| {
            rig.world
                .entity(id)
                .map(|view| format!("{:?}", view.damage))
        };
        outcomes.insert(image.entity_ids().map(harm).collect::<Vec<_>>());
        figures = watch.figures;
    }
    let distinct = outcomes.len();
    println!("{name}: {seeds} seeds, {distinct} sets of losses, {figures:.2?}");
    // On a range only crews fire, and this has none.
    let is_battle = image.control().exposures.is_empty();
    if is_battle && (distinct * 2 <= seeds as usize || figures.shots == 0) {
        faults.push(format!("{name}: the seeds fight too much the same battle"));
    }
    faults
}

#[test]
fn over_twenty_seeds_no_mover_or_gunner_breaks_a_rule_and_outcomes_differ() {
    let seeds = std::env::var("SPM_SEEDS")
        .map_or(20, |seeds| seeds.parse().expect("SPM_SEEDS is a number"));
    let scenarios = spm_compiler::catalogue()
        .unwrap()
        .into_iter()
        .filter(|entry| entry.kind == Kind::Scenario);
    let up_to_company = scenarios
        .map(|entry| entry.name.to_owned())
        .filter(|name| bundled(name).entity_count() <= 256);
    let names: Vec<_> = match std::env::var("SPM_SCENARIO") {
        Ok(name) => vec![name],
        Err(_) => up_to_company.collect(),
    };
    let faults: Vec<_> = names
        .iter()
        .flat_map(|name| campaign(name, seeds))
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}
