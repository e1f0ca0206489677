//! Water and cliffs can be crossed where a road crosses them, and nowhere else.

use proptest::prelude::*;
use spm_engine::image::Cover;

use super::drawing::{Drawing, Point, assert_covers, can_walk, square};
use super::seeded;

const RIVER: [Point; 3] = [[-1500.0, 10.0], [0.0, 10.0], [1500.0, 10.0]];
const BANKS: [Point; 2] = [[0.0, -300.0], [0.0, 300.0]];

fn is_crossed(draw: impl Fn(&mut Drawing)) -> bool {
    let mut drawing = Drawing::default();
    draw(&mut drawing);
    can_walk(drawing.image(), BANKS, |_| true)
}

/// Whether the river can be crossed once these ways are drawn.
fn is_river_crossed(ways: &[(&[Point], &str)]) -> bool {
    is_crossed(|drawing| {
        drawing.way(&RIVER, "waterway=river,name=Aa");
        for (line, tags) in ways {
            drawing.way(line, tags);
        }
    })
}

#[test]
fn only_a_road_from_bank_to_bank_makes_a_crossing() {
    let [south, north] = BANKS.map(|bank| [bank, RIVER[1]]);
    let (road, bounce) = ("highway=track", [[-90.0, 80.0], RIVER[1], [90.0, 80.0]]);
    assert!(is_river_crossed(&[(&BANKS, "highway=primary,bridge=yes")]));
    assert!(is_river_crossed(&[(&south, road), (&north, road)]));
    assert!(!is_river_crossed(&[(&south, road)]));
    assert!(!is_river_crossed(&[(&north, road)]));
    assert!(!is_river_crossed(&[(&bounce, road)]));
    for tags in [
        "highway=footway,bridge=yes",
        "highway=path,ford=stepping_stones",
        "highway=construction,bridge=yes",
        "highway=primary,tunnel=yes",
        "railway=rail,bridge=yes",
    ] {
        assert!(!is_river_crossed(&[(&BANKS, tags)]), "{tags}");
    }
}

#[test]
fn ford_is_rough_whether_its_way_or_its_node_says_so_and_a_bridge_is_road() {
    for (way, node, cover) in [
        ("highway=track,ford=yes", "", Cover::Rough),
        ("highway=track", "ford=yes", Cover::Rough),
        ("highway=path", "ford=yes", Cover::Rough),
        ("highway=track,tracktype=grade5", "", Cover::Rough),
        ("highway=track,tracktype=grade5,bridge=yes", "", Cover::Road),
    ] {
        let mut drawing = Drawing::default();
        drawing.way(&RIVER, "waterway=river");
        drawing.way(&[BANKS[0], RIVER[1], BANKS[1]], way);
        drawing.node(RIVER[1], node);
        let image = drawing.image();
        assert_covers(image, &[(RIVER[1], cover)]);
        assert!(can_walk(image, BANKS, |_| true), "{way}");
    }
}

#[test]
fn road_over_a_culvert_crosses_and_a_mill_does_not() {
    let is_crossed_at = |tunnel: &str, line: &[Point], tags: &str| {
        is_crossed(|drawing| {
            let [west, east] = [[10.0, 10.0], [22.0, 10.0]];
            drawing.way(&[RIVER[0], west], "waterway=river,name=Aa");
            drawing.way(&[west, east], &format!("waterway=river,tunnel={tunnel}"));
            drawing.way(&[east, RIVER[2]], "waterway=river,name=Aa");
            drawing.way(line, tags);
        })
    };
    let road = [[16.0, -300.0], [16.0, 300.0]];
    assert!(is_crossed_at("culvert", &road, "highway=service"));
    let mill = square(RIVER[1], 60.0);
    assert!(!is_crossed_at("building_passage", &mill, "building=yes"));
}

#[test]
fn bridge_over_a_tributary_does_not_open_the_river_beside_it() {
    assert!(!is_river_crossed(&[
        (&[RIVER[1], [0.0, 900.0]], "waterway=river,name=Bee"),
        (
            &[[-300.0, 25.0], [300.0, 25.0]],
            "highway=primary,bridge=yes"
        ),
    ]));
}

#[test]
fn wide_river_with_banks_is_crossed_by_a_bridge_of_several_ways_and_not_by_a_pier() {
    let spans = [-300.0, -60.0, 70.0, 300.0].map(|north| [north / 3.0, north]);
    let is_crossed_by = |count| {
        is_crossed(|drawing| {
            drawing.way(&RIVER, "waterway=river");
            let banks = [
                [-1500, -140],
                [1500, -140],
                [1500, 160],
                [-1500, 160],
                [-1500, -140],
            ];
            drawing.way(&banks.map(|at| at.map(f64::from)), "natural=water");
            for span in spans.windows(2).take(count) {
                drawing.way(span, "highway=primary,bridge=yes");
            }
        })
    };
    assert!(is_crossed_by(3));
    assert!(!is_crossed_by(2));
}

#[test]
fn sea_is_on_the_right_of_the_coastline_and_islands_are_dry() {
    let mut drawing = Drawing::default();
    // It stops short of the map's northern edge, as in an extract.
    drawing.way(
        &[[100.0, -1500.0], [0.0, 0.0], [100.0, 900.0]],
        "natural=coastline",
    );
    drawing.way(&square([600.0, 0.0], 150.0), "natural=coastline");
    assert_covers(
        drawing.image(),
        &[
            ([-500.0, 0.0], Cover::Open),
            ([-500.0, 1000.0], Cover::Open),
            ([200.0, 0.0], Cover::Water),
            ([1000.0, -1000.0], Cover::Water),
            ([600.0, 0.0], Cover::Open),
        ],
    );
}

/// A winding barrier from edge to edge, turned by any angle, has a road close along each bank.
#[test]
fn barrier_of_any_shape_is_whole_beside_roads_and_open_at_its_bridge() {
    let barriers = (0.0..6.3f64, 0.0..60.0f64, 0.0..32.0f64, 0..3usize);
    let roads = (6.0..40.0f64, -300.0..300.0f64, -1.2..1.2f64);
    seeded(
        120,
        (barriers, roads),
        |((turn, swing_m, shift_m, kind), (gap_m, bridge_m, slant))| {
            let (sin, cos) = turn.sin_cos();
            let laid = |x: f64, y: f64| [x * cos - y * sin, x * sin + y * cos];
            let middle_m = |x: f64| shift_m + swing_m * (x / 90.0).sin();
            let beside = |off_m: f64| {
                let along = (-80..=80).map(|step| f64::from(step) * 20.0);
                Vec::from_iter(along.map(|x| laid(x, middle_m(x) + off_m)))
            };
            let mut drawing = Drawing::default();
            let mut outline = beside(4.0);
            outline.extend(beside(-4.0).into_iter().rev().chain([outline[0]]));
            match kind {
                0 => drawing.way(&beside(0.0), "waterway=river"),
                1 => drawing.way(&beside(0.0), "natural=cliff"),
                _ => drawing.way(&outline, "natural=water"),
            };
            for side in [-1.0, 1.0] {
                drawing.way(&beside(side * gap_m), "highway=track");
            }
            let banks = [laid(0.0, -400.0), laid(0.0, 400.0)];
            assert!(!can_walk(drawing.image(), banks, |_| true));

            let [across, on] = [slant.cos(), slant.sin()].map(|part| part * 150.0);
            let bridge =
                [-1.0, 1.0].map(|it| laid(bridge_m + it * on, middle_m(bridge_m) + it * across));
            let is_left = |at: Point| {
                let (x, y) = (at[0] * cos + at[1] * sin, at[1] * cos - at[0] * sin);
                y > middle_m(x)
            };
            drawing.way(&bridge, "highway=primary,bridge=yes");
            let image = drawing.image();
            assert!(is_left(bridge[0]) == is_left(bridge[1]) || can_walk(image, banks, |_| true));
            let is_off_bridge = |at: Point| (at[0] * cos + at[1] * sin - bridge_m).abs() > 210.0;
            for x in [-600.0, 600.0] {
                assert!(!can_walk(
                    image,
                    [laid(x, -300.0), laid(x, 300.0)],
                    is_off_bridge
                ));
            }
        },
    );
}

/// No text in `other_tags` hides the tag that follows it, or passes for one.
#[test]
fn any_text_may_stand_before_a_nested_tag() {
    let site = super::Site::new();
    seeded(
        60,
        (r#"["\\=>, a-zé]{0,12}|"=>"tunnel"=>"yes"#, any::<bool>()),
        |(text, is_tunnel)| {
            let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
            let tunnel = if is_tunnel { "yes" } else { "no" };
            let feature = serde_json::json!({
                "type": "Feature",
                "properties": {"waterway": "canal", "other_tags": format!(r#""note"=>"{escaped}","tunnel"=>"{tunnel}""#)},
                "geometry": {"type": "LineString", "coordinates": [[9.9, 45], [10.1, 45]]},
            });
            site.write("a.geojson", feature.to_string());
            let image = crate::rig::open(
                site.compile("45,10", "geojson = 'a.geojson'")
                    .unwrap()
                    .bytes,
            );
            assert_eq!(can_walk(image, BANKS, |_| true), is_tunnel);
        },
    );
}
