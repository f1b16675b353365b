#include "sim/set_aside.h"

#include <fmt/core.h>

namespace tickyard {

SetAside::SetAside(const Value& saved, std::string_view key) {
    const Value* all = saved.child(key);
    if (const auto* parts = all != nullptr ? all->as<Value::Map>() : nullptr) {
        for (const auto& [name, value] : *parts) {
            keep(name, value);
        }
    }
}

void SetAside::save_into(Value::Map& saved, std::string_view key) const {
    Value::Map parts;
    for (const std::string& name : names()) {
        parts.emplace_back(name, *find(name));
    }
    if (!parts.empty()) {
        saved.emplace_back(key, std::move(parts));
    }
}

SetAside::Parts& SetAside::edit() {
    if (parts_.use_count() != 1) {
        parts_ = std::make_shared<Parts>(parts_ ? *parts_ : Parts());
    }
    return *parts_;
}

void SetAside::keep(const std::string& name, Value value) {
    edit()[name] = std::make_shared<const Value>(std::move(value));
}

const Value* SetAside::find(const std::string& name) const {
    return parts_ && parts_->contains(name) ? parts_->at(name).get() : nullptr;
}

std::optional<Value> SetAside::take(const std::string& name) {
    if (find(name) == nullptr) {
        return std::nullopt;
    }
    return *edit().extract(name).mapped();
}

std::vector<std::string> SetAside::names() const {
    std::vector<std::string> all;
    if (parts_) {
        std::ranges::transform(*parts_, std::back_inserter(all), [](const auto& part) { return part.first; });
    }
    return all;
}

Message no_place_for(const Place& place, std::string_view what) {
    return {place, fmt::format("the game's files no longer have a place for {}, so that is kept aside", what), true,
            "it comes back if the edit is undone, even from a save"};
}

} // namespace tickyard
