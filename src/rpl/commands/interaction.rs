//! The screen, the keyboard and the beeper.

use std::time::Duration;

use super::Handler::{Command0, Command1, Command2, Command3, Command5};
use super::{Command, command};
use crate::decimal::Rounding;
use crate::machine::Tone;
use crate::rpl::charset::decode;
use crate::rpl::dialogs::{Choice, Form, Input, InputRequest};
use crate::rpl::error::Outcome;
use crate::rpl::modes::flag;
use crate::rpl::object::Object;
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
         "\"AGE?\" \"\" INPUT"])
        .taking_lists(),
    command("MSGBOX", Command1(message_box),
        ["\"text\" →", "Shows a text and waits for Enter.", "\"DONE\" MSGBOX"]),
    command("CHOOSE", Command3(choose),
        ["\"title\" list n → item 1, or 0", "Offers items by number.",
         "\"PICK\" { \"A\" \"B\" } 1 CHOOSE"])
        .taking_lists(),
    command("KEY", Command0(|vm| vm.request_input(InputRequest::PollKey)),
        ["→ code 1, or 0", "The row and column of a key, if one was pressed.", "KEY"]),
    command("WAIT", Command1(wait),
        ["seconds →", "Pauses. With 0 or -1 it waits for a key and gives its code.", ".1 WAIT"]),
    command("BEEP", Command2(beep),
        ["hertz seconds →", "Sounds a tone, unless flag -56 is set.", "440 .1 BEEP"]),
    command("INFORM", Command5(inform),
        ["\"title\" fields layout resets starts → list 1, or 0",
         "Reads an object for each field. CANCEL gives 0.",
         "\"SIZE\" { \"W:\" } { } { } { } INFORM"]).taking_lists(),
    command("NOVAL", Command0(|vm| vm.push(Object::Command(Command::known("NOVAL")?))),
        ["→ NOVAL", "Stands for a field that was left empty.", "NOVAL"]),
];

fn display(vm: &mut Vm, a: &Object, line: &Object) -> Outcome {
    vm.request(Request::Display(line.whole()?, a.as_displayed(&vm.modes)))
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

fn input(vm: &mut Vm, prompt: &Object, options: &Object) -> Outcome {
    prompt.codes()?;
    let dialog = Input::new(options)?;
    print(vm, prompt)?;
    dialog.ask(vm)
}

fn choose(vm: &mut Vm, title: &Object, items: &Object, offered: &Object) -> Outcome {
    title.codes()?;
    let dialog = Choice::new(items.items()?, offered.whole()?)?;
    print(vm, title)?;
    dialog.ask(vm)
}

/// INFORM. The layout and the values for resetting concern only the calculator's own form.
fn inform(vm: &mut Vm, [title, fields, layout, resets, initial]: [&Object; 5]) -> Outcome {
    title.codes()?;
    if layout.real().is_err() {
        layout.items()?;
    }
    let dialog = Form::new(fields.items()?, resets.items()?, initial.items()?)?;
    print(vm, title)?;
    dialog.ask(vm)
}

fn duration(seconds: &Object) -> Outcome<Duration> {
    let milliseconds = seconds.real()?.abs().to_places(3, Rounding::HalfAway).units(3);
    let milliseconds = milliseconds.unwrap_or(LONGEST_MILLISECONDS);
    Ok(Duration::from_millis(milliseconds.min(LONGEST_MILLISECONDS)))
}

fn wait(vm: &mut Vm, seconds: &Object) -> Outcome {
    if seconds.real()? > 0.into() {
        return vm.request(Request::Wait(duration(seconds)?));
    }
    vm.request(Request::ShowMenu { is_on_picture: seconds.real()?.is_negative() })?;
    vm.request_input(InputRequest::WaitForKey)
}

fn beep(vm: &mut Vm, hertz: &Object, seconds: &Object) -> Outcome {
    let tone = Tone::new(hertz.whole()?.min(HIGHEST_HERTZ) as f32, duration(seconds)?);
    if vm.modes.get(flag::SILENT) { Ok(()) } else { vm.request(Request::Beep(tone)) }
}
