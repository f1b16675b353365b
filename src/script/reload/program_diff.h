// What has become of each file, function and name between two versions of a program.
//
// A name counts as changed to another when a function has the same instructions with the one in place of the other, the
// old name has gone altogether, and the new one was not there before.
#pragma once

#include "script/program.h"

namespace tickyard::script {

/// It borrows both programs.
class ProgramDiff {
public:
    ProgramDiff(const Program& from, const Program& to);

    /// The new version of a file, by the name of its chunk. Null if it has none.
    const Code* new_version(std::string_view chunk) const;

    /// The new number of a function from any version of a file, or -1 if it has gone.
    int new_number(const Code& file, int function);

    /// What a file-level local has become, under its old name or its new one. Null if it has gone.
    const FileLocal* new_local(std::string_view chunk, std::string_view name) const;

    /// The name of a field or a global as the new code has it. Any other key is itself.
    Item new_key(const Item& key) const;

private:
    void find_renames(const Code& file, const FunctionCode& was, const FunctionCode& is);

    const Program& from_;
    const Program& to_;
    std::map<std::string_view, const Code*> versions_;
    std::map<const Code*, std::vector<int>> numbers_;
    /// By chunk and old name, and by old name.
    std::map<std::pair<std::string_view, std::string_view>, std::string_view> renamed_locals_;
    std::map<std::string_view, std::string_view> renamed_fields_;
};

} // namespace tickyard::script
