use bevy_ecs::prelude::*;
use bevy_egui::egui::{self, Event, pos2, vec2};
use bevy_input::ButtonState::{Pressed, Released};
use bevy_input::keyboard::KeyCode;
use bevy_math::DVec3;
use bevy_window::{CursorGrabMode, CursorOptions};

use super::game::{Clicks, Game};
use crate::ecs::ProfileProblem;
use crate::prelude::*;
use crate::ui::{Inspected, Overlay, OverlayRows, Panels, TunedFile, TuningPlugin};

fn game_with(floor: &str, key: KeyCode) -> Game {
    let mut game = Game::new(floor, TuningPlugin::default());
    game.tap(key);
    game
}

fn profile(game: &Game) -> Profile {
    game.app.world().resource::<ActiveProfile>().0.clone()
}

#[test]
fn the_overlay_shows_the_walk_as_the_solver_made_it() {
    let mut game = game_with("stone", KeyCode::F3);
    game.key(KeyCode::KeyW, Pressed);
    game.run(40);
    let rows =
        ["Preset", "Movement", "Pose", "Speed", "Underfoot", "Friction, drag"].map(|label| game.row(label));
    assert_eq!(rows, ["26.2", "walking", "standing", "4.317 blocks/s, +0.00 up", "stone", "0.600, 0.5460"]);
    game.tap(KeyCode::F3);
    assert_eq!(game.place_of("Speed"), None);
}

#[test]
fn the_overlay_names_ice_and_a_missing_chunk() {
    let mut game = game_with("blue_ice", KeyCode::F3);
    assert_eq!([game.row("Underfoot"), game.row("Friction, drag")], ["blue_ice", "0.989, 0.9000"]);
    game.app.world_mut().get_mut::<CharacterState>(game.player).unwrap().teleport(DVec3::X * 200.0).unwrap();
    game.run(2);
    assert_eq!(game.row("Movement"), "waiting for a chunk");
}

#[test]
fn a_game_adds_rows_and_working_buttons() {
    let mut game = game_with("stone", KeyCode::F3);
    game.app.add_systems(OverlayRows, |mut overlay: ResMut<Overlay>, mut shoves: Local<u32>| {
        overlay.row("Shoves", *shoves);
        *shoves += u32::from(overlay.ui().button("Shove").clicked());
    });
    game.run(2);
    game.click("Shove");
    assert_eq!(game.row("Shoves"), "1");
    assert_eq!(game.app.world().resource::<Clicks>().0, 0);
}

#[test]
fn a_refused_profile_shows_with_everything_closed() {
    let mut game = Game::new("stone", TuningPlugin::default());
    game.app.insert_resource(ProfileProblem(Some("duel.ron: line 5: no".into())));
    game.run(3);
    assert!(game.place_of("duel.ron: line 5: no").is_some());
}

#[test]
fn the_marker_picks_an_entity_that_is_no_character() {
    let mut game = game_with("stone", KeyCode::F3);
    let state = CharacterState::new(DVec3::new(7.0, 8.0, 9.0)).unwrap();
    let predicted = game
        .app
        .world_mut()
        .spawn((Inspected, state, TickReport::default(), CharacterSettings::default()))
        .id();
    game.tap(KeyCode::F4);
    assert_eq!(game.row("Position"), "7.000 8.000 9.000");
    game.click("Character");
    game.click("Elytra");
    let elytra = |entity| game.app.world().get::<CharacterSettings>(entity).unwrap().elytra;
    assert_eq!([elytra(predicted), elytra(game.player)], [true, false]);
}

#[test]
fn typing_and_dragging_never_move_the_player() {
    let mut game = game_with("stone", KeyCode::F4);
    game.button(game.place_of("Friction").unwrap() + vec2(10.0, 18.0), Pressed);
    game.tap(KeyCode::KeyW);
    game.button(pos2(100.0, 100.0), Released);
    assert_eq!(profile(&game).get("surfaces.friction"), Ok(0.05.into()));
    game.click("name or help");
    game.tap(KeyCode::KeyW);
    game.tap(KeyCode::Space);
    assert_eq!((game.body().position(), game.app.world().resource::<Clicks>().0), (DVec3::ZERO, 0));

    game.click_at(pos2(100.0, 100.0));
    game.tap(KeyCode::KeyW);
    assert!(game.body().position().z < 0.0);
    assert_eq!(game.app.world().resource::<Clicks>().0, 1);
}

#[test]
fn the_key_closes_the_panel_in_the_middle_of_typing_and_frees_the_keyboard() {
    let mut game = game_with("stone", KeyCode::F4);
    game.click("name or help");
    game.tap(KeyCode::F4);
    game.tap(KeyCode::KeyW);
    assert!(!game.app.world().resource::<Panels>().tuning && game.body().position().z < 0.0);
}

#[test]
fn a_captured_pointer_and_its_keys_belong_to_the_game() {
    let mut game = game_with("stone", KeyCode::F4);
    game.click("name or help");
    game.app.world_mut().get_mut::<CursorOptions>(game.window).unwrap().grab_mode = CursorGrabMode::Locked;
    game.run(2);
    game.click_at(game.place_of("Friction").unwrap() + vec2(10.0, 18.0));
    for key in [egui::Key::Tab, egui::Key::ArrowRight, egui::Key::Space].repeat(20) {
        game.egui_key(key);
    }
    game.tap(KeyCode::KeyW);
    assert_eq!(profile(&game), Profile::default());
    assert!(game.app.world().resource::<Panels>().tuning && game.body().position().z < 0.0);
    assert_eq!(game.app.world().resource::<Clicks>().0, 1);
}

#[test]
fn an_idle_panel_touches_nothing() {
    let mut game = game_with("stone", KeyCode::F4);
    let changes = |game: &Game| {
        let world = game.app.world();
        let settings = world.entity(game.player).get_ref::<CharacterSettings>().unwrap().last_changed();
        [
            settings,
            world.resource_ref::<ActiveProfile>().last_changed(),
            world.resource_ref::<TunedFile>().last_changed(),
        ]
    };
    let before = changes(&game);
    for tab in ["Lab", "Character", "Files", "Servers", "Knobs"] {
        game.click(tab);
    }
    assert_eq!(changes(&game), before);
}

#[test]
fn a_saved_profile_is_found_again_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let tuning = TuningPlugin::default().with_folder(folder.path()).with_key(KeyCode::KeyT);
    let mut game = Game::new("stone", tuning.clone().with_profile("old", Profile::new(Preset::V1_8_9)));
    game.tap(KeyCode::KeyT);
    for text in ["Files", "old", "Save"] {
        game.click(text);
    }
    game.input().events.push(Event::Text("mine".into()));
    game.egui_key(egui::Key::Enter);
    let file = game.app.world().resource::<TunedFile>().clone();
    assert_eq!(file, TunedFile(Some(folder.path().join("mine.ron"))));

    let mut game = Game::new("stone", tuning);
    game.app
        .insert_resource(ActiveProfile(Profile::load(file.0.as_ref().unwrap()).unwrap()))
        .insert_resource(file);
    game.tap(KeyCode::KeyT);
    assert_eq!((game.row("Tuning"), game.row("Preset")), ("mine", "1.8.9"));
}
