use clap::Args;
use clap::builder::{PossibleValue, TypedValueParser};
use serde::Serialize;

use super::args::one_of;
use super::console::Console;
use super::creature::WhoArgs;
use super::{Done, Stop};
use crate::model::RulesetSource;
use crate::report::{answer, json};
use crate::resolve::{Attack, MagicKind, Outcome, resolve};

/// Say what one attack does to a creature, and why
#[derive(Args)]
#[command(after_help = "\
Examples:
  specdef resolve \"DR/+2 (half)\" --weapon \"+1 longsword\" --damage 9
  specdef resolve \"resist [fire; half]\" --effect fire --damage 21 --json
  specdef resolve \"MR 70%\" --ruleset adnd1 --caster-level 9 --magic area
  specdef resolve \"AR 40; DR 2\" --ruleset openhero --effect physical --damage 9 --roll 57
  specdef resolve --from monsters.md --creature \"Fen Wight\" --weapon mace --damage 6")]
pub(super) struct ResolveArgs {
    #[command(flatten)]
    who: WhoArgs,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,

    /// A weapon by bonus, material and type, as in "+1 silver piercing" or "mace"
    #[arg(long, value_name = "WORDS", help_heading = "Weapons and effects")]
    weapon: Option<String>,
    /// An effect or type of damage, such as fire or sleep; in Nephilim, the attacker's Ka
    #[arg(long, value_name = "NAME", help_heading = "Weapons and effects")]
    effect: Option<String>,
    /// The damage rolled
    #[arg(long, value_name = "N", help_heading = "Weapons and effects")]
    damage: Option<u32>,
    /// How many dice were rolled for it
    #[arg(long, value_name = "N", help_heading = "Weapons and effects")]
    dice: Option<u32>,
    /// The attacking monster's own Hit Dice, as in 6+2
    #[arg(long, value_name = "DICE", help_heading = "Weapons and effects")]
    hit_dice: Option<String>,
    /// The effect is magical
    #[arg(long, help_heading = "Weapons and effects")]
    magical: bool,
    /// The creature made its saving throw
    #[arg(long, help_heading = "Weapons and effects")]
    saved: bool,

    /// The caster's level
    #[arg(long, value_name = "N", help_heading = "Magic resistance")]
    caster_level: Option<u32>,
    /// How the magic reaches the creature [default: direct]
    #[arg(long, value_name = "KIND", help_heading = "Magic resistance", value_parser = magic_kinds())]
    magic: Option<MagicKind>,
    /// The creature has dropped its magic resistance
    #[arg(long, help_heading = "Magic resistance")]
    dropped: bool,
    /// The creature was conjured or summoned
    #[arg(long, help_heading = "Magic resistance")]
    summoned: bool,
    /// The days that an item takes to attune; gives the chance that this fails
    #[arg(long, value_name = "N", help_heading = "Magic resistance")]
    attune_days: Option<u32>,

    /// The damage is not aimed at the creature
    #[arg(long, help_heading = "OpenHero")]
    environmental: bool,
    /// The attack roll was a Critical Success
    #[arg(long, help_heading = "OpenHero")]
    critical: bool,
    /// The d100 against AR
    #[arg(long, value_name = "N", help_heading = "OpenHero")]
    roll: Option<u32>,
    /// The d100 against cover
    #[arg(long, value_name = "N", help_heading = "OpenHero")]
    cover_roll: Option<u32>,
    /// The attack skips armor and cover
    #[arg(long, help_heading = "OpenHero")]
    bypass_armor: bool,

    /// The Ka of an Ar-Kaïm that is aimed at
    #[arg(long, value_name = "KA", help_heading = "Nephilim")]
    target_ka: Option<String>,
    /// The spell's Difficulty, for Solar Resistance
    #[arg(long, value_name = "N", help_heading = "Nephilim")]
    difficulty: Option<u32>,
    /// The attack steals Ka
    #[arg(long, help_heading = "Nephilim")]
    drain: bool,
}

fn magic_kinds() -> impl TypedValueParser<Value = MagicKind> {
    one_of(MagicKind::ALL.iter().map(|kind| PossibleValue::new(kind.name()).help(kind.what())))
}

#[derive(Serialize)]
struct Answer {
    ruleset_source: RulesetSource,
    #[serde(flatten)]
    outcome: Outcome,
}

pub(super) fn run(args: ResolveArgs, console: &mut Console) -> Done {
    let (subject, status) = args.who.load(console)?;
    let Some(subject) = subject else { return Ok(status) };
    let attack = Attack {
        weapon: args.weapon,
        effect: args.effect,
        damage: args.damage,
        dice: args.dice,
        hit_dice: args.hit_dice,
        magical: args.magical,
        saved: args.saved,
        caster_level: args.caster_level,
        magic: args.magic,
        dropped: args.dropped,
        summoned: args.summoned,
        attune_days: args.attune_days,
        environmental: args.environmental,
        critical: args.critical,
        roll: args.roll,
        cover_roll: args.cover_roll,
        bypass_armor: args.bypass_armor,
        target_ka: args.target_ka,
        difficulty: args.difficulty,
        drain: args.drain,
        unrolled: false,
    };
    let outcome = resolve(subject.defender(), &attack).map_err(|fault| Stop::Refused(fault.to_string()))?;
    let text = match args.json {
        true => json::indented(&json::versioned(Answer { ruleset_source: subject.ruleset_source, outcome })) + "\n",
        false => answer::render(&outcome),
    };
    console.print(&text)?;
    Ok(status)
}
