//! `typein completions` and `typein man`, which both come from the declaration of the command line.

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::console::Output;
use crate::subcommand::SubcommandError;

/// The text is gathered in memory first, because the generators panic on a closed pipe.
fn print(text: &[u8]) -> Result<(), SubcommandError> {
    let mut output = Output::new();
    output.write(text);
    Ok(output.flush()?)
}

pub fn completions(shell: Shell, mut command: Command) -> Result<(), SubcommandError> {
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut command, "typein", &mut script);
    print(&script)
}

/// One page, with a section for each subcommand.
pub fn man(command: Command) -> Result<(), SubcommandError> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page: Vec<u8> = Vec::new();
    // Writing to memory cannot fail.
    _ = write_man_page(&command, &mut page);
    page.extend(EXIT_STATUS.bytes());
    print(&page)
}

fn write_man_page(command: &Command, page: &mut Vec<u8>) -> std::io::Result<()> {
    let whole = Man::new(command.clone());
    whole.render_title(page)?;
    whole.render_name_section(page)?;
    whole.render_synopsis_section(page)?;
    page.extend(DESCRIPTION.bytes());
    whole.render_options_section(page)?;
    for subcommand in command.get_subcommands() {
        let man = Man::new(subcommand.clone());
        let mut part: Vec<u8> = Vec::new();
        man.render_synopsis_section(&mut part)?;
        man.render_description_section(&mut part)?;
        man.render_options_section(&mut part)?;
        let title = format!(".SH \"TYPEIN {}\"\n", subcommand.get_name().to_uppercase());
        page.extend(title.bytes());
        // The subcommand's own sections become subsections.
        page.extend(String::from_utf8_lossy(&part).replace(".SH ", ".SS ").bytes());
    }
    Ok(())
}

const DESCRIPTION: &str = ".SH DESCRIPTION\n\
    With a FILE, typein runs that listing: BASIC, HP\\-41, RPL or CHIP\\-8. \
    Without one it starts a REPL, in which a numbered line is stored, RUN runs the listing, \
    and HELP explains the rest.\n";

const EXIT_STATUS: &str = ".SH \"EXIT STATUS\"\n\
    0 for success, 1 when the program, check or test failed, \
    2 for a wrong call or an unreadable file, and 130 after Ctrl\\-C.\n";
