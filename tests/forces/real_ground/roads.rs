//! Routes by road between places, and the columns that drive them.

use spm_base::convert::distance_m;
use spm_engine::image::{Cover, Image};
use spm_engine::model::RouteId;

use super::drawing::{Drawing, ORIGIN, Point, square};
use crate::rig::{Rig, metres, open};

const WEST: Point = [-800.0, 0.0];
const EAST: Point = [800.0, 0.0];

/// Two villages in a forest, joined by a straight track and by a main road that bends north. That
/// has a spur, and a roundabout with no name.
fn county() -> Drawing {
    let mut drawing = Drawing::default();
    drawing.way(&square([0.0, 0.0], 1500.0), "landuse=forest");
    drawing.node([-810.0, -20.0], "place=village,name=Weston");
    drawing.node([810.0, -20.0], "place=village,name=Easton");
    let road = "highway=primary,name=High Road,ref=A 1;E 5";
    drawing.way(
        &[WEST, [-760.0, 60.0], [-400.0, 300.0], [-20.0, 300.0]],
        road,
    );
    drawing.way(
        &[[-20.0, 300.0], [0.0, 320.0], [20.0, 300.0]],
        "highway=primary",
    );
    drawing.way(&[EAST, [400.0, 300.0], [20.0, 300.0]], road);
    drawing.way(&[[400.0, 300.0], [400.0, 500.0]], road);
    drawing.way(&[[-3000.0, 0.0], WEST, EAST], "highway=track,name=Old Lane");
    drawing.way(&[[-100.0, -700.0], [100.0, -700.0]], "highway=service");
    drawing
}

/// The points of the route, to the metre, and the warnings.
fn traced(route: &str) -> (Vec<[i32; 2]>, Vec<String>) {
    let text = format!("osm = 'a.osm'\n[routes]\nr = {route}");
    let compiled = county().site().compile(ORIGIN, &text).unwrap();
    let points = open(compiled.bytes).route(RouteId(0)).points();
    let points = points.map(|at| metres(at).map(|part_m| part_m.round() as i32));
    (points.collect(), compiled.warnings)
}

#[test]
fn route_between_villages_takes_the_better_road_unless_another_is_named() {
    let (line, warnings) = traced("{ from = 'Easton', to = 'Weston' }");
    assert!(
        line.contains(&[400, 300]) && line.contains(&[-400, 300]),
        "{line:?}"
    );
    assert_eq!((line[0], warnings.len()), ([800, 0], 0));
    let lane = traced("{ feature = 'Old Lane', from = 'Weston', to = '45.001,10' }");
    assert_eq!(lane.0, [[-810, 0], [0, 0]]);
    let via = traced("{ from = [-700, 0], via = [0, -10], to = [700, 0] }");
    assert_eq!(via.0, [[-700, 0], [700, 0]]);
}

#[test]
fn named_road_is_followed_past_its_fork_and_through_its_roundabout() {
    for name in ["High Road", "A 1", "E 5"] {
        let found = traced(&format!(
            "{{ feature = '{name}', from = [-200, 250], to = [450, 450] }}"
        ));
        let corners = [
            [-200, 300],
            [-20, 300],
            [0, 320],
            [20, 300],
            [400, 300],
            [400, 450],
        ];
        assert_eq!(found, (corners.into(), vec![]));
    }
}

#[test]
fn road_that_leaves_the_map_is_cut_at_its_edge() {
    let (line, warnings) = traced("{ feature = 'Old Lane' }");
    assert_eq!(line, [[-1004, 0], [800, 0]]);
    assert!(warnings[0].contains("leaves the map"));
}

#[test]
fn places_that_give_no_route_are_refused_with_the_cause() {
    let mut drawing = county();
    drawing.node([0.0, 0.0], "place=hamlet,name=Mill");
    drawing.node([50.0, 900.0], "place=hamlet,name=Mill");
    let site = drawing.site();
    for (route, words) in [
        ("from = 'Westen', to = 'Easton'", "`Weston`?"),
        ("from = 'Mill', to = 'Easton'", "[0, 0] or [50, 900]"),
        (
            "from = 'Weston', via = 'Easton', to = [0, -700]",
            "joins the one at [0, -700]",
        ),
        (
            "feature = 'A 1', from = 'Weston', to = [0, -1000]",
            "1280 m from the road",
        ),
        ("feature = 'A 7', from = 'Weston', to = 'Easton'", "`A 1`?"),
        ("from = 'Weston', to = 'Weston'", "same point"),
        ("from = 'Weston'", "`to` is missing"),
    ] {
        let text = format!("osm = 'a.osm'\n[routes]\nr = {{ {route} }}");
        site.assert_refused(ORIGIN, &text, &[words]);
    }
    site.assert_refused(
        ORIGIN,
        "[routes]\nr = { from = [0, 0], to = [0, 99] }",
        &["no roads"],
    );
}

/// Four trucks that drive the route `r`.
pub const COLUMN: &str = "[[unit]]\nname = 'C'\nside = 'blue'\nplatform = 'truck'\ncount = 4\n\
    speed = '30 km/h'\nbehaviour = 'travel'\nroute = 'r'";

/// Plays the column until all of it is near `end`. Gives the share of the time that it was on roads.
#[track_caller]
pub fn drive(image: &'static Image<'static>, end: Point, most_s: u32) -> f64 {
    let (mut rig, mut on_road) = (Rig::new(image, 1), 0);
    for elapsed_s in 1..most_s {
        rig.run_s(1);
        let places = ["C-1", "C-2", "C-3", "C-4"].map(|name| rig.view(name).position);
        on_road += places
            .iter()
            .filter(|&&at| image.cover_at(at) == Cover::Road)
            .count();
        if places.iter().all(|&at| distance_m(metres(at), end) < 220.0) {
            return on_road as f64 / f64::from(4 * elapsed_s);
        }
    }
    panic!("the column did not arrive");
}

#[test]
fn column_starts_on_its_road_and_keeps_to_it_through_a_forest_that_it_cannot_enter() {
    let site = super::Site::new();
    let path = site.write("a.osm", county().xml());
    for cell in ["16 m", "32 m"] {
        let text = format!(
            "origin = '{ORIGIN}'
            terrain = {{ size = '2 km', osm = '{}', cover_cell = '{cell}' }}
            routes.r = {{ feature = 'A 1', from = 'Easton', to = 'Weston' }}
            {COLUMN}",
            path.display()
        );
        let compiled = spm_compiler::from_text("county", &text, &Default::default());
        let image = open(compiled.unwrap().bytes);
        let tail = metres(Rig::new(image, 1).view("C-4").position);
        assert!(distance_m(tail, EAST) < 1.5, "{tail:?}");
        assert_eq!(drive(image, WEST, 260), 1.0);
    }
}
