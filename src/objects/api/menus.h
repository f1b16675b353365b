#pragma once

#include "objects/script_context.h"

namespace tickyard::objects {

/// Before any script runs in a tick: applies the input to the menus that the last tick showed, and takes them down.
void operate_menus(ScriptContext& context, std::span<const Input> inputs, std::span<const Camera> cameras);

/// After the scripts have run: puts each menu's focus on a row that can have it.
void settle_menus(ScriptContext& context);

void draw_menus(Scene& scene, const Viewer& viewer, const LoadedScripts& scripts, const ObjectState& state);

/// The probe `menu`.
Value menu_probe(const ObjectState& state);

} // namespace tickyard::objects
