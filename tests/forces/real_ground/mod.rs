//! Ground from users' files: elevation tiles and GeoJSON.

mod features;
mod heights;
mod samples;
mod tiles;

use std::path::PathBuf;

use spm_base::convert::{from_meters, plane_of, to_vec2};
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
