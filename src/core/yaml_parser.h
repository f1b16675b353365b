// Text to a tree, by libyaml.
#pragma once

#include "core/yaml.h"

namespace tickyard {

/// Throws an Error at the first fault.
YamlNode parse_document(const SourceText& source, std::string_view text);

std::string given_twice(std::string_view key, const SourceText& source, int first_line);

} // namespace tickyard
