//! The world and the compiler together: scenarios are compiled, played and watched.

mod battle;
mod campaign;
mod clones;
mod combat;
mod compiler;
mod ground;
mod radios;
mod reasoners;
mod rig;
mod sensors;
mod stored;
mod weapons;
