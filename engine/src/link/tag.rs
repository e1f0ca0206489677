//! The keyed tag that ends every frame.

use core::hash::Hasher;

use siphasher::sip::SipHasher24;

/// The length of a tag.
pub const TAG_BYTES: usize = 4;

/// The exercise key. It keeps out other exercises and strangers; secrecy is the radio's job.
#[derive(Clone, Copy)]
pub struct Key([u8; 16]);

impl core::fmt::Debug for Key {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Key(id {:04x})", self.id())
    }
}

/// What a tag covers besides the frame's own bytes. Both ends know it, so it is not sent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Binding {
    /// The image's fingerprint.
    pub fingerprint: u64,
    /// The hash of seal 0, which stands for the run. Zero in a hello, which spells its run out.
    pub origin: u32,
    /// The cycle in full.
    pub cycle: u64,
    /// The sender's station in full. Zero in a hello.
    pub sender: u8,
    /// In a short frame, the first record's number in full.
    pub number: u32,
}

impl Key {
    /// The key with these bytes, which should come from a random source.
    pub const fn new(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    /// A public name for the key, which hellos carry so that a wrong key can be told.
    pub fn id(&self) -> u16 {
        SipHasher24::new_with_key(&self.0).hash(b"key id") as u16
    }

    fn tag(&self, binding: &Binding, body: &[u8]) -> [u8; TAG_BYTES] {
        let mut mac = SipHasher24::new_with_key(&self.0);
        mac.write(&binding.fingerprint.to_le_bytes());
        mac.write(&binding.origin.to_le_bytes());
        mac.write(&binding.cycle.to_le_bytes());
        mac.write(&[binding.sender]);
        mac.write(&binding.number.to_le_bytes());
        mac.write(body);
        (mac.finish() as u32).to_le_bytes()
    }
}

impl Binding {
    /// Appends the tag to the first `length` bytes of `buffer`, and gives the whole frame's length.
    pub fn sign(&self, key: &Key, buffer: &mut [u8], length: usize) -> Option<usize> {
        let (body, rest) = buffer.split_at_mut_checked(length)?;
        *rest.first_chunk_mut()? = key.tag(self, body);
        Some(length + TAG_BYTES)
    }

    /// Whether `frame` ends in the right tag.
    pub fn verifies(&self, key: &Key, frame: &[u8]) -> bool {
        frame.split_last_chunk().is_some_and(|(body, tag)| {
            u32::from_le_bytes(key.tag(self, body)) == u32::from_le_bytes(*tag)
        })
    }
}
