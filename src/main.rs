/// The C library's allocator grows each thread's memory by one page at a time, which is slow for a large ruleset.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    rulesmith::run()
}
