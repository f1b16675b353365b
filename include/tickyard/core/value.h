#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace tickyard {

/// A tree of plain data: what a probe answers, and what a game's state is saved as.
class Value {
public:
    using List = std::vector<Value>;
    /// Entries keep the order they were added in.
    using Map = std::vector<std::pair<std::string, Value>>;

    Value() = default;
    Value(bool truth) : data_(truth) {}
    Value(std::integral auto whole) : data_(static_cast<std::int64_t>(whole)) {}
    Value(double number) : data_(number) {}
    Value(std::string text) : data_(std::move(text)) {}
    Value(std::string_view text) : data_(std::string(text)) {}
    Value(const char* text) : data_(std::string(text)) {}
    Value(List list) : data_(std::move(list)) {}
    Value(Map map) : data_(std::move(map)) {}

    /// A float as the shortest decimal that means it, so a probe says 1.629 and not 1.6289999485.
    static Value rounded(float number);

    bool is_null() const { return data_.index() == 0; }
    bool is_number() const { return as<std::int64_t>() != nullptr || as<double>() != nullptr; }

    /// The content, if it is a T: bool, std::int64_t, double, std::string, List or Map. Otherwise null.
    template <class T>
    const T* as() const {
        return std::get_if<T>(&data_);
    }

    /// Either kind of number; 0 for anything else.
    double number() const;

    /// A map's entry by name, or a list's by its place counting from 1. Null if there is none.
    const Value* child(std::string_view name) const;

    /// Follows a dotted path such as `players.1.x`. The empty path is the value itself.
    const Value* find(std::string_view path) const;

    bool operator==(const Value&) const = default;

private:
    std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Map> data_;
};

/// Splits `players.1.x` into `players` and `1.x`.
std::pair<std::string_view, std::string_view> split_path(std::string_view path);

} // namespace tickyard
