#pragma once

#include "host/devices.h"
#include "host/front_page.h"
#include "host/launcher/project_dialog.h"
#include "host/launcher/thumbnails.h"

namespace tickyard {

/// The recent games and the examples, as pictures to choose from.
class Launcher {
public:
    /// It starts with the game `last` chosen, if that is among them.
    Launcher(const Window& window, const Loader& loader, const std::filesystem::path& data_folder,
             const std::filesystem::path& last);

    /// Until the player leaves, or `open` has taken a game or a dropped file.
    void loop(const FileOpener& open);

private:
    struct Card {
        std::filesystem::path file;
        /// What `tickyard play` would take.
        std::string name;
        /// The recent games are row 0.
        int row = 0;
        int column = 0;
    };

    /// Lists the games afresh, and chooses this one if it is among them.
    void list_games(const std::filesystem::path& chosen);

    /// Nothing if it is scrolled out of sight.
    std::optional<Rect> area_of(const Card& card) const;
    /// Returns whether there is a card there.
    bool point_at(int x, int y);
    void move(int across, int downwards);
    void handle(const SDL_Event& event);
    void press(SDL_Keycode key);
    void click(const SDL_MouseButtonEvent& event);
    void read_pads();
    void open_dialog();
    void show_dialog();
    void add_card(const ui::Painter& page, std::size_t index, Rect area) const;
    void draw(std::string_view status);

    const Window& window_;
    const Loader& loader_;
    std::filesystem::path data_folder_;
    Renderer renderer_{Quality::for_play()};
    Devices devices_{1};
    std::vector<Card> cards_;
    std::optional<Thumbnails> thumbnails_;
    ProjectDialog dialog_;
    std::size_t chosen_ = 0;
    /// How many rows of examples are above those in sight.
    int scrolled_ = 0;
    Buttons last_pad_;
    std::optional<std::filesystem::path> wanted_;
    Diagnostics errors_;
    bool open_ = true;
};

} // namespace tickyard
