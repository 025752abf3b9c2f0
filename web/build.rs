fn main() {
    // The data follows the stack. Below 1 MiB, each of its addresses takes a byte less in the code.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 704 << 10);
    }
    println!("cargo::rerun-if-changed=build.rs");
}
