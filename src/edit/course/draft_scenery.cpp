#include "edit/course/draft_scenery.h"

namespace tickyard::edit {

void DraftScenery::update(const LayoutDraft& draft, const LayoutDraft::Selection& selection,
                          const Atmosphere& atmosphere) {
    constexpr float lot_side = 32;
    struct Lot {
        Hash hash = 0;
        std::vector<const LayoutItem*> pieces;
    };
    std::map<std::tuple<bool, float, float>, Lot> wanted;
    for (std::size_t index = 0; index < draft.size(); ++index) {
        if (const LayoutDraft::Line& line = draft.line(index); line.piece && line.piece->is_shape()) {
            const Vec3 place = line.piece->shape.at / lot_side;
            Lot& lot = wanted[{selection.contains(index), std::floor(place.x), std::floor(place.y)}];
            lot.hash += line.hash;
            lot.pieces.push_back(&*line.piece);
        }
    }
    std::map<Hash, std::vector<course::Batch>> old = std::exchange(lots_, {});
    for (const auto& [key, lot] : wanted) {
        if (auto kept = old.extract(lot.hash)) {
            lots_.insert(std::move(kept));
            continue;
        }
        std::vector<course::Shape> shapes;
        for (const LayoutItem* piece : lot.pieces) {
            for (int copy = 0; copy < piece->copies; ++copy) {
                shapes.push_back(piece->copy(copy));
            }
        }
        lots_[lot.hash] = course::sketch(shapes, atmosphere);
    }
}

void DraftScenery::draw(Scene& scene, const course::Course& course) const {
    std::erase_if(scene.draws, [](const Draw& draw) { return draw.shading == Shading::baked; });
    for (const auto& [hash, batches] : lots_) {
        for (const course::Batch& batch : batches) {
            scene.draws.push_back(
                {.mesh = batch.mesh, .texture = course.scenery().picture(batch.texture), .shading = Shading::baked});
        }
    }
}

} // namespace tickyard::edit
