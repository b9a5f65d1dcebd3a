//! The generated tests of Age of Empires II.

mod game;

game::game!(aoe2, "Age of Empires II actions", public(ViewLock, Chat), private());
