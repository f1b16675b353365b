#include "objects/loaded_scripts.h"

#include "assets/stock_sounds.h"
#include "core/suggest.h"
#include "core/text.h"
#include "objects/api/api.h"
#include "objects/api/controls.h"
#include "objects/caches.h"
#include "objects/figure/model_clips.h"
#include "objects/lua/variables.h"
#include "objects/model/tracks.h"
#include "objects/script_checks.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

Data word_value(std::string_view word) {
    if (const std::string lower = lower_case(word);
        lower == "yes" || lower == "true" || lower == "no" || lower == "false") {
        return lower == "yes" || lower == "true";
    }
    if (const std::optional<std::int64_t> whole = parse_whole(word)) {
        return *whole;
    }
    const std::optional<double> number = parse_number(word);
    return number ? Data(*number) : Data(word);
}

/// A value on an `object` line: a word, a number, `yes`, `no`, or several with commas between.
Data written_value(std::string_view text, const Property& property, bool generic) {
    if (!generic && (property.type == Type::text || property.type == Type::words)) {
        return unquoted(text);
    }
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() == 1 || text.starts_with('"')) {
        return word_value(unquoted(text));
    }
    Table list;
    std::ranges::transform(parts, std::back_inserter(list.list), word_value);
    const std::optional<Vector> vector = parts.size() == 3 ? vector_from(list) : std::nullopt;
    if (vector && !generic && property.type == Type::orientation) {
        return Angles{vector->x, vector->y, vector->z};
    }
    const bool words =
        std::ranges::any_of(list.list, [](const Data& part) { return part.text().find(' ') != std::string::npos; });
    return words || text.find(", ") != std::string_view::npos
               ? Data(text)
               : (vector && property.type != Type::mask ? Data(*vector) : Data(list));
}

/// A name is a level's if it has a level's ending. Where `LoadLevel` is given it in a course, the ending may be left
/// out.
void note_level(const std::string& name, bool for_load_level, const Place& place, const Loading& loading) {
    const std::string ending = lower_case(std::filesystem::path(name).extension().string());
    const bool named = ending == ".layout" || ((ending == ".lua" || ending == ".yaml") && for_load_level);
    if (named || (for_load_level && loading.scripts.api.levels_are_files)) {
        loading.scripts.level_files.emplace(
            name, LevelFile{typed_path(named ? name : name + ".layout").generic_string(), place});
    }
}

void place_object(const Placement& line, const Loading& loading) {
    Catalogue& catalogue = loading.scripts.catalogue;
    std::vector<Setting> settings{
        {Slot::posori, "", true},
        {Slot::position, "", Vector{as_typed(line.at.x), as_typed(line.at.y), as_typed(line.at.z)}}};
    // The heading turns the template's own orientation, so that a coin that lies on its side stays there.
    auto turn =
        catalogue.template_named(line.template_name).values[static_cast<std::size_t>(Slot::orientation)].get<Angles>();
    turn.yaw += as_typed(line.heading);
    settings.push_back({Slot::orientation, "", turn});
    if (line.half_size != Vec3{}) {
        settings.push_back({Slot::collider, "", true});
        catalogue.add_settings(Slot::box, line.half_size, settings);
    }
    for (const auto& [path, text] : line.properties) {
        const Key key = catalogue.key(path);
        settings.push_back({catalogue[key.slot].component, "", true});
        catalogue.add_settings(key, written_value(text, catalogue[key.slot], !key.name.empty()), settings);
        if (const Data& usual = catalogue[key.slot].fallback;
            catalogue[key.slot].type == Type::any && usual.is_number() && !settings.back().value.is_number()) {
            throw Error(fmt::format("{} takes a number, not '{}'", path, text),
                        fmt::format("its first value is {}", source_of(usual)));
        }
        if (const std::string name = settings.back().value.string(); AssetCache::is_asset(name)) {
            loading.scripts.assets.load(loading.files, name, line.place, loading.diagnostics);
        }
        note_level(settings.back().value.string(), false, line.place, loading);
    }
    catalogue.add_placed(line.name, line.template_name, settings);
    loading.scripts.placed_at[line.name] = line.place;
}

void check_model_names(const Prototype& prototype, const AssetCache& assets) {
    const auto value = [&](Slot slot) -> const Data& { return prototype.values[static_cast<std::size_t>(slot)]; };
    const std::string file = value(Slot::mesh).string();
    const std::shared_ptr<const Model> model = assets.model(file);
    if (!model) {
        return;
    }
    for (const std::string& part : part_names(value(Slot::hidden_parts))) {
        node_named(*model, file, part);
    }
    if (!value(Slot::animation_clip).text().empty() && value(Slot::image).is_nil()) {
        clip_named(*model, file, value(Slot::animation_clip).text());
    }
}

/// What a template or a line names may be declared after it, so this waits for the end.
void check_references(const Prototype& prototype, const Catalogue& catalogue) {
    check_model_names(prototype, catalogue.assets());
    const Data& spawned = prototype.values[static_cast<std::size_t>(Slot::spawn_template)];
    catalogue.template_named(spawned.text());
    tracks_of(prototype.values[static_cast<std::size_t>(Slot::keys)], catalogue);
    const auto check_binding = [&](const Data& value) {
        if (const auto* binding = value.as<Binding>()) {
            catalogue.key(catalogue.component(binding->component), binding->property);
        }
    };
    std::ranges::for_each(prototype.values, check_binding);
    for (const auto& [name, value] : prototype.generics) {
        check_binding(value);
    }
    const Data& parent = prototype.values[static_cast<std::size_t>(Slot::parent)];
    if (!prototype.placed.empty() && !parent.is_nil() && catalogue.find_placed(text_of(parent)) == nullptr) {
        std::vector<std::string_view> names;
        for (const Prototype* each : catalogue.placed()) {
            names.emplace_back(each->placed);
        }
        throw Error(fmt::format("no object line is called '{}'", text_of(parent)), suggestion(text_of(parent), names));
    }
}

/// Tiled has also saved its maps as .json.
bool names_a_map(const Source::Literal& literal) {
    return (has_map_ending(literal.text) && literal.text.rfind('.') > 0) ||
           (literal.callee == "LoadMap" && lower_case(literal.text).ends_with(".json"));
}

bool has_text_ending(std::string_view name) {
    const std::string lower = lower_case(name);
    return lower.ends_with(".txt") || lower.ends_with(".json") || lower.ends_with(".csv") || lower.ends_with(".tsv");
}

/// A string that only looks like a file's name need not be one.
void load_text(const std::string& name, bool needed, const Place& place, const Loading& loading) {
    try {
        if (needed || loading.scripts.reads_global("ReadFile") || loading.scripts.reads_global("ReadJson")) {
            loading.scripts.assets.load_text(loading.files, name);
        }
    } catch (const Error& error) {
        if (needed) {
            loading.diagnostics.error(error, place);
        }
    }
}

void load_named_files(const Loading& loading) {
    for (const auto& [path, source] : loading.scripts.sources) {
        for (const Source::Literal& literal : source.literals) {
            // Pieces of a name that is put together in play are no files.
            if (literal.joined ||
                (literal.callee != "LoadMap" && literal.text.find_first_of("%*\n") != std::string::npos)) {
                continue;
            }
            LoadedScripts& scripts = loading.scripts;
            const Place place = source.place(literal.line);
            if (literal.callee == "ReadFile" || literal.callee == "ReadJson") {
                load_text(literal.text, true, place, loading);
            } else if (AssetCache::is_asset(literal.text)) {
                scripts.assets.load(loading.files, literal.text, place, loading.diagnostics);
            } else if (literal.callee == "PlaySound" && !stock_sound(literal.text)) {
                loading.diagnostics.error(place, fmt::format("there is no sound '{}'", literal.text),
                                          suggestion(literal.text, stock_sound_names()) +
                                              ", or a .wav, .ogg, .flac or .mp3 file");
            } else if (names_a_map(literal)) {
                scripts.maps.load(loading.files, literal.text, place, scripts.catalogue, scripts.assets,
                                  loading.diagnostics);
            } else if (has_text_ending(literal.text)) {
                load_text(literal.text, false, place, loading);
            } else {
                note_level(literal.text, literal.callee == "LoadLevel", place, loading);
            }
        }
    }
}

} // namespace

void warn_of_unknown_entities(std::span<const Placement> left_out, Diagnostics& diagnostics) {
    std::set<std::string_view> told;
    for (const Placement& entity : left_out) {
        if (told.insert(entity.template_name).second) {
            diagnostics.warning(
                entity.place,
                fmt::format("no template is called '{}', so entities of that class are left out", entity.template_name),
                fmt::format("to make objects of them, write Template(\"{}\", {{ ... }}) in a script",
                            entity.template_name));
        }
    }
}

LoadedScripts::LoadedScripts(const Api& of_kind) : api(of_kind), caches(std::make_shared<CachePool>()) {
    settings.pixels = api.pixels;
}

bool LoadedScripts::reads_global(std::string_view name) const {
    const auto reads = [&](const script::FieldAccess& access) {
        return (access.is_global() || access.table == "_G") && access.field == name && !access.assigns;
    };
    return std::ranges::any_of(sources,
                               [&](const auto& each) { return std::ranges::any_of(each.second.accesses, reads); });
}

std::span<const Slot> LoadedScripts::components_with(Hook hook) const {
    const auto found = hooked.find(hook);
    return found != hooked.end() ? found->second : std::span<const Slot>();
}

bool LoadedScripts::has_function(std::string_view name) const {
    const script::Snapshot loaded{program, program->base};
    const script::Item found = Variables(*this, loaded).global(name);
    return program->base.kind(found.ref()) == script::Kind::closure;
}

const script::FileLocal* LoadedScripts::find_local(std::string_view name, bool in_modules_too) const {
    for (const std::string& path : main_files) {
        if (const script::FileLocal* local = program->find_local(sources.at(path).code->name, name)) {
            return local;
        }
    }
    const auto found = std::ranges::find(program->locals, name, &script::FileLocal::name);
    return in_modules_too && found != program->locals.end() ? &*found : nullptr;
}

Place LoadedScripts::place_in(std::string_view chunk, int line) const {
    const auto found = chunk.starts_with('@') ? sources.find(chunk.substr(1)) : sources.end();
    return found != sources.end() ? found->second.place(line) : Place{};
}

Place LoadedScripts::guess_place(std::string_view word) const {
    for (const auto& [path, source] : sources) {
        if (const auto found = source.assigned.find(word); found != source.assigned.end()) {
            return source.place(found->second);
        }
    }
    return main_files.empty() ? Place{} : sources.at(main_files.front()).place(0);
}

std::shared_ptr<const LoadedScripts> load_scripts_from(const Api& api, Files& files, std::span<const ScriptName> names,
                                                       std::span<const Placement> placements, Diagnostics& diagnostics,
                                                       const std::string& font) {
    const auto scripts = std::make_shared<LoadedScripts>(api);
    if (!font.empty()) {
        scripts->settings.font = font;
        scripts->assets.load(files, font, {}, diagnostics);
    }
    const Loading loading{*scripts, files, diagnostics};
    const int errors_before = diagnostics.errors();
    const auto attempt = [&](const Place& place, const auto& work) {
        try {
            if (!diagnostics.is_full()) {
                work();
            }
        } catch (const Error& error) {
            diagnostics.error(error, place);
        }
    };

    for (const ScriptName& script : names) {
        attempt(script.named_at, [&] {
            const std::string path = typed_path(script.path).generic_string();
            if (std::ranges::count(scripts->main_files, path) > 0) {
                throw Error(fmt::format("'{}' is named twice", script.path), "keep one of the two");
            }
            Source source =
                compile(path, files.display_name(path), script.code.empty() ? files.need(path) : script.code);
            source.key = fmt::format("script {}", scripts->main_files.size() + 1);
            scripts->sources.emplace(path, std::move(source));
            scripts->main_files.push_back(path);
        });
    }
    if (diagnostics.errors() == errors_before) {
        attempt(scripts->guess_place(""), [&] {
            Caches own(*scripts);
            own.vm.run_files(loading, own);
        });
    }
    // Without its templates, every object line would be wrong too.
    if (diagnostics.errors() > errors_before || diagnostics.is_full()) {
        return nullptr;
    }

    check_globals(*scripts, diagnostics);
    if (scripts->reads_global("ShowMenu")) {
        add_menu_actions(scripts->settings);
    }
    scripts->input_use = find_input_use(*scripts);
    load_named_files(loading);
    std::vector<Placement> left_out;
    for (Placement line : placements) {
        const std::string kind = line.is_entity ? scripts->catalogue.template_like(line.template_name) : "";
        if (line.is_entity && kind.empty()) {
            left_out.push_back(std::move(line));
            continue;
        }
        line.template_name = line.is_entity ? kind : line.template_name;
        attempt(line.place, [&] { place_object(line, loading); });
    }
    warn_of_unknown_entities(left_out, diagnostics);
    for (const auto& [name, prototype] : scripts->catalogue.templates()) {
        attempt(scripts->guess_place('"' + name),
                [&, &each = prototype] { check_references(each, scripts->catalogue); });
    }
    for (const Prototype* prototype : scripts->catalogue.placed()) {
        attempt(scripts->placed_at[prototype->placed], [&] { check_references(*prototype, scripts->catalogue); });
    }
    return diagnostics.errors() > errors_before ? nullptr : scripts;
}

} // namespace tickyard::objects
