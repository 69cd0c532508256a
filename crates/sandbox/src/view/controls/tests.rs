use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseMotion};
use bevy::input::{ButtonState, InputPlugin};
use bevy::window::WindowEvent;
use movement_plugin::solver::Look;

use super::*;

/// Devices without a window. Frames and ticks run when a test says so.
struct Desk(App);

impl Desk {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((InputPlugin, read_devices))
            .add_message::<WindowEvent>()
            .init_resource::<Controls>()
            .init_resource::<Time>()
            .init_resource::<Time<Real>>();
        app.finish();
        app.update();
        Self(app)
    }

    fn playing() -> Self {
        let mut desk = Self::new();
        desk.focus().capture();
        desk
    }

    fn focus(&mut self) -> Mut<'_, Focus> {
        self.0.world_mut().resource_mut()
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState) -> &mut Self {
        let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
        self.send(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window })
    }

    fn tap(&mut self, key: KeyCode) -> &mut Self {
        self.key(key, ButtonState::Pressed).key(key, ButtonState::Released)
    }

    fn click(&mut self) -> &mut Self {
        let event =
            |state| MouseButtonInput { button: MouseButton::Left, state, window: Entity::PLACEHOLDER };
        self.send(event(ButtonState::Pressed)).send(event(ButtonState::Released))
    }

    fn send(&mut self, event: impl Message + Clone + Into<WindowEvent>) -> &mut Self {
        self.0.world_mut().write_message::<WindowEvent>(event.clone().into());
        self.0.world_mut().write_message(event);
        self
    }

    /// Runs a frame, then four ticks, and draws the control: `#` where it is down.
    fn watch(&mut self, control: Control) -> String {
        self.0.update();
        let mut tick = || {
            self.0.world_mut().run_schedule(FixedFirst);
            if self.0.world().resource::<TickKeys>().is_down(control) { '#' } else { '.' }
        };
        (0..4).map(|_| tick()).collect()
    }
}

#[test]
fn taps_within_one_frame_each_count_once() {
    let mut desk = Desk::playing();
    assert_eq!(desk.tap(KeyCode::Space).watch(Control::Jump), "#...");
    assert_eq!(desk.tap(KeyCode::Space).tap(KeyCode::Space).watch(Control::Jump), "#.#.");
    assert_eq!(desk.click().watch(Control::Attack), "#...");
}

#[test]
fn a_tap_then_a_hold_within_one_frame_is_a_double_tap() {
    let mut desk = Desk::playing();
    desk.tap(KeyCode::ArrowUp).key(KeyCode::ArrowUp, ButtonState::Pressed);
    assert_eq!(desk.watch(Control::Forward), "#.##");
    assert_eq!(desk.watch(Control::Forward), "####");
    assert_eq!(desk.key(KeyCode::ArrowUp, ButtonState::Released).watch(Control::Forward), "....");
}

#[test]
fn a_free_pointer_neither_swings_nor_turns() {
    let mut desk = Desk::new();
    let motion = MouseMotion { delta: Vec2::new(100.0, 0.0) };
    assert_eq!(desk.click().send(motion).watch(Control::Attack), "....");
    assert_eq!(desk.0.world().resource::<Controls>().input.look, Look::default());

    desk.focus().capture();
    assert_eq!(desk.send(motion).watch(Control::Attack), "....");
    let yaw = desk.0.world().resource::<Controls>().input.look.yaw();
    approx::assert_abs_diff_eq!(yaw.to_degrees(), -15.0, epsilon = 1e-3);
}

#[test]
fn a_panel_takes_the_keys_until_the_world_is_clicked() {
    let mut desk = Desk::playing();
    assert_eq!(desk.key(KeyCode::KeyW, ButtonState::Pressed).watch(Control::Forward), "####");
    assert_eq!(desk.tap(KeyCode::F4).watch(Control::Forward), "....");
    assert_eq!(desk.tap(KeyCode::Space).watch(Control::Jump), "....");

    desk.focus().capture();
    assert_eq!(desk.tap(KeyCode::Space).watch(Control::Jump), "#...");
    desk.tap(KeyCode::Escape).0.update();
    let Focus { captured, menu, tuning, .. } = *desk.focus();
    assert_eq!((captured, menu, tuning), (false, false, true));
}

#[test]
fn typing_is_not_playing() {
    let mut desk = Desk::new();
    desk.focus().editing = true;
    assert_eq!(desk.tap(KeyCode::KeyB).tap(KeyCode::KeyW).watch(Control::Forward), "....");
    assert!(!desk.focus().bots);
}

#[test]
fn escape_opens_the_menu_and_closes_it() {
    let mut desk = Desk::playing();
    desk.tap(KeyCode::Escape).0.update();
    assert!(desk.focus().menu && !desk.focus().captured);
    desk.tap(KeyCode::Escape).0.update();
    assert!(!desk.focus().menu && desk.focus().captured);
}

#[test]
fn a_changed_keymap_replaces_the_old() {
    let mut desk = Desk::playing();
    desk.0.world_mut().resource_mut::<Keymap>().buttons = vec![(Control::Jump, vec![KeyCode::KeyJ.into()])];
    assert_eq!(desk.tap(KeyCode::Space).watch(Control::Jump), "....");
    assert_eq!(desk.tap(KeyCode::KeyJ).watch(Control::Jump), "#...");
    assert_eq!(desk.0.world().resource::<Keymap>().label(Control::Jump), "J");
}
