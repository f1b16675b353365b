#pragma once

#include "course/bake/face_grid.h"
#include "course/layout/layout.h"
#include "geometry/collision_mesh.h"
#include "sim/content.h"

#include <atomic>

namespace tickyard::course {

/// Faces that share a texture and are near each other: what is drawn, or culled, at once.
struct Batch {
    int texture = Shape::no_texture;
    std::shared_ptr<const Mesh> mesh;
};

/// Puts the light of some shapes into their vertices. The result depends neither on the number of threads nor on where
/// the work was broken off.
class Bake {
public:
    Bake(std::span<const Shape> shapes, const Atmosphere& atmosphere, const BakeSettings& settings,
         const CollisionMesh& casters);
    Bake(const Layout& layout, const CollisionMesh& casters)
        : Bake(layout.shapes, layout.atmosphere, layout.bake, casters) {}

    /// Goes on from where it stopped. Returns whether it is done.
    bool advance(JobPool& jobs, const Interruption& stop);

    /// Each of these first does what is left.
    std::vector<Batch> batches(JobPool& jobs);
    std::vector<Batch> batch_a_shape(JobPool& jobs);

private:
    struct Surface {
        const Shape* shape;
        FaceGrid face_grid;
        std::vector<Tile> tiles;
        std::vector<CellRect> shaded;
    };

    /// A part of a surface that needs rays.
    struct RayJob {
        Surface* surface;
        CellRect rect;
        std::vector<Tile> tiles;
    };

    enum class Stage : std::uint8_t { classifying, lighting, done };

    void start_classifying();
    void classify(Surface& surface);
    void start_lighting();

    template <class Key>
    std::vector<Batch> batches_by(Key (*key_of)(const Shape&), JobPool& jobs);

    std::span<const Shape> shapes_;
    const Atmosphere& atmosphere_;
    BakeSettings settings_;
    const CollisionMesh& casters_;
    std::optional<Lighting> lighting_;
    std::vector<Surface> surfaces_;
    std::vector<RayJob> parts_;
    std::atomic<std::int64_t> cells_ = 0;
    Stage stage_ = Stage::classifying;
    /// Of the stage's surfaces or parts, the first that nobody has taken.
    std::atomic<std::size_t> next_ = 0;
};

/// Batches with no shadows and no occlusion, which take no time.
std::vector<Batch> sketch(std::span<const Shape> shapes, const Atmosphere& atmosphere);

} // namespace tickyard::course
