// Brings a Lua state to a heap, by rewriting the objects whose records differ and those that have been written.
//
// An object is kept if it can be refilled in place, so whatever refers to it stays true. Where an id has come to stand
// for another object, all that refer to it have records of their own too, and so are rewritten as well.
#include "script/vm/vm_state.h"

namespace tickyard::script {
namespace {

void empty(::Table* table) {
    drop_index(table);
    table->watch = 0;
    if (table->extra != nullptr) {
        static_cast<TableExtra*>(table->extra)->written.clear();
    }
    for (TValue& value : std::span(table->array, luaH_realasize(table))) {
        setempty(&value);
    }
    for (Node& node : std::span(table->node, allocsizenode(table))) {
        setempty(gval(&node));
    }
}

class Restorer {
public:
    Restorer(VmState& vm, const Heap& heap, const FileCodes& files)
        : vm_(vm), lua_(vm.lua), old_(vm.heap), heap_(heap), files_(files), changed_(vm.written) {}

    void run() {
        old_.for_each_difference(heap_, [&](Ref ref) { changed_.push_back(ref); });
        if (!vm_.written.empty()) {
            std::ranges::sort(changed_);
            changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
        }
        vm_.end_turn();
        // Each pass needs the one before to be done for all.
        for (const auto pass : {&Restorer::detach, &Restorer::create, &Restorer::fill, &Restorer::fill_coroutine}) {
            for (const Ref ref : changed_) {
                (this->*pass)(ref);
            }
        }
        if (!changed_.empty()) {
            install_root();
        }
    }

private:
    const Native& native_named(std::string_view name) const {
        const auto found = vm_.natives_by_name.find(name);
        if (found == vm_.natives_by_name.end()) {
            throw Error(fmt::format("its Lua holds '{}', which this game does not have", name));
        }
        return *found->second;
    }

    TValue value_for(const Item& item) const {
        TValue value{};
        switch (item.type) {
        case Item::Type::nil:
            break;
        case Item::Type::integer:
            setivalue(&value, item.bits);
            break;
        case Item::Type::real:
            setfltvalue(&value, item.real());
            break;
        case Item::Type::text:
            // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it takes the size too
            return value_of(lua_, obj2gco(luaS_newlstr(lua_, item.text.data(), item.text.size())));
        case Item::Type::boolean:
            settt_(&value, item.bits != 0 ? LUA_VTRUE : LUA_VFALSE);
            break;
        case Item::Type::native: {
            const Native& native = native_named(item.text);
            require_valid(!native.upvalue_types && !ttistable(&native.value), "it holds a part of the engine");
            return native.value;
        }
        case Item::Type::object:
            return value_of(lua_, vm_.object(item.ref()));
        }
        return value;
    }

    /// Whether a table will be brought up to date page by page. Otherwise it is emptied and refilled.
    bool is_patched(Ref table) const {
        const GCObject* object = vm_.object(table);
        if (object == nullptr || (object->watch & (LUAI_PAGED | LUAI_CLEAN)) != (LUAI_PAGED | LUAI_CLEAN) ||
            heap_.kind(table) != Kind::table) {
            return false;
        }
        const auto* extra = static_cast<const TableExtra*>(gco2t(object)->extra);
        const TableHead was = head_of(old_[table]);
        const TableHead is = head_of(heap_[table]);
        return was.pages == is.pages && was.first_page == is.first_page && (extra == nullptr || extra->written.empty());
    }

    /// What must be done while the old objects still have their ids.
    void detach(Ref ref) {
        GCObject* object = vm_.object(ref);
        if (object == nullptr && old_.kind(ref) == Kind::page && is_patched(owner_of(old_[ref]))) {
            ::Table* table = gco2t(vm_.object(owner_of(old_[ref])));
            for_each_entry(old_[ref], [&](const Entry& entry) {
                const TValue key = value_for(entry.key);
                set_entry(lua_, table, &key, {});
            });
        } else if (object != nullptr && object->tt == LUA_VTHREAD) {
            luaF_closeupval(gco2th(object), gco2th(object)->stack.p);
        } else if (object != nullptr && object->tt == LUA_VTABLE && !is_patched(ref)) {
            empty(gco2t(object));
        }
    }

    GCObject* popped() const { return gcvalue(s2v(--lua_->top.p)); }

    GCObject* userdata_for(std::string_view record, GCObject* old) const {
        vm_.embedder->push_userdata(lua_, Decoder(record).next().text);
        Udata* made = gco2u(popped());
        if (old == nullptr || old->tt != LUA_VUSERDATA || gco2u(old)->metatable != made->metatable) {
            return obj2gco(made);
        }
        Udata* kept = gco2u(old);
        if (kept->len != made->len || kept->nuvalue != made->nuvalue) {
            return obj2gco(made);
        }
        std::memcpy(getudatamem(kept), getudatamem(made), made->len);
        return old;
    }

    GCObject* chunk_for(Ref ref) const {
        const ChunkRecord record = read_chunk(heap_[ref]);
        const Code* file = record.text.is_nil() ? files_.find(record.name)->second.get() : nullptr;
        LoadedChunk chunk = file != nullptr ? compile_in(lua_, file->name, file->text)
                                            : compile_in(lua_, record.name, record.text.text);
        require_valid(chunk.code != nullptr, "the source of a function has a mistake");
        popped();
        chunk.is_file = record.is_file;
        chunk.key = file != nullptr ? record.name : "";
        for (Proto* function : chunk.functions) {
            function->id = ref;
        }
        return obj2gco((vm_.chunks[ref] = std::move(chunk)).functions.front());
    }

    GCObject* text_for(Ref ref) const {
        const TValue text = value_for(Decoder(heap_[ref]).next());
        TValue id;
        setivalue(&id, ref);
        set_entry(lua_, vm_.texts, &text, id);
        return gcvalue(&text);
    }

    GCObject* new_upvalue() const {
        UpVal* upvalue = gco2upv(luaC_newobj(lua_, LUA_VUPVAL, sizeof(UpVal)));
        upvalue->v.p = &upvalue->u.value;
        setnilvalue(upvalue->v.p);
        return obj2gco(upvalue);
    }

    GCObject* c_closure_for(std::string_view record, GCObject* old) const {
        const auto upvalues = static_cast<int>(items_of(record).size()) - 1;
        if (old != nullptr && old->tt == LUA_VCCL && gco2ccl(old)->nupvalues == upvalues) {
            return old;
        }
        CClosure* closure = luaF_newCclosure(lua_, upvalues);
        std::fill_n(&closure->upvalue[0], upvalues, TValue{});
        return obj2gco(closure);
    }

    /// The old one, if it will do. Null if the id is to have none.
    GCObject* object_for(Ref ref, GCObject* old) const {
        const std::string_view record = heap_[ref];
        const auto is = [&](int type) { return old != nullptr && old->tt == type; };
        switch (kind_of(record)) {
        case Kind::table:
            return is(LUA_VTABLE) ? old : obj2gco(luaH_new(lua_));
        case Kind::upvalue:
            return is(LUA_VUPVAL) ? old : new_upvalue();
        case Kind::thread:
            return is(LUA_VTHREAD) ? old : (lua_newthread(lua_), popped());
        case Kind::closure:
            return obj2gco(luaF_newLclosure(lua_, static_cast<int>(read_closure(record).upvalues.size())));
        case Kind::c_closure:
            return c_closure_for(record, old);
        case Kind::userdata:
            return userdata_for(record, old);
        case Kind::text:
            return text_for(ref);
        case Kind::chunk:
            return chunk_for(ref);
        default:
            return nullptr;
        }
    }

    void create(Ref ref) {
        GCObject* old = vm_.object(ref);
        if (old != nullptr && old->tt == LUA_VLNGSTR) {
            // Another id may have taken the same text already.
            const TValue text = value_of(lua_, old);
            if (const TValue* id = luaH_get(vm_.texts, &text); ttisinteger(id) && ivalue(id) == ref) {
                set_entry(lua_, vm_.texts, &text, {});
            }
        } else if (old != nullptr && old->tt == LUA_VPROTO) {
            vm_.chunks.erase(ref);
        }
        GCObject* object = object_for(ref, old);
        if (object != old) {
            vm_.set_object(ref, object);
        }
        if (object != nullptr) {
            object->id = ref;
            object->recorded = recorded;
        }
    }

    void add_entry(::Table* table, const Entry& entry) const {
        const TValue key = value_for(entry.key);
        set_entry(lua_, table, &key, value_for(entry.value));
    }

    void fill_table(Ref ref, ::Table* table) const {
        const TableHead head = head_of(heap_[ref]);
        const TValue metatable = head.metatable.type == Item::Type::native ? native_named(head.metatable.text).value
                                                                           : value_for(head.metatable);
        require_valid(ttisnil(&metatable) || ttistable(&metatable), "a metatable is no table");
        table->metatable = ttisnil(&metatable) ? nullptr : hvalue(&metatable);
        luaC_barrier(lua_, table, &metatable);
        // One that is being patched is still marked clean.
        if ((table->watch & LUAI_CLEAN) == 0) {
            for_each_entry(heap_, ref, [&](const Entry& entry) { add_entry(table, entry); });
            table->watch = head.pages > 0 ? LUAI_PAGED : 0;
        }
        invalidateTMcache(table);
    }

    void fill_closure(LClosure* closure, const ClosureRecord& record) const {
        closure->p = vm_.chunks.at(record.chunk).functions[static_cast<std::size_t>(record.function)];
        for (std::size_t index = 0; index < record.upvalues.size(); ++index) {
            closure->upvals[index] = gco2upv(vm_.object(record.upvalues[index]));
        }
    }

    void fill_c_closure(CClosure* closure, std::string_view record) const {
        Decoder decoder(record);
        const Native& function = native_named(decoder.next().text);
        require_valid(function.upvalue_types && function.upvalue_types->size() == closure->nupvalues,
                      "a C function has the wrong upvalues");
        closure->f = fvalue(&function.value);
        for (std::size_t index = 0; index < closure->nupvalues; ++index) {
            const TValue value = value_for(decoder.next());
            require_valid(ttype(&value) == (*function.upvalue_types)[index], "a C function has the wrong upvalues");
            setobj(lua_, &closure->upvalue[index], &value);
            luaC_barrier(lua_, closure, &value);
        }
    }

    void fill(Ref ref) {
        const std::string_view record = heap_[ref];
        GCObject* object = vm_.object(ref);
        if (kind_of(record) == Kind::page) {
            // If its table was refilled whole, this changes nothing.
            if (::Table* table = gco2t(vm_.object(owner_of(record))); old_.kind(ref) == Kind::page) {
                for_each_entry(record, [&](const Entry& entry) { add_entry(table, entry); });
                invalidateTMcache(table);
            }
        } else if (kind_of(record) == Kind::table) {
            fill_table(ref, gco2t(object));
        } else if (kind_of(record) == Kind::upvalue) {
            const TValue value = value_for(Decoder(record).next());
            setobj(lua_, gco2upv(object)->v.p, &value);
            luaC_barrier(lua_, object, &value);
        } else if (kind_of(record) == Kind::closure) {
            fill_closure(gco2lcl(object), read_closure(record));
        } else if (kind_of(record) == Kind::c_closure) {
            fill_c_closure(gco2ccl(object), record);
        }
        if (object != nullptr) {
            object->watch |= LUAI_CLEAN;
        }
    }

    void fill_coroutine(Ref ref) {
        if (const GCObject* object = vm_.object(ref); object != nullptr && object->tt == LUA_VTHREAD) {
            fill_thread(vm_, gco2th(vm_.object(ref)), read_thread(heap_[ref]),
                        [&](const Item& item) { return value_for(item); });
        }
    }

    /// Lua has its own pointers to three of the root's tables.
    void install_root() const {
        vm_.root = gco2t(vm_.object(root_ref));
        const auto push_part = [&](const char* name) {
            const TValue part = value_for(find_field(heap_, root_ref, name));
            require_valid(ttistable(&part), "it has no globals");
            setobj2s(lua_, lua_->top.p++, &part);
        };
        push_part("globals");
        lua_rawseti(lua_, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
        push_part("loaded");
        lua_setfield(lua_, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
        push_part("strings");
        G(lua_)->mt[LUA_TSTRING] = gco2t(popped());
    }

    VmState& vm_;
    lua_State* lua_;
    const Heap& old_;
    const Heap& heap_;
    const FileCodes& files_;
    std::vector<Ref> changed_;
};

/// Leaves all its objects to Lua's collector, so that each is made anew.
void forget_objects(VmState& vm) {
    for (::Table* table : {vm.objects, vm.texts}) {
        empty(table);
    }
    vm.chunks.clear();
    vm.end_turn();
    vm.heap = {};
    vm.broken = false;
}

} // namespace

void restore(VmState& vm, const Heap& heap, const FileCodes& files) {
    if (vm.broken) {
        forget_objects(vm);
    }
    Restorer(vm, heap, files).run();
    TICKYARD_ASSERT(vm.written.empty());
    vm.heap = heap;
}

} // namespace tickyard::script
