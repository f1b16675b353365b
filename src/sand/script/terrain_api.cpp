// Drawing terrain in bulk: noise, pictures and lines.
#include "core/perlin_noise.h"
#include "objects/components/components.h"
#include "objects/lua/lua_vm.h"
#include "sand/brush.h"
#include "sand/level/stencil.h"
#include "sand/script/arguments.h"

namespace tickyard::sand {
namespace {

/// Noise over an area, sampled no more finely than its detail needs.
class NoiseField {
public:
    NoiseField(ScriptContext& context, Area area, const Data& options) {
        const PerlinNoise noise{static_cast<std::uint64_t>(options["seed"].get<std::int64_t>()),
                                static_cast<int>(options["octaves"].number())};
        const double scale = options["scale"].number();
        const double stretch = options["stretch"].number();
        const double finest = scale * std::min(stretch, 1.0) / (1 << (noise.octaves - 1));
        // The last of several octaves is faint, so it can do with fewer.
        const double faint = noise.octaves > 2 ? std::min(finest / 2, 3.0) : 1;
        step_ = static_cast<int>(std::clamp(std::max(finest / 3, faint), 1.0, 8.0));
        // The samples lie where they would for any other area, so that two areas meet with no seam.
        samples_ = {{area.low.x / step_, area.low.y / step_},
                    Cell{area.high.x / step_, area.high.y / step_} + Cell{2, 2}};
        context.vm.charge(std::int64_t{samples_.size().x} * samples_.size().y * noise.octaves);
        samples_.for_each([&](Cell sample) {
            values_.push_back(noise.at(sample.x * step_ / (scale * stretch), sample.y * step_ / scale));
        });
    }

    float at(Cell cell) const {
        const Cell sample = Cell{cell.x / step_, cell.y / step_} - samples_.low;
        const float* upper = &values_[static_cast<std::size_t>(std::int64_t{sample.y} * samples_.size().x + sample.x)];
        const float* lower = upper + samples_.size().x;
        const Vec2 share = Cell{cell.x % step_, cell.y % step_}.corner() * (1 / static_cast<float>(step_));
        return mix(mix(upper[0], upper[1], share.x), mix(lower[0], lower[1], share.x), share.y);
    }

private:
    int step_ = 1;
    Area samples_;
    std::vector<float> values_;
};

/// Draws over the materials that the option `only` allows.
void draw_over(ScriptContext& context, Area area, const Data& options, auto&& material_at) {
    World& world = world_of(context);
    const Data& only = options["only"];
    std::array<bool, 256> allowed{};
    allowed.fill(only.is_nil());
    for (const Data& name : only.is_text() ? std::span(&only, 1) : std::span(only.get<objects::Table>().list)) {
        allowed[static_cast<std::uint8_t>(code_of(context, name))] = true;
    }
    draw_terrain(world, area, [&](Cell cell) {
        return allowed[static_cast<std::uint8_t>(world.state.atoms.code(cell))] ? material_at(cell) : std::nullopt;
    });
}

std::optional<Code> where(bool is_inside, Code code) {
    return is_inside ? std::optional(code) : std::nullopt;
}

Data draw_noise(ScriptContext& context, Arguments arguments) {
    const Code code = code_of(context, arguments[0]);
    const Data& options = arguments[1];
    const Vec2 corner = point_of(options["corner"]);
    const Cell end = options["size"].is_nil() ? world_of(context).state.atoms.area().high
                                              : cell_at(corner + point_of(options["size"]));
    if (const Area area = charged(context, {cell_at(corner), end}); !area.empty()) {
        const NoiseField field(context, area, options);
        const float low =
            options["above"].is_nil() ? (options["below"].is_nil() ? 0.0f : -2.0f) : options["above"].narrow();
        const float high = options["below"].is_nil() ? 2 : options["below"].narrow();
        if (low >= high) {
            throw Error("no value is both above and below those limits", "make 'above' the smaller of the two");
        }
        draw_over(context, area, options, [&](Cell cell) {
            const float value = field.at(cell);
            return where(value >= low && value < high, code);
        });
    }
    return {};
}

Data draw_line(ScriptContext& context, Arguments arguments) {
    const Code code = code_of(context, arguments[0]);
    const Vec2 from = point_of(arguments[1]);
    const Vec2 to = point_of(arguments[2]);
    const Vec2 along = to - from;
    const float radius = std::max(arguments[3].narrow(), 0.71f);
    const Area ends{cell_at({std::min(from.x, to.x), std::min(from.y, to.y)}),
                    cell_at({std::max(from.x, to.x), std::max(from.y, to.y)})};
    draw_over(context, charged(context, ends.grown(static_cast<int>(radius) + 2)), arguments[4], [&](Cell cell) {
        const Vec2 arm = cell.centre() - from;
        const Vec2 off = arm - along * std::clamp(dot(arm, along) / std::max(dot(along, along), 1e-6f), 0.0f, 1.0f);
        return where(dot(off, off) <= radius * radius, code);
    });
    return {};
}

Legend legend_of(ScriptContext& context, const Data& options) {
    Legend legend;
    for (const auto& [name, colour] : options["legend"].get<objects::Table>().rest) {
        const Data fitted = conform(required(text_of(name), Type::colour), colour, "Atoms.stamp: legend.");
        legend.emplace_back(code_of(context, name), fitted.get<objects::Vector>().narrow());
    }
    if (!options["material"].is_nil()) {
        legend = {{code_of(context, options["material"]), {}}};
    }
    return legend.empty() ? usual_legend(world_of(context).materials()) : legend;
}

Data stamp(ScriptContext& context, Arguments arguments) {
    const std::shared_ptr<const Image> picture = context.scripts.assets.picture(arguments[0].text());
    if (!picture) {
        throw Error(fmt::format("the picture '{}' is missing, or was not loaded", arguments[0].text()),
                    "paths start from the game's folder, and a name that is put together in play needs Preload(name) "
                    "at the top of a file");
    }
    const Data& options = arguments[2];
    context.vm.charge(std::int64_t{picture->width} * picture->height);
    const Stencil stencil(*picture, legend_of(context, options), static_cast<int>(options["scale"].number()));
    const Cell corner = cell_at(point_of(arguments[1]));
    const bool flips = options["flip"].is_true();
    draw_over(context, charged(context, {corner, corner + stencil.size()}), options, [&](Cell cell) {
        cell = cell - corner;
        return stencil.at({flips ? stencil.size().x - 1 - cell.x : cell.x, cell.y});
    });
    return data_of(stencil.size().corner());
}

} // namespace

void add_terrain(objects::Chapter& chapter) {
    const Field material = required("material", Type::text);
    const Field only =
        Field{"only", Type::any, {}, "The materials that it may replace, such as `air`."}.called("string|string[]");
    std::vector<Field> noise = objects::noise_options(64);
    noise.insert(noise.end(),
                 {within({"stretch", Type::number, 1, "How much wider than high its hills are."}, 0.01, 100),
                  {"above", Type::number, {}, "The lowest value that is filled. With neither limit it is 0."},
                  {"below", Type::number, {}, "The value from which nothing is filled."},
                  within({"corner", Type::vector, Vec3{}, "Of the rectangle to fill."}, -1e5, 1e5),
                  within({"size", Type::vector, {}, "With none, it reaches the far corner of the world."}, 0, 1e5),
                  only});
    chapter.functions.insert(
        chapter.functions.end(),
        {{"Atoms.noise",
          {material},
          "",
          "Fills the cells where `Noise` is between two values.",
          When::playing,
          draw_noise,
          noise},
         {"Atoms.line",
          {material, place("from"), place("to"), within({"radius", Type::number, 0}, 0, largest_side)},
          "",
          "Fills a line with round ends, such as a tunnel. From a point to itself, it is a disc.",
          When::playing,
          draw_line,
          {only}},
         {"Atoms.stamp",
          {required("picture", Type::text).one_of(objects::picture_choices()), place("corner")},
          "Vector",
          "Fills cells from a picture, and returns the size that it covers. Each pixel becomes the material whose "
          "colour is nearest, and a clear pixel changes nothing.",
          When::playing,
          stamp,
          {{"legend", Type::table, {}, "The colour that stands for each material, in place of the materials' own."},
           {"material", Type::text, {}, "One material for every pixel."},
           within({"scale", Type::whole, 1, "Cells to a pixel."}, 1, 64),
           {"flip", Type::flag, false, "Mirrors it left to right."},
           only}}});
}

} // namespace tickyard::sand
