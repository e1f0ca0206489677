//! Writes the presented world as a frame.
//!
//! Every frame has the names and the latest dispatches again. Copying them costs microseconds, and
//! a reader then needs no handshake, and no frame but the newest.

use std::collections::VecDeque;
use std::slice;
use std::time::SystemTime;

use spm_base::stations::node_name;
use spm_c::{SpmDispatch, SpmPlace, SpmSight, SPM_NO_ID};
use spm_engine::sight::Gaze;
use spm_engine::{Dispatch, EntityId, Image, Instant, Node, StationId, World};

use crate::layout::*;
use crate::raw::{self, bytes_of, room_for, Frames, Plain};
use crate::services::MAX_READERS;

/// A frame has this many of the latest dispatches, and one more for each entity.
const BASE_DISPATCHES: usize = 256;
/// Its pictures together have at most this many parts, and two more for each entity.
const BASE_PARTS: usize = 1024;

/// A frame is its header, `names`, `entities`, `dispatches`, `parts` and `pictures`, in that order.
pub struct Writer {
    header: SpmShmFrame,
    names: Vec<u8>,
    entities: Vec<SpmShmEntity>,
    dispatches: VecDeque<SpmDispatch>,
    parts: Vec<SpmSight>,
    pictures: Vec<SpmShmPicture>,
}

impl Writer {
    pub fn new(image: &Image<'_>, station: StationId, instance: u64) -> Self {
        let mut names = Vec::new();
        let mut add_name = |name: &str| {
            let at = size_of::<SpmShmFrame>() + names.len();
            names.extend(name.bytes().chain([0]));
            at as u32
        };
        let describe = |id| {
            let (platform, platform_name) = image.platform_type(id).unwrap_or_default();
            SpmShmEntity {
                name_at: add_name(image.entity_name(id)),
                platform_name_at: add_name(platform_name),
                platform,
                ..SpmShmEntity::default()
            }
        };
        let entities = image.entity_ids().map(describe).collect();
        let [latitude_ndeg, longitude_ndeg] = image.origin();
        let header = SpmShmFrame {
            version: SPM_SHM_VERSION,
            run: 0,
            instance,
            number: 0,
            dispatch_total: 0,
            unix_ns: 0,
            origin: SpmPlace {
                latitude_ndeg,
                longitude_ndeg,
            },
            entities: SpmShmTable::default(),
            dispatches: SpmShmTable::default(),
            pictures: SpmShmTable::default(),
            scenario_at: add_name(image.name()),
            node_at: add_name(node_name(image, station)),
            tick: 0,
            vehicle: image.vehicle_of(station).map_or(SPM_NO_ID, |it| it.0),
            has_world: false,
            is_stopped: false,
            reserved: [0; 8],
        };
        Self {
            header,
            names,
            entities,
            dispatches: VecDeque::new(),
            parts: Vec::new(),
            pictures: Vec::new(),
        }
    }

    fn max_dispatches(&self) -> usize {
        BASE_DISPATCHES + self.entities.len()
    }

    fn max_parts(&self) -> usize {
        BASE_PARTS + 2 * self.entities.len()
    }

    /// The system gives memory only to the pages of this that are written.
    pub fn max_bytes(&self) -> usize {
        let pieces = [
            size_of::<SpmShmFrame>(),
            self.names.len(),
            size_of_val(&self.entities[..]),
            size_of::<SpmDispatch>() * self.max_dispatches(),
            size_of::<SpmSight>() * self.max_parts(),
            size_of::<SpmShmPicture>() * MAX_READERS,
        ];
        pieces.into_iter().map(room_for).sum()
    }

    pub fn keep(&mut self, dispatch: Dispatch) {
        if self.dispatches.len() == self.max_dispatches() {
            self.dispatches.pop_front();
        }
        self.dispatches.push_back(dispatch.into());
        self.header.dispatch_total += 1;
    }

    /// A frame that cannot be sent still has its number, so readers count it as missed.
    pub fn send(
        &mut self,
        frames: &Frames,
        node: &Node<'_>,
        now: Instant,
        gazes: impl Iterator<Item = (u64, Gaze)>,
    ) {
        let (header, world) = (&mut self.header, node.presented());
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        header.unix_ns = since_1970.as_nanos() as u64;
        header.run = node.status(now).start.map_or(0, |it| it.run.0);
        header.tick = world.map_or(0, |it| it.tick().0);
        header.has_world = world.is_some();
        header.is_stopped = node.is_stopped();
        for (id, row) in node.image().entity_ids().zip(&mut self.entities) {
            update(row, world, id);
        }

        let mut end = size_of::<SpmShmFrame>() + room_for(self.names.len());
        header.entities = place(&self.entities, &mut end);
        header.dispatches = place(self.dispatches.make_contiguous(), &mut end);
        self.draw_pictures(node, gazes, end);
        place(&self.parts, &mut end);
        self.header.pictures = place(&self.pictures, &mut end);

        let pieces = [
            bytes_of(slice::from_ref(&self.header)),
            bytes_of(&self.names),
            bytes_of(&self.entities),
            bytes_of(self.dispatches.make_contiguous()),
            bytes_of(&self.parts),
            bytes_of(&self.pictures),
        ];
        raw::send_frame(frames, &pieces);
        self.header.number += 1;
    }

    fn draw_pictures(
        &mut self,
        node: &Node<'_>,
        gazes: impl Iterator<Item = (u64, Gaze)>,
        parts_at: usize,
    ) {
        self.parts.clear();
        self.pictures.clear();
        for (tag, gaze) in gazes.take(MAX_READERS) {
            let Some(picture) = node.sight(gaze) else {
                continue;
            };
            let (first, room) = (self.parts.len(), self.max_parts() - self.parts.len());
            let mut parts = picture.parts().map(|part| SpmSight {
                tick: picture.tick().0,
                ..part.into()
            });
            self.parts.extend(parts.by_ref().take(room));
            self.pictures.push(SpmShmPicture {
                tag,
                parts: SpmShmTable {
                    at: (parts_at + first * size_of::<SpmSight>()) as u32,
                    count: (self.parts.len() - first) as u32,
                },
                parts_left_out: parts.count() as u32,
                reserved: [0; 3],
            });
        }
    }
}

/// The table that `rows` make at `end`, which moves on past them.
fn place<T: Plain>(rows: &[T], end: &mut usize) -> SpmShmTable {
    let at = *end as u32;
    *end += room_for(size_of_val(rows));
    let count = rows.len() as u32;
    SpmShmTable { at, count }
}

fn update(row: &mut SpmShmEntity, world: Option<&World<'_>>, id: EntityId) {
    let view = world.and_then(|it| it.entity(id));
    let carrier = view.and_then(|it| it.carrier);
    let pose = (world.filter(|_| carrier.is_none())).and_then(|it| it.pose(id));
    row.presence = match (carrier, pose) {
        (Some(_), _) => SPM_SHM_MOUNTED,
        (None, Some(_)) => SPM_SHM_PRESENT,
        (None, None) => SPM_SHM_ABSENT,
    };
    row.pose = pose.map(Into::into).unwrap_or_default();
    row.state = view.map(Into::into).unwrap_or_default();
    row.carrier = carrier.map_or(SPM_NO_ID, |it| it.0);
}
