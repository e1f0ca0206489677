//! A recording's situation as MSDL.

use quick_xml::events::Event;

use super::Scenario;
use crate::rig::Folder;

/// The children of each element that is written, in the order of SISO-STD-007's schema.
const SCHEMA: &str = "\
    MilitaryScenario ScenarioID Options Environment ForceSides Organizations
    ScenarioID name type version modificationDate securityClassification description poc
    poc pocType pocEmail
    Options MSDLVersion
    Environment ScenarioTime
    ForceSides ForceSide
    ForceSide ObjectHandle ForceSideName Associations
    Associations Association
    Association AffiliateHandle Relationship
    Organizations Units Equipment
    Units Unit
    Unit ObjectHandle SymbolIdentifier Name Disposition Relations
    Disposition Location DirectionOfMovement Speed
    Location CoordinateChoice CoordinateData
    CoordinateData GDC
    GDC Latitude Longitude ElevationAGL
    Relations ForceRelation HoldingOrganization
    ForceRelation ForceRelationChoice ForceRelationData
    ForceRelationData ForceSideHandle
    Equipment EquipmentItem
    EquipmentItem ObjectHandle SymbolIdentifier Name EquipmentSymbolModifiers Disposition Relations
    EquipmentSymbolModifiers Quantity CombatEffectiveness UniqueDesignation EquipmentType
    HoldingOrganization OwnerChoice OwnerData
    OwnerData UnitOwnerHandle ForceOwnerHandle";

const SCENARIO: &str = r#"
name = "4th-day"
marking = "Q&A <only>"
duration = "40s"
origin = "-33.9,151.2"
reserves = ["late"]
terrain.size = "60 km"
live = { names = "A11", platform = "tank", route = [[25000, 0], [29000, 0]], speed = "5 m/s" }
trigger = [{ name = "t", when = { time = "30s" }, do = "bring-in late" }]
unit = [
  { name = "Дозор", side = "red", platform = ["scout-car", "radar"], behaviour = "hold", at = [-20000, 0], heading = "200 deg" },
  { name = "prey", side = "red", platform = "truck", behaviour = "hold", at = [0, 300] },
  { name = "B", side = "blue", platform = "tank", count = 3, behaviour = "hold", at = [0, 0] },
  { name = "car", side = "neutral", platform = "civilian-car", behaviour = "hold", at = [0, 9000] },
  { name = "late", side = "red", platform = "mortar", behaviour = "hold", at = [0, -20000] },
]
"#;

fn assert_in_order(xml: &str) {
    let (mut reader, mut open) = (
        quick_xml::Reader::from_str(xml),
        Vec::<(String, usize)>::new(),
    );
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) => {
                let name = String::from_utf8_lossy(tag.local_name().as_ref()).into_owned();
                if let Some((parent, last)) = open.last_mut() {
                    let mut rows = SCHEMA
                        .lines()
                        .map(|it| Vec::from_iter(it.split_whitespace()));
                    let row = rows.find(|it| it[0] == parent).unwrap();
                    let place = row.iter().position(|it| *it == name).unwrap();
                    assert!(
                        place >= std::mem::replace(last, place),
                        "{name} in {parent}"
                    );
                }
                open.push((name, 0));
            }
            Event::End(_) => _ = open.pop(),
            Event::Eof => return,
            _ => {}
        }
    }
}

fn texts<'x>(xml: &'x str, name: &str) -> Vec<&'x str> {
    let after = xml.split(&format!("<{name}>")).collect::<Vec<_>>();
    Vec::from_iter(after[1..].iter().map(|it| it.split('<').next().unwrap()))
}

#[test]
fn situation_follows_the_schema_and_imports_where_the_tracks_have_it() {
    let folder = Folder::new();
    folder.write("s.toml", SCENARIO);
    folder.spm("run s.toml --out . --json").json(0);
    let export = |more: &str| folder.spm(&format!("export A11.spmrec -o out --json --what {more}"));
    export("tracks --places latlon").json(0);
    let tracks = folder.read("out");
    std::fs::remove_file(folder.path("out")).unwrap();
    for (option, t_s, count) in [
        ("--at 0s", "0.0,", 8),
        ("--at 20", "20.0,", 8),
        ("", "40.0,", 9),
    ] {
        assert_eq!(export(&format!("msdl {option}")).json(0)["rows"], count);
        let xml = folder.read("out");
        assert_in_order(&xml);
        let lengths = |it: &str| Vec::from_iter(it.split('-').map(str::len));
        assert!(
            texts(&xml, "ObjectHandle")
                .iter()
                .all(|it| lengths(it) == [8, 4, 4, 4, 12])
        );
        assert!(
            texts(&xml, "SymbolIdentifier")
                .iter()
                .all(|it| it.len() == 15)
        );
        assert!(
            texts(&xml, "UniqueDesignation")
                .iter()
                .all(|it| it.is_ascii())
        );
        assert_eq!(texts(&xml, "modelID:name"), ["_4th-day"]);

        let scenario = Scenario::of(&xml);
        assert_eq!(scenario.top["marking"].as_str(), Some("Q&A <only>"));
        assert_eq!(scenario.text("Дозор-2", "platform"), "radar");
        let rows = tracks.lines().filter(|it| it.starts_with(t_s));
        let rows = rows.map(|it| Vec::from_iter(it.split(',')));
        let alive = Vec::from_iter(rows.filter(|it| it[7] != "destroyed"));
        assert_eq!(scenario.units().len(), alive.len());
        for row in alive {
            scenario.assert_at(row[1], &row[8..10].join(","), 0.2);
            assert_eq!(scenario.text(row[1], "side"), row[6]);
        }
    }
    // 25 km east of the origin, the map's east is 0.15 degrees north of true east.
    let xml = folder.read("out");
    let own = xml.split("<Name>A11").nth(1).unwrap();
    let number = |name| texts(own, name)[0].parse::<f64>().unwrap();
    assert!((number("DirectionOfMovement") - 89.85).abs() < 0.02);
    let east_m = |start: &str| {
        let row = tracks
            .lines()
            .find_map(|it| it.strip_prefix(start))
            .unwrap();
        row.split(',').next().unwrap().parse::<f64>().unwrap()
    };
    let speed_m_s = east_m("40.0,A11,") - east_m("39.0,A11,");
    assert!(speed_m_s > 4.0 && (number("Speed") - speed_m_s).abs() < 0.1);
    assert!(texts(&xml, "CombatEffectiveness").contains(&"BLACK"));

    export("msdl --at 2m").assert_refused(&["ends at 40 s"]);
    export("tracks --at 2s").assert_refused(&["--at is for"]);
    assert_eq!(folder.read("out"), xml);
}
