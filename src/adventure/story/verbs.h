#pragma once

#include "adventure/story/step.h"

namespace tickyard::adventure {

/// The verb of a plain click, which every game has.
inline constexpr std::string_view go_verb = "goto";

struct Verb {
    std::string id;
    /// On its button.
    std::string name;
    /// What a click would do, with %1 for the thing. `with` has %2 for a target too, or is empty.
    std::string sentence;
    std::string with;
    /// What may happen when no action matches. It is never empty.
    std::vector<Steps> replies;
    bool in_bar = true;
};

struct StockVerb {
    std::string_view id;
    std::string_view name;
    std::string_view sentence;
    std::string_view with;
    std::string_view reply;
};

inline constexpr std::array<StockVerb, 8> stock_verbs{{
    {"open", "Open", "Open %1", "", "It does not open."},
    {"close", "Close", "Close %1", "", "It does not close."},
    {"give", "Give", "Give %1", "Give %1 to %2", "I had better keep it."},
    {"take", "Take", "Take %1", "", "I cannot take that."},
    {"look", "Look", "Look at %1", "", "I see nothing remarkable."},
    {"talk", "Talk", "Talk to %1", "", "There is no reply."},
    {"use", "Use", "Use %1", "Use %1 with %2", "That will not work."},
    {"move", "Move", "Move %1", "", "It will not move."},
}};

} // namespace tickyard::adventure
