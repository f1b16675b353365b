#include "formats/bmfont.h"

#include "core/function_ref.h"
#include "core/source_text.h"
#include "core/text.h"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>

namespace tickyard {
namespace {

/// Takes in one line of the text form, or one element of the XML. `value_of` gives nothing for a key that it lacks.
void add_bmfont_entry(BmFont& font, std::string_view tag, FunctionRef<std::string_view(const char*)> value_of) {
    const auto number = [&](const char* key, double most = 32767) {
        const std::optional<double> value = value_of(key).empty() ? 0 : parse_number(value_of(key));
        if (!value || std::abs(*value) > most) {
            throw Error(fmt::format("its {} has '{}' for {}", tag, printable(value_of(key), 30), key));
        }
        return static_cast<int>(std::round(*value));
    };
    const auto character = [&](const char* key) { return static_cast<char32_t>(number(key, 0x10ffff)); };
    if (tag == "info") {
        font.size = number("size");
    } else if (tag == "common") {
        font.line_height = number("lineHeight");
        font.base = number("base");
        font.packed = number("packed") != 0;
    } else if (tag == "page") {
        font.pages[number("id")] = value_of("file");
    } else if (tag == "char") {
        font.letters[character("id")] = {number("x"),        number("y"),       number("width"),
                                         number("height"),   number("xoffset"), number("yoffset"),
                                         number("xadvance"), number("page"),    number("chnl")};
    } else if (tag == "kerning") {
        font.kernings[{character("first"), character("second")}] = number("amount");
    } else if (tag == "distanceField") {
        throw Error("its letters are distance fields", "export it as a plain bitmap font, or use its .ttf");
    }
}

/// Of `key=value` or `key="a value"`.
std::string_view bmfont_value(std::string_view line, std::string_view key) {
    while (!(line = trimmed(line)).empty()) {
        const std::string_view name = line.substr(0, line.find_first_of("= \t"));
        line.remove_prefix(std::min(name.size() + 1, line.size()));
        const bool quoted = line.starts_with('"');
        const std::string_view value =
            quoted ? line.substr(1, line.find('"', 1) - 1) : line.substr(0, line.find_first_of(blanks));
        if (name == key) {
            return value;
        }
        line.remove_prefix(std::min(value.size() + (quoted ? 2 : 0), line.size()));
    }
    return {};
}

BmFont read_text_bmfont(std::string text) {
    std::erase(text, '\r');
    BmFont font;
    for (int number = 1; std::string_view line : split(text, '\n')) {
        try {
            const std::string_view tag = take_word(line);
            add_bmfont_entry(font, tag, [&](const char* key) { return bmfont_value(line, key); });
        } catch (const Error& error) {
            throw Error(fmt::format("on line {}, {}", number, error.what()), error.hint());
        }
        ++number;
    }
    return font;
}

BmFont read_xml_bmfont(std::string_view text) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result result =
            document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        !result) {
        const std::string_view before = text.substr(0, static_cast<std::size_t>(result.offset));
        throw Error(fmt::format("on line {}, its XML is broken: {}", std::ranges::count(before, '\n') + 1,
                                result.description()));
    }
    BmFont font;
    const auto add = [&](const pugi::xml_node& node) {
        add_bmfont_entry(font, node.name(), [&](const char* key) { return node.attribute(key).value(); });
    };
    for (const pugi::xml_node& part : document.child("font").children()) {
        add(part);
        for (const pugi::xml_node& item : part.children()) {
            add(item);
        }
    }
    return font;
}

/// Removes a little-endian number of 1, 2 or 4 bytes. Those of 2 bytes are signed.
int take_bmfont_number(std::string_view& bytes, std::size_t size) {
    if (bytes.size() < size) {
        throw Error("the font is cut short");
    }
    std::uint32_t bits = 0;
    for (std::size_t at = 0; at < size; ++at) {
        bits |= std::uint32_t{static_cast<std::uint8_t>(bytes[at])} << 8 * at;
    }
    bytes.remove_prefix(size);
    return size == 2 ? static_cast<std::int16_t>(bits) : static_cast<int>(bits);
}

void add_bmfont_block(BmFont& font, int type, std::string_view block) {
    const auto next = [&](std::size_t size = 2) { return take_bmfont_number(block, size); };
    if (type == 1) {
        font.size = next();
    } else if (type == 2) {
        font.line_height = next();
        font.base = next();
        // The pages' size and count. Writers differ on which end of the flags is bit 7.
        next(4);
        next();
        font.packed = (next(1) & 0x81) != 0;
    }
    while (type >= 3 && type <= 5 && !block.empty()) {
        if (type == 3) {
            const std::string_view file = block.substr(0, block.find('\0'));
            font.pages.emplace(static_cast<int>(font.pages.size()), file);
            block.remove_prefix(std::min(file.size() + 1, block.size()));
        } else if (const auto character = static_cast<char32_t>(next(4)); type == 4) {
            font.letters[character] = {next(), next(), next(), next(), next(), next(), next(), next(1), next(1)};
        } else {
            const auto second = static_cast<char32_t>(next(4));
            font.kernings[{character, second}] = next();
        }
    }
}

BmFont read_binary_bmfont(std::string_view bytes) {
    if (const int version = take_bmfont_number(bytes, 1); version != 3) {
        throw Error(fmt::format("it is a binary BMFont of version {}, not 3", version), "export it as text");
    }
    BmFont font;
    while (!bytes.empty()) {
        const int type = take_bmfont_number(bytes, 1);
        const auto size = static_cast<std::uint32_t>(take_bmfont_number(bytes, 4));
        if (size > bytes.size()) {
            throw Error("the font is cut short");
        }
        add_bmfont_block(font, type, bytes.substr(0, size));
        bytes.remove_prefix(size);
    }
    return font;
}

} // namespace

BmFont read_bmfont(std::string_view bytes) {
    constexpr std::size_t largest_file = std::size_t{16} << 20;
    if (bytes.size() > largest_file) {
        throw Error("the font's description is larger than 16 MB");
    }
    BmFont font;
    if (bytes.starts_with("BMF")) {
        font = read_binary_bmfont(bytes.substr(3));
    } else if (const std::optional<std::string> text = to_utf8(bytes)) {
        const std::size_t start = text->find_first_not_of(" \t\r\n");
        font = start != std::string::npos && (*text)[start] == '<' ? read_xml_bmfont(*text) : read_text_bmfont(*text);
    }
    if (font.line_height <= 0 || font.letters.empty()) {
        throw Error("it is not a BMFont that has a line height and letters",
                    "export it in AngelCode's text, XML or binary format");
    }
    // A size below 0 was matched to the letters' height, and not to the line's. Some tools write no real size.
    font.size = std::abs(font.size) > 1 ? std::abs(font.size) : font.line_height;
    return font;
}

} // namespace tickyard
