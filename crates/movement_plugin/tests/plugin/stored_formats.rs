//! States that this release has saved, which every later one must open.

use crate::rig::*;

const VERSION_1: &str = include_str!("fixtures/state_version_1.json");

/// In the middle of a sprint jump, with a knock on its way.
fn as_saved() -> Rig {
    let mut rig = Rig::on_stone(V1_7_10).after(3, "forward sprint jump");
    rig.hit_from_behind(PUNCH);
    rig.after(1, "forward sprint")
}

#[test]
fn a_state_of_version_1_opens_and_carries_on() {
    let mut original = as_saved();
    let mut restored = Rig { state: serde_json::from_str(VERSION_1).unwrap(), ..original.clone() };
    assert!(restored.clone().tick("").knocked);
    assert_eq!(restored.run(30, "forward"), original.run(30, "forward"));
}

#[test]
fn a_damaged_or_newer_state_is_refused_with_the_cause() {
    for (pointer, value, cause) in [
        ("/version", 2, "`version` is 2"),
        ("/body/position/0", 9, "`bounds` does not match"),
        ("/body/velocity/1", 1000, "velocity"),
        ("/combat/ledger/2", -1000, "`ledger`"),
    ] {
        let mut stored: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
        *stored.pointer_mut(pointer).unwrap() = value.into();
        assert_mentions(serde_json::from_value::<CharacterState>(stored).unwrap_err(), &[cause]);
    }
}

#[test]
fn settings_and_inputs_survive_a_round_trip() {
    let settings = Rig::in_void(V26_2).effect(Effect::Speed, 2).attribute(Attribute::Scale, 1.5).settings;
    let saved = (settings, keys("forward sprint"));
    let restored: (CharacterSettings, MovementInput) =
        ron::from_str(&ron::to_string(&saved).unwrap()).unwrap();
    assert_eq!(restored, saved);
}
