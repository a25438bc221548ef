//! The screen, the keyboard and the beeper.

use std::time::Duration;

use super::Handler::{Command0, Command1, Command2, Command3};
use super::{Command, command};
use crate::decimal::Rounding;
use crate::machine::Tone;
use crate::rpl::charset::decode;
use crate::rpl::error::{BAD_TYPE, BAD_VALUE, Outcome};
use crate::rpl::modes::flag;
use crate::rpl::object::{InputRequest, Object};
use crate::rpl::vm::{Request, Vm};

/// The real beeper goes no higher.
const HIGHEST_HERTZ: usize = 4_400;
/// The real timer runs no longer.
const LONGEST_MILLISECONDS: u64 = 1_048_575;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("DISP", Command2(display),
        ["a line →", "Shows an object in a line of the screen, 1 to 7.", "\"HI\" 1 DISP"]),
    command("CLLCD", Command0(|vm| vm.request(Request::ClearScreen)),
        ["→", "Clears the screen.", "CLLCD"]),
    command("CLMF", Command0(|vm| vm.request(Request::LeaveScreen)),
        ["→", "Returns from the screen to the stack, as on the HP-28.", "CLMF"]),
    command("FREEZE", Command1(freeze),
        ["areas →", "Keeps the screen when the program ends, as typein always does.", "7 FREEZE"]),
    command("PROMPT", Command1(prompt),
        ["\"text\" →", "Shows a text and halts until CONT.", "« \"SIDE?\" PROMPT SQ » EVAL"]),
    command("INPUT", Command2(input),
        ["\"prompt\" \"start\" → \"text\"", "Reads a line. An empty one keeps the start.",
         "\"AGE?\" \"\" INPUT"]),
    command("MSGBOX", Command1(message_box),
        ["\"text\" →", "Shows a text and waits for Enter.", "\"DONE\" MSGBOX"]),
    command("CHOOSE", Command3(choose),
        ["\"title\" list n → item 1, or 0", "Offers items by number.",
         "\"PICK\" { \"A\" \"B\" } 1 CHOOSE"]),
    command("KEY", Command0(|vm| vm.request_input(InputRequest::PollKey)),
        ["→ code 1, or 0", "The row and column of a key, if one was pressed.", "KEY"]),
    command("WAIT", Command1(wait),
        ["seconds →", "Pauses. With 0 or -1 it waits for a key and gives its code.", ".1 WAIT"]),
    command("BEEP", Command2(beep),
        ["hertz seconds →", "Sounds a tone, unless flag -56 is set.", "440 .1 BEEP"]),
];

fn display(vm: &mut Vm, a: &Object, line: &Object) -> Outcome {
    vm.request(Request::Display(line.whole()?, a.as_string(&vm.modes)))
}

/// The screen is always kept, so FREEZE only checks its argument.
fn freeze(_: &mut Vm, areas: &Object) -> Outcome {
    areas.real()?;
    Ok(())
}

fn print(vm: &mut Vm, text: &Object) -> Outcome {
    vm.request(Request::Print(decode(text.codes()?)))
}

fn prompt(vm: &mut Vm, text: &Object) -> Outcome {
    print(vm, text)?;
    vm.halt();
    Ok(())
}

fn message_box(vm: &mut Vm, text: &Object) -> Outcome {
    print(vm, text)?;
    vm.request_input(InputRequest::Dismissal)
}

/// INPUT. The initial text may be in a list, among options that concern only the calculator's own
/// editor.
fn input(vm: &mut Vm, prompt: &Object, options: &Object) -> Outcome {
    let initial = match options.items_or_self().iter().find_map(|item| item.codes().ok()) {
        Some(codes) => decode(codes),
        None if options.items().is_ok() => String::new(),
        None => return Err(BAD_TYPE),
    };
    print(vm, prompt)?;
    if !initial.is_empty() {
        vm.request(Request::Print(initial.clone()))?;
    }
    vm.request_input(InputRequest::Line { initial })
}

/// CHOOSE. An item may be a list of what is shown and what is given.
fn choose(vm: &mut Vm, title: &Object, items: &Object, offered: &Object) -> Outcome {
    let items = items.items()?;
    if items.is_empty() {
        return Err(BAD_VALUE);
    }
    let offered = offered.whole()?;
    print(vm, title)?;
    let mut results: Vec<Object> = Vec::new();
    for (number, item) in (1..).zip(items) {
        let (shown, result) =
            if let Ok([shown, result]) = item.items() { (shown, result) } else { (item, item) };
        let cursor = if number == offered { '>' } else { ' ' };
        vm.request(Request::Print(format!("{cursor}{number} {}", shown.as_string(&vm.modes))))?;
        results.push(result.clone());
    }
    vm.request_input(InputRequest::Choice { items: results, offered })
}

fn duration(seconds: &Object) -> Outcome<Duration> {
    let milliseconds = seconds.real()?.abs().to_places(3, Rounding::HalfAway).units(3);
    let milliseconds = milliseconds.unwrap_or(LONGEST_MILLISECONDS);
    Ok(Duration::from_millis(milliseconds.min(LONGEST_MILLISECONDS)))
}

fn wait(vm: &mut Vm, seconds: &Object) -> Outcome {
    if seconds.real()? > 0.into() {
        vm.request(Request::Wait(duration(seconds)?))
    } else {
        vm.request_input(InputRequest::WaitForKey)
    }
}

fn beep(vm: &mut Vm, hertz: &Object, seconds: &Object) -> Outcome {
    let tone = Tone { hertz: hertz.whole()?.min(HIGHEST_HERTZ) as f32, length: duration(seconds)? };
    if vm.modes.get(flag::SILENT) { Ok(()) } else { vm.request(Request::Beep(tone)) }
}
