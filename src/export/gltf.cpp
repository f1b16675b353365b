#include "export/gltf.h"

#include "core/png.h"
#include "core/seal.h"
#include "core/transformed.h"
#include "course/layout/faces.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <numeric>
#include <sstream>

namespace tickyard {
namespace {

using course::Shape;
using Extras = tinygltf::Value::Object;

Vec3 y_up(Vec3 ours) {
    return {ours.x, ours.z, -ours.y};
}

std::vector<double> numbers_of(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

/// Ours are as the screen shows them, and may be brighter than white.
Vec3 linear(Vec3 shown) {
    const auto one = [](float part) {
        return part > 0 ? static_cast<float>(portable::pow(std::min(part, 1.0f), 2.2)) : 0;
    };
    return {one(shown.x), one(shown.y), one(shown.z)};
}

tinygltf::Node node_at(std::string name, Vec3 at, float heading, Extras extras) {
    tinygltf::Node node;
    node.name = std::move(name);
    node.translation = numbers_of(y_up(at));
    const SinCos half = sin_cos(heading / 2);
    node.rotation = {0, half.sin, 0, half.cos};
    node.extras = extras.empty() ? tinygltf::Value() : tinygltf::Value(std::move(extras));
    return node;
}

template <class Item>
int append(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

bool is_convex(const Shape& shape) {
    return shape.cuts.empty() && (shape.mesh ? shape.mesh->convex : shape.kind != course::ShapeKind::stairs);
}

class Exporter {
public:
    explicit Exporter(const course::Course& course) : course_(course), layout_(course.layout()) {
        file_.asset.version = "2.0";
        file_.asset.generator = blank_seal;
        file_.buffers.emplace_back();
        file_.defaultScene = 0;
        file_.scenes.emplace_back().name = layout_.title;
    }

    void add_shapes(JobPool& jobs) {
        const std::vector<std::vector<course::Batch>> baked =
            course::Bake(layout_, course_.mesh()).batches_of_each_shape(jobs);
        std::vector<tinygltf::Node> nodes;
        std::map<int, int> copies;
        for (std::size_t index = 0; index < layout_.shapes.size(); ++index) {
            const Shape& shape = layout_.shapes[index];
            const int copy = ++copies[shape.line];
            // The kind comes after the tag, since Godot reads a name's last word as an order.
            const std::string name =
                fmt::format("{}{}{}_{}{}", shape.tag, shape.tag.empty() ? "" : "_", name_of(shape.kind), shape.line,
                            copy > 1 ? fmt::format("_{}", copy) : "");
            tinygltf::Node& node = nodes.emplace_back(node_at(
                name, shape.at, shape.yaw, shape.tag.empty() ? Extras{} : Extras{{"tag", tinygltf::Value(shape.tag)}}));
            node.mesh = add_mesh(
                name, transformed(baked[index], [&](const course::Batch& batch) { return looks_of(shape, batch); }));
            tinygltf::Node solid;
            solid.name = name + (is_convex(shape) ? "-convcolonly" : "-colonly");
            solid.mesh = add_mesh(name + "_collision", collision_of(shape));
            if (solid.mesh >= 0) {
                node.children = {append(file_.nodes, std::move(solid))};
            }
        }
        add_group("shapes", std::move(nodes));
    }

    void add_places() {
        const auto marker = [](const course::Marker& each) { return node_at(each.name, each.at, each.heading, {}); };
        add_group("spawns", transformed(layout_.spawns, marker));
        add_group("targets", transformed(layout_.targets, marker));
        add_group("fighters", transformed(layout_.fighters, marker));
        const auto goal_node = [](const course::Goal& goal) {
            return node_at(goal.name, goal.at, 0,
                           {{"radius", tinygltf::Value(double{goal.radius})}, {"exit", tinygltf::Value(goal.exit)}});
        };
        add_group("goals", transformed(layout_.goals, goal_node));
        const auto object_node = [](const objects::Placement& object) {
            Extras extras{{"template", tinygltf::Value(object.template_name)}};
            for (const auto& [name, text] : object.properties) {
                extras[name] = tinygltf::Value(text);
            }
            return node_at(object.name, object.at, object.heading, std::move(extras));
        };
        const auto lamp_node = [](const course::Lamp& lamp) {
            const auto number = [](float value) { return tinygltf::Value(double{value}); };
            const auto [r, g, b] = lamp.light.colour;
            return node_at(fmt::format("lamp_{}", lamp.line), lamp.light.position, 0,
                           {{"range", number(lamp.light.range)},
                            {"colour", tinygltf::Value(tinygltf::Value::Array{number(r), number(g), number(b)})}});
        };
        add_group("lamps", transformed(layout_.lamps, lamp_node));
        add_group("objects", transformed(layout_.objects, object_node));
    }

    std::string bytes() {
        if (file_.bufferViews.empty()) {
            file_.buffers.clear();
        }
        std::ostringstream stream;
        if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&file_, stream, false, true)) {
            throw Error("the glTF file could not be made");
        }
        return std::move(stream).str();
    }

private:
    void add_group(const char* name, std::vector<tinygltf::Node> members) {
        tinygltf::Node group;
        group.name = name;
        for (tinygltf::Node& member : members) {
            group.children.push_back(append(file_.nodes, std::move(member)));
        }
        if (!group.children.empty()) {
            file_.scenes.front().nodes.push_back(append(file_.nodes, std::move(group)));
        }
    }

    int add_bytes(std::span<const std::byte> bytes, int target = 0) {
        std::vector<unsigned char>& data = file_.buffers.front().data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = (data.size() + 3) / 4 * 4;
        view.byteLength = bytes.size();
        view.target = target;
        data.resize(view.byteOffset + bytes.size());
        std::memcpy(data.data() + view.byteOffset, bytes.data(), bytes.size());
        return append(file_.bufferViews, std::move(view));
    }

    template <class Item>
    int add_accessor(const std::vector<Item>& items) {
        constexpr bool indices = std::integral<Item>;
        tinygltf::Accessor accessor;
        accessor.bufferView = add_bytes(std::as_bytes(std::span(items)),
                                        indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
        accessor.count = items.size();
        accessor.componentType = indices ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
        accessor.type =
            indices ? TINYGLTF_TYPE_SCALAR : (std::same_as<Item, Vec2> ? TINYGLTF_TYPE_VEC2 : TINYGLTF_TYPE_VEC3);
        return append(file_.accessors, std::move(accessor));
    }

    /// `points` are in the world, and come out relative to the shape's node.
    tinygltf::Primitive triangles_of(const Shape& shape, std::vector<Vec3> points,
                                     const std::vector<std::uint32_t>& indices) {
        Bounds bounds;
        for (Vec3& point : points) {
            point = y_up(turned(point - shape.at, sin_cos(-shape.yaw)));
            bounds.add(point);
        }
        tinygltf::Primitive triangles;
        triangles.mode = TINYGLTF_MODE_TRIANGLES;
        triangles.indices = add_accessor(indices);
        triangles.attributes["POSITION"] = add_accessor(points);
        file_.accessors.back().minValues = numbers_of(bounds.low);
        file_.accessors.back().maxValues = numbers_of(bounds.high);
        return triangles;
    }

    tinygltf::Primitive looks_of(const Shape& shape, const course::Batch& batch) {
        const Mesh& mesh = *batch.mesh;
        const auto normal = [&](const Vertex& vertex) {
            return y_up(normalised(turned(vertex.normal, sin_cos(-shape.yaw))));
        };
        const auto colour = [](const Vertex& vertex) { return linear(vertex.colour * vertex.light); };
        tinygltf::Primitive looks = triangles_of(shape, transformed(mesh.vertices, &Vertex::position), mesh.indices);
        looks.attributes["NORMAL"] = add_accessor(transformed(mesh.vertices, normal));
        looks.attributes["TEXCOORD_0"] = add_accessor(transformed(mesh.vertices, &Vertex::uv));
        looks.attributes["COLOR_0"] = add_accessor(transformed(mesh.vertices, colour));
        looks.material = batch.paint ? material_for(*batch.paint) : material_for(batch.texture);
        return looks;
    }

    /// One primitive, or none if nothing of the shape is solid.
    std::vector<tinygltf::Primitive> collision_of(const Shape& shape) {
        std::vector<Vec3> points;
        course::for_each_face(shape, [&](const course::Face& face) {
            const auto& [a, b, c, d] = face.corners;
            points.insert(points.end(), {a, b, c, a, c, d});
            points.resize(points.size() - (face.is_triangle() ? 3 : 0));
        });
        if (!shape.solid || points.empty()) {
            return {};
        }
        std::vector<std::uint32_t> indices(points.size());
        std::iota(indices.begin(), indices.end(), 0);
        tinygltf::Primitive collision = triangles_of(shape, std::move(points), indices);
        collision.material = material_for(unseen);
        return {collision};
    }

    /// -1 if it has no primitives.
    int add_mesh(std::string name, std::vector<tinygltf::Primitive> primitives) {
        tinygltf::Mesh mesh;
        mesh.name = std::move(name);
        mesh.primitives = std::move(primitives);
        return mesh.primitives.empty() ? -1 : append(file_.meshes, std::move(mesh));
    }

    int add_texture(const std::shared_ptr<const Image>& picture, std::string name, int sampler = -1) {
        const auto [entry, is_new] = images_.try_emplace(picture, std::ssize(file_.images));
        if (is_new) {
            const std::string png = encode_png(*picture);
            tinygltf::Image& image = file_.images.emplace_back();
            image.name = std::move(name);
            image.mimeType = "image/png";
            image.bufferView = add_bytes(std::as_bytes(std::span(png)));
        }
        tinygltf::Texture texture;
        texture.source = entry->second;
        texture.sampler = sampler;
        return append(file_.textures, std::move(texture));
    }

    int add_sampler(const Material& material) {
        constexpr std::array wraps{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                                   TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
        tinygltf::Sampler sampler;
        sampler.magFilter = material.crisp ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
        sampler.wrapS = wraps.at(static_cast<std::size_t>(material.wrap[0]));
        sampler.wrapT = wraps.at(static_cast<std::size_t>(material.wrap[1]));
        return append(file_.samplers, std::move(sampler));
    }

    /// Unlit, since the vertices have their light already.
    tinygltf::Material unlit_material(std::string name) {
        tinygltf::Material material;
        material.name = std::move(name);
        material.pbrMetallicRoughness.metallicFactor = 0;
        material.extensions[unlit] = tinygltf::Value(Extras{});
        file_.extensionsUsed = {unlit};
        return material;
    }

    int material_for(int texture) {
        if (!materials_.contains(texture)) {
            tinygltf::Material material = unlit_material(texture == unseen ? "collision" : "plain");
            if (texture == unseen) {
                material.alphaMode = "MASK";
                material.pbrMetallicRoughness.baseColorFactor = {1, 1, 1, 0};
            } else if (texture != Shape::no_texture) {
                material.name = layout_.textures[static_cast<std::size_t>(texture)].name;
                material.pbrMetallicRoughness.baseColorTexture.index =
                    add_texture(course_.scenery().picture(texture), material.name);
            }
            materials_[texture] = append(file_.materials, std::move(material));
        }
        return materials_[texture];
    }

    int material_for(const Paint& paint) {
        if (!paints_.contains(&paint)) {
            tinygltf::Material material = unlit_material(fmt::format("imported_{}", paints_.size() + 1));
            // An unlit material gives off no light of its own, so a glow of one colour is added to its base.
            const Vec3 glow = paint.material.emissive_texture ? Vec3{} : paint.material.emissive;
            const auto [r, g, b] = linear(Vec3{paint.tint.r, paint.tint.g, paint.tint.b} + glow);
            material.pbrMetallicRoughness.baseColorFactor = {r, g, b, paint.tint.a};
            if (paint.material.blends || paint.tint.a < 1) {
                material.alphaMode = "BLEND";
            } else if (paint.material.cutoff > 0 && paint.texture) {
                material.alphaMode = "MASK";
                material.alphaCutoff = paint.material.cutoff;
            }
            if (paint.texture) {
                material.pbrMetallicRoughness.baseColorTexture.index =
                    add_texture(paint.texture, material.name, add_sampler(paint.material));
            }
            paints_[&paint] = append(file_.materials, std::move(material));
        }
        return paints_[&paint];
    }

    /// In place of a texture, for collision meshes: a program that does not know them for what they are draws them.
    static constexpr int unseen = Shape::no_texture - 1;
    static constexpr const char* unlit = "KHR_materials_unlit";

    const course::Course& course_;
    const course::Layout& layout_;
    tinygltf::Model file_;
    std::map<int, int> materials_;
    std::map<const Paint*, int> paints_;
    std::map<std::shared_ptr<const Image>, int> images_;
};

} // namespace

std::string gltf_of(const course::Course& course, JobPool& jobs) {
    Exporter exporter(course);
    exporter.add_shapes(jobs);
    exporter.add_places();
    return exporter.bytes();
}

} // namespace tickyard
