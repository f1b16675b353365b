#include "export/web_page.h"

#include "core/binary.h"
#include "core/disk.h"
#include "core/json.h"
#include "core/seal.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

/// Each part moves the loading bar on as it arrives.
constexpr std::size_t part_bytes = 96'000;

/// The bar's steps after the last part: unpacking, and starting the runtime.
constexpr std::size_t later_steps = 2;

/// Zstandard at this level makes the engine a fifth smaller than deflate, which browsers could unpack by themselves.
/// Higher levels gain 2 % and take half as long again.
constexpr int compression_level = 17;

/// The parts must be read as UTF-8. Unlike <meta charset>, this overrules a web host that names another encoding.
constexpr const char* byte_order_mark = "\xef\xbb\xbf";

/// What archive.js unpacks.
std::string archive_of(const WebPage& page, const fs::path& runtime) {
    Value::List games;
    Value::List files;
    std::string contents;
    const auto add = [&](const std::string& path, std::string_view bytes) {
        files.emplace_back(Value::Map{{"path", path}, {"size", bytes.size()}});
        contents += bytes;
    };
    add("runtime.wasm", read_file(runtime / "runtime.wasm"));
    if (page.kind == WebPage::Kind::playground) {
        // Its tools export pages too, and so need all that those are made from.
        for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(runtime), {})) {
            if (const std::string name = file.filename().string(); name != "runtime.wasm" && file.stem() != "engine") {
                add("runtime/" + name, read_file(file));
            }
        }
    }
    for (const auto& [path, bytes] : page.reference) {
        add(path, bytes);
    }
    add("notices.txt", page.kind != WebPage::Kind::playground
                           ? read_file(runtime / "notices.txt")
                           : read_file(runtime / "tools_notices.txt") + read_file(runtime / "playground_notices.txt"));
    for (const GamePack& game : page.games) {
        // A game that is called `game` takes its folder's name, and so keeps the one that it has here.
        const std::string folder = "/games/" + (game.identity.name.empty() ? "game" : game.identity.name);
        games.emplace_back(Value::Map{{"name", game.identity.name},
                                      {"title", game.identity.title},
                                      {"id", game.identity.id},
                                      {"release", game.release},
                                      {"feedback", game.feedback},
                                      {"folder", folder},
                                      {"file", folder + "/" + game.main_file}});
        for (const auto& [path, bytes] : game.files) {
            add(folder + "/" + path, bytes);
        }
    }
    const std::string index = to_json(Value::Map{{"games", games}, {"relay", page.relay}, {"files", files}});
    std::string archive;
    append_number(archive, static_cast<std::uint32_t>(index.size()));
    return archive + index + contents;
}

/// The playground's two modules have much in common, further apart than Zstandard looks unless it is `far_sighted`.
std::string compressed(std::string_view bytes, bool far_sighted) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!packer) {
        throw std::bad_alloc();
    }
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_compressionLevel, compression_level);
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_enableLongDistanceMatching, far_sighted ? 1 : 0);
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress2(packer.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) {
        throw Error("there is not enough memory to pack the page");
    }
    return packed.substr(0, size);
}

/// Writes bytes as UTF-8 that can stand in a script's string, and is a seventh longer. archive.js reads it.
///
/// This is a variant of Kevin Albertson's base122. The bits are cut into groups of seven, highest first and padded with
/// zeros, and each group is written as that ASCII character. An unsafe group shares a two-byte character with the group
/// after it, so it costs no more: the code point is 128 * (2 + its place in `unsafe`) + the next group. If there is no
/// next group, the code point is 128 + the group itself.
std::string base122_of(std::string_view bytes) {
    // What an HTML parser, a string literal, git or an editor would act on or change.
    constexpr std::array unsafe{'\0', '\t', '\n', '\r', '"', '<', '\\'};
    const auto byte = [&](std::size_t index) -> unsigned {
        return index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0U;
    };
    const auto group_at = [&](std::size_t bit) {
        return ((byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (9 - bit % 8)) & 127;
    };
    const std::size_t bits = bytes.size() * 8;
    std::string text;
    for (std::size_t bit = 0; bit < bits; bit += 7) {
        const unsigned group = group_at(bit);
        const auto place = static_cast<unsigned>(std::ranges::find(unsafe, static_cast<char>(group)) - unsafe.begin());
        if (place == unsafe.size()) {
            text += static_cast<char>(group);
            continue;
        }
        bit += 7;
        const unsigned code = bit < bits ? 128 * (2 + place) + group_at(bit) : 128 + group;
        text += {static_cast<char>(0xc0 | code >> 6), static_cast<char>(0x80 | (code & 63))};
    }
    return text;
}

std::string html_text(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        const bool special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
        escaped += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
    }
    return escaped;
}

/// Each `{{NAME}}` in a .html file becomes that slot, or else that file of the runtime. Nothing else is searched for
/// more, so a title may hold braces too.
std::string filled(const std::string& name, const fs::path& runtime, const std::map<std::string, std::string>& slots) {
    if (const auto slot = slots.find(name); slot != slots.end()) {
        return slot->second;
    }
    std::string text = read_file(runtime / name);
    for (std::size_t start = 0; name.ends_with(".html") && (start = text.find("{{", start)) != std::string::npos;) {
        const std::size_t length = text.find("}}", start) - start;
        const std::string filling = filled(text.substr(start + 2, length - 2), runtime, slots);
        text.replace(start, length + 2, filling);
        start += filling.size();
    }
    return text;
}

} // namespace

std::string html_of(const WebPage& page, const fs::path& runtime) {
    const std::string packed = compressed(archive_of(page, runtime), page.kind == WebPage::Kind::playground);
    constexpr std::array templates{"game.html", "playground.html", "viewer.html"};
    std::string parts;
    std::size_t steps = later_steps;
    for (std::size_t start = 0; start < packed.size(); start += part_bytes, ++steps) {
        parts += fmt::format("<script>part(\"{}\")</script>\n", base122_of(packed.substr(start, part_bytes)));
    }
    return byte_order_mark + filled(templates[static_cast<std::size_t>(page.kind)], runtime,
                                    {{"seal", std::string(blank_seal)},
                                     {"title", html_text(page.title)},
                                     {"steps", std::to_string(steps)},
                                     {"parts", std::move(parts)}});
}

} // namespace tickyard
