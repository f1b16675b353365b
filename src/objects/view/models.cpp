#include "objects/view/models.h"

#include "assets/shapes.h"
#include "ui/painter.h"

namespace tickyard::objects {

void label_missing(Scene& scene, std::uint64_t id, Vec3 position, std::string_view file) {
    ui::label_at(scene, position, id).text({}, std::string(file), {13, {1, 0.85f, 1}, Align::centre, true});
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
    for (std::size_t index = 0; index < model->parts.size(); ++index) {
        const Model::Part& part = model->parts[index];
        Draw& draw = scene.draws.emplace_back(like);
        draw.id += index % 128;
        draw.mesh = part.mesh;
        draw.texture = like.texture ? like.texture : part.texture;
        draw.tint = {like.tint.r * part.tint.r, like.tint.g * part.tint.g, like.tint.b * part.tint.b,
                     like.tint.a * part.tint.a};
    }
}

} // namespace tickyard::objects
