//! The list of controls.

use bevy_egui::egui::{Color32, Frame, Grid, Margin, RichText, Ui};

use crate::view::controls::{Control, Keymap};
use crate::view::hud::paint::TEXT;

const ROWS: &[(&[Control], &str)] = {
    use Control::*;
    &[
        (&[Forward, Left, Back, Right], "Walk"),
        (&[Sprint], "Sprint, or tap forward twice"),
        (&[Jump], "Jump, swim up, ascend"),
        (&[Sneak], "Sneak, descend"),
        (&[Fly], "Fly, or jump twice"),
        (&[Attack], "Hit"),
        (&[Use], "Use the item"),
        (&[Slot(0), Slot(1), Slot(2)], "Items, or the wheel"),
        (&[Bots], "Bots and weapons"),
        (&[Build, Palette], "Build, choose blocks"),
        (&[Retry, Checkpoint, JumpStats], "Retry, checkpoint, jump stats"),
        (&[Pause, StepTick, SlowMotion], "Pause, one tick, slow motion"),
        (&[Record, Boxes], "Save a minute, show boxes"),
        (&[Overlay], "Overlay"),
        (&[Tuning], "Tuning and the lab"),
        (&[Perspective], "Third person"),
        (&[Menu], "Menu and stations"),
        (&[Guide], "This list"),
    ]
};

pub fn guide(ui: &mut Ui, keymap: &Keymap) {
    Grid::new("controls").spacing([12.0, 4.0]).show(ui, |ui| {
        for (controls, meaning) in ROWS {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for &control in *controls {
                    key_cap(ui, &keymap.label(control));
                }
            });
            ui.label(RichText::new(*meaning).size(14.0).color(TEXT));
            ui.end_row();
        }
    });
}

fn key_cap(ui: &mut Ui, label: &str) {
    let cap = Frame::NONE
        .fill(Color32::from_rgb(62, 71, 98))
        .corner_radius(4)
        .inner_margin(Margin::symmetric(6, 1));
    cap.show(ui, |ui| ui.label(RichText::new(label).monospace().color(Color32::WHITE)));
}
