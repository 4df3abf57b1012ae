//! A picture of each tab in each theme. `UPDATE_SNAPSHOTS=1` accepts new ones.

use egui::{Color32, Theme};
use egui_kittest::{Harness, SnapshotOptions, SnapshotResults, try_image_snapshot_options};

use super::Driver;
use crate::{
    ruleset::{MARINARA, examples::EXAMPLES},
    workspace::Workspace,
};

#[test]
#[ignore = "needs a Vulkan or GL adapter"]
fn every_tab_looks_as_it_did() {
    // Drivers differ a little in how they shade the edges of letters.
    let options = SnapshotOptions::new().threshold(2.0).max_failed_pixels(60);
    let mut results = SnapshotResults::new();
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_os(egui::os::OperatingSystem::Nix).wgpu();
    let mut window = Driver::with(builder).showing(Workspace::untitled(EXAMPLES[0].document(), &MARINARA));
    let tabs = window.app().with_cx(|cx| cx.navigation.tabs.clone()).unwrap();
    for (theme, shade) in [(Theme::Dark, "dark"), (Theme::Light, "light")] {
        window.harness.ctx.set_theme(theme);
        for tab in tabs.iter() {
            window.tab(tab.title).harness.remove_cursor();
            let name = format!("{}-{shade}", tab.title.to_lowercase().replace(' ', "-"));
            // The harness leaves clear what a real window is cleared to.
            let (mut picture, page) =
                (window.settle().harness.render().unwrap(), window.harness.ctx.global_style().visuals.panel_fill);
            for pixel in picture.pixels_mut() {
                let [red, green, blue, alpha] = pixel.0;
                pixel.0 = page.blend(Color32::from_rgba_premultiplied(red, green, blue, alpha)).to_array();
            }
            results.add(try_image_snapshot_options(&picture, name, &options));
        }
    }
    results.unwrap();
}
