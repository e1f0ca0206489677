//! The XML. Elements are in the order of the schema, and lists that would be empty are left out.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use spm_recording::Pose;

use super::situation::{Platform, Situation};
use super::symbols;

const NAMESPACES: [(&str, &str); 2] = [
    ("xmlns", "urn:sisostds:scenario:military:data:draft:msdl:1"),
    ("xmlns:modelID", "http://www.sisostds.org/schemas/modelID"),
];
const SIDES: [&str; 3] = ["blue", "red", "neutral"];

type Xml<'o> = Writer<&'o mut dyn Write>;

/// What a handle names.
#[derive(Clone, Copy)]
enum Object {
    Side(usize),
    /// By the first of its members.
    Unit(u16),
    Item(u16),
}

pub fn write(situation: &Situation<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let root = xml.create_element("MilitaryScenario");
    root.with_attributes(NAMESPACES)
        .write_inner_content(|xml| {
            nest(xml, "ScenarioID", |xml| identify(xml, situation))?;
            leaf(xml, "Options/MSDLVersion", "MSDL Standard Nov 2008")?;
            leaf(xml, "Environment/ScenarioTime", &situation.time)?;
            nest(xml, "ForceSides", |xml| {
                (0..SIDES.len())
                    .try_for_each(|it| nest(xml, "ForceSide", |xml| side(xml, situation, it)))
            })?;
            match situation.platforms.is_empty() {
                true => Ok(()),
                false => nest(xml, "Organizations", |xml| organise(xml, situation)),
            }
        })?;
    writeln!(xml.into_inner())
}

/// Writes the elements of a path such as `Relations/ForceRelation`, one inside the other.
fn nest<'o>(
    xml: &mut Xml<'o>,
    path: &str,
    fill: impl FnOnce(&mut Xml<'o>) -> io::Result<()>,
) -> io::Result<()> {
    for name in path.split('/') {
        xml.write_event(Event::Start(BytesStart::new(name)))?;
    }
    fill(xml)?;
    (path.rsplit('/')).try_for_each(|name| xml.write_event(Event::End(BytesEnd::new(name))))
}

fn leaf(xml: &mut Xml<'_>, path: &str, text: &str) -> io::Result<()> {
    // XML has no way to write most control characters.
    let text = text.replace(char::is_control, " ");
    nest(xml, path, |xml| {
        xml.write_event(Event::Text(BytesText::new(&text)))
    })
}

/// A UUID that is the same in every export of one image.
fn handle(situation: &Situation<'_>, object: Object) -> String {
    let (kind, number) = match object {
        Object::Side(index) => (0, index),
        Object::Unit(entity) => (1, entity.into()),
        Object::Item(entity) => (2, entity.into()),
    };
    let image = situation.header.fingerprint;
    let (first, second, third) = (image >> 32, image >> 16 & 0xffff, image & 0xfff);
    format!("{first:08x}-{second:04x}-8{third:03x}-800{kind}-{number:012x}")
}

fn side_of(platform: &Platform) -> Object {
    let index = SIDES.iter().position(|it| *it == platform.member.side);
    Object::Side(index.unwrap_or(SIDES.len() - 1))
}

/// The text if the schema allows it in a symbol's modifier of this length.
fn modifier(text: &str, most_chars: usize) -> Option<&str> {
    let is_allowed = text.len() <= most_chars && text.chars().all(|c| (' '..='z').contains(&c));
    is_allowed.then_some(text)
}

fn identify(xml: &mut Xml<'_>, situation: &Situation<'_>) -> io::Result<()> {
    let header = situation.header;
    // The schema wants what could be the name of an element.
    let is_other = |c: char| !(c.is_alphanumeric() || "-_.".contains(c));
    let mut name = header.scenario.replace(is_other, "-");
    if !name.starts_with(char::is_alphabetic) {
        name.insert(0, '_');
    }
    let marking = Some(&*header.marking).filter(|it| !it.is_empty());
    let (time_s, node) = (f64::from(situation.tick) / 10.0, &header.node);
    let date = situation.time.split('T').next().unwrap_or_default();
    leaf(xml, "modelID:name", &name)?;
    leaf(xml, "modelID:type", "Situation")?;
    leaf(xml, "modelID:version", "1")?;
    leaf(xml, "modelID:modificationDate", date)?;
    leaf(
        xml,
        "modelID:securityClassification",
        marking.unwrap_or("Unmarked"),
    )?;
    let description = format!(
        "The situation {time_s} s into {}, as {node} recorded it",
        header.scenario
    );
    leaf(xml, "modelID:description", &description)?;
    nest(xml, "modelID:poc", |xml| {
        leaf(xml, "modelID:pocType", "Primary author")?;
        leaf(xml, "modelID:pocEmail", "")
    })
}

fn side(xml: &mut Xml<'_>, situation: &Situation<'_>, index: usize) -> io::Result<()> {
    leaf(xml, "ObjectHandle", &handle(situation, Object::Side(index)))?;
    leaf(xml, "ForceSideName", SIDES[index])?;
    nest(xml, "Associations", |xml| {
        for other in (0..SIDES.len()).filter(|&it| it != index) {
            let is_hostile = ![index, other].iter().any(|&it| SIDES[it] == "neutral");
            nest(xml, "Association", |xml| {
                leaf(
                    xml,
                    "AffiliateHandle",
                    &handle(situation, Object::Side(other)),
                )?;
                leaf(
                    xml,
                    "Relationship",
                    if is_hostile { "HO" } else { "NEUTRL" },
                )
            })?;
        }
        Ok(())
    })
}

fn organise(xml: &mut Xml<'_>, situation: &Situation<'_>) -> io::Result<()> {
    // The roster has a unit's members together. Live vehicles are in none.
    let runs = Vec::from_iter(
        situation
            .platforms
            .chunk_by(|a, b| a.member.unit == b.member.unit),
    );
    let named = runs
        .iter()
        .filter_map(|&it| Some((it[0].member.unit.as_deref()?, it)));
    let units = Vec::from_iter(named);
    if !units.is_empty() {
        nest(xml, "Units", |xml| {
            (units.iter())
                .try_for_each(|it| nest(xml, "Unit", |xml| unit(xml, situation, it.0, it.1)))
        })?;
    }
    nest(xml, "Equipment", |xml| {
        for members in runs {
            for platform in members {
                nest(xml, "EquipmentItem", |xml| {
                    item(xml, situation, platform, members[0].entity)
                })?;
            }
        }
        Ok(())
    })
}

fn unit(
    xml: &mut Xml<'_>,
    situation: &Situation<'_>,
    name: &str,
    members: &[Platform],
) -> io::Result<()> {
    let survivor = members.iter().find(|it| it.flags & Pose::DESTROYED == 0);
    let (first, leader) = (&members[0], survivor.unwrap_or(&members[0]));
    leaf(
        xml,
        "ObjectHandle",
        &handle(situation, Object::Unit(first.entity)),
    )?;
    leaf(xml, "SymbolIdentifier", &symbols::of_unit(first))?;
    leaf(xml, "Name", name)?;
    nest(xml, "Disposition", |xml| dispose(xml, leader))?;
    nest(xml, "Relations/ForceRelation", |xml| {
        leaf(xml, "ForceRelationChoice", "FORCE_SIDE")?;
        leaf(
            xml,
            "ForceRelationData/ForceSideHandle",
            &handle(situation, side_of(first)),
        )
    })
}

fn item(
    xml: &mut Xml<'_>,
    situation: &Situation<'_>,
    platform: &Platform,
    first_of_unit: u16,
) -> io::Result<()> {
    let (member, number) = (&platform.member, platform.entity.to_string());
    leaf(
        xml,
        "ObjectHandle",
        &handle(situation, Object::Item(platform.entity)),
    )?;
    leaf(xml, "SymbolIdentifier", &symbols::of_platform(platform))?;
    leaf(xml, "Name", &member.name)?;
    nest(xml, "EquipmentSymbolModifiers", |xml| {
        leaf(xml, "Quantity", "1")?;
        leaf(xml, "CombatEffectiveness", effectiveness(platform.flags))?;
        leaf(
            xml,
            "UniqueDesignation",
            modifier(&member.name, 21).unwrap_or(&number),
        )?;
        modifier(&member.platform, 24).map_or(Ok(()), |it| leaf(xml, "EquipmentType", it))
    })?;
    nest(xml, "Disposition", |xml| dispose(xml, platform))?;
    let (choice, path, owner) = match member.unit {
        Some(_) => (
            "UNIT",
            "OwnerData/UnitOwnerHandle",
            Object::Unit(first_of_unit),
        ),
        None => (
            "FORCE_SIDE",
            "OwnerData/ForceOwnerHandle",
            side_of(platform),
        ),
    };
    nest(xml, "Relations/HoldingOrganization", |xml| {
        leaf(xml, "OwnerChoice", choice)?;
        leaf(xml, path, &handle(situation, owner))
    })
}

fn effectiveness(flags: u16) -> &'static str {
    if flags & Pose::DESTROYED != 0 {
        "BLACK"
    } else if flags & (Pose::IMMOBILE | Pose::DISARMED) != 0 {
        "RED"
    } else {
        "GREEN"
    }
}

fn dispose(xml: &mut Xml<'_>, platform: &Platform) -> io::Result<()> {
    nest(xml, "Location", |xml| {
        leaf(xml, "CoordinateChoice", "GDC")?;
        nest(xml, "CoordinateData/GDC", |xml| {
            leaf(
                xml,
                "Latitude",
                &format!("{:.7}", platform.place.latitude_deg),
            )?;
            leaf(
                xml,
                "Longitude",
                &format!("{:.7}", platform.place.longitude_deg),
            )?;
            leaf(xml, "ElevationAGL", &platform.altitude_m.to_string())
        })
    })?;
    leaf(
        xml,
        "DirectionOfMovement",
        &format!("{:.2}", platform.bearing_deg),
    )?;
    leaf(xml, "Speed", &format!("{:.1}", platform.speed_m_s))
}
