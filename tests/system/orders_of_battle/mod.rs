//! `spm import` and `spm export --what msdl`.

mod c2sim;
mod command;
mod export;
mod files;
mod forces;
mod properties;
mod reading;
mod size;

use std::path::Path;

use spm_base::places;
use spm_compiler::import::{Imported, Note, Options, PlatformTable, import};
use spm_geo::{Place, Plane};

/// An import, with its scenario parsed.
struct Scenario {
    imported: Imported,
    top: toml::Table,
}

fn attempt(bytes: &[u8], options: &Options) -> Result<Scenario, String> {
    let table = PlatformTable::bundled().unwrap();
    let imported = import(Path::new("f.xml"), bytes, &table, options, None);
    let imported = imported.map_err(|it| it.to_string())?;
    let compiled = spm_compiler::from_text("s", &imported.text, &Default::default()).unwrap();
    assert_eq!(compiled.warnings, [""; 0], "{}", imported.text);
    let top = imported.text.parse().unwrap();
    Ok(Scenario { imported, top })
}

#[track_caller]
fn assert_refused(file: &str, words: &str) {
    let cause = attempt(file.as_bytes(), &Options::default()).err().unwrap();
    assert!(cause.contains(words), "no `{words}` in {cause}");
}

#[track_caller]
fn assert_noted(notes: &[Note], what: &str, name: &str) {
    let is_it = |it: &Note| it.what.contains(what) && it.names.iter().any(|it| it == name);
    assert!(notes.iter().any(is_it), "{notes:?}");
}

fn apart_m(a: Place, b: Place) -> f64 {
    let [east_m, north_m] = Plane::new(a).to_local(b);
    east_m.hypot(north_m)
}

impl Scenario {
    #[track_caller]
    fn of(file: &str) -> Self {
        Self::with(file, &Options::default())
    }

    #[track_caller]
    fn with(file: &str, options: &Options) -> Self {
        attempt(file.as_bytes(), options).unwrap()
    }

    fn units(&self) -> &[toml::Value] {
        self.top["unit"].as_array().unwrap()
    }

    /// One key of every unit.
    fn each(&self, key: &str) -> Vec<&str> {
        Vec::from_iter(self.units().iter().map(|it| it[key].as_str().unwrap()))
    }

    #[track_caller]
    fn unit(&self, name: &str) -> &toml::Value {
        let found = self.each("name").iter().position(|it| *it == name);
        &self.units()[found.unwrap_or_else(|| panic!("no {name} in {}", self.imported.text))]
    }

    #[track_caller]
    fn text(&self, name: &str, key: &str) -> &str {
        self.unit(name)[key].as_str().unwrap()
    }

    #[track_caller]
    fn count(&self, name: &str) -> i64 {
        self.unit(name)
            .get("count")
            .map_or(1, |it| it.as_integer().unwrap())
    }

    #[track_caller]
    fn assert_at(&self, name: &str, place: &str, within_m: f64) {
        let at = self.text(name, "at");
        let off_m = apart_m(places::parse(at).unwrap(), places::parse(place).unwrap());
        assert!(
            off_m <= within_m,
            "{name} is at {at}, {off_m} m from {place}"
        );
    }
}
