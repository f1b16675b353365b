#include "script/heap/record.h"

#include "tickyard/core/error.h"

namespace tickyard::script {

void Encoder::grow(std::size_t by) {
    const std::size_t used = bytes().size();
    buffer_.resize(std::max(2 * buffer_.size(), used + by));
    writer_.at_ = buffer_.data() + used;
}

std::vector<Item> items_of(std::string_view record) {
    std::vector<Item> items;
    for (Decoder decoder(record); !decoder.at_end();) {
        items.push_back(decoder.next());
    }
    return items;
}

void throw_invalid(std::string_view why) {
    throw Error("the state of its Lua is not one that a game can have: " + std::string(why));
}

} // namespace tickyard::script
