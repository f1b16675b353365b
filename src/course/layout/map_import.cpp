// A TrenchBroom map's brushes as shapes, and its entities as spawns, lamps, goals and objects.
#include "core/text.h"
#include "course/layout/imports.h"
#include "formats/editor_file.h"
#include "formats/quake_map.h"
#include "geometry/clip.h"
#include "sim/grid_texture.h"

#include <fmt/core.h>

#include <set>

namespace tickyard::course {
namespace {

/// The textures that editors and compilers read as orders.
constexpr std::array<std::string_view, 9> unseen_textures{"clip", "playerclip", "skip",   "nodraw", "caulk",
                                                          "null", "trigger",    "origin", "hint"};
constexpr std::array<std::string_view, 3> marker_textures{"trigger", "origin", "hint"};

/// Without its folder, and in lower case.
std::string plain_name(std::string_view texture) {
    return lower_case(texture.substr(texture.find_last_of("/\\") + 1));
}

bool is_liquid(std::string_view texture) {
    return plain_name(texture).starts_with('*');
}

Vec3 vector_in(const quake::Entity& entity, std::string_view key, Vec3 otherwise = {}) {
    const std::vector<float> numbers = entity.numbers(key);
    return numbers.size() >= 3 ? Vec3{numbers[0], numbers[1], numbers[2]} : otherwise;
}

float number_in(const quake::Entity& entity, std::string_view key, float otherwise) {
    const std::vector<float> numbers = entity.numbers(key);
    return numbers.empty() ? otherwise : numbers.back();
}

/// A map's angle 0 faces +x.
float heading_in(const quake::Entity& entity) {
    return wrap_degrees(number_in(entity, "angle", vector_in(entity, "angles").y) - 90);
}

Bounds bounds_in(const quake::Entity& entity) {
    Bounds all;
    for (const quake::Brush& brush : entity.brushes) {
        for (const quake::Face& face : brush.faces) {
            for (const quake::Corner& corner : face.corners) {
                all.add(corner.position);
            }
        }
    }
    return all.empty() ? Bounds{vector_in(entity, "origin"), vector_in(entity, "origin")} : all;
}

std::string name_in(const quake::Entity& entity, std::string_view otherwise) {
    std::string name(entity.text("targetname").empty() ? otherwise : entity.text("targetname"));
    std::ranges::replace_if(name, [](char letter) { return letter == '.' || letter == ',' || letter <= ' '; }, '_');
    return printable(name, 100);
}

class MapImporter {
public:
    MapImporter(const std::string& file, const ImportContext& context)
        : file_(file), context_(context),
          entities_(quake::read_map(context.files.display_name(file), context.files.need(file), context.diagnostics)) {}

    Prefab import() {
        for (const quake::Entity& entity : entities_) {
            const std::string kind = lower_case(entity.text("classname"));
            if (kind.starts_with("info_player") || kind == "spawn") {
                made_.spawns.push_back({name_in(entity, "start"), vector_in(entity, "origin"), heading_in(entity)});
            } else if (kind == "light" || kind.starts_with("light_")) {
                add_lamp(entity);
            } else if (kind == "goal" || kind == "trigger_changelevel") {
                add_goal(entity, kind != "goal" || entity.text("kind") == "exit");
            } else if (!entity.brushes.empty() && !kind.starts_with("trigger")) {
                add_brushes(entity, kind);
            } else if (kind != "worldspawn" && kind != "func_group" && kind != "info_null" && !kind.empty()) {
                add_object(entity);
            }
        }
        if (!missing_.empty()) {
            context_.diagnostics.warning(
                context_.named_at,
                fmt::format("a grid stands in for {} that '{}' uses, such as '{}'",
                            counted(std::ssize(missing_), "missing texture"), file_, printable(*missing_.begin())),
                fmt::format(
                    "save it as textures/{}.png, or give the layout a texture of that name; WAD files are not read",
                    printable(*missing_.begin())));
        }
        return std::move(made_);
    }

private:
    std::shared_ptr<const Image> picture_in(const std::string& path) {
        try {
            if (context_.assets.knows(path) || context_.files.read_lazily(path)) {
                context_.assets.load(context_.files, path, context_.named_at, context_.diagnostics);
            }
        } catch (const Error&) {
            // A texture's name need not be one that a file can have.
            return nullptr;
        }
        return context_.assets.picture(path);
    }

    std::shared_ptr<const Image> find_picture(std::string name) {
        // A file's name cannot have the star that marks a liquid.
        std::ranges::replace(name, '*', '#');
        for (const std::string& folder : {path_beside(file_, "textures"), std::string("textures")}) {
            for (const char* ending : {".png", ".jpg", ".jpeg"}) {
                if (std::shared_ptr<const Image> found = picture_in(fmt::format("{}/{}{}", folder, name, ending))) {
                    return found;
                }
            }
        }
        return nullptr;
    }

    /// Null for a face that is to have the texture of the `map` line.
    std::shared_ptr<const Paint> paint_for(const std::string& name) {
        const auto [entry, is_new] = paints_.try_emplace(name);
        if (!is_new || name == "__TB_empty") {
            return entry->second;
        }
        Paint paint;
        if (const auto own = std::ranges::find(context_.textures, name, &Texture::name);
            own != context_.textures.end()) {
            paint.texture = own->file.empty() ? nullptr : context_.assets.picture(own->file);
            paint.texture = paint.texture ? paint.texture : std::make_shared<Image>(grid_image(own->colour));
            grids_.insert(own->file.empty() ? paint.texture.get() : nullptr);
        } else {
            paint.texture = find_picture(name);
        }
        if (!paint.texture) {
            missing_.insert(name);
            return nullptr;
        }
        constexpr int largest_pixel_art = 128;
        paint.material.crisp = paint.texture->width <= largest_pixel_art && !grids_.contains(paint.texture.get());
        paint.tint.a = is_liquid(name) ? 0.7f : 1;
        return entry->second = std::make_shared<Paint>(std::move(paint));
    }

    Shape shape_of(const quake::Brush& brush) {
        std::vector<ModelSurface> surfaces;
        std::vector<std::shared_ptr<Mesh>> meshes;
        const bool is_sky = std::ranges::any_of(
            brush.faces, [](const quake::Face& face) { return plain_name(face.texture).starts_with("sky"); });
        for (const quake::Face& face : brush.faces) {
            const bool drawn = !is_sky && std::ranges::count(unseen_textures, plain_name(face.texture)) == 0;
            const std::shared_ptr<const Paint> paint = drawn ? paint_for(face.texture) : nullptr;
            if (surfaces.empty() || surfaces.back().paint != paint || surfaces.back().drawn != drawn) {
                surfaces.push_back({meshes.emplace_back(std::make_shared<Mesh>()), paint, drawn});
            }
            // A grid's square is 32 texels, which is a metre at the usual scale.
            const Vec2 size =
                paint && !grids_.contains(paint->texture.get())
                    ? Vec2{static_cast<float>(paint->texture->width), static_cast<float>(paint->texture->height)}
                    : Vec2{32, 32};
            Facet facet;
            for (const auto& [position, texel] : face.corners) {
                facet.push_back({position, face.normal, {texel.x / size.x, texel.y / size.y}});
            }
            context_.files.spend(sizeof(Mesh) + sizeof(ModelSurface) + facet.size() * 2 * sizeof(Vertex));
            add_facet(*meshes.back(), facet);
        }
        return {.kind = ShapeKind::brush,
                .solid = !is_liquid(brush.faces.front().texture),
                .mesh = std::make_shared<ShapeMesh>(std::move(surfaces), true)};
    }

    void add_brushes(const quake::Entity& entity, const std::string& kind) {
        const bool is_level = kind == "worldspawn" || kind == "func_group" || kind.starts_with("func_detail");
        const auto is_marker = [](const quake::Face& face) {
            return std::ranges::count(marker_textures, plain_name(face.texture)) > 0;
        };
        if (!is_level && kind != "func_wall" && kind != "func_illusionary" && still_.insert(kind).second) {
            context_.diagnostics.warning(
                entity.place,
                fmt::format("the brushes of a '{}' are part of the level, and do not move", printable(kind)),
                "for something that moves, place a point entity and give its class a Template");
        }
        for (const quake::Brush& brush : entity.brushes) {
            if (std::ranges::none_of(brush.faces, is_marker)) {
                Shape& shape = made_.shapes.emplace_back(shape_of(brush));
                shape.solid = shape.solid && !kind.ends_with("illusionary");
                shape.flags = entity.text("climb") == "1" ? climb_flag : 0;
                shape.tag = name_in(entity, is_level ? "" : kind);
            }
        }
    }

    /// A Quake light's value is also how far it reaches.
    void add_lamp(const quake::Entity& entity) {
        const float value = number_in(entity, "light", number_in(entity, "_light", 300));
        const Vec3 colour = absolute(vector_in(entity, "_color", {1, 1, 1}));
        const float brightest = std::max({colour.x, colour.y, colour.z});
        Light light{.position = vector_in(entity, "origin"),
                    .colour =
                        colour * (std::max(number_in(entity, "brightness", 1), 0.0f) / (brightest > 1 ? 255.0f : 1.0f)),
                    .range = value};
        const auto is_target = [&](const quake::Entity& other) {
            return other.text("targetname") == entity.text("target");
        };
        if (const auto target =
                entity.text("target").empty() ? entities_.end() : std::ranges::find_if(entities_, is_target);
            target != entities_.end()) {
            light.direction = normalised(vector_in(*target, "origin") - light.position);
            light.angle = 40;
        } else if (!entity.text("mangle").empty()) {
            light.direction = direction_of(vector_in(entity, "mangle").x - 90, vector_in(entity, "mangle").y);
            light.angle = 40;
        }
        light.angle = light.angle < 360 ? std::clamp(number_in(entity, "angle", 40), 1.0f, 360.0f) : 360;
        if (value > 0) {
            made_.lamps.push_back({light});
        }
    }

    void add_goal(const quake::Entity& entity, bool exit) {
        const Bounds box = bounds_in(entity);
        const float reach = entity.brushes.empty() ? 32 : std::max(box.size().x, box.size().y) / 2;
        made_.goals.push_back({name_in(entity, exit ? "exit" : "goal"), level(box.centre()) + up * box.low.z,
                               std::max(number_in(entity, "radius", reach), 1.0f), exit});
    }

    void add_object(const quake::Entity& entity) {
        const std::string kind(entity.text("classname"));
        const Bounds box = bounds_in(entity);
        objects::Placement object{name_in(entity, kind),
                                  printable(kind, 100),
                                  box.centre(),
                                  entity.brushes.empty() ? heading_in(entity) : 0,
                                  {},
                                  entity.place,
                                  true};
        object.half_size = box.size() / 2;
        for (const auto& [key, value] : entity.properties) {
            const bool is_read = key == "classname" || key == "targetname" || key == "origin" || key == "angle" ||
                                 key == "angles" || key.starts_with('_') || key.empty();
            std::string written = printable(value);
            // A map puts spaces between the numbers of a vector.
            if (entity.numbers(key).size() == 3) {
                const std::vector<std::string_view> words = words_of(value);
                written = fmt::format("{},{},{}", words[0], words[1], words[2]);
            }
            if (!is_read) {
                object.properties.emplace_back(key.find('.') != std::string::npos ? key : "generic." + key, written);
            }
        }
        made_.objects.push_back(std::move(object));
    }

    const std::string& file_;
    const ImportContext& context_;
    std::vector<quake::Entity> entities_;
    Prefab made_;
    std::map<std::string, std::shared_ptr<const Paint>> paints_;
    std::set<const Image*> grids_;
    std::set<std::string> missing_;
    /// The classes of brush entity that have had their warning.
    std::set<std::string> still_;
};

} // namespace

Prefab import_map(const std::string& file, const ImportContext& context) {
    return MapImporter(file, context).import();
}

} // namespace tickyard::course
