//! The screen, the keyboard and the beeper.

use std::time::Duration;

use super::Work::{Command0, Command1, Command2, Command3};
use super::{Command, command};
use crate::decimal::Rounding;
use crate::machine::Tone;
use crate::rpl::charset::decode;
use crate::rpl::error::{BAD_TYPE, BAD_VALUE, Outcome};
use crate::rpl::modes::flag;
use crate::rpl::object::{Object, Question};
use crate::rpl::vm::{Request, Vm};

/// The real beeper goes no higher, and the real timer no longer, in milliseconds.
const HIGHEST_HERTZ: usize = 4_400;
const LONGEST_TIME: u64 = 1_048_575;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("DISP", "a line → ¦ Shows an object in a line of the screen, 1 to 7. ¦ \"HI\" 1 DISP", Command2(|vm, a, line| vm.ask(Request::Display(line.whole()?, a.as_string(&vm.modes))))),
    command("CLLCD", "→ ¦ Clears the screen. ¦ CLLCD", Command0(|vm| vm.ask(Request::ClearScreen))),
    command("CLMF", "→ ¦ Returns from the screen to the stack, as on the HP-28. ¦ CLMF", Command0(|vm| vm.ask(Request::ClearScreen))),
    command("FREEZE", "areas → ¦ Keeps the screen when the program ends, as typein always does. ¦ 7 FREEZE", Command1(|_, areas| areas.real().map(drop))),
    command("PROMPT", "\"text\" → ¦ Shows a text and halts until CONT. ¦ « \"SIDE?\" PROMPT SQ » EVAL", Command1(|vm, text| say(vm, text).map(|()| vm.halt()))),
    command("INPUT", "\"prompt\" \"start\" → \"text\" ¦ Reads a line. An empty one keeps the start. ¦ \"AGE?\" \"\" INPUT", Command2(input)),
    command("MSGBOX", "\"text\" → ¦ Shows a text and waits for Enter. ¦ \"DONE\" MSGBOX", Command1(|vm, text| say(vm, text).and_then(|()| vm.inquire(Question::Dismissal)))),
    command("CHOOSE", "\"title\" list n → item 1, or 0 ¦ Offers items by number. ¦ \"PICK\" { \"A\" \"B\" } 1 CHOOSE", Command3(choose)),
    command("KEY", "→ code 1, or 0 ¦ The row and column of a key, if one was pressed. ¦ KEY", Command0(|vm| vm.inquire(Question::Key(false)))),
    command("WAIT", "seconds → ¦ Pauses. With 0 or -1 it waits for a key and gives its code. ¦ .1 WAIT", Command1(wait)),
    command("BEEP", "hertz seconds → ¦ Sounds a tone, unless flag -56 is set. ¦ 440 .1 BEEP", Command2(beep)),
];

fn say(vm: &mut Vm, text: &Object) -> Outcome {
    vm.ask(Request::Say(decode(text.codes()?)))
}

/// The start may be in a list, among options that concern only the calculator's own editor.
fn input(vm: &mut Vm, prompt: &Object, start: &Object) -> Outcome {
    let found = start.each().iter().find_map(|item| item.codes().ok());
    let start = decode(found.or(start.items().ok().map(|_| &[][..])).ok_or(BAD_TYPE)?);
    say(vm, prompt)?;
    vm.requests.extend((!start.is_empty()).then(|| Request::Say(start.clone())));
    vm.inquire(Question::Input(start))
}

/// An item may be a list of what is shown and what is given.
fn choose(vm: &mut Vm, title: &Object, items: &Object, offered: &Object) -> Outcome {
    let (items, offered) = (
        Some(items.items()?).filter(|items| !items.is_empty()).ok_or(BAD_VALUE)?,
        offered.whole()?,
    );
    say(vm, title)?;
    let mut results: Vec<Object> = Vec::new();
    for (number, item) in (1..).zip(items) {
        let (shown, result) =
            if let Ok([shown, result]) = item.items() { (shown, result) } else { (item, item) };
        vm.ask(Request::Say(format!(
            "{}{number} {}",
            if number == offered { '>' } else { ' ' },
            shown.as_string(&vm.modes)
        )))?;
        results.push(result.clone());
    }
    vm.inquire(Question::Choice(results, offered))
}

fn duration(seconds: &Object) -> Outcome<Duration> {
    let milliseconds = seconds.real()?.abs().to_places(3, Rounding::HalfAway).units(3);
    Ok(Duration::from_millis(milliseconds.unwrap_or(LONGEST_TIME).min(LONGEST_TIME)))
}

fn wait(vm: &mut Vm, seconds: &Object) -> Outcome {
    if seconds.real()? > 0.into() {
        vm.ask(Request::Wait(duration(seconds)?))
    } else {
        vm.inquire(Question::Key(true))
    }
}

fn beep(vm: &mut Vm, hertz: &Object, seconds: &Object) -> Outcome {
    let tone = Tone { hertz: hertz.whole()?.min(HIGHEST_HERTZ) as f32, length: duration(seconds)? };
    if vm.modes.get(flag::SILENT) { Ok(()) } else { vm.ask(Request::Beep(tone)) }
}
