#include "assets/asset_cache.h"

#include "assets/shapes.h"
#include "assets/stock_sounds.h"
#include "core/source_text.h"
#include "core/text.h"

#include <fmt/core.h>

#include <span>

namespace tickyard {
namespace {

bool has_ending(std::string_view name, std::string_view ending) {
    return name.size() > ending.size() && lower_case(name.substr(name.size() - ending.size())) == ending;
}

bool has_ending(std::string_view name, std::span<const std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return has_ending(name, ending); });
}

void report(Diagnostics& diagnostics, const Place& named_at, std::string_view name, const Error& error,
            const std::string& usual_hint = {}) {
    diagnostics.error(named_at, fmt::format("cannot use '{}': {}", name, error.what()),
                      error.hint().empty() ? usual_hint : error.hint());
}

} // namespace

const std::vector<std::string_view>& AssetCache::endings() {
    static const std::vector<std::string_view> all = [] {
        std::vector<std::string_view> list;
        for (const auto kind : std::initializer_list<std::span<const std::string_view>>{
                 model_endings, picture_endings, sound_endings, font_endings, shader_endings}) {
            list.insert(list.end(), kind.begin(), kind.end());
        }
        return list;
    }();
    return all;
}

bool AssetCache::is_asset(std::string_view name) {
    return has_ending(name, endings());
}

std::shared_ptr<const AssetCache::Asset> AssetCache::decode(std::string_view name, std::string bytes,
                                                            const ModelSources& sources, bool as_picture) {
    const auto& [read_side_file, spend, pictures] = sources;
    if (as_picture || has_ending(name, picture_endings)) {
        if (is_aseprite(bytes)) {
            return std::make_shared<Asset>(read_aseprite(bytes, spend));
        }
        spend(picture_memory(picture_size(bytes)));
        return std::make_shared<Asset>(decode_picture(bytes));
    }
    if (has_ending(name, model_endings)) {
        return std::make_shared<Asset>(std::in_place_type<ModelAsset>, read_gltf(bytes, sources));
    }
    if (has_ending(name, font_endings)) {
        return std::make_shared<Asset>(read_font(name, std::move(bytes), read_side_file));
    }
    if (has_ending(name, shader_endings)) {
        return std::make_shared<Asset>(std::move(bytes));
    }
    auto sound = std::make_shared<Asset>(std::in_place_type<Recording>, std::move(bytes));
    spend(std::get<Recording>(*sound).memory());
    return sound;
}

std::shared_ptr<const AssetCache::Asset> AssetCache::decode_streamed(std::string_view name, const LazyFile& file) {
    SharedPictures none;
    return decode(name, file.read(), {{}, [](std::uint64_t /*bytes*/) {}, none});
}

void AssetCache::load(Files& files, const std::string& name, const Place& named_at, Diagnostics& diagnostics) {
    if (!knows(name)) {
        read(files, name, false, named_at,
             {has_sound_ending(name)             ? "a blip"
              : has_ending(name, font_endings)   ? "the built-in font"
              : has_ending(name, shader_endings) ? "plain drawing"
                                                 : "a labelled box",
              "paths start from the game's folder"},
             diagnostics);
    }
}

void AssetCache::read(Files& files, const std::string& name, bool as_picture, const Place& named_at,
                      const Advice& advice, Diagnostics& diagnostics) {
    std::shared_ptr<const Asset>& asset = entries_[name].resident;
    try {
        if (std::optional<std::string> bytes = files.read(name)) {
            const auto read_side_file = [&](std::string_view path) {
                return files.need((typed_path(name).parent_path() / typed_path(path)).generic_string());
            };
            const auto spend = [&](std::uint64_t size) { files.spend(size); };
            asset = decode(name, std::move(*bytes), {read_side_file, spend, model_pictures_}, as_picture);
            const auto* sheet = std::get_if<SpriteSheet>(asset.get());
            const auto* model = std::get_if<ModelAsset>(asset.get());
            for (const std::string& warning : sheet != nullptr   ? sheet->warnings
                                              : model != nullptr ? model->model.warnings
                                                                 : std::span<const std::string>()) {
                diagnostics.warning(named_at, fmt::format("in '{}', {}", name, printable(warning)));
            }
            return;
        }
        diagnostics.warning(named_at, fmt::format("'{}' is missing, so {} stands in for it", name, advice.stand_in),
                            advice.if_missing);
    } catch (const Error& error) {
        report(diagnostics, named_at, name, error, advice.if_unusable);
    }
}

void AssetCache::load_text(Files& files, const std::string& name) {
    if (text(name)) {
        return;
    }
    if (is_asset(name) && !has_ending(name, shader_endings)) {
        throw Error(fmt::format("'{}' is not a text file", name));
    }
    const std::string content = decode_source_text(files.display_name(name), files.need(name));
    // Line ends do not count towards the fingerprint, so they must not reach a script.
    std::string lines;
    for (std::string_view rest = content; !rest.empty();) {
        const std::string_view before = rest;
        if (!take_character(rest)) {
            throw encoding_error({files.display_name(name), static_cast<int>(std::ranges::count(lines, '\n')) + 1});
        }
        if (!before.starts_with("\r\n")) {
            lines += before.substr(0, before.size() - rest.size());
        }
    }
    entries_[name].resident = std::make_shared<Asset>(std::move(lines));
}

void AssetCache::stream(const std::string& name, LazyFile file, Place named_at) {
    entries_.try_emplace(name, Entry{.file = std::move(file), .named_at = std::move(named_at)});
}

const LazyFile* AssetCache::streamed_file(std::string_view name) const {
    const auto found = entries_.find(name);
    return found != entries_.end() && found->second.file ? &*found->second.file : nullptr;
}

std::shared_ptr<const AssetCache::Asset> AssetCache::fetch(std::string_view name) const {
    const auto found = entries_.find(name);
    if (found == entries_.end()) {
        return nullptr;
    }
    const Entry& entry = found->second;
    if (!entry.file) {
        return entry.resident;
    }
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Asset> asset = entry.streamed.lock();
    try {
        asset = asset ? asset : decode_streamed(name, *entry.file);
    } catch (const Error&) {
        // A placeholder stands in, and `check` says why.
        asset = std::make_shared<Asset>();
    }
    entry.streamed = asset;
    if (std::ranges::count(in_scene_, asset) == 0) {
        in_scene_.push_back(asset);
    }
    return asset;
}

std::shared_ptr<const Image> AssetCache::picture(std::string_view name) const {
    std::shared_ptr<const Asset> asset = fetch(name);
    const auto* sheet = std::get_if<SpriteSheet>(asset.get());
    const Image* image = sheet != nullptr ? sheet->first.get() : std::get_if<Image>(asset.get());
    return image != nullptr ? std::shared_ptr<const Image>(std::move(asset), image) : nullptr;
}

std::shared_ptr<const Model> AssetCache::model(std::string_view name) const {
    const std::shared_ptr<const ModelAsset> asset = find<ModelAsset>(name);
    return asset ? std::shared_ptr<const Model>(asset, &asset->model) : nullptr;
}

const UnitMesh* AssetCache::collider(std::string_view name) const {
    const std::shared_ptr<const ModelAsset> asset = find<ModelAsset>(name);
    return asset ? &asset->collider() : shape_collider(name);
}

std::shared_ptr<const Clip> AssetCache::clip(std::string_view name) const {
    // The clip holds on to its recording, which is what music is streamed from.
    const std::shared_ptr<const Recording> recording = find<Recording>(name);
    return recording ? std::shared_ptr<const Clip>(recording, recording->clip().get()) : stock_sound(name);
}

void AssetCache::decode_sounds() const {
    for (const auto& [name, entry] : entries_) {
        if (const auto* recording = std::get_if<Recording>(entry.resident.get())) {
            recording->clip();
        }
    }
}

void AssetCache::enter_scene(std::string_view scene) const {
    const std::scoped_lock lock(mutex_);
    if (scene_ != scene) {
        scene_ = scene;
        in_scene_.clear();
    }
}

void AssetCache::check_streamed(Diagnostics& diagnostics) const {
    for (const auto& [name, entry] : entries_) {
        try {
            if (entry.file) {
                decode_streamed(name, *entry.file);
            }
        } catch (const Error& error) {
            report(diagnostics, entry.named_at, name, error);
        }
    }
}

std::size_t AssetCache::pictures_in_memory() const {
    const std::scoped_lock lock(mutex_);
    return static_cast<std::size_t>(std::ranges::count_if(entries_, [](const auto& each) {
        return has_ending(each.first, picture_endings) && (each.second.resident || !each.second.streamed.expired());
    }));
}

} // namespace tickyard
