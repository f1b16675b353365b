#pragma once

#include "script/code.h"

namespace tickyard::script {

/// Throws an Error unless every record is well formed, every reference leads to an object of the right kind, and every
/// coroutine fits its code. A heap from a save, a replay or a host must pass this before anything else reads it.
void check_heap(const Heap& heap, const FileCodes& files);

} // namespace tickyard::script
