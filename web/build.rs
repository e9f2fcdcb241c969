//! Cargo sees changes to the embedded files by itself, but not new files.

fn main() {
    for folder in ["page", "client", "gallery"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
