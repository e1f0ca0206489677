//! What a client sends, and its names and floats as the engine's ids and units.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Number, Value};
use spm_base::convert::{to_angle, to_meters};
use spm_base::order::Names;
use spm_base::words::EVENTS;
use spm_engine::asset::{Declaration, EventKinds, Request, Response, Responses, System};
use spm_engine::{Directive, EntityId, Image, Node, Shell};

use super::coordinates::{CoordinateKind, Coordinates};
use super::numbers::{MAX_SPEED_M_S, entity, speed, ticks, within};
use super::outside::{Creation, Detonation, Signature, pooled, ration};
use super::sight::SightTerms;

const RESPONSES: [(&str, Response); 12] = [
    ("pose", Response::Pose),
    ("waypoint", Response::Waypoint),
    ("lay", Response::Lay),
    ("fire", Response::Fire),
    ("report", Response::Report),
    ("smoke", Response::Smoke),
    ("switch", Response::Switch),
    ("command", Response::Lead),
    ("create", Response::Create),
    ("signature", Response::Signature),
    ("signal", Response::Signal),
    ("call_for_fire", Response::CallForFire),
];

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum AssetMessage {
    Declare(Box<AssetTerms>),
    FullState {},
    Status {},
    Grant {
        t_s: Number,
    },
    Mail {
        to: String,
        /// It is passed on from the line itself.
        #[serde(rename = "body")]
        _body: IgnoredAny,
    },
    Take(NamedSystem),
    Release(NamedSystem),
    Pose {
        entity: String,
        position: Vec<f64>,
        heading_deg: f64,
        #[serde(default)]
        speed_m_s: f64,
    },
    Waypoint {
        entity: String,
        position: Vec<f64>,
        speed_m_s: f64,
    },
    Lay {
        entity: String,
        bearing_deg: f64,
    },
    Fire {
        entity: String,
        #[serde(default)]
        weapon: u8,
        target: Option<String>,
        bearing_deg: Option<f64>,
        elevation_deg: Option<f64>,
    },
    Report {
        entity: String,
        target: String,
    },
    Smoke {
        entity: String,
    },
    Switch {
        entity: String,
        system: String,
        on: bool,
    },
    Command {
        unit: String,
        #[serde(rename = "do")]
        word: String,
        formation: Option<String>,
        position: Option<Vec<f64>>,
        target: Option<String>,
    },
    Signal {
        word: String,
    },
    CallForFire {
        position: Vec<f64>,
        shell: Option<String>,
    },
    Create(Creation),
    Remove {
        entity: String,
    },
    Detonate(Detonation),
    Signature(Signature),
    Sight(SightTerms),
    Order {
        order: String,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedSystem {
    entity: String,
    system: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sensor {
    entity: String,
    #[serde(default)]
    number: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AssetTerms {
    version: u16,
    pub name: Option<String>,
    #[serde(default)]
    pub clock: bool,
    #[serde(default)]
    pub coordinates: CoordinateKind,
    #[serde(default)]
    period_s: f64,
    #[serde(default)]
    periods_s: BTreeMap<String, f64>,
    #[serde(default)]
    smoothing_s: f64,
    sensor: Option<Sensor>,
    events: Option<Vec<String>>,
    #[serde(default)]
    controls: Vec<NamedSystem>,
    responses: Option<Vec<String>>,
    threshold_m: Option<f64>,
    threshold_deg: Option<f64>,
    outside_share: Option<f64>,
}

/// A line's `id`, which any message may have, and the message.
pub fn parse(line: Result<&[u8], String>) -> (Option<Value>, Result<AssetMessage, String>) {
    let read = |line| serde_json::from_slice(line).map_err(|e| format!("not JSON: {e}"));
    match line.and_then(read) {
        Ok(Value::Object(mut keys)) => (
            keys.remove("id"),
            serde_json::from_value(keys.into()).map_err(|error| error.to_string()),
        ),
        other => (None, other.and(Err("a message is a JSON object".into()))),
    }
}

impl AssetTerms {
    /// The declaration, and the requests that complete it.
    pub fn resolve(&self, image: &Image<'_>) -> Result<(Declaration, Vec<Request>), String> {
        let mut it = Declaration::default();
        it.version = self.version;
        it.period_ticks = ticks("period_s", self.period_s, 3600.0)?;
        it.smoothing_ticks = ticks("smoothing_s", self.smoothing_s, 25.0)? as u8;
        if let Some(sensor) = &self.sensor {
            it.sensor = Some((entity(image, &sensor.entity)?, sensor.number));
        }
        if let Some(names) = &self.events {
            let kinds = EVENTS.iter().map(|words| (words.name(), words.kind));
            let add = |set: EventKinds, name: &String| {
                pick("event", name, kinds.clone()).map(|kind| set.with(kind))
            };
            it.events = names.iter().try_fold(EventKinds::NONE, add)?;
        }
        if let Some(names) = &self.responses {
            let add = |set: Responses, name: &String| {
                pick("response", name, RESPONSES.into_iter()).map(|it| set.with(it))
            };
            it.responses = names.iter().try_fold(Responses::NONE, add)?;
        }
        if let Some(length_m) = self.threshold_m {
            it.threshold = to_meters(within("threshold_m", length_m, 0.25, 1000.0)?);
        }
        if let Some(degrees) = self.threshold_deg {
            it.threshold_angle = to_angle(within("threshold_deg", degrees, 0.0, 180.0)?);
        }
        let periods = self.periods_s.iter().map(|(name, &period_s)| {
            let platform = image.platform_named(name);
            Ok(Request::Period {
                platform: platform
                    .ok_or(format!("periods_s: no platform type is called `{name}`"))?,
                ticks: ticks("periods_s", period_s, 3600.0)?,
            })
        });
        let take = |(entity, system)| Request::Take { entity, system };
        let takes = self.controls.iter().map(|it| it.resolve(image).map(take));
        let share = self.outside_share.map(ration);
        Ok((
            it,
            periods
                .chain(takes)
                .chain(share)
                .collect::<Result<_, _>>()?,
        ))
    }
}

impl NamedSystem {
    fn resolve(&self, image: &Image<'_>) -> Result<(EntityId, System), String> {
        let systems = System::ALL.iter().map(|&it| (it.name(), it));
        Ok((
            entity(image, &self.entity)?,
            pick("system", &self.system, systems)?,
        ))
    }
}

impl AssetMessage {
    pub fn resolve(self, node: &Node<'_>, coordinates: &Coordinates) -> Result<Request, String> {
        let image = node.image();
        let id = |name: &str| entity(image, name);
        // North differs from place to place, so a bearing is taken where its platform is.
        let bearing = |name: &str, degrees| {
            let entity = id(name)?;
            let view = node.presented().and_then(|world| world.entity(entity));
            Ok::<_, String>(
                coordinates.heading(view.map(|it| it.position).unwrap_or_default(), degrees),
            )
        };
        Ok(match self {
            Self::Declare(_) | Self::FullState {} => Request::FullState,
            Self::Order { .. } | Self::Status {} | Self::Grant { .. } | Self::Mail { .. } => {
                return Err("that is no request of the engine's".into());
            }
            Self::Take(control) => {
                let (entity, system) = control.resolve(image)?;
                Request::Take { entity, system }
            }
            Self::Release(control) => {
                let (entity, system) = control.resolve(image)?;
                Request::Release { entity, system }
            }
            Self::Pose {
                entity,
                position,
                heading_deg,
                speed_m_s,
            } => {
                let position = coordinates.point(&position)?;
                Request::Pose {
                    entity: id(&entity)?,
                    position,
                    heading: coordinates.heading(position, heading_deg),
                    speed: speed(speed_m_s, -MAX_SPEED_M_S)?,
                }
            }
            Self::Waypoint {
                entity,
                position,
                speed_m_s,
            } => Request::Waypoint {
                entity: id(&entity)?,
                place: coordinates.point(&position)?,
                speed: speed(speed_m_s, 0.0)?,
            },
            Self::Lay {
                entity,
                bearing_deg,
            } => Request::Lay {
                entity: id(&entity)?,
                bearing: bearing(&entity, bearing_deg)?,
            },
            Self::Fire {
                entity,
                weapon,
                target,
                bearing_deg,
                elevation_deg,
            } => match (target, bearing_deg, elevation_deg) {
                (Some(target), None, None) => Request::FireAt {
                    entity: id(&entity)?,
                    weapon,
                    target: id(&target)?,
                },
                (None, Some(bearing_deg), Some(elevation_deg)) => Request::Fire {
                    entity: id(&entity)?,
                    weapon,
                    azimuth: bearing(&entity, bearing_deg)?,
                    elevation: to_angle(within("elevation_deg", elevation_deg, -90.0, 90.0)?),
                },
                _ => return Err("fire: give target, or bearing_deg and elevation_deg".into()),
            },
            Self::Report { entity, target } => Request::Report {
                entity: id(&entity)?,
                target: id(&target)?,
            },
            Self::Smoke { entity } => Request::Smoke {
                entity: id(&entity)?,
            },
            Self::Switch { entity, system, on } => {
                let (entity, system) = NamedSystem { entity, system }.resolve(image)?;
                Request::Switch { entity, system, on }
            }
            Self::Signal { word } => Request::Signal {
                word: Names::of(image).signal(&word)?,
            },
            Self::CallForFire { position, shell } => Request::CallForFire {
                place: coordinates.point(&position)?,
                shell: pick(
                    "shell",
                    shell.as_deref().unwrap_or("he"),
                    Shell::NAMED.into_iter(),
                )?,
            },
            Self::Create(creation) => creation.resolve(image, coordinates)?,
            Self::Remove { entity } => Request::Remove {
                entity: pooled(image, &entity)?,
            },
            Self::Detonate(round) => round.resolve(image, coordinates)?,
            Self::Signature(signature) => signature.resolve(image)?,
            Self::Sight(terms) => terms.resolve(node, coordinates)?,
            Self::Command {
                unit,
                word,
                formation,
                position,
                target,
            } => {
                let named = formation.iter().chain(&target).map(String::as_str);
                let directive = match (word.as_str(), position) {
                    ("move", Some(position)) => Directive::Move(coordinates.point(&position)?),
                    ("move", None) => return Err("move: give position".into()),
                    (_, Some(_)) => return Err(format!("{word}: it takes no position")),
                    _ => Names::of(image).directive(&word, &named.collect::<Vec<_>>())?,
                };
                let unit =
                    (image.unit_named(&unit)).ok_or(format!("no unit is called `{unit}`"))?;
                Request::Lead { unit, directive }
            }
        })
    }
}

fn pick<T>(
    what: &str,
    name: &str,
    mut all: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Result<T, String> {
    let names: Vec<_> = all.clone().map(|(name, _)| name).collect();
    let found = all.find_map(|(it, value)| (it == name).then_some(value));
    found.ok_or_else(|| format!("`{name}` is no {what}: choose from {}", names.join(", ")))
}
