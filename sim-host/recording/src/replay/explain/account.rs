//! A thought, in the scenario's own words.

use std::collections::BTreeMap;

use miette::{Result, miette};
use serde::Serialize;
use spm_base::convert::{from_angle, seconds};
use spm_base::sections::{Labels, METHODS};
use spm_engine::behaviour::{ActionStatus, Decision, Goal, OptionVerdict, Perception, RoughPlace};
use spm_engine::image::{Drill, Method, RulesOfEngagement, Step};
use spm_engine::math::Ratio;
use spm_engine::model::ReasonerId;
use spm_engine::model::{MissionKind, Shell};
use spm_engine::world::Testimony;
use spm_engine::{EntityId, Image, Tick, Vec2};

/// One thought of one platform.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    pub(super) entity: String,
    /// The time that was asked for, and whether it was then active, destroyed or absent.
    pub(super) at_s: f64,
    pub(super) state: &'static str,
    pub(super) thought_s: f64,
    pub(super) side: &'static str,
    pub(super) position_m: [i32; 2],
    pub(super) rules: &'static str,
    /// What the crew knew of itself.
    pub(super) facts: Vec<String>,
    pub(super) perceptions: Vec<Belief>,
    /// Before the thought. The unit's entries start with `unit.`.
    pub(super) blackboard: BTreeMap<String, u8>,
    /// The state of each extension that has any, after the thought.
    pub(super) extensions: BTreeMap<String, Vec<u8>>,
    pub(super) reasoner: Option<Reasoning>,
    pub(super) decided: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Belief {
    pub entity: String,
    pub side: &'static str,
    pub class: Option<&'static str>,
    pub acquisition: &'static str,
    pub position_m: [i32; 2],
    pub range_m: i32,
    pub bearing_deg: u16,
    pub age_s: u8,
    pub source: &'static str,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Reasoning {
    pub behaviour: Option<String>,
    pub kind: &'static str,
    pub options: Vec<Weighing>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Weighing {
    pub name: String,
    pub rank: u8,
    pub weight: f64,
    pub runs: bool,
    /// Running, done, failed or suspended.
    pub status: Option<&'static str>,
    pub running_s: Option<u16>,
    pub ruled_out_by: Option<String>,
    /// For the state that a state machine is in: what would lead out of it.
    pub next: Vec<String>,
    /// Those that it ran.
    pub reasoners: Vec<Reasoning>,
}

struct Teller<'t> {
    image: &'t Image<'t>,
    labels: Labels,
    thought: &'t Testimony,
    /// Each is taken as it is told, so that an image whose reasoners run each other cannot loop.
    verdicts: Vec<Option<OptionVerdict>>,
}

impl Explanation {
    pub(super) fn of(
        image: &Image<'_>,
        entity: EntityId,
        (at, state): (Tick, &'static str),
        thought: &Testimony,
        verdicts: &[Option<OptionVerdict>],
        extension_state: Option<&[u8]>,
    ) -> Result<Self> {
        let labels = image.labels().and_then(|it| postcard::from_bytes(it).ok());
        let mut teller = Teller {
            image,
            labels: labels.ok_or_else(|| miette!("the image does not name its behaviours"))?,
            thought,
            verdicts: verdicts.to_vec(),
        };
        let own = &thought.situation;
        let mut perceptions =
            Vec::from_iter(thought.perceptions.iter().map(|it| teller.belief(&it)));
        perceptions.sort_by_key(|it| it.range_m);
        let stateful = image.extensions().needed().filter(|it| !it.1.is_empty());
        let states = stateful.filter_map(|(it, own)| {
            Some((it.name.to_owned(), extension_state?.get(own)?.to_vec()))
        });
        Ok(Self {
            entity: image.entity_name(entity).to_owned(),
            at_s: seconds(at),
            state,
            thought_s: seconds(thought.tick),
            side: own.side.name(),
            position_m: whole_m(own.position),
            rules: name_in(&RulesOfEngagement::NAMED, own.orders.rules),
            facts: teller.facts(),
            perceptions,
            blackboard: teller.blackboard(),
            extensions: states.collect(),
            reasoner: teller.reasoning(own.orders.behaviour),
            decided: teller.decided(),
        })
    }
}

impl Teller<'_> {
    fn belief(&self, held: &Perception) -> Belief {
        let offset = held.place.position() - self.thought.situation.position;
        Belief {
            entity: self.image.entity_name(held.entity).to_owned(),
            side: held.side.name(),
            class: held.class.map(|class| class.name()),
            acquisition: held.acquisition.name(),
            position_m: whole_m(held.place.position()),
            range_m: offset.length().to_int(),
            bearing_deg: from_angle(offset.direction()).round() as u16 % 360,
            age_s: held.age_s,
            source: held.source.name(),
        }
    }

    fn facts(&self) -> Vec<String> {
        let (own, facts) = (&self.thought.situation, self.thought.situation.facts);
        let ago = |what: &str, age_s: Option<u8>| age_s.map(|it| format!("{what} {it} s ago"));
        let flag = |holds: bool, what: &str| holds.then(|| what.to_owned());
        let heard = facts.heard.and_then(|heard| {
            let word = label(&self.labels.signals, heard.signal.0.into());
            ago(&format!("heard `{word}`"), Some(heard.age_s))
        });
        let ammunition = format!(
            "{:.0} % of its ammunition",
            number(facts.ammunition) * 100.0
        );
        let all = [
            flag(own.leader.is_none(), "leads its unit"),
            flag(own.is_damaged, "damaged"),
            flag(!own.can_move, "cannot move"),
            Some(own.reach.map_or("cannot fire".into(), |_| ammunition)),
            flag(facts.is_suppressed, "suppressed"),
            ago("fired at", own.fired_at_s),
            ago("hit", facts.hit_s),
            ago("had fire fall near it", own.danger.map(|it| it.age_s)),
            flag(
                own.losses_percent > 0,
                &format!("its unit has lost {} %", own.losses_percent),
            ),
            flag(own.is_gun_masked, "its gun does not bear on its target"),
            flag(own.is_riding, "it is inside a carrier"),
            (own.altitude).map(|it| format!("it is {} m over the ground", it.to_int())),
            ago("had a report", facts.report_s),
            heard,
            (facts.unanswered)
                .map(|why| format!("its last message went unanswered ({})", why.words())),
        ];
        all.into_iter().flatten().collect()
    }

    fn blackboard(&self) -> BTreeMap<String, u8> {
        let names = (self.labels.entries).get(&self.thought.situation.orders.behaviour.0);
        let boards = names.into_iter().flatten().zip(self.thought.boards);
        let entries = boards
            .zip(["", "unit."])
            .flat_map(|((names, board), prefix)| {
                let names = names.iter().map(move |name| format!("{prefix}{name}"));
                names.zip(board.0)
            });
        entries.collect()
    }

    fn reasoning(&mut self, id: ReasonerId) -> Option<Reasoning> {
        let reasoner = self.image.behaviours().reasoners.get(id.index())?;
        let first = usize::from(reasoner.options.first);
        let rows = first..first + usize::from(reasoner.options.count);
        let name = label(&self.labels.reasoners, id.index());
        Some(Reasoning {
            behaviour: Some(name).filter(|name| !name.is_empty()),
            kind: name_in::<Method>(METHODS, reasoner.method),
            options: rows.filter_map(|row| self.weighing(row, first)).collect(),
        })
    }

    fn weighing(&mut self, row: usize, first_row: usize) -> Option<Weighing> {
        let (tables, verdict) = (self.image.behaviours(), self.verdicts.get_mut(row)?.take()?);
        let ran = verdict.ran.and(tables.options.get(row));
        let steps = ran.map_or(&[][..], |option| option.steps.of(tables.steps));
        let ways = ran.map_or(&[][..], |option| option.transitions.of(tables.transitions));
        let next = ways.iter().map(|way| {
            let to = label(&self.labels.options, first_row + usize::from(way.to));
            let conditions = way.considerations.of(&self.labels.considerations);
            format!("{to} {}", conditions.join(", "))
        });
        let status = verdict.ran.map(|(status, _)| match status {
            ActionStatus::Running => "running",
            ActionStatus::Done => "done",
            ActionStatus::Failed => "failed",
        });
        Some(Weighing {
            name: label(&self.labels.options, row),
            rank: verdict.rank,
            weight: number(verdict.weight),
            runs: verdict.ran.is_some(),
            status: status.or(verdict.is_suspended.then_some("suspended")),
            running_s: verdict.ran.map(|(_, age_s)| age_s),
            ruled_out_by: (verdict.veto).map(|row| label(&self.labels.considerations, row.into())),
            next: next.collect(),
            reasoners: Vec::from_iter(steps.iter().filter_map(|step| match step {
                Step::Reason(inner) => self.reasoning(*inner),
                _ => None,
            })),
        })
    }

    fn decided(&self) -> Vec<String> {
        let Decision {
            intent,
            requests,
            notes,
            failure,
            ..
        } = self.thought.decision;
        let at = |place: RoughPlace| format!("{:?}", whole_m(place.position()));
        let name = |id| self.image.entity_name(id);
        let word = |number: u8| label(&self.labels.signals, number.into());
        let switch = |what, is_on| format!("switch {what} {}", if is_on { "on" } else { "off" });
        let go = if self.thought.situation.altitude.is_some() {
            "fly"
        } else {
            "drive"
        };
        let movement = match intent.goal {
            Goal::Halt => "stand still".into(),
            Goal::Route(pace, _) | Goal::Lane(pace, _) => {
                format!("follow the route at {:.0} %", number(pace) * 100.0)
            }
            Goal::To(place, _) | Goal::Dash(place) => format!("{go} to {}", at(place)),
            Goal::Covered(place, ..) => format!("{go} under cover to {}", at(place)),
            Goal::Occupy(spot) => format!("take up the position at {:?}", whole_m(spot)),
            Goal::Berth(_) => "keep station on the leader".into(),
        };
        let all = [
            failure.map(|cause| format!("an action failed: {}", cause.words())),
            (notes.drill)
                .map(|drill| format!("follow the `{}` drill", name_in(&Drill::NAMED, drill))),
            Some(movement),
            (intent.front).map(|front| format!("keep its front to {:03.0} deg", from_angle(front))),
            Some((intent.target).map_or("hold fire".into(), |id| format!("engage {}", name(id)))),
            requests.report.map(|id| format!("report {}", name(id))),
            requests.signal.map(|it| format!("signal `{}`", word(it.0))),
            (requests.fire_on).map(|(place, kind)| match kind {
                MissionKind::AtOnce(Shell::HighExplosive) => {
                    format!("call for fire on {}", at(place))
                }
                MissionKind::AtOnce(shell) => format!(
                    "call for {} on {}",
                    name_in(&Shell::NAMED, shell),
                    at(place)
                ),
                MissionKind::Adjusted => format!("call for fire on {}, and adjust it", at(place)),
            }),
            (requests.mount).map(|is_in| if is_in { "mount" } else { "dismount" }.into()),
            (requests.altitude).map(|it| format!("fly {} m over the ground", it.to_int())),
            requests.smoke.then(|| "lay smoke".into()),
            requests.jammer.map(|is_on| switch("the jammer", is_on)),
            (requests.active_sensors).map(|is_on| switch("active sensors", is_on)),
        ];
        all.into_iter().flatten().collect()
    }
}

fn label(labels: &[String], row: usize) -> String {
    labels.get(row).cloned().unwrap_or_default()
}

fn name_in<T: PartialEq>(named: &[(&'static str, T)], value: T) -> &'static str {
    let found = named.iter().find(|it| it.1 == value);
    found.map_or("unknown", |it| it.0)
}

fn whole_m(at: Vec2) -> [i32; 2] {
    [at.east.to_int(), at.north.to_int()]
}

fn number(ratio: Ratio) -> f64 {
    f64::from(ratio.to_milli()) / 1000.0
}
