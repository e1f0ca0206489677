//! The page's files, and what it is told once of the scenario.

use std::io;

use serde_json::{Value, json};
use spm_base::order::Names;
use spm_base::words::{COMMANDS, operand_name};
use spm_engine::{Command, EntityId, Image, Order, RulesOfEngagement, Shell, StationId};

use crate::pages::page::Page;
use crate::pages::scene::{Scene, shells_of, starting_platforms};

pub fn html(image: &Image<'_>, station: StationId) -> io::Result<String> {
    let (names, name) = (
        Names::of(image),
        spm_base::stations::node_name(image, station),
    );
    let page = Page {
        title: &format!("{}: instructor's station", image.name()),
        marking: image.control().marking(),
        body: include_str!("../../../web/instructor/instructor.html"),
        styles: &[include_str!("../../../web/instructor/instructor.css")],
        library: "",
        scripts: &[
            include_str!("../../../web/instructor/link.js"),
            include_str!("../../../web/instructor/news.js"),
            include_str!("../../../web/instructor/buttons.js"),
            include_str!("../../../web/instructor/route.js"),
            include_str!("../../../web/instructor/running.js"),
            include_str!("../../../web/instructor/orders.js"),
            include_str!("../../../web/instructor/crew.js"),
            include_str!("../../../web/instructor/instructor.js"),
        ],
        is_served: true,
    };
    page.render(&json!({
        "scene": Scene::of_image(image),
        "station": name,
        "units": names.units,
        "pools": image.entity_ids().filter(|&id| image.is_outside(id))
            .filter_map(|id| Some(image.unit_name(image.entity(id)?.unit?))).collect::<Vec<_>>(),
        "tasks": names.tasks,
        "manners": names.manners,
        "rules": RulesOfEngagement::NAMED.map(|it| it.0),
        "reserves": image.control().reserves.iter().map(|&it| image.unit_name(it)).collect::<Vec<_>>(),
        "most_places": Order::MOST_PLACES,
        "orders": orders(),
        "starts": starting_platforms(image),
        "overlay": spm_recording::overlay::at_start(image),
        "shells": Shell::NAMED.map(|it| it.0),
        "abilities": image.entity_ids().map(|id| abilities(image, id)).collect::<Value>(),
    }))
}

/// What a platform has for the orders that not every unit can take.
fn abilities(image: &Image<'_>, id: EntityId) -> Value {
    json!({
        "shells": shells_of(image, id).collect::<Value>(),
        "has_seats": image.platform_of(id).is_some_and(|it| it.seats > 0),
        "can_ride": image.specialists().rider_row(id).is_some(),
    })
}

/// What the page makes its buttons from.
fn orders() -> Vec<Value> {
    let orders = COMMANDS
        .iter()
        .filter(|row| matches!(row.example, Command::Order(_)));
    let describe = orders.map(|row| {
        let operands: Vec<_> = row.operands().into_iter().map(operand_name).collect();
        json!({ "verb": row.verb, "label": row.label, "operands": operands })
    });
    describe.collect()
}
