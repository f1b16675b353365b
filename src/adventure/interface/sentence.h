// A verb, a thing and perhaps a second, put together click by click.
#pragma once

#include "adventure/interface/sheet.h"

namespace tickyard::adventure {

/// What a click would now do, in words. `hovered` may be null.
std::string sentence_of(const World& world, const Selection& selection, const Element* hovered,
                        const Translator& translate);

/// Adds a thing to the sentence. If that completes it, returns its command and starts another.
std::optional<std::string> add_to_sentence(const World& world, Selection& selection, const Element& clicked);

} // namespace tickyard::adventure
