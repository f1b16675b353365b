// The API, written out for editors and for people.
#pragma once

#include <string>

namespace tickyard::objects {

struct Api;

/// A definition file for the Lua language server.
std::string annotations_of(const Api& api);

/// The manual's page, in Markdown.
std::string reference_of(const Api& api);

} // namespace tickyard::objects
