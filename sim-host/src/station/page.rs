//! The page's files, and what it is told once of the scenario.

use std::io;

use serde_json::json;
use spm_engine::{Image, StationId};

use crate::order::Names;
use crate::page::{Page, Scene};
use crate::recording::capture;

pub fn html(image: &Image<'_>, station: StationId) -> io::Result<String> {
    let (names, name) = (Names::of(image), image.station_name(station));
    let page = Page {
        title: &format!("{}: instructor's station", image.name()),
        marking: image.control().marking(),
        body: include_str!("../../web/station/station.html"),
        styles: &[include_str!("../../web/station/station.css")],
        scripts: &[
            include_str!("../../web/station/link.js"),
            include_str!("../../web/station/news.js"),
            include_str!("../../web/station/orders.js"),
            include_str!("../../web/station/crew.js"),
            include_str!("../../web/station/station.js"),
        ],
        is_served: true,
    };
    let starts = image.entity_ids().filter_map(|id| image.start_pose(id));
    page.render(&json!({
        "scene": Scene::of_image(image),
        "station": name,
        "units": names.units,
        "tasks": names.tasks,
        "plan": capture::plan(image),
        "starts": starts.map(|it| crate::convert::from_vec2(it.0)).collect::<Vec<_>>(),
    }))
}
