//! What is no listing, or has nowhere to go, is refused by every subcommand in plain words.

use std::fs::File;

use crate::support::{Folder, assert_has};

const READERS: [&str; 6] = ["run", "repl", "list", "check", "practice", "convert --to text"];
const MACHINES: [&str; 8] = [
    "",
    "--machine basic",
    "--dialect gw",
    "--dialect dec",
    "--dialect hp2000",
    "--machine hp41",
    "--machine rpl",
    "--machine chip8",
];

fn assert_refused(folder: &Folder, file: &str, reason: &str) {
    // Each reader is tried on one machine, which differs from file to file, and `run` on them all.
    let each_reader = READERS.iter().zip(MACHINES.iter().cycle().skip(file.len()));
    let each_machine = MACHINES.iter().map(|machine| (&"run", machine));
    for (reader, machine) in each_reader.chain(each_machine) {
        let run = folder.run(&format!("{reader} {file} {machine}"), "");
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{reader} {machine}: {run:?}");
        assert_has(&run.err, &format!("cannot read {file}: "));
        assert_has(&run.err, reason);
    }
}

#[test]
fn an_empty_file_a_folder_and_a_binary_file() {
    let folder = Folder::with("empty", "");
    folder.write("folder/binary", b"\x7fELF\x02\x01\x01\0\0\0\0\x03\0>\0");
    assert_refused(&folder, "empty", "it is empty");
    assert_refused(&folder, "folder", "it is a folder");
    assert_refused(&folder, "folder/binary", "binary");
    assert_refused(&folder, "empty/below", "is a file, not a folder");
    for file in ["empty", "folder/binary"] {
        assert_has(&folder.run(&format!("test {file}"), "").out, "cannot read it");
    }
}

#[test]
#[cfg(unix)]
fn a_file_or_a_line_without_an_end() {
    let folder = Folder::new();
    assert_refused(&folder, "/dev/zero", "larger than 8 MB");
    assert_has(&folder.run("test /dev/zero", "").out, "larger than 8 MB");
    for machine in MACHINES {
        let output =
            folder.command(machine).stdin(File::open("/dev/zero").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_has(&String::from_utf8_lossy(&output.stderr), "a line of input is longer than 1 MB");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk() {
    for command in [
        "skrmsh",
        "cipher",
        "list drops",
        "check loan",
        "convert lander --to svg",
        "programs",
        "man",
    ] {
        let output = Folder::new()
            .command(command)
            .stdout(File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{command}");
        assert_has(
            &String::from_utf8_lossy(&output.stderr),
            "cannot write the output: no space left",
        );
    }
}

#[test]
#[cfg(unix)]
fn a_recording_without_room_is_refused_at_once_and_leaves_no_file() {
    for option in ["--record", "--wav"] {
        let folder = Folder::with("p.bas", "10 PRINT 1");
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" p.bas {option} kept");
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_typein")])
            .current_dir(folder.path(""))
            .output();
        let output = output.unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{option}");
        assert_has(&String::from_utf8_lossy(&output.stderr), "to kept: file too large");
        assert!(!folder.path("kept").exists());
    }
}

#[test]
fn control_characters_stay_text_in_every_message() {
    let folder = Folder::new();
    let from_rpl = folder.run("--machine rpl", "\"a\" 27 CHR + 7 CHR + DOERR\n");
    assert_eq!(from_rpl.out, "a␛␇\nEmpty Stack\n");
    let from_arguments = folder.command("list skrmsh").arg("a\u{9b}\rb").output().unwrap();
    let complaint = String::from_utf8_lossy(&from_arguments.stderr);
    assert_has(&complaint, "␍b");
    assert!(!complaint.contains(['\u{9b}', '\r']));
    for machine in MACHINES {
        let run = folder.run(
            machine,
            "AUTO\n\x1b[2J \x07 \u{9b}\n\nCHECK\nTRON\nRUN\n\
             HELP \x1b\nMACHINE \x1b\nSET \x1b \x1b\nLOAD \x1b\n",
        );
        assert!(run.err.contains('␛') && !run.err.contains(['\x1b', '\x07', '\u{9b}']), "{run:?}");
    }
}

#[test]
fn a_name_of_any_length_can_be_shown() {
    let run = Folder::new().run("", &format!("DIM A(0{}):B=1\nVARS\n", ",0".repeat(33_000)));
    assert_eq!(run.status, 0);
    assert!(run.err.contains("A(0,0,") && run.err.len() < 1000);
}
