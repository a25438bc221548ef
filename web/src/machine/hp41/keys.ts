// The keys of the HP-41, and how each is spelt at the prompt.

/** One function of a key: what is printed on it, and its spelling. */
export type Face = [legend: string, spelling: string];

export interface CalculatorKey {
  plain: Face;
  shifted: Face | undefined;
  /** The character that it types in ALPHA mode. */
  letter: string;
}

function key(plain: Face | string, shifted: Face | string | undefined, letter = ""): CalculatorKey {
  const face = (given: Face | string): Face => (typeof given === "string" ? [given, given] : given);
  return { plain: face(plain), shifted: shifted === undefined ? undefined : face(shifted), letter };
}

// prettier-ignore
export const ROWS: CalculatorKey[][] = [
  [key("Σ+", ["Σ−", "Σ-"], "A"), key(["1/x", "1/X"], ["yˣ", "Y^X"], "B"),
    key(["√x", "SQRT"], ["x²", "X^2"], "C"), key("LOG", ["10ˣ", "10^X"], "D"),
    key("LN", ["eˣ", "E^X"], "E")],
  [key(["x⇄y", "X<>Y"], "CLΣ", "F"), key(["R↓", "RDN"], "%", "G"),
    key("SIN", "ASIN", "H"), key("COS", "ACOS", "I"), key("TAN", "ATAN", "J")],
  [key(["", "SHIFT"], undefined), key("XEQ", undefined, "K"), key("STO", "LBL", "L"),
    key("RCL", "GTO", "M"), key("SST", "BST")],
  [key(["ENTER↑", "ENTER"], undefined, "N"), key("CHS", "ISG", "O"), key("EEX", "RTN", "P"),
    key(["←", "BACK"], ["CLx/A", "CLX"])],
  [key(["−", "-"], ["x=y?", "X=Y?"], "Q"), key("7", "SF", "R"), key("8", "CF", "S"),
    key("9", "FS?", "T")],
  [key("+", ["x≤y?", "X<=Y?"], "U"), key("4", "BEEP", "V"), key("5", ["P→R", "P-R"], "W"),
    key("6", ["R→P", "R-P"], "X")],
  [key(["×", "*"], ["x>y?", "X>Y?"], "Y"), key("1", "FIX", "Z"), key("2", "SCI", "="),
    key("3", "ENG", "?")],
  [key(["÷", "/"], ["x=0?", "X=0?"], ":"), key("0", ["π", "PI"], " "),
    key(["·", "."], ["LASTx", "LASTX"], ","), key("R/S", "VIEW")],
];

/** The switches above the keys. */
export const MODE_KEYS: CalculatorKey[] = ["USER", "PRGM", "ALPHA"].map((name) =>
  key(name, undefined),
);

/** How many digits each function takes after it. */
export const OPERAND_DIGITS: Record<string, number> = {
  ...Object.fromEntries(["FIX", "SCI", "ENG"].map((name) => [name, 1])),
  ...Object.fromEntries(
    ["STO", "RCL", "VIEW", "ISG", "SF", "CF", "FS?", "LBL", "GTO", "XEQ"].map((name) => [name, 2]),
  ),
};

/** The functions that take a label, which may be a name. */
export const TAKE_LABELS = ["LBL", "GTO", "XEQ"];

/** What GETKEY is sent for a key. Any other key sends its spelling or its letter. */
export const SINGLE_KEYS: Record<string, string> = {
  SHIFT: "^",
  SST: "_",
  ENTER: "Enter",
  BACK: "Backspace",
  "R/S": "Tab",
};
