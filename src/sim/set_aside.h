// An edit of a game's files can leave a played value with no place: its property, its element or its material has gone,
// perhaps only by a typo. Such a value is set aside, not dropped. It travels with the state through clones and saves,
// and is put back by the first load or reload that has a place for it. No tick reads it, so it is no part of the hash.
#pragma once

#include "tickyard/sim/game.h"

#include <map>

namespace tickyard {

/// Parts of a state in their saved form, each under a name. Copies share them.
class SetAside {
public:
    SetAside() = default;

    /// What `save_into` put in a saved state, under the same key.
    explicit SetAside(const Value& saved, std::string_view key = "set_aside");

    /// Adds nothing if there is nothing.
    void save_into(Value::Map& saved, std::string_view key = "set_aside") const;

    /// In place of any that had that name.
    void keep(const std::string& name, Value value);

    /// Null if there is none.
    const Value* find(const std::string& name) const;
    std::optional<Value> take(const std::string& name);

    std::vector<std::string> names() const;

private:
    using Parts = std::map<std::string, std::shared_ptr<const Value>>;

    Parts& edit();

    std::shared_ptr<Parts> parts_;
};

/// Tells the author what has been set aside, such as "purse.gold of 'hero'".
Message no_place_for(const Place& place, std::string_view what);

} // namespace tickyard
