#include "objects/api/map_planner.h"

#include "core/text.h"
#include "core/transformed.h"
#include "objects/view/sheets.h"
#include "sim/flat.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

class Planner {
public:
    Planner(const ScriptContext& context, const Data& options) : assets_(context.scripts.assets), options_(options) {
        plan_.cell_size = static_cast<std::int32_t>(options["cell_size"].number());
        plan_.image = options["image"].string();
        context.check_asset(plan_.image);
    }

    MapPlan plan() {
        add_tiles();
        const std::vector<std::vector<std::int32_t>> rows =
            transformed(options_["rows"].get<Table>().list, [&](const Data& row) { return read_row(row); });
        auto size = options_["size"].get<Vector>();
        for (const std::vector<std::int32_t>& row : rows) {
            size = {std::max(size.x, static_cast<double>(row.size())),
                    std::max(size.y, static_cast<double>(rows.size()))};
        }
        if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > MapPlan::largest_side) {
            throw Error(fmt::format("MakeMap: a map has from 1 to {} cells a side", MapPlan::largest_side),
                        "give its rows, or its size in cells");
        }
        plan_.columns = static_cast<std::int32_t>(size.x);
        plan_.cells.resize(static_cast<std::size_t>(plan_.columns) * static_cast<std::size_t>(size.y));
        for (std::size_t row = 0; row < rows.size(); ++row) {
            std::ranges::copy(rows[row], &plan_.cells[row * static_cast<std::size_t>(plan_.columns)]);
        }
        return std::move(plan_);
    }

private:
    SpriteLook look_of(std::int64_t frame) const {
        return {.image = plan_.image,
                .frame = frame,
                .sheet_corner = flat(options_["corner"].get<Vector>().narrow()),
                .frame_size = Vec2{1, 1} * static_cast<float>(plan_.cell_size),
                .spacing = flat(options_["spacing"].get<Vector>().narrow())};
    }

    void add_tile(const Data& tile) {
        const auto value = static_cast<std::int32_t>(plan_.tiles.size()) + 1;
        const bool pictured = !plan_.image.empty() && tile["colour"].is_nil();
        const std::int64_t frame = tile["frame"].is_nil() ? value : tile["frame"].get<std::int64_t>();
        plan_.tiles.push_back({tile["name"].string(),
                               tile["colour"].is_nil() ? Vec3{0.5f, 0.5f, 0.5f} : tile["colour"].get<Vector>().narrow(),
                               pictured ? std::optional(panel_of(look_of(frame), assets_).source) : std::nullopt,
                               tile["solid"] != Data(false)});
        for (const char* key : {"name", "letter"}) {
            if (!tile[key].text().empty()) {
                values_.try_emplace(tile[key].string(), value);
            }
        }
    }

    void add_tiles() {
        constexpr std::int64_t most_tiles = 65'536;
        const std::vector<Field> fields = transformed(map_tile_class().members, [](const Field& each) { return each; });
        const Data usual = usual_options(fields);
        const std::vector<Data>& listed = options_["tiles"].get<Table>().list;
        if (!options_["tiles"].get<Table>().rest.empty()) {
            throw Error("MakeMap: tiles should be a list", "such as tiles = { { name = \"wall\", letter = \"#\" } }");
        }
        const std::int64_t count = listed.empty() ? frames_in(look_of(1), assets_) : std::ssize(listed);
        if (count > most_tiles) {
            throw Error(fmt::format("MakeMap: there are more than {} tiles", most_tiles),
                        "list those that the map uses");
        }
        for (std::size_t index = 0; index < static_cast<std::size_t>(count); ++index) {
            add_tile(listed.empty() ? usual : conform_options(fields, usual, listed[index], "MakeMap: a tile"));
        }
    }

    std::int32_t value_of(const Data& cell) const {
        if (const auto found = values_.find(cell.text()); found != values_.end()) {
            return found->second;
        }
        const double number = cell.number();
        if (cell == Data(false) || cell.text() == " " || cell.text() == "." ||
            (cell.is_number() && number == std::floor(number) && number >= 0 &&
             number <= static_cast<double>(plan_.tiles.size()))) {
            return static_cast<std::int32_t>(number);
        }
        throw Error(fmt::format("MakeMap: there is no tile {}", source_of(cell)),
                    fmt::format("a cell is a tile's letter, its name, or its number from 1 to {}. An empty one is 0, "
                                "a space or a dot",
                                plan_.tiles.size()));
    }

    std::vector<std::int32_t> read_row(const Data& row) const {
        if (!row.is_text() && (row.as<Table>() == nullptr || !row.get<Table>().rest.empty())) {
            throw Error("MakeMap: each of the rows should be text, or a list with no gaps", "an empty cell is 0");
        }
        std::vector<std::int32_t> cells =
            transformed(row.get<Table>().list, [&](const Data& cell) { return value_of(cell); });
        for (std::string_view rest = row.text(); !rest.empty();) {
            const std::string_view before = rest;
            take_character(rest);
            cells.push_back(value_of(before.substr(0, before.size() - rest.size())));
        }
        return cells;
    }

    const AssetCache& assets_;
    const Data& options_;
    MapPlan plan_;
    /// By name and by letter.
    std::map<std::string, std::int32_t, std::less<>> values_;
};

} // namespace

MapPlan plan_map(const ScriptContext& context, const Data& options) {
    return Planner(context, options).plan();
}

const Class& map_tile_class() {
    static const Class type{
        "MapTile",
        "One of the `tiles` of `MakeMap`.",
        {
            {Field{"name", Type::text, {}, "What `MapCell` and a query's `tag` call it."}},
            {Field{"letter", Type::text, {}, "The character that stands for it in `rows`."}},
            {Field{"frame", Type::whole, {}, "Its cell of the sheet, from 1. Without it, its place in the list.", 1}},
            {Field{"colour", Type::colour, {}, "What it is drawn in, in place of a frame.", 0, 1}},
            {Field{"solid", Type::flag, true, "False makes it scenery, which nothing collides with."}},
        }};
    return type;
}

} // namespace tickyard::objects
