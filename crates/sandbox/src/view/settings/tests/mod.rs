mod effects;
mod files;
mod page;

use bevy::prelude::*;

use super::Settings;
use crate::view::controls::KeyOrClick::{Click, Key};
use crate::view::controls::{Control, KeyOrClick};
