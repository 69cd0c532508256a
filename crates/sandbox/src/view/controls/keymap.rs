//! What the player can ask for, and the keys that ask it.

use bevy::prelude::*;
use bevy_enhanced_input::prelude::Binding;

/// Ctrl with W closes a browser's tab.
const SPRINT_KEYS: &[KeyCode] = if cfg!(target_family = "wasm") {
    &[KeyCode::KeyR]
} else {
    &[KeyCode::ControlLeft, KeyCode::ControlRight]
};

/// Something that a key or a button does.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Sneak,
    Sprint,
    Fly,
    Attack,
    Use,
    /// Chooses a slot of the hotbar, counted from 0.
    Slot(usize),
    NextSlot,
    PreviousSlot,
    Menu,
    Guide,
    Overlay,
    Tuning,
    Perspective,
    Bots,
    /// Swaps the weapons for blocks, and back.
    Build,
    Palette,
    Pick,
    Undo,
    /// Starts the race again.
    Retry,
    /// Goes back to the last checkpoint.
    Checkpoint,
    /// Shows the keys and the measures of each jump.
    JumpStats,
    /// Saves the last minute as a scenario.
    Record,
    Pause,
    StepTick,
    SlowMotion,
    /// Draws collision boxes and the path.
    Boxes,
}

impl Control {
    /// The slot that is held after this, in a hotbar of so many.
    pub fn slot_after(self, held: usize, slots: usize) -> usize {
        match self {
            Self::Slot(slot) if slot < slots => slot,
            Self::NextSlot => (held + 1) % slots,
            Self::PreviousSlot => (held + slots - 1) % slots,
            _ => held,
        }
    }
}

/// The bindings. A change acts on the next frame.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Keymap {
    /// Each control with its keys and buttons. The first is the one shown on screen.
    pub buttons: Vec<(Control, Vec<Binding>)>,
    /// Radians turned for each count of the mouse, sideways and up. A negative one inverts its axis.
    pub sensitivity: Vec2,
}

impl Default for Keymap {
    fn default() -> Self {
        use KeyCode::*;
        let keys: [(Control, &[KeyCode]); _] = [
            (Control::Forward, &[KeyW, ArrowUp]),
            (Control::Left, &[KeyA, ArrowLeft]),
            (Control::Back, &[KeyS, ArrowDown]),
            (Control::Right, &[KeyD, ArrowRight]),
            (Control::Jump, &[Space]),
            (Control::Sneak, &[ShiftLeft, ShiftRight]),
            (Control::Sprint, SPRINT_KEYS),
            (Control::Fly, &[KeyF]),
            (Control::Menu, &[Escape]),
            (Control::Guide, &[F1]),
            (Control::Overlay, &[F3]),
            (Control::Tuning, &[F4]),
            (Control::Perspective, &[F5]),
            (Control::Bots, &[KeyB]),
            (Control::Build, &[KeyG]),
            (Control::Palette, &[KeyE]),
            (Control::Undo, &[KeyZ]),
            (Control::Retry, &[KeyX]),
            (Control::Checkpoint, &[KeyC]),
            (Control::JumpStats, &[KeyJ]),
            (Control::Record, &[F2]),
            (Control::Pause, &[KeyP]),
            (Control::StepTick, &[Period]),
            (Control::SlowMotion, &[Comma]),
            (Control::Boxes, &[KeyH]),
        ];
        let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
        let clicks = [
            (Control::Attack, MouseButton::Left),
            (Control::Use, MouseButton::Right),
            (Control::Pick, MouseButton::Middle),
        ];
        let buttons = (keys.into_iter())
            .map(|(control, keys)| (control, keys.iter().map(|&key| key.into()).collect()))
            .chain((0..).zip(digits).map(|(slot, key)| (Control::Slot(slot), vec![key.into()])))
            .chain(clicks.map(|(control, button)| (control, vec![button.into()])));
        Self { buttons: buttons.collect(), sensitivity: Vec2::splat(0.15_f32.to_radians()) }
    }
}

impl Keymap {
    /// What is written on the control's first key.
    pub fn label(&self, control: Control) -> String {
        let bound = self.buttons.iter().find(|(known, _)| *known == control);
        match bound.and_then(|(_, bindings)| bindings.first()) {
            Some(Binding::Keyboard { key, .. }) => key_label(*key),
            Some(Binding::MouseButton { button, .. }) => format!("{button:?} click"),
            Some(other) => other.to_string(),
            None => "unbound".to_owned(),
        }
    }
}

fn key_label(key: KeyCode) -> String {
    match key {
        KeyCode::ShiftLeft | KeyCode::ShiftRight => "Shift".to_owned(),
        KeyCode::ControlLeft | KeyCode::ControlRight => "Ctrl".to_owned(),
        KeyCode::Escape => "Esc".to_owned(),
        _ => format!("{key:?}").trim_start_matches("Key").trim_start_matches("Digit").to_owned(),
    }
}
