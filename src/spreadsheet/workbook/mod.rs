//! Workbooks: xlsx out and in, and xls and ods in.

mod limits;
mod number_format;
mod ods;
mod sheet;
mod write;
mod xls;
mod xlsx;

pub(super) use limits::check_size;
pub(super) use write::write;

use super::{ReadError, Table};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = &[0xd0, 0xcf, 0x11, 0xe0];

/// Each worksheet that is not hidden. `None` when the bytes are no workbook of any type.
pub(super) fn read(bytes: &[u8]) -> Option<Result<Vec<Table>, ReadError>> {
    if bytes.starts_with(ZIP) {
        Some(read_archive(bytes))
    } else {
        bytes.starts_with(COMPOUND_FILE).then(|| xls::read(bytes))
    }
}

fn read_archive(bytes: &[u8]) -> Result<Vec<Table>, ReadError> {
    let mut archive = limits::open_archive(bytes)?;
    if archive.index_for_name(ods::CONTENT).is_some() {
        ods::read(bytes, &mut archive)
    } else {
        xlsx::read(bytes, archive.len())
    }
}
