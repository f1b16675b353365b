#pragma once

#include "sim/content.h"

#include <filesystem>
#include <map>

namespace tickyard {

/// Finds games by path or by name, and loads each as its kind.
class Library {
public:
    /// An empty folder means the examples that came with the program.
    explicit Library(const std::filesystem::path& examples);

    /// Each one's main file, by name.
    std::map<std::string, std::filesystem::path> examples() const;

    /// The main file of a game given as a file, a folder or an example's name. Paths start from `base`. Throws an Error
    /// that lists the examples.
    std::filesystem::path find(const std::string& game, const std::filesystem::path& base = {}) const;

    /// Null if it reported an error.
    static std::shared_ptr<const Content> load(const std::filesystem::path& file, Diagnostics& diagnostics);

private:
    std::filesystem::path examples_;
};

} // namespace tickyard
