//! A lone node in virtual time, for assets to attach to.

use spm_base::convert::{to_angle, to_vec2};
use spm_base::owned::OwnedAsset;
use spm_compiler::Overrides;
use spm_engine::asset::{Declaration, Declined, Pose, Request, Stimulus, System};
use spm_engine::{
    Config, Dispatch, EntityId, Event, Instant, Key, Node, Sample, Speed, StationId, Vec2,
};

use crate::rig::{open, start};

pub struct Bench {
    pub node: Node<'static>,
    pub now: Instant,
    pub confirmed: Vec<Event>,
}

impl Bench {
    pub fn new(scenario: &str) -> Self {
        let image = open(
            spm_compiler::from_text("test", scenario, &Overrides::default())
                .unwrap()
                .bytes,
        );
        let memory = Box::leak(Box::new_uninit_slice(Node::memory_needed(image)));
        let config = Config::new(Some(StationId(0)), Key::new([1; _]), 1);
        let mut node = Node::new(image, config, memory).unwrap();
        node.handle_time(Instant(0), 500_000);
        node.handle_start(start(image, 1)).unwrap();
        let (now, confirmed) = (Instant(0), Vec::new());
        let mut bench = Self {
            node,
            now,
            confirmed,
        };
        bench.run(10);
        bench
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now.0 += 100_000;
            let (node, now) = (&mut self.node, self.now);
            node.handle_time(now, now.0 + 500_000);
            node.handle_sample(now, Sample::at(Vec2::ZERO));
            while node.poll_persist().is_some() {}
            node.handle_persisted();
            node.poll_transmit(now, &mut [0; _]);
            while node.work(now).is_some() {}
            while let Some(dispatch) = node.poll_dispatch() {
                if let Dispatch::Confirmed(event) = dispatch {
                    self.confirmed.push(event);
                }
            }
        }
    }

    pub fn attach(&mut self, change: impl FnOnce(&mut Declaration)) -> OwnedAsset {
        let mut declaration = Declaration::default();
        change(&mut declaration);
        OwnedAsset::attach(&mut self.node, declaration).unwrap()
    }

    pub fn ask(&mut self, asset: &mut OwnedAsset, request: Request) -> Result<(), Declined> {
        asset.handle(&mut self.node, self.now, request)
    }

    pub fn holding(&mut self, entity: EntityId, system: System) -> OwnedAsset {
        let mut asset = self.attach(|_| {});
        self.ask(&mut asset, Request::Take { entity, system })
            .unwrap();
        asset
    }

    pub fn put(
        &mut self,
        asset: &mut OwnedAsset,
        entity: EntityId,
        at: [f64; 2],
        heading_deg: f64,
        speed_m_s: i32,
    ) {
        let (position, heading, speed) = (
            to_vec2(at),
            to_angle(heading_deg),
            Speed::from_int(speed_m_s),
        );
        self.ask(
            asset,
            Request::Pose {
                entity,
                position,
                heading,
                speed,
            },
        )
        .unwrap();
    }

    pub fn drain(&mut self, asset: &mut OwnedAsset) -> Vec<Stimulus> {
        std::iter::from_fn(|| asset.poll(&mut self.node, self.now)).collect()
    }

    pub fn poses(&mut self, asset: &mut OwnedAsset, of: EntityId) -> Vec<Pose> {
        let pose = |stimulus| match stimulus {
            Stimulus::Pose { entity, pose, .. } if entity == of => Some(pose),
            _ => None,
        };
        self.drain(asset).into_iter().filter_map(pose).collect()
    }

    pub fn pose(&self, id: EntityId) -> Pose {
        self.node.presented().unwrap().pose(id).unwrap()
    }
}
