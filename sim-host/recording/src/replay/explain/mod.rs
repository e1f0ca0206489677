//! Why a computer-generated platform did what it did: one of its thoughts, as it was thought.

mod account;
mod text;

use std::time::Duration;

use miette::{Result, bail, miette};
use spm_base::convert::seconds;
use spm_base::owned::memory;
use spm_base::spelling::suggest;
use spm_base::units::ticks;
use spm_engine::memory::Arena;
use spm_engine::node::Playback;
use spm_engine::world::Witness;
use spm_engine::{EntityId, Image, Tick};

use super::ExecutableRecording;
pub use account::Explanation;

impl ExecutableRecording<'_> {
    /// Executes the recording up to `at`, and gives the entity's last thought.
    pub fn explain(&self, name: &str, at: Duration) -> Result<Explanation> {
        let (image, at) = (self.image.get(), Tick(ticks(at.as_secs_f64())));
        let entity = thinker_named(image, name)?;
        let (mut thought, mut verdicts) = (None, vec![None; image.behaviours().options.len()]);
        let mut block = memory(Playback::memory_needed(image));
        let mut playback = Playback::new(image, &Arena::new(&mut block))
            .expect("the memory is as large as the playback asked for");
        self.begin(&mut playback);
        playback.world_mut().call_witness(Witness {
            entity,
            thought: &mut thought,
            verdicts: &mut verdicts,
        });
        self.play_to(&mut playback, at)?;
        let state = match playback.world().entity(entity) {
            None => "absent",
            Some(view) if view.is_destroyed() => "destroyed",
            Some(view) if !view.is_silent && image.stand_in(entity).is_some() => "crewed",
            Some(_) => "active",
        };
        // A platform that thinks no more has lost the state that its last thought left.
        let kept = (state == "active").then(|| playback.world().extension_state(entity).to_vec());
        let Some(thought) = thought else {
            bail!(
                help =
                    "A platform thinks once a second while it is in the battle. Try a later time.",
                "the recording has no thought of {name} up to {:.1} s, when it is {state}",
                seconds(at)
            );
        };
        Explanation::of(
            image,
            entity,
            (at, state),
            &thought,
            &verdicts,
            kept.as_deref(),
        )
    }

    fn play_to(&self, playback: &mut Playback<'_>, at: Tick) -> Result<()> {
        let name = self.recording.name();
        for step in self.recording.steps() {
            let before = playback.world().tick();
            if before >= at {
                break;
            }
            let broken = |cause| miette!("seal {} of {name} cannot be used: {cause}", step.seal());
            step.load(playback).map_err(broken)?;
            let after = playback.world().tick();
            // The thought that is wanted may be up to a second old.
            if after > before && after + ticks(1.0) > at {
                bail!(
                    help = "Its node joined from a checkpoint. Use another node's recording.",
                    "{name} has no history from {:.1} s to {:.1} s",
                    seconds(before),
                    seconds(after + ticks(1.0))
                );
            }
            while playback.is_busy() && playback.world().tick() < at {
                playback.step(&mut |_| {});
            }
        }
        let reached = playback.world().tick();
        if reached < at {
            bail!(
                "{name} ends at {:.1} s, before {:.1} s",
                seconds(reached),
                seconds(at)
            );
        }
        Ok(())
    }
}

fn thinker_named(image: &Image<'_>, name: &str) -> Result<EntityId> {
    let thinks = |&id: &EntityId| {
        image.stand_in(id).is_some() || image.entity(id).is_some_and(|spec| spec.unit.is_some())
    };
    let thinkers = image.entity_ids().filter(thinks);
    match image.entity_named(name) {
        Some(id) if image.is_outside(id) => {
            bail!(
                "{name} is of an outside pool: it does only what the program that creates it says"
            )
        }
        Some(id) if thinks(&id) => Ok(id),
        Some(_) => bail!("{name} is a live vehicle: its crew does the thinking"),
        None => bail!(
            help = suggest(name, thinkers.map(|id| image.entity_name(id))),
            "{} has no entity called `{name}`",
            image.name()
        ),
    }
}
