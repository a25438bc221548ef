//! The programs that are built into the binary.

use super::{BASIC, CHIP8, HP41, Model, RPL, basic};
use crate::basic::dialects::{dec, gw};
use crate::listing::Listing;
use crate::machine::read;

/// A bundled program.
pub struct Program {
    pub name: &'static str,
    pub model: &'static Model,
    pub description: &'static str,
    /// How to play, for a program whose display has no room to say.
    pub rules: Option<&'static str>,
    /// What it must be run with, each with its value.
    pub settings: &'static [(&'static str, &'static str)],
    pub text: &'static str,
}

pub static PROGRAMS: [Program; 14] = [
    Program {
        name: "skrmsh",
        model: &BASIC,
        description: "Erik Letson's card game of bets and bluffs, for one or two players",
        rules: None,
        settings: &[],
        text: include_str!("../../programs/basic/skrmsh.bas"),
    },
    Program {
        name: "dowser",
        model: &basic(&&dec::DIALECT),
        description: "Find the stream that runs under a farm, in DEC BASIC-PLUS",
        rules: None,
        settings: &[],
        text: include_str!("../../programs/basic/dowser.bas"),
    },
    Program {
        name: "bookworm",
        model: &basic(&&gw::DIALECT),
        description: "Steer a growing worm to the letters of a word, in GW-BASIC",
        rules: None,
        settings: &[],
        text: include_str!("../../programs/basic/bookworm.bas"),
    },
    Program {
        name: "balloon",
        model: &basic(&&gw::DIALECT),
        description: "Ride the winds to seven stars, with GW-BASIC's sprites and sound",
        rules: None,
        settings: &[],
        text: include_str!("../../programs/basic/balloon.bas"),
    },
    Program {
        name: "beacon",
        model: &basic(&&gw::DIALECT),
        description: "A lighthouse at dusk, drawn in GW-BASIC",
        rules: None,
        settings: &[],
        text: include_str!("../../programs/basic/beacon.bas"),
    },
    Program {
        name: "cipher",
        model: &HP41,
        description: "Guess three secret digits: X is one in its place, O one elsewhere",
        rules: Some(
            "Find a secret of three different digits, 1 to 9. Key any number for a seed, and then \
             guesses such as 123 R/S. 1X 2O means that one digit is in its place, and two more \
             are in the secret but elsewhere.",
        ),
        settings: &[],
        text: include_str!("../../programs/hp41/cipher.hp41"),
    },
    Program {
        name: "loan",
        model: &HP41,
        description: "The monthly payment on a loan, its cost, and what is still owed",
        rules: None,
        settings: &[],
        text: include_str!("../../programs/hp41/loan.hp41"),
    },
    Program {
        name: "swing",
        model: &HP41,
        description: "Plots a pendulum's dying swing on the printer's paper",
        rules: Some(
            "Key the per cent of its swing that the pendulum loses each time, as in 30 R/S.",
        ),
        settings: &[("printer", "on")],
        text: include_str!("../../programs/hp41/swing.hp41"),
    },
    Program {
        name: "lander",
        model: &RPL,
        description: "Set a lunar lander down before its fuel runs out",
        rules: None,
        settings: &[],
        text: include_str!("../../programs/rpl/lander.rpl"),
    },
    Program {
        name: "bucket",
        model: &RPL,
        description: "Lob a ball over a wall and into a bucket, with the menu keys",
        rules: Some("F1 to F6, or A to F, are the keys under the labels. Mind the wind."),
        settings: &[],
        text: include_str!("../../programs/rpl/bucket.rpl"),
    },
    Program {
        name: "factors",
        model: &RPL,
        description: "The prime factors of a number, and how many divisors it has",
        rules: None,
        settings: &[],
        text: include_str!("../../programs/rpl/factors.rpl"),
    },
    Program {
        name: "drops",
        model: &CHIP8,
        description: "Catch the wind-blown rain in a cup, with A and D",
        rules: None,
        settings: &[],
        text: include_str!("../../programs/chip8/drops.hex"),
    },
    Program {
        name: "lights",
        model: &CHIP8,
        description: "Put out all sixteen lights, of which each key flips up to five",
        rules: None,
        settings: &[],
        text: include_str!("../../programs/chip8/lights.hex"),
    },
    Program {
        name: "gorge",
        model: &CHIP8,
        description: "Ski down a gorge with A and D, while the VIP's machine code scrolls it",
        rules: None,
        settings: &[],
        text: include_str!("../../programs/chip8/gorge.hex"),
    },
];

impl Program {
    /// The program of this name, in either case.
    pub fn named(name: &str) -> Option<&'static Self> {
        PROGRAMS.iter().find(|program| program.name.eq_ignore_ascii_case(name))
    }

    /// The program that has just these lines.
    pub fn holding(model: &Model, listing: &Listing) -> Option<&'static Self> {
        PROGRAMS.iter().find(|program| program.model == model && program.listing() == *listing)
    }

    pub fn listing(&self) -> Listing {
        // Tests play every bundled program, so each can be read.
        read(self.model.language, self.text.as_bytes(), Some("")).unwrap_or_default().listing
    }
}
