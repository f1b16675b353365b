#include "script/value_uses.h"

#include "script/operands.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace tickyard::script {
namespace {

/// An instruction taken apart.
struct Decoded {
    OpCode op;
    int a;
    int b;
    int c;
    bool k;

    explicit Decoded(Instruction bits)
        : op(GET_OPCODE(bits)), a(GETARG_A(bits)), b(getarg(bits, POS_B, SIZE_B)), c(getarg(bits, POS_C, SIZE_C)),
          k(getarg(bits, POS_k, 1) != 0) {}

    bool is_between(OpCode first, OpCode last) const { return op >= first && op <= last; }
};

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
}

/// The variable, the field or the method that an instruction reads. Empty if it reads none by name.
std::string name_read_by(const Operands& names, Decoded instruction) {
    switch (instruction.op) {
    case OP_GETUPVAL:
        return names.upvalue(instruction.b);
    case OP_GETTABUP:
    case OP_GETFIELD:
        return names.constant(instruction.c);
    case OP_SELF:
        return instruction.k ? names.constant(instruction.c) : names.key(instruction.c);
    case OP_GETTABLE:
        return names.key(instruction.c);
    default:
        return "";
    }
}

/// The functions that can run in play: all but each file itself, `init`, `draw` and what only `draw` calls.
std::set<const FunctionCode*> functions_in_play(const FileCodes& files) {
    std::map<std::string, std::vector<const FunctionCode*>> readers;
    std::set<const FunctionCode*> playing;
    for (const auto& [key, code] : files) {
        for (const FunctionCode& function : code->functions) {
            // The file itself may pass any function on as a callback, so it stays for now.
            playing.insert(&function);
            for (std::size_t pc = 0; pc < function.instructions.size(); ++pc) {
                const Operands names{function, pc};
                const Decoded instruction(function.instructions[pc]);
                const bool passes_local =
                    instruction.op == OP_MOVE || (instruction.op == OP_SETFIELD && !instruction.k);
                readers[passes_local ? names.table(instruction.op == OP_MOVE ? instruction.b : instruction.c)
                                     : name_read_by(names, instruction)]
                    .push_back(&function);
            }
        }
    }
    const auto is_aside = [&](const FunctionCode* function) {
        const std::vector<const FunctionCode*>& callers = readers[function->name.substr(function->name.rfind('.') + 1)];
        // `init` may hand a function on, to be called later.
        const auto only_draws = [&](const FunctionCode* caller) {
            return caller == function || (!playing.contains(caller) && caller->name != "init");
        };
        return !function->name.empty() && (!callers.empty() || is_among(function->name, {"draw", "init"})) &&
               std::ranges::all_of(callers, only_draws);
    };
    for (auto found = playing.begin(); (found = std::ranges::find_if(playing, is_aside)) != playing.end();) {
        playing.erase(found);
    }
    for (const auto& [key, code] : files) {
        playing.erase(code->functions.data());
    }
    return playing;
}

} // namespace

/// Follows one value that has been read, through the temporaries of its expression. One that was read by a key that is
/// no constant has no name.
class ValueUses::Tracer {
public:
    Tracer(ValueUses& uses, const FunctionCode& function, std::size_t pc, std::string name)
        : uses_(uses), names_{function, pc}, name_(std::move(name)), place_(GETARG_A(function.instructions[pc])) {
        const Decoded read(function.instructions[pc]);
        table_ = read.op == OP_GETFIELD || read.op == OP_GETTABLE ? names_.table(read.b) : "";
    }

    void trace() {
        for (++names_.pc; names_.pc < names_.function.instructions.size(); ++names_.pc) {
            // A local may be used any number of times.
            if (place_ < std::ssize(names_.locals())) {
                matters();
                return;
            }
            if (!goes_on(Decoded(names_.function.instructions[names_.pc]))) {
                return;
            }
        }
    }

private:
    bool matters() {
        name_.empty() ? uses_.scanned_.insert(table_) : uses_.matter_.insert(name_);
        return false;
    }

    /// Whether the value is still to be used after this instruction.
    bool goes_on(Decoded next) {
        if (next.is_between(OP_MMBIN, OP_MMBINK) || next.op == OP_EXTRAARG) {
            return true;
        }
        if (next.is_between(OP_ADDI, OP_SHR) || next.op == OP_UNM) {
            const bool takes_it = next.b == place_ || (next.is_between(OP_ADD, OP_SHR) && next.c == place_);
            place_ = takes_it ? next.a : place_;
            return true;
        }
        if (next.op == OP_CONCAT) {
            place_ = std::min(place_, next.a);
            return true;
        }
        if (next.is_between(OP_SETTABUP, OP_SETFIELD) || next.op == OP_SETUPVAL) {
            return stores(next);
        }
        if (next.op == OP_CALL || next.op == OP_TAILCALL) {
            return next.a > place_ || calls(next);
        }
        if (next.is_between(OP_EQ, OP_GEI)) {
            note_limit(next);
            return matters();
        }
        if (next.op == OP_TEST && next.a == place_ && next.k && gives_default()) {
            names_.pc += 2;
            return true;
        }
        const bool indexes_it = next.is_between(OP_GETTABLE, OP_GETFIELD) && next.b == place_;
        const bool is_key = next.op == OP_GETTABLE && next.c == place_;
        return (next.is_between(OP_MOVE, OP_GETFIELD) && next.a > place_ && !indexes_it && !is_key) || matters();
    }

    /// As in `count or 0`.
    bool gives_default() const {
        const std::span<const std::uint32_t> rest = std::span(names_.function.instructions).subspan(names_.pc);
        return rest.size() > 2 && GET_OPCODE(rest[1]) == OP_JMP && GETARG_sJ(rest[1]) == 1 &&
               Decoded(rest[2]).is_between(OP_LOADI, OP_LOADK);
    }

    bool stores(Decoded store) {
        const bool is_value = store.op == OP_SETUPVAL ? store.a == place_ : !store.k && store.c == place_;
        if (!is_value || store.op == OP_SETTABLE || store.op == OP_SETI || name_.empty()) {
            // As in `state[kind] = state[kind] + 1`.
            const bool is_tally =
                is_value && store.op == OP_SETTABLE && name_.empty() && names_.table(store.a) == table_;
            return !is_tally && matters();
        }
        const std::string target = store.op == OP_SETUPVAL ? names_.upvalue(store.b) : names_.constant(store.b);
        const std::string table =
            store.op == OP_SETFIELD ? names_.table(store.a) : (store.op == OP_SETTABUP ? names_.upvalue(store.a) : "");
        // A field of any other table may be a property of an object, which the engine reads.
        const bool is_itself = target == name_ && table == table_ && !table.empty();
        if (!is_itself && !is_among(table, {"state", "_ENV", "label"}) && store.op != OP_SETUPVAL) {
            return matters();
        }
        uses_.sources_[target].insert(name_);
        return false;
    }

    bool calls(Decoded call) {
        const std::string function = call.a < place_ ? names_.table(call.a) : "";
        if (is_among(function, {"Finish", "Mark", "print", "PlaySound"})) {
            return false;
        }
        place_ = call.a;
        return (call.op == OP_CALL && is_among(function, {"tostring", "format", "min", "max", "floor"})) || matters();
    }

    void note_limit(Decoded comparison) {
        Limits& limits = uses_.limits_[name_];
        const auto add_constant = [&](int index) {
            const std::string& tagged = names_.function.constants[static_cast<std::size_t>(index)];
            if (tagged.size() > 1 && !tagged.starts_with('s')) {
                limits.numbers.insert(std::strtod(&tagged[1], nullptr));
            }
        };
        if (comparison.is_between(OP_EQI, OP_GEI)) {
            limits.numbers.insert(sC2int(comparison.b));
        } else if (comparison.op == OP_EQK) {
            add_constant(comparison.b);
        } else if (const int other = comparison.a == place_ ? comparison.b : comparison.a;
                   const std::optional<Instruction> writer = names_.writer_of(other)) {
            if (GET_OPCODE(*writer) == OP_LOADK) {
                add_constant(GETARG_Bx(*writer));
            } else if (Decoded(*writer).is_between(OP_LOADI, OP_LOADF)) {
                limits.numbers.insert(GETARG_sBx(*writer));
            } else {
                limits.variables.insert(names_.table(other));
            }
        }
    }

    ValueUses& uses_;
    Operands names_;
    std::string name_;
    std::string table_;
    /// The register that holds the value, or what has been made of it.
    int place_;
};

ValueUses::ValueUses(const FileCodes& files) {
    const std::set<const FunctionCode*> playing = functions_in_play(files);
    for (const auto& [key, code] : files) {
        for (const FunctionCode& function : code->functions) {
            for (std::size_t pc = 0; pc < function.instructions.size(); ++pc) {
                note(function, pc, playing.contains(&function));
            }
        }
    }
    std::vector<std::string> waiting;
    for (const auto& [name, sources] : sources_) {
        if (matter_.contains(name) || texts_.contains(name) || scanned_.contains("state") || scanned_.contains("_G")) {
            waiting.push_back(name);
        }
    }
    while (!waiting.empty()) {
        const Names& sources = sources_[waiting.back()];
        waiting.pop_back();
        std::ranges::copy_if(sources, std::back_inserter(waiting),
                             [&](const std::string& source) { return matter_.insert(source).second; });
    }
}

void ValueUses::note(const FunctionCode& function, std::size_t pc, bool in_play) {
    const Operands names{function, pc};
    const Decoded instruction(function.instructions[pc]);
    if (instruction.op == OP_SETUPVAL) {
        written_.insert(names.upvalue(instruction.b));
    } else if (instruction.op == OP_SETFIELD || instruction.op == OP_SETTABUP) {
        written_.insert(names.constant(instruction.b));
    } else if (instruction.op == OP_LOADK) {
        const std::string text = names.constant(GETARG_Bx(function.instructions[pc]));
        texts_.insert(text);
        if (in_play && instruction.a > 0 && !text.empty()) {
            first_arguments_[names.table(instruction.a - 1)].insert(text);
        }
    }
    if (!in_play) {
        return;
    }
    if (const std::string name = name_read_by(names, instruction); !name.empty()) {
        read_.insert(name);
        Tracer(*this, function, pc, name).trace();
    } else if (instruction.op == OP_GETTABLE) {
        Tracer(*this, function, pc, "").trace();
    } else if (instruction.op == OP_CALL && is_among(names.table(instruction.a), {"pairs", "next", "rawget"})) {
        const std::optional<Instruction> writer = names.writer_of(instruction.a + 1);
        scanned_.insert(names.table(writer && GET_OPCODE(*writer) == OP_MOVE ? GETARG_B(*writer) : instruction.a + 1));
    }
}

bool ValueUses::is_inert(std::string_view name, std::string_view table) const {
    // `saved` outlasts a level, so `init` may act on it.
    return table != "saved" && written_.contains(name) && !matter_.contains(name) && !texts_.contains(name) &&
           !scanned_.contains(table.empty() ? "_G" : table);
}

const ValueUses::Limits* ValueUses::limits_of(std::string_view name) const {
    const auto found = limits_.find(name);
    return found != limits_.end() ? &found->second : nullptr;
}

ValueUses::Names ValueUses::first_arguments_of(std::string_view function) const {
    const auto found = first_arguments_.find(function);
    return found != first_arguments_.end() ? found->second : Names();
}

} // namespace tickyard::script
