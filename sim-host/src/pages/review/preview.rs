//! A scenario's map, with every platform where it starts.

use std::io::{self, Write};

use serde_json::json;
use spm_engine::Image;

use crate::pages::page::Page;
use crate::pages::scene::{Scene, starting_platforms};

/// Writes the page.
pub fn write_preview(out: &mut dyn Write, image: &Image<'_>) -> io::Result<()> {
    let scene = Scene::of_image(image);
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
    let data = json!({
        "scene": scene,
        "platforms": starting_platforms(image),
        "overlay": spm_recording::overlay::at_start(image),
        "objectives": objectives,
    });
    out.write_all(page.render(&data)?.as_bytes())
}
