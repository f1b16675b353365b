#include "adventure/interface/menus.h"

#include "adventure/world.h"
#include "tickyard/core/fields.h"

namespace tickyard::adventure {
namespace {

using Kind = WidgetAction::Kind;

SlotCard card_of(const SaveSlot& slot) {
    const World* world = slot.game ? World::in(*slot.game) : nullptr;
    return {slot.when, world != nullptr ? world->room().name : ""};
}

/// Of what a player would not want to do again.
Hash progress_of(const World& world) {
    Hasher hasher;
    hash_into(hasher, world.values);
    hash_into(hasher, world.state.player);
    hash_into(hasher, world.state.spent);
    hash_into(hasher, world.state.belongings);
    // What happens behind the player all the time would otherwise be saved on every tick.
    for (const Person& person : world.state.people) {
        hash_into(hasher, person.thread.empty() ? person : Person{});
    }
    for (const ElementOverride& change : world.state.changes) {
        hash_into(hasher, change.visible);
        hash_into(hasher, change.z);
    }
    return hasher.result();
}

} // namespace

void Menus::press(const WidgetAction& action) {
    if (action.kind == Kind::screen) {
        selection_.screen = static_cast<Screen>(action.number);
        knows_slots_ = false;
    } else if (action.kind == Kind::ask_to_save) {
        selection_.screen = Screen::confirm_save;
        selection_.slot = action.number;
    } else if (action.kind == Kind::back) {
        go_back();
    } else {
        request_ = action;
    }
}

void Menus::go_back() {
    Screen& screen = selection_.screen;
    if (screen == Screen::menu || screen == Screen::confirm_save) {
        screen = screen == Screen::menu ? Screen::play : Screen::saves;
    } else if (screen != Screen::title) {
        screen = selection_.before_play ? Screen::title : Screen::menu;
    }
}

void Menus::begin_play() {
    selection_ = {};
    autosaved_.reset();
}

void Menus::ask(WindowActions& host, const WidgetAction& action, const Story& story, const std::string& language) {
    if (action.kind == Kind::quit) {
        host.quit();
    } else if (action.kind == Kind::next_language) {
        const std::vector<Language>& all = story.locale.languages;
        host.set_language(
            all[static_cast<std::size_t>(&story.locale.language_like(language) - all.data() + 1) % all.size()].code);
    } else if (action.kind == Kind::text_speed) {
        host.request({WindowRequest::Kind::text_speed, {}, 0.25f * static_cast<float>(action.number), true});
    } else if (action.kind == Kind::music_volume || action.kind == Kind::effects_volume) {
        host.request({action.kind == Kind::music_volume ? WindowRequest::Kind::music : WindowRequest::Kind::effects,
                      {},
                      0.1f * static_cast<float>(action.number),
                      true});
    } else if (action.kind == Kind::save) {
        host.save(action.number);
        press({Kind::screen, "", static_cast<int>(Screen::saves)});
    } else {
        begin_play();
        if (action.kind == Kind::load) {
            host.load(action.number);
        } else {
            host.restart();
        }
    }
}

void Menus::autosave(const World& world, WindowActions& host) {
    if (world.state.finished || (autosaved_ && (!world.waits_for_player() || world.script_has_input()))) {
        return;
    }
    // A timer can change something many times a second.
    constexpr std::int64_t least_gap = std::int64_t{5} * tick_rate;
    const bool has_acted = std::exchange(has_acted_, false);
    if (autosaved_ && !has_acted && !world.story->timers.empty() &&
        std::abs(world.state.ticks - autosaved_at_) < least_gap) {
        return;
    }
    const Hash progress = progress_of(world);
    if (std::exchange(autosaved_, progress).value_or(progress) != progress) {
        autosaved_at_ = world.state.ticks;
        host.save(autosave_slot);
    }
}

void Menus::begin_frame(const World& world, WindowActions& host, const std::string& language) {
    if (!std::exchange(greeted_, true) && world.story->has_title_screen && host.is_fresh()) {
        selection_ = {.screen = Screen::title, .before_play = true};
        had_title_ = true;
    }
    has_acted_ = has_acted_ || !world.waits_for_player();
    if (had_title_ && host.is_live() && selection_.screen == Screen::play) {
        autosave(world, host);
    }
    if (const std::optional<WidgetAction> request = std::exchange(request_, std::nullopt)) {
        ask(host, *request, *world.story, language);
    }
    if (selection_.screen != Screen::play && !std::exchange(knows_slots_, true)) {
        for (int slot = 0; slot < slot_count; ++slot) {
            selection_.cards[static_cast<std::size_t>(slot)] = card_of(host.slot(slot));
        }
    }
}

} // namespace tickyard::adventure
