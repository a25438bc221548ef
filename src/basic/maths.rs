//! The functions of single precision whose last bit depends on the maths library.
//!
//! The reference interpreter calls the system's library, and so do we. WebAssembly has none, and
//! the one that Rust brings there is less exact. For these functions, rounding the result of
//! double precision comes nearer to the system's. docs/web.md says how near.

const HAS_SYSTEM_LIBRARY: bool = !cfg!(target_family = "wasm");

pub fn power(base: f32, exponent: f32) -> f32 {
    if HAS_SYSTEM_LIBRARY {
        base.powf(exponent)
    } else {
        f64::from(base).powf(exponent.into()) as f32
    }
}

pub fn exp(x: f32) -> f32 {
    if HAS_SYSTEM_LIBRARY { x.exp() } else { f64::from(x).exp() as f32 }
}

pub fn ln(x: f32) -> f32 {
    if HAS_SYSTEM_LIBRARY { x.ln() } else { f64::from(x).ln() as f32 }
}

pub fn tan(x: f32) -> f32 {
    if HAS_SYSTEM_LIBRARY { x.tan() } else { f64::from(x).tan() as f32 }
}
