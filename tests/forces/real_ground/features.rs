//! Cover, routes and areas from GeoJSON.

use serde_json::{Value, json};
use spm_base::convert::to_vec2;
use spm_engine::image::Cover;
use spm_geo::Plane;

use super::Site;
use crate::rig::open;

const ORIGIN: &str = "0.5,0.5";

fn line(points: &[[f64; 2]]) -> Value {
    let plane = Plane::new(ORIGIN.parse().unwrap());
    let places = points.iter().map(|&at| plane.to_place(at).unwrap());
    places
        .map(|place| json!([place.longitude_deg, place.latitude_deg]))
        .collect()
}

fn square(east_m: f64, half_m: f64) -> Value {
    let corners = [
        [-1.0, -1.0],
        [1.0, -1.0],
        [1.0, 1.0],
        [-1.0, 1.0],
        [-1.0, -1.0],
    ];
    line(&corners.map(|[x, y]| [east_m + x * half_m, y * half_m]))
}

fn feature(properties: Value, kind: &str, coordinates: Value) -> Value {
    json!({"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}})
}

pub fn map() -> String {
    let road = json!({"highway": "primary", "name": "High Street"});
    let wood = json!([
        [square(0.0, 400.0), square(0.0, 200.0)],
        [square(700.0, 100.0)]
    ]);
    let features = [
        feature(
            road.clone(),
            "LineString",
            line(&[[0.0, 300.0], [0.0, 800.0]]),
        ),
        feature(road, "LineString", line(&[[0.0, 300.0], [0.0, -800.0]])),
        feature(
            json!({"landuse": "forest", "name": "Wood"}),
            "MultiPolygon",
            wood,
        ),
        feature(
            json!({"COVER": "Water", "NAME": "Pond"}),
            "Polygon",
            json!([square(-700.0, 100.0)]),
        ),
        feature(
            json!({"building": "yes"}),
            "Polygon",
            json!([square(530.0, 1.0)]),
        ),
        feature(
            json!({"building": "yes"}),
            "Polygon",
            json!([square(5000.0, 9.0)]),
        ),
    ];
    json!({"type": "FeatureCollection", "features": features}).to_string()
}

#[test]
fn tags_paint_cover_with_holes_and_roads_on_top() {
    let site = Site::new();
    site.write("a.geojson", map());
    let compiled = site.compile(ORIGIN, "geojson = 'a.geojson'").unwrap();
    assert!(
        compiled
            .warnings
            .iter()
            .any(|warning| warning.contains("1 are off the map"))
    );
    let image = open(compiled.bytes);
    for (at, cover) in [
        ([300.0, 0.0], Cover::Forest),
        ([120.0, 0.0], Cover::Open),
        ([700.0, 50.0], Cover::Forest),
        ([0.0, 300.0], Cover::Road),
        ([-700.0, 0.0], Cover::Water),
        ([530.0, 5.0], Cover::Buildings),
        ([300.0, 450.0], Cover::Open),
    ] {
        assert_eq!(image.cover_at(to_vec2(at)), cover, "{at:?}");
    }
}

#[test]
fn routes_and_areas_take_features_by_name() {
    let site = Site::new();
    site.write("a.geojson", map());
    let uses = "geojson = 'a.geojson'\n[routes]\nstreet.feature = 'High Street'\n[areas]\npond.feature = 'Pond'\n\
        [[cover]]\nkind = 'rough'\nline = 'street'\n[[cover]]\nkind = 'obstacle'\narea = 'pond'";
    let image = open(site.compile(ORIGIN, uses).unwrap().bytes);
    let found = [[0.0, 750.0], [0.0, -750.0], [-700.0, 0.0]].map(|at| image.cover_at(to_vec2(at)));
    assert_eq!(found, [Cover::Rough, Cover::Rough, Cover::Obstacle]);
    site.assert_refused(ORIGIN, &uses.replace("Pond", "Wood"), &["holes"]);
    site.assert_refused(ORIGIN, &uses.replace("Pond", "Pund"), &["`Pond`?"]);
    site.assert_refused(
        ORIGIN,
        &uses.replace("High Street", "Pond"),
        &["not a line"],
    );
}

#[test]
fn swapped_projected_and_cut_off_files_are_refused() {
    let site = Site::new();
    let road =
        |coordinates| feature(json!({"cover": "road"}), "LineString", coordinates).to_string();
    let good = road(json!([[7.0, 45.0], [7.001, 45.0]]));
    for (text, cause) in [
        (road(json!([[45.0, 7.0], [45.0, 7.001]])), "swapped"),
        (road(json!([[8.0, 45.0], [8.001, 45.0]])), "check `origin`"),
        (
            road(json!([[500_000, 4_000_000], [500_100, 4_000_000]])),
            "in degrees",
        ),
        (good.replace("road", "raod"), "`road`?"),
        (good[..50].to_owned(), "line 1"),
        ("[".repeat(100_000), "line 1"),
    ] {
        site.write("a.geojson", text);
        site.assert_refused("45,7", "geojson = 'a.geojson'", &["a.geojson", cause]);
    }
}
