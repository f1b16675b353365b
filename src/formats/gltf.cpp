#include "formats/gltf.h"

#include "core/binary.h"
#include "core/json.h"
#include "core/png.h"

#include <fmt/core.h>
#include <stb_image.h>
#include <tiny_gltf.h>

#include <cstring>
#include <numeric>
#include <span>

namespace tickyard {
namespace {

constexpr std::size_t most_vertices = 4'000'000;
constexpr int most_nodes = 100'000;
/// Each node reads its mesh's again.
constexpr std::uint64_t most_numbers = 60'000'000;

using Spend = std::function<void(std::uint64_t bytes)>;

void require(bool condition, std::string_view what) {
    if (!condition) {
        throw Error(fmt::format("it is damaged: {}", what), "export it again, as glTF Binary");
    }
}

/// tinygltf checks few of the numbers by which one part of a file names another.
template <class T>
const T& item(const std::vector<T>& list, int index) {
    require(index >= 0 && index < std::ssize(list), "it refers to a part that it does not have");
    return list[static_cast<std::size_t>(index)];
}

/// Where the axes and the origin go.
struct Matrix {
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, up}};
    Vec3 origin;

    Vec3 turn(Vec3 way) const { return axes[0] * way.x + axes[1] * way.y + axes[2] * way.z; }
    Matrix operator*(const Matrix& inner) const {
        return {{turn(inner.axes[0]), turn(inner.axes[1]), turn(inner.axes[2])}, origin + turn(inner.origin)};
    }
    bool mirrors() const { return dot(cross(axes[0], axes[1]), axes[2]) < 0; }
    Vec3 normal(Vec3 way) const {
        const Matrix cofactors{{cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])}};
        return normalised(cofactors.turn(way)) * (mirrors() ? -1.0f : 1.0f);
    }
};

Vec3 three(const std::vector<double>& numbers, std::size_t first, Vec3 otherwise) {
    const auto part = [&](std::size_t index) { return static_cast<float>(numbers[first + index]); };
    return numbers.size() >= first + 3 ? Vec3{part(0), part(1), part(2)} : otherwise;
}

Matrix matrix_of(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) {
        return {{three(node.matrix, 0, {}), three(node.matrix, 4, {}), three(node.matrix, 8, {})},
                three(node.matrix, 12, {})};
    }
    const Rotation turn{three(node.rotation, 0, {}),
                        node.rotation.size() == 4 ? static_cast<float>(node.rotation[3]) : 1};
    const Vec3 scale = three(node.scale, 0, {1, 1, 1});
    return {{turn * Vec3{scale.x, 0, 0}, turn * Vec3{0, scale.y, 0}, turn * Vec3{0, 0, scale.z}},
            three(node.translation, 0, {})};
}

/// glTF's colours are linear, and ours are as the screen shows them.
Vec3 shown(Vec3 linear) {
    const Vec3 held = max(linear, {});
    return {std::sqrt(held.x), std::sqrt(held.y), std::sqrt(held.z)};
}

template <class T>
double number_at(const unsigned char* bytes, bool normalised) {
    T number{};
    std::memcpy(&number, bytes, sizeof number);
    return normalised && std::integral<T> ? static_cast<double>(number) / std::numeric_limits<T>::max() : number;
}

class Reader {
public:
    Reader(const tinygltf::Model& file, const Spend& spend) : file_(file), spend_(spend) {}

    Model read() {
        const Matrix z_up{{{{-1, 0, 0}, up, {0, 1, 0}}}};
        for (const int node : item(file_.scenes, std::max(file_.defaultScene, 0)).nodes) {
            add_node(node, z_up, 0);
        }
        spend_(vertices_ * sizeof(Vertex));
        Model model;
        for (const auto& [material, mesh] : meshes_) {
            model.parts.push_back(part_of(material, mesh));
        }
        if (model.parts.empty()) {
            throw Error("it has no triangles");
        }
        return model;
    }

private:
    /// The first `width` numbers of each element, in a row.
    std::vector<double> numbers(int index, int width) {
        const tinygltf::Accessor& accessor = item(file_.accessors, index);
        if (accessor.sparse.isSparse) {
            throw Error("it has sparse accessors", "export it without them");
        }
        const tinygltf::BufferView& view = item(file_.bufferViews, accessor.bufferView);
        const std::vector<unsigned char>& bytes = item(file_.buffers, view.buffer).data;
        const int size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(accessor.componentType));
        const int stride = accessor.ByteStride(view);
        require(size > 0 && stride > 0 &&
                    tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)) >= width &&
                    std::max({accessor.count, view.byteOffset, accessor.byteOffset}) <= bytes.size(),
                "an accessor makes no sense");
        numbers_ += std::uint64_t{accessor.count} * static_cast<unsigned>(width);
        if (numbers_ > most_numbers) {
            throw Error(fmt::format("its meshes come to more than {} numbers", most_numbers), "decimate it");
        }
        std::vector<double> all;
        for (std::size_t element = 0; element < accessor.count; ++element) {
            for (int part = 0; part < width; ++part) {
                const std::size_t at = view.byteOffset + accessor.byteOffset +
                                       element * static_cast<std::size_t>(stride) +
                                       static_cast<std::size_t>(part * size);
                require(at + static_cast<std::size_t>(size) <= bytes.size(), "an accessor runs past its buffer");
                all.push_back(number(&bytes[at], accessor));
                require(std::abs(all.back()) < 1e12, "a number is out of range");
            }
        }
        return all;
    }

    static double number(const unsigned char* bytes, const tinygltf::Accessor& accessor) {
        switch (accessor.componentType) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return number_at<std::int8_t>(bytes, accessor.normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return number_at<std::uint8_t>(bytes, accessor.normalized);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return number_at<std::int16_t>(bytes, accessor.normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return number_at<std::uint16_t>(bytes, accessor.normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return number_at<std::uint32_t>(bytes, false);
        default:
            return number_at<float>(bytes, false);
        }
    }

    void add_node(int index, const Matrix& outer, int depth) {
        require(depth < 200 && ++nodes_ < most_nodes, "its nodes form a loop");
        const tinygltf::Node& node = item(file_.nodes, index);
        const Matrix matrix = outer * matrix_of(node);
        if (node.mesh >= 0) {
            for (const tinygltf::Primitive& primitive : item(file_.meshes, node.mesh).primitives) {
                add_primitive(primitive, matrix);
            }
        }
        for (const int child : node.children) {
            add_node(child, matrix, depth + 1);
        }
    }

    void add_primitive(const tinygltf::Primitive& primitive, const Matrix& matrix) {
        const auto attribute = [&](const char* name, int width) {
            const auto found = primitive.attributes.find(name);
            return found != primitive.attributes.end() ? numbers(found->second, width) : std::vector<double>();
        };
        require(++primitives_ < 10 * most_nodes, "it has too many parts");
        if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
            return;
        }
        const std::vector<double> positions = attribute("POSITION", 3);
        const std::vector<double> normals = attribute("NORMAL", 3);
        const std::vector<double> colours = attribute("COLOR_0", 3);
        std::vector<double> uvs = attribute("TEXCOORD_0", 2);
        const std::size_t count = positions.size() / 3;
        uvs.resize(2 * count);
        std::vector<double> order(count);
        std::iota(order.begin(), order.end(), 0.0);
        if (primitive.indices >= 0) {
            order = numbers(primitive.indices, 1);
        }
        const auto vertex = [&](std::size_t place) {
            require(order[place] >= 0 && order[place] < static_cast<double>(count),
                    "a triangle names a corner that is not there");
            const auto at = static_cast<std::size_t>(order[place]);
            return Vertex{matrix.origin + matrix.turn(three(positions, 3 * at, {})),
                          matrix.normal(three(normals, 3 * at, {})),
                          {static_cast<float>(uvs[2 * at]), static_cast<float>(uvs[2 * at + 1])},
                          shown(three(colours, 3 * at, {1, 1, 1}))};
        };

        const bool two_sided = primitive.material >= 0 && item(file_.materials, primitive.material).doubleSided;
        for (std::size_t last = 2; last < order.size(); last += primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
            std::array corners{vertex(primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : last - 2), vertex(last - 1),
                               vertex(last)};
            if (matrix.mirrors() != (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && last % 2 == 1)) {
                std::swap(corners[0], corners[1]);
            }
            add_triangle(primitive.material, corners, 1);
            if (two_sided) {
                add_triangle(primitive.material, {corners[1], corners[0], corners[2]}, -1);
            }
        }
    }

    void add_triangle(int material, const std::array<Vertex, 3>& corners, float side) {
        vertices_ += 3;
        if (vertices_ > most_vertices) {
            throw Error(fmt::format("it has more than {} triangles", most_vertices / 3), "decimate it");
        }
        std::shared_ptr<Mesh>& mesh = meshes_[material];
        mesh = mesh ? mesh : std::make_shared<Mesh>();
        const Vec3 flat =
            normalised(cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position));
        for (Vertex corner : corners) {
            require(length_squared(corner.position) < 1e24f, "a corner is out of range");
            corner.normal = corner.normal == Vec3{} ? flat : corner.normal * side;
            mesh->indices.push_back(static_cast<std::uint32_t>(mesh->vertices.size()));
            mesh->vertices.push_back(corner);
            mesh->bounds.add(corner.position);
        }
    }

    /// Null if it will not do.
    std::shared_ptr<const Image> decode(const tinygltf::Image& picture, bool opaque) const {
        std::span<const unsigned char> bytes = picture.image;
        if (picture.bufferView >= 0) {
            const tinygltf::BufferView& view = item(file_.bufferViews, picture.bufferView);
            bytes = item(file_.buffers, view.buffer).data;
            require(view.byteOffset <= bytes.size() && view.byteLength <= bytes.size() - view.byteOffset,
                    "a picture runs past its buffer");
            bytes = bytes.subspan(view.byteOffset, view.byteLength);
        }
        constexpr int longest_side = 8192;
        const int size = static_cast<int>(bytes.size());
        Image image;
        if (stbi_info_from_memory(bytes.data(), size, &image.width, &image.height, nullptr) == 0 ||
            std::min(image.width, image.height) < 1 || std::max(image.width, image.height) > longest_side) {
            return nullptr;
        }
        spend_(std::uint64_t{4} * static_cast<unsigned>(image.width * image.height));
        if (const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
            text.starts_with("\x89PNG")) {
            image = decode_png(text);
        } else if (const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
                       stbi_load_from_memory(bytes.data(), size, &image.width, &image.height, nullptr, 4),
                       stbi_image_free}) {
            image.pixels.assign(pixels.get(), pixels.get() + std::ptrdiff_t{4} * image.width * image.height);
        }
        for (std::size_t at = 3; at < image.pixels.size() && opaque; at += 4) {
            image.pixels[at] = 255;
        }
        return image.pixels.empty() ? nullptr : std::make_shared<Image>(std::move(image));
    }

    Model::Part part_of(int material, const std::shared_ptr<Mesh>& mesh) {
        if (material < 0) {
            return {mesh};
        }
        const tinygltf::Material& source = item(file_.materials, material);
        const std::vector<double>& factor = source.pbrMetallicRoughness.baseColorFactor;
        const Vec3 colour = shown(three(factor, 0, {1, 1, 1}));
        const float alpha = source.alphaMode == "BLEND" && factor.size() == 4 ? static_cast<float>(factor[3]) : 1;
        Model::Part part{mesh, nullptr, {colour.x, colour.y, colour.z, alpha}};
        if (const int texture = source.pbrMetallicRoughness.baseColorTexture.index; texture >= 0) {
            const std::pair use{item(file_.textures, texture).source, source.alphaMode == "OPAQUE"};
            const auto [entry, is_new] = textures_.try_emplace(use);
            part.texture = entry->second = is_new ? decode(item(file_.images, use.first), use.second) : entry->second;
        }
        return part;
    }

    const tinygltf::Model& file_;
    const Spend& spend_;
    std::map<int, std::shared_ptr<Mesh>> meshes_;
    /// By their picture, and whether they are opaque.
    std::map<std::pair<int, bool>, std::shared_ptr<const Image>> textures_;
    std::size_t vertices_ = 0;
    std::uint64_t numbers_ = 0;
    int primitives_ = 0;
    int nodes_ = 0;
};

/// tinygltf does not check that a picture lies inside its buffer, so only one that is written in the JSON is taken
/// here.
bool keep_picture(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                  int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*unused*/) {
    if (image->bufferView < 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

/// tinygltf would follow any nesting, and gives each buffer a copy of the file's bytes.
void check_json_chunk(std::string_view bytes, const Spend& spend) {
    require(bytes.size() >= 20, "it is cut short");
    std::string_view rest = bytes.substr(12);
    const auto size = take_number<std::uint32_t>(rest);
    const std::string_view chunk = rest.substr(4, size);
    const Value json = parse_json(chunk);
    if (const Value* buffers = json.child("buffers"); buffers != nullptr && buffers->as<Value::List>() != nullptr) {
        spend(std::uint64_t{bytes.size()} * buffers->as<Value::List>()->size());
    }
}

} // namespace

Model read_glb(std::string_view bytes, const Spend& spend) {
    if (!bytes.starts_with("glTF")) {
        throw Error("it is not a binary glTF file", "export it as glTF Binary (.glb)");
    }
    check_json_chunk(bytes, spend);
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader(keep_picture, nullptr);
    // A model has no way to other files.
    loader.SetFsCallbacks({[](const std::string&, void*) { return false; },
                           [](const std::string& path, void*) { return path; },
                           [](std::vector<unsigned char>*, std::string*, const std::string&, void*) { return false; }});
    tinygltf::Model file;
    std::string error;
    std::string warning;
    const bool loaded =
        loader.LoadBinaryFromMemory(&file, &error, &warning, reinterpret_cast<const unsigned char*>(&bytes.front()),
                                    static_cast<unsigned>(bytes.size()));
    for (const std::string& extension : file.extensionsRequired) {
        if (extension.find("compression") != std::string::npos) {
            throw Error(fmt::format("it needs {}", extension), "export it without compression");
        }
    }
    require(loaded, error.substr(0, error.find('\n')));
    return Reader(file, spend).read();
}

} // namespace tickyard
