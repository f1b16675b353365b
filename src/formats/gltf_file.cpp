#include "formats/gltf_file.h"

#include "core/binary.h"
#include "core/json.h"
#include "core/source_text.h"
#include "core/text.h"
#include "formats/json_file.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

#include <cstring>

namespace tickyard::gltf {
namespace {

/// Each node reads its mesh's again.
constexpr std::uint64_t most_numbers = 100'000'000;

/// The last two only adjust gloss, which nothing here has.
constexpr std::array<std::string_view, 9> known_extensions{
    "KHR_texture_transform",   "KHR_materials_unlit",    "KHR_materials_emissive_strength",
    "KHR_mesh_quantization",   "KHR_lights_punctual",    "KHR_materials_pbrSpecularGlossiness",
    "EXT_mesh_gpu_instancing", "KHR_materials_specular", "KHR_materials_ior"};

std::span<const Value> list_in(const Value& json, std::string_view name) {
    const Value* child = json.child(name);
    return child != nullptr && child->as<Value::List>() != nullptr ? *child->as<Value::List>()
                                                                   : std::span<const Value>();
}

std::vector<std::string> unknown_extensions(const Value& json, std::string_view list) {
    std::vector<std::string> unknown;
    for (const Value& each : list_in(json, list)) {
        if (const auto* name = each.as<std::string>(); name && std::ranges::count(known_extensions, *name) == 0) {
            unknown.push_back(printable(*name, 80));
        }
    }
    return unknown;
}

/// tinygltf would follow any nesting, and gives no line for a mistake.
Value checked_json(std::string_view text, bool is_binary) {
    try {
        if (!is_binary) {
            parse_json_file("glTF", text, "export it again");
        }
    } catch (const Error& error) {
        throw Error(fmt::format("on its line {}, {}", error.place().line, error.what()), error.hint());
    }
    Value json = parse_json(text);
    if (const Value* asset = json.child("asset"); asset != nullptr && asset->child("version") != nullptr) {
        const auto* version = asset->child("version")->as<std::string>();
        if (version == nullptr || !version->starts_with('2')) {
            throw Error("it is not glTF 2.0", "export it again, as glTF 2.0");
        }
    }
    for (const std::string& extension : unknown_extensions(json, "extensionsRequired")) {
        throw Error(fmt::format("it needs {}, which Tickyard does not support", extension),
                    extension.find("texture") != std::string::npos       ? "export it with PNG or JPEG textures"
                    : extension.find("compression") != std::string::npos ? "export it without compression"
                                                                         : "export it without that extension");
    }
    return json;
}

/// tinygltf does not check that a picture lies inside its buffer, so only one that has a URI is taken here.
bool keep_picture(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                  int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*unused*/) {
    if (image->bufferView < 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

template <class Stored>
double number_at(const char* bytes, bool normalised) {
    Stored number{};
    std::memcpy(&number, bytes, sizeof number);
    return normalised ? std::max(static_cast<double>(number) / std::numeric_limits<Stored>::max(), -1.0) : number;
}

double number_of_type(int type, const char* bytes, bool normalised) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return number_at<std::int8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return number_at<std::uint8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return number_at<std::int16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return number_at<std::uint16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return number_at<std::uint32_t>(bytes, false);
    default:
        return number_at<float>(bytes, false);
    }
}

std::size_t size_of_type(int type) {
    const int size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(type));
    require(size > 0 && size <= 4, "an accessor has no type that glTF knows");
    return static_cast<std::size_t>(size);
}

} // namespace

void require(bool condition, std::string_view what) {
    if (!condition) {
        throw Error(fmt::format("it is damaged: {}", what), "export it again");
    }
}

Vec3 shown(Vec3 linear) {
    const auto one = [](float part) {
        return part <= 0 || part == 1 ? std::max(part, 0.0f) : static_cast<float>(portable::pow(part, 1 / 2.2));
    };
    return {one(linear.x), one(linear.y), one(linear.z)};
}

const tinygltf::Value& member(const tinygltf::Value& object, const char* name) {
    static const tinygltf::Value null;
    return object.Has(name) ? object.Get(name) : null;
}

const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const char* extension, const char* name) {
    static const tinygltf::Value null;
    const auto found = extensions.find(extension);
    return member(found != extensions.end() ? found->second : null, name);
}

std::vector<double> numbers_in(const tinygltf::Value& value, std::vector<double> otherwise) {
    for (std::size_t index = 0; index < otherwise.size(); ++index) {
        const tinygltf::Value& each = index < value.ArrayLen() ? value.Get(static_cast<int>(index)) : value;
        otherwise[index] = each.IsNumber() ? each.GetNumberAsDouble() : otherwise[index];
        require(std::abs(otherwise[index]) < 1e9, "a number is out of range");
    }
    return otherwise;
}

File::File(std::string_view bytes, const ModelSources& of) : sources(of) {
    const bool is_binary = bytes.starts_with("glTF");
    std::string text;
    if (is_binary) {
        require(bytes.size() >= 20, "it is cut short");
        std::string_view rest = bytes.substr(12);
        const auto size = take_number<std::uint32_t>(rest);
        text = rest.substr(4, size);
    } else if (bytes.starts_with("version https://git-lfs")) {
        throw Error("it is a Git LFS pointer, and not the model itself", "run 'git lfs pull'");
    } else {
        text = to_utf8(bytes).value_or("");
        if (const std::size_t first = text.find_first_not_of(" \t\r\n"); first == text.npos || text[first] != '{') {
            throw Error("it is not a glTF file", "export it as glTF 2.0, in a .glb or a .gltf");
        }
    }
    const Value checked = checked_json(text, is_binary);
    // tinygltf gives each buffer of a binary file a copy of its bytes.
    sources.spend(std::uint64_t{bytes.size()} * (is_binary ? list_in(checked, "buffers").size() : 1));
    for (const std::string& extension : unknown_extensions(checked, "extensionsUsed")) {
        warnings.insert(fmt::format("the extension {} is ignored", extension));
    }

    const auto read_side_file = [this](std::vector<unsigned char>* content, std::string* /*error*/,
                                       const std::string& path, void* /*unused*/) {
        try {
            const std::string read = sources.read_side_file(path);
            content->assign(read.begin(), read.end());
        } catch (const Error& error) {
            unread_[path] = error.what();
        }
        return !content->empty();
    };
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader(keep_picture, nullptr);
    loader.SetFsCallbacks(
        {[](const std::string&, void*) { return true; }, [](const std::string& path, void*) { return path; },
         read_side_file,
         [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) { return false; },
         [](std::size_t* size, std::string*, const std::string&, void*) { return *size = 0, true; }});
    std::string error;
    std::string warning;
    const bool loaded = is_binary ? loader.LoadBinaryFromMemory(&json, &error, &warning,
                                                                reinterpret_cast<const unsigned char*>(&bytes.front()),
                                                                static_cast<unsigned>(bytes.size()))
                                  : loader.LoadASCIIFromString(&json, &error, &warning, text.data(),
                                                               static_cast<unsigned>(text.size()), "");
    if (!loaded && !unread_.empty() && json.images.empty()) {
        throw Error(fmt::format("it keeps its meshes in '{}', but {}", printable(unread_.begin()->first),
                                unread_.begin()->second),
                    "copy that file into the game's folder, at the same place beside the model");
    }
    require(loaded, printable(error.substr(0, error.find('\n'))));
}

std::string_view File::bytes_of_view(int index) const {
    const tinygltf::BufferView& view = item(json.bufferViews, index);
    const std::vector<unsigned char>& bytes = item(json.buffers, view.buffer).data;
    require(view.byteOffset <= bytes.size() && view.byteLength <= bytes.size() - view.byteOffset,
            "a buffer view runs past its buffer");
    return {reinterpret_cast<const char*>(bytes.data()) + view.byteOffset, view.byteLength};
}

template <class Number>
void File::read_elements(std::string_view bytes, std::size_t offset, std::size_t stride, int type, bool normalised,
                         std::size_t width, std::span<Number> numbers) const {
    const std::size_t size = size_of_type(type);
    const std::uint64_t count = numbers.size() / width;
    require(count == 0 || (offset <= bytes.size() && (count - 1) * stride + width * size <= bytes.size() - offset),
            "an accessor runs past its buffer");
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const double number =
            number_of_type(type, &bytes[offset + index / width * stride + index % width * size], normalised);
        require(number >= (std::integral<Number> ? 0 : -1e9) && number <= 1e9, "a number is out of range");
        numbers[index] = static_cast<Number>(number);
    }
}

template <class Number>
std::vector<Number> File::numbers(int index, int wanted) {
    const tinygltf::Accessor& accessor = item(json.accessors, index);
    const int parts = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
    require(parts >= wanted, "an accessor has too few numbers in each element");
    const auto width = static_cast<std::size_t>(wanted);
    numbers_read_ += std::min<std::uint64_t>(accessor.count, most_numbers + 1) * width;
    if (numbers_read_ > most_numbers) {
        throw Error(fmt::format("its meshes and clips come to more than {} numbers", most_numbers), "decimate it");
    }
    const std::size_t packed = size_of_type(accessor.componentType) * static_cast<std::size_t>(parts);
    const auto read = [&](int view, std::size_t offset, std::size_t stride, std::vector<Number>& into) {
        read_elements<Number>(bytes_of_view(view), offset, stride > 0 ? stride : packed, accessor.componentType,
                              accessor.normalized, width, into);
    };

    // With no buffer view it is all zeros, but for its sparse part.
    std::vector<Number> all(accessor.count * width);
    if (accessor.bufferView >= 0) {
        read(accessor.bufferView, accessor.byteOffset, item(json.bufferViews, accessor.bufferView).byteStride, all);
    }
    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        require(sparse.count >= 0 && std::cmp_less_equal(sparse.count, accessor.count),
                "a sparse accessor is too long");
        std::vector<std::uint32_t> places(static_cast<std::size_t>(sparse.count));
        read_elements<std::uint32_t>(bytes_of_view(sparse.indices.bufferView), sparse.indices.byteOffset,
                                     size_of_type(sparse.indices.componentType), sparse.indices.componentType, false, 1,
                                     places);
        std::vector<Number> values(places.size() * width);
        read(sparse.values.bufferView, sparse.values.byteOffset, 0, values);
        for (std::size_t at = 0; at < values.size(); ++at) {
            require(places[at / width] < accessor.count, "a sparse accessor names an element that is not there");
            all[places[at / width] * width + at % width] = values[at];
        }
    }
    return all;
}

template std::vector<float> File::numbers(int, int);
template std::vector<std::uint32_t> File::numbers(int, int);

std::string_view File::picture_bytes(int index) {
    const tinygltf::Image& image = item(json.images, index);
    if (image.bufferView >= 0) {
        return bytes_of_view(image.bufferView);
    }
    if (image.image.empty()) {
        std::string path;
        tinygltf::URIDecode(image.uri, &path, nullptr);
        warnings.insert(fmt::format("the texture '{}' cannot be read, so pink squares stand in for it: {}",
                                    printable(path, 200), unread_.contains(path) ? unread_[path] : "it is empty"));
    }
    return {reinterpret_cast<const char*>(image.image.data()), image.image.size()};
}

} // namespace tickyard::gltf
