//! The `specdef` program.

/// Reading a bestiary is mostly small allocations, which this serves faster than the system does.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    specdef::__main()
}
