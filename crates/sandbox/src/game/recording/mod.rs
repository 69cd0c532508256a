//! Keeps the last minute of play.
