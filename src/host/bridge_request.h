#pragma once

#include "sim/actions.h"
#include "tickyard/core/value.h"
#include "tickyard/sim/input.h"

namespace tickyard {

/// One JSON object from a bridge's client. Each reader takes the keys it knows, and `finish` refuses any that are left.
/// Every fault throws an Error.
class BridgeRequest {
public:
    /// `what` names it in errors.
    BridgeRequest(const Value& object, std::string what);

    /// Null if it is not there.
    const Value* take(std::string_view key);

    std::optional<std::string> text(std::string_view key);
    std::vector<std::string> texts(std::string_view key);
    int whole(std::string_view key, int low, int high, int fallback);
    /// Two numbers, each from `-limit` to `limit`; zeros if it is not there.
    std::array<double, 2> pair(std::string_view key, double limit);

    void finish() const;

private:
    const Value::Map* entries_;
    std::string what_;
    std::vector<std::string_view> known_;
};

/// `{"buttons": [...], "left": [X, Y], "right": [X, Y], "look": [X, Y], "commands": [...], "present": true}`
Input read_input(const Value& object, std::span<const InputAction> actions);

} // namespace tickyard
