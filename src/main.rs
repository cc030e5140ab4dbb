#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let exit = msgctl::cli::main();
    // The client's threads may still be running, and OpenSSL's exit handlers would free what they use.
    signal_hook::low_level::exit(exit as i32)
}
