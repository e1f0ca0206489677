//! Makes small MSDL files.

/// `blue` and `red` are the handles of two forces that fight each other.
pub fn msdl(units: &[String], items: &[String]) -> String {
    let forces = [
        force("blue", "Blue", "red:HO"),
        force("red", "Red", "blue:HO"),
    ];
    with_forces(&forces, units, items)
}

pub fn with_forces(forces: &[String], units: &[String], items: &[String]) -> String {
    format!(
        "<MilitaryScenario xmlns=\"urn:sisostds:scenario:military:data:draft:msdl:1\">\n\
         <ForceSides>{}</ForceSides>\n<Organizations><Units>\n{}</Units><Equipment>\n{}\
         </Equipment></Organizations></MilitaryScenario>\n",
        forces.concat(),
        units.concat(),
        items.concat()
    )
}

/// Its ties are such as `red:HO green:FR`, or `blue:part` for an allegiance.
pub fn force(id: &str, name: &str, ties: &str) -> String {
    let tie = |tie: &str| match tie.split_once(':').unwrap() {
        (other, "part") => format!("<AllegianceHandle>{other}</AllegianceHandle>"),
        (other, code) => format!(
            "<Associations><Association><AffiliateHandle>{other}</AffiliateHandle>\
             <Relationship>{code}</Relationship></Association></Associations>"
        ),
    };
    let ties = String::from_iter(ties.split_whitespace().map(tie));
    format!(
        "<ForceSide><ObjectHandle>{id}</ObjectHandle><ForceSideName>{name}</ForceSideName>{ties}</ForceSide>"
    )
}

/// Its name is its handle too, unless it is written `HANDLE=NAME`.
fn common(name: &str, symbol: &str, more: &str) -> String {
    let (id, name) = name.split_once('=').unwrap_or((name, name));
    format!(
        "<ObjectHandle>{id}</ObjectHandle><SymbolIdentifier>{symbol}</SymbolIdentifier><Name>{name}</Name>{more}"
    )
}

pub fn unit(name: &str, under: &str, symbol: &str, more: &str) -> String {
    let relation = match under {
        "blue" | "red" => format!("<ForceSideHandle>{under}</ForceSideHandle>"),
        _ => format!(
            "<CommandRelation><CommandingSuperiorHandle>{under}</CommandingSuperiorHandle></CommandRelation>"
        ),
    };
    format!(
        "<Unit>{}<Relations><ForceRelation><ForceRelationData>{relation}</ForceRelationData>\
         </ForceRelation></Relations></Unit>\n",
        common(name, symbol, more)
    )
}

pub fn item(name: &str, under: &str, symbol: &str, more: &str) -> String {
    let owner = match under {
        "blue" | "red" => "ForceOwnerHandle",
        _ => "UnitOwnerHandle",
    };
    format!(
        "<EquipmentItem>{}<Relations><HoldingOrganization><OwnerData><{owner}>{under}</{owner}>\
         </OwnerData></HoldingOrganization></Relations></EquipmentItem>\n",
        common(name, symbol, more)
    )
}

pub fn tank(name: &str, under: &str, more: &str) -> String {
    item(name, under, "S-G-EVAT-------", more)
}

/// Elements from words such as `Latitude=58 Longitude=15`.
pub fn leaves(parts: &str) -> String {
    let leaf = |part: &str| {
        let (name, text) = part.split_once('=').unwrap();
        format!("<{name}>{text}</{name}>")
    };
    parts.split_whitespace().map(leaf).collect()
}

/// A disposition with coordinates of this kind, facing east.
pub fn located(kind: &str, parts: &str) -> String {
    format!(
        "<Disposition><Location><CoordinateChoice>{kind}</CoordinateChoice><CoordinateData><{kind}>{}</{kind}>\
         </CoordinateData></Location><DirectionOfMovement>90</DirectionOfMovement></Disposition>",
        leaves(parts)
    )
}

pub fn at(north_deg: f64, east_deg: f64) -> String {
    located("GDC", &format!("Latitude={north_deg} Longitude={east_deg}"))
}

/// A blue company of a platoon with two tanks and one with none listed, and a red scout.
pub fn company() -> String {
    let units = [
        unit("A Coy", "blue", "S-G-UCA----E---", ""),
        unit("1 Plt", "A Coy", "S-G-UCA----D---", &at(50.0, 11.0)),
        unit("2 Plt", "A Coy", "S-G-UCIZ---D---", &at(50.0, 11.01)),
    ];
    let items = [
        tank("Löwe", "1 Plt", &at(50.0, 11.0)),
        tank("A12", "1 Plt", &at(50.001, 11.0)),
        item("Scout", "red", "S-G-EVAL-------", &at(50.02, 11.0)),
    ];
    msdl(&units, &items)
}
