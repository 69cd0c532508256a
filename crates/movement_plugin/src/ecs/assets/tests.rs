//! Real files, under Bevy's real watcher.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy_app::TaskPoolPlugin;
use bevy_time::TimePlugin;
use tempfile::TempDir;

use super::*;
use crate::blocks::ChunkedWorld;
use crate::ecs::MovementPlugin;

struct Game {
    app: App,
    folder: TempDir,
}

impl Game {
    /// Adds our plugin before Bevy's, which is the order that could go wrong.
    fn with_files(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let file_path = folder.path().canonicalize().unwrap().display().to_string();
        let assets = AssetPlugin { file_path, watch_for_changes_override: Some(true), ..Default::default() };
        let mut app = App::new();
        app.add_plugins((
            TaskPoolPlugin::default(),
            TimePlugin,
            MovementPlugin::<ChunkedWorld>::default(),
            assets,
        ));
        app.finish();
        Self { app, folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn load(&self, name: &'static str) -> Handle<Profile> {
        self.app.world().resource::<AssetServer>().load(name)
    }

    fn activate(&mut self, name: &'static str) {
        let handle = self.load(name);
        self.app.insert_resource(ActiveProfileHandle(handle));
    }

    fn active(&self) -> &Profile {
        &self.app.world().resource::<ActiveProfile>().0
    }

    fn problem(&self) -> Option<&str> {
        self.app.world().resource::<ProfileProblem>().0.as_deref()
    }

    #[track_caller]
    fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let give_up = Instant::now() + Duration::from_secs(60);
        while !done(self) {
            assert!(Instant::now() < give_up, "still waiting, with the problem {:?}", self.problem());
            std::thread::sleep(Duration::from_millis(5));
            self.app.update();
        }
    }
}

fn text(gravity: f64) -> String {
    format!("\u{feff}(movement: (gravity: {gravity}))")
}

fn profile(gravity: f64) -> Profile {
    Profile::from_ron(&text(gravity)).unwrap()
}

#[test]
fn each_way_of_saving_reloads() {
    let mut game = Game::with_files(&[("duel.ron", &text(0.01))]);
    let path = game.path("duel.ron");
    game.activate("duel.ron");
    game.run_until(|game| *game.active() == profile(0.01));

    fs::write(&path, text(0.02)).unwrap();
    game.run_until(|game| *game.active() == profile(0.02));

    profile(0.03).save(&path).unwrap();
    game.run_until(|game| *game.active() == profile(0.03));

    fs::rename(&path, game.path("duel.ron~")).unwrap();
    fs::write(&path, text(0.04)).unwrap();
    fs::remove_file(game.path("duel.ron~")).unwrap();
    game.run_until(|game| *game.active() == profile(0.04) && game.problem().is_none());

    fs::write(game.path("duel.ron.new"), text(0.05)).unwrap();
    fs::rename(&path, game.path("duel.ron.old")).unwrap();
    fs::rename(game.path("duel.ron.new"), &path).unwrap();
    fs::remove_file(game.path("duel.ron.old")).unwrap();
    game.run_until(|game| *game.active() == profile(0.05) && game.problem().is_none());
}

#[test]
fn a_bad_save_keeps_the_last_good_profile_and_says_why() {
    let mut game = Game::with_files(&[("duel.ron", &text(0.01))]);
    game.activate("duel.ron");
    game.run_until(|game| *game.active() == profile(0.01));

    fs::write(game.path("duel.ron"), text(9.0)).unwrap();
    let reason = "duel.ron: line 1: `movement.gravity` is 9, but must be a number from -1 to 1";
    game.run_until(|game| game.problem() == Some(reason));
    assert_eq!(*game.active(), profile(0.01));

    fs::write(game.path("duel.ron"), text(0.01)).unwrap();
    game.run_until(|game| game.problem().is_none());
}

#[test]
fn a_file_that_is_bad_or_missing_at_first_loads_once_mended() {
    for files in [&[("duel.ron", "(movement: (gravty: 0))")][..], &[]] {
        let mut game = Game::with_files(files);
        game.activate("duel.ron");
        game.run_until(|game| game.problem().is_some_and(|reason| reason.starts_with("duel.ron: ")));
        assert_eq!(*game.active(), Profile::default());

        fs::write(game.path("duel.ron"), text(0.02)).unwrap();
        game.run_until(|game| *game.active() == profile(0.02) && game.problem().is_none());
    }
}

#[test]
fn leaving_a_bad_file_clears_its_problem() {
    let mut game = Game::with_files(&[("huge.ron", &" ".repeat(300_000)), ("good.ron", &text(0.01))]);
    game.activate("huge.ron");
    game.run_until(|game| game.problem() == Some("huge.ron: larger than the limit of 256 KiB"));
    game.activate("good.ron");
    game.run_until(|game| *game.active() == profile(0.01) && game.problem().is_none());
}

#[test]
fn characters_share_their_file_and_follow_it() {
    let mut game = Game::with_files(&[("heavy.ron", &text(0.2))]);
    let handle = CharacterProfileHandle(game.load("heavy.ron"));
    let [first, second] = [(); 2].map(|()| game.app.world_mut().spawn(handle.clone()).id());
    let own = |game: &Game, entity| game.app.world().get::<CharacterProfile>(entity).map(|own| own.0.clone());
    game.run_until(|game| own(game, first).is_some());
    assert!(Arc::ptr_eq(&own(&game, first).unwrap(), &own(&game, second).unwrap()));

    profile(0.3).save(game.path("heavy.ron")).unwrap();
    game.run_until(|game| own(game, second) == Some(profile(0.3).into()));

    let latecomer = game.app.world_mut().spawn(handle).id();
    game.app.update();
    assert_eq!(own(&game, latecomer), Some(profile(0.3).into()));
    assert_eq!(*game.active(), Profile::default());
}

#[test]
fn an_edit_stands_until_the_asset_changes() {
    let mut app = App::new();
    let assets = AssetPlugin { watch_for_changes_override: Some(false), ..Default::default() };
    app.add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        assets,
        MovementPlugin::<ChunkedWorld>::default(),
    ));
    let handle = app.world_mut().resource_mut::<Assets<Profile>>().add(profile(0.01));
    app.insert_resource(ActiveProfileHandle(handle.clone()));
    let settled = |app: &mut App| {
        (0..3).for_each(|_| app.update());
        app.world().resource::<ActiveProfile>().0.clone()
    };
    assert_eq!(settled(&mut app), profile(0.01));

    app.insert_resource(ActiveProfile(profile(0.02)));
    assert_eq!(settled(&mut app), profile(0.02));

    app.world_mut().resource_mut::<Assets<Profile>>().insert(&handle, profile(0.03)).unwrap();
    assert_eq!(settled(&mut app), profile(0.03));
}
