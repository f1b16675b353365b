// Runs Lua's compiler, and describes what it made.
#include "script/vm/vm_state.h"

namespace tickyard::script {
namespace {

std::string constant_text(const TValue& constant) {
    if (ttisstring(&constant)) {
        return "s" + std::string(view_of(tsvalue(&constant)));
    }
    if (ttisnumber(&constant)) {
        return ttisinteger(&constant) ? fmt::format("i{}", ivalue(&constant)) : fmt::format("r{}", fltvalue(&constant));
    }
    return ttisnil(&constant) ? "n" : (ttistrue(&constant) ? "t" : "f");
}

/// The name of the function that the instruction at `pc` makes, going by where it is stored.
std::string name_given(const FunctionCode& code, int pc) {
    const int made_in = GETARG_A(code.instructions[static_cast<std::size_t>(pc)]);
    const Instruction next = code.instructions[static_cast<std::size_t>(pc) + 1];
    const std::vector<const LocalVariable*> locals = code.locals_at(pc + 1);
    const auto local_name = [&](int index) {
        return index < std::ssize(locals) ? locals[static_cast<std::size_t>(index)]->name : "";
    };
    const auto b = static_cast<std::size_t>(getarg(next, POS_B, SIZE_B));
    if (made_in < std::ssize(locals)) {
        return local_name(made_in);
    }
    if ((GET_OPCODE(next) == OP_SETFIELD || GET_OPCODE(next) == OP_SETTABUP) && !TESTARG_k(next) &&
        GETARG_C(next) == made_in) {
        const std::string table = GET_OPCODE(next) == OP_SETFIELD ? local_name(GETARG_A(next)) : "";
        return (table.empty() ? "" : table + ".") + code.constants[b].substr(1);
    }
    return GET_OPCODE(next) == OP_SETUPVAL && GETARG_A(next) == made_in ? code.upvalues[b].name : "";
}

/// The `FunctionCode::context` of the function that the instruction at `pc` makes.
std::vector<std::string> context_of(const FunctionCode& code, int pc) {
    constexpr std::array loads{OP_LOADK, OP_LOADI,    OP_LOADF,    OP_LOADTRUE, OP_LOADFALSE,
                               OP_MOVE,  OP_GETUPVAL, OP_GETTABUP, OP_GETFIELD, OP_SELF};
    const int made_in = GETARG_A(code.instructions[static_cast<std::size_t>(pc)]);
    const auto locals = std::ssize(code.locals_at(pc));
    std::vector<std::string> constants;
    while (--pc >= 0) {
        const Instruction before = code.instructions[static_cast<std::size_t>(pc)];
        if (std::ranges::count(loads, GET_OPCODE(before)) == 0 || GETARG_A(before) < locals ||
            GETARG_A(before) >= made_in) {
            break;
        }
        if (GET_OPCODE(before) == OP_LOADK) {
            constants.push_back(code.constants[static_cast<std::size_t>(GETARG_Bx(before))]);
        } else if (GET_OPCODE(before) == OP_LOADI) {
            constants.push_back(fmt::format("i{}", GETARG_sBx(before)));
        }
    }
    return constants;
}

class CodeDescriber {
public:
    CodeDescriber(VmState& vm, Code& code, std::vector<Proto*>& functions)
        : vm_(vm), code_(code), functions_(functions) {}

    void describe(Proto* function, FunctionCode code) {
        function->number = static_cast<int>(functions_.size());
        functions_.push_back(function);
        code_.functions.emplace_back();

        code.line = function->linedefined;
        code.parameters = function->numparams;
        code.has_varargs = function->is_vararg != 0;
        code.registers = function->maxstacksize;
        code.instructions.assign(function->code, function->code + function->sizecode);
        code.registers_in_use = std::move(vm_.registers_in_use[function]);
        for (int pc = 0; pc < function->sizecode; ++pc) {
            code.lines.push_back(luaG_getfuncline(function, pc));
        }
        std::transform(function->k, function->k + function->sizek, std::back_inserter(code.constants), constant_text);
        for (const LocVar& local : std::span(function->locvars, static_cast<std::size_t>(function->sizelocvars))) {
            code.locals.push_back({std::string(view_of(local.varname)), local.startpc, local.endpc});
        }
        for (int pc = 0; pc < function->sizecode; ++pc) {
            if (GET_OPCODE(function->code[pc]) == OP_CLOSURE) {
                Proto* child = function->p[GETARG_Bx(function->code[pc])];
                code.children.push_back(static_cast<int>(functions_.size()));
                describe(child, {.name = name_given(code, pc),
                                 .context = context_of(code, pc),
                                 .upvalues = upvalues_of(child, code, function->number, pc)});
            }
        }
        code_.functions[static_cast<std::size_t>(function->number)] = std::move(code);
    }

private:
    std::vector<Upvalue> upvalues_of(const Proto* child, const FunctionCode& parent, int number, int pc) {
        std::vector<Upvalue> upvalues;
        for (const Upvaldesc& each : std::span(child->upvalues, static_cast<std::size_t>(child->sizeupvalues))) {
            if (each.instack == 0) {
                upvalues.emplace_back(parent.upvalues[each.idx]).in_register = -1;
                continue;
            }
            Upvalue& upvalue = upvalues.emplace_back(Upvalue{std::string(view_of(each.name)), each.idx});
            if (number == 0) {
                // A local function is not yet in scope as it is made, and may end with its block at once.
                const std::vector<const LocalVariable*> locals = parent.locals_at(pc);
                upvalue.file_level_name =
                    file_level_name(upvalue.name, each.idx < locals.size() ? locals[each.idx]->start : pc + 1);
            }
        }
        return upvalues;
    }

    std::string file_level_name(const std::string& name, int start) {
        std::vector<int>& starts = file_level_starts_[name];
        if (std::ranges::count(starts, start) == 0) {
            starts.push_back(start);
        }
        const auto earlier = std::ranges::find(starts, start) - starts.begin();
        return earlier == 0 ? name : fmt::format("{} ({})", name, earlier + 1);
    }

    VmState& vm_;
    Code& code_;
    std::vector<Proto*>& functions_;
    /// Where each shared file-level local of a name comes into scope. The chunk's own `_ENV` is the first of that name.
    std::map<std::string, std::vector<int>> file_level_starts_{{"_ENV", {-1}}};
};

} // namespace

void note_instruction(lua_State* lua, Proto* function, int pc, int registers) {
    std::vector<std::uint8_t>& in_use = state_of(lua).registers_in_use[function];
    // The compiler may have taken back the last.
    in_use.resize(static_cast<std::size_t>(pc));
    in_use.push_back(static_cast<std::uint8_t>(registers));
}

LoadedChunk compile_in(lua_State* lua, std::string_view name, std::string_view text) {
    VmState& vm = state_of(lua);
    vm.registers_in_use.clear();
    LoadedChunk chunk;
    const std::string own_name(name);
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it takes the size too
    if (luaL_loadbufferx(lua, text.data(), text.size(), own_name.c_str(), "t") == LUA_OK) {
        Code code{own_name, std::string(text)};
        CodeDescriber(vm, code, chunk.functions)
            .describe(getproto(s2v(lua->top.p - 1)), {.upvalues = {{"_ENV", -1, "_ENV"}}});
        chunk.code = std::make_shared<const Code>(std::move(code));
    }
    return chunk;
}

std::shared_ptr<const Code> compile(std::string_view name, std::string_view text) {
    const Vm vm(nullptr);
    std::shared_ptr<const Code> code = compile_in(vm.lua(), name, text).code;
    if (!code) {
        throw vm.stopped().value_or(Error(luaL_optstring(vm.lua(), -1, "")));
    }
    return code;
}

} // namespace tickyard::script
