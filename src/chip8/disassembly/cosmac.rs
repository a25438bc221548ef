//! The 1802's instructions, by RCA's mnemonics and in a few words.

use crate::chip8::core::cosmac::{Condition, Opcode, Operand, Operation, Test};
use crate::chip8::core::routine::CALLER;

/// For each high digit of an opcode, one mnemonic for all sixteen or a mnemonic for each.
const MNEMONICS: [&str; 16] = [
    "LDN",
    "INC",
    "DEC",
    "BR BQ BZ BDF B1 B2 B3 B4 SKP BNQ BNZ BNF BN1 BN2 BN3 BN4",
    "LDA",
    "STR",
    "IRX OUT OUT OUT OUT OUT OUT OUT - INP INP INP INP INP INP INP",
    "RET DIS LDXA STXD ADC SDB SHRC SMB SAV MARK REQ SEQ ADCI SDBI SHLC SMBI",
    "GLO",
    "GHI",
    "PLO",
    "PHI",
    "LBR LBQ LBZ LBDF NOP LSNQ LSNZ LSNF LSKP LBNQ LBNZ LBNF LSIE LSQ LSZ LSDF",
    "SEP",
    "SEX",
    "LDX OR AND XOR ADD SD SHR SM LDI ORI ANI XRI ADI SDI SHL SMI",
];

/// The instruction that some bytes at `here` open with. `name` gives an address its name.
pub fn describe(here: u16, bytes: [u8; 3], name: &dyn Fn(u16) -> String) -> String {
    let [first, second, third] = bytes;
    let opcode = Opcode::decode(first);
    if opcode == Opcode::Undefined {
        return "(no instruction)".to_owned();
    }
    let target = opcode.target(here, [second, third]).map(name).unwrap_or_default();
    format!("{:9} {}", assembly(opcode, bytes), meaning(opcode, second, &target))
}

/// An instruction as an assembler takes it.
fn assembly(opcode: Opcode, [first, second, third]: [u8; 3]) -> String {
    let row = MNEMONICS.get(usize::from(first >> 4)).unwrap_or(&"");
    let mnemonic = row.split(' ').nth(usize::from(first & 15)).unwrap_or(row);
    match opcode {
        Opcode::Idle => "IDL".to_owned(),
        Opcode::Output(port) | Opcode::Input(port) => format!("{mnemonic} {port}"),
        _ if !row.contains(' ') => format!("{row} {:X}", first & 15),
        _ if opcode.length() == 3 => format!("{mnemonic} {second:02X}{third:02X}"),
        _ if opcode.length() == 2 => format!("{mnemonic} {second:02X}"),
        _ => mnemonic.to_owned(),
    }
}

/// As in RCA's manual, M(R6) is the byte that R6 points at, and R6.1 is its high byte.
fn meaning(opcode: Opcode, immediate: u8, target: &str) -> String {
    match opcode {
        Opcode::Idle => "wait for a frame".to_owned(),
        Opcode::Increment(n) => format!("R{n:X} ← R{n:X} + 1"),
        Opcode::Decrement(n) => format!("R{n:X} ← R{n:X} - 1"),
        Opcode::Load(n) => format!("D ← M(R{n:X})"),
        Opcode::LoadAndAdvance(n) => format!("D ← M(R{n:X}), R{n:X} + 1"),
        Opcode::Store(n) => format!("M(R{n:X}) ← D"),
        Opcode::GetLow(n) => format!("D ← R{n:X}.0"),
        Opcode::GetHigh(n) => format!("D ← R{n:X}.1"),
        Opcode::PutLow(n) => format!("R{n:X}.0 ← D"),
        Opcode::PutHigh(n) => format!("R{n:X}.1 ← D"),
        Opcode::SetP(CALLER) => "return to CHIP-8".to_owned(),
        Opcode::SetP(n) => format!("go on at R{n:X}"),
        Opcode::SetX(n) => format!("RX is now R{n:X}"),
        Opcode::IncrementX => "RX ← RX + 1".to_owned(),
        Opcode::LoadViaXAndAdvance => "D ← M(RX), RX + 1".to_owned(),
        Opcode::StoreViaXAndDecrement => "M(RX) ← D, RX - 1".to_owned(),
        Opcode::Arithmetic(operation, Operand::AtX) => arithmetic(operation, "M(RX)"),
        Opcode::Arithmetic(operation, Operand::Immediate) => {
            arithmetic(operation, &format!("{immediate:02X}"))
        }
        Opcode::Shift { is_left, takes_carry } => {
            let verb = if takes_carry { "rotate" } else { "shift" };
            format!("{verb} D {}", if is_left { "left" } else { "right" })
        }
        Opcode::ShortBranch(condition) | Opcode::LongBranch(condition) => {
            conditional(&format!("to {target}"), condition)
        }
        Opcode::ShortSkip => "skip a byte".to_owned(),
        Opcode::LongSkip(condition) => conditional("skip 2 bytes", condition),
        Opcode::Output(port) => format!("port {port} ← M(RX), RX + 1"),
        Opcode::Input(port) => format!("D, M(RX) ← port {port}"),
        Opcode::SetQ(is_on) => format!("speaker {}", if is_on { "on" } else { "off" }),
        Opcode::Return { .. } => "X, P ← M(RX), RX + 1".to_owned(),
        Opcode::Save => "M(RX) ← T".to_owned(),
        Opcode::Mark => "push X and P".to_owned(),
        Opcode::Undefined => String::new(),
    }
}

fn arithmetic(operation: Operation, operand: &str) -> String {
    let with = |is_taken: bool, text: &'static str| if is_taken { text } else { "" };
    match operation {
        Operation::Load => format!("D ← {operand}"),
        Operation::Or => format!("D ← D or {operand}"),
        Operation::And => format!("D ← D and {operand}"),
        Operation::Xor => format!("D ← D xor {operand}"),
        Operation::Add { takes_carry } => {
            format!("D ← D + {operand}{}", with(takes_carry, " + DF"))
        }
        Operation::SubtractD { takes_borrow } => {
            format!("D ← {operand} - D{}", with(takes_borrow, " - borrow"))
        }
        Operation::SubtractMemory { takes_borrow } => {
            format!("D ← D - {operand}{}", with(takes_borrow, " - borrow"))
        }
    }
}

fn conditional(action: &str, Condition { test, is_negated }: Condition) -> String {
    let bit = u8::from(!is_negated);
    match test {
        Test::Always if is_negated => "do nothing".to_owned(),
        Test::Always => action.to_owned(),
        Test::Zero => format!("{action} if D {} 0", if is_negated { '≠' } else { '=' }),
        Test::Q => format!("{action} if Q = {bit}"),
        Test::Carry => format!("{action} if DF = {bit}"),
        Test::Flag(line) => format!("{action} if EF{line} = {bit}"),
        Test::InterruptsEnabled => format!("{action} if IE = {bit}"),
    }
}
