//! An order of battle as its file lists it, whatever the format. References are not yet followed.

use spm_engine::image::Formation;
use spm_geo::Place;

use super::symbol::{Echelon, Symbol};

/// All that is taken from the file. Text that the file does not give is empty.
#[derive(Default)]
pub struct Listing {
    pub title: String,
    pub description: String,
    pub marking: String,
    /// The middle of its area of interest.
    pub middle: Option<Place>,
    pub forces: Vec<Force>,
    pub entries: Vec<Entry>,
}

/// One of the file's sides, or a part of one.
#[derive(Default)]
pub struct Force {
    pub id: String,
    pub name: String,
    /// The force that it is a part of.
    pub allegiance: String,
    /// Other forces, each with its hostility code in capitals, such as `HO`.
    pub relations: Vec<(String, String)>,
}

/// A unit, or an item of equipment.
#[derive(Default)]
pub struct Entry {
    pub id: String,
    pub name: String,
    pub is_unit: bool,
    /// The force that it names as its own.
    pub force: String,
    /// The units or forces that it is under. The first that the file has counts.
    pub superiors: Vec<String>,
    pub subordinates: Vec<String>,
    pub codes: Codes,
    pub echelon: Option<Echelon>,
    pub place: Option<Place>,
    /// Another entry, and how far east and north of that one it is.
    pub beside: Option<(String, [f64; 2])>,
    pub bearing_deg: Option<f64>,
    pub formation: Option<Formation>,
    pub spacing_m: Option<f64>,
    /// How many items of equipment it stands for, if it says.
    pub quantity: Option<usize>,
    pub is_destroyed: bool,
    /// The equipment that a unit only counts.
    pub holdings: Vec<(Codes, usize)>,
}

/// All that tells what kind of thing something is.
#[derive(Default)]
pub struct Codes {
    pub symbol: Symbol,
    pub dis_type: Option<[u16; 7]>,
    /// Such as `M1A1`.
    pub type_name: String,
}

impl Codes {
    /// The codes as the file has them, for the reader of the scenario.
    pub fn describe(&self) -> String {
        let dis_type = self.dis_type.map(|parts| parts.map(|it| it.to_string()));
        let parts = [
            self.type_name.clone(),
            self.symbol.to_string(),
            dis_type.map_or(String::new(), |it| format!("DIS {}", it.join("."))),
        ];
        Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(", ")
    }
}

/// An id in one spelling: programs differ in the case of a UUID, and some put it in braces.
pub fn id(text: &str) -> String {
    text.trim_matches(['{', '}']).to_lowercase()
}

/// A DIS type from the text of its parts. Programs write zeros for a type that they do not know.
pub fn dis_type<'t>(parts: impl IntoIterator<Item = &'t str>) -> Option<[u16; 7]> {
    let mut numbers = [0; 7];
    for (number, part) in numbers.iter_mut().zip(parts) {
        *number = part.trim().parse().unwrap_or(0);
    }
    (numbers != [0; 7]).then_some(numbers)
}
