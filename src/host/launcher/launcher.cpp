#include "host/launcher/launcher.h"

#include "core/disk.h"
#include "core/text.h"
#include "core/transformed.h"
#include "host/key_names.h"
#include "host/launcher/recent_games.h"
#include "host/panels.h"
#include "ui/font.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;
using namespace front;

constexpr int columns = 5;
constexpr int example_rows = 2;
constexpr Vec2 picture_size{224, 126};
constexpr Vec2 card_size{picture_size.x, picture_size.y + 32};
constexpr Vec2 pitch = card_size + Vec2{20, 16};
constexpr float left_edge = -(pitch.x * (columns - 1) + card_size.x) / 2;
constexpr float recent_top = -254;
constexpr float examples_top = -46;

constexpr Rect new_button{{left_edge + 176, -337}, {150, 36}};

/// In the corner of a card.
Rect more_button_of(Rect card) {
    constexpr Vec2 size{40, 26};
    return {card.corner + Vec2{card.size.x - size.x - 6, 6}, size};
}

void add_welcome(const ui::Painter& page) {
    page.fill({{left_edge, recent_top}, {-2 * left_edge, card_size.y}}, card_colour, 10);
    write(page, {0, recent_top + 62}, "Press New game to start one of your own", 22);
    write(page, {0, recent_top + 100}, "Or drop a game's file or folder on this window", 16, grey);
}

} // namespace

Launcher::Launcher(const Window& window, const Loader& loader, const fs::path& data_folder, const fs::path& last)
    : window_(window), loader_(loader), data_folder_(data_folder) {
    list_games(last);
}

void Launcher::list_games(const fs::path& chosen) {
    cards_.clear();
    for (const fs::path& file : recent_games(data_folder_)) {
        if (const int column = static_cast<int>(cards_.size()); column < columns) {
            cards_.push_back({file, display_path(file.stem() == "game" ? file.parent_path() : file), 0, column});
        }
    }
    for (int place = 0; const auto& [name, file] : loader_.examples()) {
        cards_.push_back({file, name, 1 + place / columns, place % columns});
        ++place;
    }
    thumbnails_.emplace(transformed(cards_, &Card::file), loader_, data_folder_ / "covers");
    const auto found = std::ranges::find_if(cards_, [&](const Card& card) { return is_same_file(card.file, chosen); });
    chosen_ = found != cards_.end() ? static_cast<std::size_t>(found - cards_.begin()) : 0;
    move(0, 0);
}

void Launcher::loop(const FileOpener& open) {
    // It draws only when something has changed, and so costs nothing while it waits.
    for (bool changed = true; open_; changed = false) {
        SDL_WaitEventTimeout(nullptr, changed ? 0 : (dialog_.is_open() ? 16 : 50));
        for (SDL_Event event; !wanted_ && SDL_PollEvent(&event) != 0; changed = true) {
            handle(event);
        }
        read_pads();
        if (thumbnails_->update(renderer_) || changed || dialog_.is_open()) {
            const bool had_dialog = dialog_.is_open();
            draw(wanted_ ? "Loading…" : "");
            if (had_dialog && !dialog_.is_open()) {
                draw(wanted_ ? "Loading…" : "");
            }
        }
        if (const std::optional<fs::path> file = std::exchange(wanted_, std::nullopt)) {
            errors_ = {};
            try {
                open(*file);
                return;
            } catch (const Error& error) {
                errors_.error(error, {display_path(*file)});
                draw("");
            }
        }
    }
}

std::optional<Rect> Launcher::area_of(const Card& card) const {
    const int row = card.row - 1 - scrolled_;
    if (card.row > 0 && (row < 0 || row >= example_rows)) {
        return std::nullopt;
    }
    return Rect{{left_edge + pitch.x * static_cast<float>(card.column),
                 card.row == 0 ? recent_top : examples_top + pitch.y * static_cast<float>(row)},
                card_size};
}

bool Launcher::point_at(int x, int y) {
    const auto found = std::ranges::find_if(
        cards_, [&](const Card& card) { return area_of(card).value_or(Rect{}).holds(front::point_at(window_, x, y)); });
    chosen_ = found != cards_.end() ? static_cast<std::size_t>(found - cards_.begin()) : chosen_;
    return found != cards_.end();
}

void Launcher::move(int across, int downwards) {
    if (cards_.empty()) {
        return;
    }
    chosen_ = static_cast<std::size_t>(
        std::clamp(static_cast<int>(chosen_) + across, 0, static_cast<int>(cards_.size()) - 1));
    const Card from = cards_[chosen_];
    for (std::size_t index = 0; index < cards_.size(); ++index) {
        if (cards_[index].row == from.row + downwards && cards_[index].column <= from.column) {
            chosen_ = index;
        }
    }
    if (const int row = cards_[chosen_].row; row > 0) {
        scrolled_ = std::clamp(scrolled_, row - example_rows, row - 1);
    }
}

void Launcher::press(SDL_Keycode key) {
    if (errors_.errors() > 0) {
        errors_ = {};
    } else if (key == SDLK_ESCAPE) {
        open_ = false;
    } else if (key == SDLK_F11) {
        window_.toggle_full_screen();
    } else if (key == SDLK_n) {
        dialog_.open_new();
    } else if (key == SDLK_TAB) {
        open_dialog();
    } else if ((key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_SPACE) && !cards_.empty()) {
        wanted_ = cards_[chosen_].file;
    } else {
        move(int{key == SDLK_RIGHT} - int{key == SDLK_LEFT}, int{key == SDLK_DOWN} - int{key == SDLK_UP});
    }
}

void Launcher::read_pads() {
    constexpr std::array<std::pair<Button, SDL_Keycode>, 8> meanings{{{Button::pad_up, SDLK_UP},
                                                                      {Button::pad_down, SDLK_DOWN},
                                                                      {Button::pad_left, SDLK_LEFT},
                                                                      {Button::pad_right, SDLK_RIGHT},
                                                                      {Button::cross, SDLK_RETURN},
                                                                      {Button::start, SDLK_RETURN},
                                                                      {Button::square, SDLK_n},
                                                                      {Button::triangle, SDLK_TAB}}};
    const Buttons held = devices_.pad_buttons();
    const Buttons pressed = held.without(std::exchange(last_pad_, held));
    for (const auto& [button, key] : meanings) {
        if (pressed.has(button) && !dialog_.is_open()) {
            press(key);
        }
    }
}

void Launcher::handle(const SDL_Event& event) {
    devices_.handle(event);
    wanted_ = take_dropped_file(event);
    if (event.type == SDL_QUIT) {
        open_ = false;
    } else if (dialog_.is_open()) {
        dialog_.handle(event);
    } else if (event.type == SDL_KEYDOWN && (event.key.repeat == 0 || event.key.keysym.sym != SDLK_ESCAPE)) {
        // An Esc that is still held from leaving a game must not close the window too.
        press(shortcut_key(event.key.keysym));
    } else if (event.type == SDL_MOUSEMOTION) {
        point_at(event.motion.x, event.motion.y);
    } else if (event.type == SDL_MOUSEWHEEL) {
        move(0, -std::clamp(event.wheel.y, -1, 1));
    } else if (event.type == SDL_MOUSEBUTTONDOWN) {
        click(event.button);
    }
}

void Launcher::click(const SDL_MouseButtonEvent& event) {
    const Vec2 point = front::point_at(window_, event.x, event.y);
    if (errors_.errors() > 0) {
        errors_ = {};
    } else if (new_button.holds(point)) {
        dialog_.open_new();
    } else if (point_at(event.x, event.y)) {
        const bool on_more = more_button_of(area_of(cards_[chosen_]).value_or(Rect{})).holds(point);
        press(event.button != SDL_BUTTON_LEFT || on_more ? SDLK_TAB : SDLK_RETURN);
    }
}

void Launcher::open_dialog() {
    if (!cards_.empty()) {
        dialog_.open_game(cards_[chosen_].file, (*thumbnails_)[chosen_].title, cards_[chosen_].row > 0);
    }
}

void Launcher::show_dialog() {
    const ProjectDialog::Outcome outcome = dialog_.show(window_.points(), window_.size(), devices_.pad_buttons());
    if (outcome.made) {
        remember_game(data_folder_, *outcome.made);
        list_games(*outcome.made);
        dialog_.open_game(*outcome.made, name_of_game(*outcome.made), false);
    } else if (outcome.play) {
        wanted_ = dialog_.game();
        dialog_.close();
    }
}

void Launcher::add_card(const ui::Painter& page, std::size_t index, Rect area) const {
    const Thumbnail& thumbnail = (*thumbnails_)[index];
    if (index == chosen_) {
        page.fill(area.grown(3), ui::accent, 5);
    }
    page.fill(area, card_colour, 2);
    if (thumbnail.picture) {
        page.panel({.at = {{}, area.corner},
                    .size = picture_size,
                    .image = thumbnail.picture,
                    .source_size = {static_cast<float>(thumbnail.picture->width),
                                    static_cast<float>(thumbnail.picture->height)},
                    .smooth = true});
    } else {
        page.fill({area.corner, picture_size}, {0.09f, 0.1f, 0.15f});
        write(page, area.corner + picture_size * 0.5f, thumbnail.broken ? "It has errors" : "…", 16,
              thumbnail.broken ? ui::alarm : grey);
    }
    if (index == chosen_) {
        add_button(page, more_button_of(area), "•••");
    }
    constexpr float margin = 10;
    const Vec2 line = area.corner + Vec2{0, (picture_size.y + area.size.y) / 2};
    page.text(line + Vec2{margin, 0}, thumbnail.title, {15, {}, Align::left},
              area.size.x - 3 * margin - text_width(thumbnail.kind, 12));
    page.text(line + Vec2{area.size.x - margin, 0}, thumbnail.kind, {12, grey, Align::right}, area.size.x);
}

void Launcher::draw(std::string_view status) {
    constexpr float room = 700;
    Overlay overlay;
    const ui::Painter page = blank_page(overlay);
    page.text({left_edge, -320}, "Tickyard", {32, {}, Align::left}, room);
    add_button(page, new_button, "New game (N)");
    page.text({-left_edge, -318}, "Write a level as text and play it at once", {16, grey, Align::right}, room);
    page.text({left_edge, recent_top - 18}, "Your games", {16, grey, Align::left}, room);
    const int rows = cards_.empty() ? 0 : cards_.back().row;
    page.text({left_edge, examples_top - 18},
              rows > example_rows ? fmt::format("Examples: rows {} and {} of {}", scrolled_ + 1, scrolled_ + 2, rows)
                                  : (rows > 0 ? "Examples" : "No examples were found"),
              {16, grey, Align::left}, room);
    if (cards_.empty() || cards_.front().row > 0) {
        add_welcome(page);
    }
    for (std::size_t index = 0; index < cards_.size(); ++index) {
        if (const std::optional<Rect> area = area_of(cards_[index])) {
            add_card(page, index, *area);
        }
    }
    if (!status.empty() || !cards_.empty()) {
        page.text({left_edge, 324},
                  status.empty() ? "tickyard play " + shell_word(cards_[chosen_].name) : std::string(status),
                  {16, ui::accent, Align::left}, 620);
    }
    page.text({-left_edge, 324}, "Enter plays  ·  Esc comes back  ·  Tab or ••• tests and exports",
              {15, grey, Align::right}, 560);
    renderer_.draw(std::array<Scene, 1>{},
                   {std::move(overlay), errors_.errors() > 0
                                            ? error_panel(errors_, "Press any key.", false, window_.overlay_screen())
                                            : Overlay{}},
                   window_.size());
    if (dialog_.is_open()) {
        show_dialog();
    }
    renderer_.present();
    window_.show_frame();
}

} // namespace tickyard
