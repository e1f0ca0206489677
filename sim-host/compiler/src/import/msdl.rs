//! The Military Scenario Definition Language (SISO-STD-007), with NETN's holdings and entity types.

use spm_engine::image::Formation;
use spm_geo::{Place, Plane};

use super::coordinates;
use super::listing::{Codes, Entry, Force, Listing, dis_type, id};
use super::names::one_line;
use super::notes::Notes;
use super::symbol::{Echelon, Symbol};
use super::xml::{Element, Fault};

pub fn is_record(path: &[String], name: &str) -> bool {
    let parents: &[&str] = match name {
        // NETN's `Deployment` has lists of the same names, which only refer to these.
        "Unit" => &["Organizations", "Units"],
        "EquipmentItem" => &["Organizations", "Equipment"],
        "ForceSide" => &["ForceSides"],
        "ScenarioID" | "AreaOfInterest" | "CoordinateDataStandard" => &[],
        "Installation" | "TacticalGraphic" | "MOOTWGraphic" => &[],
        _ => return false,
    };
    let nearest = &path[path.len().saturating_sub(parents.len())..];
    nearest == parents && path.iter().any(|it| it == "MilitaryScenario")
}

/// Adds a record to the listing.
pub fn add(record: &Element, listing: &mut Listing, notes: &mut Notes) -> Result<(), Fault> {
    match &*record.name {
        "Unit" => listing.entries.push(unit(record)?),
        "EquipmentItem" => listing.entries.push(equipment(record)?),
        "ForceSide" => listing.forces.push(force(record)?),
        "ScenarioID" => {
            listing.title = record.words_at("name")?;
            listing.description = record.words_at("description")?;
            let parts = [
                record.words_at("securityClassification")?,
                record.words_at("releaseRestriction")?,
            ];
            // An export says this where its scenario had no marking, since MSDL demands a word.
            let is_marking = |it: &String| !it.is_empty() && it != "Unmarked";
            listing.marking = Vec::from_iter(parts.into_iter().filter(is_marking)).join(", ");
        }
        "AreaOfInterest" => listing.middle = middle(record),
        "CoordinateDataStandard" => {
            let datum = record.words_at("CoordinateSystemDatum")?;
            if !(datum.is_empty() || datum.contains("84") || datum == "WGE") {
                notes.guessed("that places are on WGS 84, not on the file's datum", &datum);
            }
        }
        _ => notes.left_out(
            "graphics and installations",
            &one_line(record.text_at("Name")),
        ),
    }
    Ok(())
}

/// It matters only if no unit has a place, so a flaw in it refuses nothing.
fn middle(area: &Element) -> Option<Place> {
    let corner = |name| coordinates::read(area.get(name)?).ok()?;
    let plane = Plane::new(corner("LowerLeft")?);
    plane.to_place(plane.to_local(corner("UpperRight")?).map(|it| it / 2.0))
}

fn force(record: &Element) -> Result<Force, Fault> {
    let associations = record.all("Associations");
    let associations = associations.flat_map(|it| it.all("Association"));
    let relation = |it: &Element| {
        let code = it.text_at("Relationship").to_uppercase();
        (id(it.text_at("AffiliateHandle")), code)
    };
    Ok(Force {
        id: id(record.text_at("ObjectHandle")),
        name: record.words_at("ForceSideName")?,
        allegiance: id(record.text_at("AllegianceHandle")),
        relations: associations.map(relation).collect(),
    })
}

fn unit(record: &Element) -> Result<Entry, Fault> {
    let superiors = [
        "CommandingSuperiorHandle",
        "ForceSideHandle",
        "OrganicSuperiorHandle",
        "OrganicForceSideHandle",
    ];
    let mut unit = entry(record, "UnitSymbolModifiers", &superiors)?;
    unit.is_unit = true;
    unit.echelon = Echelon::named(record.text_at("UnitSymbolModifiers/Echelon"));
    if let Some(own) = record.get("Disposition/OwnFormation") {
        unit.formation = formation(own.text_at("FormationData/GroundFormationType"));
        unit.spacing_m = own.number_at("FormationSpacing")?;
        unit.bearing_deg = own.number_at("FormationOrientation")?.or(unit.bearing_deg);
    }
    for holding in record.all("Holdings").flat_map(|it| it.all("Holding")) {
        if matches!(holding.text_at("IsEquipment"), "true" | "1") {
            let codes = Codes {
                type_name: holding.words_at("NSN_Name")?,
                ..Codes::default()
            };
            let count = holding.count_at("OnHandQuantity")?;
            unit.holdings.push((codes, count.unwrap_or(0)));
        }
    }
    Ok(unit)
}

fn equipment(record: &Element) -> Result<Entry, Fault> {
    let superiors = [
        "UnitOwnerHandle",
        "OrganicSuperiorHandle",
        "ForceOwnerHandle",
    ];
    let mut item = entry(record, "EquipmentSymbolModifiers", &superiors)?;
    item.force = handle(record, "ForceOwnerHandle");
    if let Some(modifiers) = record.get("EquipmentSymbolModifiers") {
        item.quantity = modifiers.count_at("Quantity")?;
        item.codes.type_name = modifiers.words_at("EquipmentType")?;
        item.is_destroyed = modifiers.text_at("CombatEffectiveness") == "BLACK";
    }
    Ok(item)
}

/// What units and equipment have in common.
fn entry(record: &Element, modifiers: &str, superiors: &[&str]) -> Result<Entry, Fault> {
    let mut name = record.words_at("Name")?;
    if let Some(modifiers) = record.get(modifiers).filter(|_| name.is_empty()) {
        let parts = [
            modifiers.words_at("UniqueDesignation")?,
            modifiers.words_at("HigherFormation")?,
        ];
        name = parts.join("/").trim_matches('/').into();
    }
    let entity_type = record.get("Model/EntityType").or(record.get("EntityType"));
    let is_separator = |c: char| !c.is_ascii_digit();
    let entity_type = entity_type.map_or("", Element::text).split(is_separator);
    let location = record.get("Disposition/Location");
    Ok(Entry {
        id: id(record.text_at("ObjectHandle")),
        name,
        superiors: superiors.iter().map(|it| handle(record, it)).collect(),
        codes: Codes {
            symbol: Symbol::new(record.text_at("SymbolIdentifier")),
            dis_type: dis_type(entity_type.filter(|it| !it.is_empty())),
            ..Codes::default()
        },
        place: location.map_or(Ok(None), coordinates::read)?,
        bearing_deg: record.number_at("Disposition/DirectionOfMovement")?,
        ..Entry::default()
    })
}

/// The id that one of a record's relations gives, or nothing.
fn handle(record: &Element, name: &str) -> String {
    let found = record.get("Relations").and_then(|it| it.find(name));
    id(found.map_or("", Element::text))
}

fn formation(word: &str) -> Option<Formation> {
    let word = word.to_lowercase().replace('_', "-");
    // `STAGGERED_COLUMN` is near enough to a column.
    let found = Formation::NAMED.iter().find(|it| word.ends_with(it.0));
    found.map(|it| it.1)
}
