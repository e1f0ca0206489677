//! Opens a recording: checks every chunk, and decodes the small ones that everything needs.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use miette::{IntoDiagnostic, WrapErr};
use serde::de::DeserializeOwned;
use spm_engine::Stored;

use super::chunk::{self, Kind, MAGIC};
use super::frozen::{Header, Notice, Start};
use super::history::{Endorser, SealDigest};

/// Why a recording cannot be read.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{file}, at byte {offset}: {cause}")]
pub struct RecordingError {
    /// The file's name.
    pub file: String,
    /// Where the chunk at fault starts.
    pub offset: usize,
    /// What is wrong.
    pub cause: String,
}

/// One node's recording of one run. Review data is decoded when it is asked for.
#[derive(Debug)]
pub struct Recording {
    file: ChunkFile,
    header: Header,
    start: Option<Start>,
    digests: Vec<SealDigest>,
    notices: Vec<Notice>,
}

/// The bytes, and where the body of each chunk of a known kind lies.
#[derive(Debug)]
pub(super) struct ChunkFile {
    name: String,
    bytes: Vec<u8>,
    whole_bytes: usize,
    pub chunks: Vec<(Kind, Range<usize>)>,
}

impl Recording {
    /// Opens a file. One whose end is cut off or damaged opens up to its last whole chunk, with a
    /// [`warning`](Self::warning).
    pub fn read(path: impl AsRef<Path>) -> miette::Result<Self> {
        let name = path.as_ref().display().to_string();
        let bytes = read_if_recording(path.as_ref()).into_diagnostic();
        let bytes = bytes.wrap_err_with(|| format!("cannot read {name}"))?;
        Ok(Self::open(ChunkFile::index(name, bytes)?)?)
    }

    /// Opens a recording that is in memory.
    pub fn parse(bytes: impl Into<Vec<u8>>) -> Result<Self, RecordingError> {
        Self::open(ChunkFile::index("the recording".into(), bytes.into())?)
    }

    fn open(file: ChunkFile) -> Result<Self, RecordingError> {
        let header = file.plain(&file.only(Kind::Header)?)?;
        let (mut start, mut notices, mut audit) = (None, Vec::new(), Endorser::default());
        for (kind, body) in &file.chunks {
            match kind {
                Kind::Start => {
                    let next: Start = file.plain(body)?;
                    if *start.get_or_insert_with(|| next.clone()) != next {
                        return Err(file.error(chunk::offset_of(body), "a second run starts"));
                    }
                }
                Kind::Digest => audit.digest(file.plain(body)?),
                Kind::Notice => {
                    let notice = file.plain(body)?;
                    audit.notice(&notice);
                    notices.push(notice);
                }
                Kind::Seal | Kind::Checkpoint if body.len() < size_of::<u32>() => {
                    return Err(file.invalid(body));
                }
                _ => {}
            }
        }
        Ok(Self {
            file,
            header,
            start,
            digests: audit.finish(),
            notices,
        })
    }

    /// The name of the file, for messages.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// Who wrote it, and of what.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The run's start, unless the node never had one.
    pub fn start(&self) -> Option<&Start> {
        self.start.as_ref()
    }

    /// The image.
    pub fn image(&self) -> Result<&[u8], RecordingError> {
        Ok(self.file.body(&self.file.only(Kind::Image)?))
    }

    /// Every digest, in the order of seals. Those of one seal are in the order of recording.
    pub fn digests(&self) -> &[SealDigest] {
        &self.digests
    }

    /// What the node said of itself, in order.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The length up to the end of the last whole chunk. Cut the file to it before appending.
    pub fn whole_bytes(&self) -> usize {
        self.file.whole_bytes
    }

    /// What the user should know, if the end of the file is cut off or damaged.
    pub fn warning(&self) -> Option<String> {
        let (name, whole_bytes) = (self.name(), self.whole_bytes());
        let lost_bytes = self.file.bytes.len() - whole_bytes;
        (lost_bytes > 0).then(|| {
            format!(
                "{name} is cut off or damaged at its end: it is read up to its last whole chunk, \
                 at byte {whole_bytes}, which leaves out {lost_bytes} bytes"
            )
        })
    }

    /// The node's store, for [`Node::restore`](spm_engine::Node::restore).
    pub fn stored(&self) -> impl Iterator<Item = Stored<'_>> + Clone {
        self.file.chunks.iter().filter_map(|(kind, body)| {
            let body = self.file.body(body);
            let numbered = body.split_first_chunk();
            let numbered = numbered.map(|(number, rest)| (u32::from_le_bytes(*number), rest));
            match kind {
                Kind::State => Some(Stored::State(body)),
                Kind::Seal => numbered.map(|(number, rest)| Stored::Seal(number, rest)),
                Kind::Checkpoint => numbered.map(|(number, rest)| Stored::Checkpoint(number, rest)),
                _ => None,
            }
        })
    }

    pub(super) fn file(&self) -> &ChunkFile {
        &self.file
    }
}

/// Whether the file starts as a recording does.
pub fn is_recording(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == *MAGIC
}

/// Anything else is read no further than its first bytes, since it may be huge.
fn read_if_recording(path: &Path) -> std::io::Result<Vec<u8>> {
    const MAX_BYTES: u64 = 4 << 30;
    let refuse = |cause| Err(std::io::Error::other(cause));
    match path.metadata()? {
        about if about.is_dir() => return refuse("it is a folder, not a recording"),
        about if !about.is_file() => return refuse("it is a device or a pipe, not a recording"),
        about if about.len() > MAX_BYTES => {
            return refuse("it is over 4 GiB, the limit for a recording");
        }
        _ => {}
    }
    let (mut file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    (&mut file)
        .take(MAGIC.len() as u64)
        .read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

impl ChunkFile {
    fn index(name: String, bytes: Vec<u8>) -> Result<Self, RecordingError> {
        let mut file = Self {
            name,
            bytes,
            whole_bytes: MAGIC.len(),
            chunks: Vec::new(),
        };
        if !file.bytes.starts_with(MAGIC) {
            let cause = "this is not a recording, such as `spm run --out` writes as NAME.spmrec";
            return Err(file.error(0, cause));
        }
        loop {
            let offset = file.whole_bytes;
            let next = chunk::read(&file.bytes, offset);
            let Some(chunk) = next.map_err(|cause| file.error(offset, cause))? else {
                return Ok(file);
            };
            file.whole_bytes = chunk.body.end;
            match (Kind::from_number(chunk.kind), chunk.version) {
                (Some(kind), chunk::VERSION) => file.chunks.push((kind, chunk.body)),
                (Some(kind), version) => {
                    let cause = format!("a {kind:?} chunk of version {version} needs a later spm");
                    return Err(file.error(offset, cause));
                }
                (None, _) => {}
            }
        }
    }

    pub fn body(&self, body: &Range<usize>) -> &[u8] {
        &self.bytes[body.clone()]
    }

    /// The bodies of one kind, in order.
    pub fn all(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &Range<usize>> {
        let chunks = self.chunks.iter().filter(move |chunk| chunk.0 == kind);
        chunks.map(|(_, body)| body)
    }

    /// The body of a kind that every recording begins with.
    pub fn only(&self, kind: Kind) -> Result<Range<usize>, RecordingError> {
        let missing = || self.error(self.whole_bytes, format!("it ends with no {kind:?} chunk"));
        self.all(kind).next().cloned().ok_or_else(missing)
    }

    pub fn plain<T: DeserializeOwned>(&self, body: &Range<usize>) -> Result<T, RecordingError> {
        postcard::from_bytes(self.body(body)).map_err(|_| self.invalid(body))
    }

    pub fn packed<T: DeserializeOwned>(&self, body: &Range<usize>) -> Result<T, RecordingError> {
        chunk::unpack(self.body(body)).ok_or_else(|| self.invalid(body))
    }

    pub fn invalid(&self, body: &Range<usize>) -> RecordingError {
        let cause = "a chunk does not hold what its kind says";
        self.error(chunk::offset_of(body), cause)
    }

    fn error(&self, offset: usize, cause: impl Into<String>) -> RecordingError {
        RecordingError {
            file: self.name.clone(),
            offset,
            cause: cause.into(),
        }
    }
}
