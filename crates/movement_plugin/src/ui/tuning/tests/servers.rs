use std::fs;
use std::path::PathBuf;

use bevy_egui::egui::accesskit::Role::TextInput;

use super::*;
use crate::profile::Importer;

const NACHO_OR_WIND: &str = "
knockback:
  current: duel
  profiles:
    duel: {friction-horizontal: 2.5, horizontal: 0.33}
    combo: {friction-horizontal: 0.9, horizontal: 0.21}
";

fn config(panel: &Panel, yaml: &str) -> PathBuf {
    let path = panel.state().folder.path().join("server config.yml");
    fs::write(&path, yaml).unwrap();
    path
}

#[test]
fn a_config_is_imported_by_its_pasted_path_with_notes_and_undone() {
    let mut panel = panel();
    let path = config(&panel, "paper: {knockback: {friction: 2.5, spin: 1}}");
    panel.click("Servers");
    panel.enter(TextInput, "Path", &format!("\"{}\" ", path.display()));
    assert_eq!(number(&panel, "knockback.friction_horizontal"), 0.4);
    assert!(panel.shows("Imported as SportPaper's") && panel.shows("spin"));
    panel.click("Undo");
    assert_eq!(tuned(&panel), Profile::default());
}

#[test]
fn an_ambiguous_dropped_config_waits_for_its_format() {
    let mut panel = panel();
    panel.drop_file(&config(&panel, NACHO_OR_WIND));
    assert_eq!(tuned(&panel), Profile::default());
    assert!(panel.shows("Read as NachoSpigot") && !panel.shows("--format"));
    panel.click("Read as WindSpigot");
    assert_eq!(number(&panel, "knockback.friction_horizontal"), 0.4);
    panel.enter(TextInput, "Section", "combo");
    assert_eq!(number(&panel, "knockback.horizontal"), 0.21);
}

#[test]
fn an_imported_config_is_exported_in_its_own_format() {
    let mut panel = panel();
    panel.drop_file(&config(&panel, NACHO_OR_WIND));
    panel.click("Read as WindSpigot");
    panel.click("Export to a file");
    assert!(panel.state().folder.path().join("server-config.wind.yml").is_file());
}

#[test]
fn a_missing_config_is_named() {
    let mut panel = panel();
    panel.drop_file(&panel.state().folder.path().join("gone.yml"));
    assert!(panel.shows("gone.yml: "));
}

#[test]
fn an_export_drops_a_knob_only_when_told_to() {
    let kept = profile_with(Preset::V1_8_9, "knockback.horizontal", 0.33);
    let mut profile = kept.clone();
    profile.set("movement.gravity", 0.05).unwrap();
    let mut panel = panel_on(&profile);
    panel.click("Servers");
    panel.click("SportPaper");
    assert!(panel.shows("movement.gravity") && !panel.shows("Export to a file"));
    panel.click("Export without these");
    panel.click("Export to a file");
    let exported = panel.state().folder.path().join("untitled.sport.yml");
    assert_eq!(Importer::new(None).load(exported).unwrap().profile, kept);
}
