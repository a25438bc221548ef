//! `typein check --fix`, and the fixes that findings carry.
