// What Lua's compiler made of a chunk, as plain data that belongs to no Lua state.
#pragma once

#include "script/heap/heap.h"

#include <map>
#include <string>
#include <vector>

namespace tickyard::script {

struct LocalVariable {
    std::string name;
    /// It is in scope from the first instruction up to the second.
    int start = 0;
    int end = 0;

    bool operator==(const LocalVariable&) const = default;
};

struct Upvalue {
    std::string name;
    /// The register that it has in the function round this one, or -1 if it is an upvalue there too.
    int in_register = -1;
    /// For a file-level local, and for `_ENV`: its name, with a number after it if an earlier one has the same.
    std::string file_level_name;
};

struct FunctionCode {
    /// The name of the variable or the field that it is first stored in. Empty if there is none.
    std::string name;
    /// For one that is an argument: the constants of the call before it, as in `on("hit", function() ... end)`.
    std::vector<std::string> context;
    int line = 0;
    int parameters = 0;
    bool has_varargs = false;
    int registers = 0;
    std::vector<std::uint32_t> instructions;
    /// For each instruction: its line, and how many registers must keep their values across it.
    std::vector<int> lines;
    std::vector<std::uint8_t> registers_in_use;
    /// As text, each after a letter for its type.
    std::vector<std::string> constants;
    std::vector<LocalVariable> locals;
    std::vector<Upvalue> upvalues;
    /// The numbers of the functions that are defined in it.
    std::vector<int> children;

    /// The variables that are in scope at an instruction, by register.
    std::vector<const LocalVariable*> locals_at(int pc) const;
};

struct Code {
    /// As Lua takes it: a file's is `@` and its path.
    std::string name;
    std::string text;
    /// The chunk itself is number 0, and each function comes before those that it defines.
    std::vector<FunctionCode> functions;
};

/// Throws an Error with Lua's own message.
std::shared_ptr<const Code> compile(std::string_view name, std::string_view text);

/// A game's Lua files, each by a key that its owner chooses.
using FileCodes = std::map<std::string, std::shared_ptr<const Code>, std::less<>>;

/// The record of a chunk. One of the game's files has its key for a name and no text, so that an edit which changes
/// nothing that a script can see changes no hash. An earlier version of a file has its own name and text, as does what
/// `load` was given.
struct ChunkRecord {
    std::string_view name;
    Item text;
    bool is_file = false;
};

ChunkRecord read_chunk(std::string_view record);
void write_chunk(HeapWriter& writer, Ref ref, const ChunkRecord& chunk);

struct ClosureRecord {
    Ref chunk = 0;
    int function = 0;
    std::vector<Ref> upvalues;
};

ClosureRecord read_closure(std::string_view record);
void write_closure(HeapWriter& writer, Ref ref, const ClosureRecord& closure);

/// Finds the code of a heap's chunks and closures, and compiles what is no file. It throws an Error if there is none.
class CodeFinder {
public:
    CodeFinder(const Heap& heap, const FileCodes& files) : heap_(heap), files_(files) {}

    const Code& of_chunk(Ref chunk);
    const FunctionCode& of_closure(const ClosureRecord& closure);

private:
    const Heap& heap_;
    const FileCodes& files_;
    std::map<Ref, std::shared_ptr<const Code>> found_;
};

} // namespace tickyard::script
