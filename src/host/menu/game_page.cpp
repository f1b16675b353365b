#include "host/menu/game_page.h"

#include "core/text.h"
#include "host/menu/widgets.h"

#include <imgui.h>

namespace tickyard::menu {
namespace {

void choice(const DebugItem& item, Playback& playback) {
    const auto chosen = static_cast<std::size_t>(item.value);
    if (!ImGui::BeginCombo(item.label.c_str(), chosen < item.options.size() ? item.options[chosen].c_str() : "")) {
        return;
    }
    for (std::size_t index = 0; index < item.options.size(); ++index) {
        if (ImGui::Selectable(item.options[index].c_str(), index == chosen)) {
            playback.send(item.command + item.options[index]);
        }
    }
    ImGui::EndCombo();
}

void layer(const DebugItem& item, std::vector<std::string>& layers) {
    bool on = std::ranges::count(layers, item.command) > 0;
    if (!ImGui::Checkbox(item.label.c_str(), &on)) {
        return;
    }
    std::erase(layers, item.command);
    if (on) {
        layers.push_back(item.command);
    }
}

} // namespace

void GamePage::slider(const DebugItem& item, Playback& playback) {
    float value = held_ == item.command ? held_value_ : item.value;
    const bool moved =
        ImGui::SliderFloat(item.label.c_str(), &value, item.low, item.high, item.whole ? "%.0f" : "%.2f");
    // While paused each command costs a tick, so only the last value is sent.
    const bool let_go = held_ == item.command && !ImGui::IsItemActive();
    if (playback.paused() ? let_go : moved) {
        playback.send(item.command + short_number(item.whole ? std::round(value) : value));
    }
    if (moved) {
        held_ = item.command;
        held_value_ = value;
    }
    if (let_go) {
        held_.clear();
    }
}

void GamePage::show(std::span<const DebugItem> items, Session& session, std::vector<std::string>& layers) {
    Playback& playback = session.playback();
    using Kind = DebugItem::Kind;
    ButtonRow row;
    for (const DebugItem& item : items) {
        // A variable stays open, or keeps the caret, while others come and go above it.
        if (item.kind == Kind::tree || item.kind == Kind::field) {
            ImGui::PushID((item.command + item.label).c_str());
        } else {
            ImGui::PushID(static_cast<int>(&item - items.data()));
        }
        if (const std::optional<std::string> command = plain_item(item, row)) {
            playback.send(*command);
        }
        switch (item.kind) {
        case Kind::slider:
            slider(item, playback);
            break;
        case Kind::choice:
            choice(item, playback);
            break;
        case Kind::copy:
            copyable(item.label, item.command);
            break;
        case Kind::console:
            consoles_[item.label].show(item, session);
            break;
        case Kind::tree:
            if (item.label.empty()) {
                show(item.children(), session, layers);
            } else if (ImGui::TreeNode("tree", "%s  %s", item.label.c_str(), item.text.c_str())) {
                show(item.children(), session, layers);
                ImGui::TreePop();
            }
            break;
        case Kind::layer:
            layer(item, layers);
            break;
        default:
            break;
        }
        tooltip(item.help);
        ImGui::PopID();
    }
}

} // namespace tickyard::menu
