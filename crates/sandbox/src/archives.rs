//! The knockback of well-known servers, built in so that it can be chosen by name.

use std::path::Path;

use movement_plugin::profile::{Profile, ProfileError};

/// Each community archive's name and RON.
pub const ARCHIVES: [(&str, &str); 4] = [
    ("kohi", include_str!("../../../assets/profiles/kohi.ron")),
    ("minehq", include_str!("../../../assets/profiles/minehq.ron")),
    ("badlion", include_str!("../../../assets/profiles/badlion.ron")),
    ("minemen", include_str!("../../../assets/profiles/minemen.ron")),
];

/// The archive or preset of this name, or else the file at this path.
pub fn resolve_profile(name_or_file: impl AsRef<Path>) -> Result<Profile, ProfileError> {
    let typed = name_or_file.as_ref();
    if let Some((_, ron)) = ARCHIVES.iter().find(|(name, _)| typed.as_os_str().eq_ignore_ascii_case(name)) {
        return Profile::from_ron(ron);
    }
    Profile::resolve(typed).map_err(|mut error| {
        if error.file.is_none() {
            error.message += &format!(" The archives are {}.", ARCHIVES.map(|(name, _)| name).join(", "));
        }
        error
    })
}

#[cfg(test)]
mod tests {
    use movement_plugin::profile::Preset;

    use super::*;

    #[test]
    fn archives_hold_the_collected_values() {
        let knobs = ["friction_horizontal", "horizontal", "vertical", "extra_horizontal", "extra_vertical"];
        for (name, preset, values) in [
            ("kohi", Preset::V1_7_10, [0.5, 0.35, 0.35, 0.425, 0.085]),
            ("MineHQ", Preset::V1_7_10, [0.5, 0.36, 0.36, 0.45, 0.09]),
            ("badlion", Preset::V1_7_10, [0.5, 0.34, 0.34, 0.48, 0.085]),
            ("minemen", Preset::V1_8_9, [1.0 / 1.8, 0.32, 0.32, 0.5, 0.1]),
        ] {
            let mut expected = Profile::new(preset);
            for (knob, value) in knobs.into_iter().zip(values).chain([("friction_vertical", values[0])]) {
                expected.set(&format!("knockback.{knob}"), value).unwrap();
            }
            assert_eq!(resolve_profile(name).unwrap(), expected, "{name}");
        }
    }

    #[test]
    fn a_misspelt_name_lists_the_archives() {
        assert_eq!(resolve_profile("1.8.9").unwrap().preset(), Preset::V1_8_9);
        assert!(resolve_profile("koih").unwrap_err().to_string().contains("kohi, minehq"));
    }
}
