//! One fuzzer for every reader and machine. `FUZZ_TARGET` says which; `fuzz/run` starts it.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set"));

libfuzzer_sys::fuzz_target!(
    |bytes: &[u8]| typein::fuzz(&TARGET, bytes).expect("FUZZ_TARGET names a target")
);
