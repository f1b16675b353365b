#include "objects/script_checks.h"

#include "core/source_text.h"
#include "core/suggest.h"
#include "core/text.h"
#include "objects/api/api.h"
#include "objects/lua/variables.h"
#include "script/heap/tables.h"
#include "sim/smoke_test.h"
#include "ui/missing_letters.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

/// Libraries test for these, to learn which Lua they are in.
constexpr std::array<std::string_view, 13> of_other_luas{"arg",     "bit",      "bit32",    "dofile",     "ffi",
                                                         "getfenv", "jit",      "loadfile", "loadstring", "love",
                                                         "module",  "newproxy", "setfenv"};

struct Uses {
    /// The first of each.
    std::optional<Place> read;
    std::optional<Place> assigned;
    int assignments = 0;
    /// It is read in one of the game's own scripts, and not only in what those require.
    bool in_script = false;
};

class GlobalCheck {
public:
    GlobalCheck(const LoadedScripts& scripts, Diagnostics& diagnostics)
        : scripts_(scripts), diagnostics_(diagnostics), loaded_{scripts.program, scripts.program->base},
          variables_(scripts, loaded_) {
        for (const Function& callback : scripts.api.callbacks) {
            callbacks_.emplace_back(callback.name);
        }
        for (const auto& [path, source] : scripts.sources) {
            for (const script::FieldAccess& use : source.accesses) {
                if (!use.is_global()) {
                    continue;
                }
                Uses& uses = uses_[use.field];
                std::optional<Place>& first = use.assigns ? uses.assigned : uses.read;
                if (!first || (first->file == source.name && use.line < first->line)) {
                    first = source.place(use.line);
                }
                uses.assignments += use.assigns ? 1 : 0;
                uses.in_script = uses.in_script || std::ranges::count(scripts.main_files, path) > 0;
            }
        }
    }

    void run() {
        for (const auto& [name, uses] : uses_) {
            const bool ours = scripts_.engine_globals.contains(name);
            if (ours && uses.assigned && name.front() >= 'A' && name.front() <= 'Z') {
                diagnostics_.warning(
                    *uses.assigned, fmt::format("this replaces the engine's own '{}'", name),
                    fmt::format("give yours another name, or write 'local {}' to hide ours in this file alone", name));
            } else if (name == "load" && uses.assigned && !uses.read) {
                diagnostics_.warning(*uses.assigned, "nothing calls 'load'", "the engine calls init as a game begins");
            } else if (ours || name == "state" || name == "saved" || std::ranges::count(callbacks_, name) > 0) {
                continue;
            } else if (!uses.assigned) {
                check_never_assigned(name, uses);
            } else if (times_written(name) == uses.assignments) {
                check_never_read(name, *uses.assigned);
            } else if (variables_.global(name).is_nil()) {
                check_for_unused_local(name, *uses.assigned);
            }
        }
    }

private:
    int times_written(std::string_view word) const {
        int times = 0;
        for (const auto& [path, source] : scripts_.sources) {
            times += source.uses(word);
        }
        return times;
    }

    /// Among the names that are in use. Short ones are all near each other.
    std::optional<std::string_view> meant_by(const std::string& name, const Place& place) const {
        std::vector<std::string_view> names(scripts_.engine_globals.begin(), scripts_.engine_globals.end());
        names.insert(names.end(), {"state", "saved"});
        for (const auto& [other, uses] : uses_) {
            if (other != name && uses.assigned) {
                names.emplace_back(other);
            }
        }
        for (const auto& [path, source] : scripts_.sources) {
            for (const script::FunctionCode& function : source.code->functions) {
                for (const script::LocalVariable& local : function.locals) {
                    if (source.name == place.file && local.name != name) {
                        names.emplace_back(local.name);
                    }
                }
            }
        }
        const auto found =
            std::ranges::find_if(names, [&](std::string_view other) { return is_one_edit_from(name, other); });
        return name.size() > 2 && found != names.end() ? std::optional(*found) : std::nullopt;
    }

    bool is_set_through_table(const std::string& name) const {
        if (!script::head_of(loaded_.heap[variables_.global("").ref()]).metatable.is_nil()) {
            return true;
        }
        return std::ranges::any_of(scripts_.sources, [&](const auto& each) {
            const std::string& text = each.second.code->text;
            return text.find("_G." + name) != std::string::npos ||
                   (each.second.uses("_G") > 0 && each.second.assigned.contains('"' + name));
        });
    }

    void check_never_assigned(const std::string& name, const Uses& uses) {
        if (!variables_.global(name).is_nil() || std::ranges::count(of_other_luas, name) > 0 ||
            is_set_through_table(name)) {
            return;
        }
        const std::optional<std::string_view> meant = meant_by(name, *uses.read);
        if (meant || uses.in_script) {
            diagnostics_.warning(*uses.read, fmt::format("nothing assigns the global '{}', so it is always nil", name),
                                 meant ? fmt::format("did you mean '{}'?", *meant)
                                       : "a local can only be used below the line that declares it");
        }
    }

    /// It is the local's declaration that is misspelt.
    void check_for_unused_local(const std::string& name, const Place& place) {
        const std::optional<std::string_view> near = meant_by(name, place);
        if (near && times_written(*near) == 1 && !uses_.contains(std::string(*near))) {
            diagnostics_.warning(scripts_.guess_place(*near), fmt::format("nothing uses the local '{}'", *near),
                                 fmt::format("did you mean '{}', which is otherwise a global?", name));
        }
    }

    void check_never_read(const std::string& name, const Place& place) {
        if (variables_.place_of(variables_.global(name)).file.empty()) {
            if (const std::optional<std::string_view> meant = meant_by(name, place)) {
                diagnostics_.warning(place, fmt::format("nothing reads the global '{}'", name),
                                     fmt::format("did you mean '{}'?", *meant));
            }
            return;
        }
        const bool means_step = name == "update" || name == "tick" || name == "process";
        if (!means_step && !name.starts_with("on_") && !nearest_word(name, callbacks_)) {
            return;
        }
        diagnostics_.warning(
            place, fmt::format("nothing calls '{}'", name),
            std::ranges::count(names_of(Hook{}), name) > 0
                ? fmt::format("it belongs to a component: Component(\"NAME\", {{ {} = function(self, {}) ... end }})",
                              name, name == "on_shot" ? "shot" : "other")
                : suggestion(means_step ? "step" : name, callbacks_));
    }

    const LoadedScripts& scripts_;
    Diagnostics& diagnostics_;
    const script::Snapshot loaded_;
    const Variables variables_;
    std::vector<std::string_view> callbacks_;
    std::map<std::string, Uses> uses_;
};

/// What a string may put on the screen: itself, or what is in the text or JSON file that it names.
std::string words_behind(const std::string& literal, const AssetCache& assets) {
    const bool is_data = literal.ends_with(".json") || literal.ends_with(".txt");
    if (const std::shared_ptr<const std::string> file = is_data ? assets.text(literal) : nullptr) {
        return to_utf8(*file).value_or("");
    }
    return is_utf8(literal) && !AssetCache::is_asset(literal) ? literal : "";
}

} // namespace

void check_globals(const LoadedScripts& scripts, Diagnostics& diagnostics) {
    GlobalCheck(scripts, diagnostics).run();
}

void check_letters(const LoadedScripts& scripts, Diagnostics& diagnostics) {
    std::vector<const Font*> all;
    std::string first_name = scripts.settings.font;
    bool draws_text = false;
    for (const auto& [path, source] : scripts.sources) {
        draws_text = draws_text || source.uses("text") > 0 || source.uses("ShowMenu") > 0;
        for (const Source::Literal& literal : source.literals) {
            if (const std::shared_ptr<const Font> font = scripts.assets.font(literal.text)) {
                all.push_back(font.get());
                first_name = first_name.empty() ? literal.text : first_name;
            }
        }
    }
    if (!draws_text && all.empty()) {
        return;
    }
    if (!scripts.assets.font(scripts.settings.font) ||
        std::ranges::any_of(scripts.sources, [](const auto& each) { return each.second.uses("built_in") > 0; })) {
        all.push_back(nullptr);
    }
    for (const auto& [path, source] : scripts.sources) {
        for (const Source::Literal& literal : source.literals) {
            // Most strings in ASCII are names, which nobody sees.
            std::string unusual = words_behind(literal.text, scripts.assets);
            std::erase_if(unusual, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
            if (const std::u32string missing = missing_letters(unusual, all); !missing.empty()) {
                warn_once(diagnostics, {source.place(literal.line), describe_missing_letters(first_name, missing), true,
                                        missing_letters_hint});
            }
        }
    }
}

} // namespace tickyard::objects
