//! The items of release 0.1.0 that `spm-edge` now defines, used by their paths in this crate.
//!
//! `cargo-semver-checks` does not look into other crates, so `tests/api` leaves these to this file.

use std::error::Error;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use serde::Serialize;
use serde::de::DeserializeOwned;
use spm_engine::{Angle, Tick};
use spm_firmware::provision::{Provision, ProvisionError, REGION_BYTES, Settings};
use spm_firmware::sensors::{Boresight, Mount, Tilt};

const fn is_plain<T: Copy + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
const fn is_value<T: Debug + Eq + Default>() {}
const fn is_serialised<T: Serialize + DeserializeOwned>() {}
const fn is_error<T: Error + Eq>() {}

const _: () = {
    is_plain::<(
        Provision<'_>,
        ProvisionError,
        Settings,
        Boresight,
        Mount,
        Tilt,
    )>();
    is_value::<(Settings, Boresight, Mount, Tilt)>();
    is_serialised::<(Boresight, Mount, Tilt)>();
    is_error::<ProvisionError>();
};

fn _fields(provision: Provision<'_>) {
    let (_, _, it): (&[u8], &str, Settings) = (provision.image, provision.name, provision.settings);
    let _: [Option<u32>; 3] = [it.radio_baud, it.gnss_baud, it.asset_baud];
    let _: ([Option<u32>; 2], Option<Tick>) = ([it.start_after_s, it.seed], it.end);
    let _: ([bool; 2], Boresight) = ([it.streams, it.modem_keys_itself], it.boresight);
}

#[test]
fn provision_is_read_by_its_old_path() {
    use ProvisionError::{Damaged, Erased, Foreign, TooNew, UnknownName};
    let errors = [Erased, Foreign, Damaged, TooNew(2u8), UnknownName];
    let region = vec![0xff; REGION_BYTES];
    assert_eq!(region.len(), 1 << 20);
    assert_eq!(Provision::read(&region).err(), Some(errors[0]));
}

#[test]
fn boresight_is_made_and_serialised_as_it_was() {
    let [heading, pitch, roll, zero] = [1, 2, 3, 4].map(Angle::from_bits);
    let mount = |is_reversed| Mount { zero, is_reversed };
    let mut it = Boresight::default();
    (it.heading, it.hull) = (heading, Tilt { pitch, roll });
    (it.turret, it.gun) = (mount(true), mount(false));
    let mut buffer = [0; 16];
    let bytes = postcard::to_slice(&it, &mut buffer).unwrap();
    assert_eq!(bytes, [1, 2, 3, 4, 1, 4, 0]);
    assert_eq!(Tilt::from_up(0i32, 0i32, 1000i32), Tilt::default());
}
