// Changes that keep an input's form. A run loads and plays a game, so there are too few to spend on broken syntax.
#pragma once

#include "fuzz/target.h"
#include "tickyard/core/random.h"
#include "tickyard/core/value.h"

#include <functional>

namespace tickyard::fuzz {

class Mutator {
public:
    using ByteMutator = std::function<std::string(std::string)>;

    /// It takes words and lines from the seeds, and leaves some of the work to `change_bytes`.
    Mutator(Form form, const std::vector<std::string>& seeds, ByteMutator change_bytes);

    std::string mutated(std::string_view input, std::uint64_t seed);

private:
    void learn_text(std::string_view text);
    void learn_value(const Value& value);
    std::string changed_text(std::string text);
    Value changed_value(const Value& value);
    Value changed_leaf(const Value& value);
    template <class Items>
    Items changed_items(Items items);

    std::size_t below(std::size_t count) { return random_.next() % count; }
    const auto& one_of(const auto& items) { return items[below(items.size())]; }

    Form form_;
    ByteMutator change_bytes_;
    std::vector<std::string> words_{""};
    std::vector<std::string> lines_{"\n"};
    Random random_;
};

} // namespace tickyard::fuzz
