use spm_edge::loading::{Claim, Loader, PIECE_BYTES};
use spm_edge::port::Load;
use spm_engine::{StationId, Tick};

use super::*;
use crate::store::tests::Chip;

const IMAGE: &[u8] = include_bytes!("../../../../engine/src/self_test/image.bin");
const KEY: [u8; 16] = [7; 16];
const SECTOR_BYTES: usize = 8192;
type Flash = Chip<32, SECTOR_BYTES>;

fn name() -> String {
    let mut tables = vec![MaybeUninit::uninit(); Image::memory_needed(IMAGE).unwrap()];
    Image::open(IMAGE, &mut tables)
        .unwrap()
        .station_name(StationId(0))
        .into()
}

/// As a probe leaves it, with an image that no node could open.
fn flashed(image: &[u8]) -> Flash {
    let (mut flash, mut region, mut settings) = (
        Flash::new(REGION_BYTES / SECTOR_BYTES),
        Vec::new(),
        Settings::default(),
    );
    (settings.gnss_baud, settings.end) = (Some(4800), Some(Tick(600)));
    Provision::new(image, "old", KEY, settings).write(|it| region.extend(it));
    region.resize(region.len().next_multiple_of(32), ERASED);
    write_units(&mut flash, 0, &region).unwrap();
    flash
}

struct Sender<'a> {
    key: [u8; 16],
    name: &'a str,
    image: &'a [u8],
    /// The image as it arrives.
    sent: &'a [u8],
    memory_bytes: usize,
}

impl Sender<'_> {
    fn load(&self, flash: &mut Flash) -> Result<(), ServiceError> {
        let mut memory = vec![MaybeUninit::uninit(); self.memory_bytes];
        let open: OpenImage = |bytes, tables| Image::open(bytes, tables);
        let mut spare = SpareHalf::of(flash, 115_200, &mut memory, open).unwrap();
        let (mut loader, name, length) = (
            Loader::new(spare.key(), 1),
            self.name,
            self.image.len() as u32,
        );
        let challenge = loader.challenge(2);
        let proof = Claim::Begin(name, length).proof(&self.key, challenge);
        let begin = Load::Begin {
            name,
            length,
            proof,
        };
        let pieces = self
            .sent
            .chunks(PIECE_BYTES)
            .zip((0..).step_by(PIECE_BYTES));
        // Every step comes twice, as when replies are lost.
        for step in [begin]
            .into_iter()
            .chain(pieces.map(|(bytes, offset)| Load::Piece { offset, bytes }))
        {
            loader.handle(step, &mut spare)?;
            loader.handle(step, &mut spare)?;
        }
        let proof = Claim::Commit(name, self.image).proof(&self.key, challenge);
        loader.handle(Load::Commit { proof }, &mut spare)?;
        assert_eq!(
            loader.handle(begin, &mut spare),
            Err(ServiceError::Proof),
            "a replay"
        );
        Ok(())
    }
}

fn sender(name: &str) -> Sender<'_> {
    Sender {
        key: KEY,
        name,
        image: IMAGE,
        sent: IMAGE,
        memory_bytes: 448 << 10,
    }
}

fn held(flash: &Flash) -> (String, Vec<u8>) {
    let it = Provision::read(flash.mapped()).unwrap();
    assert_eq!((it.key(), it.settings.gnss_baud), (KEY, Some(4800)));
    (it.name.into(), it.image.into())
}

#[test]
fn wherever_power_fails_the_old_exercise_or_the_new_is_whole_and_the_next_load_works() {
    let (name, mut whole) = (name(), flashed(b"old"));
    let (old, new, before) = (held(&whole), (name.clone(), IMAGE.to_vec()), whole.power);
    sender(&name).load(&mut whole).unwrap();
    assert_eq!(Provision::read(whole.mapped()).unwrap().settings.end, None);
    let operations = before - whole.power;
    for power in (0..operations).filter(|it| it % 16 == 0 || !(4..operations - 4).contains(it)) {
        let mut flash = flashed(b"old");
        for earlier in [&old, &new] {
            flash.power = power;
            assert_eq!(sender(&name).load(&mut flash), Err(ServiceError::Storage));
            assert!([earlier, &new].contains(&&held(&flash)));
            flash.power = usize::MAX;
            sender(&name).load(&mut flash).unwrap();
            assert_eq!(held(&flash), new);
        }
    }
}

#[test]
fn load_that_is_forged_changed_or_of_no_use_is_refused_and_changes_nothing() {
    let (name, mut changed) = (name(), IMAGE.to_vec());
    changed[300] ^= 1;
    let (good, large) = (|| sender(&name), vec![0; HALF_BYTES]);
    for (sender, error) in [
        (
            Sender {
                key: [8; 16],
                ..good()
            },
            ServiceError::Proof,
        ),
        (
            Sender {
                sent: &changed,
                ..good()
            },
            ServiceError::Proof,
        ),
        (
            Sender {
                sent: &IMAGE[..500],
                ..good()
            },
            ServiceError::OutOfOrder,
        ),
        (
            Sender {
                image: b"junk",
                sent: b"junk",
                ..good()
            },
            ServiceError::Image,
        ),
        (
            Sender {
                image: &large,
                sent: &large,
                ..good()
            },
            ServiceError::NoRoom,
        ),
        (
            Sender {
                name: "nobody",
                ..good()
            },
            ServiceError::Name,
        ),
        (
            Sender {
                memory_bytes: 32 << 10,
                ..good()
            },
            ServiceError::Memory,
        ),
    ] {
        let mut flash = flashed(b"old");
        assert_eq!(sender.load(&mut flash), Err(error));
        assert_eq!(held(&flash).0, "old");
    }
    let mut flash = flashed(&large);
    assert_eq!(good().load(&mut flash), Err(ServiceError::NoRoom));
    assert_eq!(held(&flash).1, large);
}
