#pragma once

#include "course/bake/mesh_pieces.h"
#include "sim/content.h"

#include <atomic>

namespace tickyard::course {

/// Faces that share a texture and are near each other: what is drawn, or culled, at once.
struct Batch {
    /// One of the layout's, unless it has a paint.
    int texture = Shape::no_texture;
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Paint> paint;
    /// In a sketch, a mesh that is still in its own axes and is lit as it is drawn.
    std::optional<Draw> unbaked;

    /// `picture` is that of its `texture`.
    Draw draw(std::shared_ptr<const Image> picture) const;
};

/// Puts the light of some shapes into their vertices. The result depends neither on the number of threads nor on where
/// the work was broken off.
class Bake {
public:
    Bake(std::span<const Shape> shapes, const Atmosphere& atmosphere, const BakeSettings& settings,
         std::shared_ptr<const LevelLights> lights);
    Bake(const Layout& layout, const CollisionMesh& solid)
        : Bake(layout.shapes, layout.atmosphere, layout.bake, std::make_shared<LevelLights>(layout, solid)) {}

    const std::shared_ptr<const LevelLights>& lights() const { return lights_; }

    /// Goes on from where it stopped. Returns whether it is done.
    bool advance(JobPool& jobs, const Interruption& stop);

    /// Each of these first does what is left.
    std::vector<Batch> batches(JobPool& jobs);
    std::vector<std::vector<Batch>> batches_of_each_shape(JobPool& jobs);

private:
    /// One face of a shape, or some small triangles of a mesh.
    struct Piece {
        const Shape* shape;
        std::shared_ptr<const Paint> paint;
        std::optional<FaceGrid> face_grid;
        std::unique_ptr<const CornerValues> values;
        std::vector<Tile> tiles;
        std::vector<CellRect> shaded;
        std::unique_ptr<DetailMesh> detail;

        bool is_unlit() const { return shape->glow || (paint && paint->unlit); }
    };

    /// A part of a piece that needs rays. For a detail, `left` and `right` count its vertices.
    struct RayJob {
        Piece* piece;
        CellRect rect;
        std::vector<Tile> tiles;
    };

    /// Pieces that are made into one mesh in one go.
    struct MeshJob {
        std::span<Piece> pieces;
        Mesh mesh;
    };

    enum class Stage : std::uint8_t { classifying, lighting, meshing, done };

    void add_pieces(const Shape& shape);
    void start_classifying();
    void classify(Piece& piece);
    void start_lighting();
    void light(RayJob& job) const;
    void start_meshing();
    void make_mesh(MeshJob& job) const;
    static Batch batch_of(std::span<const MeshJob* const> jobs);

    std::span<const Shape> shapes_;
    const Atmosphere& atmosphere_;
    BakeSettings settings_;
    std::shared_ptr<const LevelLights> lights_;
    std::optional<Lighting> lighting_;
    std::vector<Piece> pieces_;
    std::vector<RayJob> ray_jobs_;
    std::vector<MeshJob> mesh_jobs_;
    std::atomic<std::int64_t> cells_ = 0;
    Stage stage_ = Stage::classifying;
    /// Of the stage's pieces or jobs, the first that nobody has taken.
    std::atomic<std::size_t> next_ = 0;
};

/// The layout's, but with a faint sun if it has lamps: with no shadows, the sun would flood an interior.
Atmosphere sketch_atmosphere(const Layout& layout);

/// Batches with no shadows, no occlusion and no lamps, which take no time.
std::vector<Batch> sketch(std::span<const Shape> shapes, const Atmosphere& atmosphere);

} // namespace tickyard::course
