#pragma once

#include <filesystem>
#include <string_view>

namespace tickyard::bench {

/// A folder that is removed with its owner.
class OpenDocuments {
public:
    OpenDocuments();
    ~OpenDocuments();
    OpenDocuments(const OpenDocuments&) = delete;
    OpenDocuments& operator=(const OpenDocuments&) = delete;

    const std::filesystem::path& folder() const { return folder_; }

private:
    std::filesystem::path folder_;
};

void print_window_heading();

/// Plays the game in a folder, in a window and a process of its own, and prints what each part cost. It adds to the
/// game's main file.
void print_window_row(std::string_view name, const std::filesystem::path& folder);

} // namespace tickyard::bench
