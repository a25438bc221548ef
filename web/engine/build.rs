//! The limits on nesting suit the stack that the command has, so the engine gets as much.

fn main() {
    const STACK_BYTES: usize = 8 << 20;
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
    }
}
