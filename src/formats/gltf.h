#pragma once

#include "formats/model.h"
#include "tickyard/core/hash.h"

#include <functional>
#include <map>

namespace tickyard {

inline constexpr std::array<std::string_view, 2> model_endings{".glb", ".gltf"};

/// Decoded pictures, by the hash of their files. The models of a kit often each hold a copy of one.
using SharedPictures = std::map<Hash, std::shared_ptr<const Image>>;

struct ModelSources {
    /// By its path from the model's own folder. Throws an Error if there is none.
    std::function<std::string(std::string_view path)> read_side_file;
    /// Is told of the memory for each large part before it is made, and may throw an Error.
    std::function<void(std::uint64_t bytes)> spend;
    SharedPictures& pictures;
};

/// The default scene of a glTF 2.0 file, binary or not. Throws an Error that says what is wrong.
Model read_gltf(std::string_view bytes, const ModelSources& sources);

} // namespace tickyard
