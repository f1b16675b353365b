#pragma once

#include "objects/model/store.h"
#include "objects/rules.h"

namespace tickyard::objects {

/// Warnings of names in objects' properties that lead nowhere. They are legal, since what they name may come later, but
/// just after `init` most are misspelt.
std::vector<Message> loose_ends(const Rules& rules, const Store& store);

} // namespace tickyard::objects
