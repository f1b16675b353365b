// Lua as its makers build it, with none of our changes. Tests and benchmarks compare with it.
#pragma once

#include <memory>
#include <string>

namespace tickyard {

class StockLua {
public:
    StockLua();

    /// Returns the first result as `tostring` shows it. Throws a std::runtime_error with Lua's message.
    std::string run(const std::string& code, const std::string& name = "=stock");

private:
    std::shared_ptr<void> lua_;
};

} // namespace tickyard
