//! `scan` and `mend`, on pages that these tests print.

mod mending;
mod pictures;
pub mod press;
mod refusals;
#[cfg(unix)]
mod walking;

const GAME: &str = "\
10 REM GUESS THE NUMBER
20 N=INT(RND(1)*100)+1
30 PRINT \"WHAT IS YOUR GUESS\";
40 INPUT G
50 IF G<N THEN PRINT \"TOO LOW\":GOTO 30
60 IF G>N THEN PRINT \"TOO HIGH\":GOTO 30
70 PRINT \"RIGHT!  PLAY AGAIN\";
80 INPUT A$
90 IF A$=\"YES\" THEN 20
100 END
";

/// Two listings of which a page cannot show which is meant.
const UNCLEAR: [&str; 2] = [
    "10 PRINT \"THE TOTAL IS\";\n20 PRINT 7+1\n30 PRINT \"GOOD BYE\"\n",
    "10 PRINT \"THE TOTAL IS\";\n20 PRINT 7*1\n30 PRINT \"GOOD BYE\"\n",
];
