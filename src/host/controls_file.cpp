#include "host/controls_file.h"

#include "core/stored_file.h"
#include "tickyard/core/fields.h"

namespace tickyard {
namespace {

constexpr StoredFormat controls_format{"controls", 1};

} // namespace

Rebindings read_controls(const std::filesystem::path& file) {
    return from_value<Rebindings>(read_stored_value(file, controls_format).value_or(Value::Map{}));
}

void write_controls(const std::filesystem::path& file, const Rebindings& rebindings) {
    write_stored_value(file, controls_format, to_value(rebindings));
}

} // namespace tickyard
