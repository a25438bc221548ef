//! The screens that machines keep, and `--screenshot`.
