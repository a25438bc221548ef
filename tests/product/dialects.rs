//! What sets the dialects of BASIC apart.
