#pragma once

#include "host/launcher/child_process.h"
#include "host/menu/gui.h"

namespace tickyard {

/// What the launcher has in place of a terminal. It starts a project, or opens a game's folder, runs its tests and
/// exports it. Each is done by the command that a terminal would run, whose own words are shown.
class ProjectDialog {
public:
    /// What the launcher should do about a frame.
    struct Outcome {
        /// The main file of a project that has just been made.
        std::optional<std::filesystem::path> made;
        bool play = false;
    };

    bool is_open() const { return open_; }

    /// The main file of the game that it is open for.
    const std::filesystem::path& game() const { return file_; }

    void open_new();
    void open_game(const std::filesystem::path& file, std::string title, bool is_example);
    void close();

    void handle(const SDL_Event& event);

    /// Runs it for a frame, and draws it into the bound framebuffer.
    Outcome show(Size points, Size pixels, Buttons pad);

private:
    void open(const std::filesystem::path& file);
    void run(const std::vector<std::string>& arguments, const std::filesystem::path& folder);
    void show_new(Outcome& outcome);
    void show_game(Outcome& outcome);
    void show_output();
    bool is_busy() const { return command_ && !command_->status(); }

    Gui gui_;
    bool open_ = false;
    bool wants_focus_ = false;
    /// Empty while a project is being started.
    std::filesystem::path file_;
    std::string title_;
    /// Where its commands write: its own folder, unless it is an example.
    std::filesystem::path work_folder_;
    std::size_t kind_ = 0;
    std::string new_folder_;
    bool release_ = false;
    std::optional<ChildProcess> command_;
    /// The command as it would be typed, or why it could not be run.
    std::string heading_;
};

} // namespace tickyard
