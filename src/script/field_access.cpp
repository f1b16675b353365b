#include "script/field_access.h"

#include <lopcodes.h>

#include <array>
#include <optional>

namespace tickyard::script {
namespace {

/// Names the operands of one instruction, much as Lua does for its error messages.
struct Operands {
    const FunctionCode& function;
    std::size_t pc;

    std::string constant(int index) const {
        const std::string& tagged = function.constants[static_cast<std::size_t>(index)];
        return tagged.starts_with('s') ? tagged.substr(1) : "";
    }

    std::string upvalue(int index) const { return function.upvalues[static_cast<std::size_t>(index)].name; }

    /// The instruction that last wrote a temporary. An expression is short, so the search does not go far.
    std::optional<Instruction> writer_of(int place) const {
        constexpr std::size_t furthest = 64;
        for (std::size_t back = 1; back <= std::min(pc, furthest); ++back) {
            const Instruction earlier = function.instructions[pc - back];
            if (testAMode(GET_OPCODE(earlier)) != 0 && GETARG_A(earlier) == place) {
                return earlier;
            }
        }
        return std::nullopt;
    }

    /// A function with more than 255 constants has to load the later ones into a register to use them as keys.
    std::string key(int place) const {
        const std::optional<Instruction> writer = place < std::ssize(locals()) ? std::nullopt : writer_of(place);
        return writer && GET_OPCODE(*writer) == OP_LOADK ? constant(GETARG_Bx(*writer)) : "";
    }

    std::string table(int place) const {
        if (const std::vector<const LocalVariable*> named = locals(); place < std::ssize(named)) {
            return named[static_cast<std::size_t>(place)]->name;
        }
        const Instruction writer = writer_of(place).value_or(OP_LOADNIL);
        switch (GET_OPCODE(writer)) {
        case OP_GETUPVAL:
            return upvalue(GETARG_B(writer));
        case OP_GETTABUP:
        case OP_GETFIELD:
            return constant(GETARG_C(writer));
        default:
            return "";
        }
    }

    std::vector<const LocalVariable*> locals() const { return function.locals_at(static_cast<int>(pc)); }
};

std::optional<FieldAccess> access_at(const FunctionCode& function, std::size_t pc) {
    const Operands names{function, pc};
    const Instruction instruction = function.instructions[pc];
    const int line = function.lines[pc];
    const auto [a, b, c] = std::array{getarg(instruction, POS_A, SIZE_A), getarg(instruction, POS_B, SIZE_B),
                                      getarg(instruction, POS_C, SIZE_C)};
    switch (GET_OPCODE(instruction)) {
    case OP_GETTABUP:
        return FieldAccess{names.upvalue(b), names.constant(c), line};
    case OP_GETFIELD:
        return FieldAccess{names.table(b), names.constant(c), line};
    case OP_GETTABLE:
        return FieldAccess{names.table(b), names.key(c), line};
    case OP_SETTABUP:
        return FieldAccess{names.upvalue(a), names.constant(b), line, true};
    case OP_SETFIELD:
        return FieldAccess{names.table(a), names.constant(b), line, true};
    case OP_SETTABLE:
        return FieldAccess{names.table(a), names.key(b), line, true};
    default:
        return std::nullopt;
    }
}

} // namespace

std::vector<FieldAccess> field_accesses(const Code& code) {
    std::vector<FieldAccess> accesses;
    for (const FunctionCode& function : code.functions) {
        for (std::size_t pc = 0; pc < function.instructions.size(); ++pc) {
            if (std::optional<FieldAccess> access = access_at(function, pc)) {
                accesses.push_back(std::move(*access));
            }
        }
    }
    return accesses;
}

} // namespace tickyard::script
