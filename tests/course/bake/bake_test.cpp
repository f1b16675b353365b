#include "course/bake/bake.h"

#include "course/bake/light.h"
#include "support/clutter.h"
#include "support/playtest.h"

namespace tickyard::testing {
namespace {

using namespace course;

const std::string light = "sun direction=0.6,0,-0.8 colour=1,1,1\nambient sky=0.4,0.4,0.4 ground=0.2,0.2,0.2\n";
const std::string floor = "box at=0,0,-1 size=40,40,1\n";

std::vector<Batch> baked(const std::string& layout, int threads = 2) {
    const auto course = load(layout);
    JobPool jobs(threads);
    return Bake(course->layout(), course->mesh()).batches(jobs);
}

/// The red that is drawn where a ray first meets the meshes.
float seen(const std::vector<Batch>& batches, Vec3 origin, Vec3 direction = down) {
    std::pair nearest{infinity, -1.0f};
    for (const Batch& batch : batches) {
        const Mesh& mesh = *batch.mesh;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const std::array corners{mesh.vertices[mesh.indices[i]], mesh.vertices[mesh.indices[i + 1]],
                                     mesh.vertices[mesh.indices[i + 2]]};
            const std::optional<float> distance = intersect(
                {origin, direction}, make_triangle(corners[0].position, corners[1].position, corners[2].position));
            if (!distance) {
                continue;
            }
            const Vec3 point = origin + direction * *distance;
            Vec2 sum;
            for (std::size_t k = 0; k < 3; ++k) {
                sum = sum +
                      Vec2{corners[k].colour.x * corners[k].light.x, 1} *
                          length(cross(corners[(k + 1) % 3].position - point, corners[(k + 2) % 3].position - point));
            }
            nearest = std::min(nearest, {*distance, sum.x / sum.y});
        }
    }
    return nearest.second;
}

TEST(Bake, OpenFacesFollowTheFormula) {
    const std::vector<Batch> box = baked(light + "box at=0,0,0 size=4,4,4 tint=0.5,1,1");
    EXPECT_NEAR(seen(box, {0, 0, 9}), 0.5 * (0.4 + 0.8), 1e-5);
    EXPECT_NEAR(seen(box, {-9, 0, 2}, {1, 0, 0}), 0.5 * (0.3 + 0.6), 1e-5);
    EXPECT_NEAR(seen(box, {9, 0, 2}, {-1, 0, 0}), 0.5 * 0.3, 1e-5);
    EXPECT_NEAR(seen(box, {0, 0, -9}, up), 0.5 * 0.2, 1e-5);
}

TEST(Bake, SolidShapesCastShadowsUnlessTheySayOtherwise) {
    const std::string roof = "box at=0,0,8 size=6,6,0.1";
    EXPECT_NEAR(seen(baked(light + floor + roof), {6, 0, 1}), 0.4, 0.006);
    EXPECT_NEAR(seen(baked(light + floor + roof), {0, 0, 1}), 1.2, 0.006);
    EXPECT_NEAR(seen(baked(light + floor + roof + " solid=no"), {6, 0, 1}), 1.2, 0.006);
    EXPECT_NEAR(seen(baked(light + floor + roof + " solid=no shadow=yes"), {6, 0, 1}), 0.4, 0.006);
    EXPECT_NEAR(seen(baked(light + floor + roof + " shadow=no"), {6, 0, 1}), 1.2, 0.006);
    EXPECT_NEAR(seen(baked(light + floor + roof + "\nshadows off"), {6, 0, 1}), 1.2, 0.006);
}

TEST(Bake, OcclusionIsTheCosineWeightedMean) {
    // Under an endless ceiling at a share h of the radius, the integral comes to (1 - h)^2.
    const std::string low_room = light + floor + "box at=0,0,1 size=40,40,0.1\nshadows off\n";
    const float open = 1 - 0.8f * 0.25f;
    EXPECT_NEAR(seen(baked(low_room + "occlusion radius=2 strength=0.8"), {0, 0, 0.5f}),
                0.4 * open + 0.8 * (1 + open) / 2, 0.01);
    EXPECT_NEAR(seen(baked(low_room + "occlusion off"), {0, 0, 0.5f}), 1.2, 1e-5);
}

const std::string night = "sun colour=0,0,0\nambient sky=0,0,0 ground=0,0,0\n";

TEST(Bake, NoSunEntersASealedRoom) {
    const std::vector<Batch> room = baked("sun direction=0.6,0.3,-0.8 colour=1,1,1\nambient sky=0,0,0 ground=0,0,0\n" +
                                          floor + "room at=0.3,0.4,0.01 size=5,5,3 wall=0.1 floor=no yaw=20");
    for (int degrees = 0; degrees < 360; degrees += 5) {
        for (const float pitch : {-31.0f, -27.0f, 0.0f, 28.0f}) {
            EXPECT_LT(seen(room, {0.3f, 0.4f, 1.5f}, direction_of(static_cast<float>(degrees), pitch)), 0.02);
        }
    }
}

TEST(Bake, ALampFadesCastsShadowsAndBounces) {
    const std::string hall = night + "room at=0,0,0 size=12,12,4\nbox at=2,0,0 size=0.2,2,3\nlamp at=0,0,2\n";
    const std::vector<Batch> direct = baked(hall + "bounce off");
    EXPECT_GT(seen(direct, {-1, 0, 1}), 1.5f * seen(direct, {-5, 0, 1}));
    EXPECT_GT(seen(direct, {-3, 0, 1}), 0.2);
    EXPECT_EQ(seen(direct, {3, 0, 1}), 0);
    EXPECT_GT(seen(baked(hall), {3, 0, 1}), 0.02);
}

TEST(Bake, ASpotLightsOnlyItsCone) {
    const std::vector<Batch> spot = baked(night + floor + "lamp at=0,0,3 angle=60\nbounce off");
    EXPECT_GT(seen(spot, {0.1f, 0, 1}), 0.3);
    EXPECT_EQ(seen(spot, {3, 0, 1}), 0);
}

TEST(Bake, EvenLightNeedsFewTrianglesAtAnySize) {
    EXPECT_EQ(baked("tessellate edge=0.1\nbox at=0,0,0 size=20000,20000,1").at(0).mesh->indices.size(), 36);
}

TEST(Bake, TilesCoverEachFaceExactlyOnce) {
    const std::string layout = cluttered_room(5);
    const auto area = [](Vec3 a, Vec3 b, Vec3 c) { return static_cast<double>(length(cross(b - a, c - a))); };
    double drawn = 0;
    for (const Batch& batch : baked(layout)) {
        const auto corner = [&](std::size_t i) { return batch.mesh->vertices[batch.mesh->indices[i]].position; };
        for (std::size_t i = 0; i < batch.mesh->indices.size(); i += 3) {
            drawn += area(corner(i), corner(i + 1), corner(i + 2));
        }
    }
    double solid = 0;
    const auto course = load(layout);
    for (const Triangle& triangle : course->mesh().triangles()) {
        solid += area(triangle.a, triangle.b, triangle.c);
    }
    EXPECT_NEAR(drawn / solid, 1, 1e-4);
}

Hash hash_of_batches(const std::vector<Batch>& batches) {
    Hash all = 0;
    for (const Batch& batch : batches) {
        all = hash_bytes(
            {reinterpret_cast<const char*>(batch.mesh->vertices.data()), batch.mesh->vertices.size() * sizeof(Vertex)},
            all);
    }
    return all;
}

TEST(Bake, DoesNotDependOnTheThreads) {
    EXPECT_EQ(hash_of_batches(baked(cluttered_room(6), 1)), hash_of_batches(baked(cluttered_room(6), 5)));
}

TEST(Bake, DoesNotDependOnWhereItIsBrokenOff) {
    const auto course = load(cluttered_room(6));
    JobPool alone(1);
    Bake bake(course->layout(), course->mesh());
    int slices = 0;
    for (int asked = 0; !bake.advance(alone, [&] { return ++asked > 7; }); asked = 0) {
        ++slices;
    }
    EXPECT_GT(slices, 5);
    EXPECT_EQ(hash_of_batches(bake.batches(alone)), hash_of_batches(baked(cluttered_room(6))));
}

TEST(Bake, WallTexturesMeasureHeight) {
    const std::vector<Batch> batches = baked("box at=0.3,0,0 size=2,0.1,1.25 yaw=30 uv=2");
    int on_walls = 0;
    for (const Vertex& vertex : batches.at(0).mesh->vertices) {
        if (vertex.normal.z == 0) {
            EXPECT_FLOAT_EQ(vertex.uv.y, -2 * vertex.position.z);
            ++on_walls;
        }
    }
    EXPECT_GT(on_walls, 0);
}

} // namespace
} // namespace tickyard::testing
