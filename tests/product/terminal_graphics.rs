//! Pictures in a terminal: its graphics protocols, and block characters.
