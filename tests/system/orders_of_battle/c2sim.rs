//! C2SIM initialisations.

use spm_geo::{Place, Plane};

use super::files::leaves;
use super::{Scenario, assert_noted, assert_refused};

fn message(actors: &[String]) -> String {
    format!(
        "<MessageBody xmlns='http://www.sisostds.org/schemas/C2SIM/1.1'><C2SIMInitializationBody><ObjectDefinitions>\
         <AbstractObject><ForceSide><Name>Wasa</Name><UUID>w</UUID><ForceSideRelation>{}</ForceSideRelation></ForceSide></AbstractObject>\
         <AbstractObject><ForceSide><Name>Coalition</Name><UUID>c</UUID></ForceSide></AbstractObject>{}\
         <Entity><PhysicalEntity><MapGraphic><Point><Name>OP</Name></Point></MapGraphic></PhysicalEntity></Entity>\
         </ObjectDefinitions></C2SIMInitializationBody></MessageBody>",
        leaves("HostilityStatusCode=HO OtherSide=c"),
        actors.concat()
    )
}

fn actor(kind: &str, name: &str, descriptor: &str, more: &[&str]) -> String {
    format!(
        "<Entity><ActorEntity><{kind}><EntityDescriptor>{}</EntityDescriptor>{}\
         <Name>{name}</Name><UUID>{name}</UUID></{kind}></ActorEntity></Entity>",
        leaves(descriptor),
        more.concat()
    )
}

/// The elements of a path round these leaves.
fn within(path: &str, parts: &str) -> String {
    let wrap = |inner, name| format!("<{name}>{inner}</{name}>");
    path.rsplit('/').fold(leaves(parts), wrap)
}

fn state(parts: &[&str]) -> String {
    format!(
        "<CurrentState><PhysicalState>{}</PhysicalState></CurrentState>",
        parts.concat()
    )
}

#[test]
fn tree_sides_and_platforms_come_from_either_version_of_the_schema() {
    let place = state(&[&within(
        "Location/GeodeticCoordinate",
        "Latitude=58.6 Longitude=16.2",
    )]);
    let armour = within("APP6CSymbol", "APP6C-SIDC=SFGPUCA--------");
    // As an aggregate's type this is a platoon, and as a platform's a scout car.
    let platoon = within("SISOEntityType", "DISCategory=3 DISDomain=1 DISKind=1");
    let old_symbol = within("EntityType/APP6-SIDC", "SIDCString=SHGPUCFM---C---");
    let old_type = within(
        "EntityType/DISEntityType",
        "DISKind=1 DISDomain=1 DISCountry=222 DISCategory=4",
    );
    let resource = |kind: u8| {
        let dis = within(
            "SISOEntityType",
            &format!("DISKind={kind} DISDomain=1 DISCategory=1"),
        );
        format!("<Resource><OperationalQuantity>7</OperationalQuantity>{dis}</Resource>")
    };
    let broken = state(&[&within(
        "EntityHealthStatus/OperationalStatus",
        "OperationalStatusCode=NotOperational",
    )]);
    let scenario = Scenario::of(&message(&[
        actor(
            "Unit",
            "Coy",
            "Side=c Superior=00000000-0000",
            &[&leaves("Subordinate=Plt")],
        ),
        actor(
            "Unit",
            "Plt",
            "",
            &[&armour, &platoon, &place, &leaves("EchelonCode=PLT")],
        ),
        actor(
            "Unit",
            "Held",
            "Superior=Coy",
            &[&resource(1), &resource(3)],
        ),
        actor("Vehicle", "Car", "Side=c", &[&armour, &platoon]),
        actor("Unit", "Mortars", "Side=w", &[&old_symbol]),
        actor("Vehicle", "Gun", "Side=w", &[&old_type]),
        actor("Person", "Sentry", "Side=w", &[]),
        actor("SurfaceVessel", "Boat", "Side=w", &[]),
        actor("Vehicle", "Broken", "Side=w", &[&broken]),
    ]));
    assert_eq!(scenario.imported.format, "C2SIM");
    assert_eq!(
        scenario.each("name"),
        ["Plt", "Held", "Car", "Mortars", "Gun", "Sentry"]
    );
    assert_eq!(
        scenario.each("side"),
        ["blue", "blue", "blue", "red", "red", "red"]
    );
    assert_eq!(
        scenario.each("platform"),
        [
            "tank",
            "tank",
            "scout-car",
            "mortar",
            "howitzer",
            "infantry"
        ]
    );
    assert_eq!(
        ["Plt", "Held", "Mortars"].map(|it| scenario.count(it)),
        [4, 7, 2]
    );
    scenario.assert_at("Plt", "58.6,16.2", 0.1);
    let notes = &scenario.imported.notes;
    assert_noted(&notes.guessed, "the red side", "Wasa");
    assert_noted(&notes.left_out, "no platform", "Boat");
    assert_noted(&notes.left_out, "out of action", "Broken");
    assert_noted(&notes.left_out, "graphics", "OP");
}

#[test]
fn relative_places_headings_and_euler_angles_are_read() {
    let plane = Plane::new(Place::new(58.6, 16.2).unwrap());
    let [psi, theta, phi] = plane
        .orientation_to_ecef([0.0; 2], [2.0, 0.0, 0.0])
        .unwrap();
    let first = state(&[
        &within(
            "Location/GeodeticCoordinate",
            "Latitude=58.6 Longitude=16.2",
        ),
        &within(
            "Orientation/EulerAngles",
            &format!("Phi={phi} Psi={psi} Theta={theta}"),
        ),
    ]);
    let second = state(&[
        &within("DirectionOfMovement/Heading", "HeadingAngle=-45"),
        &format!(
            "<Location><RelativeLocation><EntityReference>A</EntityReference>{}</RelativeLocation></Location>",
            within("SpatialOffset/CartesianOffset", "East=0 North=111.4 Up=0")
        ),
    ]);
    let scenario = Scenario::of(&message(&[
        actor("Vehicle", "B", "Side=c", &[&second]),
        actor("Vehicle", "A", "Side=c", &[&first]),
    ]));
    assert_eq!(scenario.each("heading"), ["315 deg", "114.6 deg"]);
    scenario.assert_at("B", "58.601,16.2", 0.2);
}

#[test]
fn order_is_not_taken_for_an_initialisation() {
    let order = "<MessageBody><DomainMessageBody><OrderBody><Task/></OrderBody></DomainMessageBody></MessageBody>";
    assert_refused(order, "no units or equipment in its <MessageBody>");
}
