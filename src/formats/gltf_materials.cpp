#include "formats/gltf_materials.h"

#include "core/text.h"
#include "formats/picture.h"
#include "tickyard/core/error.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

#include <numbers>

namespace tickyard::gltf {
namespace {

constexpr const char* specular_glossiness = "KHR_materials_pbrSpecularGlossiness";

/// One use of a texture.
struct TextureUse {
    int index = -1;
    UvMapping uv;
};

int whole_in(const tinygltf::Value& value, int otherwise) {
    return static_cast<int>(numbers_in(value, {static_cast<double>(otherwise)})[0]);
}

TextureUse texture_use(int index, int set, const tinygltf::Value& transform) {
    const auto pair_in = [&](const char* name, double otherwise) {
        const std::vector<double> numbers = numbers_in(member(transform, name), {otherwise, otherwise});
        return Vec2{static_cast<float>(numbers[0]), static_cast<float>(numbers[1])};
    };
    const SinCos turn = sin_cos(pair_in("rotation", 0).x * (180 / std::numbers::pi_v<float>));
    const Vec2 scale = pair_in("scale", 1);
    // The rows of a picture run downwards, so this turns the coordinates counter-clockwise.
    return {index,
            {whole_in(member(transform, "texCoord"), set), pair_in("offset", 0), Vec2{turn.cos, -turn.sin} * scale.x,
             Vec2{turn.sin, turn.cos} * scale.y}};
}

TextureUse texture_use(const tinygltf::TextureInfo& info) {
    const auto transform = info.extensions.find("KHR_texture_transform");
    return texture_use(info.index, info.texCoord,
                       transform != info.extensions.end() ? transform->second : tinygltf::Value());
}

TextureUse texture_use(const tinygltf::Value& info) {
    return texture_use(whole_in(member(info, "index"), -1), whole_in(member(info, "texCoord"), 0),
                       member(member(info, "extensions"), "KHR_texture_transform"));
}

std::shared_ptr<const Image> missing_texture() {
    static const auto squares = [] {
        constexpr int side = 32;
        auto image = std::make_shared<Image>(Image{side, side});
        for (int at = 0; at < side * side; ++at) {
            const std::uint8_t shade = (at + at / side) % 2 == 0 ? 235 : 150;
            image->pixels.insert(image->pixels.end(), {shade, 70, shade, 255});
        }
        return image;
    }();
    return squares;
}

std::shared_ptr<const Image> picture_of(File& file, const TextureUse& use) {
    if (use.index < 0) {
        return nullptr;
    }
    // A texture that only an extension supplies has no source, and the extension has had its warning.
    const int source = item(file.json.textures, use.index).source;
    const std::string_view bytes = source >= 0 ? file.picture_bytes(source) : "";
    if (bytes.empty()) {
        return missing_texture();
    }
    std::shared_ptr<const Image>& image = file.sources.pictures[hash_bytes(bytes)];
    if (image) {
        return image;
    }
    Vec2 size;
    const auto stand_in = [&](const Error& error) {
        file.warnings.insert(fmt::format("its texture {} cannot be read, so pink squares stand in for it: {}",
                                         source + 1, error.what()));
        return missing_texture();
    };
    try {
        size = picture_size(bytes);
    } catch (const Error& error) {
        return stand_in(error);
    }
    file.sources.spend(picture_memory(size));
    try {
        return image = std::make_shared<Image>(decode_picture(bytes));
    } catch (const Error& error) {
        return stand_in(error);
    }
}

void read_sampler(const File& file, int texture, Material& material) {
    if (texture < 0 || item(file.json.textures, texture).sampler < 0) {
        return;
    }
    const tinygltf::Sampler& sampler = item(file.json.samplers, item(file.json.textures, texture).sampler);
    const auto wrap = [](int mode) {
        return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? Material::Wrap::clamp
               : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Material::Wrap::mirror
                                                               : Material::Wrap::repeat;
    };
    material.wrap = {wrap(sampler.wrapS), wrap(sampler.wrapT)};
    material.crisp = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
}

} // namespace

ReadMaterial read_material(File& file, int index) {
    if (index < 0) {
        return {std::make_shared<Paint>()};
    }
    const tinygltf::Material& source = item(file.json.materials, index);
    std::vector<double> factor = source.pbrMetallicRoughness.baseColorFactor;
    TextureUse base = texture_use(source.pbrMetallicRoughness.baseColorTexture);
    if (source.extensions.contains(specular_glossiness)) {
        factor = numbers_in(member(source.extensions, specular_glossiness, "diffuseFactor"), {1, 1, 1, 1});
        base = texture_use(member(source.extensions, specular_glossiness, "diffuseTexture"));
    }
    const Vec3 colour = shown(three(factor, 0, {1, 1, 1}));
    const float alpha = factor.size() == 4 ? static_cast<float>(std::clamp(factor[3], 0.0, 1.0)) : 1;

    auto paint = std::make_shared<Paint>(Paint{picture_of(file, base), {colour.x, colour.y, colour.z}});
    Material& material = paint->material;
    paint->unlit = source.extensions.contains("KHR_materials_unlit");
    material.two_sided = source.doubleSided;
    material.blends = source.alphaMode == "BLEND";
    paint->tint.a = material.blends ? alpha : 1;
    const float cutoff = source.alphaMode == "MASK" ? static_cast<float>(std::clamp(source.alphaCutoff, 0.0, 2.0)) : 0;
    material.cutoff = cutoff / std::max(alpha, 1e-6f);

    const TextureUse emissive = texture_use(source.emissiveTexture);
    const auto strength = static_cast<float>(
        numbers_in(member(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), {1})[0]);
    material.emissive = paint->unlit ? Vec3{} : shown(three(source.emissiveFactor, 0) * strength);
    material.emissive_texture = material.emissive != Vec3{} ? picture_of(file, emissive) : nullptr;

    const TextureUse& lead = base.index >= 0 ? base : emissive;
    read_sampler(file, lead.index, material);
    if (material.emissive_texture && emissive.uv != lead.uv) {
        file.warnings.insert("an emissive texture is mapped as the base colour is, and not by its own coordinates");
    }
    if (std::max({source.normalTexture.index, source.occlusionTexture.index,
                  source.pbrMetallicRoughness.metallicRoughnessTexture.index}) >= 0) {
        file.warnings.insert("normal, occlusion, metal and roughness maps are ignored");
    }
    return {paint, lead.uv, alpha < cutoff};
}

} // namespace tickyard::gltf
