//! The world and the compiler together: scenarios are compiled, played and watched.

mod assets;
mod authoring;
mod battle;
mod campaign;
mod clones;
mod combat;
mod compiler;
mod details;
mod fates;
mod ground;
mod hosts;
mod library;
mod nodes;
mod radios;
mod range;
mod real_ground;
mod reasoners;
mod rig;
mod sensors;
mod slope;
mod stand_ins;
mod stopping;
mod stored;
mod vocabulary;
mod weapons;
