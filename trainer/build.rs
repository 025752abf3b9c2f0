fn main() {
    // The binary carries these, and the compiler alone would not notice a new file.
    for folder in ["../public/models", "../phrasebook", "recipes"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // Windows gives the main thread 1 MiB of stack, where Linux and macOS give it 8.
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.contains("windows") {
        let option = if target.ends_with("msvc") { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={option}{}", 8 << 20);
    }
}
