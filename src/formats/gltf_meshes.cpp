#include "formats/gltf_meshes.h"

#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <numeric>

namespace tickyard::gltf {
namespace {

/// Empty if there is none. Otherwise it has `count` elements.
std::vector<float> attribute(File& file, const std::map<std::string, int>& attributes, const std::string& name,
                             int width, std::size_t count) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) {
        return {};
    }
    require(item(file.json.accessors, found->second).count == count, "a mesh's attributes differ in length");
    return file.numbers(found->second, width);
}

std::vector<Vec3> vectors_of(const std::vector<float>& numbers) {
    std::vector<Vec3> vectors(numbers.size() / 3);
    for (std::size_t index = 0; index < vectors.size(); ++index) {
        vectors[index] = three(numbers, 3 * index);
    }
    return vectors;
}

std::vector<std::uint32_t> triangle_list(File& file, const tinygltf::Primitive& primitive, std::size_t count) {
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0U);
    if (primitive.indices >= 0) {
        order = file.numbers<std::uint32_t>(primitive.indices, 1);
    }
    require(std::ranges::all_of(order, [count](std::uint32_t index) { return index < count; }),
            "a triangle names a corner that is not there");
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
        order.resize(order.size() / 3 * 3);
        return order;
    }
    std::vector<std::uint32_t> list;
    for (std::size_t last = 2; last < order.size(); ++last) {
        const bool is_fan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
        const std::size_t flip = is_fan ? 0 : last % 2;
        list.insert(list.end(), {order[is_fan ? 0 : last - 2 + flip], order[last - 1 - flip], order[last]});
    }
    return list;
}

/// Of more than four joints, the heaviest four are kept.
std::vector<VertexWeights> read_weights(File& file, const tinygltf::Primitive& primitive, std::size_t count,
                                        std::size_t joint_count) {
    std::vector<VertexWeights> all(count);
    for (int set = 0; primitive.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
        const std::vector<float> joints =
            attribute(file, primitive.attributes, fmt::format("JOINTS_{}", set), 4, count);
        const std::vector<float> shares =
            attribute(file, primitive.attributes, fmt::format("WEIGHTS_{}", set), 4, count);
        for (std::size_t at = 0; at < shares.size(); ++at) {
            VertexWeights& weights = all[at / 4];
            const auto lightest = std::ranges::min_element(weights.shares);
            if (shares[at] > *lightest) {
                require(joints[at] >= 0 && joints[at] < static_cast<float>(joint_count),
                        "a vertex names a joint that is not there");
                *lightest = shares[at];
                weights.joints[static_cast<std::size_t>(lightest - weights.shares.begin())] = std::floor(joints[at]);
            }
        }
    }
    for (VertexWeights& weights : all) {
        const float sum = std::accumulate(weights.shares.begin(), weights.shares.end(), 0.0f);
        for (float& share : weights.shares) {
            share = sum > 1e-9f ? share / sum : 0.25f;
        }
    }
    return all;
}

/// A mesh with no normals is faceted, so each triangle gets corners of its own.
void make_faceted(ReadPrimitive& read) {
    const std::vector<std::uint32_t>& indices = read.mesh.indices;
    const auto spread = [&]<class Item>(std::vector<Item>& items) {
        std::vector<Item> each_corner;
        for (const std::uint32_t index : items.empty() ? std::span<const std::uint32_t>() : indices) {
            each_corner.push_back(items[index]);
        }
        items = std::move(each_corner);
    };
    spread(read.mesh.vertices);
    spread(read.mesh.weights);
    for (Model::Morph& morph : read.morphs) {
        spread(morph.positions);
        morph.normals.clear();
    }
    std::iota(read.mesh.indices.begin(), read.mesh.indices.end(), 0U);
    for (auto corners = read.mesh.vertices.begin(); corners != read.mesh.vertices.end(); corners += 3) {
        corners[0].normal = corners[1].normal = corners[2].normal =
            normalised(cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position));
    }
}

} // namespace

ReadPrimitive read_primitive(File& file, const tinygltf::Primitive& primitive, const UvMapping& uv,
                             std::size_t joint_count) {
    const std::map<std::string, int>& attributes = primitive.attributes;
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !attributes.contains("POSITION")) {
        file.warnings.insert("points and lines are left out");
        return {};
    }
    const std::uint64_t count =
        std::min<std::uint64_t>(item(file.json.accessors, attributes.at("POSITION")).count, 1U << 30);
    const std::uint64_t corners =
        primitive.indices >= 0 ? std::min<std::uint64_t>(item(file.json.accessors, primitive.indices).count, 1U << 30)
                               : count;
    const std::uint64_t listed = primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners : 3 * corners;
    const bool faceted = !attributes.contains("NORMAL");
    const std::uint64_t bytes_a_vertex = sizeof(Vertex) + (file.json.animations.empty() ? 0 : sizeof(VertexWeights)) +
                                         2 * sizeof(Vec3) * primitive.targets.size();
    file.sources.spend((count + (faceted ? listed : 0)) * bytes_a_vertex + listed * sizeof(std::uint32_t));

    const auto size = static_cast<std::size_t>(count);
    const std::vector<float> positions = attribute(file, attributes, "POSITION", 3, size);
    const std::vector<float> normals = attribute(file, attributes, "NORMAL", 3, size);
    const std::vector<float> colours = attribute(file, attributes, "COLOR_0", 3, size);
    std::vector<float> uvs = attribute(file, attributes, fmt::format("TEXCOORD_{}", uv.set), 2, size);
    uvs.resize(2 * size);

    ReadPrimitive read{{.indices = triangle_list(file, primitive, size)}};
    read.mesh.vertices.reserve(size);
    for (std::size_t at = 0; at < size; ++at) {
        read.mesh.vertices.push_back({three(positions, 3 * at), three(normals, 3 * at),
                                      uv({uvs[2 * at], uvs[2 * at + 1]}), shown(three(colours, 3 * at, {1, 1, 1}))});
    }
    if (joint_count > 0 && attributes.contains("JOINTS_0")) {
        read.mesh.weights = read_weights(file, primitive, size, joint_count);
    }
    for (const std::map<std::string, int>& target : primitive.targets) {
        read.morphs.push_back({vectors_of(attribute(file, target, "POSITION", 3, size)),
                               vectors_of(attribute(file, target, "NORMAL", 3, size))});
    }
    if (faceted) {
        make_faceted(read);
    }
    return read;
}

} // namespace tickyard::gltf
