//! Profiles as designers type them and as programs store them.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const VERSION_1: &str = include_str!("samples/version_1.ron");

fn version_1() -> Profile {
    let mut profile = Profile::new(Preset::V1_8_9);
    profile.set("movement.gravity", 0.06).unwrap();
    profile.set("movement.coyote_time", 3).unwrap();
    profile.set("surfaces.ice_friction", 0.95).unwrap();
    profile.set("fluids.water_drag", 0.75).unwrap();
    profile.set("knockback.horizontal", 0.35).unwrap();
    profile.set("knockback.vertical_min", -0.5).unwrap();
    profile.set("knockback.stop_sprint", false).unwrap();
    profile.set("knockback.melee_delivery", "tracker_decayed").unwrap();
    profile
}

/// The value that lies a fraction of the way through those that a knob takes.
fn value_at(kind: KnobKind, fraction: f64) -> KnobValue {
    match kind {
        KnobKind::Number { optional: true, .. } if fraction < 0.2 => KnobValue::Unset,
        KnobKind::Number { min, max, whole: true, .. } => (min + (max - min) * fraction).round().into(),
        KnobKind::Number { min, max, .. } => (min + (max - min) * fraction).into(),
        KnobKind::Switch => (fraction < 0.5).into(),
        KnobKind::Choice(names) => names[(names.len() as f64 * fraction) as usize].into(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_profile_survives_ron_and_json(
        preset in prop::sample::select(Preset::ALL),
        fractions in prop::collection::vec(prop::option::of(0.0..1.0), Knob::all().count()),
    ) {
        let mut profile = Profile::new(preset);
        for (knob, fraction) in Knob::all().zip(fractions) {
            if let Some(fraction) = fraction {
                knob.set(&mut profile, value_at(knob.kind, fraction)).unwrap();
            }
        }
        prop_assert_eq!(&Profile::from_ron(&profile.to_ron()).unwrap(), &profile);
        let json = serde_json::to_string(&profile).unwrap();
        prop_assert_eq!(&serde_json::from_str::<Profile>(&json).unwrap(), &profile);
    }
}

#[test]
fn a_version_1_file_opens_and_is_what_we_write() {
    assert_eq!(Profile::from_ron(VERSION_1).unwrap(), version_1());
    assert!(VERSION_1.lines().skip(1).eq(version_1().to_ron().lines()));
}

#[test]
fn loose_typing_reads_the_same() {
    let loose = "\u{feff}#![enable(implicit_some)]\r\nProfile( // mine\r\n\
        knockback: (melee_delivery: TrackerDecayed, stop_sprint: False, vertical_min: Some(-.5),\r\n\
        horizontal: \"0.35\", formula: legacy, sprint_charge: none, air_vertical: 1,),\r\n\
        /* wet */ fluids: (water_drag: 7.5e-1), surfaces: (ice_friction: +0.95),\r\n\
        movement: (coyote_time: 3.0, gravity: 0.06), preset: \"1.8.9\") // end";
    assert_eq!(Profile::from_ron(loose).unwrap(), version_1());
    assert_eq!(Profile::from_ron("(preset: 26.2, movement: ())").unwrap(), Profile::default());
    assert_eq!(Profile::from_ron("(preset: modern)").unwrap(), Profile::default());
}

#[test]
fn a_mistake_is_named_with_its_line_and_cure() {
    for (mistake, advice) in [
        ("knockback: (horizontl: 1)", "`knockback.horizontl`; did you mean `knockback.horizontal`?"),
        ("knockback: (vertical-max: 1)", "did you mean `vertical_max`?"),
        ("knockbak: ()", "did you mean `knockback`?"),
        ("movement: (horizontal: 1)", "`horizontal` belongs in the group `knockback`, not in `movement`"),
        ("gravity: 1", "`gravity` belongs in the group `movement`"),
        ("movement: (gravity: 1, gravity: 0)", "`movement.gravity` is given twice"),
        ("movement: (), movement: ()", "`movement` is given twice"),
        ("movement: (gravity: 2\n)", "`movement.gravity` is 2, but must be a number from -1 to 1"),
        ("movement: (gravity: 0.1\n  jump_strength: 1)", "Expected comma"),
        ("movement: (gravity: NaN)", "`movement.gravity` is NaN, but must be a number from -1 to 1"),
        ("movement: (gravity: None)", "`movement.gravity` is None"),
        ("movement: (gravity: [1])", "`movement.gravity` must be a number from -1 to 1"),
        ("movement: (gravity: 0,08)", "decimals take a point"),
        ("movement: (coyote_time: 1.5)", "a whole number from 0 to 20"),
        ("knockback: (wire: long\n)", "`knockback.wire` is long, but must be one of short, packed, exact"),
        ("version: 2, portals: ()", "`version` is 2, but this release reads profiles up to version 1"),
        ("version: \"1.8.9\"", "the game's goes in `preset`"),
        ("preset: 1.8.9", "`preset` must be a name in quotes"),
        ("preset: \"1.8\"", "did you mean `1.8.9`?"),
    ] {
        let error = Profile::from_ron(&format!("(\n// mine\n{mistake},\n)")).unwrap_err();
        assert!(error.message.contains(advice) && error.line == Some(3), "{mistake} gave {error}");
    }
}

#[test]
fn empty_deep_and_huge_texts_are_refused() {
    let refusal = |text: &str| Profile::from_ron(text).unwrap_err().message;
    assert!(refusal("").contains("expected a profile"));
    assert!(refusal(&format!("(preset: {}", "[".repeat(100_000))).contains("recursion limit"));
    assert!(refusal(&" ".repeat(300_000)).contains("limit of 256 KiB"));
}

#[test]
fn a_saved_file_loads_and_leaves_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/duel.ron");
    Profile::default().save(&path).unwrap();
    version_1().save(&path).unwrap();
    assert_eq!(Profile::resolve(&path).unwrap(), version_1());
    assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);

    let ordinary = folder.path().join("ordinary");
    fs::write(&ordinary, "").unwrap();
    assert_eq!(fs::metadata(path).unwrap().permissions(), fs::metadata(&ordinary).unwrap().permissions());
    assert_eq!(
        version_1().save(ordinary.join("duel.ron")).unwrap_err().file,
        Some(ordinary.join("duel.ron"))
    );
}

#[test]
fn encodings_and_line_ends_read_the_same() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let utf16 = format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"// caf\xe9\r\n", VERSION_1.as_bytes()].concat();
    for bytes in [utf16, latin1, VERSION_1.replace('\n', "\r").into_bytes()] {
        fs::write(&file, bytes).unwrap();
        assert_eq!(Profile::load(&file).unwrap(), version_1());
    }
}

#[test]
fn errors_name_the_file_or_the_nearest_preset() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "(movement: (gravity: 9))").unwrap();
    let message = Profile::load(&file).unwrap_err().to_string();
    assert!(message.starts_with(&format!("{}: line 1: `movement.gravity`", file.path().display())));

    assert_eq!(Profile::resolve("modern").unwrap(), Profile::default());
    assert!(Profile::resolve("1.7").unwrap_err().message.ends_with("did you mean `1.7.10`?"));
    assert_eq!(Profile::resolve("missing.ron").unwrap_err().file, Some("missing.ron".into()));
}

#[test]
fn a_pasted_divisor_is_warned_of_and_cured() {
    let mut profile = Profile::default();
    profile.set("knockback.friction_vertical", 1).unwrap();
    profile.set("knockback.friction_horizontal", 2.5).unwrap();
    let [warning] = &profile.warnings()[..] else { panic!("{:?}", profile.warnings()) };
    assert!(warning.to_string().ends_with("divisor: use 0.4 instead"));
    warning.knob.set(&mut profile, warning.cure.clone()).unwrap();
    assert_eq!(profile.get("knockback.friction_horizontal").unwrap(), 0.4.into());
    assert!(profile.warnings().is_empty());
}
