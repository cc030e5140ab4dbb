//! Private files whose content must survive a crash.

use std::fs::{DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, FileExt, OpenOptionsExt};
use std::path::Path;

pub fn private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// The file appears whole or not at all, and never in place of another.
pub fn create_private(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    private_folder(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(content)?;
    file.as_file().sync_all()?;
    file.persist_noclobber(&path).map(drop).map_err(|error| error.error)
}

/// Returns once the lines, and the file's name, are on disk.
pub fn append(path: &Path, lines: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).create(true).mode(0o600).open(path)?;
    file.lock()?;
    // A crash or a full disk may have left half a line, which must not swallow the next.
    let mut last = [b'\n'];
    file.read_at(&mut last, file.metadata()?.len().saturating_sub(1))?;
    file.write_all(&[if last == [b'\n'] { b"" } else { &b"\n"[..] }, lines].concat())?;
    file.sync_all()?;
    File::open(std::path::absolute(path)?.parent().unwrap_or(path))?.sync_all()
}
