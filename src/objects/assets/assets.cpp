#include "objects/assets/assets.h"

#include "core/png.h"
#include "core/text.h"
#include "objects/assets/stock_sounds.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

std::string ending_of(std::string_view name) {
    return name.size() > 4 ? lower_case(name.substr(name.size() - 4)) : "";
}

} // namespace

bool Assets::is_asset(std::string_view name) {
    const std::string ending = ending_of(name);
    return ending == ".png" || ending == ".glb" || (has_sound_ending(name) && name.rfind('.') > 0);
}

void Assets::load(Files& files, const std::string& name, const Place& named_at, Diagnostics& diagnostics) {
    if (!tried_.insert(name).second) {
        return;
    }
    const std::string ending = ending_of(name);
    try {
        std::optional<std::string> bytes = files.read(name);
        if (!bytes) {
            diagnostics.warning(named_at,
                                fmt::format("'{}' is missing, so {} stands in for it", name,
                                            ending == ".png" || ending == ".glb" ? "a labelled box" : "a blip"),
                                "paths start from the game's folder");
        } else if (ending == ".png") {
            files.spend(png_memory(*bytes));
            pictures_.emplace(name, std::make_shared<Image>(decode_png(*bytes)));
        } else if (ending == ".glb") {
            models_.emplace(name, read_glb(*bytes, [&](std::uint64_t memory) { files.spend(memory); }));
        } else {
            files.spend(recordings_.try_emplace(name, std::move(*bytes)).first->second.memory());
        }
    } catch (const Error& error) {
        diagnostics.error(named_at, fmt::format("cannot use '{}': {}", name, error.what()), error.hint());
    }
}

const Model* Assets::model(std::string_view name) const {
    const auto found = models_.find(name);
    return found != models_.end() ? &found->second : nullptr;
}

std::shared_ptr<const Image> Assets::picture(std::string_view name) const {
    const auto found = pictures_.find(name);
    return found != pictures_.end() ? found->second : nullptr;
}

std::shared_ptr<const Clip> Assets::clip(std::string_view name) const {
    const auto found = recordings_.find(name);
    return found != recordings_.end() ? found->second.clip() : stock_sound(name);
}

void Assets::decode_sounds() const {
    for (const auto& [name, recording] : recordings_) {
        recording.clip();
    }
}

} // namespace tickyard::objects
