//! Colours by role, measures and fonts. View code names no raw colour.

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, RichText, Shadow,
    Stroke, Style, TextStyle, Theme, ThemePreference, Ui, vec2,
};

use crate::{shape::Severity, workspace};

pub const TEXT: f32 = 13.0;
pub const SMALL: f32 = 11.5;
pub const HEADING: f32 = 17.0;
/// The height of a list row and of a control.
pub const ROW: f32 = 24.0;
pub const GAP: f32 = 8.0;
pub const PADDING: i8 = 12;
pub const INDENT: f32 = 14.0;
pub const RADIUS: u8 = 4;

pub struct Tokens {
    /// Behind the toolbar, the tabs and the status bar.
    pub chrome: Color32,
    /// Behind the start page, the problems, source text and the headers of the grid.
    pub panel: Color32,
    /// Behind lists, forms and previews.
    pub page: Color32,
    /// Cards, menus and dialogs.
    pub raised: Color32,
    /// Behind a value that can be edited.
    pub field: Color32,
    pub hover: Color32,
    pub selected: Color32,
    pub line: Color32,
    pub strong: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub error: Color32,
    pub warning: Color32,
    pub good: Color32,
    /// For the series of a chart and the parts of source text.
    pub series: [Color32; 6],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Tokens = Tokens {
    chrome: rgb(0x111316),
    panel: rgb(0x17191d),
    page: rgb(0x1c1f24),
    raised: rgb(0x23272d),
    field: rgb(0x2c3038),
    hover: rgb(0x363b45),
    selected: rgb(0x263c5e),
    line: rgb(0x2e323a),
    strong: rgb(0xf3f4f6),
    text: rgb(0xd0d4db),
    weak: rgb(0x929aa7),
    accent: rgb(0x6ea8fe),
    on_accent: rgb(0x0b1526),
    error: rgb(0xff7b7b),
    warning: rgb(0xf0b84d),
    good: rgb(0x63cf95),
    series: [rgb(0x6ea8fe), rgb(0x63cf95), rgb(0xf0b84d), rgb(0xd28cf0), rgb(0x54cbd6), rgb(0xf58f77)],
};

const LIGHT: Tokens = Tokens {
    chrome: rgb(0xeceef1),
    panel: rgb(0xf5f6f8),
    page: rgb(0xffffff),
    raised: rgb(0xffffff),
    field: rgb(0xe9ecf0),
    hover: rgb(0xdde1e7),
    selected: rgb(0xd3e3fd),
    line: rgb(0xdadde3),
    strong: rgb(0x111418),
    text: rgb(0x2b3038),
    weak: rgb(0x616a78),
    accent: rgb(0x1a62d6),
    on_accent: rgb(0xffffff),
    error: rgb(0xc62b2b),
    warning: rgb(0x965f00),
    good: rgb(0x177a45),
    series: [rgb(0x1a62d6), rgb(0x177a45), rgb(0xa86a00), rgb(0x8a3bb8), rgb(0x0b7c88), rgb(0xc2492c)],
};

impl Tokens {
    /// For a step of a ladder such as the rarities: grey for the lowest, then green, blue, purple and gold.
    pub fn rank(&self, rank: usize) -> Color32 {
        const RISING: [usize; 6] = [1, 0, 3, 2, 5, 4];
        rank.checked_sub(1).map_or(self.weak, |above| self.series[RISING[above % RISING.len()]])
    }

    pub fn severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
            Severity::Note => self.weak,
        }
    }
}

pub fn tokens(ui: &Ui) -> &'static Tokens {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub fn preference(theme: workspace::Theme) -> ThemePreference {
    match theme {
        workspace::Theme::System => ThemePreference::System,
        workspace::Theme::Light => ThemePreference::Light,
        workspace::Theme::Dark => ThemePreference::Dark,
    }
}

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn bold_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold_font(TEXT)).strong()
}

/// The title of a part of a pane, a group of rows or a column.
pub fn small_title(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold_font(SMALL)).weak()
}

/// A panel's fill and padding.
pub fn panel(fill: Color32, x: i8, y: i8) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y))
}

/// Fonts take effect from the next frame, so call this before the first.
pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    for (name, bytes) in [
        ("regular", &include_bytes!("../../../assets/fonts/Inter-Regular.otf")[..]),
        ("bold", include_bytes!("../../../assets/fonts/Inter-SemiBold.otf")),
        ("icons", lucide_icons::LUCIDE_FONT_BYTES),
    ] {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
    }
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    let leading = |name: &str| std::iter::once(name.to_owned()).chain(fallbacks.clone()).collect();
    fonts.families.insert(FontFamily::Proportional, leading("regular"));
    fonts.families.insert(FontFamily::Name("bold".into()), leading("bold"));
    fonts.families.insert(FontFamily::Name("icons".into()), leading("icons"));
    fonts.families.entry(FontFamily::Monospace).or_default().push("regular".into());
    ctx.set_fonts(fonts);
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
}

fn restyle(style: &mut Style, tokens: &Tokens) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(SMALL)),
        (TextStyle::Body, FontId::proportional(TEXT)),
        (TextStyle::Button, FontId::proportional(TEXT)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
        (TextStyle::Heading, bold_font(HEADING)),
    ]);
    style.animation_time = 0.06;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, 4.0);
    spacing.button_padding = vec2(GAP, 3.0);
    spacing.interact_size = vec2(ROW, ROW);
    spacing.indent = INDENT;
    spacing.icon_spacing = 6.0;
    spacing.menu_margin = Margin::same(6);
    spacing.window_margin = Margin::same(18);
    spacing.tooltip_width = 360.0;
    spacing.scroll.bar_width = 8.0;
    spacing.scroll.floating_width = 4.0;
    spacing.scroll.dormant_handle_opacity = 0.35;

    let visuals = &mut style.visuals;
    let shadow = Shadow {
        offset: [0, 6],
        blur: 24,
        spread: 0,
        color: Color32::from_black_alpha(if visuals.dark_mode { 130 } else { 45 }),
    };
    visuals.panel_fill = tokens.page;
    visuals.window_fill = tokens.raised;
    visuals.window_stroke = Stroke::new(1.0, tokens.line);
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(8), CornerRadius::same(6));
    visuals.extreme_bg_color = tokens.chrome;
    visuals.faint_bg_color = tokens.panel;
    visuals.text_edit_bg_color = Some(tokens.field);
    visuals.weak_text_color = Some(tokens.weak);
    visuals.hyperlink_color = tokens.accent;
    (visuals.error_fg_color, visuals.warn_fg_color) = (tokens.error, tokens.warning);
    visuals.selection.bg_fill = tokens.selected.lerp_to_gamma(tokens.accent, 0.12);
    visuals.selection.stroke = Stroke::new(1.0, tokens.accent);
    visuals.indent_has_left_vline = false;
    // A blinking cursor would keep an idle window repainting.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, tokens.accent);

    let widgets = &mut visuals.widgets;
    for (widget, fill, text, outline) in [
        (&mut widgets.noninteractive, tokens.page, tokens.text, Stroke::new(1.0, tokens.line)),
        (&mut widgets.inactive, tokens.field, tokens.text, Stroke::NONE),
        (&mut widgets.hovered, tokens.hover, tokens.strong, Stroke::NONE),
        (&mut widgets.active, tokens.hover, tokens.strong, Stroke::new(1.0, tokens.accent)),
        (&mut widgets.open, tokens.hover, tokens.strong, Stroke::NONE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, outline);
        widget.fg_stroke = Stroke::new(1.4, text);
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
    // Checkboxes and radio buttons use this fill, and must show on a raised card too.
    widgets.inactive.bg_fill = tokens.hover.lerp_to_gamma(tokens.weak, 0.2);
}
