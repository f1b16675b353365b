// Cuts a line into runs, and puts those in the order in which they are seen.
//
// The directions follow the implicit rules of Unicode's bidirectional algorithm (UAX #9). A line goes the way of its
// first letter, numbers always go to the right, and punctuation goes the way of its neighbours if they agree. Explicit
// embeddings and pairs of brackets are not looked at.
#include "formats/font.h"

#include "core/text.h"

#include <hb.h>

#include <algorithm>
#include <span>
#include <utility>

namespace tickyard {
namespace {

enum class Flow : std::uint8_t { neutral, rightwards, leftwards, number };

struct Character {
    std::size_t byte = 0;
    char32_t code = 0;
    const Font* font = nullptr;
    /// One that every script shares has that of the last letter before it.
    hb_script_t script = HB_SCRIPT_COMMON;
    Flow flow = Flow::neutral;
    /// Odd levels go from right to left.
    int level = 0;
};

hb_unicode_general_category_t category_of(char32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

std::vector<Character> characters_of(std::string_view line, const Font& font, const Font& fallback) {
    std::vector<Character> all;
    all.reserve(line.size());
    Character last{.font = &font};
    for (std::string_view rest = line; !rest.empty(); all.push_back(last)) {
        last.byte = line.size() - rest.size();
        last.code = take_character(rest).value_or(U'\ufffd');
        const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), last.code);
        // A joiner must stay in the run that it joins.
        if (last.code < 0x80 || !is_invisible(last.code) ||
            category_of(last.code) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR) {
            last.font = font.face->has(last.code) ? &font : &fallback;
        }
        if (category_of(last.code) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) {
            last.flow = Flow::number;
        } else if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_UNKNOWN) {
            last.flow = Flow::neutral;
        } else if (script != HB_SCRIPT_INHERITED) {
            last.script = script;
            last.flow =
                hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL ? Flow::leftwards : Flow::rightwards;
        }
    }
    return all;
}

/// The point of 1.5 and the sign of 50% are parts of their numbers.
void join_numbers(std::span<Character> all) {
    for (std::size_t at = 0; at < all.size(); ++at) {
        const bool after = at > 0 && all[at - 1].flow == Flow::number;
        const bool before = at + 1 < all.size() && all[at + 1].flow == Flow::number;
        const auto is_among = [&](std::u32string_view signs) { return std::ranges::count(signs, all[at].code) > 0; };
        if ((after && before && is_among(U".,:/+-")) || ((after || before) && is_among(U"%$#°€£¥"))) {
            all[at].flow = Flow::number;
        }
    }
}

void resolve_levels(std::span<Character> all) {
    const auto is_letter = [](const Character& each) {
        return each.flow == Flow::leftwards || each.flow == Flow::rightwards;
    };
    const int base = std::ranges::find_if(all, is_letter)->flow == Flow::leftwards ? 1 : 0;
    join_numbers(all);
    bool leftwards = base == 1;
    std::size_t unsettled = 0;
    for (std::size_t at = 0; at < all.size(); ++at) {
        Character& each = all[at];
        each.level = base;
        if (each.flow == Flow::neutral) {
            continue;
        }
        const bool was = std::exchange(leftwards, is_letter(each) ? each.flow == Flow::leftwards : leftwards);
        const int level = leftwards ? 1 : 2 * base;
        each.level = each.flow == Flow::number && leftwards ? 2 : level;
        for (Character& between : all.subspan(unsettled, at - unsettled)) {
            between.level = was == leftwards ? level : base;
        }
        unsettled = at + 1;
    }
}

/// Each is a first character, and the byte at which its run ends.
using Runs = std::vector<std::pair<Character, std::size_t>>;

Runs runs_of(std::span<const Character> all, std::size_t bytes) {
    Runs runs;
    for (const Character& each : all) {
        Character* first = runs.empty() ? nullptr : &runs.back().first;
        if (first != nullptr && first->font == each.font && first->level == each.level &&
            (first->script == each.script || first->script == HB_SCRIPT_COMMON)) {
            first->script = each.script;
            continue;
        }
        if (first != nullptr) {
            runs.back().second = each.byte;
        }
        runs.emplace_back(each, bytes);
    }
    for (const int level : {2, 1}) {
        const auto is_within = [level](const auto& run) { return run.first.level >= level; };
        for (auto from = runs.begin(); (from = std::find_if(from, runs.end(), is_within)) != runs.end();) {
            const auto to = std::find_if_not(from, runs.end(), is_within);
            std::reverse(std::exchange(from, to), to);
        }
    }
    return runs;
}

} // namespace

Font read_font(std::string_view name, std::string bytes, const SideFileReader& read_side_file) {
    return lower_case(name).ends_with(".fnt") ? read_bitmap_font(bytes, read_side_file)
                                              : read_outline_font(std::move(bytes));
}

std::vector<Glyph> shape_line(std::string_view line, const Font& font, const Font& fallback) {
    std::vector<Character> all = characters_of(line, font, fallback);
    if (std::ranges::count(all, Flow::leftwards, &Character::flow) > 0) {
        resolve_levels(all);
    }
    std::vector<Glyph> glyphs;
    glyphs.reserve(all.size());
    for (const auto& [first, end] : runs_of(all, line.size())) {
        const std::size_t known = glyphs.size();
        first.font->face->shape({line, first.byte, end, first.level % 2 == 1}, glyphs);
        for (Glyph& glyph : std::span(glyphs).subspan(known)) {
            glyph.font = first.font;
        }
    }
    return glyphs;
}

bool is_invisible(char32_t character) {
    const hb_unicode_general_category_t category = category_of(character);
    return category == HB_UNICODE_GENERAL_CATEGORY_CONTROL || category == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR || (character >= 0xfe00 && character <= 0xfe0f);
}

} // namespace tickyard
