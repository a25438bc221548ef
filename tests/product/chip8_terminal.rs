//! CHIP-8's live screen, on a pseudo-terminal.

use crate::support::pty::{CTRL_C, Terminal};
use crate::support::{Folder, assert_has, project_file};

const ESCAPE: &str = "\x1b";
const LEGEND: &str = "Esc  leave";
/// Shows the digit of each key, for as long as it is down.
const KEY_ECHO: &str = "0200 E09E 1210 F029 D115\n0208 E0A1 1208 D115 1200\n0210 7001 1200\n";
const DIGIT_5: &str = "│█▀▀▀ ";

fn echoing() -> (Folder, Terminal) {
    let folder = Folder::with("p.hex", KEY_ECHO);
    let mut terminal = Terminal::start(&folder, "p.hex --ipf 200");
    terminal.shows(LEGEND);
    (folder, terminal)
}

#[test]
#[ignore = "needs ../shared/listings/craps-article.txt, which is not in the repository"]
fn craps_is_won_and_lost_and_the_terminal_restored() {
    let craps = project_file("../shared/listings/craps-article.txt");
    let folder = Folder::with("craps.txt", craps);
    for (dice, word) in [("03,03,00,03,03,03,00", "│█▄▀▄█ ▄█▄ █  ██ "), ("00", "│█   █▀█ █▀▀ █▀▀ ")]
    {
        let mut terminal = Terminal::start(&folder, &format!("craps.txt --random {dice}"));
        terminal.shows(LEGEND).shows("WAITS FOR A KEY").press("w").shows("HAS ENDED");
        terminal.press("qwer\r").shows("the program has finished");
        assert_eq!(terminal.ends(), 0);
        assert_has(&terminal.text(), word);
        assert!(terminal.is_restored());
    }
}

#[test]
fn the_terminal_is_restored_however_a_game_ends() {
    type WayToEnd = fn(&mut Terminal) -> &mut Terminal;
    let endings: [(WayToEnd, u32); 3] = [
        (|terminal| terminal.press(ESCAPE), 0),
        (|terminal| terminal.press(CTRL_C), 130),
        (|terminal| terminal.signal("TERM"), 1),
    ];
    for (end, status) in endings {
        let (_folder, mut terminal) = echoing();
        assert!(!terminal.is_restored());
        end(&mut terminal)
            .wait_until("the usual screen", |terminal| !terminal.text().contains(LEGEND));
        assert_eq!(terminal.ends(), status);
        terminal.wait_until("the terminal to be restored", Terminal::is_restored);
    }
}

#[test]
fn a_release_is_made_up_until_the_terminal_reports_a_true_one() {
    let (_folder, mut terminal) = echoing();
    let is_blank = |terminal: &Terminal| !terminal.text().contains('█');
    terminal.press("w").shows(DIGIT_5).wait_until("the timed release", is_blank);
    let press_w = "\x1b[119u";
    let release_w = "\x1b[119;1:3u";
    let release_q = "\x1b[113;1:3u";
    terminal.press(release_q).press(press_w).shows(DIGIT_5);
    std::thread::sleep(std::time::Duration::from_millis(400));
    assert_has(&terminal.press("m").shows("sound off").text(), DIGIT_5);
    terminal.press(release_w).wait_until("the true release", is_blank);
}

#[test]
fn the_picture_shrinks_with_the_window() {
    let folder = Folder::with("p.hex", "0200 D005 F00A");
    let mut terminal = Terminal::start(&folder, "p.hex");
    terminal
        .shows("█▀▀█")
        .resize(40, 20)
        .shows("▛▜")
        .resize(40, 12)
        .shows("⡏⢹")
        .resize(20, 5)
        .shows("Enlarge");
    terminal.resize(100, 40).shows("█▀▀█").shows(LEGEND);
}

#[test]
fn a_game_is_paused_sped_up_reset_left_and_continued() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "--machine chip8");
    terminal.enter("0200 F10A F129 D005 6206 F218 F00A").press("RUN\r").shows(LEGEND);
    terminal.press("p").shows("PAUSED").press("p+").shows("speed 150%");
    terminal.press("w").shows(DIGIT_5).wait_until("the bell", |terminal| terminal.bells() == 1);
    terminal.press("\x7f").wait_until("the reset", |terminal| !terminal.text().contains('█'));
    terminal.press(ESCAPE).asks(">").enter("VARS").shows("PC    = 0202");
    terminal.press("CONT\r").shows(LEGEND).press("w").shows(DIGIT_5);
}

#[test]
fn the_inside_of_the_machine_shows_beside_the_screen() {
    let folder = Folder::with("p.hex", "0200 6A2B D005 2206 020A 00EE 22 F8 07 52 62 3E 0F 30 11");
    let mut terminal = Terminal::start(&folder, "p.hex");
    terminal.shows("It reads A").press("i").shows("VA 2B").shows("stack 0206").shows("R5 0208");
    assert_has(&terminal.shows("020F 3E0F BN3 0F").text(), "▛▜");
    terminal.resize(50, 24).wait_until("the picture to go", |it| !it.text().contains('▛'));
    terminal.shows("VA 2B").press("i").shows("▛▜");
    assert!(!terminal.text().contains("VA 2B"));
}

#[test]
fn a_played_game_is_recorded_and_replays() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "drops --record game.transcript");
    terminal
        .shows("█▄▄▄▄▄▄█")
        .press_until("a", "▄█▄")
        .press("d")
        .press(ESCAPE)
        .shows("recorded to");
    assert_eq!(terminal.ends(), 0);
    let transcript = folder.read("game.transcript");
    for part in ["{KEY 7 +", "{RELEASE 7 +", "{KEY ESC", "########"] {
        assert_has(&transcript, part);
    }
    assert_eq!(folder.run("test game.transcript", "").out, "1 passed, 0 failed\n");
    folder.write("game.transcript", transcript.replace("########", "####.###"));
    assert_eq!(folder.run("test game.transcript", "").status, 1);
}

#[test]
fn the_last_thousand_remarks_made_during_play_are_shown_after_it() {
    let shows_the_first = |steps: usize| {
        // Play begins once the sprite has ended the first frame.
        let rows: String = (1..steps).map(|n| format!("{:04X} 6000\n", 0x200 + 2 * n)).collect();
        let folder =
            Folder::with("p.hex", format!("0200 D001\n{rows}{:04X} 1{0:03X}\n", 0x200 + 2 * steps));
        let mut terminal = Terminal::start_sized(&folder, "repl p.hex --ipf 200", 100, 1_100);
        terminal
            .enter("TRON")
            .press("RUN\r")
            .shows("the program has finished")
            .asks(">")
            .text()
            .contains("[0202]")
    };
    assert_eq!([shows_the_first(1_000), shows_the_first(1_001)], [true, false]);
}
