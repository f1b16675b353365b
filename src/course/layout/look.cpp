#include "course/layout/look.h"

#include "core/text.h"

namespace tickyard::course {
namespace {

float height_of(const Model& model, std::span<const std::string> hidden) {
    float top = 0;
    for (const Model::Part& part : model.parts) {
        if (part.drawn && std::ranges::count(hidden, model.nodes[part.node].name) == 0) {
            top = std::max(top, mesh_at_rest(model, part)->bounds.high.z);
        }
    }
    return top > 0 ? top : 1;
}

} // namespace

const Model::Animation* Look::clip(objects::ClipRole role) const {
    return own_clip(role) != nullptr || role == objects::ClipRole::idle ? own_clip(role) : clip(stand_in_for(role));
}

std::optional<Look> read_look(Statement& statement,
                              FunctionRef<std::shared_ptr<const Model>(const std::string&)> load) {
    const std::optional<std::string> file = statement.text("model");
    if (!file) {
        return std::nullopt;
    }
    Look look{*file, load(*file)};
    look.scale = statement.has("scale") ? std::optional(statement.number("scale", {0.0001f, 10'000})) : std::nullopt;
    look.yaw = statement.number("turn", {-360, 360}, 0);
    const auto check = [&](const auto& use_name) {
        try {
            look.model ? use_name() : void();
        } catch (const Error& error) {
            statement.error(error.what(), error.hint());
        }
    };
    if (const std::optional<std::string> hidden = statement.text("hide")) {
        for (const std::string_view name : split(*hidden, ',')) {
            check([&] { objects::node_named(*look.model, *file, look.hidden.emplace_back(name)); });
        }
    }
    static constexpr auto roles = names_of(objects::ClipRole{});
    for (std::size_t role = 0; role < roles.size(); ++role) {
        const std::optional<std::string> name = statement.text(roles[role]);
        check([&] {
            look.clips[role] = name ? &objects::clip_named(*look.model, *file, *name)
                                    : guess_clip(*look.model, static_cast<objects::ClipRole>(role));
        });
    }
    look.height = look.model ? height_of(*look.model, look.hidden) : 1;
    return look;
}

} // namespace tickyard::course
