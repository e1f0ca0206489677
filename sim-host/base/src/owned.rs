//! Images, nodes and assets together with the memory that they borrow.

use std::mem::MaybeUninit;

use self_cell::{MutBorrow, self_cell};
use spm_engine::asset::{Asset, Declaration, Declined, Request, Stimulus};
use spm_engine::extension::Extension;
use spm_engine::{Config, Image, ImageError, Instant, Node};

type Block = Box<[MaybeUninit<u8>]>;

/// The conditions and actions that this program adds to the engine's. The stock `spm` has none.
pub type Extensions = &'static [Extension];

/// A block of memory for the engine to work in.
pub fn memory(bytes: usize) -> Block {
    Box::new_uninit_slice(bytes)
}

/// The memory that an image's tables, a node and one asset borrow.
///
/// No row of these holds a pointer or a `usize`, so the host's figure is also a 32-bit target's.
/// `vehicle-fw/replay` fails on any target for which that is not so.
pub fn borrowed_bytes(image: &Image<'_>) -> u64 {
    let tables = Image::memory_needed(image.without_sources()).expect("the image is open");
    (tables + Node::memory_needed(image) + Asset::memory_needed(image)) as u64
}

self_cell!(
    struct ImageCell {
        owner: (Vec<u8>, MutBorrow<Block>),
        #[covariant]
        dependent: Image,
    }
);

/// An open image that owns its bytes.
pub struct OwnedImage(ImageCell);

impl OwnedImage {
    /// Checks and opens an image that needs no extension.
    pub fn open(bytes: Vec<u8>) -> Result<Self, ImageError> {
        Self::open_with(bytes, &[])
    }

    /// See [`Image::open_with`].
    pub fn open_with(bytes: Vec<u8>, extensions: Extensions) -> Result<Self, ImageError> {
        Self::open_by(bytes, |bytes, tables| {
            Image::open_with(bytes, tables, extensions)
        })
    }

    /// See [`Image::inspect`].
    pub fn inspect(bytes: Vec<u8>) -> Result<Self, ImageError> {
        Self::open_by(bytes, |bytes, tables| Image::inspect(bytes, tables))
    }

    fn open_by(
        bytes: Vec<u8>,
        open: impl for<'a> FnOnce(&'a [u8], &'a mut Block) -> Result<Image<'a>, ImageError>,
    ) -> Result<Self, ImageError> {
        let tables = MutBorrow::new(memory(Image::memory_needed(&bytes)?));
        ImageCell::try_new((bytes, tables), |(bytes, tables)| {
            open(bytes, tables.borrow_mut())
        })
        .map(Self)
    }

    /// The image.
    pub fn get(&self) -> &Image<'_> {
        self.0.borrow_dependent()
    }

    /// The bytes that it was opened from.
    pub fn bytes(&self) -> &[u8] {
        &self.0.borrow_owner().0
    }
}

self_cell!(
    struct NodeCell<'i> {
        owner: (&'i Image<'i>, MutBorrow<Block>),
        #[covariant]
        dependent: Node,
    }
);

/// A node that owns its memory.
pub struct OwnedNode<'i>(NodeCell<'i>);

impl<'i> OwnedNode<'i> {
    /// A node that is in no run yet.
    pub fn new(image: &'i Image<'i>, config: Config) -> Self {
        let block = MutBorrow::new(memory(Node::memory_needed(image)));
        Self(NodeCell::new((image, block), |(image, block)| {
            Node::new(image, config, block.borrow_mut())
                .expect("the memory is as large as the node asked for")
        }))
    }

    /// The node, to read.
    pub fn get(&self) -> &Node<'_> {
        self.0.borrow_dependent()
    }

    /// The node, to drive.
    pub fn with<T>(&mut self, drive: impl FnOnce(&mut Node<'_>) -> T) -> T {
        self.0.with_dependent_mut(|_, node| drive(node))
    }
}

self_cell!(
    struct AssetCell {
        owner: MutBorrow<Block>,
        #[covariant]
        dependent: Asset,
    }
);

/// An [`Asset`] that owns its memory.
pub struct OwnedAsset(AssetCell);

impl OwnedAsset {
    /// See [`Asset::attach`].
    pub fn attach(node: &mut Node<'_>, declaration: Declaration) -> Result<Self, Declined> {
        let block = MutBorrow::new(memory(Asset::memory_needed(node.image())));
        AssetCell::try_new(block, |it| {
            Asset::attach(node, declaration, it.borrow_mut())
        })
        .map(Self)
    }

    /// See [`Asset::handle`].
    pub fn handle(
        &mut self,
        node: &mut Node<'_>,
        now: Instant,
        request: Request,
    ) -> Result<(), Declined> {
        (self.0).with_dependent_mut(|_, asset| asset.handle(node, now, request))
    }

    /// See [`Asset::poll`].
    pub fn poll(&mut self, node: &mut Node<'_>, now: Instant) -> Option<Stimulus> {
        self.0.with_dependent_mut(|_, asset| asset.poll(node, now))
    }

    /// See [`Asset::detach`].
    pub fn detach(&mut self, node: &mut Node<'_>) {
        self.0.with_dependent_mut(|_, asset| asset.detach(node));
    }
}

/// Why an image cannot be played, and what to do if that is for want of an extension.
pub fn refusal(error: ImageError) -> miette::Report {
    match error {
        ImageError::Extension(_) => miette::miette!(
            help = "Use an `spm` that was built with it, as docs/extensions.md shows. \
                    Any `spm` can check and build the scenario, and verify, export and review its recordings.",
            "{error}"
        ),
        _ => miette::Report::msg(error),
    }
}
