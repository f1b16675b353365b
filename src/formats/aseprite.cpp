// A file is a list of frames, each a list of chunks (docs/ase-file-specs.md in Aseprite's source). The first frame's
// chunks also give the layers, the tags and the tilesets. A cel is one layer's pixels in one frame.
#include "formats/aseprite.h"

#include "core/binary.h"
#include "core/files.h"
#include "core/text.h"
#include "formats/blend_modes.h"
#include "formats/editor_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace tickyard {
namespace {

constexpr int largest_sheet_side = 8192;

void require_intact(bool condition) {
    if (!condition) {
        throw Error("the Aseprite file is damaged or cut short", "save it again");
    }
}

/// The bytes that are left of a frame or a chunk.
struct Chunk {
    std::string_view rest;

    std::string_view take(std::uint64_t count) {
        require_intact(count <= rest.size());
        const std::string_view taken = rest.substr(0, static_cast<std::size_t>(count));
        rest.remove_prefix(taken.size());
        return taken;
    }

    template <class Number>
    Number number() {
        std::string_view bytes = take(sizeof(Number));
        return take_number<Number>(bytes);
    }

    std::uint8_t byte() { return number<std::uint8_t>(); }
    int word() { return number<std::uint16_t>(); }
    int signed_word() { return number<std::int16_t>(); }
    std::uint32_t dword() { return number<std::uint32_t>(); }
    std::string_view text() { return take(number<std::uint16_t>()); }

    /// One that starts with its own size.
    Chunk part() { return {take(dword() - std::uint64_t{4})}; }
};

struct SpriteLayer {
    int depth = 0;
    bool visible = true;
    bool background = false;
    bool group = false;
    LayerBlend blend = LayerBlend::normal;
    float opacity = 1;
    std::uint32_t tileset = 0;
};

struct SpriteTileset {
    int width = 0;
    int height = 0;
    std::uint32_t count = 0;
    /// The tiles, one under another.
    std::string pixels;
};

struct Cel {
    enum class Type : std::uint8_t { raw, linked, compressed, tilemap };

    int layer = 0;
    int x = 0;
    int y = 0;
    float opacity = 1;
    Type type = Type::raw;
    /// Added to its layer's place in the stack.
    int z = 0;
    Chunk data;
};

class AsepriteReader {
public:
    AsepriteReader(std::string_view bytes, const std::function<void(std::uint64_t)>& spend)
        : file_{bytes}, spend_(spend) {
        const Vec2 size = aseprite_size(bytes);
        width_ = static_cast<int>(size.x);
        height_ = static_cast<int>(size.y);
        Chunk header{file_.take(128).substr(6)};
        frames_ = header.word();
        header.take(4);
        const int depth = header.word();
        require_intact(frames_ > 0 && (depth == 8 || depth == 16 || depth == 32));
        pixel_size_ = static_cast<std::size_t>(depth / 8);
        flags_ = header.dword();
        usual_milliseconds_ = header.word();
        header.take(8);
        clear_index_ = header.byte();
    }

    int frames() const { return frames_; }

    Image next_frame() {
        Chunk frame = file_.part();
        require_intact(frame.word() == 0xf1fa);
        frame.word();
        const int milliseconds = frame.word();
        sheet.milliseconds.push_back(std::max(milliseconds > 0 ? milliseconds : usual_milliseconds_, 1));
        frame.take(6);
        cels_.emplace_back();
        while (!frame.rest.empty()) {
            read_chunk(frame.part());
        }
        std::vector<Cel> cels;
        for (const auto& [layer, cel] : cels_.back()) {
            cels.push_back(cel);
        }
        std::ranges::sort(cels, {}, [](const Cel& cel) { return std::pair(cel.layer + cel.z, cel.z); });
        Image image{width_, height_};
        image.pixels.resize(std::size_t{4} * static_cast<std::size_t>(width_ * height_));
        for (const Cel& cel : cels) {
            if (const SpriteLayer& layer = layers_[static_cast<std::size_t>(cel.layer)]; layer.visible) {
                draw(cel, layer, image);
            }
        }
        return image;
    }

    /// All but its pictures.
    SpriteSheet sheet;

private:
    void read_chunk(Chunk chunk) {
        switch (const int type = chunk.word()) {
        case 0x0004:
        case 0x0011:
            return read_old_palette(chunk, type == 0x0004 ? 255 : 63);
        case 0x2004:
            return read_layer(chunk);
        case 0x2005:
            return read_cel(chunk);
        case 0x2018:
            return read_tags(chunk);
        case 0x2019:
            return read_palette(chunk);
        case 0x2023:
            return read_tileset(chunk);
        default:
            // Slices, notes and colour profiles are no part of the picture.
            return;
        }
    }

    void read_old_palette(Chunk chunk, int brightest) {
        std::size_t index = 0;
        for (int packets = has_new_palette_ ? 0 : chunk.word(); packets > 0; --packets) {
            index += chunk.byte();
            const auto part = [&] { return static_cast<std::uint8_t>(chunk.byte() * 255 / brightest); };
            for (int count = (chunk.byte() + 255) % 256 + 1; count > 0; --count) {
                palette_[index++ % palette_.size()] = {part(), part(), part(), 255};
            }
        }
    }

    void read_palette(Chunk chunk) {
        has_new_palette_ = true;
        chunk.dword();
        const std::uint32_t first = chunk.dword();
        const std::uint32_t last = chunk.dword();
        chunk.take(8);
        for (std::uint32_t index = first; index <= last && index < palette_.size(); ++index) {
            const bool named = (chunk.word() & 1) != 0;
            palette_[index] = {chunk.byte(), chunk.byte(), chunk.byte(), chunk.byte()};
            if (named) {
                chunk.text();
            }
        }
    }

    void read_layer(Chunk chunk) {
        constexpr int visible = 1;
        constexpr int background = 8;
        constexpr int reference = 64;
        const int flags = chunk.word();
        const int type = chunk.word();
        SpriteLayer layer{chunk.word(), (flags & (visible | reference)) == visible, (flags & background) != 0,
                          type == 1};
        chunk.take(4);
        const int blend = chunk.word();
        const float opacity = static_cast<float>(chunk.byte()) / 255;
        chunk.take(3);
        const std::string_view name = chunk.text();
        layer.tileset = type == 2 ? chunk.dword() : 0;
        // Older files leave these unset.
        if ((flags_ & (layer.group ? 2 : 1)) != 0) {
            require_intact(blend <= static_cast<int>(LayerBlend::divide));
            layer.blend = static_cast<LayerBlend>(blend);
            layer.opacity = opacity;
        }
        std::erase_if(groups_, [&](const SpriteLayer& group) { return group.depth >= layer.depth; });
        if (!groups_.empty()) {
            layer.visible = layer.visible && groups_.back().visible;
            layer.opacity *= groups_.back().opacity;
        }
        if (layer.group) {
            require_intact(groups_.size() < 100);
            groups_.push_back(layer);
            if (layer.visible && layer.blend != LayerBlend::normal) {
                sheet.warnings.push_back(fmt::format("the blend mode of the group '{}' is ignored", name));
            }
        }
        layers_.push_back(layer);
    }

    void read_cel(Chunk chunk) {
        Cel cel{chunk.word(), chunk.signed_word(), chunk.signed_word(), static_cast<float>(chunk.byte()) / 255};
        const int type = chunk.word();
        require_intact(type <= static_cast<int>(Cel::Type::tilemap) && cel.layer < std::ssize(layers_));
        cel.type = static_cast<Cel::Type>(type);
        cel.z = chunk.signed_word();
        chunk.take(5);
        cel.data = chunk;
        if (cel.type == Cel::Type::linked) {
            const auto frame = static_cast<std::size_t>(chunk.word());
            require_intact(frame < cels_.size() && cels_[frame].contains(cel.layer));
            cel.type = cels_[frame][cel.layer].type;
            cel.data = cels_[frame][cel.layer].data;
        }
        cels_.back()[cel.layer] = cel;
    }

    void read_tags(Chunk chunk) {
        int count = chunk.word();
        for (chunk.take(8); count > 0; --count) {
            const int from = std::min(chunk.word(), frames_ - 1);
            const int to = std::clamp(chunk.word(), from, frames_ - 1);
            const int direction = chunk.byte();
            const std::int64_t repeats = chunk.word();
            chunk.take(10);
            SpriteSheet::Tag tag{std::string(chunk.text())};
            const int span = to - from;
            const bool ping_pong = direction >= 2 && span > 0;
            spend_(2 * sizeof(int) * static_cast<std::size_t>(span));
            for (int step = 0; step < (ping_pong ? 2 * span : span + 1); ++step) {
                const int along = step <= span ? step : 2 * span - step;
                tag.frames.push_back(direction % 2 == 0 ? from + along : to - along);
            }
            // Each way of a ping-pong counts as one repeat.
            tag.length = repeats == 0 ? 0 : (ping_pong ? repeats * span + 1 : repeats * (span + 1));
            sheet.tags.push_back(std::move(tag));
        }
    }

    void read_tileset(Chunk chunk) {
        SpriteTileset& tileset = tilesets_[chunk.dword()];
        const std::uint32_t flags = chunk.dword();
        tileset = {.count = chunk.dword()};
        tileset.width = chunk.word();
        tileset.height = chunk.word();
        chunk.take(16);
        const std::string_view name = chunk.text();
        chunk.take((flags & 1) != 0 ? 8 : 0);
        if ((flags & 2) == 0) {
            tileset.count = 0;
            sheet.warnings.push_back(fmt::format("the tileset '{}' is in another file, so it is not drawn", name));
            return;
        }
        chunk.dword();
        tileset.pixels = inflate(chunk, area_of(tileset.width, tileset.height) * tileset.count, pixel_size_);
    }

    static std::uint64_t area_of(int width, int height) {
        return static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height);
    }

    std::string inflate(Chunk chunk, std::uint64_t count, std::size_t size) {
        require_intact(count <= area_of(largest_sheet_side, largest_sheet_side));
        count_work(count);
        std::optional<std::string> bytes =
            decompress(chunk.rest, Compression::zlib, static_cast<std::size_t>(count) * size);
        require_intact(bytes.has_value());
        return std::move(*bytes);
    }

    /// A few bytes can ask for a whole picture to be drawn once more.
    void count_work(std::uint64_t pixels) {
        constexpr std::uint64_t most_pixels = 500'000'000;
        work_ += pixels;
        if (work_ > most_pixels) {
            throw Error("its layers and frames come to too many pixels", "flatten its layers, or split it");
        }
    }

    Rgba colour_at(std::string_view pixels, std::uint64_t index, const SpriteLayer& layer) const {
        const auto* at = reinterpret_cast<const std::uint8_t*>(pixels.data()) + index * pixel_size_;
        if (pixel_size_ == 1) {
            return *at == clear_index_ && !layer.background ? Rgba{} : palette_[*at];
        }
        return pixel_size_ == 2 ? Rgba{at[0], at[0], at[0], at[1]} : Rgba{at[0], at[1], at[2], at[3]};
    }

    /// `colour` gives each pixel of a box that starts at the cel's place.
    void paint(const Cel& cel, const SpriteLayer& layer, std::int64_t width, std::int64_t height, Image& image,
               const std::function<Rgba(int, int)>& colour) {
        const auto right = static_cast<int>(std::min<std::int64_t>(cel.x + width, width_));
        const auto bottom = static_cast<int>(std::min<std::int64_t>(cel.y + height, height_));
        for (int y = std::max(cel.y, 0); y < bottom; ++y) {
            count_work(static_cast<std::uint64_t>(std::max(right - std::max(cel.x, 0), 1)));
            for (int x = std::max(cel.x, 0); x < right; ++x) {
                std::uint8_t* under = &image.pixels[4 * static_cast<std::size_t>(y * width_ + x)];
                std::ranges::copy(blend_pixel({under[0], under[1], under[2], under[3]}, colour(x - cel.x, y - cel.y),
                                              cel.opacity * layer.opacity, layer.blend),
                                  under);
            }
        }
    }

    void draw(Cel cel, const SpriteLayer& layer, Image& image) {
        const int width = cel.data.word();
        const int height = cel.data.word();
        if (cel.type == Cel::Type::tilemap) {
            draw_tiles(cel, layer, width, height, image);
            return;
        }
        const std::string pixels = cel.type == Cel::Type::raw
                                       ? std::string(cel.data.take(area_of(width, height) * pixel_size_))
                                       : inflate(cel.data, area_of(width, height), pixel_size_);
        paint(cel, layer, width, height, image, [&](int x, int y) {
            return colour_at(pixels, area_of(width, y) + static_cast<std::uint64_t>(x), layer);
        });
    }

    void draw_tiles(Cel cel, const SpriteLayer& layer, int columns, int rows, Image& image) {
        require_intact(cel.data.word() == 32 && tilesets_.contains(layer.tileset));
        const SpriteTileset& tileset = tilesets_[layer.tileset];
        const std::uint32_t id_mask = cel.data.dword();
        const std::uint32_t flip_x = cel.data.dword();
        const std::uint32_t flip_y = cel.data.dword();
        const std::uint32_t flip_diagonally = cel.data.dword();
        cel.data.take(10);
        const std::string tiles = inflate(cel.data, area_of(columns, rows), 4);
        const int width = tileset.width;
        const int height = tileset.height;
        paint(cel, layer, std::int64_t{columns} * width, std::int64_t{rows} * height, image, [&](int x, int y) {
            Chunk entry{std::string_view(tiles).substr(4 * static_cast<std::size_t>(y / height * columns + x / width))};
            const std::uint32_t tile = entry.dword();
            x = (tile & flip_x) != 0 ? width - 1 - x % width : x % width;
            y = (tile & flip_y) != 0 ? height - 1 - y % height : y % height;
            if ((tile & flip_diagonally) != 0) {
                std::swap(x, y);
            }
            const std::uint64_t index =
                area_of(width, height) * (tile & id_mask) + area_of(width, y) + static_cast<std::uint64_t>(x);
            const bool exists = (tile & id_mask) < tileset.count && x < width && y < height;
            return exists ? colour_at(tileset.pixels, index, layer) : Rgba{};
        });
    }

    Chunk file_;
    const std::function<void(std::uint64_t)>& spend_;
    int frames_ = 0;
    int width_ = 0;
    int height_ = 0;
    std::size_t pixel_size_ = 4;
    std::uint32_t flags_ = 0;
    int usual_milliseconds_ = 0;
    std::uint8_t clear_index_ = 0;
    std::array<Rgba, 256> palette_{};
    bool has_new_palette_ = false;
    std::vector<SpriteLayer> layers_;
    /// Those that the next layer may be in.
    std::vector<SpriteLayer> groups_;
    std::map<std::uint32_t, SpriteTileset> tilesets_;
    /// Of each frame so far, by layer.
    std::vector<std::map<int, Cel>> cels_;
    std::uint64_t work_ = 0;
};

} // namespace

const SpriteSheet::Tag* SpriteSheet::tag_like(std::string_view name) const {
    const auto found = std::ranges::find(tags, lower_case(name), [](const Tag& tag) { return lower_case(tag.name); });
    return found != tags.end() && !name.empty() ? &*found : nullptr;
}

bool is_aseprite(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.substr(4, 2) == "\xe0\xa5";
}

Vec2 aseprite_size(std::string_view bytes) {
    require_intact(is_aseprite(bytes));
    Chunk header{bytes.substr(8)};
    const int width = header.word();
    const int height = header.word();
    if (std::max(width, height) > largest_sheet_side || std::min(width, height) == 0) {
        throw Error(fmt::format("it is {} x {} pixels", width, height),
                    fmt::format("scale it down to {} a side at most", largest_sheet_side));
    }
    return {static_cast<float>(width), static_cast<float>(height)};
}

Image aseprite_first_frame(std::string_view bytes) {
    std::uint64_t spent = 0;
    const std::function<void(std::uint64_t)> spend = [&](std::uint64_t size) {
        require_intact((spent += size) <= Files::most_memory);
    };
    return AsepriteReader(bytes, spend).next_frame();
}

SpriteSheet read_aseprite(std::string_view bytes, const std::function<void(std::uint64_t)>& spend) {
    AsepriteReader reader(bytes, spend);
    const Vec2 size = aseprite_size(bytes);
    const auto width = static_cast<int>(size.x);
    const auto height = static_cast<int>(size.y);
    // As narrow as any graphics card takes, if the frames then fit.
    const int most_rows = largest_sheet_side / height;
    const int columns =
        std::max(std::min(reader.frames(), 2048 / width), (reader.frames() + most_rows - 1) / most_rows);
    if (columns * width > largest_sheet_side) {
        throw Error(
            fmt::format("its {} frames do not fit on a sheet of {} pixels a side", reader.frames(), largest_sheet_side),
            "split it into several files");
    }
    Image all{columns * width, (reader.frames() + columns - 1) / columns * height};
    spend(std::uint64_t{4} * static_cast<std::uint64_t>(all.width * all.height + width * height));
    const auto first = std::make_shared<const Image>(reader.next_frame());
    if (reader.frames() > 1) {
        all.pixels.resize(std::size_t{4} * static_cast<std::size_t>(all.width * all.height));
        for (int index = 0; index < reader.frames(); ++index) {
            const Image frame = index == 0 ? *first : reader.next_frame();
            for (int row = 0; row < height; ++row) {
                const int start = (index / columns * height + row) * all.width + index % columns * width;
                std::copy_n(frame.pixels.begin() + std::ptrdiff_t{4} * row * width, 4 * width,
                            all.pixels.begin() + std::ptrdiff_t{4} * start);
            }
        }
    }
    reader.sheet.first = first;
    reader.sheet.all = first;
    if (reader.frames() > 1) {
        reader.sheet.all = std::make_shared<const Image>(std::move(all));
    }
    return std::move(reader.sheet);
}

} // namespace tickyard
