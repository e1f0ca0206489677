//! Seeded property tests of the importer.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use super::files::{at, company, item, located, msdl, tank, unit};
use super::{Options, Scenario, attempt};

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })
}

#[test]
fn any_web_of_units_gives_a_valid_scenario_that_accounts_for_every_item() {
    let symbol = select(
        &[
            "",
            "SFGPUCA----E---",
            "S-G-EVAT",
            "S-S-C",
            "10061000141211000000",
            "1é",
        ][..],
    );
    let place = prop::option::of((0..4, select(&[0.0, 1e-5, 1e-3, 2.0, -100.0][..])));
    let name = prop_oneof![
        vec(any::<char>(), 0..30),
        vec(select(&['A', '-', '1', '_', '2'][..]), 0..4)
    ];
    let entries = vec((any::<bool>(), 0..14usize, name, symbol, place), 1..12);
    let options = (prop::option::of(1000.0..9000.0), prop::option::of(1..60u16));
    let outcome = runner(300).run(&(entries, options), |(entries, (size_m, most_entities))| {
        let (mut units, mut items) = (Vec::new(), vec![tank("sure", "blue", "")]);
        for (id, (is_unit, under, name, symbol, place)) in entries.iter().enumerate() {
            let letters = name
                .iter()
                .filter(|it| !['\0', char::REPLACEMENT_CHARACTER].contains(it));
            let name = String::from_iter(letters.map(|&it| format!("&#{};", u32::from(it))));
            let under = ["blue", "red"]
                .get(*under)
                .map_or(format!("{}", under.saturating_sub(2)), |it| it.to_string());
            let place = place.map_or(String::new(), |(steps, step_deg)| {
                at(50.0 + step_deg, 11.0 + f64::from(steps) * 1e-4)
            });
            match is_unit {
                true => units.push(unit(&format!("{id}={name}"), &under, symbol, &place)),
                false => items.push(item(&format!("{id}={name}"), &under, symbol, &place)),
            }
        }
        let options = Options {
            size_m,
            most_entities,
            ..Options::default()
        };
        let scenario = Scenario::with(&msdl(&units, &items), &options);
        let notes = &scenario.imported.notes;
        let gone: usize = notes
            .cut
            .iter()
            .chain(&notes.left_out)
            .map(|it| it.names.len())
            .sum();
        let accounted = scenario.units().len() + gone;
        prop_assert!((items.len()..=items.len() + units.len()).contains(&accounted));
        let entities: usize = scenario.imported.sides.iter().map(|it| it.entities).sum();
        prop_assert!(most_entities.is_none_or(|it| entities <= usize::from(it)));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn place_anywhere_is_kept_in_each_kind_of_coordinates() {
    let outcome = runner(100).run(&(-79.9..83.9, -180.0..180.0), |(north, east)| {
        let place = spm_geo::Place::new(north, east).unwrap();
        let [x, y, z] = place.to_ecef(300.0);
        let grid = spm_base::places::mgrs::format(place).unwrap();
        let [easting, northing] = spm_base::places::utm::Zone::of(place).project(place).unwrap();
        let (zone, square) = (&grid[..3], &grid[3..5]);
        let [across, up] = [&grid[5..10], &grid[10..]].map(|it| it.parse::<u32>().unwrap());
        for disposition in [
            at(north, east),
            located("GCC", &format!("X={x} Y={y} Z={z}")),
            located("UTM", &format!("UTMGridZone={zone} UTMEasting={easting} UTMNorthing={northing}")),
            located("MGRS", &format!("MGRSGridZone={zone} MGRSGridSquare={square} MGRSPrecision=5 MGRSEasting={across} MGRSNorthing={up}")),
        ] {
            let scenario = Scenario::of(&msdl(&[], &[tank("T", "blue", &disposition)]));
            scenario.assert_at("T", &format!("{north:.8},{east:.8}"), 1.0);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn damaged_file_gives_a_valid_scenario_or_an_error_that_names_it() {
    let scraps = [
        "",
        "<",
        ">",
        "&",
        "</Unit>",
        "<Unit>",
        "-",
        "e99",
        "9",
        "\0",
        "é",
        "<![CDATA[",
        "NaN",
        "\"",
    ];
    let edits = vec((any::<Index>(), 0..3usize, select(scraps.to_vec())), 1..3);
    let accepted = Cell::new(0);
    let outcome = runner(1500).run(&edits, |edits| {
        let mut bytes = company().into_bytes();
        for (place, length, scrap) in edits {
            let start = place.index(bytes.len() - length);
            bytes.splice(start..start + length, scrap.bytes());
        }
        match attempt(&bytes, &Options::default()) {
            Ok(_) => accepted.set(accepted.get() + 1),
            Err(cause) => prop_assert!(cause.contains("f.xml"), "{cause}"),
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(
        accepted.get() > 50,
        "only {} got past the parser",
        accepted.get()
    );
}
