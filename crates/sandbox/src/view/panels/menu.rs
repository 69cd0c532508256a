//! The menu that Esc opens.

use bevy_egui::egui::{Button, Grid, RichText, Ui, vec2};

use super::heading;
use crate::game::land::Station;
use crate::game::protocol::{Mode, Request};
use crate::view::controls::{Control, Page};

const BUTTON_WIDTH: f32 = 170.0;

#[derive(Debug, PartialEq)]
pub enum Choice {
    Resume,
    /// Ask the authority, and resume.
    Ask(Request),
    /// Do as this control's key does.
    Press(Control),
    Open(Page),
    Quit,
}

pub fn menu(ui: &mut Ui, stations: &[Station], mode: Mode) -> Option<Choice> {
    ui.horizontal_top(|ui| {
        let chosen = ui.vertical(|ui| actions(ui, mode)).inner;
        if stations.is_empty() {
            return chosen;
        }
        ui.add_space(16.0);
        chosen.or(ui.vertical(|ui| station_list(ui, stations)).inner)
    })
    .inner
}

fn actions(ui: &mut Ui, mode: Mode) -> Option<Choice> {
    heading(ui, "Movement sandbox");
    let (switch, other_mode) = match mode {
        Mode::Creative => ("Switch to survival", Mode::Survival),
        Mode::Survival => ("Switch to creative", Mode::Creative),
    };
    let choices = [
        ("Resume", Choice::Resume),
        ("Respawn", Choice::Ask(Request::Respawn)),
        (switch, Choice::Ask(Request::SetMode(other_mode))),
        ("Worlds", Choice::Open(Page::Worlds)),
        ("Races", Choice::Open(Page::Races)),
        ("Blocks", Choice::Press(Control::Palette)),
        ("Bots and weapons", Choice::Press(Control::Bots)),
        ("Tuning", Choice::Press(Control::Tuning)),
        ("Controls", Choice::Press(Control::Guide)),
        ("Settings", Choice::Open(Page::Settings)),
    ];
    let quit = cfg!(not(target_family = "wasm")).then_some(("Quit", Choice::Quit));
    let mut chosen = None;
    for (label, choice) in choices.into_iter().chain(quit) {
        if ui.add_sized(vec2(BUTTON_WIDTH, 34.0), Button::new(RichText::new(label).size(15.0))).clicked() {
            chosen = Some(choice);
        }
    }
    chosen
}

fn station_list(ui: &mut Ui, stations: &[Station]) -> Option<Choice> {
    heading(ui, "Go to a station");
    let mut chosen = None;
    Grid::new("stations").spacing([4.0, 4.0]).show(ui, |ui| {
        for (index, station) in (0..).zip(stations) {
            if ui.add_sized(vec2(124.0, 22.0), Button::new(station.name)).clicked() {
                chosen = Some(Choice::Ask(Request::Teleport(index)));
            }
            if index % 3 == 2 {
                ui.end_row();
            }
        }
    });
    chosen
}
