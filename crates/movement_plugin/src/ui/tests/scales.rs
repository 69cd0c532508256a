use crate::profile::{Knob, Preset, Profile};

#[test]
fn a_pixel_near_the_preset_changes_a_knob_by_a_few_percent_at_most() {
    const PIXEL: f64 = 1.0 / 240.0;
    for preset in Preset::ALL.iter().map(|&preset| Profile::new(preset)) {
        for knob in Knob::all().filter(|knob| !knob.is_whole()) {
            let Some(scale) = knob.scale(&preset) else { continue };
            let position = scale.position(scale.usual);
            assert_eq!(scale.aim(position, PIXEL / 2.0), scale.usual, "{}", knob.path());
            assert_eq!([scale.value(0.0), scale.value(1.0)], [scale.min, scale.max]);
            let step = (scale.value(position + PIXEL) - scale.value(position - PIXEL)) / 2.0;
            let size = if scale.usual == 0.0 { scale.max - scale.min } else { scale.usual.abs() };
            assert!(step > 0.0 && step < 0.02 * size, "{}: {step}", knob.path());
        }
    }
}

#[test]
fn an_optional_knob_starts_in_range_and_at_what_it_replaces() {
    let mut profile = Profile::new(Preset::V1_8_9);
    profile.set("knockback.horizontal", 0.35).unwrap();
    let first = |name: &str| Knob::find(&format!("knockback.{name}")).unwrap().first_value(&profile);
    assert_eq!(["rod_horizontal", "sprint_vertical", "sprint_charge"].map(first), [0.35, 0.1, 0.9]);
    for knob in
        Knob::all().filter(|knob| knob.set(&mut Profile::default(), crate::profile::KnobValue::Unset).is_ok())
    {
        knob.set(&mut Profile::default(), knob.first_value(&profile)).unwrap();
    }
}
