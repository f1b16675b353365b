#include "formats/gltf.h"

#include "core/disk.h"
#include "formats/model_pose.h"

#include <gmock/gmock.h>

namespace tickyard::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// The arm is a strip 2 m tall with an elbow in its middle. One piece of its text is replaced first.
Model arm(const std::string& old = "", const std::string& now = "") {
    std::string text = read_file(TICKYARD_SOURCE "/tests/fixtures/arm.gltf");
    text.replace(text.find(old), old.size(), now);
    SharedPictures pictures;
    return read_gltf(text, {[](std::string_view) -> std::string { throw Error("there is no such file"); },
                            [](std::uint64_t) {}, pictures});
}

/// The middle of the arm's end, at a moment of a clip.
Vec3 tip(const Model& model, std::size_t clip, float seconds, float share = 1) {
    ModelPose pose(model);
    pose.blend_in(&model.clips.at(clip), seconds, share);
    const Mesh& mesh = *model.parts.at(0).mesh;
    const Mesh bent = skinned(*pose.mesh_of(model.parts.at(0)), pose.skeleton()->joints);
    Bounds end;
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        if (mesh_at_rest(model, model.parts.at(0))->vertices[index].position.z > 1.5f) {
            end.add(bent.vertices[index].position);
        }
    }
    return end.centre();
}

MATCHER_P(is_at, place, "") {
    return length(arg - place) < 1e-4f;
}

TEST(Gltf, ASkinIgnoresTheTransformOfItsNode) {
    EXPECT_THAT(arm().bounds.centre(), is_at(Vec3{0, 0, 1}));
}

TEST(Gltf, AClipBendsTheSkinTowardsTheFrontAndHoldsItsLastKey) {
    const float half = std::sqrt(0.5f);
    EXPECT_THAT(tip(arm(), 1, 0.5f), is_at(Vec3{0, half, 1 + half}));
    EXPECT_THAT(tip(arm(), 1, 9), is_at(Vec3{0, 1, 1}));
    EXPECT_THAT(tip(arm(), 1, 1, 0.5f), is_at(Vec3{0, half, 1 + half}));
}

TEST(Gltf, AStepWaitsForItsNextKey) {
    const Model stepped = arm(R"("Bend", "samplers": [{)", R"("Bend", "samplers": [{"interpolation": "STEP", )");
    EXPECT_THAT(tip(stepped, 1, 0.99f), is_at(Vec3{0, 0, 2}));
}

TEST(Gltf, ASparseMorphTargetFollowsItsWeight) {
    EXPECT_THAT(tip(arm(), 3, 0.25f), is_at(Vec3{0, 0, 2.25f}));
    EXPECT_NEAR(arm(R"({"primitives")", R"({"weights": [1], "primitives")").bounds.high.z, 3, 1e-5);
}

TEST(Gltf, ATextureHasItsOwnSetTransformAndSampler) {
    const Model::Part part = arm().parts.at(0);
    EXPECT_EQ(part.mesh->vertices.at(0).uv, (Vec2{0.75f, 0.5f}));
    EXPECT_THAT(part.paint->material.wrap, ElementsAre(Material::Wrap::clamp, Material::Wrap::mirror));
    EXPECT_TRUE(part.paint->material.crisp && part.paint->material.two_sided && part.paint->unlit);
}

TEST(Gltf, EachAlphaModeUsesAlphaInItsOwnWay) {
    const auto material = [](const std::string& mode) {
        return arm(R"("doubleSided": true)", mode).parts.at(0).paint->material;
    };
    EXPECT_EQ(material(R"("alphaMode": "OPAQUE")").cutoff, 0);
    EXPECT_EQ(material(R"("alphaMode": "MASK", "alphaCutoff": 0.25)").cutoff, 0.25f);
    EXPECT_TRUE(material(R"("alphaMode": "BLEND")").blends);
}

TEST(Gltf, WhatCannotBeUsedIsNamed) {
    EXPECT_THAT([] { arm(R"("scene": 0)", R"("extensionsRequired": ["KHR_draco_mesh_compression"])"); },
                ThrowsMessage<Error>(HasSubstr("KHR_draco_mesh_compression")));
    EXPECT_THAT([] { arm(R"("scene": 0)", R"("scene": )"); }, ThrowsMessage<Error>(HasSubstr("line 4")));
    EXPECT_THAT(arm(R"("KHR_materials_unlit"])", R"("KHR_materials_sheen"])").warnings,
                ElementsAre(HasSubstr("KHR_materials_sheen")));
    EXPECT_THAT(arm(R"({"uri": "data:image)", R"({"uri": "skin.png", "name": ")").warnings,
                ElementsAre(HasSubstr("skin.png")));
}

TEST(Gltf, IndicesThatLeadNowhereAreErrors) {
    for (const auto& [old, now] : {std::pair(R"("joints": [1, 2])", R"("joints": [1, 9])"),
                                   {R"("name": "hand")", R"("children": [1])"},
                                   {R"("count": 6)", R"("count": 600)"},
                                   {R"("POSITION": 0)", R"("POSITION": 99)"}}) {
        EXPECT_THROW(arm(old, now), Error) << now;
    }
}

} // namespace
} // namespace tickyard::testing
