//! Screens as data: pictures, text, palettes and fonts.
