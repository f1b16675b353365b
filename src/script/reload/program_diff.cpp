#include "script/reload/program_diff.h"

#include "script/reload/function_match.h"

#include <algorithm>

#include <lopcodes.h>

namespace tickyard::script {
namespace {

bool has_constant(const Program& program, const std::string& constant) {
    return std::ranges::any_of(program.files, [&](const auto& file) {
        return std::ranges::any_of(file.second->functions, [&](const FunctionCode& each) {
            return std::ranges::count(each.constants, constant) > 0;
        });
    });
}

bool has_file(const Program& program, std::string_view name) {
    return std::ranges::any_of(program.files, [&](const auto& file) { return file.second->name == name; });
}

} // namespace

ProgramDiff::ProgramDiff(const Program& from, const Program& to) : from_(from), to_(to) {
    for (const auto& [key, file] : to.files) {
        versions_[file->name] = file.get();
    }
    // A file that has been renamed has the same key, or the same text.
    for (const auto& [key, file] : to.files) {
        for (const auto& [old_key, old] : from.files) {
            if ((old_key == key || old->text == file->text) && !has_file(from, file->name) &&
                versions_.emplace(old->name, file.get()).second) {
                break;
            }
        }
    }
    for (const auto& [key, file] : from.files) {
        const Code* next = new_version(file->name);
        for (int function = 0; next != nullptr && next->text != file->text && function < std::ssize(file->functions);
             ++function) {
            if (const int number = new_number(*file, function); number >= 0) {
                find_renames(*file, file->functions[static_cast<std::size_t>(function)],
                             next->functions[static_cast<std::size_t>(number)]);
            }
        }
    }
}

void ProgramDiff::find_renames(const Code& file, const FunctionCode& was, const FunctionCode& is) {
    if (was.instructions != is.instructions || was.upvalues.size() != is.upvalues.size()) {
        return;
    }
    for (std::size_t index = 0; index < was.upvalues.size(); ++index) {
        const std::string& name = was.upvalues[index].file_level_name;
        const std::string& other = is.upvalues[index].file_level_name;
        if (!name.empty() && new_local(file.name, name) == nullptr && from_.find_local(file.name, other) == nullptr) {
            renamed_locals_.emplace(std::pair<std::string_view, std::string_view>(file.name, name), other);
        }
    }
    for (const Instruction instruction : was.instructions) {
        if (GET_OPCODE(instruction) == OP_SETFIELD || GET_OPCODE(instruction) == OP_SETTABUP) {
            const std::string& name = was.constants[static_cast<std::size_t>(GETARG_B(instruction))];
            const std::string& other = is.constants[static_cast<std::size_t>(GETARG_B(instruction))];
            if (name != other && !has_constant(to_, name) && !has_constant(from_, other)) {
                renamed_fields_.emplace(std::string_view(name).substr(1), std::string_view(other).substr(1));
            }
        }
    }
}

const Code* ProgramDiff::new_version(std::string_view chunk) const {
    const auto found = versions_.find(chunk);
    return found != versions_.end() ? found->second : nullptr;
}

int ProgramDiff::new_number(const Code& file, int function) {
    const Code* next = new_version(file.name);
    if (next == nullptr) {
        return -1;
    }
    const auto [found, added] = numbers_.try_emplace(&file);
    if (added) {
        found->second = match_functions(file, *next);
    }
    return found->second[static_cast<std::size_t>(function)];
}

const FileLocal* ProgramDiff::new_local(std::string_view chunk, std::string_view name) const {
    const auto renamed = renamed_locals_.find({chunk, name});
    const Code* file = new_version(chunk);
    return file != nullptr ? to_.find_local(file->name, renamed != renamed_locals_.end() ? renamed->second : name)
                           : nullptr;
}

Item ProgramDiff::new_key(const Item& key) const {
    const auto renamed = key.type == Item::Type::text ? renamed_fields_.find(key.text) : renamed_fields_.end();
    return renamed != renamed_fields_.end() ? Item::of_text(renamed->second) : key;
}

} // namespace tickyard::script
