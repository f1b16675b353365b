// What libFuzzer drives, and what the ordinary tests run once on its seeds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tickyard::fuzz {

/// An input is one byte that picks a game or a file, and then a payload of this form.
enum class Form : std::uint8_t { text, json, value, bytes };

struct Target {
    std::string_view name;
    Form form;
    /// From the project's own files. Those that are made by playing take so many ticks of each play at most.
    std::vector<std::string> (*seeds)(int ticks);
    /// Returns whether the reader took it. Anything that it throws is a fault.
    bool (*run)(std::size_t choice, std::string_view payload);

    bool run_input(std::string_view input) const {
        return !input.empty() && run(static_cast<std::uint8_t>(input.front()), input.substr(1));
    }
};

inline std::string input_of(std::size_t choice, std::string_view payload) {
    return static_cast<char>(choice) + std::string(payload);
}

extern const Target layout_target;
extern const Target lua_target;
extern const Target yaml_target;
extern const Target ldtk_target;
extern const Target tiled_target;
extern const Target sprite_target;
extern const Target model_target;
extern const Target map_target;
extern const Target script_target;
extern const Target bridge_target;
extern const Target save_target;
extern const Target heap_target;
extern const Target replay_target;
extern const Target grid_target;
extern const Target pack_target;
extern const Target report_target;
extern const Target review_target;
extern const Target parcel_target;
extern const Target packets_target;
extern const Target picture_target;
extern const Target sound_target;
extern const Target font_target;
extern const Target zip_target;

inline std::vector<Target> targets() {
    return {layout_target,  script_target,  yaml_target,   ldtk_target,   save_target,   replay_target,
            grid_target,    packets_target, bridge_target, lua_target,    pack_target,   heap_target,
            picture_target, sound_target,   font_target,   tiled_target,  sprite_target, model_target,
            map_target,     report_target,  review_target, parcel_target, zip_target};
}

} // namespace tickyard::fuzz
