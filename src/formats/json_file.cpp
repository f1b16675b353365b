#include "formats/json_file.h"

#include "core/json.h"
#include "formats/editor_file.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace tickyard {

nlohmann::json parse_json_file(const std::string& name, std::string_view text, std::string_view advice) {
    constexpr std::size_t most_json_values = 10'000'000;
    try {
        check_json_limits(text, most_json_values);
        return nlohmann::json::parse(text);
    } catch (const Error& error) {
        throw Error({name}, error.what(), error.hint());
    } catch (const nlohmann::json::exception& error) {
        const auto* syntax = dynamic_cast<const nlohmann::json::parse_error*>(&error);
        const std::string_view before = text.substr(0, syntax != nullptr && syntax->byte > 0 ? syntax->byte - 1 : 0);
        const std::string_view why = error.what();
        throw Error({name, static_cast<int>(std::ranges::count(before, '\n')) + 1},
                    fmt::format("this is not JSON: {}", why.substr(std::min(why.find(" - "), why.size() - 3) + 3)),
                    syntax_hint(text, before.size(), advice));
    }
}

} // namespace tickyard
