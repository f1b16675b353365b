// Drawing text, and measuring it.
#include "objects/api/canvas.h"
#include "objects/lua/lua_vm.h"
#include "ui/missing_letters.h"

namespace tickyard::objects {
namespace {

constexpr std::array<std::string_view, 3> align_names{"left", "centre", "right"};

std::optional<float> number_if_given(const Data& value) {
    return value.is_nil() ? std::nullopt : std::optional(value.narrow());
}

TextLook text_look_in(ScriptContext& context, std::string_view words, const Data& options) {
    // About what shaping a letter costs, in instructions. The longest text takes most of a tick's budget.
    constexpr std::int64_t letter_cost = 20;
    constexpr std::size_t longest = 1'000'000;
    if (words.size() > longest) {
        throw Error("a text can have a million bytes at most");
    }
    context.vm.charge(letter_cost * std::ssize(words));
    context.check_asset(options["font"].string());

    TextLook look{.font = font_named(context.scripts, options["font"].text()),
                  .colour = colour_in(options),
                  .width = number_if_given(options["width"]).value_or(infinity),
                  .line_height = number_if_given(options["line_height"]),
                  .angle = options["angle"].narrow(),
                  .outline = number_if_given(options["outline"]),
                  .reveal = number_if_given(options["reveal"]).value_or(infinity)};
    look.size = number_if_given(options["size"]).value_or(usual_text_size(context.scripts, look.font.get()));
    if (const Data& align = options["align"]; !align.is_nil()) {
        look.align = static_cast<Align>(std::ranges::find(align_names, align.text()) - align_names.begin());
    }
    if (const auto* rim = options["outline_colour"].as<Vector>()) {
        look.outline_colour = {rim->narrow().x, rim->narrow().y, rim->narrow().z};
    }
    return look;
}

Data draw_text(ScriptContext& context, Arguments arguments) {
    const Data& options = arguments.back();
    const std::string_view words = arguments[1].text();
    const TextLook look = text_look_in(context, words, options);
    warn_of_missing_letters(context, words,
                            options["font"].is_nil() ? context.scripts.settings.font : options["font"].string());
    context.canvas->text(spot_of(arguments, arguments[2]), words, look);
    return {};
}

Data measure_text(ScriptContext& context, Arguments arguments) {
    const Vec2 size = text_size(arguments[0].text(), text_look_in(context, arguments[0].text(), arguments.back()));
    return Vec3{size.x, size.y, 0};
}

} // namespace

void warn_of_missing_letters(ScriptContext& context, std::string_view words, const std::string& font_name) {
    const std::shared_ptr<const Font> font = context.scripts.assets.font(font_name);
    if (const std::u32string missing = missing_letters(words, std::array{font.get()}); !missing.empty()) {
        context.say(
            {context.vm.place(), describe_missing_letters(font ? font_name : "", missing), true, missing_letters_hint});
    }
}

std::vector<Function> text_functions() {
    const std::vector<Field> options = with_usual({
        Field{"font", Type::text, {}, "A `.ttf`, `.otf` or `.fnt` file, or `built_in`. Unless given, the game's."}
            .one_of(font_choices()),
        {"size",
         Type::number,
         {},
         "Of the letters; 22 unless given, or in 2D a size that suits the picture.",
         0.1,
         400},
        {"width", Type::number, {}, "Longer lines are wrapped.", 0},
        Field{"align", Type::text, {}, "Of the lines within the width. Unless given, it follows the anchor."}.one_of(
            {align_names.begin(), align_names.end()}),
        {"line_height", Type::number, {}, "From one line to the next, as a multiple of the size.", 0, 100},
        {"angle", Type::number, {}, "Degrees clockwise, about the position."},
        {"outline",
         Type::number,
         {},
         "The width of a rim round the letters. 0 also takes away the usual dark edge.",
         0,
         100},
        {"outline_colour", Type::colour, {}, "Black unless given.", 0, 4},
        {"reveal", Type::number, {}, "Only so many characters are shown, each where it will be in the whole text."},
    });
    return {
        {"Canvas:text",
         {required("text", Type::words), required("position", Type::vector)},
         "",
         "One line or several, in any script that its font has.",
         When::drawing,
         draw_text,
         options},
        {"TextSize",
         {required("text", Type::words)},
         "Vector",
         "The width and height that `canvas:text` would fill, with the same options. It is the same on every machine.",
         When::running,
         measure_text,
         options}};
}

} // namespace tickyard::objects
