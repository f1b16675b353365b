#include "edit/course/object_looks.h"

#include "formats/model_pose.h"
#include "geometry/convex_cast.h"
#include "geometry/ray.h"
#include "objects/view/models.h"
#include "sim/draws.h"

namespace tickyard::edit {
namespace {

float distance_to(const Draw& draw, const Ray& ray) {
    const Bounds box = bounds_of(draw).grown(0.01f);
    if (!intersect(ray, box_at({box.centre()}, box.size() / 2))) {
        return infinity;
    }
    const Mesh posed = draw.skeleton ? skinned(*draw.mesh, draw.skeleton->joints) : Mesh{};
    const Mesh& mesh = draw.skeleton ? posed : *draw.mesh;
    const Affine matrix = Affine::of(draw.transform);
    const auto corner = [&](std::size_t at) { return matrix * mesh.vertices[mesh.indices[at]].position; };
    float nearest = infinity;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const Triangle triangle = make_triangle(corner(first), corner(first + 1), corner(first + 2), 0, two_sided_flag);
        nearest = std::min(nearest, intersect(ray, triangle).value_or(infinity));
    }
    return nearest;
}

} // namespace

void ObjectLooks::follow(const Game& game) {
    names_.clear();
    const course::World* world = course::World::in(game);
    if (world == nullptr) {
        return;
    }
    const objects::Store& store = world->objects().objects.store;
    store.for_each_with(objects::Slot::rendermesh, [&](const objects::Object& object) {
        const objects::Object* root = &object;
        while (root->prototype->placed.empty() && root->parent != 0) {
            root = store.find(root->parent);
        }
        names_[object.id] = root->prototype->placed;
    });
}

void ObjectLooks::take_from(Scene& scene, const LayoutDraft& draft) {
    std::map<std::string_view, std::size_t> lines;
    for (std::size_t index = 0; index < draft.size(); ++index) {
        if (const std::optional<LayoutItem>& piece = draft.line(index).piece; piece && piece->keyword == "object") {
            lines[piece->name] = index;
        }
    }
    draws_.clear();
    std::erase_if(scene.draws, [&](const Draw& draw) {
        if (!draw.scenery && draft.hidden.above && bounds_of(draw).low.z >= *draft.hidden.above) {
            return true;
        }
        const auto name = names_.find(objects::object_of_draw(draw.id));
        const auto line = name != names_.end() ? lines.find(name->second) : lines.end();
        if (line != lines.end() && !draft.is_hidden(line->second)) {
            draws_.emplace_back(line->second, draw);
        }
        return line != lines.end() && draft.is_hidden(line->second);
    });
}

bool ObjectLooks::is_seen(std::size_t line) const {
    return std::ranges::any_of(draws_, [line](const auto& each) { return each.first == line; });
}

std::optional<LayoutDraft::Hit> ObjectLooks::cast(Vec3 origin, Vec3 direction) const {
    std::optional<LayoutDraft::Hit> hit;
    float nearest = infinity;
    for (const auto& [line, draw] : draws_) {
        if (const float distance = distance_to(draw, {origin, direction}); distance < nearest) {
            nearest = distance;
            hit = {line, 0, origin + direction * distance};
        }
    }
    return hit;
}

} // namespace tickyard::edit
