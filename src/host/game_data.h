#pragma once

#include "sim/loader.h"

namespace tickyard {

/// What the names of a game's files in the data folder start with. It comes from the game's id, and so goes wherever
/// the game goes. With no id it comes from the game's path, since two games may have one name.
std::string data_key(const LoadedGame& game);

/// Where one game's saves and controls are kept, in the user's data folder.
class GameData {
public:
    /// The first time that a game is seen under its key, it takes over what it had under an earlier one: before it was
    /// given an id, or before it was moved.
    GameData(std::filesystem::path data_folder, const LoadedGame& game);

    std::filesystem::path quick_save(bool fly) const { return file("saves", fly ? "-fly.save" : ".save"); }
    std::filesystem::path slot(int number) const { return file("saves", "-slot-" + std::to_string(number) + ".save"); }
    std::filesystem::path persistent_data() const { return file("saved", ".saved"); }
    std::filesystem::path controls() const { return file("controls", ".controls"); }
    std::filesystem::path preferences() const { return file("controls", ".preferences"); }
    std::filesystem::path consent() const { return file("controls", ".consent"); }

private:
    std::filesystem::path file(const char* folder, const std::string& ending) const {
        return data_folder_ / folder / (key_ + ending);
    }

    std::filesystem::path data_folder_;
    std::string key_;
};

} // namespace tickyard
