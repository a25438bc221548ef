//! SAVE, LOAD and HELP from a script, where nothing can be asked.

use crate::support::{Folder, assert_has};

#[test]
fn save_replaces_only_a_file_that_holds_this_listing() {
    let folder = Folder::with("mine.bas", "10 A=1");
    folder.write("other.bas", "10 B=2");
    let run = folder.run(
        "repl mine.bas",
        "20 END\nSAVE other.bas\nSAVE copy.bas\nSAVE ./mine.bas\nNEW\n5 STOP\nSAVE mine.bas\n",
    );
    assert_has(&run.err, "not saved: other.bas exists already");
    assert_has(&run.err, "not saved: mine.bas exists already");
    assert_eq!([folder.read("other.bas"), folder.read("mine.bas")], ["10 B=2", "10 A=1\n20 END\n"]);
    assert_eq!((run.out.as_str(), run.status), ("", 0));
}

#[test]
fn save_keeps_the_text_that_load_skipped() {
    let folder = Folder::with("p.bas", "A TITLE\n10 END\n");
    assert_has(&folder.run("repl p.bas", "SAVE\n").err, "p.bas holds more than the listing");
    assert_eq!(folder.read("p.bas"), "A TITLE\n10 END\n");
}

#[test]
fn after_undoing_a_load_save_does_not_write_to_the_loaded_file() {
    let folder = Folder::with("p.bas", "10 END\n");
    assert_has(
        &folder.run("", "10 STOP\nLOAD p.bas\nUNDO\nSAVE\n").err,
        "the listing has no file yet",
    );
    assert_eq!(folder.read("p.bas"), "10 END\n");
}

#[test]
fn a_failed_save_changes_nothing() {
    let folder = Folder::new();
    let run = folder.run("", "10 END\nSAVE no/such/folder.bas\nLIST\n");
    assert_has(&run.err, "cannot save no/such/folder.bas: there is no such file or folder");
    assert_has(&run.err, "leaving with 1 unsaved line");
    assert_eq!(run.out, "10 END\n");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn save_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with("real.bas", "10 END\n");
    std::fs::set_permissions(folder.path("real.bas"), PermissionsExt::from_mode(0o750)).unwrap();
    symlink("real.bas", folder.path("link.bas")).unwrap();
    folder.run("repl link.bas", "5 REM\nSAVE\n");
    assert_eq!(folder.read("real.bas"), "5 REM\n10 END\n");
    assert_eq!(folder.path("real.bas").metadata().unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
#[cfg(unix)]
fn save_writes_through_a_dangling_link_and_into_a_hard_link() {
    let folder = Folder::with("first.bas", "10 END\n");
    std::os::unix::fs::symlink("later.bas", folder.path("link.bas")).unwrap();
    std::fs::hard_link(folder.path("first.bas"), folder.path("second.bas")).unwrap();
    folder.run("repl first.bas", "5 REM\nSAVE\nSAVE link.bas\n");
    assert_eq!([folder.read("second.bas"), folder.read("later.bas")], ["5 REM\n10 END\n"; 2]);
    assert!(folder.path("link.bas").is_symlink());
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_written_to_and_never_replaced() {
    use std::os::unix::fs::FileTypeExt;
    let folder = Folder::with("p.bas", "10 END\n");
    let pipe = folder.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert_has(&folder.run("repl p.bas", "SAVE pipe\n").err, "nothing reads it");
    let reader = std::thread::spawn(move || std::fs::read_to_string(pipe).unwrap());
    assert_eq!(folder.run("convert p.bas --to text -o pipe", "").status, 0);
    assert_eq!(reader.join().unwrap(), "10 END\n");
    assert!(folder.path("pipe").metadata().unwrap().file_type().is_fifo());
}

#[test]
#[cfg(target_os = "linux")]
fn a_link_to_standard_output_adds_to_the_log_behind_it() {
    let folder = Folder::with("p.bas", "10 END\n");
    folder.write("log", "EARLIER\n");
    std::os::unix::fs::symlink("/proc/self/fd/1", folder.path("out")).unwrap();
    let log = std::fs::File::options().append(true).open(folder.path("log")).unwrap();
    assert!(
        folder.command("convert p.bas --to text -o out").stdout(log).status().unwrap().success()
    );
    assert_eq!(folder.read("log"), "EARLIER\n10 END\n");
}

#[test]
fn convert_takes_its_format_from_the_name_and_a_dash_for_standard_output() {
    let folder = Folder::with("p.bas", "10 END\n");
    assert_eq!(folder.run("convert p.bas --to text -o -", "").out, "10 END\n");
    assert!(!folder.path("-").exists());
    folder.run("convert p.bas -o p.svg", "");
    assert_has(&folder.read("p.svg"), "<svg");
}

#[test]
fn no_output_replaces_its_own_source_or_another_output() {
    let folder = Folder::with("p.bas", "A TITLE\n10 END\n");
    for command in
        ["convert p.bas --to svg -o ./p.bas", "p.bas --wav p.bas", "p.bas --wav x --record x"]
    {
        assert_eq!(folder.run(command, "").status, 2, "{command}");
    }
    assert_eq!(folder.read("p.bas"), "A TITLE\n10 END\n");
}

#[test]
fn a_wav_file_does_not_replace_a_picture_that_starts_as_it_does() {
    let picture = "RIFF\x0c\0\0\0WEBPVP8 \0\0\0\0";
    let folder = Folder::with("pic.webp", picture);
    folder.write("p.bas", "10 BEEP\n");
    assert_eq!(folder.run("p.bas --dialect gw --wav pic.webp", "").status, 2);
    assert_eq!(folder.read("pic.webp"), picture);
}

#[test]
fn save_says_what_to_pass_if_the_file_does_not_show_its_dialect() {
    let folder = Folder::new();
    assert_has(&folder.run("--dialect gw", "10 PRINT -2^2\nSAVE a.bas\n").err, "--dialect gw");
    let plainly_gw = folder.run("--dialect gw", "10 CLS:LOCATE 1,1\nSAVE b.bas\n");
    assert_has(&plainly_gw.err, "saved 1 line");
    assert!(!plainly_gw.err.contains("--dialect"));
}
