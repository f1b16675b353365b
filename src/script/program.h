// A game's Lua: its files, the heap that loading them made, and that heap as play has changed it.
#pragma once

#include "script/code.h"
#include "tickyard/core/value.h"

namespace tickyard::script {

/// A local at the top level of a file, which some function uses.
struct FileLocal {
    /// The name of the file's chunk.
    std::string chunk;
    std::string name;
    Ref upvalue = 0;
};

/// It never changes.
struct Program {
    Program(FileCodes codes, Heap loaded);

    /// Null if there is none, or if there are several because it is declared in a loop.
    const FileLocal* find_local(std::string_view chunk, std::string_view name) const;

    FileCodes files;
    /// Every game starts from this. An edit compares with it to tell which values play has changed.
    Heap base;
    /// In order of chunk and name.
    std::vector<FileLocal> locals;
};

/// Whether a heap of one is a heap of the other.
bool is_same_program(const Program& a, const Program& b);

struct Snapshot {
    std::shared_ptr<const Program> program;
    Heap heap;

    /// It holds the program too, as source text and records, so that it can be carried into any later version.
    Value to_value() const;

    /// Throws an Error unless it is valid. If it is of another program, `program` becomes that one.
    void read(const Value& saved);

    void hash_into(Hasher& hasher) const;
};

} // namespace tickyard::script
