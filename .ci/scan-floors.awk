# Fails if the scorer's table has a group with a smaller share of right lines than this.
# With `missing` pages, a group of texts is too different a sample to be held to its floor.
BEGIN {
  split("screenshot 98 dot-matrix 97 daisy-wheel 97 photo 97 hp41 97 chip8 97 real-hex 97 " \
        "codes 100 real-book 90 real-printout 65", scan)
  split("clean 100 real-residue 95 made-tuned 70 made-plain 30 real-ocr 30", mend)
  for (i = 1; i in scan; i += 2) floor["scan/" scan[i]] = scan[i + 1]
  for (i = 1; !missing && (i in mend); i += 2) floor["mend/" mend[i]] = mend[i + 1]
}
$1 in floor && $4 + 0 < floor[$1] + 0 {
  print $1 " has " $4 "% of its lines right, and should have " floor[$1] "%" > "/dev/stderr"
  failed = 1
}
END { exit failed }
