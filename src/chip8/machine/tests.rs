//! Whatever bytes a program has, it can be run, checked, explained and moved.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::chip8::core::PLATFORMS;
use crate::machine::AddressedListing;

/// A host that keeps what is printed.
struct TextHost {
    printed: String,
}

impl Host for TextHost {
    fn print(&mut self, text: &str) {
        self.printed.push_str(text);
    }

    fn seed(&mut self) -> i64 {
        1
    }
}

/// Random words soon fail, so most are bent into instructions that stay in the program.
fn word() -> impl Strategy<Value = u16> {
    let endings = vec![
        0x07u16, 0x15, 0x18, 0x1E, 0x29, 0x30, 0x33, 0x3A, 0x55, 0x65, 0x75, 0x85, 0x01, 0x02, 0x00,
    ];
    prop_oneof![
        any::<u16>(),
        0x6000..0x8000u16,
        0xA000..0xE000u16,
        0x00C0..0x0100u16,
        (0x500..0x600u16, 2..4u16).prop_map(|(start, end)| start << 4 | end),
        (1..3u16, 0x200..0x280u16).prop_map(|(kind, address)| kind << 12 | address),
        (0xF0..=0xFFu16, prop::sample::select(endings)).prop_map(|(start, end)| start << 8 | end),
    ]
}

/// A call to machine code, and a routine that is bent so as to run for a while: few of its bytes
/// choose another program counter or make a long branch.
fn hybrid() -> impl Strategy<Value = Vec<u8>> {
    let byte =
        prop_oneof![1 => any::<u8>(), 6 => 0x00..0xC0u8, 3 => 0xE0..=0xFFu8, 1 => Just(0xD4)];
    (prop::sample::select(vec![0x02u8, 0x06]), prop::collection::vec(byte, 1..256))
        .prop_map(|(page, routine)| [vec![page, 0x04, 0x10 | page, 0x00], routine].concat())
}

fn program() -> impl Strategy<Value = Vec<u8>> {
    let words = prop::collection::vec(word(), 1..64);
    prop_oneof![
        prop::collection::vec(any::<u8>(), 1..0xA00),
        words.prop_map(|words| words.iter().flat_map(|word| word.to_be_bytes()).collect()),
        hybrid(),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn any_bytes_run_to_a_screen_on_every_platform(
        bytes in program(),
        speed in prop::sample::select(vec!["auto", "period"]),
    ) {
        let read = Chip8Language::ANY.read_bytes(&bytes, Some("ch8")).unwrap().unwrap();
        for platform in PLATFORMS {
            let mut machine = Chip8::new();
            let mut host = TextHost { printed: String::new() };
            machine.set("platform", platform.name).unwrap();
            machine.set("speed", speed).unwrap();
            machine.set("frames", "8").unwrap();
            machine.set("keys", "2:5+,4:5-").unwrap();
            let mut loaded = read.clone();
            machine.adapt(&mut loaded);
            machine.load(&loaded.listing);
            machine.start(Start::Run(None), false, &mut host).unwrap();
            while machine.run(&mut host) == Stop::Yield {}
            let sizes = match platform.design {
                Some(design) => vec![65 * usize::from(design.rows)],
                None => vec![65 * 32, 129 * 64],
            };
            prop_assert!(sizes.contains(&host.printed.len()));
        }
    }

    #[test]
    fn any_bytes_can_be_checked_explained_moved_and_exported(
        bytes in program(),
        platform in prop::option::of(prop::sample::select(PLATFORMS.to_vec())),
    ) {
        let language = platform.and_then(Chip8Language::on).unwrap_or(&Chip8Language::ANY);
        let listing = language.read_bytes(&bytes, Some("ch8")).unwrap().unwrap().listing;
        let (first, _) = listing.iter().next().unwrap();
        language.check(&listing);
        prop_assert!(!language.explain(&listing).is_empty());
        prop_assert!(!language.review(&listing, first).0.is_empty());
        if let Ok(moved) = language.shifted(&listing, first, first + 6) {
            prop_assert_eq!(language.size(&moved), language.size(&listing));
        }
        prop_assert_eq!(language.export(&listing, "ch8"), Some(Ok(bytes)));
    }
}
