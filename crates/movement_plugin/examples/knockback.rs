//! Knockback: write a `Hit`, read the `HitResult`, and the victim flies. Four blows are struck under
//! the rules of today and of 1.8.9.
//!
//! `cargo run --example knockback`

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use movement_plugin::prelude::*;

fn main() -> Result {
    let blows = [
        ("fist", Blow::melee(Swing::FIST)),
        ("Knockback II sword", Blow::melee(Swing::sword(2)).with_damage(7.0)),
        ("Punch I arrow", Blow::arrow(DVec3::NEG_Z, 1)),
        ("TNT", Blow::explosion(DVec3::new(0.0, 0.1, 4.0), 4.0)),
    ];
    for preset in [Preset::V26_2, Preset::V1_8_9] {
        for (name, blow) in blows {
            println!("{preset}, {name}");
            strike(preset, blow)?;
        }
    }
    Ok(())
}

fn strike(preset: Preset, blow: Blow) -> Result {
    let mut floor = ChunkedWorld::default();
    floor.fill(ivec3(-5, -1, -30), ivec3(5, -1, 5), BlockId::STONE)?;
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, MovementPlugin::<ChunkedWorld>::default()))
        .insert_resource(floor)
        .insert_resource(ActiveProfile(Profile::new(preset)))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1)) // One tick for each update.
        .add_systems(Update, report);

    // Both face -Z, so the attacker stands behind the victim.
    let attacker = app.world_mut().spawn((Character, Transform::from_xyz(0.0, 0.0, 2.0))).id();
    let victim = app.world_mut().spawn(Character).id();
    app.world_mut().write_message(Hit::new(attacker, victim, blow));
    for _ in 0..60 {
        app.update();
    }

    let state = app.world().get::<CharacterState>(victim).ok_or("the victim is gone")?;
    println!("  came to rest {:.2} blocks away", state.body().position().length());
    Ok(())
}

/// Health is the game's: this is where it would take the damage off.
fn report(mut results: MessageReader<HitResult>) {
    for HitResult { outcome, .. } in results.read() {
        println!("  {}, for {:.1} damage", outcome.verdict, outcome.damage);
    }
}
