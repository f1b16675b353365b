#include "host/bridge_lines.h"

#include "core/source_text.h"

#include <utility>

namespace tickyard {

bool BridgeLines::read(std::string& line) {
    if (!std::exchange(started_, true) && stream_.peek() >= 0xfe) {
        mark_.resize(2);
        stream_.read(mark_.data(), 2);
    }
    const std::string line_end = encoded_like(mark_, "\n").substr(mark_.size());
    std::string unit = line_end;
    line.clear();
    while (stream_.read(unit.data(), std::ssize(unit)) && unit != line_end) {
        if (line.size() <= longest * unit.size()) {
            line += unit;
        }
    }
    const bool any = stream_.good() || !line.empty();
    line = to_utf8(mark_ + line).value_or(line);
    return any;
}

} // namespace tickyard
