// Writes the records of the objects that have been written, and of the new ones that those reach.
//
// A new object gets its id when it is first reached. The written objects are taken in order of id and each table in
// order of key, so the ids are the same whatever the Lua state's history.
#include "script/vm/vm_state.h"

namespace tickyard::script {
namespace {

/// Quicker than a general sort for thousands of ids that lie close together.
void sort_ids(std::vector<Ref>& ids) {
    constexpr Ref word = 64;
    const Ref most = ids.empty() ? 0 : std::ranges::max(ids);
    if (most / word > ids.size()) {
        std::ranges::sort(ids);
        return;
    }
    std::vector<std::uint64_t> present(most / word + 1);
    for (const Ref id : ids) {
        present[id / word] |= std::uint64_t{1} << id % word;
    }
    ids.clear();
    for (Ref index = 0; index < present.size(); ++index) {
        for (std::uint64_t bits = present[index]; bits != 0; bits &= bits - 1) {
            ids.push_back(index * word + static_cast<Ref>(std::countr_zero(bits)));
        }
    }
}

/// The keys of a small table that has only short names for keys. Tables that were built alike are laid out alike, so a
/// crowd of them needs one sort.
struct KeyLayout {
    static constexpr std::size_t most_nodes = 32;

    struct Key {
        std::array<char, 22> name;
        std::uint8_t size;
        std::uint8_t node;
    };

    /// Null where a node has none.
    std::array<const TString*, most_nodes> by_node;
    std::array<Key, most_nodes> in_order;
    std::size_t nodes;
    std::size_t count;
};

/// Null if the node is empty. Any other key gives what no string's address is.
const TString* name_in(const Node& node) {
    return isempty(gval(&node)) ? nullptr
                                : (keyisshrstr(&node) ? keystrval(&node) : reinterpret_cast<const TString*>(&node));
}

bool has_layout(std::span<const Node> nodes, const KeyLayout& layout) {
    bool same = nodes.size() == layout.nodes;
    for (std::size_t index = 0; same && index < nodes.size(); ++index) {
        same = name_in(nodes[index]) == layout.by_node[index];
    }
    return same;
}

/// False if the keys are not all short names.
bool learn_layout(std::span<const Node> nodes, KeyLayout& layout) {
    layout.count = 0;
    layout.nodes = nodes.size();
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const TString* name = layout.by_node[index] = name_in(nodes[index]);
        if (name == nullptr) {
            continue;
        }
        KeyLayout::Key& key = layout.in_order[layout.count++];
        if (!keyisshrstr(&nodes[index]) || name->shrlen > key.name.size()) {
            return false;
        }
        key = {{}, name->shrlen, static_cast<std::uint8_t>(index)};
        view_of(name).copy(key.name.data(), key.size);
    }
    std::ranges::sort(std::span(layout.in_order).first(layout.count), {},
                      [](const KeyLayout::Key& key) { return std::string_view(key.name.data(), key.size); });
    return true;
}

class Committer {
public:
    explicit Committer(VmState& vm) : vm_(vm), writer_(vm.heap), encoder_(writer_.encoder()) {}

    Heap run() {
        sort_ids(vm_.written);
        for (const Ref ref : vm_.written) {
            TICKYARD_ASSERT(vm_.object(ref) != nullptr && vm_.object(ref)->id == ref);
            write(vm_.object(ref));
        }
        record(obj2gco(vm_.root));
        // NOLINTNEXTLINE(modernize-loop-convert): it grows
        for (std::size_t next = 0; next < reached_.size(); ++next) {
            write(reached_[next]);
        }
        vm_.end_turn();
        return writer_.finish();
    }

private:
    Item record(GCObject* object) {
        if (object->recorded == unrecorded) {
            object->id = object->id != 0 ? object->id : writer_.take_refs();
            object->recorded = recorded;
            vm_.set_object(object->id, object);
            reached_.push_back(object);
        }
        return Item::of_object(object->id);
    }

    /// Equal texts must share a record, since whether Lua holds them once or twice depends on the state's history.
    Item record_text(const TValue* text) {
        const TValue* known = luaH_get(vm_.texts, text);
        if (ttisinteger(known)) {
            return Item::of_object(static_cast<Ref>(ivalue(known)));
        }
        // It may be a constant, which has had an id in another heap.
        gcvalue(text)->id = gcvalue(text)->recorded = 0;
        const Item item = record(gcvalue(text));
        TValue id;
        setivalue(&id, item.ref());
        set_entry(vm_.lua, vm_.texts, text, id);
        return item;
    }

    Item record_key(const TValue* key) {
        const Item item = key_item(vm_, key);
        if (item.type == Item::Type::native && item.text.empty()) {
            throw Error("a script has kept one of the engine's own values, which cannot be saved");
        }
        return item.type == Item::Type::object ? record(gcvalue(key)) : item;
    }

    Item record_value(const TValue* value) {
        const bool long_text = ttislngstring(value) && tsvalue(value)->u.lnglen > longest_inline_text;
        return long_text ? record_text(value) : record_key(value);
    }

    /// Null unless all its keys are short names, and few.
    const KeyLayout* layout_of(const ::Table* table) {
        const std::span<const Node> nodes(table->node, allocsizenode(table));
        if (last_layout_ != nullptr && has_layout(nodes, *last_layout_)) {
            return last_layout_;
        }
        if (nodes.size() > KeyLayout::most_nodes) {
            return nullptr;
        }
        std::uintptr_t mixed = 0;
        for (const Node& node : nodes) {
            mixed += reinterpret_cast<std::uintptr_t>(name_in(node)) >> 4;
        }
        const std::size_t slot = mixed % layouts_.size();
        layout_known_[slot] =
            (layout_known_[slot] && has_layout(nodes, layouts_[slot])) || learn_layout(nodes, layouts_[slot]);
        return last_layout_ = layout_known_[slot] ? &layouts_[slot] : nullptr;
    }

    /// The same bytes as `write_table` would make, with no list of entries in between.
    void write_small_table(const ::Table* table, const Item& metatable, std::size_t array_size,
                           const KeyLayout& layout) {
        // The name of a native is no longer than a text that is kept inline.
        constexpr std::size_t longest_entry =
            2 * ItemWriter::longest_head + sizeof(KeyLayout::Key) + longest_inline_text;
        encoder_.begin(Kind::table);
        ItemWriter& kept = encoder_.with_room_for((array_size + layout.count + 1) * longest_entry);
        ItemWriter items = kept;
        const auto add_value = [&](const TValue* value) __attribute__((always_inline)) {
            if (ttisfloat(value)) {
                items.add_real(fltvalue(value));
            } else if (ttisinteger(value)) {
                items.add_integer(ivalue(value));
            } else {
                items = with_item(items, record_value(value));
            }
        };
        items = with_item(items, metatable);
        items.add_integer(0);
        for (std::size_t place = 0; place < array_size; ++place) {
            if (!isempty(&table->array[place])) {
                items.add_integer(static_cast<std::int64_t>(place) + 1);
                add_value(&table->array[place]);
            }
        }
        const Node* nodes = table->node;
        for (const KeyLayout::Key& key : std::span(layout.in_order).first(layout.count)) {
            items.add_padded_text(key.name, key.size);
            add_value(gval(&nodes[key.node]));
        }
        kept = items;
        writer_.put(table->id, encoder_.bytes());
    }

    /// By value, so that the caller's stays in registers.
    [[gnu::flatten]] static ItemWriter with_item(ItemWriter items, const Item& item) {
        items.add(item);
        return items;
    }

    /// The table's entries for `keys_`, which it sorts.
    std::span<const Entry> entries_in(::Table* table) {
        const KeyLess less{&vm_};
        if (!std::ranges::is_sorted(keys_, less)) {
            std::ranges::sort(keys_, less);
        }
        entries_.clear();
        for (const TValue& key : keys_) {
            // A key that has been removed is only to be found in the old record.
            const TValue* value = luaH_get(table, &key);
            const Item item = isempty(value) ? key_item(vm_, &key) : record_key(&key);
            if (entries_.empty() || entries_.back().key != item) {
                entries_.push_back({item, record_value(value)});
            }
        }
        return entries_;
    }

    void gather_all_keys(const ::Table* table) {
        keys_.clear();
        for (std::size_t place = 0, size = luaH_realasize(table); place < size; ++place) {
            if (!isempty(&table->array[place])) {
                setivalue(&keys_.emplace_back(), static_cast<lua_Integer>(place) + 1);
            }
        }
        for (const Node& node : std::span(table->node, allocsizenode(table))) {
            if (!isempty(gval(&node))) {
                keys_.push_back({keyval(&node), keytt(&node)});
            }
        }
    }

    void write_any_table(::Table* table) {
        Item metatable;
        if (table->metatable != nullptr) {
            const TValue value = value_of(vm_.lua, obj2gco(table->metatable));
            metatable = record_key(&value);
        }
        if ((table->watch & LUAI_PAGED) != 0) {
            keys_ = std::exchange(extra_of(vm_, table).written, {});
            if ((table->watch & LUAI_CLEAN) != 0 && patch_table(writer_, table->id, entries_in(table))) {
                return;
            }
        } else if (const KeyLayout* layout = layout_of(table)) {
            if (const std::size_t size = luaH_realasize(table); size + layout->count <= most_unpaged_entries) {
                return write_small_table(table, metatable, size, *layout);
            }
        }
        gather_all_keys(table);
        const bool paged = write_table(writer_, table->id, metatable, entries_in(table));
        table->watch = static_cast<lu_byte>((table->watch & ~LUAI_PAGED) | (paged ? LUAI_PAGED : 0));
    }

    void write_lua_closure(const LClosure* closure) {
        const Ref chunk = closure->p->id;
        if (vm_.object(chunk) == nullptr) {
            record(obj2gco(vm_.chunks.at(chunk).functions.front()));
        }
        ClosureRecord made{chunk, closure->p->number};
        for (int index = 0; index < closure->nupvalues; ++index) {
            made.upvalues.push_back(record(obj2gco(closure->upvals[index])).ref());
        }
        write_closure(writer_, closure->id, made);
    }

    void write_c_closure(const CClosure* closure) {
        TValue function;
        setfvalue(&function, closure->f);
        encoder_.begin(Kind::c_closure);
        encoder_.add(record_value(&function));
        for (int index = 0; index < closure->nupvalues; ++index) {
            encoder_.add(record_value(&closure->upvalue[index]));
        }
        writer_.put(closure->id, encoder_.bytes());
    }

    void write_userdata(Udata* userdata) {
        bytes_.clear();
        setuvalue(vm_.lua, s2v(vm_.lua->top.p++), userdata);
        vm_.embedder->save_userdata(vm_.lua, bytes_);
        --vm_.lua->top.p;
        writer_.put(userdata->id, Kind::userdata, std::array{Item::of_text(bytes_)});
    }

    void write(GCObject* object) {
        TICKYARD_ASSERT(object->recorded == recorded);
        switch (object->tt) {
        case LUA_VTABLE:
            write_any_table(gco2t(object));
            break;
        case LUA_VUPVAL:
            writer_.put(object->id, Kind::upvalue, std::array{record_value(gco2upv(object)->v.p)});
            break;
        case LUA_VLCL:
            write_lua_closure(gco2lcl(object));
            break;
        case LUA_VCCL:
            write_c_closure(gco2ccl(object));
            break;
        case LUA_VUSERDATA:
            write_userdata(gco2u(object));
            break;
        case LUA_VTHREAD:
            write_thread(writer_, object->id,
                         record_thread(vm_, gco2th(object), [&](const TValue* value) { return record_value(value); }));
            break;
        case LUA_VPROTO: {
            const LoadedChunk& chunk = vm_.chunks.at(object->id);
            write_chunk(writer_, object->id,
                        chunk.key.empty()
                            ? ChunkRecord{chunk.code->name, Item::of_text(chunk.code->text), chunk.is_file}
                            : ChunkRecord{chunk.key, {}, true});
            break;
        }
        default:
            writer_.put(object->id, Kind::text, std::array{Item::of_text(view_of(gco2ts(object)))});
        }
        object->watch |= LUAI_CLEAN;
    }

    VmState& vm_;
    HeapWriter writer_;
    Encoder& encoder_;
    std::vector<GCObject*> reached_;
    std::vector<TValue> keys_;
    std::vector<Entry> entries_;
    std::string bytes_;
    /// They last no longer than this does, since a string's address may later be another's.
    std::array<KeyLayout, 61> layouts_;
    std::array<bool, 61> layout_known_{};
    const KeyLayout* last_layout_ = nullptr;
};

} // namespace

Heap commit(VmState& vm) {
    if (vm.written.empty() && vm.root->recorded == recorded) {
        vm.end_turn();
        return vm.heap;
    }
    return Committer(vm).run();
}

} // namespace tickyard::script
