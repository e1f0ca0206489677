//! The `[areas]` table: named circles and polygons.

use spm_base::units::{LENGTH, point};
use spm_engine::image::Section;
use spm_engine::model::AreaId;

use super::document::Value;
use super::features::{Features, has_key};
use super::routes::{Point, read_point};
use super::writer::{Writer, point_bytes};

/// Testing a point costs time for each corner, on every vehicle's computer.
pub const MAX_CORNERS: usize = 64;

/// The outline of an area.
#[derive(Clone)]
pub enum Shape {
    Circle { at: Point, radius_m: f64 },
    Polygon(Vec<Point>),
}

impl Shape {
    fn read(value: &Value) -> Option<Self> {
        let table = value.table(&["at", "radius", "corners"])?;
        let Some(corners) = table.get("corners") else {
            let radius_m = table.quantity("radius", &LENGTH, 1.0..=500_000.0);
            let at = read_point(table.need("at")?)?;
            return Some(Self::Circle { at, radius_m });
        };
        if let Some(extra) = table.get("at").or(table.get("radius")) {
            return extra.fail("an area has either `corners`, or `at` and `radius`");
        }
        corners.require(
            (3..=MAX_CORNERS).contains(&corners.items().len()),
            format!("expected a list of 3 to {MAX_CORNERS} points"),
        )?;
        let points: Vec<_> = corners.items().iter().map(read_point).collect();
        points.into_iter().collect::<Option<_>>().map(Self::Polygon)
    }

    fn of_feature(reference: &Value, features: &Features) -> Option<Self> {
        let corners = features.corners(reference)?;
        let count = corners.len();
        let cause = format!("an area has 3 to {MAX_CORNERS} corners, and this feature has {count}");
        reference.require((3..=MAX_CORNERS).contains(&count), cause)?;
        let is_near = corners
            .as_flattened()
            .iter()
            .all(|part_m| part_m.abs() <= 500_000.0);
        reference.require(
            is_near,
            "this feature reaches more than 500 km from the origin",
        )?;
        Some(Self::Polygon(corners))
    }

    pub fn centre(&self) -> Point {
        match self {
            Self::Circle { at, .. } => *at,
            Self::Polygon(corners) => [0, 1].map(|axis| {
                corners.iter().map(|corner| corner[axis]).sum::<f64>() / corners.len() as f64
            }),
        }
    }

    /// The south-west and north-east corners of the box round it.
    pub fn bounds(&self) -> [Point; 2] {
        match self {
            Self::Circle { at, radius_m } => bounds(&[*at], *radius_m),
            Self::Polygon(corners) => bounds(corners, 0.0),
        }
    }

    pub fn contains(&self, [east, north]: Point) -> bool {
        match self {
            Self::Circle { at, radius_m } => libm::hypot(east - at[0], north - at[1]) <= *radius_m,
            Self::Polygon(corners) => {
                let edges = corners.iter().zip(corners.iter().cycle().skip(1));
                let crossed = edges.filter(|(a, b)| {
                    (a[1] > north) != (b[1] > north)
                        && east < a[0] + (north - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
                });
                crossed.count() % 2 == 1
            }
        }
    }

    fn bytes(&self) -> Vec<u8> {
        let outline = match self {
            Self::Circle { radius_m, .. } => &[[*radius_m, 0.0]],
            Self::Polygon(corners) => &corners[..],
        };
        let points = [self.centre()].into_iter().chain(outline.iter().copied());
        point_bytes(&points.map(point).collect::<Vec<_>>())
    }
}

/// The south-west and north-east corners of a box that clears the points by `margin_m`.
pub fn bounds(points: &[Point], margin_m: f64) -> [Point; 2] {
    let parts = |axis: usize| points.iter().map(move |at| at[axis]);
    [
        [0, 1].map(|axis| parts(axis).fold(f64::INFINITY, f64::min) - margin_m),
        [0, 1].map(|axis| parts(axis).fold(f64::NEG_INFINITY, f64::max) + margin_m),
    ]
}

/// The scenario's named areas.
#[derive(Default)]
pub struct Areas {
    names: Vec<String>,
    /// `None` for an area that is wrong, so that its users raise no second problem.
    shapes: Vec<Option<Shape>>,
}

impl Areas {
    pub fn read(table: Option<&Value>, features: &Features) -> Self {
        let mut areas = Self::default();
        for (name, shape) in table.and_then(Value::entries).unwrap_or_default() {
            let has_room = areas.names.len() < usize::from(u16::MAX);
            name.require(has_room, "the scenario has more than 65,535 areas");
            areas.names.push(name.name().unwrap_or_default().to_owned());
            areas.shapes.push(if has_key(shape, &["feature"]) {
                Shape::of_feature(shape, features)
            } else {
                Shape::read(shape)
            });
        }
        areas
    }

    /// Adds one that the scenario does not name itself.
    pub fn add(&mut self, name: &str, shape: Shape) -> AreaId {
        self.names.push(name.to_owned());
        self.shapes.push(Some(shape));
        AreaId((self.names.len() - 1) as u16)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The name and the middle of each.
    pub fn centres(&self) -> Vec<(String, Point)> {
        let centres = self
            .shapes
            .iter()
            .map(|it| it.as_ref().map_or([0.0; 2], Shape::centre));
        self.names.iter().cloned().zip(centres).collect()
    }

    /// The area that `name` names.
    pub fn id(&self, name: &Value) -> Option<AreaId> {
        let text = name.text()?;
        match self.names.iter().position(|known| known == text) {
            Some(index) => Some(AreaId(index as u16)),
            None => name.unknown("area", self.names.iter().map(String::as_str)),
        }
    }

    /// The outline of an area that is named or written out.
    pub fn shape(&self, value: &Value) -> Option<Shape> {
        match value.as_text() {
            Some(_) => self.shapes[self.id(value)?.index()].clone(),
            None => Shape::read(value),
        }
    }

    pub fn write(&self, writer: &mut Writer) {
        let shapes = self.shapes.iter().flatten();
        writer.blobs(Section::Areas, shapes.map(Shape::bytes));
        writer.blobs(Section::AreaNames, self.names.iter());
    }
}
