#pragma once

#include "core/diagnostics.h"
#include "core/files.h"
#include "objects/assets/model.h"
#include "objects/assets/recording.h"

#include <set>

namespace tickyard::objects {

/// A game's pictures, models and sounds, by the names that its scripts call them. All are read while the game loads,
/// since a tick reads no file.
class Assets {
public:
    /// By its ending.
    static bool is_asset(std::string_view name);

    /// A missing file is a warning and a broken one is an error, both at `named_at`.
    void load(Files& files, const std::string& name, const Place& named_at, Diagnostics& diagnostics);

    /// Whether loading was tried, even if it failed.
    bool knows(std::string_view name) const { return tried_.contains(name); }

    /// Null if it is missing. Stock sounds are found too.
    const Model* model(std::string_view name) const;
    std::shared_ptr<const Image> picture(std::string_view name) const;
    std::shared_ptr<const Clip> clip(std::string_view name) const;

    /// Saves the first use of each sound from waiting.
    void decode_sounds() const;

private:
    std::set<std::string, std::less<>> tried_;
    std::map<std::string, Model, std::less<>> models_;
    std::map<std::string, std::shared_ptr<const Image>, std::less<>> pictures_;
    std::map<std::string, Recording, std::less<>> recordings_;
};

} // namespace tickyard::objects
