//! Computer profiles: the memory that a vehicle computer has, and what its firmware takes of it.

use std::path::Path;

use miette::{Result, miette};
use spm_base::units::MEMORY;
use spm_scenarios::Kind;

use super::document::Value;
use super::sources::{Library, Sources};

const KEYS: &[&str] = &[
    "ram",
    "code_flash",
    "image_flash",
    "firmware_code",
    "firmware_ram",
    "stack",
];

/// A vehicle computer. Sizes are in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComputerProfile {
    /// The name or the file by which it was asked for.
    pub name: String,
    /// The RAM that the firmware may use.
    pub ram: u64,
    /// The flash for the firmware.
    pub code_flash: u64,
    /// The flash for the image.
    pub image_flash: u64,
    /// The firmware's code and constants.
    pub firmware_code: u64,
    /// The firmware's RAM, apart from its stack and from what the image decides.
    pub firmware_ram: u64,
    /// The firmware's stack.
    pub stack: u64,
}

impl ComputerProfile {
    /// The profile that is used when none is named, and whose firmware the others inherit.
    pub const DEFAULT: &str = "cortex-m4";

    /// The bundled profile of this name, or the one in this `.toml` file.
    pub fn load(name: &str) -> Result<Self> {
        let base = (name != Self::DEFAULT).then(|| Self::load(Self::DEFAULT));
        let base = base.transpose()?;
        let mut library = Library::new(Sources::new(name, ""), None);
        let value = library.open(Kind::Computer, name, Path::new(""));
        let value = value.map_err(|missing| match missing.help {
            Some(help) => miette!(
                help = format!("{help} A file's name must end in .toml."),
                "{}",
                missing.cause
            ),
            None => miette!("{}", missing.cause),
        })?;
        let profile = value.and_then(|value| Self::read(name, &value, base.as_ref()));
        library.problems.check()?;
        profile.ok_or_else(|| miette!("{name} is not a computer profile"))
    }

    fn read(name: &str, value: &Value, base: Option<&Self>) -> Option<Self> {
        let table = value.table(KEYS)?;
        let size = |key, default: Option<u64>| match (table.get(key), default) {
            (None, Some(bytes)) => bytes,
            _ => table.quantity(key, &MEMORY, 0.0..=2f64.powi(40)) as u64,
        };
        Some(Self {
            name: name.to_owned(),
            ram: size("ram", None),
            code_flash: size("code_flash", None),
            image_flash: size("image_flash", None),
            firmware_code: size("firmware_code", base.map(|it| it.firmware_code)),
            firmware_ram: size("firmware_ram", base.map(|it| it.firmware_ram)),
            stack: size("stack", base.map(|it| it.stack)),
        })
    }
}
