#pragma once

#include "host/session_saves.h"

namespace tickyard {

/// What is the user's own choice in every game.
struct Settings {
    std::string language;

    static void fields(auto& self, auto&& field) { field("language", self.language); }
};

/// The defaults if there is no such file. Throws an Error if it is damaged.
Settings read_settings(const std::filesystem::path& file);

/// The window, as a game's interface sees it.
class WindowHost final : public WindowActions {
public:
    /// With no language it takes the one that was last chosen, or else the system's.
    WindowHost(Session& session, std::string language);

    const std::string& language() const { return language_; }
    bool has_quit() const { return quit_; }
    std::vector<WindowRequest> take_requests() { return std::exchange(requests_, {}); }

    bool is_live() const override { return !session_.watching() && session_.online() == nullptr; }
    bool is_fresh() const override;
    SaveSlot slot(int number) const override;
    void save(int slot) override { save_game(session_, session_.game_data().slot(slot)); }
    void load(int slot) override;
    void restart() override { session_.restart(); }
    void quit() override { quit_ = true; }
    void set_language(const std::string& code) override;
    void request(const WindowRequest& request) override { requests_.push_back(request); }

private:
    std::filesystem::path settings_file() const { return session_.data_folder() / "user.settings"; }

    Session& session_;
    std::string language_;
    bool quit_ = false;
    std::vector<WindowRequest> requests_;
};

} // namespace tickyard
