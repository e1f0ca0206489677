//! Ground from users' files: elevation tiles, GeoJSON and OpenStreetMap.

mod archives;
mod bayreuth;
mod cases;
mod crossings;
mod drawing;
mod features;
mod heights;
mod osm;
mod roads;
mod samples;
mod tiles;

use std::cell::Cell;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::Index;

use crate::property::seeded;
use spm_base::convert::{from_meters, plane_of, to_vec2};
use spm_compiler::elevation::{self, HeightGrid, Wanted};
use spm_compiler::{Compiled, Overrides};
use spm_engine::image::Image;
use spm_geo::Place;
use tempfile::TempDir;

struct Site(TempDir);

impl Site {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        path
    }

    /// A file that takes no room on the disk.
    fn write_zeros(&self, name: &str, length: u64) {
        let file = std::fs::File::create(self.0.path().join(name)).unwrap();
        file.set_len(length).unwrap();
    }

    /// A map 2 km across. `terrain` is the rest of its `[terrain]` table, and any tables after it.
    fn compile(&self, origin: &str, terrain: &str) -> miette::Result<Compiled> {
        let origin = if origin.is_empty() {
            String::new()
        } else {
            format!("origin = '{origin}'")
        };
        let text = format!(
            "duration = '1m'\n{origin}\n[[live]]\nnames = ['A']\nplatform = 'tank'\n\
             route = [[-900, -900], [-900, -800]]\n[terrain]\nsize = '2 km'\n{terrain}"
        );
        spm_compiler::load(
            self.write("site.toml", text).to_str().unwrap(),
            &Overrides::default(),
        )
    }

    #[track_caller]
    fn assert_refused(&self, origin: &str, terrain: &str, words: &[&str]) {
        let Err(error) = self.compile(origin, terrain) else {
            panic!("{terrain} was accepted");
        };
        let help = error.help().map(|help| help.to_string());
        let told = format!("{error} {}", help.unwrap_or_default());
        for word in words {
            assert!(told.contains(word), "no `{word}` in {told}");
        }
    }
}

fn height_m(image: &Image<'_>, latitude_deg: f64, longitude_deg: f64) -> f64 {
    let at = plane_of(image).to_local(Place::new(latitude_deg, longitude_deg).unwrap());
    from_meters(image.ground_height(to_vec2(at)))
}

fn case(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/forces/real_ground/cases");
    folder.join(name)
}

fn grid_of(path: &Path, wanted: Wanted<'_>) -> HeightGrid {
    let mut grids = Vec::new();
    elevation::read(path, wanted, &mut |grid| grids.push(grid)).unwrap();
    grids.remove(0)
}

/// Changes a few bytes of a file, many times over. Some must still compile, and some be refused.
fn assert_survives_damage(origin: &str, key: &str, name: &str, sound: &[u8]) {
    const CASES: u32 = 200;
    let (site, accepted) = (Site::new(), Cell::new(0));
    let byte = prop_oneof![any::<u8>(), b'0'..=b'9', Just(0), Just(0xff)];
    let edits = proptest::collection::vec((any::<Index>(), byte), 1..4);
    seeded(CASES, edits, |edits| {
        let mut bytes = sound.to_vec();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        site.write(name, bytes);
        let compiled = site.compile(origin, &format!("{key} = '{name}'"));
        accepted.set(accepted.get() + u32::from(compiled.is_ok()));
    });
    assert!((5..CASES).contains(&accepted.get()), "{name}: {accepted:?}");
}
