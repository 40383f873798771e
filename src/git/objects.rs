//! The git objects that we fetched. Packs stay on disk, and every id is computed from the content.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::Arc;

use gix_hash::ObjectId;
use gix_object::Kind;
use gix_pack::cache::lru::StaticLinkedList;
use gix_pack::data::decode::entry::ResolvedBase;
use gix_pack::data::{self, Entry};
use tempfile::TempDir;

const HASH: gix_hash::Kind = gix_hash::Kind::Sha1;
/// Even with a low limit on files, trees and deltas must fit.
const MIN_ALLOCATION: u64 = 64 << 20;
const DELTA_CACHE_BYTES: usize = 8 << 20;

#[derive(Clone, Copy)]
struct Slot {
    offset: u64,
    kind: Kind,
    size: u64,
}

struct Pack {
    file: data::File,
    slots: HashMap<ObjectId, Slot>,
    /// Dropped after `file`, since Windows cannot delete a mapped file.
    _folder: Arc<TempDir>,
}

/// What a first reading of a pack finds.
#[derive(Default)]
struct Scan {
    slots: HashMap<ObjectId, Slot>,
    deltas: Vec<u64>,
    was_cut: bool,
}

/// Keeps a fault of the disk apart from one of the network, which is worth another try.
pub(super) enum ReceiveError {
    Disk(io::Error),
    Stream(io::Error),
}

pub(crate) struct Objects {
    packs: Vec<Pack>,
    max_file_bytes: u64,
    inflate: gix_zlib::Inflate,
    delta_cache: Box<StaticLinkedList<64>>,
}

impl Objects {
    pub(super) fn new(max_file_bytes: u64) -> Self {
        let delta_cache = Box::new(StaticLinkedList::new(DELTA_CACHE_BYTES));
        Self { packs: Vec::new(), max_file_bytes, inflate: gix_zlib::Inflate::default(), delta_cache }
    }

    pub fn header(&self, id: &ObjectId) -> Option<(Kind, u64)> {
        self.packs.iter().find_map(|pack| pack.slots.get(id)).map(|slot| (slot.kind, slot.size))
    }

    pub fn read(&mut self, id: &ObjectId) -> io::Result<Vec<u8>> {
        let found = self.packs.iter().find_map(|pack| Some((pack, pack.slots.get(id)?.offset)));
        let (pack, offset) = found.ok_or_else(|| corrupt(format!("the host did not send the object {id}")))?;
        Ok(pack.decode(offset, &mut self.inflate, &mut self.delta_cache)?.1)
    }

    /// Stores a pack while it arrives. With a `budget`, stops at an oversized file or once that
    /// many bytes were unpacked, keeps what came before, and returns false.
    pub(super) fn receive(
        &mut self,
        stream: impl Read,
        folder: TempDir,
        budget: Option<u64>,
        progress: &dyn Fn(u64, u64),
    ) -> Result<bool, ReceiveError> {
        let path = folder.path().join("pack");
        let spool = fs_err::File::create(&path).map_err(ReceiveError::Disk)?;
        let mut reader = Tee::buffered(stream, spool);
        let scanned = self.scan(&mut reader, budget, progress);
        let Tee { mut copy, copy_failed, .. } = reader.into_inner();
        let scan = scanned.map_err(if copy_failed { ReceiveError::Disk } else { ReceiveError::Stream })?;
        if scan.was_cut {
            // The reader expects a checksum after the last entry.
            copy.write_all(&[0; 20]).map_err(ReceiveError::Disk)?;
        }
        self.open(&path, Arc::new(folder), scan).map_err(ReceiveError::Stream)
    }

    /// Takes in a pack that git downloaded into `folder`.
    pub(super) fn adopt(&mut self, path: &Path, folder: Arc<TempDir>) -> io::Result<()> {
        let scan = self.scan(&mut Tee::buffered(fs_err::File::open(path)?, io::sink()), None, &|_, _| {})?;
        self.open(path, folder, scan).map(drop)
    }

    fn scan<R: Read, W: Write>(
        &self,
        reader: &mut BufReader<Tee<R, W>>,
        budget: Option<u64>,
        progress: &dyn Fn(u64, u64),
    ) -> io::Result<Scan> {
        let mut header = [0; 12];
        reader.read_exact(&mut header)?;
        let (_, count) = data::header::decode(&header).map_err(corrupt)?;
        let (mut scan, mut unpacked) = (Scan::default(), 0u64);
        let (mut zlib, mut buffer) = (gix_zlib::Decompress::new(), vec![0; 64 << 10]);
        for done in 0..count {
            let offset = reader.get_ref().bytes_read - reader.buffer().len() as u64;
            let entry = Entry::from_read(reader, offset, HASH.len_in_bytes())?;
            let (kind, size) = (entry.header.as_kind(), entry.decompressed_size);
            let max_size = if kind == Some(Kind::Blob) { self.max_file_bytes } else { self.max_allocation() };
            if budget.is_some_and(|budget| size > max_size || unpacked > budget) {
                scan.was_cut = true;
                return Ok(scan);
            }
            let mut hasher = gix_hash::hasher(HASH);
            hasher.update(&gix_object::encode::loose_header(kind.unwrap_or(Kind::Blob), size));
            inflate_exactly(reader, &mut zlib, &mut buffer, size, |piece| hasher.update(piece))?;
            match kind {
                Some(kind) => {
                    scan.slots.insert(hasher.try_finalize().map_err(corrupt)?, Slot { offset, kind, size });
                }
                None => scan.deltas.push(offset),
            }
            unpacked += if kind == Some(Kind::Tree) { 0 } else { size };
            progress(u64::from(done) + 1, count.into());
        }
        // Reading to the end lets the connection be used again.
        reader.read_exact(&mut [0; 20])?;
        io::copy(&mut reader.take(1), &mut io::sink())?;
        Ok(scan)
    }

    fn max_allocation(&self) -> u64 {
        self.max_file_bytes.saturating_mul(3).max(MIN_ALLOCATION)
    }

    /// Resolves the deltas. One that is too large stays unknown, which matters only if a skill needs it.
    fn open(&mut self, path: &Path, folder: Arc<TempDir>, scan: Scan) -> io::Result<bool> {
        let limit = usize::try_from(self.max_allocation()).ok();
        let file = data::File::at(path, HASH).map_err(corrupt)?.with_alloc_limit_bytes(limit);
        let mut pack = Pack { file, slots: scan.slots, _folder: folder };
        let mut pending = scan.deltas;
        loop {
            let before = pending.len();
            pending.retain(|&offset| {
                let Ok((kind, content)) = pack.decode(offset, &mut self.inflate, &mut self.delta_cache) else {
                    return true;
                };
                let Ok(id) = gix_object::compute_hash(HASH, kind, &content) else { return true };
                pack.slots.entry(id).or_insert(Slot { offset, kind, size: content.len() as u64 });
                false
            });
            if pending.len() == before {
                break;
            }
        }
        self.packs.push(pack);
        Ok(!scan.was_cut && pending.is_empty())
    }
}

impl Pack {
    fn decode(
        &self,
        offset: u64,
        inflate: &mut gix_zlib::Inflate,
        cache: &mut StaticLinkedList<64>,
    ) -> io::Result<(Kind, Vec<u8>)> {
        let base = |id: &gix_hash::oid, _: &mut Vec<u8>| {
            self.slots.get(id).map(|slot| self.file.entry(slot.offset).map(ResolvedBase::InPack)).transpose()
        };
        let mut content = Vec::new();
        let entry = self.file.entry(offset).map_err(corrupt)?;
        let outcome = self.file.decode_entry(entry, &mut content, inflate, &base, cache).map_err(corrupt)?;
        content.shrink_to_fit();
        Ok((outcome.kind, content))
    }
}

/// Passes one zlib stream to `consume` piece by piece, and insists on the size that was announced.
fn inflate_exactly(
    reader: &mut impl BufRead,
    zlib: &mut gix_zlib::Decompress,
    buffer: &mut [u8],
    size: u64,
    mut consume: impl FnMut(&[u8]),
) -> io::Result<()> {
    zlib.reset();
    loop {
        let input = reader.fill_buf()?;
        if input.is_empty() {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        let (read_before, written_before) = (zlib.total_in(), zlib.total_out());
        let status = zlib.decompress(input, buffer, gix_zlib::FlushDecompress::None).map_err(corrupt)?;
        reader.consume((zlib.total_in() - read_before) as usize);
        consume(&buffer[..(zlib.total_out() - written_before) as usize]);
        let has_ended = matches!(status, gix_zlib::Status::StreamEnd);
        let is_stuck = (zlib.total_in(), zlib.total_out()) == (read_before, written_before);
        match (has_ended, zlib.total_out()) {
            (true, written) if written == size => return Ok(()),
            (false, written) if written <= size && !is_stuck => {}
            _ => return Err(corrupt("an object is not of its announced size")),
        }
    }
}

fn corrupt(cause: impl std::fmt::Display) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.to_string())
}

/// Copies and counts what is read through it.
struct Tee<R, W> {
    source: R,
    copy: W,
    bytes_read: u64,
    copy_failed: bool,
}

impl<R: Read, W: Write> Tee<R, W> {
    fn buffered(source: R, copy: W) -> BufReader<Self> {
        BufReader::with_capacity(64 << 10, Self { source, copy, bytes_read: 0, copy_failed: false })
    }
}

impl<R: Read, W: Write> Read for Tee<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.copy.write_all(&buffer[..length]).inspect_err(|_| self.copy_failed = true)?;
        self.bytes_read += length as u64;
        Ok(length)
    }
}
