#include "objects/map/maps.h"

#include "core/text.h"
#include "formats/editor_file.h"
#include "formats/ldtk.h"
#include "formats/tiled.h"

#include <fmt/core.h>

#include <set>

namespace tickyard::objects {
namespace {

Image without_colour(Image image, Vec3 colour) {
    const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lround(part * 255)); };
    const std::array key{byte(colour.x), byte(colour.y), byte(colour.z)};
    for (auto pixel = image.pixels.begin(); pixel != image.pixels.end(); pixel += 4) {
        if (std::equal(key.begin(), key.end(), pixel)) {
            std::fill_n(pixel, 4, 0);
        }
    }
    return image;
}

class PictureLoader {
public:
    PictureLoader(Files& files, Place place, AssetCache& assets, Diagnostics& diagnostics)
        : files_(files), place_(std::move(place)), assets_(assets), diagnostics_(diagnostics) {}

    /// Null if it is missing, or is nothing that can be read.
    std::shared_ptr<const Image> load(const tilemap::Picture& picture) {
        const std::string& path = picture.path;
        if (!is_within_game(path) || !has_picture_ending(path)) {
            if (!path.empty() && refused_.insert(path).second) {
                diagnostics_.warning(place_, fmt::format("cannot use '{}', so plain colours stand in for it", path),
                                     is_within_game(path) ? "it must be a PNG, a JPEG or an Aseprite file"
                                                          : "it must be inside the game's folder");
            }
            return nullptr;
        }
        if (!assets_.knows(path)) {
            assets_.load_picture(files_, path, place_, {"a plain colour", "a map's paths start from its own folder"},
                                 diagnostics_);
        }
        std::shared_ptr<const Image> image = assets_.picture(path);
        if (!image || !picture.transparent) {
            return image;
        }
        files_.spend(image->pixels.size());
        return std::make_shared<Image>(without_colour(*image, *picture.transparent));
    }

private:
    Files& files_;
    Place place_;
    AssetCache& assets_;
    Diagnostics& diagnostics_;
    std::set<std::string> refused_;
};

} // namespace

bool has_map_ending(std::string_view name) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(map_endings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

void Maps::load(Files& files, const std::string& name, const Place& named_at, Catalogue& catalogue, AssetCache& assets,
                Diagnostics& diagnostics) {
    if (maps_.contains(name)) {
        return;
    }
    try {
        tilemap::Project project = lower_case(name).ends_with(".ldtk") ? tilemap::read_ldtk(files, name)
                                                                       : tilemap::read_tiled(files, name, diagnostics);
        Map& map = maps_[name];
        map.project = std::move(project);
        PictureLoader pictures(files, {files.display_name(name)}, assets, diagnostics);
        for (const tilemap::Level& source : map.project.levels) {
            MapLevel& level = map.levels.try_emplace(&source, source).first->second;
            for (const tilemap::Picture& picture : source.pictures) {
                level.pictures.push_back(pictures.load(picture));
            }
            add_entities(level, name, catalogue);
        }
    } catch (const Error& error) {
        diagnostics.error(error, named_at);
    }
}

const tilemap::Project& Maps::project(std::string_view file) const {
    const auto found = maps_.find(file);
    if (found == maps_.end()) {
        throw Error(fmt::format("the map '{}' was not loaded", file),
                    "write its whole name in a script, ending in .ldtk, .tmx or .tmj");
    }
    return found->second.project;
}

const MapLevel& Maps::level(std::string_view file, std::string_view name) const {
    const tilemap::Level& source = project(file).level(name);
    return maps_.find(file)->second.levels.at(&source);
}

const MapLevel* Maps::find(const MapState& state) const {
    try {
        return state.file.empty() ? state.made.level() : &level(state.file, state.level);
    } catch (const Error&) {
        return nullptr;
    }
}

Value::List Maps::describe() const {
    Value::List all;
    for (const auto& [name, map] : maps_) {
        std::ranges::move(describe_levels(map.project), std::back_inserter(all));
    }
    return all;
}

} // namespace tickyard::objects
