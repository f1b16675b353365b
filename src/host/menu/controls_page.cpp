#include "host/menu/controls_page.h"

#include "host/key_names.h"
#include "host/menu/widgets.h"

#include <fmt/core.h>
#include <imgui.h>

namespace tickyard::menu {

bool ControlsPage::handle(const SDL_Event& event) {
    if (!listening_ || event.type != SDL_KEYDOWN || event.key.repeat != 0) {
        return false;
    }
    const SDL_Scancode key = event.key.keysym.scancode;
    const Listening wanted = *std::exchange(listening_, std::nullopt);
    if (key == SDL_SCANCODE_ESCAPE || wanted.for_pad) {
        return true;
    }
    // A game may take the window's keys, but a player who did so by a slip could lose the way back to this page.
    const bool is_alt = key == SDL_SCANCODE_LALT || key == SDL_SCANCODE_RALT;
    if ((KeyMap::is_window_key(key) || is_alt) && !seats_.devices().key_map().is_bound(key)) {
        session_.notices().warn(fmt::format("{} is the window's own key: F1 lists them", key_name(key)));
        return true;
    }
    KeyMap keys = seats_.devices().key_map();
    keys.bind_key(wanted.slot, key);
    seats_.rebind(keys, session_);
    return true;
}

void ControlsPage::show_devices() {
    Devices& devices = seats_.devices();
    const std::vector<Devices::Entry> entries = devices.entries();
    for (std::size_t entry = 0; entry < entries.size(); ++entry) {
        ImGui::PushID(static_cast<int>(entry));
        ButtonRow row;
        const int choices = devices.players() + (entry > 0 && session_.has_room() ? 1 : 0);
        for (int player = 0; player < choices; ++player) {
            if (row.button(player < devices.players() ? fmt::format("P{}", player + 1) : "New",
                           entries[entry].player == player)) {
                devices.assign(entry, player);
            }
        }
        ImGui::SameLine();
        text(entries[entry].name);
        ImGui::PopID();
    }
    if (session_.has_room()) {
        note("On a pad that is nobody's, Start joins as a new player.");
    }
}

void ControlsPage::show_slot(std::size_t slot, const std::string& meaning) {
    constexpr float button_width = 120;
    const KeyMap& keys = seats_.devices().key_map();
    ImGui::PushID(static_cast<int>(slot));
    for (const bool for_pad : {false, true}) {
        const Listening own{slot, for_pad};
        if (for_pad && !keys.pad_button(slot)) {
            ImGui::Dummy({button_width, 1});
        } else {
            const std::string label = for_pad ? std::string(keys.pad_label(*keys.pad_button(slot))) : keys.label(slot);
            const std::string shown = fmt::format("{}###{}", listening_ == own ? "press one" : label, for_pad);
            listening_ = ImGui::Button(shown.c_str(), {button_width, 0}) ? own : listening_;
        }
        ImGui::SameLine();
    }
    text(meaning.substr(0, meaning.find(';')));
    ImGui::PopID();
}

void ControlsPage::show(Buttons pressed) {
    if (listening_ && listening_->slot >= seats_.devices().key_map().slot_count()) {
        listening_.reset();
    }
    if (listening_ && pressed != Buttons{}) {
        KeyMap keys = seats_.devices().key_map();
        if (const std::optional<Button> button = keys.pad_button(listening_->slot); button && listening_->for_pad) {
            keys.bind_pad(*button, static_cast<Button>(std::countr_zero(pressed.bits)));
            seats_.rebind(keys, session_);
        }
        listening_.reset();
    }
    show_devices();
    ImGui::Separator();
    const Run& run = session_.run();
    for (const Control& control : session_.controls()) {
        if (control.kind == Control::Kind::button || control.kind == Control::Kind::action) {
            show_slot(seats_.devices().key_map().slot_of(control), control.action);
            continue;
        }
        constexpr std::array<std::string_view, 4> ways{"left", "right", "down", "up"};
        const std::size_t first = first_stick_way + (control.kind == Control::Kind::right_stick ? ways.size() : 0);
        for (std::size_t way = 0; way < ways.size(); ++way) {
            show_slot(first + way,
                      fmt::format("{}: {}", ways[way], control.action.substr(0, control.action.find(','))));
        }
    }
    if (ImGui::Button("Back to the game's own")) {
        seats_.rebind(KeyMap::of(run.content().info()), session_);
    }
}

} // namespace tickyard::menu
