// The pictures and sounds that a story's files name.
#include "adventure/story/story_file.h"
#include "assets/recording.h"
#include "assets/stock_sounds.h"
#include "core/suggest.h"
#include "core/text.h"
#include "objects/model/yaml_colour.h"
#include "sim/probe.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

#include <numeric>

namespace tickyard::adventure {
namespace {

constexpr int most_frames = 1000;
constexpr float frames_a_second = 12;

/// Only a JPEG has to be read for it.
Vec2 size_of_picture(const LazyFile& file) {
    return picture_size(is_jpeg(file.head) ? file.read() : file.head);
}

std::string path_in(std::string_view folder, std::string_view name) {
    const std::string path = typed_path(name).generic_string();
    return path.starts_with(folder) ? path : std::string(folder) + path;
}

std::vector<int> cells_from(int first, int count) {
    std::vector<int> cells(static_cast<std::size_t>(count));
    std::iota(cells.begin(), cells.end(), first);
    return cells;
}

const SpriteSheet::Tag* tag_named(const SpriteSheet* sheet, std::string_view name) {
    return sheet != nullptr ? sheet->tag_like(name) : nullptr;
}

/// Reads the keys that cut a picture into cells and choose among those.
class FrameReader {
public:
    /// `sheet` is null unless the picture is an Aseprite file.
    FrameReader(const YamlFile& yaml, YamlReader& keys, const SpriteSheet* sheet)
        : yaml_(yaml), sheet_(sheet), grid_(keys.take("grid")), row_(keys.take("row")), tag_(keys.take("tag")),
          frames_(keys.take("frames")) {
        const YamlNode* length = keys.take("length");
        frames_ = length != nullptr ? length : frames_;
    }

    void read(Skin& skin, const Skin& base, std::string_view usual_tag) const {
        cut(skin, base);
        choose(skin, base, usual_tag);
        skin.duration = skin.frames.size() == base.frames.size()
                            ? base.duration
                            : static_cast<float>(skin.frames.size()) / frames_a_second;
        if (sheet_ != nullptr) {
            take_timing(skin);
        }
    }

private:
    bool lists_frames() const { return frames_ != nullptr && frames_->kind == YamlNode::Kind::list; }

    void cut(Skin& skin, const Skin& base) const {
        skin.is_sheet = sheet_ != nullptr || grid_ != nullptr || base.is_sheet;
        skin.columns = base.columns;
        skin.rows = base.rows;
        if (sheet_ != nullptr) {
            skin.columns = sheet_->all->width / sheet_->first->width;
            skin.rows = sheet_->all->height / sheet_->first->height;
        } else if (grid_ != nullptr) {
            const std::vector<float> sides = yaml_.numbers(*grid_, "columns, rows", 1, most_frames);
            skin.columns = sides.empty() ? 1 : static_cast<int>(sides[0]);
            skin.rows = sides.empty() ? 1 : static_cast<int>(sides[1]);
        } else if (!skin.is_sheet && frames_ != nullptr && !lists_frames()) {
            skin.columns = yaml_.whole(*frames_, 1, most_frames).value_or(1);
        }
        if (sheet_ != nullptr && (grid_ != nullptr || row_ != nullptr)) {
            yaml_.error(grid_ != nullptr ? *grid_ : *row_, "an Aseprite file has no grid or rows, only frames",
                        "choose among them with 'tag' or 'frames'");
        } else if (!skin.is_sheet && (row_ != nullptr || lists_frames())) {
            yaml_.error(row_ != nullptr ? *row_ : *frames_, "this needs a grid to choose from",
                        "add grid: [COLUMNS, ROWS]");
        }
    }

    void choose(Skin& skin, const Skin& base, std::string_view usual_tag) const {
        const int cells = sheet_ != nullptr ? static_cast<int>(sheet_->milliseconds.size()) : skin.columns * skin.rows;
        // Unless it chooses anew, it narrows down what the skin that it is read over has chosen.
        const bool narrows = base.is_sheet && grid_ == nullptr && (sheet_ == nullptr || skin.picture == base.picture) &&
                             std::ranges::max(base.frames) < cells;
        skin.frames = narrows ? base.frames : cells_from(0, cells);
        if (const SpriteSheet::Tag* tag = tag_named(sheet_, tag_ != nullptr ? tag_->text : usual_tag)) {
            skin.frames = tag->frames;
        } else if (tag_ != nullptr && !skin.picture.empty()) {
            yaml_.error(*tag_, fmt::format("'{}' has no tag '{}'", skin.picture, tag_->text),
                        sheet_ != nullptr ? suggest(tag_->text, names_in(sheet_->tags, &SpriteSheet::Tag::name))
                                          : "only an Aseprite file has tags");
        } else if (row_ != nullptr && sheet_ == nullptr) {
            skin.frames = cells_from((yaml_.whole(*row_, 1, skin.rows).value_or(1) - 1) * skin.columns, skin.columns);
        }
        const int count = static_cast<int>(skin.frames.size());
        if (lists_frames() && !frames_->items.empty()) {
            std::vector<int> chosen;
            for (YamlNode item : frames_->items) {
                item.key = "a frame";
                chosen.push_back(skin.frames[static_cast<std::size_t>(yaml_.whole(item, 1, count).value_or(1) - 1)]);
            }
            skin.frames = std::move(chosen);
        } else if (frames_ != nullptr && skin.is_sheet) {
            skin.frames.resize(static_cast<std::size_t>(yaml_.whole(*frames_, 1, count).value_or(1)));
        }
    }

    void take_timing(Skin& skin) const {
        float milliseconds = 0;
        for (const int frame : skin.frames) {
            milliseconds += static_cast<float>(std::max(sheet_->milliseconds[static_cast<std::size_t>(frame)], 1));
            skin.ends.push_back(milliseconds);
        }
        std::ranges::for_each(skin.ends, [&](float& end) { end /= milliseconds; });
        skin.duration = milliseconds / 1000;
    }

    const YamlFile& yaml_;
    const SpriteSheet* sheet_;
    const YamlNode* grid_;
    const YamlNode* row_;
    const YamlNode* tag_;
    const YamlNode* frames_;
};

} // namespace

std::string StoryFile::picture_path(std::string_view name) {
    return path_in("images/", name) + (has_picture_ending(name) ? "" : ".png");
}

bool StoryFile::enlist(const std::string& path, const YamlNode& node) const {
    if (story.assets.streamed_file(path) != nullptr || draft.missing.contains(path)) {
        return !draft.missing.contains(path);
    }
    try {
        if (std::optional<LazyFile> found = draft.files.read_lazily(path)) {
            if (path.starts_with("images/")) {
                size_of_picture(*found);
            }
            story.assets.stream(path, std::move(*found), yaml.source().place(node.line));
            return true;
        }
    } catch (const Error& error) {
        yaml.error(node, fmt::format("cannot use '{}': {}", path, error.what()), error.hint());
    }
    draft.missing.insert(path);
    return false;
}

std::string StoryFile::file_of_picture(const std::string& name) const {
    const auto ending = std::ranges::find_if(
        picture_endings, [&](std::string_view each) { return draft.images.contains(name + std::string(each)); });
    return ending != picture_endings.end() ? name + std::string(*ending) : "";
}

bool StoryFile::has_picture(const std::string& name) const {
    return !file_of_picture(name).empty();
}

bool StoryFile::has_tag(const Skin& sheet, std::string_view tag) const {
    return sheet.is_sheet && tag_named(story.assets.sheet(sheet.picture).get(), tag) != nullptr;
}

Skin StoryFile::picture(const YamlNode* node, const YamlNode& owner, const std::string& usual) const {
    Skin skin{.named = node != nullptr};
    const std::string written = word(node);
    const std::string found = file_of_picture(node != nullptr ? written : usual);
    if (found.empty() && written.empty()) {
        return skin;
    }
    const YamlNode& named_at = node != nullptr ? *node : owner;
    const std::string path = picture_path(found.empty() ? written : found);
    // A tick depends on how long its frames last, so it is not streamed.
    if (const std::string lower = lower_case(path); lower.ends_with(".aseprite") || lower.ends_with(".ase")) {
        story.assets.load(draft.files, path, yaml.place(named_at), draft.diagnostics);
        if (const std::shared_ptr<const Image> first = story.assets.picture(path)) {
            skin.picture = path;
            skin.size = {static_cast<float>(first->width), static_cast<float>(first->height)};
        }
        return skin;
    }
    const bool reported = draft.missing.contains(path);
    const int errors = draft.diagnostics.errors();
    if (enlist(path, named_at)) {
        skin.picture = path;
        skin.size = size_of_picture(*story.assets.streamed_file(path));
        const bool fitted = picture_memory_ <= Files::most_memory;
        picture_memory_ += pictures_.insert(path).second ? picture_memory(*skin.size) : 0;
        if (fitted && picture_memory_ > Files::most_memory) {
            yaml.error(
                named_at,
                fmt::format("this file's pictures would take more than {} MB of memory", Files::most_memory >> 20),
                "use fewer or smaller ones");
        }
    } else if (!reported && errors == draft.diagnostics.errors()) {
        draft.diagnostics.warning(yaml.place(named_at),
                                  fmt::format("'{}' is missing, so a placeholder stands in for it", path));
    }
    return skin;
}

Skin StoryFile::skin(const YamlNode* name, YamlReader& keys, const YamlNode& owner, const std::string& usual,
                     const Skin& base, std::string_view tag) const {
    Skin skin = picture(name, owner, usual);
    const bool borrows = base.is_sheet && !skin.named && skin.picture.empty();
    if (borrows) {
        skin = {base.picture, base.named};
    }
    const std::shared_ptr<const SpriteSheet> sheet =
        story.assets.streamed_file(skin.picture) == nullptr ? story.assets.sheet(skin.picture) : nullptr;
    // An Aseprite file's cells are its own affair, and say nothing of another picture's.
    const bool starts_afresh = !borrows && !base.ends.empty();
    FrameReader(yaml, keys, sheet.get()).read(skin, starts_afresh ? Skin{} : base, tag);
    keys.number("duration", skin.duration, 0.01f, 3600);
    if (skin.size && !sheet) {
        const Vec2 whole = *skin.size;
        const Vec2 cell{whole.x / static_cast<float>(skin.columns), whole.y / static_cast<float>(skin.rows)};
        const YamlNode* grid = keys.take("grid");
        if (grid != nullptr && cell != Vec2{std::floor(cell.x), std::floor(cell.y)}) {
            draft.diagnostics.warning(yaml.place(*grid),
                                      fmt::format("'{}' is {} x {}, which does not divide into {} columns and {} rows",
                                                  skin.picture, whole.x, whole.y, skin.columns, skin.rows),
                                      "a grid is [COLUMNS, ROWS], and not the size of a cell");
        }
        skin.size = cell;
    }
    const YamlNode* size = keys.take("size");
    const std::vector<float> sides =
        size != nullptr ? yaml.numbers(*size, "width, height", 1, largest_number) : std::vector<float>();
    skin.size = !sides.empty() ? Vec2{sides[0], sides[1]} : (skin.size ? skin.size : base.size);
    const YamlNode* colour = keys.take("colour");
    skin.colour = colour != nullptr ? objects::read_colour(yaml, colour) : base.colour;
    return skin;
}

Skin StoryFile::skin(const YamlNode* node, const std::string& usual) const {
    const bool has_keys = node != nullptr && node->kind == YamlNode::Kind::map;
    const YamlNode nothing;
    YamlReader keys(yaml, has_keys ? *node : nothing);
    Skin read = skin(has_keys ? keys.take("skin") : node, keys, node != nullptr ? *node : yaml.root(), usual);
    keys.finish();
    return read;
}

std::string StoryFile::find_sound(const std::string& name, const YamlNode& named_at) const {
    const std::string path = path_in("sounds/", name);
    const bool has_ending = has_sound_ending(name);
    for (const std::string_view ending : std::span(sound_endings).first(has_ending ? 1 : sound_endings.size())) {
        std::string each = has_ending ? path : path + std::string(ending);
        if (enlist(each, named_at)) {
            return each;
        }
    }
    return {};
}

std::string StoryFile::sound(const YamlNode* node) const {
    std::string name = word(node);
    if (std::string path = name.empty() ? "" : find_sound(name, *node); name.empty() || !path.empty()) {
        return path;
    }
    const std::vector<std::string_view> stock = stock_sound_names();
    if (std::ranges::count(stock, name) > 0) {
        return name;
    }
    draft.diagnostics.warning(
        yaml.place(*node),
        fmt::format("'{}{}' is missing", path_in("sounds/", name), has_sound_ending(name) ? "" : ".ogg"),
        "it can be Ogg, WAV, FLAC or MP3. Until it is there, a sound is a blip and music is silent");
    return {};
}

std::string StoryFile::sound_element(const YamlNode* node, Type type, const std::string& id) const {
    if (node == nullptr) {
        return {};
    }
    draft.sounds.push_back(
        {.type = type, .id = id, .spot = spot(*node), .loop = type == Type::music, .sound = sound(node)});
    return id;
}

} // namespace tickyard::adventure
