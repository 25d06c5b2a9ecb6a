//! What the build does besides compiling.

mod emoji;

fn main() -> std::io::Result<()> {
    emoji::pack(std::env::var_os("OUT_DIR").expect("Cargo sets it").as_ref())
}
