//! What happened: the events, the objectives and each crew's results.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use spm_recording::EventDetail;
use spm_recording::frozen::{Event, Legend, Member, Plan, Remark, Stage};

use crate::pages::bookmarks::Texts;

/// For each event: the ticks since the one before; its kind, source and target; its trigger, objective,
/// kind of obstacle or bookmark's text; whether this withdraws it; its remark; and its place in metres,
/// if it has one. Columns deflate better than rows.
type Columns<'a> = (
    Vec<i64>,
    Vec<&'a str>,
    Vec<Option<u16>>,
    Vec<Option<u16>>,
    Vec<Option<&'a str>>,
    Vec<bool>,
    Vec<String>,
    Vec<Option<[i32; 3]>>,
);

/// `remarks` are those of the first events, or of all.
pub fn columns<'a>(
    events: &'a [Event],
    remarks: &[Remark],
    plan: &'a Plan,
    legend: &'a Legend,
    texts: &'a Texts,
) -> Columns<'a> {
    let mut before = 0;
    let row = |(index, it): (usize, &'a Event)| {
        // A crew's account goes by when it was told.
        let tick = i64::from(match it.stage {
            Stage::Confirmed => it.tick,
            _ => it.told_tick,
        });
        let step = tick - std::mem::replace(&mut before, tick);
        let name = (plan.name_of(it))
            .or_else(|| legend.obstacle_of(it))
            .or_else(|| texts.of(it));
        let is_withdrawal = it.stage == Stage::Withdrawn;
        (
            step,
            it.kind.as_str(),
            it.source,
            it.target,
            name,
            is_withdrawal,
            remarks
                .get(index)
                .map(Remark::to_string)
                .unwrap_or_default(),
            remarks.get(index).and_then(Remark::place_m),
        )
    };
    events.iter().enumerate().map(row).collect()
}

#[derive(Serialize)]
pub struct Objective {
    name: String,
    /// Whether it was passed, and at which tick, once it is decided.
    decided: Option<(bool, u32)>,
}

pub fn objectives(plan: &Plan, events: &[Event]) -> Vec<Objective> {
    let objective = |(index, name): (usize, &String)| {
        let own = EventDetail::Objective(index as u16);
        let verdict = events.iter().find(|it| it.detail() == own);
        Objective {
            name: name.clone(),
            decided: verdict.map(|it| (it.kind == "pass", it.tick)),
        }
    };
    plan.objectives.iter().enumerate().map(objective).collect()
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct CrewResults {
    entity: u16,
    shots: u32,
    /// Those of them that had not arrived when the recording ended.
    in_flight: usize,
    /// Rounds that struck an enemy.
    hits: usize,
    kills: u32,
    /// Strikes on its own side.
    fratricide: u32,
    neutral_hits: u32,
    hits_taken: u32,
    destroyed_tick: Option<u32>,
    /// From each sighting that it fired on to its first shot at that enemy, in rising order.
    reaction_ticks: Vec<u32>,
}

pub fn crews(roster: &[Member], events: &[Event]) -> Vec<CrewResults> {
    let live = (0..).zip(roster).filter(|(_, member)| member.is_live);
    live.map(|(entity, member)| crew(entity, &member.side, roster, events))
        .collect()
}

fn crew(entity: u16, side: &str, roster: &[Member], events: &[Event]) -> CrewResults {
    let mut crew = CrewResults {
        entity,
        ..CrewResults::default()
    };
    let (mut sighted, mut rounds) = (BTreeMap::new(), BTreeSet::new());
    for event in events.iter().filter(|it| it.target == Some(entity)) {
        crew.hits_taken += u32::from(event.kind == "hit");
        if event.kind == "kill" {
            crew.destroyed_tick.get_or_insert(event.tick);
        }
    }
    for event in events.iter().filter(|it| it.source == Some(entity)) {
        let target = event.target.and_then(|id| roster.get(usize::from(id)));
        match (event.kind.as_str(), target.map(|it| it.side.as_str())) {
            ("detect", _) => _ = sighted.insert(event.target, event.tick),
            ("fire", _) => {
                crew.shots += 1;
                let seen = sighted.remove(&event.target);
                crew.reaction_ticks
                    .extend(seen.map(|tick| event.tick - tick));
            }
            ("hit", Some(struck)) if struck == side => crew.fratricide += 1,
            ("hit", Some("neutral")) => crew.neutral_hits += 1,
            ("hit", Some(_)) => _ = rounds.insert(event.shot()),
            ("kill", Some(struck)) if struck != side && struck != "neutral" => crew.kills += 1,
            _ => {}
        }
    }
    crew.hits = rounds.len();
    let own = || events.iter().filter(|it| it.source == Some(entity));
    let arrived = own().filter(|it| it.is_arrival()).filter_map(Event::shot);
    let arrived = BTreeSet::from_iter(arrived);
    let fired = own().filter(|it| it.kind == "fire").filter_map(Event::shot);
    crew.in_flight = fired.filter(|shot| !arrived.contains(shot)).count();
    crew.reaction_ticks.sort_unstable();
    crew
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crew_is_credited_for_enemies_only_and_timed_from_each_sighting() {
        let roster = ["blue", "blue", "red", "neutral"].map(|side| Member {
            name: String::new(),
            side: side.into(),
            platform: String::new(),
            unit: None,
            is_live: side == "blue",
        });
        let story = [
            (10, "detect", 2, 0),
            (55, "fire", 2, 1),
            (60, "miss", 2, 1),
            (90, "fire", 2, 2),
            (95, "hit", 2, 2),
            (95, "kill", 2, 2),
            (120, "fire", 1, 3),
            (125, "hit", 1, 3),
            (125, "kill", 1, 3),
            (150, "fire", 3, 4),
            (155, "hit", 3, 4),
            (190, "fire", 3, 5),
        ];
        let events = story.map(|(tick, kind, target, cause)| Event {
            tick,
            stage: Stage::Confirmed,
            told_tick: tick,
            kind: kind.into(),
            source: Some(0),
            target: Some(target),
            cause,
            weapon: 0,
        });
        let shooter = CrewResults {
            shots: 5,
            in_flight: 1,
            hits: 1,
            kills: 1,
            fratricide: 1,
            neutral_hits: 1,
            reaction_ticks: vec![45],
            ..CrewResults::default()
        };
        let victim = CrewResults {
            entity: 1,
            hits_taken: 1,
            destroyed_tick: Some(125),
            ..CrewResults::default()
        };
        assert_eq!(crews(&roster, &events), [shooter, victim]);
    }
}
