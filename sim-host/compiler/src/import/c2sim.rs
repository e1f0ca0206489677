//! The initialisation message of C2SIM (SISO-STD-019), from its drafts to version 2.

use spm_geo::{Place, Plane};

use super::coordinates;
use super::listing::{Codes, Entry, Force, Listing, dis_type, id};
use super::names::one_line;
use super::notes::Notes;
use super::symbol::{Echelon, Symbol};
use super::xml::{Element, Fault};

/// Each kind of actor, with whether it is a unit and the symbol that it has if it gives none.
const ACTORS: [(&str, bool, &str); 7] = [
    ("Unit", true, ""),
    ("NonMilitaryOrganization", true, "S-G-EVC"),
    ("Vehicle", false, ""),
    ("Person", false, "S-G-UCI"),
    ("Aircraft", false, "S-A"),
    ("SurfaceVessel", false, "S-S"),
    ("SubsurfaceVessel", false, "S-U"),
];

pub fn is_record(path: &[String], name: &str) -> bool {
    let is_within = |outer: &str| path.iter().any(|it| it == outer);
    match name {
        "SecurityClassificationCode" => is_within("C2SIMHeader"),
        "ForceSide" | "PhysicalEntity" | "Action" => is_within("ObjectDefinitions"),
        _ => ACTORS.iter().any(|it| it.0 == name) && is_within("ObjectDefinitions"),
    }
}

/// Adds a record to the listing.
pub fn add(record: &Element, listing: &mut Listing, notes: &mut Notes) -> Result<(), Fault> {
    let name = || one_line(record.find("Name").map_or("", Element::text));
    match &*record.name {
        "SecurityClassificationCode" => listing.marking = one_line(record.text()),
        "ForceSide" => listing.forces.push(force(record)?),
        "PhysicalEntity" => notes.left_out("graphics and features", &name()),
        "Action" => notes.left_out("tasks and events", &name()),
        // Every actor has an id or a name, which an extension's namesake is unlikely to.
        _ if record.get("UUID").or(record.get("Name")).is_none() => {}
        _ => listing.entries.push(actor(record)?),
    }
    Ok(())
}

fn force(record: &Element) -> Result<Force, Fault> {
    let relation = |it: &Element| {
        let code = it.text_at("HostilityStatusCode").to_uppercase();
        (id(it.text_at("OtherSide")), code)
    };
    Ok(Force {
        id: id(record.text_at("UUID")),
        name: record.words_at("Name")?,
        relations: record.all("ForceSideRelation").map(relation).collect(),
        ..Force::default()
    })
}

fn actor(record: &Element) -> Result<Entry, Fault> {
    let kind = ACTORS.iter().find(|it| it.0 == record.name);
    let &(_, is_unit, usual_symbol) = kind.unwrap_or(&ACTORS[0]);
    let superiors = [
        "EntityDescriptor/Superior",
        "CommandRelation/ActorReference",
    ];
    let mut entry = Entry {
        id: id(record.text_at("UUID")),
        name: record.words_at("Name")?,
        is_unit,
        force: id(record.text_at("EntityDescriptor/Side")),
        superiors: superiors.map(|path| id(record.text_at(path))).into(),
        subordinates: record.all("Subordinate").map(|it| id(it.text())).collect(),
        codes: codes(record)?,
        echelon: Echelon::named(record.text_at("EchelonCode")),
        ..Entry::default()
    };
    if entry.name.is_empty() {
        entry.name = record.words_at("Marking")?;
    }
    if entry.codes.symbol.key().is_empty() {
        entry.codes.symbol = Symbol::new(usual_symbol);
    }
    let state = record.get("CurrentState/PhysicalState");
    if let Some(state) = state {
        read_state(state, &mut entry)?;
    }
    let mut resources = Vec::from_iter(record.all("Resource"));
    if resources.is_empty() {
        let listed = state.and_then(|it| it.find("Resources"));
        resources.extend(listed.iter().flat_map(|it| it.all("Resource")));
    }
    for resource in resources {
        let codes = codes(resource)?;
        // The other kinds are people, ammunition and supplies.
        if codes.dis_type.is_some_and(|it| it[0] == 1) {
            let count = resource.count_at("OperationalQuantity")?;
            let count = count.or(resource.count_at("OnHandQuantity")?);
            entry.holdings.push((codes, count.unwrap_or(0)));
        }
    }
    Ok(entry)
}

/// Some versions of the schema put each code in an `EntityType` of its own.
fn codes(record: &Element) -> Result<Codes, Fault> {
    const DIS_PARTS: [&str; 7] = [
        "DISKind",
        "DISDomain",
        "DISCountry",
        "DISCategory",
        "DISSubCategory",
        "DISSpecific",
        "DISExtra",
    ];
    let first = |paths: &[&str]| {
        let mut holders = [record].into_iter().chain(record.all("EntityType"));
        holders.find_map(|holder| paths.iter().find_map(|path| holder.get(path)))
    };
    let symbol = first(&[
        "APP6CSymbol/APP6C-SIDC",
        "APP6-SIDC/SIDCString",
        "APP6-SIDC",
    ]);
    let dis = first(&["SISOEntityType", "DISEntityType"]);
    let named = first(&["NamedEntityType"]).map(|it| it.words_at("EntityTypeName"));
    Ok(Codes {
        symbol: Symbol::new(symbol.map_or("", Element::text)),
        dis_type: dis.and_then(|it| dis_type(DIS_PARTS.map(|part| it.text_at(part)))),
        type_name: named.transpose()?.unwrap_or_default(),
    })
}

fn read_state(state: &Element, entry: &mut Entry) -> Result<(), Fault> {
    let status = state.find("OperationalStatusCode");
    entry.is_destroyed = status.is_some_and(|it| it.text() == "NotOperational");
    if let Some(location) = state.get("Location") {
        let point = location.find("GeodeticCoordinate");
        entry.place = point.map_or(Ok(None), coordinates::geodetic)?;
        if let Some(relative) = location.find("RelativeLocation") {
            let offset = relative.find("CartesianOffset").unwrap_or(relative);
            let offset_m = [offset.number_at("East")?, offset.number_at("North")?];
            let other = id(relative.text_at("EntityReference"));
            entry.beside = Some((other, offset_m.map(Option::unwrap_or_default)));
        }
    }
    for name in ["Orientation", "DirectionOfMovement"] {
        if let Some(direction) = state.get(name).filter(|_| entry.bearing_deg.is_none()) {
            entry.bearing_deg = bearing_deg(direction, entry.place)?;
        }
    }
    Ok(())
}

fn bearing_deg(direction: &Element, place: Option<Place>) -> Result<Option<f64>, Fault> {
    let angles = direction.get("Heading").or(direction.get("EulerAngles"));
    let angles = angles.unwrap_or(direction);
    if let Some(heading_deg) = angles.number_at("HeadingAngle")? {
        return Ok(Some(heading_deg));
    }
    // As in DIS, these are radians about the axes of the Earth.
    let [psi, theta, phi] = ["Psi", "Theta", "Phi"].map(|name| angles.number_at(name));
    let (Some(place), Some(psi), Some(theta), Some(phi)) = (place, psi?, theta?, phi?) else {
        return Ok(None);
    };
    let local = Plane::new(place).orientation_from_ecef([0.0; 2], [psi, theta, phi]);
    Ok(local.map(|[heading, ..]| heading.to_degrees()))
}
