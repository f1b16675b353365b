#include "objects/lua/variables.h"

#include "core/text.h"
#include "objects/lua/userdata.h"
#include "objects/model/data_value.h"
#include "script/heap/tables.h"
#include "script/heap/threads.h"

#include <fmt/core.h>

#include <deque>
#include <unordered_set>

namespace tickyard::objects {

using script::Item;
using script::Kind;
using script::Ref;

namespace {

bool is_list(std::span<const script::Entry> entries) {
    return entries.empty() ||
           (entries.front().key == Item::of_integer(1) && entries.back().key == Item::of_integer(std::ssize(entries)) &&
            std::ranges::all_of(entries, [](const auto& each) { return each.key.type == Item::Type::integer; }));
}

std::string access_by(const Data& key) {
    return is_identifier(key.text()) ? "." + key.string() : "[" + source_of(key) + "]";
}

} // namespace

/// Turns a graph into a tree. A table that is reached twice is shown twice, for as long as that stays small.
class Variables::Tree {
public:
    Tree(const Variables& variables, std::size_t largest, Ref least_expanded = 0)
        : variables_(variables), heap_(variables.heap_), largest_(largest), least_expanded_(least_expanded) {}

    Value of(const Item& item) {
        if (heap_.kind(item.ref()) != Kind::table) {
            // Lua holds one copy of a text however often it is named. This makes one each time.
            const auto size = std::ssize(heap_.text(item));
            text_left_ -= size;
            const Data plain = size > 0 && text_left_ < 0 ? Data("...") : variables_.plain(item);
            return plain.is_nil() && !item.is_nil() ? Value(variables_.kind_word(item)) : probe_form(plain);
        }
        const bool repeated = !seen_.insert(item.ref()).second;
        if (std::ranges::count(path_, item.ref()) > 0 || std::ssize(path_) >= Data::deepest ||
            (repeated && repeats_left_ <= 0) || (item.ref() < least_expanded_ && !path_.empty())) {
            return "table";
        }
        RecycledVector<script::Entry> entries = script::entries_of(heap_, item.ref());
        repeats_left_ -= repeated ? 1 + std::ssize(entries) : 0;
        entries.resize(std::min(entries.size(), largest_));
        path_.push_back(item.ref());
        Value tree = is_list(entries) ? Value(list_of(entries)) : Value(map_of(entries));
        path_.pop_back();
        return tree;
    }

private:
    Value::List list_of(std::span<const script::Entry> entries) {
        Value::List list;
        list.reserve(entries.size());
        for (const script::Entry& entry : entries) {
            list.push_back(of(entry.value));
        }
        return list;
    }

    Value::Map map_of(std::span<const script::Entry> entries) {
        Value::Map map;
        int objects = 0;
        for (const script::Entry& entry : entries) {
            std::string name = variables_.key_name(entry.key, objects);
            map.emplace_back(std::move(name), of(entry.value));
        }
        return map;
    }

    const Variables& variables_;
    const script::Heap& heap_;
    std::size_t largest_;
    /// Tables with lower ids are shown only at the top.
    Ref least_expanded_;
    std::vector<Ref> path_;
    std::unordered_set<Ref> seen_;
    std::ptrdiff_t repeats_left_ = 20'000;
    std::ptrdiff_t text_left_ = script::most_weight;
};

Item Variables::global(std::string_view name) const {
    Item item = script::find_field(heap_, script::root_ref, "globals");
    while (!name.empty()) {
        const auto [first, rest] = split_path(name);
        item = script::find_field(heap_, item.ref(), first);
        name = rest;
    }
    return item;
}

Item Variables::value_of(const Item& item) const {
    return heap_.kind(item.ref()) == Kind::upvalue ? script::Decoder(heap_[item.ref()]).next() : item;
}

const script::FunctionCode& Variables::code_of(Ref closure) const {
    return codes_.of_closure(script::read_closure(heap_[closure]));
}

std::string_view Variables::kind_word(const Item& item) const {
    switch (heap_.kind(item.ref())) {
    case Kind::table:
        return "table";
    case Kind::thread:
        return "coroutine";
    case Kind::userdata:
        return "userdata";
    default:
        return "function";
    }
}

std::string Variables::key_name(const Item& key, int& objects) const {
    if (key.type == Item::Type::native) {
        return fmt::format("[{}]", key.text);
    }
    return key.ref() != 0 ? fmt::format("[{} {}]", kind_word(key), ++objects) : text_of(plain(key));
}

Data Variables::plain(const Item& item) const {
    switch (item.type) {
    case Item::Type::integer:
        return item.bits;
    case Item::Type::real:
        return item.real();
    case Item::Type::boolean:
        return item.bits != 0;
    case Item::Type::text:
        return item.text;
    default:
        break;
    }
    if (heap_.kind(item.ref()) == Kind::userdata) {
        return read_userdata(script::Decoder(heap_[item.ref()]).next().text).value;
    }
    return heap_.kind(item.ref()) == Kind::text ? Data(heap_.text(item)) : Data();
}

std::string Variables::describe(const Item& item) const {
    const std::string_view record = heap_[item.ref()];
    if (item.type == Item::Type::native) {
        return std::string(item.text);
    }
    if (item.type == Item::Type::real && std::isfinite(item.real())) {
        // With every digit, since it may differ only in the last.
        const std::string digits = fmt::format("{}", item.real());
        return digits + (digits.find_first_of(".e") == std::string::npos ? ".0" : "");
    }
    if (script::kind_of(record) == Kind::closure) {
        return code_of(item.ref()).name.empty() ? "a function" : "the function " + code_of(item.ref()).name;
    }
    if (script::kind_of(record) == Kind::thread) {
        const script::ThreadRecord thread = script::read_thread(record);
        return thread.frames.empty() && (thread.status != 0 || thread.stack.size() < 2) ? "a dead coroutine"
                                                                                        : "a coroutine";
    }
    if (script::kind_of(record) == Kind::userdata) {
        if (const SavedUserdata saved = read_userdata(script::Decoder(record).next().text); !saved.name.empty()) {
            const bool component = saved.kind != 'h';
            return fmt::format("{}({}){}{}", component ? "Object" : saved.name, saved.value.get<Id>(),
                               component ? "." : "", component ? saved.name : "");
        }
    }
    const Data data = plain(item);
    if (const auto* vector = data.as<Vector>()) {
        return fmt::format("Vector({}, {}, {})", vector->x, vector->y, vector->z);
    }
    return data.is_nil() && !item.is_nil() ? fmt::format("a {}", kind_word(item)) : source_of(data);
}

std::string Variables::outline(const Item& item, std::size_t longest) const {
    if (heap_.kind(item.ref()) != Kind::table) {
        const Data data = plain(item);
        const bool handle = item.ref() != 0 && data.is_number();
        return data.is_nil() || handle ? describe(item) : source_of(data);
    }
    std::string text;
    int objects = 0;
    std::int64_t place = 1;
    for (const auto& [key, value] : script::entries_of(heap_, item.ref())) {
        text += text.empty() ? "{ " : ", ";
        if (text.size() >= longest) {
            return text;
        }
        if (key == Item::of_integer(place)) {
            ++place;
        } else {
            const std::string name = key.type < Item::Type::native ? access_by(plain(key)) : key_name(key, objects);
            text += name.substr(name.starts_with('.') ? 1 : 0) + " = ";
        }
        text += outline(value, longest - std::min(longest, text.size()));
    }
    return text.empty() ? "{}" : text + " }";
}

Place Variables::place_of(const Item& function) const {
    if (heap_.kind(function.ref()) != Kind::closure) {
        return {};
    }
    const Ref chunk = script::read_closure(heap_[function.ref()]).chunk;
    return rules_.place_in(codes_.of_chunk(chunk).name, code_of(function.ref()).line);
}

std::vector<Variable> Variables::roots(bool all) const {
    std::vector<Variable> roots;
    const auto add = [&](std::string name, const Item& value, std::string access) {
        const bool function = value.type == Item::Type::native || heap_.kind(value.ref()) == Kind::closure;
        if (all || !function) {
            roots.push_back({std::move(name), value, std::move(access)});
        }
    };
    add("state", global("state"), "state");
    for (const Variable& each : children(global(""))) {
        if (each.name != "state" && each.name != "_G" && (all || !rules_.engine_globals.contains(each.name))) {
            add(each.name, each.value, each.access.starts_with('.') ? each.name : "");
        }
    }
    for (const script::FileLocal& local : snapshot_.program->locals) {
        if (local.name != "_ENV" && heap_.kind(local.upvalue) == Kind::upvalue) {
            // The console takes a name for the same variable as this does.
            const bool plain =
                rules_.find_local(local.name, global(local.name).is_nil()) == &local && global(local.name).is_nil();
            add(plain ? local.name : fmt::format("{} in {}", local.name, local.chunk.substr(1)),
                value_of(Item::of_object(local.upvalue)), plain && is_identifier(local.name) ? local.name : "");
        }
    }
    for (const char* part : {"timers", "tweens", "hooks", "callbacks", "loaded", "strings"}) {
        if (all || part == std::string_view("timers")) {
            add(fmt::format("({})", part), script::find_field(heap_, script::root_ref, part), "");
        }
    }
    return roots;
}

std::vector<Variable> Variables::locals_of(Ref thread) const {
    const script::ThreadRecord record = script::read_thread(heap_[thread]);
    std::vector<Variable> locals;
    for (const script::Frame& frame : record.frames) {
        const Item& function = record.stack[static_cast<std::size_t>(frame.slot)];
        if (heap_.kind(function.ref()) != Kind::closure) {
            continue;
        }
        const script::FunctionCode& code = code_of(function.ref());
        locals.push_back({"(function)", function});
        locals.push_back({"(line)", Item::of_integer(code.lines[static_cast<std::size_t>(frame.pc)])});
        auto slot = static_cast<std::size_t>(frame.slot);
        for (const script::LocalVariable* local : code.locals_at(frame.pc)) {
            if (++slot < record.stack.size()) {
                locals.push_back({local->name, value_of(record.stack[slot])});
            }
        }
    }
    // Such as "(for state)".
    std::ranges::stable_partition(locals, [](const Variable& local) { return !local.name.starts_with("(for"); });
    if (record.frames.empty() && record.stack.size() > 1) {
        locals.push_back({record.status == 0 ? "(function)" : "(error)", record.stack.back()});
    }
    return locals;
}

bool Variables::can_have_children(const Item& item) const {
    const Kind kind = heap_.kind(item.ref());
    return kind == Kind::table || kind == Kind::closure || kind == Kind::c_closure || kind == Kind::thread;
}

std::vector<Variable> Variables::children(const Item& item) const {
    std::vector<Variable> found;
    const std::string_view record = heap_[item.ref()];
    if (script::kind_of(record) == Kind::table) {
        int objects = 0;
        for (const auto& [key, value] : script::entries_of(heap_, item.ref())) {
            const std::string name = key_name(key, objects);
            if (key.ref() != 0) {
                found.push_back({name + " itself", key});
            }
            found.push_back({name, value, key.type < Item::Type::native ? access_by(plain(key)) : ""});
        }
        if (const Item metatable = script::head_of(record).metatable; metatable.ref() != 0) {
            found.push_back({"(metatable)", metatable});
        }
    } else if (script::kind_of(record) == Kind::closure) {
        const script::ClosureRecord closure = script::read_closure(record);
        const std::string_view chunk = codes_.of_chunk(closure.chunk).name;
        for (std::size_t index = 0; index < closure.upvalues.size(); ++index) {
            const script::Upvalue& upvalue = code_of(item.ref()).upvalues[index];
            const script::FileLocal* local = snapshot_.program->find_local(chunk, upvalue.file_level_name);
            if (local == nullptr || local->upvalue != closure.upvalues[index]) {
                found.push_back({upvalue.name, value_of(Item::of_object(closure.upvalues[index]))});
            }
        }
    } else if (script::kind_of(record) == Kind::c_closure) {
        const RecycledVector<Item> parts = script::items_of(record);
        // What `coroutine.wrap` returns stands for its coroutine.
        if (heap_.kind(parts.back().ref()) == Kind::thread) {
            return locals_of(parts.back().ref());
        }
        for (const Item& part : parts) {
            found.push_back({fmt::format("({})", found.size()), part});
        }
    } else if (script::kind_of(record) == Kind::thread) {
        found = locals_of(item.ref());
    }
    return found;
}

std::optional<Value> Variables::probe(Item item, std::string_view path) const {
    // Straight down where it can, since a part is far cheaper than the whole.
    while (!path.empty()) {
        const auto [name, rest] = split_path(path);
        const std::optional<std::int64_t> place = parse_whole(name);
        Item child = place ? script::find_entry(heap_, item.ref(), Item::of_integer(*place)) : Item{};
        child = child.is_nil() ? script::find_field(heap_, item.ref(), name) : child;
        if (child.is_nil()) {
            break;
        }
        item = child;
        path = rest;
    }
    Value tree = Tree(*this, std::numeric_limits<std::size_t>::max()).of(item);
    if (path.empty()) {
        return tree;
    }
    const Value* found = tree.find(path);
    return found != nullptr ? std::optional(*found) : std::nullopt;
}

Value::Map Variables::played(std::size_t largest) const {
    // Each object that the files made has an id that is the same in every game, and so stands for itself.
    const script::Program& program = *snapshot_.program;
    const Ref first_played = heap_.counters.first_played;
    Tree tree(*this, largest, first_played);
    const Ref globals = global("").ref();
    Value::Map changed;
    const auto add_object = [&](Ref ref) {
        const auto local = std::ranges::find(program.locals, ref, &script::FileLocal::upvalue);
        const std::string name =
            ref == global("state").ref() ? "state" : (local != program.locals.end() ? local->name : "");
        const Item value = value_of(Item::of_object(ref));
        changed.emplace_back(name.empty() ? fmt::format("({})", ref) : name,
                             value.ref() != ref && value.ref() != 0 && value.ref() < first_played
                                 ? Value(fmt::format("({})", value.ref()))
                                 : tree.of(value));
    };
    std::unordered_set<Ref> skipped{script::root_ref, globals};
    for (const script::Entry& part : script::entries_of(heap_, script::root_ref)) {
        skipped.insert(part.value.ref());
    }
    const auto visit = [&](Ref ref) {
        if (ref != 0 && ref < first_played && skipped.insert(ref).second) {
            add_object(ref);
        }
    };
    visit(global("state").ref());
    script::for_each_entry(heap_, globals, [&](const script::Entry& entry) {
        if (entry.key.text != "saved" && entry.value.type != Item::Type::native &&
            (entry.value.ref() == 0 || entry.value.ref() >= first_played)) {
            changed.emplace_back(entry.key.text, tree.of(entry.value));
        }
    });
    for (const script::FileLocal& local : program.locals) {
        if (const Ref value = value_of(Item::of_object(local.upvalue)).ref();
            heap_.kind(local.upvalue) == Kind::upvalue &&
            (value == 0 || heap_[local.upvalue] != program.base[local.upvalue])) {
            visit(local.upvalue);
        }
    }
    heap_.for_each_difference(program.base, [&](Ref ref) {
        if (ref < first_played && heap_.kind(ref) != Kind::none && heap_[ref] != program.base[ref]) {
            visit(heap_.kind(ref) == Kind::page ? script::owner_of(heap_[ref]) : ref);
        }
    });
    return changed;
}

std::optional<VariableDifference> first_difference(const Variables& actual, const Variables& wanted) {
    constexpr std::size_t longest = 60;
    constexpr std::size_t longest_path = 200;
    struct Pair {
        std::string path;
        Item ours;
        Item theirs;
    };
    std::deque<Pair> waiting;
    std::unordered_set<Ref> seen;
    const auto compare = [&](const std::string& path, const std::vector<Variable>& ours,
                             const std::vector<Variable>& theirs) -> std::optional<VariableDifference> {
        for (std::size_t index = 0; index < std::max(ours.size(), theirs.size()); ++index) {
            const Variable* a = index < ours.size() ? &ours[index] : nullptr;
            const Variable* b = index < theirs.size() ? &theirs[index] : nullptr;
            if (a != nullptr && b != nullptr && a->name != b->name) {
                (std::ranges::count(theirs, a->name, &Variable::name) > 0 ? a : b) = nullptr;
            }
            const std::string here = a != nullptr ? actual.describe(a->value) : "missing";
            const std::string there = b != nullptr ? wanted.describe(b->value) : "missing";
            const std::string name = (path.empty() ? "" : path + ".") + (a != nullptr ? a : b)->name;
            if (here != there) {
                return VariableDifference{name, here.substr(0, longest), there.substr(0, longest)};
            }
            if (actual.can_have_children(a->value) && seen.insert(a->value.ref()).second) {
                waiting.push_back({name.substr(0, longest_path), a->value, b->value});
            }
        }
        return std::nullopt;
    };
    std::optional<VariableDifference> found = compare("", actual.roots(true), wanted.roots(true));
    for (; !found && !waiting.empty(); waiting.pop_front()) {
        const Pair& next = waiting.front();
        found = compare(next.path, actual.children(next.ours), wanted.children(next.theirs));
    }
    return found;
}

} // namespace tickyard::objects
