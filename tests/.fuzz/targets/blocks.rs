//! The readers, the block finder and the sentence grammar.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = specdef::convert(text, specdef_fuzz::format(text), "a", &specdef_fuzz::options(text));
    for creature in read.unwrap_or_default() {
        specdef_fuzz::assert_sound(text, &creature.defenses, &creature.diagnostics);
    }
});
