// What the parts of the canvas's API share.
#pragma once

#include "objects/api/api.h"
#include "objects/view/canvas.h"

namespace tickyard::objects {

inline Vec2 flat_in(const Data& vector) {
    return {vector.get<Vector>().narrow().x, vector.get<Vector>().narrow().y};
}

/// Whether a method was called on `canvas.world`.
inline bool in_world(Arguments arguments) {
    return arguments.front().get<Handle>().id != 0;
}

/// Of a call whose first argument is a canvas, and whose last is its options.
CanvasPlace spot_of(Arguments arguments, const Data& position);
Colour colour_in(const Data& options, const char* name = "colour");

Field anchor_option();

/// From (0, 0) at the top left to (1, 1).
Vec2 anchor_named(std::string_view name);

/// Adds `colour` and `opacity`, and for something flat `anchor` and `behind`.
std::vector<Field> with_usual(std::vector<Field> options, bool anchored = true);

/// They go into the canvas's chapter.
std::vector<Function> text_functions();
std::vector<Function> effect_functions();

/// Of those that the font of that name lacks.
void warn_of_missing_letters(ScriptContext& context, std::string_view words, const std::string& font_name);

} // namespace tickyard::objects
