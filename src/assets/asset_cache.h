#pragma once

#include "assets/model_surfaces.h"
#include "assets/recording.h"
#include "core/diagnostics.h"
#include "core/files.h"
#include "formats/aseprite.h"
#include "formats/font.h"
#include "formats/gltf.h"
#include "formats/picture.h"

#include <map>
#include <mutex>
#include <variant>

namespace tickyard {

inline constexpr std::array<std::string_view, 3> font_endings{".ttf", ".otf", ".fnt"};
inline constexpr std::array<std::string_view, 2> shader_endings{".glsl", ".frag"};

/// A game's pictures, models, sounds, fonts and texts, by name. It is filled while the game loads, and after that any
/// thread may ask.
///
/// An asset is either resident or streamed. A tick reads no file, so whatever a tick may depend on is resident: it is
/// read at once, and kept. A streamed one is read when it is first seen or heard, and let go when the scene changes.
class AssetCache {
public:
    /// Of every kind of file that it can load.
    static const std::vector<std::string_view>& endings();

    /// By its ending.
    static bool is_asset(std::string_view name);

    /// Makes it resident. A missing file is a warning and a broken one is an error, both at `named_at`.
    void load(Files& files, const std::string& name, const Place& named_at, Diagnostics& diagnostics);

    /// What a game's messages about a file say.
    struct Advice {
        /// What is shown or played if it is missing, such as "a grid".
        std::string stand_in;
        std::string if_missing;
        /// For an error that has no hint of its own.
        std::string if_unusable;
    };

    /// As `load`, for a picture under any name. Each call reads the file, so each has its own messages, and counts
    /// towards the fingerprint and the limit on memory.
    void load_picture(Files& files, const std::string& name, const Place& named_at, const Advice& advice,
                      Diagnostics& diagnostics) {
        read(files, name, true, named_at, advice, diagnostics);
    }

    /// Makes a text file of any name resident, as UTF-8 with LF. Throws an Error if it is missing, or is not text.
    void load_text(Files& files, const std::string& name);

    void stream(const std::string& name, LazyFile file, Place named_at);

    /// Whether it has been asked for, even if it turned out to be missing.
    bool knows(std::string_view name) const { return entries_.contains(name); }

    /// Null unless it is streamed.
    const LazyFile* streamed_file(std::string_view name) const;

    /// Each is null if there is none, or it is damaged. A stock sound is found by its name.
    std::shared_ptr<const Model> model(std::string_view name) const;
    /// The shape of a model, or of a built-in mesh. It lasts as long as the cache does.
    const UnitMesh* collider(std::string_view name) const;
    /// Of an Aseprite file, `picture` gives the first frame and `sheet` gives them all.
    std::shared_ptr<const Image> picture(std::string_view name) const;
    std::shared_ptr<const SpriteSheet> sheet(std::string_view name) const { return find<SpriteSheet>(name); }
    std::shared_ptr<const Font> font(std::string_view name) const { return find<Font>(name); }
    std::shared_ptr<const std::string> text(std::string_view name) const { return find<std::string>(name); }
    std::shared_ptr<const Clip> clip(std::string_view name) const;

    /// Decodes the resident sounds, which saves the first use of each from waiting.
    void decode_sounds() const;

    /// If it is another scene than last time, lets go of the streamed assets that nobody else holds.
    void enter_scene(std::string_view scene) const;

    /// Reads the streamed ones, one at a time, and reports those that are damaged.
    void check_streamed(Diagnostics& diagnostics) const;

    std::size_t pictures_in_memory() const;

private:
    /// One that is missing or damaged is empty.
    using Asset = std::variant<std::monostate, Image, SpriteSheet, ModelAsset, Recording, Font, std::string>;

    struct Entry {
        std::shared_ptr<const Asset> resident;
        std::optional<LazyFile> file;
        Place named_at;
        mutable std::weak_ptr<const Asset> streamed;
    };

    void read(Files& files, const std::string& name, bool as_picture, const Place& named_at, const Advice& advice,
              Diagnostics& diagnostics);

    /// Throws an Error that says what is wrong.
    static std::shared_ptr<const Asset> decode(std::string_view name, std::string bytes, const ModelSources& sources,
                                               bool as_picture = false);
    static std::shared_ptr<const Asset> decode_streamed(std::string_view name, const LazyFile& file);
    std::shared_ptr<const Asset> fetch(std::string_view name) const;

    template <class T>
    std::shared_ptr<const T> find(std::string_view name) const {
        std::shared_ptr<const Asset> asset = fetch(name);
        const T* found = std::get_if<T>(asset.get());
        return found != nullptr ? std::shared_ptr<const T>(std::move(asset), found) : nullptr;
    }

    std::map<std::string, Entry, std::less<>> entries_;
    SharedPictures model_pictures_;

    /// It guards these two, and each entry's `streamed`.
    mutable std::mutex mutex_;
    mutable std::string scene_;
    mutable std::vector<std::shared_ptr<const Asset>> in_scene_;
};

} // namespace tickyard
