// `next`, in an order that depends on what a table holds and never on how it came to hold it.
//
// The array part is in order already. A small hash part is searched on each call. A larger one gets an index, which
// each write keeps true, and which remembers the last answer so that going through the table takes constant time a key.
#include "script/vm/vm_state.h"

namespace tickyard::script {
namespace {

constexpr int most_nodes_searched = 8;

const Native& native_of(const VmState& vm, const TValue* value) {
    if (iscollectable(value)) {
        return vm.natives[gcvalue(value)->id - 1];
    }
    // Only the engine's own tables can have light userdata, or a function that has yet to be named.
    static const Native unnamed{};
    const auto found = vm.natives_by_function.find(ttislcf(value) ? fvalue(value) : nullptr);
    return found != vm.natives_by_function.end() ? *found->second : unnamed;
}

TValue key_of(const Node& node) {
    return {keyval(&node), keytt(&node)};
}

/// The least key of the hash part that comes after `key`, and its value.
std::pair<TValue, const TValue*> next_in_nodes(const VmState& vm, const ::Table* table, const TValue& key) {
    const KeyLess less{&vm};
    const Node* least = nullptr;
    for (const Node& node : std::span(table->node, allocsizenode(table))) {
        if (!isempty(gval(&node)) && (least == nullptr || less(key_of(node), key_of(*least))) &&
            (ttisnil(&key) || less(key, key_of(node)))) {
            least = &node;
        }
    }
    return {least != nullptr ? key_of(*least) : TValue{}, least != nullptr ? gval(least) : nullptr};
}

std::pair<TValue, const TValue*> next_in_index(const VmState& vm, ::Table* table, const TValue& key) {
    TableExtra& extra = extra_of(vm, table);
    if ((table->watch & LUAI_INDEXED) == 0) {
        for (const Node& node : std::span(table->node, allocsizenode(table))) {
            if (!isempty(gval(&node))) {
                extra.index.insert(key_of(node));
            }
        }
        table->watch |= LUAI_INDEXED;
    }
    if (ttisnil(&key)) {
        extra.cursor = extra.index.begin();
    } else if (extra.cursor != extra.index.end() && key_item(vm, &*extra.cursor) == key_item(vm, &key)) {
        ++extra.cursor;
    } else {
        extra.cursor = extra.index.upper_bound(key);
    }
    if (extra.cursor == extra.index.end()) {
        return {};
    }
    return {*extra.cursor, luaH_get(table, &*extra.cursor)};
}

/// The first place in the array part, from 0, whose key comes after `key`.
std::size_t array_start(const TValue& key, std::size_t size) {
    if (!ttisnumber(&key)) {
        return ttisnil(&key) ? 0 : size;
    }
    return nvalue(&key) > 0 ? static_cast<std::size_t>(std::min(nvalue(&key), static_cast<double>(size))) : 0;
}

} // namespace

Item key_item(const VmState& vm, const TValue* key) {
    switch (ttype(key)) {
    case LUA_TNIL:
        return {};
    case LUA_TNUMBER:
        return ttisinteger(key) ? Item::of_integer(ivalue(key)) : Item::of_real(fltvalue(key));
    case LUA_TSTRING:
        return Item::of_text(view_of(tsvalue(key)));
    case LUA_TBOOLEAN:
        return Item::of_boolean(ttistrue(key));
    default:
        return iscollectable(key) && gcvalue(key)->recorded != native ? Item::of_object(gcvalue(key)->id)
                                                                      : Item::of_native(native_of(vm, key).name);
    }
}

bool KeyLess::operator()(const TValue& a, const TValue& b) const {
    if (ttisshrstring(&a) && ttisshrstring(&b)) {
        // Most names differ in their first letter.
        const auto first = [](const TValue& text) { return static_cast<unsigned char>(*getstr(tsvalue(&text))); };
        return first(a) != first(b) ? first(a) < first(b)
                                    : tsvalue(&a) != tsvalue(&b) && view_of(tsvalue(&a)) < view_of(tsvalue(&b));
    }
    return key_less(key_item(*vm, &a), key_item(*vm, &b));
}

TableExtra& extra_of(const VmState& vm, ::Table* table) {
    if (table->extra == nullptr) {
        table->extra = new TableExtra(vm);
    }
    return *static_cast<TableExtra*>(table->extra);
}

void free_extra(::Table* table) {
    delete static_cast<TableExtra*>(table->extra);
}

void drop_index(::Table* table) {
    if (auto* extra = static_cast<TableExtra*>(table->extra)) {
        extra->index.clear();
        extra->cursor = extra->index.end();
    }
    table->watch &= ~LUAI_INDEXED;
}

void update_index(::Table* table, const TValue& key, bool present) {
    TableExtra& extra = *static_cast<TableExtra*>(table->extra);
    if (present) {
        extra.index.insert(key);
        return;
    }
    const auto found = extra.index.find(key);
    TICKYARD_ASSERT(found != extra.index.end());
    extra.cursor = extra.cursor == found ? extra.index.end() : extra.cursor;
    extra.index.erase(found);
}

int next_in_order(lua_State* lua, ::Table* table, StkId key) {
    const VmState& vm = state_of(lua);
    const TValue after = *s2v(key);
    const std::size_t size = luaH_realasize(table);
    std::size_t place = array_start(after, size);
    while (place < size && isempty(&table->array[place])) {
        ++place;
    }
    auto [found, value] =
        allocsizenode(table) <= most_nodes_searched ? next_in_nodes(vm, table, after) : next_in_index(vm, table, after);
    if (TValue listed; place < size) {
        setivalue(&listed, static_cast<lua_Integer>(place) + 1);
        if (value == nullptr || KeyLess{&vm}(listed, found)) {
            found = listed;
            value = &table->array[place];
        }
    }
    if (value == nullptr) {
        return 0;
    }
    setobj2s(lua, key, &found);
    setobj2s(lua, key + 1, value);
    return 1;
}

} // namespace tickyard::script
