//! Finding blocks by name.

use sandbox::game::building::Catalogue;

use super::*;

#[test]
fn a_search_finds_words_in_any_order_and_the_very_name_first() {
    let catalogue = Catalogue::new(Land::air("").blocks());
    let found =
        |text| catalogue.search(text).into_iter().map(|entry| entry.label.as_str()).collect::<Vec<_>>();
    assert_eq!(found("")[..4], ["Launch pad", "Long pad", "Water", "Lava"]);
    assert_eq!(found("stone")[0], "Stone");
    assert_eq!(found(" STAIRS dark o"), ["Dark oak stairs"]);
    assert_eq!(found("minecraft:blue_ice"), ["Blue ice"]);
    assert!(found("wall torch").is_empty() && found("cave air").is_empty() && found("unknown").is_empty());
}
