// Other tools' files, as things to place in a course.
#pragma once

#include "course/layout/shape_reader.h"

namespace tickyard::course {

struct ImportContext {
    Files& files;
    AssetCache& assets;
    const std::vector<Texture>& textures;
    /// The line that names the file.
    Place named_at;
    Diagnostics& diagnostics;
};

/// Null if it is missing or damaged, which has been reported. Throws an Error if the name is not a model's.
std::shared_ptr<const Model> load_model(const std::string& file, const ImportContext& context);

/// A mesh is in metres and in Blender's axes, a map is in its own units, and a terrain is 1 along each side. Throws an
/// Error if the file will not do.
Prefab import_file(const Import& import, const ImportContext& context);

Prefab import_map(const std::string& file, const ImportContext& context);

} // namespace tickyard::course
