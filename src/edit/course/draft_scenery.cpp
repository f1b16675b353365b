#include "edit/course/draft_scenery.h"

namespace tickyard::edit {
namespace {

/// A level that depends on its baked lamps would be too dark to work in.
Atmosphere with_work_light(Atmosphere air) {
    air.ambient_sky = max(air.ambient_sky, Atmosphere().ambient_sky);
    air.ambient_ground = max(air.ambient_ground, Atmosphere().ambient_ground);
    return air;
}

} // namespace

void DraftScenery::update(const LayoutDraft& draft, const LayoutDraft::Selection& selection,
                          const Atmosphere& atmosphere) {
    constexpr float lot_side = 32;
    struct Lot {
        Hash hash = 0;
        std::vector<std::size_t> lines;
    };
    std::map<std::tuple<bool, float, float>, Lot> wanted;
    lamps_.clear();
    for (std::size_t index = 0; index < draft.size(); ++index) {
        const LayoutDraft::Line& line = draft.line(index);
        if (!line.piece || line.piece->is_place() || draft.is_hidden(index)) {
            continue;
        }
        const Vec3 place = line.piece->shape.at / lot_side;
        Lot& lot = wanted[{selection.contains(index), std::floor(place.x), std::floor(place.y)}];
        Hasher hasher;
        hasher.add(line.hash);
        hasher.add(draft.hash_of_cuts(index));
        hasher.add(draft.hidden.above.value_or(infinity));
        lot.hash += hasher.result();
        lot.lines.push_back(index);
        const course::Building& building = line.piece->building;
        for (int copy = 0; !building.content.lamps.empty() && copy < building.row.count; ++copy) {
            for (const course::Lamp& lamp :
                 placed(course::Prefab{.lamps = building.content.lamps}, building.row.copy(copy)).lamps) {
                lamps_.push_back(lamp.light);
            }
        }
    }
    std::map<Hash, std::vector<course::Batch>> old = std::exchange(lots_, {});
    for (const auto& [key, lot] : wanted) {
        if (auto kept = old.extract(lot.hash)) {
            lots_.insert(std::move(kept));
            continue;
        }
        std::vector<course::Shape> shapes;
        for (const std::size_t index : lot.lines) {
            for (int copy = 0; copy < draft.line(index).piece->copies; ++copy) {
                std::ranges::move(draft.shapes_of(index, copy), std::back_inserter(shapes));
            }
        }
        lots_[lot.hash] = course::sketch(shapes, with_work_light(atmosphere));
    }
}

void DraftScenery::draw(Scene& scene, const course::Course& course) const {
    std::erase_if(scene.draws, [](const Draw& draw) { return draw.scenery; });
    // Those of objects have ids.
    std::erase_if(scene.lights, [](const Light& light) { return light.id == 0; });
    scene.lights.insert(scene.lights.end(), lamps_.begin(), lamps_.end());
    scene.atmosphere = with_work_light(sketch_atmosphere(course.layout()));
    for (const auto& [hash, batches] : lots_) {
        for (const course::Batch& batch : batches) {
            scene.draws.push_back(batch.draw(course.scenery().picture(batch.texture)));
        }
    }
}

} // namespace tickyard::edit
