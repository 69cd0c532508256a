//! The keys that are held, and the measures of the last jump.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Area, Color32, FontId, Grid, Id, Rect, RichText, Sense, Ui, vec2};
use movement_plugin::prelude::MovementInput;

use super::Shown;
use super::timer::{BAD, DIM, GOOD};
use crate::game::client::{Controls, LocalPlayer};
use crate::game::race::{Jumps, Margin};
use crate::view::controls::{Control, Keymap};
use crate::view::hud::paint::{ACCENT, TEXT};
use crate::view::panels::card;

/// The width and height of a key's place.
const KEY: [f32; 2] = [62.0, 28.0];
const KEY_UP: Color32 = Color32::from_rgb(52, 60, 84);

pub(super) fn draw(
    mut contexts: EguiContexts,
    (shown, keymap): (Res<Shown>, Res<Keymap>),
    (controls, player, jumps): (Res<Controls>, Res<LocalPlayer>, Res<Jumps>),
) -> Result {
    if shown.stats {
        let area = Area::new(Id::new("jumps")).anchor(Align2::LEFT_BOTTOM, [10.0, -10.0]).interactable(false);
        card(contexts.ctx_mut()?, area, |ui| {
            keys(ui, &controls.input, &keymap);
            ui.add_space(6.0);
            measures(ui, &player, &jumps);
        });
    }
    Ok(())
}

fn keys(ui: &mut Ui, input: &MovementInput, keymap: &Keymap) {
    let size = bevy_egui::egui::Vec2::from(KEY);
    let (board, _) = ui.allocate_exact_size(size * 3.0, Sense::hover());
    for (control, is_held, column, row) in [
        (Control::Forward, input.forward, 1.0, 0.0),
        (Control::Left, input.left, 0.0, 1.0),
        (Control::Back, input.back, 1.0, 1.0),
        (Control::Right, input.right, 2.0, 1.0),
        (Control::Sprint, input.sprint, 0.0, 2.0),
        (Control::Jump, input.jump, 1.0, 2.0),
        (Control::Sneak, input.sneak, 2.0, 2.0),
    ] {
        let cap = Rect::from_min_size(board.min + size * vec2(column, row), size).shrink(2.0);
        let (fill, ink) = if is_held { (ACCENT, Color32::BLACK) } else { (KEY_UP, TEXT) };
        let painter = ui.painter_at(cap);
        painter.rect_filled(cap, 4, fill);
        painter.text(
            cap.center(),
            Align2::CENTER_CENTER,
            keymap.label(control),
            FontId::monospace(13.0),
            ink,
        );
    }
}

fn measures(ui: &mut Ui, player: &LocalPlayer, jumps: &Jumps) {
    let (body, jump) = (player.state().body(), jumps.latest);
    let speed = (body.position() - player.previous.body().position()).xz().length();
    let (landing, margin, colour) = match jump.and_then(|jump| jump.margin) {
        Some(Margin::Made(spare)) => ("Made by", Some(spare), GOOD),
        Some(Margin::Missed(gap)) => ("Missed by", Some(gap), BAD),
        None => ("Landing", None, TEXT),
    };
    let rows = [
        ("Speed", Some(format!("{speed:.4} b/tick")), TEXT),
        (
            "Facing",
            Some(format!("{:.1}°", (body.look().yaw_degrees() + 180.0).rem_euclid(360.0) - 180.0)),
            TEXT,
        ),
        ("Air time", jump.map(|jump| format!("{} ticks", jump.air_ticks)), TEXT),
        ("Distance", jump.map(|jump| format!("{:.4}", jump.distance)), TEXT),
        ("Rise", jump.map(|jump| format!("{:+.4}", jump.rise)), TEXT),
        (landing, margin.map(|margin| format!("{margin:.4}")), colour),
    ];
    Grid::new("measures").min_col_width(70.0).spacing([8.0, 1.0]).show(ui, |ui| {
        for (name, value, colour) in rows {
            ui.label(RichText::new(name).size(14.0).color(DIM));
            ui.label(RichText::new(value.as_deref().unwrap_or("-")).monospace().size(13.0).color(colour));
            ui.end_row();
        }
    });
}
