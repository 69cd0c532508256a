//! What is painted over the world and takes no input.

mod gauges;
mod labels;
mod notices;
pub mod paint;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

pub use labels::trail_opacity;
pub use notices::Notice;

use super::ScreenSystems;
use super::camera::Eye;
use super::controls::{Control, Focus, Keymap};
use crate::game::aim::Aim;
use crate::game::client::{Controls, LocalPlayer};
use crate::game::protocol::Mode;
use notices::Notices;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>()
        .init_resource::<Notices>()
        .add_systems(Update, notices::collect)
        .add_systems(EguiPrimaryContextPass, (labels::draw, draw).chain().in_set(ScreenSystems::Hud));
}

fn draw(
    mut contexts: EguiContexts,
    (player, controls, notices): (Res<LocalPlayer>, Res<Controls>, Res<Notices>),
    (focus, keymap): (Res<Focus>, Res<Keymap>),
    eye: Single<&Eye>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (painter, screen) = (context.layer_painter(egui::LayerId::background()), context.content_rect());
    if eye.hurt > 0.0 {
        gauges::hurt_flash(&painter, screen, eye.hurt);
    }
    let charge = player.state().body().attack_charge(controls.item.swing(player.status.loadout));
    let charge = Some(player.hand.draw()).filter(|&draw| draw > 0.0).or((charge < 1.0).then_some(charge));
    gauges::crosshair(&painter, screen.center().round(), matches!(player.aim, Aim::Target(..)), charge);

    let hotbar = gauges::hotbar(&painter, screen, controls.item, |slot| keymap.label(Control::Slot(slot)));
    if player.status.mode == Mode::Survival {
        gauges::hearts(&painter, hotbar, player.status.health);
    }
    if player.status.combo > 1 {
        let foot = hotbar.right_top() - egui::vec2(44.0, 4.0);
        paint::tag(&painter, foot, &format!("Combo {}", player.status.combo), 15.0, paint::ACCENT);
    }
    notices.show(&painter, hotbar.center_top() - egui::vec2(0.0, 30.0));
    if !(focus.captured || focus.menu || focus.guide) {
        let foot = screen.center() + egui::vec2(0.0, 56.0);
        paint::tag(&painter, foot, "Click the world to play", 14.0, paint::TEXT);
    }
    Ok(())
}
