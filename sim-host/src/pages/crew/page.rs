//! The page's files, and the ground, which is all that it holds of the scenario.

use std::io;

use serde_json::json;
use spm_engine::Image;
use spm_engine::image::Light;

use crate::pages::page::Page;
use crate::pages::scene::Scene;

macro_rules! modules {
    ($($name:literal),*) => {
        &[$(include_str!(concat!("../../../web/crew/", $name, ".js"))),*]
    };
}

pub fn html(image: &Image<'_>) -> io::Result<String> {
    let page = Page {
        title: &format!("{}: crew's station", image.name()),
        marking: image.control().marking(),
        body: include_str!("../../../web/crew/crew.html"),
        styles: &[include_str!("../../../web/crew/crew.css")],
        library: include_str!("../../../web/vendor/three.js"),
        scripts: modules!(
            "angles",
            "link",
            "motion",
            "aim",
            "actions",
            "input",
            "sound",
            "reticle",
            "panel",
            "chart",
            "notices",
            "view/land",
            "view/materials",
            "view/shapes",
            "view/ground",
            "view/plants",
            "view/scenery",
            "view/tiles",
            "view/aircraft",
            "view/models",
            "view/platforms",
            "view/markings",
            "view/effects",
            "view/view",
            "crew"
        ),
        is_served: true,
    };
    page.render(&json!({
        "scene": Scene::of_ground(image),
        "light": match image.theatre().light {
            Light::Day => "day",
            Light::Dusk => "dusk",
            Light::Night => "night",
        },
    }))
}
