//! Finds the fix for a typing mistake, and applies fixes.
