use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{self, Ui};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::view::settings::page::{Facts, Form, Tab, page};

#[derive(Default)]
struct State {
    settings: Settings,
    tab: Tab,
    wanted: Option<(Control, usize)>,
    facts: Facts<'static>,
    has_left: bool,
}

type Screen = Harness<'static, State>;

fn open(state: State) -> Screen {
    let show = |ui: &mut Ui, State { settings, tab, wanted, facts, has_left }: &mut State| {
        *has_left |= page(ui, Form { settings, tab, wanted }, facts);
    };
    Harness::builder().with_size([480.0, 400.0]).build_ui_state(show, state)
}

fn click(screen: &mut Screen, label: &str) {
    screen.get_by_label(label).scroll_to_me();
    screen.run_steps(4);
    screen.get_by_label(label).click();
    screen.run_steps(4);
}

fn shows(screen: &Screen, text: &str) -> bool {
    screen.query_all_by_label_contains(text).next().is_some()
}

#[test]
fn options_change_and_reset_without_touching_the_keys() {
    let mut settings = Settings { sensitivity: 62.5, ..default() };
    settings.keys.set(Control::Fly, []);
    let mut screen = open(State { settings: settings.clone(), ..default() });
    for label in ["Inverted", "Toggle sneak"] {
        click(&mut screen, label);
    }
    screen.get_by_role_and_label(Role::Slider, "View distance").focus();
    screen.run_steps(2);
    screen.key_press(egui::Key::ArrowRight);
    screen.run_steps(2);
    let changed = Settings { invert_look: true, toggle_sneak: true, view_distance: 11, ..settings.clone() };
    assert_eq!(screen.state().settings, changed);

    click(&mut screen, "Reset these");
    assert_eq!(screen.state().settings, Settings { keys: settings.keys, ..default() });
    click(&mut screen, "Back");
    assert!(screen.state().has_left);
}

#[test]
fn a_key_is_asked_for_cleared_and_reset() {
    let mut screen = open(default());
    click(&mut screen, "Keys");
    screen.get_by_label("Forward, key 1: W").click_secondary();
    screen.run_steps(4);
    assert_eq!(screen.state().settings.keys.keys(Control::Forward), [Key(KeyCode::ArrowUp)]);
    click(&mut screen, "Reset");
    assert_eq!(screen.state().settings, Settings::default());

    assert!(screen.get_by_label("Menu, key 1: Esc").accesskit_node().is_disabled());
    click(&mut screen, "Menu, key 2: ");
    assert_eq!(screen.state().wanted, Some((Control::Menu, 1)));
    assert!(shows(&screen, "Menu: press a key"));
    assert!(screen.get_by_label("Back").rect().bottom() <= 400.0);
}

#[test]
fn a_clash_is_named_until_it_is_gone() {
    let mut state = State { tab: Tab::Keys, ..default() };
    state.settings.keys.set_place(Control::Undo, 1, Some(Key(KeyCode::Space)));
    let mut screen = open(state);
    assert!(shows(&screen, "Space is shared by Jump and Undo."));
    click(&mut screen, "Reset all keys");
    assert!(!shows(&screen, "is shared by"));
}

#[test]
fn a_damaged_file_and_a_gamepad_are_shown() {
    let facts = Facts { problem: Some("settings.ron: line 3"), has_gamepad: true, ..default() };
    let mut screen = open(State { facts, ..default() });
    assert!(shows(&screen, "settings.ron: line 3") && !shows(&screen, "Kept in"));
    click(&mut screen, "Gamepad");
    assert!(shows(&screen, "Right trigger"));
}
