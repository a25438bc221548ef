/** Programs that never end, by the name of their file. Most flood the page with something. */
export const ENDLESS = {
  "loop.bas": "10 GOTO 10",
  "lines.bas": '10 PRINT "HELLO": GOTO 10',
  "one-line.bas": '10 PRINT "HELLO ";: GOTO 10',
  "long-lines.bas": '10 A$="X": FOR I=1 TO 15: A$=A$+A$: NEXT\n20 PRINT A$: GOTO 20',
  "bells.bas": "10 PRINT CHR$(7);: GOTO 10",
  "screen.bas": "10 CLS\n20 I=I+1: COLOR I MOD 15: PRINT I;: I=I MOD 9999: GOTO 20",
  "messages.hp41": 'LBL 01\n"HELLO"\nAVIEW\nGTO 01',
  "display.rpl": "« 0 DO 1 + DUP 1 DISP UNTIL 0 END »",
  "sprites.hex": "0200 C03F C11F D015 1200",
};
