//! How lava moves, and what it looks like.
