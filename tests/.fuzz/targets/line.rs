//! The line grammar, the lints and the resolver.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let options = specdef_fuzz::options(text);
    let parsed = specdef::parse(text, &options);
    specdef_fuzz::assert_sound(text, &parsed.defenses, &parsed.diagnostics);
    let mut attack = specdef::Attack::default();
    (attack.effect, attack.damage, attack.dice) = (Some("fire".into()), Some(u32::MAX), Some(u32::MAX));
    let _ = specdef::resolve(&parsed.defenses, parsed.ruleset, &attack, &options);
    (attack.weapon, attack.effect) = (Some("+1 silver mace".into()), None);
    let _ = specdef::resolve(&parsed.defenses, parsed.ruleset, &attack, &options);
});
