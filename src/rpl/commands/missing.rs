//! Commands of the real calculators that are known only by name, so that none passes for a
//! variable.

use super::{Command, Handler, command};

/// What kind of command each is, and their names.
const KINDS: [(&str, &str); 7] = [
    (
        "a graphics command",
        "ANIMATE ARC ATICK AUTO AXES BAR BARPLOT BLANK BOX CENTR CONIC C→PX DEPND DIFFEQ DRAW DRAX \
         ERASE FUNCTION GOR GRAPH GRIDMAP GROB GXOR HISTOGRAM HISTPLOT INDEP LABEL LCD→ LINE \
         PARAMETRIC PARSURFACE PCONTOUR PDIM PICT PICTURE PIX? PIXEL PIXOFF PIXON PMAX PMIN POLAR \
         PVIEW PX→C RES SCALE SCATRPLOT SCATTER SCLΣ SLOPEFIELD TEXT TLINE TRUTH WIREFRAME XRNG \
         YRNG YSLICE *H *W →GROB →LCD",
    ),
    ("a command for units", "CONVERT UBASE UFACT UVAL →UNIT"),
    (
        "a command for symbolic algebra or solving",
        "APPLY COLCT EXPAN ISOL LININ PCOEF PEVAL PROOT QUAD QUOTE RCEQ ROOT SHOW STEQ TAYLR \
         TVMROOT →Qπ ↑MATCH ↓MATCH ∂ ∫",
    ),
    (
        "a command for the system or its ports",
        "ARCHIVE ATTACH BYTES DETACH LIBEVAL LIBS NEWOB OFF PINIT PVARS RESTORE SYSEVAL VERSION \
         WSLOG",
    ),
    (
        "a command for menus, forms or keys",
        "ASN DELKEYS INFORM MENU NOVAL RCLKEYS RCLMENU STOKEYS TMENU",
    ),
    (
        "a command for alarms, printing or transfer",
        "ACK ACKALL BAUD BUFLEN CLKADJ CLOSEIO CR DELALARM DELAY FINDALARM KGET OPENIO PARITY PR1 \
         PRLCD PRST PRSTC PRVAR RCLALARM RECN RECV SEND SERVER SRECV STIME STOALARM TRANSIO TSTR \
         XMIT →DATE →TIME",
    ),
    (
        "an advanced command for matrices or statistics",
        "BESTFIT BINS COL+ COL- COL→ COLΣ COND CSWP DIAG→ EGV EGVL EXPFIT FFT IFFT LOGFIT LQ LSQ \
         LU NDIST PWRFIT QR RANK RANM RCI RCIJ ROW+ ROW- ROW→ RREF RSD RSWP SCHUR SNRM SRAD SVD \
         SVL UTPC UTPF UTPN UTPT XCOL YCOL ΣLINE →COL →DIAG →ROW",
    ),
];

/// The missing commands. They are not among HELP's topics, so they have no help.
pub fn commands() -> Vec<Command> {
    let mut commands: Vec<Command> = Vec::new();
    for (kind, names) in KINDS {
        for name in names.split(' ') {
            commands.push(command(name, Handler::Missing(kind), ["", "", ""]));
        }
    }
    commands
}
