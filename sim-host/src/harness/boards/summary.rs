//! Whether boards and host nodes agreed, and what the boards spent.

use std::collections::BTreeMap;

use serde::Serialize;
use spm_base::convert::{distance_m, from_vec2, seconds};
use spm_compiler::ComputerProfile;
use spm_compiler::budgets::ComputerFit;
use spm_engine::{EntityId, StationId, World};
use spm_firmware::Call;
use spm_firmware::bench::Report;

use super::SECOND_US;
use super::board::Board;
use crate::harness::seat::Seat;
use crate::harness::{Harness, TICK_US};

/// The budgets are for a company, and so for any scenario that has no more entities.
const BUDGET_ENTITIES: u16 = 256;
const BUDGET_MEAN_INSTRUCTIONS: u64 = 40_000_000;
const BUDGET_CALL_INSTRUCTIONS: u32 = 5_000_000;

/// What one board did.
#[derive(Clone, Default, Serialize)]
pub struct Figures {
    pub boots: u32,
    pub joins: u32,
    pub has_led: bool,
    pub frames_sent: u32,
    pub frames_heard: u32,
    /// Of the frames that the others sent.
    frames_lost: u32,
    pub lamp_flashes: u32,
    /// The whole pictures that its asset port has given.
    pub sight_pictures: u32,
    /// Whether its asset port has given a heading that was only on its CAN bus.
    pub heard_bus: bool,
    /// The shots of its vehicle that were settled.
    shots: u16,
    /// These three are zero for a board that cannot report them.
    code_bytes: u32,
    ram_bytes: u32,
    stack_bytes: u32,
    mean_instructions_per_s: u64,
    peak_instructions_per_s: u64,
    longest_call_instructions: BTreeMap<Call, u32>,
    /// In each second from tick zero.
    #[serde(skip)]
    instructions: Vec<u64>,
}

impl Figures {
    pub fn ran(&mut self, until_us: i64, instructions: u64) {
        if let Ok(second) = usize::try_from((until_us - 1).div_euclid(SECOND_US)) {
            self.instructions.resize(second + 1, 0);
            self.instructions[second] += instructions;
        }
    }

    pub fn note(&mut self, report: Report) {
        match report {
            Report::Longest(call, instructions) => {
                let longest = self.longest_call_instructions.entry(call).or_default();
                *longest = instructions.max(*longest);
            }
            Report::Stack(bytes) => self.stack_bytes = bytes.max(self.stack_bytes),
            Report::Sizes(code, fixed, block) => {
                (self.code_bytes, self.ram_bytes) = (code, fixed + block);
            }
            _ => {}
        }
    }

    /// The idle time after the run's end would flatter the mean, and is left out.
    fn completed(mut self, run_s: usize, frames_offered: usize) -> Self {
        self.instructions.truncate(run_s.max(1));
        let seconds = self.instructions.len().max(1) as u64;
        self.mean_instructions_per_s = self.instructions.iter().sum::<u64>() / seconds;
        self.peak_instructions_per_s = self.instructions.iter().copied().max().unwrap_or(0);
        self.frames_lost = (frames_offered as u32).saturating_sub(self.frames_heard);
        self
    }

    fn is_within(&self, predicted: &ComputerFit) -> bool {
        u64::from(self.code_bytes) <= predicted.code_bytes
            && u64::from(self.ram_bytes) <= predicted.ram_bytes
            && u64::from(self.stack_bytes) <= predicted.stack_bytes
    }

    fn is_within_budget(&self) -> bool {
        let is_short = |(&call, &instructions): (&Call, &u32)| {
            instructions <= BUDGET_CALL_INSTRUCTIONS || !call.is_into_node()
        };
        self.mean_instructions_per_s <= BUDGET_MEAN_INSTRUCTIONS
            && self.longest_call_instructions.iter().all(is_short)
    }
}

#[derive(Serialize)]
struct StationSummary {
    name: String,
    kind: &'static str,
    is_keeper: bool,
    /// At the last seal, if it got there.
    digest: Option<String>,
    /// How far its clone ended from its vehicle.
    final_error_m: Option<f64>,
    #[serde(flatten)]
    figures: Option<Figures>,
}

/// How an exercise with boards turned out.
#[derive(Serialize)]
pub struct Summary {
    scenario: String,
    /// Whether no two nodes ever had different digests for a seal.
    pub identical: bool,
    /// Whether all ended on the last seal, with one digest.
    pub converged: bool,
    /// Whether the boards kept to the budgets of instructions, where those apply.
    pub within_budget: bool,
    /// Whether they took no more code, RAM and stack than `spm check` says.
    pub within_profile: bool,
    seals: usize,
    duration_s: f64,
    digest: Option<String>,
    nodes: Vec<StationSummary>,
}

impl Summary {
    pub(super) fn of(harness: &Harness<'_>, boards: &[Board]) -> Self {
        let board_of = |station| boards.iter().find(|board| board.station == station);
        let stations: Vec<_> = (harness.seats.iter().zip((0..).map(StationId)))
            .map(|(seat, station)| StationSummary::of(harness, station, seat, board_of(station)))
            .collect();
        let hosts = harness.seats.iter().flat_map(|seat| seat.account.seals());
        let seals = hosts.chain(boards.iter().flat_map(|it| it.seen.seals.iter().copied()));
        let mut digests = BTreeMap::new();
        let differing = seals.filter(|&(seal, it)| *digests.entry(seal).or_insert(it) != it);
        let identical = differing.count() == 0;
        let digest = (stations[0].digest.clone())
            .filter(|_| stations.iter().all(|it| it.digest == stations[0].digest));
        let mut figures = stations.iter().filter_map(|it| it.figures.as_ref());
        let profile = ComputerProfile::load(ComputerProfile::DEFAULT).expect("it is bundled");
        let predicted = ComputerFit::of(harness.image, &profile);
        Self {
            within_profile: figures.clone().all(|it| it.is_within(&predicted)),
            scenario: harness.image.name().into(),
            identical,
            converged: digest.is_some(),
            within_budget: harness.image.entity_count() > BUDGET_ENTITIES
                || figures.all(Figures::is_within_budget),
            seals: digests.len(),
            duration_s: run_s(harness),
            digest,
            nodes: stations,
        }
    }

    /// A line or three for each station.
    pub fn describe(&self) -> String {
        self.nodes.iter().map(StationSummary::describe).collect()
    }
}

fn run_s(harness: &Harness<'_>) -> f64 {
    let settled = harness.seats.iter().map(|seat| seat.account.settled);
    seconds(settled.max().unwrap_or_default())
}

/// Of the first weapon, which is the one that the boards' gunners select.
fn shots_fired(world: &World<'_>, vehicle: EntityId) -> u16 {
    let full = world
        .image()
        .weapons_of(vehicle)
        .first()
        .map_or(0, |it| it.rounds);
    full.saturating_sub(world.rounds(vehicle, 0))
}

impl StationSummary {
    fn of(harness: &Harness<'_>, id: StationId, seat: &Seat<'_>, board: Option<&Board>) -> Self {
        let digest = board.map_or(seat.account.final_digest(), |board| {
            let last = board
                .seen
                .seals
                .last()
                .filter(|_| board.seen.judged.has_ended);
            last.map(|&(_, digest)| digest)
        });
        let world = harness
            .running()
            .find_map(Seat::node)
            .map(|it| it.settled());
        let clone = world.and_then(|world| world.entity(EntityId(id.0.into())));
        let error_m = clone.zip(seat.truth());
        let error_m = error_m.map(|(clone, it)| distance_m(from_vec2(clone.position), it.position));
        let arrived_us = harness.tick * TICK_US;
        let air = harness.air().iter();
        let offered =
            air.filter(|it| it.sender != id && it.start_us + i64::from(it.airtime_us) < arrived_us);
        let run_s = run_s(harness) as usize;
        Self {
            name: harness.image.station_name(id).into(),
            kind: board.map_or("host", |_| "board"),
            is_keeper: harness.plan.start.keepers.stations().contains(&id),
            digest: digest.map(|digest| format!("{digest:016x}")),
            final_error_m: error_m.map(|error_m| (error_m * 100.0).round() / 100.0),
            figures: board.map(|board| Figures {
                shots: world.map_or(0, |it| shots_fired(it, EntityId(id.0.into()))),
                ..board.seen.figures.clone().completed(run_s, offered.count())
            }),
        }
    }

    fn describe(&self) -> String {
        let digest = self.digest.as_deref().unwrap_or("DID NOT END");
        let role = if self.is_keeper { ", keeper" } else { "" };
        let head = format!("{:8}{digest}  {}{role}\n", self.name, self.kind);
        let Some(it) = &self.figures else {
            return head;
        };
        if it.frames_sent == 0 {
            return head + "        it sent nothing: its log (--out) may say why\n";
        }
        let mut text = format!(
            "{head}        booted {} times; {} frames sent, {} heard, {} lost; {} shots; {} flashes of its lamps\n        \
             {} instructions a second",
            it.boots,
            it.frames_sent,
            it.frames_heard,
            it.frames_lost,
            it.shots,
            it.lamp_flashes,
            it.mean_instructions_per_s,
        );
        let calls = it.longest_call_instructions.iter();
        if let Some(longest) = calls.filter(|it| it.0.is_into_node()).map(|it| it.1).max() {
            text += &format!(
                ", {longest} in its longest call\n        {} bytes of code, {} of RAM, {} of stack used",
                it.code_bytes, it.ram_bytes, it.stack_bytes,
            );
        }
        if it.sight_pictures > 0 {
            text += &format!("\n        {} sight pictures", it.sight_pictures);
        }
        text + "\n"
    }
}
