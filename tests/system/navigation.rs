//! Ordinary receivers, recorded and simulated, through whole runs.

use crate::rig::{Folder, assert_agreed, number, real_data};

/// The settled track of a lone vehicle on an NMEA log, as time, east, north and heading, and the warnings.
fn play(log: &str) -> (Vec<[f64; 4]>, String) {
    let folder = Folder::new();
    folder.write("one.toml", include_str!("cases/one.toml"));
    folder.write("log.nmea", log);
    let run = folder.spm("run one.toml --track log.nmea --out run --json");
    assert_agreed(&run.json(0));
    folder.spm("export run/A11.spmrec --what tracks -o out.csv");
    let row = |line: &str| [0, 2, 3, 4].map(|it| line.split(',').nth(it).unwrap().parse().unwrap());
    let rows = folder.read("out.csv").lines().skip(1).map(row).collect();
    (rows, run.stderr)
}

#[test]
fn a_hull_that_halts_facing_north_stays_so_and_does_not_move() {
    let (rows, _) = play(include_str!("cases/halt-facing-north.nmea"));
    let halted: Vec<_> = rows.iter().filter(|row| row[0] >= 35.0).collect();
    assert_eq!(halted.len(), 2651);
    assert!(halted.iter().all(|row| row[1..] == halted[0][1..]));
    let [_, east_m, north_m, heading_deg] = *halted[0];
    assert!(east_m.hypot(north_m + 780.0) < 4.0, "{east_m}, {north_m}");
    assert!(heading_deg.min(360.0 - heading_deg) < 15.0, "{heading_deg}");
}

#[test]
fn fixes_that_are_void_and_estimated_are_left_out_and_counted() {
    let (rows, warning) = play(include_str!("cases/void-rmc-gga6.nmea"));
    assert!(rows[10..].iter().all(|row| row[1].hypot(row[2]) < 0.1));
    assert!(warning.contains("no fix, left out: 100"), "{warning}");
}

#[test]
fn a_recorded_fix_that_is_poor_wild_or_flagged_in_one_sentence_moves_nothing() {
    let mut log = String::new();
    for second in 0..40 {
        let (minutes, quality, hdop) = match second {
            10 => ("30.0640", 1, 25.0),
            20 => ("30.0640", 1, 0.9),
            30 => ("30.0020", 7, 0.9),
            _ => ("30.0000", 1, 0.9),
        };
        let (time, place) = (
            format!("1200{second:02}"),
            format!("44{minutes},N,07130.0,W"),
        );
        for body in [
            format!("GPRMC,{time},A,{place},,,251226,,"),
            format!("GPGGA,{time},{place},{quality},08,{hdop},200,M,,M,,"),
        ] {
            log += &format!(
                "${body}*{:02X}\n",
                body.bytes().fold(0, |sum, byte| sum ^ byte)
            );
        }
    }
    let (rows, warning) = play(&log);
    assert!(rows[10..].iter().all(|row| row[1].hypot(row[2]) < 0.1));
    for flaw in [
        "high HDOP, left out: 1 ",
        "reached, left out: 1 ",
        "no fix, left out: 1 ",
    ] {
        assert!(warning.contains(flaw), "{warning}");
    }
}

#[test]
fn nodes_agree_and_clones_stay_near_with_every_flaw_of_a_receiver_and_a_restart() {
    let folder = Folder::with_scenario(3, "");
    let flaws = "drift=1.5m,rate=2,wild=3%,outage=3s,late=400ms";
    for seed in 1..=5 {
        let line =
            format!("run small.toml --json --receiver {flaws} --link-seed {seed} --loss 10%");
        let summary = folder.spm(&line).json(0);
        assert_agreed(&summary);
        let error_m = number(&summary, "/error_m/settled_p95");
        assert!((1.5..6.0).contains(&error_m), "seed {seed}: {error_m}");
    }
    let line = format!("run small.toml --json --receiver {flaws} --fault crash:A12@50s+20s");
    assert_agreed(&folder.spm(&line).json(0));
}

#[test]
fn a_receiver_that_cannot_be_is_refused_with_its_part() {
    for (spec, cause) in [
        ("rate=3", "1, 2, 5 or 10"),
        ("drift=1.5m,late=2s", "`late=2s`: the most is 1 s"),
        ("drfit=1m", "expected drift=LENGTH"),
    ] {
        let line = format!("run gunnery --receiver {spec}");
        Folder::new().spm(&line).assert_refused(&[cause]);
    }
}

#[test]
#[ignore = "needs other people's recordings"]
fn drift_costs_real_drives_under_a_quarter_more_bits() {
    let names: Vec<_> = (11..25).map(|it| format!("A{it}")).collect();
    let folder = Folder::new();
    let live = format!("live = {{ names = {names:?}, platform = 'tank', at = [0, 0] }}");
    folder.write(
        "s.toml",
        &format!("duration = '5m'\nradio = 'vhf-4800'\nterrain.size = '16 km'\n{live}"),
    );
    let mut drives: Vec<_> = real_data("drives")
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    drives.sort();
    let bit_s = |options: &str| {
        let mut run = folder.command(&format!("run s.toml --json {options} --track"));
        let summary = serde_json::from_slice(&run.args(&drives).output().unwrap().stdout);
        number(&summary.unwrap(), "/link/bit_s")
    };
    let clean = bit_s("");
    for rate in [1, 10] {
        let noisy = bit_s(&format!("--receiver drift=1.5m,rate={rate}"));
        assert!(noisy <= 1.25 * clean, "{rate} Hz: {noisy} against {clean}");
    }
}
