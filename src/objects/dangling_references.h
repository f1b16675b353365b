#pragma once

#include "objects/loaded_scripts.h"
#include "objects/model/store.h"

namespace tickyard::objects {

/// Warnings of names in objects' properties that lead nowhere. They are legal, since what they name may come later, but
/// just after `init` most are misspelt.
std::vector<Message> dangling_references(const LoadedScripts& scripts, const Store& store);

} // namespace tickyard::objects
