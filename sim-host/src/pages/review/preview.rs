//! A scenario's map, with every platform where it starts.

use std::io::{self, Write};

use serde_json::json;
use spm_base::convert::{from_angle, from_vec2};
use spm_engine::{EntityId, Image};

use crate::pages::page::Page;
use crate::pages::scene::Scene;

/// Writes the page.
pub fn write_preview(out: &mut dyn Write, image: &Image<'_>) -> io::Result<()> {
    let (scene, control) = (Scene::of_image(image), image.control());
    let platform = |id: EntityId| {
        let ((point, heading), unit) = (image.start_pose(id)?, image.entity(id)?.unit);
        Some(json!({
            "entity": id.0,
            "point": from_vec2(point),
            "heading": from_angle(heading),
            "isFaint": unit.is_some_and(|unit| control.reserves.contains(&unit)),
        }))
    };
    let platforms: Vec<_> = image.entity_ids().filter_map(platform).collect();
    let objectives = spm_recording::capture::plan(image).objectives;
    let page = Page {
        title: &format!("{}: map", scene.scenario),
        marking: &scene.marking,
        body: include_str!("../../../web/review/preview.html"),
        styles: &[super::STYLE],
        library: "",
        scripts: &[include_str!("../../../web/review/preview.js")],
        is_served: false,
    };
    let data = json!({ "scene": scene, "platforms": platforms, "objectives": objectives });
    out.write_all(page.render(&data)?.as_bytes())
}
