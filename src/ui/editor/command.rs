//! Every command, with its words and shortcut. Menus, the palette and the shortcut list all come from this table.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    View,
    Help,
}

/// What must be open for a command to be available.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Document,
    Ruleset,
}

pub struct Info {
    pub command: Command,
    pub menu: Menu,
    /// A line is drawn where the group changes.
    pub group: u8,
    pub label: &'static str,
    pub needs: Needs,
    pub shortcuts: &'static [KeyboardShortcut],
}

const NONE: Modifiers = Modifiers::NONE;
const CMD: Modifiers = Modifiers::COMMAND;
const CMD_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;

macro_rules! commands {
    ($($menu:ident $group:literal $command:ident $label:literal $needs:ident $([$modifiers:ident $key:ident])*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($command),* }

        /// In the order of the menus.
        pub static COMMANDS: &[Info] = &[$(Info {
            command: Command::$command,
            menu: Menu::$menu,
            group: $group,
            label: $label,
            needs: Needs::$needs,
            shortcuts: &[$(KeyboardShortcut::new($modifiers, Key::$key)),*],
        }),*];
    };
}

commands! {
    File 0 New "New ruleset…" Nothing [CMD N];
    File 0 Open "Open…" Nothing [CMD O];
    File 0 OpenFolder "Open a folder…" Nothing [CMD_SHIFT O];

    File 1 Save "Save" Document [CMD S];
    File 1 SaveAs "Save as…" Document [CMD_SHIFT S];
    File 1 Changes "Changes since last save" Document;

    File 2 Export "Export…" Ruleset [CMD E];
    File 2 Handout "Handout…" Ruleset;
    File 2 CatalogFiles "Catalog files…" Ruleset;
    File 2 ImportGame "Import from another game…" Ruleset;

    File 3 ImportItems "Import items from a spreadsheet…" Ruleset [CMD I];
    File 3 ExportItems "Export items to a spreadsheet…" Ruleset [CMD_SHIFT E];

    File 8 CheckWithEngine "Check with my Engine" Ruleset [NONE F7];
    File 8 OpenFromEngine "Open from my Engine…" Nothing;
    File 8 EngineAddress "My Engine's address…" Nothing;

    File 9 Close "Close" Document [CMD W];
    File 9 Quit "Quit" Nothing [CMD Q];

    Edit 0 Undo "Undo" Document [CMD Z];
    Edit 0 Redo "Redo" Document [CMD_SHIFT Z] [CMD Y];

    Edit 1 NewItem "New item or monster…" Ruleset [CMD T];
    Edit 1 UseAsTemplate "Use as a template…" Ruleset;
    Edit 1 Add "Add to this list" Document [CMD_SHIFT N];
    Edit 1 Duplicate "Duplicate" Document [CMD D];
    Edit 1 Delete "Delete" Document [CMD_SHIFT Delete];
    Edit 1 MoveUp "Move up" Document [ALT ArrowUp];
    Edit 1 MoveDown "Move down" Document [ALT ArrowDown];
    Edit 1 Variants "Variants…" Ruleset;
    Edit 1 MoveToCatalog "Move to catalog…" Ruleset;

    Edit 3 CopyItems "Copy items as JSON" Ruleset;
    Edit 3 PasteItems "Paste items…" Ruleset;

    Edit 5 FixAll "Apply all safe fixes" Document;

    View 0 Palette "Go to anything…" Nothing [CMD K] [CMD P];
    View 0 Find "Search this list" Document [CMD F];
    View 0 ShowSource "Show in the source text" Document [CMD U];
    View 0 Back "Back" Document [CMD OpenBracket];
    View 0 Forward "Forward" Document [CMD CloseBracket];
    View 0 NextTab "Next tab" Document [CMD PageDown];
    View 0 PreviousTab "Previous tab" Document [CMD PageUp];
    View 0 NextThing "Next in the list" Document [NONE PageDown];
    View 0 PreviousThing "Previous in the list" Document [NONE PageUp];

    View 1 Grid "Show items as a grid or a list" Ruleset [CMD G];
    View 1 Problems "Show or hide problems" Document [CMD J];
    View 1 NextProblem "Next problem" Document [NONE F8];
    View 1 Preview "Show or hide the preview" Document [CMD_SHIFT P];

    View 2 ZoomIn "Zoom in" Nothing [CMD Plus] [CMD Equals];
    View 2 ZoomOut "Zoom out" Nothing [CMD Minus];
    View 2 ZoomReset "Actual size" Nothing [CMD Num0];

    View 3 LightTheme "Light theme" Nothing;
    View 3 DarkTheme "Dark theme" Nothing;
    View 3 SystemTheme "Follow the system's theme" Nothing;

    Help 0 Manual "Manual" Nothing [NONE F1];
    Help 0 Shortcuts "Keyboard shortcuts" Nothing [SHIFT F1];
    Help 0 About "About Rulesmith" Nothing;
}

impl Command {
    pub fn info(self) -> &'static Info {
        &COMMANDS[self as usize]
    }

    pub fn shortcut_text(self, ctx: &Context) -> String {
        self.info()
            .shortcuts
            .first()
            .map(|shortcut| ctx.format_shortcut(shortcut))
            .unwrap_or_default()
            .replace("OpenBracket", "[")
            .replace("CloseBracket", "]")
    }

    /// Takes this frame's shortcuts, for the commands that `is_available` allows, before any text field can.
    pub fn take_pressed(ctx: &Context, is_available: impl Fn(Self) -> bool) -> Vec<Self> {
        let available = COMMANDS.iter().filter(|info| is_available(info.command));
        let mut shortcuts: Vec<_> =
            available.flat_map(|info| info.shortcuts.iter().map(|keys| (keys, info.command))).collect();
        // A shortcut also matches with Shift held, so those that ask for Shift go first.
        shortcuts.sort_by_key(|(keys, _)| !keys.modifiers.shift);
        let mut pressed = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
                let is_match =
                    |keys: &KeyboardShortcut| keys.logical_key == *key && modifiers.matches_logically(keys.modifiers);
                // On Windows, Ctrl+Alt types the third character of a key, such as € on E and @ on Q.
                let is_typing = modifiers.ctrl && modifiers.alt;
                let command = shortcuts.iter().find(|(keys, _)| !is_typing && is_match(keys));
                pressed.extend(command.map(|(_, command)| *command));
                command.is_none()
            });
        });
        pressed
    }
}

#[test]
fn no_two_commands_share_a_shortcut() {
    let shortcuts: Vec<_> = COMMANDS.iter().flat_map(|info| info.shortcuts).collect();
    for (index, shortcut) in shortcuts.iter().enumerate() {
        assert!(!shortcuts[..index].contains(shortcut), "{shortcut:?} is used twice");
    }
}

#[test]
fn no_shortcut_is_one_that_a_system_keeps() {
    use Key::*;
    let kept = [
        // The clipboard and "select all", everywhere.
        (CMD, &[A, C, V, X, Insert][..]),
        (SHIFT, &[Delete, Insert]),
        // Windows, and the desktops of Linux.
        (ALT, &[F4, Space, Tab, Escape]),
        (CMD_SHIFT, &[Escape]),
        (NONE, &[F10]),
        // macOS.
        (CMD, &[H, M, Tab, Backtick, Backspace]),
        (CMD_SHIFT, &[Q, Num3, Num4, Num5]),
        (NONE, &[F11]),
        // Input methods.
        (CMD, &[Space, Period]),
        (CMD_SHIFT, &[F, U, Num0]),
    ];
    for keys in COMMANDS.iter().flat_map(|info| info.shortcuts) {
        let is_kept = kept.iter().any(|(with, list)| *with == keys.modifiers && list.contains(&keys.logical_key));
        assert!(!is_kept, "{keys:?}");
    }
}
