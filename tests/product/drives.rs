//! Drives: whole files in one folder, in memory or on the disk.

use std::fs;
use std::io::ErrorKind;

use typein::{DiskDrive, Drive, MemoryDrive};

use crate::support::Folder;

const MAX_FILE_BYTES: usize = 8 << 20;
const MAX_FILE_NAME_BYTES: usize = 200;

/// A folder that holds `outside.txt`, and the drive of its folder `disk`.
fn disk_drive() -> (Folder, DiskDrive) {
    let folder = Folder::with("outside.txt", "outside");
    fs::create_dir(folder.path("disk")).unwrap();
    let drive = DiskDrive::open(folder.path("disk")).unwrap();
    (folder, drive)
}

fn on_each_drive(test: impl Fn(&mut dyn Drive)) {
    test(&mut MemoryDrive::default());
    let (folder, mut drive) = disk_drive();
    test(&mut drive);
    assert_eq!(folder.read("outside.txt"), "outside");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
    // No draft is left behind.
    assert_eq!(fs::read_dir(folder.path("disk")).unwrap().count(), drive.names().unwrap().len());
}

#[test]
fn files_are_written_read_listed_and_removed() {
    on_each_drive(|drive| {
        drive.write("SCORES.DAT", b"a long first version").unwrap();
        drive.write("SCORES.DAT", b"\0\r\n\xff").unwrap();
        drive.write("A B", b"").unwrap();
        assert_eq!(drive.read("SCORES.DAT").unwrap(), b"\0\r\n\xff");
        assert_eq!(drive.names().unwrap(), ["A B", "SCORES.DAT"]);

        drive.remove("A B").unwrap();
        assert_eq!(drive.read("A B").unwrap_err().kind(), ErrorKind::NotFound);
        assert_eq!(drive.remove("A B").unwrap_err().kind(), ErrorKind::NotFound);
    });
}

#[test]
fn a_name_is_never_a_path_or_hidden() {
    on_each_drive(|drive| {
        for name in ["", ".", "..", "../outside.txt", "..\\outside.txt", "a/b", "C:A", ".a", "a\0"]
        {
            let errors =
                [drive.read(name).err(), drive.write(name, b"x").err(), drive.remove(name).err()];
            for error in errors {
                assert_eq!(error.unwrap().kind(), ErrorKind::InvalidFilename, "{name:?}");
            }
        }
    });
}

#[test]
fn names_and_files_have_a_limit() {
    on_each_drive(|drive| {
        drive.write(&"N".repeat(MAX_FILE_NAME_BYTES), b"").unwrap();
        let error = drive.write(&"N".repeat(MAX_FILE_NAME_BYTES + 1), b"").unwrap_err();
        assert_eq!(error.to_string(), "its name is longer than 200 bytes");

        drive.write("BIG", &vec![1; MAX_FILE_BYTES]).unwrap();
        let error = drive.write("BIG", &vec![2; MAX_FILE_BYTES + 1]).unwrap_err();
        assert_eq!(error.to_string(), "it is larger than 8 MB");
        assert!(drive.read("BIG").unwrap() == vec![1; MAX_FILE_BYTES]);
    });
    let (folder, mut drive) = disk_drive();
    folder.write("disk/BIG", vec![0; MAX_FILE_BYTES + 1]);
    assert_eq!(drive.read("BIG").unwrap_err().kind(), ErrorKind::FileTooLarge);
}

#[cfg(unix)]
#[test]
fn only_ordinary_files_are_on_a_disk_drive() {
    use std::os::unix::fs::symlink;

    let (folder, mut drive) = disk_drive();
    folder.write("disk/.hidden", "hidden");
    folder.write("disk/inner/file", "inner");
    symlink("../outside.txt", folder.path("disk/up")).unwrap();
    symlink(folder.path("outside.txt"), folder.path("disk/absolute")).unwrap();
    symlink("../new.txt", folder.path("disk/dangling")).unwrap();
    symlink(".hidden", folder.path("disk/shown")).unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, folder.path("disk/pipe"), 0o600.into()).unwrap();

    assert!(drive.names().unwrap().is_empty());
    for name in ["inner", "up", "absolute", "dangling", "shown", "pipe"] {
        let errors =
            [drive.read(name).err(), drive.write(name, b"x").err(), drive.remove(name).err()];
        for error in errors {
            assert_eq!(error.unwrap().to_string(), "it is not an ordinary file", "{name}");
        }
    }
    assert_eq!(folder.read("outside.txt"), "outside");
    assert!(!folder.path("new.txt").exists());
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_permissions_and_a_read_only_one_its_bytes() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, mut drive) = disk_drive();
    for (name, mode) in [("disk/PRIVATE", 0o600), ("disk/LOCKED", 0o444)] {
        folder.write(name, "old");
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    drive.write("PRIVATE", b"new").unwrap();
    let mode = fs::metadata(folder.path("disk/PRIVATE")).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);

    assert_eq!(drive.write("LOCKED", b"new").unwrap_err().kind(), ErrorKind::PermissionDenied);
    assert_eq!(drive.remove("LOCKED").unwrap_err().kind(), ErrorKind::PermissionDenied);
    assert_eq!(folder.read("disk/LOCKED"), "old");
}
