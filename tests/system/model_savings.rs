//! What the behaviour-level models save on recorded drives. `--nocapture` shows the figures.

use spm_base::owned::OwnedImage;
use spm_engine::model::{Action, BitWriter, Motion, Record, TurretMotion};
use spm_engine::sync::Ledger;
use spm_recording::{Advance, Recording};

use crate::rig::{Folder, assert_agreed, number, real_data};

/// A run's sealed records, and its link's bits a second.
struct Run {
    records: Vec<Record>,
    link_bit_s: f64,
    duration_s: f64,
}

impl Run {
    fn of(folder: &Folder, options: &str, drives: &[std::path::PathBuf]) -> Self {
        let mut command = folder.command(&format!("run {options} --json --out run --track"));
        let output = command.args(drives).output().unwrap();
        let summary = serde_json::from_slice(&output.stdout).unwrap();
        assert_agreed(&summary);
        let recording = Recording::read(folder.path("run/A11.spmrec")).unwrap();
        let image = OwnedImage::open(recording.image().unwrap().to_vec()).unwrap();
        let image = image.get();
        let start = recording.engine_start().unwrap();
        let mut ledger =
            Ledger::initial(image.fingerprint(), &start, image.exercise().station_count);
        let mut records = Vec::new();
        for step in recording.steps() {
            let Advance::Execute(_, batch) = step else {
                panic!("a seal is missing");
            };
            records.extend(ledger.numbered(batch).map(|(_, record)| record));
            ledger.advance(&ledger.check(batch).unwrap(), batch.len());
        }
        Self {
            records,
            link_bit_s: number(&summary, "/link/bit_s"),
            duration_s: number(&summary, "/duration_s"),
        }
    }

    /// How many records are counted, and the bits of their actions.
    fn cost(&self, is_counted: impl Fn(&Record) -> bool) -> (usize, usize) {
        let counted = self.records.iter().filter(|record| is_counted(record));
        let bits = counted.map(|record| BitWriter::measure(|out| record.action.write(out)));
        bits.fold((0, 0), |(count, sum), bits| (count + 1, sum + bits))
    }
}

/// The points of a drive that are 5 m apart.
fn route_of(drive: &str) -> Vec<[f64; 2]> {
    let mut points = vec![[0.0; 2]];
    for row in drive.lines().skip(1) {
        let mut cells = row.split(',').skip(1);
        let point = [(); 2].map(|()| cells.next().unwrap().parse().unwrap());
        if spm_base::convert::distance_m(points[points.len() - 1], point) >= 5.0 {
            points.push(point);
        }
    }
    points
}

#[test]
#[ignore = "needs recorded drives"]
fn route_made_of_one_drive_saves_bits_on_another() {
    let days = ["boreas-2021-08-05.csv", "boreas-2021-09-02.csv"];
    let [first, second] = days.map(|day| real_data("route").join(day));
    for (surveyed, driven) in [(&first, &second), (&second, &first)] {
        let road = route_of(&std::fs::read_to_string(surveyed).unwrap());
        let [plain, routed] = [String::new(), format!("routes.road = {road:?}")].map(|routes| {
            let folder = Folder::new();
            let scenario = r#"
                duration = "16m"
                radio = "vhf-4800"
                instructors = "I"
                terrain.size = "12 km"
                live = { names = "A11", platform = "tank", at = [0, 0] }
            "#;
            folder.write("road.toml", &format!("{scenario}{routes}"));
            let run = Run::of(&folder, "road.toml", std::slice::from_ref(driven));
            let (count, bits) = run.cost(|it| matches!(it.action, Action::Motion(_)));
            let follows = run.cost(|it| matches!(it.action, Action::Motion(Motion::Follow(_))));
            println!(
                "{count} records ({} follow), {bits} bits; link {:.1} bit/s",
                follows.0, run.link_bit_s
            );
            bits
        });
        assert!(routed < plain, "{routed} and {plain}");
    }
}

/// The engine has no model of tracking. This fails if one would become worth having.
#[test]
#[ignore = "needs recorded drives"]
fn scripted_gunners_spend_few_bits_on_tracking_or_on_scans() {
    /// Longer than a gunner takes to react, lay and reload.
    const ENGAGEMENT_TICKS: u32 = 150;
    let files = std::fs::read_dir(real_data("drives")).unwrap();
    let mut drives: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    drives.sort();
    let run = Run::of(&Folder::new(), "company --gunners", &drives);
    let is_shot = |it: &&Record| matches!(it.action, Action::Shot(_) | Action::BlindShot(_));
    let shots: Vec<_> = run.records.iter().filter(is_shot).collect();
    let precedes_shot = |it: &Record| {
        let soon = it.stamp..=it.stamp + ENGAGEMENT_TICKS;
        (shots.iter()).any(|shot| shot.sender == it.sender && soon.contains(&shot.stamp))
    };
    let is_turret = |it: &Record| matches!(it.action, Action::Turret(_));
    let turret = run.cost(is_turret);
    let tracking = run.cost(|it| is_turret(it) && precedes_shot(it));
    let scans = run.cost(|it| matches!(it.action, Action::Turret(TurretMotion::Scan(_))));
    let link_bits = run.link_bit_s * run.duration_s;
    println!("{} shots, {link_bits:.0} bits on the link", shots.len());
    println!("records and bits: turret {turret:?}, before a shot {tracking:?}, scans {scans:?}");
    assert!(tracking.0 > 0 && (tracking.1 as f64) < 0.05 * link_bits);
    // Now and then their random sweeps end at the same two places twice.
    assert!(scans.1 * 50 < turret.1);
}
