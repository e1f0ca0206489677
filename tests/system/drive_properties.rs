//! Seeded property tests of the readers of drives.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::property::seeded;

use crate::drive_files::{assert_same, read};

const SEEDS: [&[u8]; 9] = [
    include_bytes!("cases/drives/hhmmss.csv"),
    include_bytes!("cases/drives/hemisphere-header.csv"),
    include_bytes!("cases/drives/no-fix-column.csv"),
    include_bytes!("cases/drives/units-row.csv"),
    include_bytes!("cases/drives/gns.nmea"),
    include_bytes!("cases/drives/rollover-forward.nmea"),
    b"date;time;x;y\n01/02/2024;10:00:00;0,5;1\n01/02/2024;10:00:01;2,5;1\n",
    b"<gpx><trkpt lat='45' lon='10'><time>2024-05-31T14:30:00Z</time></trkpt></gpx>",
    b"(1.0) can0 09F80102#8074D21A00E1F505\n(2.0) can0 09F80102#0478D21A00E1F505\n",
];

#[test]
fn damaged_file_gives_a_finite_drive_or_a_refusal_that_names_it() {
    let words = [
        "", "\"", ",", ";", "\n", "\0", "-", ":", "9", "e19", "é", "$", "*", "<", "NaN",
    ];
    let bytes = prop_oneof![
        select(words.to_vec()).prop_map(Vec::from),
        vec(any::<u8>(), 1..4)
    ];
    let edits = vec((any::<Index>(), 0..6_usize, bytes), 1..5);
    let accepted = Cell::new(0);
    seeded(600, (select(SEEDS.to_vec()), edits), |(seed, edits)| {
        let mut file = seed.to_vec();
        for (at, length, bytes) in edits {
            let at = at.index(file.len());
            file.splice(at..file.len().min(at + length), bytes);
        }
        match read(file) {
            Ok(drive) => {
                accepted.set(accepted.get() + 1);
                let poses = [0.0, 0.3, 1.0].map(|share| drive.at(share * drive.duration_s()));
                assert!(poses.iter().all(|(it, _)| it[0].hypot(it[1]) < 500_000.0));
            }
            Err(refusal) => assert!(refusal.contains("/d") && !refusal.contains('\0')),
        }
    });
    assert!((150..550).contains(&accepted.get()), "{}", accepted.get());
}

#[test]
fn file_that_is_cut_anywhere_is_driven_as_far_as_it_goes() {
    let gpx = (0..=20).map(|it| {
        let lat = 45.0 + f64::from(it) * 9e-5;
        format!("<trkpt lat='{lat}' lon='10'><time>2024-05-31T14:30:{it:02}Z</time></trkpt>")
    });
    let gpx = format!("<gpx><name>A & B</name>{}</gpx>", String::from_iter(gpx));
    let files = vec![SEEDS[1], SEEDS[2], SEEDS[5], gpx.as_bytes()];
    let files = Vec::from_iter(files.into_iter().map(|it| (it.to_vec(), read(it).unwrap())));
    seeded(150, (select(files), 0.75..1.0), |((file, whole), share)| {
        let cut = read(&file[..(file.len() as f64 * share) as usize]).unwrap();
        let end_s = cut.duration_s();
        let [here, wanted] = [cut, whole].map(|it| it.at(end_s).0);
        assert!(end_s >= 12.0 && (here[0] - wanted[0]).hypot(here[1] - wanted[1]) < 0.01);
    });
}

#[test]
fn time_of_day_gives_the_same_drive_with_or_without_colons() {
    seeded(60, (0..86_400_u32, 2..90_u32), |(start_s, count)| {
        let table = |colon: &str| {
            let rows = (0..count).map(|it| {
                let s = (start_s + it) % 86_400;
                format!(
                    "{:02}{colon}{:02}{colon}{:02},{it},0\n",
                    s / 3600,
                    s / 60 % 60,
                    s % 60
                )
            });
            format!("time,x,y\n{}", String::from_iter(rows))
        };
        assert_same(&table(":"), table(""));
    });
}

#[test]
fn bursts_of_misplaced_rows_cost_no_others() {
    let bursts = vec((1..40_usize, 1..5_u32, -900..900_i32), 1..4);
    seeded(60, bursts, |bursts| {
        let mut rows = Vec::from_iter((0..60).map(|it| format!("{it},{it},{}\n", it % 2)));
        let clean = format!("t,x,y\n{}", rows.concat());
        for (at, length, offset_s) in bursts {
            let from_s = offset_s + 90 * if offset_s < 0 { -1 } else { 1 };
            let burst = (0..length as i32).map(|it| format!("{},7,7\n", from_s + it));
            rows.splice(at + 12..at + 12, burst);
        }
        // The last rows outnumber any burst, so that none is the better end of the drive.
        let end = String::from_iter((60..80).map(|it| format!("{it}.25,60,0\n")));
        assert_same(&(clean + &end), format!("t,x,y\n{}{end}", rows.concat()));
    });
}
