//! `sandbox knock`

use std::io::{self, Write};
use std::path::PathBuf;

use bevy::math::DVec3;
use movement_plugin::prelude::*;
use movement_plugin::scenario::KnockCase;
use serde::Serialize;

use super::{Outcome, Status, printable};
use crate::archives::resolve_profile;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A JSON list of knockback cases
    file: PathBuf,
    /// Print only a JSON list of each case's name, packets, distance and apex
    #[arg(long)]
    json: bool,
    /// Use this preset or profile in place of the one that a case names
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<PathBuf>,
}

#[derive(Serialize)]
struct Measured<'a> {
    name: &'a str,
    wire: Vec<Option<DVec3>>,
    settle: f64,
    apex: f64,
}

pub(super) fn run(args: &Args) -> Outcome {
    let chosen = args.profile.as_ref().map(resolve_profile).transpose()?;
    let blocks = Blocks::vanilla();
    let cases = KnockCase::load_all(&args.file, &blocks)?;
    let mut out = io::stdout().lock();
    let (mut results, mut passed) = (Vec::new(), 0);
    for case in &cases {
        let flight = case.trial.run(&blocks, &chosen.clone().unwrap_or_else(|| Profile::new(case.preset)));
        let wire = flight.outcomes.iter().map(|outcome| outcome.packet).collect();
        let measured = Measured { name: &case.name, wire, settle: flight.distance, apex: flight.apex };
        let mismatches = case.mismatches(&flight);
        passed += usize::from(mismatches.is_empty());
        let line = printable(describe(&measured, &mismatches));
        if !args.json {
            writeln!(out, "{line}")?;
        } else if !mismatches.is_empty() {
            eprintln!("{line}");
        }
        results.push(measured);
    }
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&results)?)?;
    } else {
        writeln!(out, "{passed} of {} passed", cases.len())?;
    }
    Ok(if passed == cases.len() { Status::Success } else { Status::Mismatch })
}

fn describe(Measured { name, wire, settle, apex }: &Measured, mismatches: &[String]) -> String {
    let pair = |packet: DVec3| format!("({:.4}, {:.4})", packet.with_y(0.0).length(), packet.y);
    let packets: Vec<String> = wire.iter().map(|packet| packet.map_or("none".into(), pair)).collect();
    match mismatches {
        [] => format!("ok    {name}  settle {settle:.3}, apex {apex:.3}, packets {}", packets.join(" ")),
        _ => format!("FAIL  {name}  {}", mismatches.join("; ")),
    }
}
