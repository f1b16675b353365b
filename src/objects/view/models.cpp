#include "objects/view/models.h"

#include "assets/shapes.h"
#include "ui/painter.h"

namespace tickyard::objects {

void label_missing(Scene& scene, std::uint64_t id, Vec3 position, std::string_view file) {
    ui::label_at(scene, position, id).text({}, std::string(file), {13, {1, 0.85f, 1}, Align::centre, true});
}

Draw painted(Draw like, const std::shared_ptr<const Paint>& paint) {
    if (paint) {
        const Colour tint = paint->tint;
        like.tint = {like.tint.r * tint.r, like.tint.g * tint.g, like.tint.b * tint.b, like.tint.a * tint.a};
        like.texture = like.texture ? like.texture : paint->texture;
        like.material = {paint, &paint->material};
        like.shading = paint->unlit && like.shading == Shading::lit ? Shading::glow : like.shading;
    }
    return like;
}

void draw_model(Scene& scene, const Model& model, const Draw& like, const ModelPose* pose,
                std::span<const std::string> hidden) {
    const auto is_hidden = [&](std::size_t node) {
        while (node != 0 && std::ranges::count(hidden, model.nodes[node].name) == 0) {
            node = model.nodes[node].parent;
        }
        return node != 0;
    };
    const std::shared_ptr<const Skeleton> skeleton = pose != nullptr ? pose->skeleton() : model.rest;
    for (std::size_t index = 0; index < model.parts.size(); ++index) {
        if (const Model::Part& part = model.parts[index]; part.drawn && !is_hidden(part.node)) {
            Draw& draw = scene.draws.emplace_back(painted(like, part.paint));
            draw.id += like.id != 0 ? index % 128 : 0;
            draw.mesh = pose != nullptr ? pose->mesh_of(part) : part.mesh;
            draw.skeleton = skeleton;
        }
    }
}

void draw_model(Scene& scene, const AssetCache& assets, std::string_view name, Draw like) {
    const std::shared_ptr<const Model> model = assets.model(name);
    if (model == nullptr) {
        like.mesh = shape_named(name);
        if (!like.mesh) {
            like.mesh = shape_named("box");
            like.tint = {0.85f, 0.4f, 0.85f, like.tint.a};
            label_missing(scene, like.id + 255, like.transform.position, name);
        }
        scene.draws.push_back(std::move(like));
        return;
    }
    draw_model(scene, *model, like);
}

} // namespace tickyard::objects
