//! The starter scenario, moved onto real ground.

use spm_compiler::site::Site;
use spm_scenarios::STARTER;
use toml::Value;

/// The starter's routes, in its order.
const ROUTES: [&str; 3] = ["advance", "patrol", "relief"];
/// Where their forces start on a map with too few roads, as shares of its sides.
const CROSS_COUNTRY: [[f64; 2]; 3] = [[0.0, -0.25], [0.2, 0.2], [-0.2, 0.2]];
/// How many names of each kind a comment offers.
const OFFERED: usize = 8;

/// With real heights in place of its generated hills.
pub fn on_hills(origin: &str, files: &[String]) -> String {
    with_terrain(origin, files, "size = \"10 km\"")
}

/// With the cover of a map too, and its forces on that map's roads.
pub fn on_map(site: &Site, osm: &str, files: &[String]) -> String {
    let ([width_m, depth_m], place) = (site.size_m, site.origin);
    let rest = format!(
        "osm = {}\nsize = [\"{width_m} m\", \"{depth_m} m\"] # west to east, and south to north\n\n{}",
        Value::from(osm),
        routes(site)
    );
    let origin = format!("{},{}", place.latitude_deg, place.longitude_deg);
    let junction = site.meeting.as_ref().map_or([0.0; 2], |it| it.junction);
    let mut names = ROUTES.iter();
    let moved = |line: &str| match line.split_once(" = ") {
        Some(("route", _)) => format!("route = \"{}\"\n", names.next().unwrap_or(&"")),
        Some(("at", _)) => format!("at = {}\n", point(junction)),
        Some(("formation", _)) => "formation = \"column\"\n".into(),
        _ => format!("{line}\n"),
    };
    let text = with_terrain(&origin, files, &rest);
    text.lines().map(moved).collect()
}

fn with_terrain(origin: &str, files: &[String], rest: &str) -> String {
    let files = match files {
        [] => "# The ground is level, until `files` names elevation files.".into(),
        _ => format!("files = {}", Value::from(files.to_vec())),
    };
    let origin = Value::from(origin);
    let ground = format!("origin = {origin} # the middle of the map\n\n[terrain]\n{files}\n{rest}");
    let is_hills = |part: &str| part.starts_with("[terrain]");
    let parts = STARTER
        .split("\n\n")
        .map(|it| if is_hills(it) { &ground } else { it });
    parts.collect::<Vec<_>>().join("\n\n")
}

fn routes(site: &Site) -> String {
    let Some(meeting) = &site.meeting else {
        return cross_country(site.size_m);
    };
    let mut text = "# Each route takes the quickest roads. A place may be a point, \"LAT,LON\" or a settlement's name,\n\
        # and with `feature = NAME` the route keeps to that road.\n"
        .to_owned();
    text += &offer("Settlements", site.settlements.iter());
    text += &offer("Main roads", site.roads.iter());
    text += "[routes]";
    for (name, start) in ROUTES.iter().zip(meeting.starts) {
        let [from, to] = [start, meeting.junction].map(point);
        text += &format!("\n{name} = {{ from = {from}, to = {to} }}");
    }
    text
}

/// Straight routes to the middle, each from a clearing, since any ground may be wood or water.
fn cross_country(size_m: [f64; 2]) -> String {
    let mut routes = "[routes] # The map has too few roads, so these go across country.".to_owned();
    let mut clearings = String::new();
    for (name, shares) in ROUTES.iter().zip(CROSS_COUNTRY) {
        let start = point([0, 1].map(|axis| shares[axis] * size_m[axis].min(6000.0)));
        routes += &format!("\n{name} = [{start}, [0, 0]]");
        clearings += &format!(
            "\n\n[[cover]] # Room to start in.\nkind = \"open\"\narea = {{ at = {start}, radius = \"130 m\" }}"
        );
    }
    routes + &clearings
}

/// A comment that lists a few names, or nothing if there are none.
fn offer<'n>(what: &str, names: impl Iterator<Item = &'n String>) -> String {
    let plain = names.filter(|name| !name.contains(char::is_control));
    let quoted = Vec::from_iter(plain.take(OFFERED).map(|name| format!("\"{name}\"")));
    if quoted.is_empty() {
        return String::new();
    }
    format!("# {what} here: {}\n", quoted.join(", "))
}

fn point([east, north]: [f64; 2]) -> String {
    format!("[{}, {}]", east.round() as i32, north.round() as i32)
}
