// Variables in the form of probes.
#include "core/text.h"
#include "core/transformed.h"
#include "objects/lua/variables.h"
#include "objects/model/data_value.h"
#include "script/heap/tables.h"

#include <fmt/core.h>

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

} // namespace

/// Turns a graph into a tree. A table that is reached twice is shown twice, for as long as that stays small.
class Variables::Tree {
public:
    Tree(const Variables& variables, std::size_t largest, Ref least_expanded = 0)
        : variables_(variables), heap_(variables.heap_), largest_(largest), least_expanded_(least_expanded) {}

    Value of(const Item& item) {
        // A search also looks into closures and coroutines.
        const bool is_table = heap_.kind(item.ref()) == Kind::table;
        if (!is_table && (least_expanded_ == 0 || !variables_.can_have_children(item))) {
            // Lua holds one copy of a text however often it is named. This makes one each time.
            const auto size = std::ssize(heap_.text(item));
            text_left_ -= size;
            const Data plain = size > 0 && text_left_ < 0 ? Data("...") : variables_.plain(item);
            return plain.is_nil() && !item.is_nil() ? Value(variables_.kind_word(item)) : probe_form(plain);
        }
        const bool repeated = !seen_.insert(item.ref()).second;
        if (std::ranges::count(path_, item.ref()) > 0 || std::ssize(path_) >= Data::deepest ||
            (repeated && repeats_left_ <= 0) || (item.ref() < least_expanded_ && !path_.empty())) {
            return variables_.kind_word(item);
        }
        if (!is_table) {
            return inside(item);
        }
        std::vector<script::Entry> entries = script::entries_of(heap_, item.ref());
        repeats_left_ -= repeated ? 1 + std::ssize(entries) : 0;
        entries.resize(std::min(entries.size(), largest_));
        path_.push_back(item.ref());
        const auto value_in = [&](const script::Entry& entry) { return of(entry.value); };
        Value tree = is_list(entries) ? Value(transformed(entries, value_in)) : Value(map_of(entries));
        path_.pop_back();
        return tree;
    }

private:
    Value inside(const Item& item) {
        Value::List values;
        path_.push_back(item.ref());
        for (const Variable& child : variables_.children(item)) {
            values.push_back(of(child.value));
            --repeats_left_;
        }
        path_.pop_back();
        return values;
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
    /// For a search: objects with lower ids are shown only at the top. It is 0 for a probe.
    Ref least_expanded_;
    std::vector<Ref> path_;
    std::unordered_set<Ref> seen_;
    std::ptrdiff_t repeats_left_ = 20'000;
    std::ptrdiff_t text_left_ = script::most_weight;
};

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
    // By their order, since their ids count all that there have been.
    for (const script::Entry& work : script::entries_of(heap_, waiting_work().value.ref())) {
        changed.emplace_back(fmt::format("(work {})", changed.size()), tree.of(work.value));
    }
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

} // namespace tickyard::objects
