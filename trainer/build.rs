fn main() {
    // The binary carries these, and the compiler alone would not notice a new one.
    println!("cargo::rerun-if-changed=../public/models");
}
