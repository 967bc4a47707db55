//! The limit on a file's size. Each other limit is tested in the crate that sets it.

use std::fs::File;

use mapc_host::files;
use mapc_media::FILE_BYTES;

use crate::support::maprun;

#[test]
fn bytes_in_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge");
    let file = File::create(&path).unwrap();
    file.set_len(FILE_BYTES.max as u64).unwrap();
    assert_eq!(files::read(&path).unwrap().len(), FILE_BYTES.max);
    file.set_len(FILE_BYTES.max as u64 + 1).unwrap();
    let refused = maprun().arg(&path).arg("--headless").assert().code(1);
    let reason = String::from_utf8_lossy(&refused.get_output().stderr);
    assert!(reason.contains("over the limit of 134217728 bytes in a file"), "{reason}");
}
