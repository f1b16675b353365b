// Writes small Aseprite files, a chunk at a time.
#pragma once

#include "core/binary.h"

namespace tickyard::testing::ase {

inline std::string words(std::initializer_list<int> numbers) {
    std::string bytes;
    for (const int number : numbers) {
        append_number(bytes, static_cast<std::uint16_t>(number));
    }
    return bytes;
}

inline int size_of(std::string_view bytes) {
    return static_cast<int>(bytes.size());
}

/// With its own size in front.
inline std::string part(int type, const std::string& body) {
    return words({size_of(body) + 6, 0, type}) + body;
}

/// As zlib's one block that is not compressed. The checksum is not looked at.
inline std::string stored(const std::string& bytes) {
    return "\x78\x01\x01" + words({size_of(bytes), ~size_of(bytes)}) + bytes + words({0, 0});
}

struct Layer {
    int flags = 1;
    /// 1 is a group, and 2 a tile map.
    int type = 0;
    int depth = 0;
    int blend = 0;
    int opacity = 255;
};

inline std::string layer(const Layer& each = {}) {
    return part(0x2004, words({each.flags, each.type, each.depth, 0, 0, each.blend, each.opacity, 0, 0, 0, 0}));
}

inline std::string cel_of(int type, int layer, int x, int z, const std::string& body) {
    return part(0x2005, words({layer, x, 0}) + "\xff" + words({type, z}) + std::string(5, '\0') + body);
}

/// One row of pixels.
inline std::string cel(int layer, int width, const std::string& pixels, int x = 0, int z = 0) {
    return cel_of(2, layer, x, z, words({width, 1}) + stored(pixels));
}

inline std::string linked_cel(int layer, int frame) {
    return cel_of(1, layer, 0, 0, words({frame}));
}

/// The tileset's one tile. `flags` are its top 16 bits.
inline std::string tile_cel(int layer, int flags) {
    return cel_of(3, layer, 0, 0,
                  words({1, 1, 32, 0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0}) +
                      stored(words({0, flags})));
}

/// One tile of one row.
inline std::string tileset(int width, const std::string& pixels) {
    return part(0x2023, words({0, 0, 2, 0, 1, 0, width, 1}) + std::string(22, '\0') + stored(pixels));
}

/// Four bytes for each colour.
inline std::string palette(const std::string& colours) {
    std::string body = words({size_of(colours) / 4, 0, 0, 0, size_of(colours) / 4 - 1, 0, 0, 0, 0, 0});
    for (std::size_t at = 0; at < colours.size(); at += 4) {
        body += words({0}) + colours.substr(at, 4);
    }
    return part(0x2019, body);
}

struct Tag {
    std::string name;
    int from = 0;
    int to = 0;
    int direction = 0;
    int repeats = 0;
};

inline std::string tags(const std::vector<Tag>& all) {
    std::string body = words({static_cast<int>(all.size()), 0, 0, 0, 0});
    for (const Tag& tag : all) {
        body += words({tag.from, tag.to}) + static_cast<char>(tag.direction) +
                words({tag.repeats, 0, 0, 0, 0, 0, size_of(tag.name)}) + tag.name;
    }
    return part(0x2018, body);
}

inline std::string frame(const std::string& chunks, int milliseconds = 100) {
    return part(0xf1fa, words({0, milliseconds, 0, 0, 0}) + chunks);
}

inline std::string file(int width, int height, int depth, const std::vector<std::string>& frames) {
    std::string bytes = words({0, 0, 0xa5e0, static_cast<int>(frames.size()), width, height, depth, 1});
    bytes.resize(128);
    for (const std::string& each : frames) {
        bytes += each;
    }
    return bytes;
}

} // namespace tickyard::testing::ase
