//! Gives the Windows program its icon and version.

fn main() {
    // The manual is built into the program.
    println!("cargo::rerun-if-changed=docs");
    println!("cargo::rerun-if-changed=assets/rulesmith.ico");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon("assets/rulesmith.ico").set("ProductName", "Rulesmith").set("FileDescription", "Rulesmith");
        // A build for Windows on another system may have no resource compiler, and works without.
        if let Err(error) = resource.compile() {
            println!("cargo::warning=the program gets no icon or version: {error}");
        }
    }
}
