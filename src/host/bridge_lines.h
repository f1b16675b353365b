#pragma once

#include <istream>
#include <string>

namespace tickyard {

/// A stream's lines, as UTF-8. It may be UTF-16 with its byte-order mark, which is what PowerShell writes.
class BridgeLines {
public:
    /// In bytes. Of a longer line only a little more than this is kept.
    static constexpr std::size_t longest = std::size_t{1} << 20;

    explicit BridgeLines(std::istream& stream) : stream_(stream) {}

    /// Returns false at the end. It never reads past a line's end, since the next may depend on the answer.
    bool read(std::string& line);

private:
    std::istream& stream_;
    bool started_ = false;
    /// Empty for UTF-8.
    std::string mark_;
};

} // namespace tickyard
