//! `--fix` and `fmt`: whatever they make of a document holds the same creatures and no more errors.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (format, options) = (specdef_fuzz::format(text), specdef_fuzz::options(text));
    let summary = |text: &str| {
        let creatures = specdef::convert(text, format, "a", &options).unwrap();
        let errors =
            creatures.iter().flat_map(|one| &one.diagnostics).filter(|one| one.severity == specdef::Severity::Error);
        (errors.count(), creatures.iter().map(|one| one.name.clone()).collect::<Vec<_>>())
    };
    for rewritten in specdef::rewritten_for_fuzzing(text, format, &options).iter().filter(|new| *new != text) {
        let (before, after) = (summary(text), summary(rewritten));
        assert!(after.0 <= before.0 && after.1 == before.1);
    }
});
